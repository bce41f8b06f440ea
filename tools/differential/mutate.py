"""Seeded changes to manifests."""

from __future__ import annotations

import copy
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import values
from openapi import Field, Schemas, Shape, field_of
from tree import Json, at, walk


@dataclass
class Spot:
    """One value of a manifest, which a mutation changes in place."""

    manifest: Json
    parent: Json
    step: str | int
    shape: Shape
    field: Field

    @property
    def value(self) -> Json:
        return self.parent[self.step]

    def set(self, value: Json) -> None:
        self.parent[self.step] = copy.deepcopy(value)


class Mutator:
    def __init__(self, schemas: Schemas, seeds: list[Json], chance: random.Random) -> None:
        self._schemas, self._chance = schemas, chance
        # What the seeds hold in each field and under each free map, so that additions are mostly plausible.
        self._known: dict[Field, list[Json]] = defaultdict(list)
        self._known_keys: dict[str, list[str]] = defaultdict(list)
        for seed in seeds:
            for _, value, shape, field in schemas.walk(seed, schemas.of(seed)):
                if value not in self._known[field] and len(repr(value)) < 2000:
                    self._known[field].append(value)
                    self._known_keys[shape.name] += list(value) if shape.is_free_map and isinstance(value, dict) else []

    def mutant(self, seed: Json) -> Json:
        """A copy with one to three changes. Its `apiVersion` and `kind` stay, as they choose the URL."""
        manifest = copy.deepcopy(seed)
        root = self._schemas.of(seed)
        for _ in range(self._chance.choices([1, 2, 3], [7, 2, 1])[0]):
            found = [entry for entry in self._schemas.walk(manifest, root) if entry[0][0] not in ("apiVersion", "kind")]
            if not found or self._chance.random() < 0.02:
                self._grow(Spot(manifest, [manifest], 0, root, ("", "")))
                continue
            route, value, shape, field = self._chance.choice(found)
            self._change_for(value)(Spot(manifest, at(manifest, route[:-1]), route[-1], shape, field))
        return manifest

    def _change_for(self, value: Json) -> Callable[[Spot], None]:
        changes: list[tuple[Callable[[Spot], None], int]] = [(self._remove, 3), (self._mistype, 1), (self._graft, 3)]
        if isinstance(value, dict):
            changes += [(self._grow, 16), (self._rename, 2), (self._empty, 2)]
        elif isinstance(value, list):
            changes += [(self._grow, 5), (self._repeat, 4), (self._shuffle, 1), (self._empty, 2)]
        elif isinstance(value, str):
            changes += [(self._replace, 8), (self._edit, 6), (self._echo, 2)]
        else:
            changes += [(self._replace, 12)]
        return self._chance.choices([change for change, _ in changes], [weight for _, weight in changes])[0]

    def _remove(self, spot: Spot) -> None:
        del spot.parent[spot.step]

    def _mistype(self, spot: Spot) -> None:
        spot.set(self._chance.choice(values.WRONG_TYPES))

    def _empty(self, spot: Spot) -> None:
        spot.value.clear()

    def _shuffle(self, spot: Spot) -> None:
        self._chance.shuffle(spot.value)

    def _repeat(self, spot: Spot) -> None:
        if spot.value:
            spot.value.append(copy.deepcopy(self._chance.choice(spot.value)))

    def _graft(self, spot: Spot) -> None:
        spot.set(self._plausible(spot.shape, spot.field, depth=0))

    def _replace(self, spot: Spot) -> None:
        near = type(spot.value) is int and self._chance.random() < 0.25
        spot.set(spot.value + self._chance.choice([-1, 1]) if near else self._scalar(spot.shape))

    def _echo(self, spot: Spot) -> None:
        """Takes another string of the manifest, which makes for repeats and crossed references."""
        spot.set(self._chance.choice([value for _, value in walk(spot.manifest) if isinstance(value, str)]))

    def _edit(self, spot: Spot) -> None:
        spot.set(self._edited(spot.value))

    def _edited(self, text: str) -> str:
        cut, mark = self._chance.randint(0, len(text)), self._chance.choice("-._/:*, 09aZ")
        stretched = text.ljust(self._chance.choice(values.LENGTHS), "a")
        edits = [text.upper(), text.lower(), text + mark, mark + text, text[:cut], stretched]
        return self._chance.choice([*edits, text[:cut] + mark + text[cut:], text[:cut] + text[cut + 1 :]])

    def _rename(self, spot: Spot) -> None:
        if spot.value:
            key = self._chance.choice(list(spot.value))
            other = self._key(spot.shape) if spot.shape.is_free_map else self._edited(key)
            spot.value[other] = spot.value.pop(key)

    def _key(self, shape: Shape) -> str:
        key = self._chance.choice(self._chance.choice([self._known_keys[shape.name], values.KEYS]) or values.KEYS)
        return self._edited(key) if self._chance.random() < 0.2 else key

    def _grow(self, spot: Spot) -> None:
        """Adds an item, an entry, or a field that the server's OpenAPI lists."""
        if isinstance(spot.value, list):
            spot.value.append(self._new(spot.shape, 0, depth=0))
            return
        missing = [name for name in spot.shape.fields if name not in spot.value]
        key = self._chance.choice(missing) if missing else self._key(spot.shape)
        spot.value[key] = self._new(spot.shape, key, depth=0)

    def _new(self, parent: Shape, step: str | int, depth: int) -> Json:
        return copy.deepcopy(self._plausible(self._schemas.below(parent, step), field_of(parent, step), depth))

    def _plausible(self, shape: Shape, field: Field, depth: int) -> Json:
        if self._known[field] and self._chance.random() < (0.9 if depth else 0.65):
            return self._chance.choice(self._known[field])
        if shape.schema.get("type") == "array":
            return [self._new(shape, 0, depth + 1) for _ in range(self._chance.choice([0, 1, 1, 1, 2]))]
        if shape.is_free_map:
            return {self._key(shape): self._new(shape, "", depth + 1)}
        if shape.schema.get("type") == "object":
            optional = self._chance.sample(shape.fields, min(len(shape.fields), self._chance.randint(0, 2)))
            names = [*shape.schema.get("required", []), *optional] if depth < 4 else []
            return {name: self._new(shape, name, depth + 1) for name in names}
        return self._scalar(shape)

    def _scalar(self, shape: Shape) -> Json:
        schema = shape.schema
        if "enum" in schema and self._chance.random() < 0.75:
            return self._chance.choice(schema["enum"])
        if shape.name.endswith(".Quantity"):
            return self._chance.choice(values.QUANTITIES)
        if shape.name.endswith(".IntOrString") or schema.get("x-kubernetes-int-or-string"):
            return self._chance.choice(values.COUNTS_AND_PORTS)
        if schema.get("type") in ("integer", "number"):
            bounds = [
                schema[bound] + offset for bound in ("minimum", "maximum") if bound in schema for offset in (-1, 0, 1)
            ]
            return self._chance.choice(values.INTEGERS + 3 * bounds)
        if schema.get("type") == "boolean":
            return self._chance.random() < 0.5
        if schema.get("format") == "date-time" and self._chance.random() < 0.75:
            return "2025-01-01T00:00:00Z"
        return self._chance.choice(values.STRINGS if self._chance.random() < 0.8 else ["word"])
