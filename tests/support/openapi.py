"""Holds the requests that the double received, and its answers, to GitHub's OpenAPI description."""

import functools
import json
import re
from pathlib import Path

from openapi_schema_validator import OAS30Validator, oas30_format_checker

DESCRIPTION = Path(__file__).parents[1] / "node/node_modules/@octokit/openapi/generated/api.github.com.json"
# These parameters may hold slashes.
_PATH_LIKE = re.compile(r"\{(?:ref|basehead)\}$")


def admit_null(schema):
    """GitHub writes `nullable` beside `allOf`, where a strict validator gives it no effect."""
    if schema.get("nullable") is True and "allOf" in schema:
        return {"anyOf": [schema, {"type": "object", "nullable": True, "enum": [None]}]}
    return schema


@functools.cache
def description():
    return json.loads(DESCRIPTION.read_bytes(), object_hook=admit_null)


@functools.cache
def operations():
    """Method, path pattern and operation. Literal segments come first, so /issues/comments beats /issues/{n}."""
    return [
        (method.upper(), re.compile(re.sub(r"\{[^}]+\}", "[^/]+", _PATH_LIKE.sub(".+", path))), operation)
        for path, methods in sorted(description()["paths"].items(), key=lambda item: item[0].count("{"))
        if path == "/user" or path.startswith("/repos/")
        for method, operation in methods.items()
    ]


def resolve(part):
    while "$ref" in part:
        part = functools.reduce(dict.get, part["$ref"].split("/")[1:], description())
    return part


def schema_faults(schema, value):
    validator = OAS30Validator(
        schema | {"components": description()["components"]}, format_checker=oas30_format_checker
    )
    return [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(value)]


def request_faults(request, operation):
    declared = {parameter["name"]: parameter for parameter in map(resolve, operation.get("parameters", ()))}
    for name, text in request.query.items():
        if name not in declared:
            yield f"unknown parameter {name}"
        else:
            schema = declared[name]["schema"]
            yield from schema_faults(schema, int(text) if schema.get("type") == "integer" else text)
    if request.body:
        schema = resolve(operation["requestBody"]["content"]["application/json"]["schema"])
        yield from schema_faults(schema, request.json)
        if "properties" in schema:
            yield from (f"unknown key {key}" for key in request.json if key not in schema["properties"])


def response_faults(response, operation):
    declared = operation["responses"].get(str(response.status))
    if response.status >= 400:
        # The description lists few errors, and gives the strings of some as objects.
        name = "validation-error-simple" if b'"errors": ["' in response.body else "validation-error"
        yield from schema_faults({"$ref": f"#/components/schemas/{name}"}, json.loads(response.body))
    elif declared is None:
        yield f"undeclared status {response.status}"
    elif response.body:
        yield from schema_faults(resolve(declared)["content"]["application/json"]["schema"], json.loads(response.body))


def faults(github):
    """Each way in which the API traffic so far departs from the description."""
    found = []
    for request in github.calls:
        path = request.path.replace(f"/repositories/{github.id}", f"/repos/{github.full_name}")
        matching = (op for method, pattern, op in operations() if method == request.method and pattern.fullmatch(path))
        if operation := next(matching, None):
            problems = [*request_faults(request, operation), *response_faults(request.response, operation)]
        else:
            problems = ["no such operation"]
        found += [f"{request.method} {path}: {problem}" for problem in problems]
    return found
