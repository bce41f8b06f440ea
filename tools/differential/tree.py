"""Paths into JSON values, and the documents of YAML files."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

Json = Any
Route = tuple[str | int, ...]


def children(value: Json) -> list[tuple[str | int, Json]]:
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def walk(value: Json, route: Route = ()) -> Iterator[tuple[Route, Json]]:
    """Every value below this one, parents first."""
    for step, child in children(value):
        yield (*route, step), child
        yield from walk(child, (*route, step))


def at(value: Json, route: Route) -> Json:
    for step in route:
        value = value[step]
    return value


def without(value: Json, routes: list[Route]) -> Json:
    """A copy that lacks these values. Later items of a list must come first."""
    value = copy.deepcopy(value)
    for route in routes:
        del at(value, route[:-1])[route[-1]]
    return value


def documents(paths: list[Path]) -> Iterator[Json]:
    """The objects in these files and folders. A file that is not plain YAML is passed over."""
    for path in paths:
        for file in sorted(path.rglob("*.yaml")) if path.is_dir() else [path]:
            try:
                loaded = json.loads(
                    json.dumps(list(yaml.safe_load_all(file.read_bytes())), default=str, allow_nan=False)
                )
            except (yaml.YAMLError, ValueError, TypeError, RecursionError):
                continue
            for document in loaded:
                if isinstance(document, dict) and all(
                    isinstance(document.get(key), str) for key in ("apiVersion", "kind")
                ):
                    yield document
