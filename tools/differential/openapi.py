"""The fields that a server says its kinds have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from server import Server, root_of
from tree import Json, Route, children

# A field, as the name of the type that has it and its own.
Field = tuple[str, str]


@dataclass(frozen=True)
class Shape:
    """A schema with its references followed. One that is written in place is named by its path."""

    name: str
    schema: Json

    @property
    def fields(self) -> list[str]:
        return sorted(self.schema.get("properties", {}))

    @property
    def is_free_map(self) -> bool:
        return isinstance(self.schema.get("additionalProperties"), dict)


UNKNOWN = Shape("", {})


class Schemas:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._types: dict[str, Json] = {}
        self._kinds: dict[str, dict[str, str]] = {}

    def of(self, manifest: Json) -> Shape:
        api_version = manifest["apiVersion"]
        if api_version not in self._kinds:
            document = self._server.call("GET", f"/openapi/v3/{root_of(api_version)}")[1]
            types = document.get("components", {}).get("schemas", {})
            self._types |= types
            self._kinds[api_version] = {
                entry["kind"]: name
                for name, schema in types.items()
                for entry in schema.get("x-kubernetes-group-version-kind", [])
                if f"{entry['group']}/{entry['version']}".lstrip("/") == api_version
            }
        name = self._kinds[api_version].get(manifest["kind"])
        return UNKNOWN if name is None else Shape(name, self._types[name])

    def below(self, shape: Shape, step: str | int) -> Shape:
        if isinstance(step, int):
            name, schema = f"{shape.name}[]", shape.schema.get("items", {})
        elif shape.is_free_map:
            name, schema = f"{shape.name}{{}}", shape.schema["additionalProperties"]
        else:
            name, schema = f"{shape.name}.{step}", shape.schema.get("properties", {}).get(step, {})
        if reference := schema.get("allOf", [schema])[0].get("$ref"):
            name = reference.rsplit("/", 1)[1]
            schema = self._types[name]
        return Shape(name, schema)

    def walk(self, value: Json, shape: Shape, route: Route = ()) -> Iterator[tuple[Route, Json, Shape, Field]]:
        """Every value below this one, with its shape and the field that holds it."""
        for step, child in children(value):
            inner = self.below(shape, step)
            yield (*route, step), child, inner, field_of(shape, step)
            yield from self.walk(child, inner, (*route, step))

    def reachable(self, shape: Shape, found: set[Field]) -> set[Field]:
        """Adds the fields in and below a shape that an author may write."""
        if "items" in shape.schema or shape.is_free_map:
            return self.reachable(self.below(shape, "" if shape.is_free_map else 0), found)
        for name in shape.fields:
            is_servers = name == "managedFields" or (name == "status" and "metadata" in shape.fields)
            if not is_servers and (shape.name, name) not in found:
                found.add((shape.name, name))
                self.reachable(self.below(shape, name), found)
        return found


def field_of(parent: Shape, step: str | int) -> Field:
    return parent.name, step if isinstance(step, str) and not parent.is_free_map else ""
