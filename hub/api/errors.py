"""Every refusal of the API has one form."""

from enum import StrEnum

from django.http import JsonResponse
from ninja import Schema
from pydantic import Field


class Code(StrEnum):
    INVALID = "invalid"
    BAD_TOKEN = "bad_token"
    TOKEN_NEEDED = "token_needed"
    NOT_FOUND = "not_found"
    READ_ONLY = "read_only"
    RATE_LIMITED = "rate_limited"


STATUSES = {
    Code.INVALID: 400,
    Code.BAD_TOKEN: 401,
    Code.TOKEN_NEEDED: 401,
    Code.NOT_FOUND: 404,
    Code.READ_ONLY: 405,
    Code.RATE_LIMITED: 429,
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "GET"}, 429: {"Retry-After": "60"}}


class Error(Schema):
    code: Code
    message: str = Field(description="For a person. Its wording may change.")


class ApiError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code

    def response(self) -> JsonResponse:
        status = STATUSES[self.code]
        body = {"code": self.code, "message": str(self)}
        return JsonResponse(body, status=status, headers=HEADERS.get(status))
