"""What every endpoint has in common."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from ninja import Path, Query, Router
from pydantic import BaseModel, Field

from hub.api.errors import Error

View = TypeVar("View", bound=Callable[..., Any])

# Ninja drops a parameter's description from the schema unless `Path` or `Query` gives it.
PageNumber = Annotated[
    int, Query(ge=1, le=10**6, description="From 1. Past the last, it is empty.")
]
Id = Annotated[int, Field(ge=0, lt=2**31)]
Slug = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Game = Annotated[Slug, Path(description="Such as campfires.")]
Level = Annotated[Slug, Path(description="Such as easy.")]
REFUSALS = frozenset({400, 401, 404, 429})


class Paged(BaseModel):
    page: int
    pages: int
    count: int = Field(description="Of rows, on all pages together.")


def get(router: Router, path: str, reply: Any, *, is_public: bool = True) -> Callable[[View], View]:
    def register(view: View) -> View:
        return router.get(
            path,
            response={200: reply, REFUSALS: Error},
            operation_id=view.__name__,
            # The empty requirement says that the token is optional.
            openapi_extra={"security": [{}]} if is_public else None,
        )(view)

    return register
