"""For scripts/generate: the JSON Schema and the manual's lists, from the tables of scene keys."""
from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any, Iterator

Schema = dict[str, Any]

# The forms that the schema defines once, and those whose keys the manual lists under their owner.
SHARED = {"name", "vec2", "vec3", "color", "map", "control", "ramp", "banding", "material", "animation"}
BONE = "^(hips|spine|chest|upperChest|neck|head|jaw|(left|right)[A-Z][A-Za-z]+|extras)$"
NESTED = {"group", "part", "animation"}


@dataclass
class Key:
    name: str
    form: str
    words: list[str]
    keys: list[Key]
    initial: str | None
    about: str
    min: float
    max: float

    def default(self) -> Any:
        """Turns a setting's spelling into a file's."""
        text = self.initial or ""
        if not re.fullmatch(r"true|false|[-\d.,]+", text):
            return text
        return json.loads(f"[{text}]" if "," in text else text)

    def limits(self) -> Schema:
        """FLT_MIN stands for "above 0", and FLT_MAX for no limit."""
        if self.min == self.max:
            return {}
        low, high = (shortest(number) for number in (self.min, self.max))
        limits: Schema = {"exclusiveMinimum": 0} if 0 < low < 1e-30 else {"minimum": low}
        return limits | ({"maximum": high} if high < 1e30 else {})


def shortest(number: float) -> float:
    """Drops a float's noise, and the point of a whole number."""
    rounded = float(f"{number:g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e30 else rounded


def either(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def ref(form: str) -> Schema:
    return {"$ref": f"#/definitions/{form}"}


def list_of(items: Schema | list[Schema], least: float, most: float) -> Schema:
    return {"type": "array", "items": items, "minItems": int(least), "maxItems": int(most)}


def by_name(member: Schema) -> Schema:
    return {"type": "object", "properties": {"extras": True}, "additionalProperties": member}


def group_of(keys: list[Key]) -> Schema:
    properties = {key.name: key_schema(key) for key in keys} | {"extras": True}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def form_of(key: Key) -> tuple[str, Schema]:
    """Returns what the manual calls a key's form, and its schema."""
    number, whole, image = {"type": "number"}, {"type": "integer"}, {"type": ["string", "null"]}
    share, side = number | {"minimum": 0, "maximum": 1}, whole | key.limits()
    word, words, group = {"enum": key.words}, ", ".join(f"`{word}`" for word in key.words), group_of(key.keys)
    strategies = "|".join(key.keys[0].words) if key.keys else ""
    hexadecimal = {"type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}
    channels = list_of(number | {"minimum": 0, "maximum": 16}, 3, 4)
    texts = either({"type": "string"}, {"type": "array", "items": {"type": "string"}})
    sources = {"oneOf": [{"required": ["to_light"]}, {"required": ["position"]}]}
    forms: dict[str, tuple[str, Schema]] = {
        "boolean": ("Boolean", {"type": "boolean"}),
        "integer": ("Integer", whole),
        "number": ("Number", number),
        "version": ("1", {"const": 1}),
        "samples": ("1 or 4", {"enum": [1, 4]}),
        "size": ("Width and height", either(list_of(side, 2, 2), side)),
        "vec2": ("`[u, v]`", list_of(number, 2, 2)),
        "vec3": ("Vector", list_of(number, 3, 3)),
        "scale2": ("`[u, v]` or a number", either(number, ref("vec2"))),
        "scale3": ("Vector or a number", either(number, ref("vec3"))),
        "color": ("Colour", either(channels, hexadecimal, {"enum": ["clear", "black", "white"]})),
        "word": (words, word),
        "wrap": (words, either(word, list_of(word, 2, 2))),
        "gaze": (f"Vector, {words}", either(word, ref("vec3"))),
        "path": ("Path", {"type": "string"}),
        "image": ("Path or `null`", image),
        "palette": ("Path or colours", either(image, list_of(ref("color"), 0, 256))),
        "name": ("Name", {"type": ["string", "integer", "null"], "minimum": 0}),
        "names": ("Names", either(ref("name"), {"type": "array", "items": ref("name")})),
        "weights": ("Weights by name", by_name(number | key.limits())),
        "stops": ("List", list_of(list_of([share, either(share, ref("color"))], 2, 2), key.min, key.max)),
        "group": ("Object", group),
        "part": ("Part", either({"type": ["boolean", "null"]}, group)),
        "animation": ("Object or list", either(group, {"type": "array", "items": ref("animation")})),
        "turns": ("Vectors by name", by_name(ref("vec3"))),
        "aliases": ("Names by bone", {"propertyNames": {"pattern": BONE}} | by_name(texts)),
        "paths": ("Text or a list", texts),
        "camera": ("[Camera](#camera)", group),
        "lights": ("[Lights](#lights)", either(list_of(group | sources, key.min, key.max), {"const": "model"})),
        "objects": ("[Objects](#objects)", {"type": "array", "items": group | {"required": ["model"]}}),
        "material": ("[Material](#materials)", group),
        "materials": ("Materials by name", by_name(ref("material"))),
        "map": ("[Map](#maps)", either(image, group)),
        "control": ("[Control](#controls)", either(number, group | {"not": {"required": ["vertex_color", "map"]}})),
        "ramp": ("[Ramp](#ramps)", either(image, group)),
        "banding": ("[Banding](#banding)", either({"type": "string", "pattern": f"^({strategies})(:.+)?$"}, group)),
    }
    return forms[key.form]


def key_schema(key: Key) -> Schema:
    # Draft 7 ignores what stands beside a "$ref".
    schema = {"allOf": [ref(key.form)]} if key.form in SHARED else form_of(key)[1]
    default = {} if key.initial is None else {"default": key.default()}
    limits = key.limits() if key.form in ("integer", "number", "control") else {}
    return {"description": key.about + "."} | default | limits | schema


def walk(keys: list[Key]) -> Iterator[Key]:
    for key in keys:
        yield key
        yield from walk(key.keys)


def lay_out(value: Any, indent: str = "") -> str:
    """Gives each key a line of its own."""
    text = json.dumps(value)
    if '"description"' not in text or text.rindex('"description"') == 1:
        return text
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + lay_out(member, inner) for member in value) + f"\n{indent}]"
    members = (f"{inner}{json.dumps(name)}: {lay_out(member, inner)}" for name, member in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def schema_text(keys: list[Key]) -> str:
    head = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by scripts/generate.",
        "title": "toonrast scene, version 1",
    }
    definitions = {key.form: form_of(key)[1] for key in walk(keys) if key.form in SHARED}
    return lay_out(head | group_of(keys) | {"definitions": definitions}) + "\n"


def range_text(key: Key) -> str:
    limits = key.limits()
    if "maximum" in limits:
        return f", {limits.get('minimum', 'above 0')} to {limits['maximum']}"
    return f", {limits['minimum']} or more" if "minimum" in limits else ", above 0" if limits else ""


def rows(keys: list[Key], owner: str = "") -> Iterator[str]:
    for key in keys:
        default = "" if key.initial is None else f"`{json.dumps(key.default())}`"
        yield f"| `{owner}{key.name}` | {form_of(key)[0]}{range_text(key)} | {default} | {key.about}. |\n"
        if key.form in NESTED:
            yield from rows(key.keys, f"{owner}{key.name}.")


def manual_text(keys: list[Key], manual: str) -> str:
    """Renews the table after each "<!-- keys of FORM ... -->"."""
    tables = {key.form: key.keys for key in walk(keys)} | {"scene": keys}
    head = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n"
    return re.sub(r"(<!-- keys of (\w+).*-->\n)(\|.*\n)*", lambda m: m[1] + head + "".join(rows(tables[m[2]])), manual)


def read_keys(listing: str) -> list[Key]:
    """Takes what list_keys.c prints."""
    return json.loads(listing, object_hook=lambda row: Key(**row))
