"""Lays the OpenAPI schema out for a page, so that the page cannot fall behind it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from hub.api.v1 import api


class Field(NamedTuple):
    name: str
    type: SafeString
    description: str


class Endpoint(NamedTuple):
    group: str
    path: str
    description: str
    is_public: bool
    parameters: list[Field]
    reply: SafeString


class Shape(NamedTuple):
    name: str
    description: str
    fields: list[Field]
    values: list[str]


@cache
def reference() -> dict[str, Any]:
    schema = api.get_openapi_schema()
    shapes = sorted(schema["components"]["schemas"].items())
    return {
        "endpoints": [_endpoint(path, each["get"]) for path, each in schema["paths"].items()],
        "shapes": [_shape(name, each) for name, each in shapes],
    }


def _endpoint(path: str, operation: Mapping[str, Any]) -> Endpoint:
    return Endpoint(
        group=operation["tags"][0],
        path=path,
        description=operation["description"],
        is_public={} in operation["security"],
        parameters=[_parameter(each) for each in operation["parameters"]],
        reply=_type(operation["responses"][200]["content"]["application/json"]["schema"]),
    )


def _parameter(parameter: Mapping[str, Any]) -> Field:
    """Named as it is written in an address."""
    written = "?{}=" if parameter["in"] == "query" else "{{{}}}"
    return _field(written.format(parameter["name"]), parameter["schema"])


def _shape(name: str, schema: Mapping[str, Any]) -> Shape:
    fields = [_field(*each) for each in schema.get("properties", {}).items()]
    return Shape(name, schema.get("description", ""), fields, schema.get("enum", []))


def _field(name: str, schema: Mapping[str, Any]) -> Field:
    described = [schema, *schema.get("anyOf", [])]
    return Field(
        name, _type(schema), next((x["description"] for x in described if "description" in x), "")
    )


def _type(schema: Mapping[str, Any]) -> SafeString:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "items" in schema:
        return format_html("[{}]", _type(schema["items"]))
    choices = [_type(x) for x in schema["anyOf"]] if "anyOf" in schema else schema.get("enum")
    names = choices or [schema.get("format", schema["type"])]
    return format_html_join(" | ", "{}", ((each,) for each in names))
