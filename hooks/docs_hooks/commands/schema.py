"""`docs-hooks schema`: the table that checks the settings, as a JSON Schema for editors."""

import json
from argparse import Namespace
from typing import Any

from docs_hooks import settings
from docs_hooks.checks import HOOKS
from docs_hooks.generators.registry import SITE_TYPES

_STRING = {"type": "string"}
_URL = {"type": "string", "pattern": "^https?://"}
_WORDS: dict[str, dict[str, Any]] = {
    settings.TEXT: _STRING,
    settings.PATH: _STRING,
    settings.PATTERN: _STRING,
    settings.TARGET: _STRING,
    settings.PATH_OR_OFF: {"anyOf": [_STRING, {"const": False}]},
    settings.URLS: {"anyOf": [_URL, {"type": "array", "items": _URL}]},
    settings.SECONDS: {"type": "number", "exclusiveMinimum": 0, "maximum": settings.LONGEST_TIME},
}
_MEANINGS = {
    "exclude": "Files in which nothing is reported, as .gitignore patterns",
    "generated": "Files that the build makes, as .gitignore patterns",
    "disable": "Rules that are never reported, by name",
    "ignore-targets": "Targets that are never reported, as written; * matches any text",
    "repository": "The repository's URL, which makes a full run check links into it",
    "sites": "Sites to add, or corrections to those that were found",
    "sites.type": "Its generator, or none to leave the folder unjudged",
    "sites.source": "The folder that holds its pages",
    "sites.config": "Its configuration file",
    "sites.root": "Its root page, from the source folder",
    "sites.suffixes": "The suffixes of its pages",
    "sites.exclude": "Further files that are not pages, in the generator's own patterns",
    "sites.url": "Where it is published, which makes a full run check links to it",
    "time-limit": "Seconds for one file",
    "outside-labels": "Patterns for the labels that no page defines",
    "text": "The header, if not the ASF's; {year} matches any years",
    "styles": "For a file pattern, the comment style, named by how it opens",
    "rat-excludes": "The list of files that need no header, or false to follow none",
    "rat-dialect": "How that list is read",
    **{hook.id: hook.summary for hook in HOOKS.values()},
}


def run(_: Namespace) -> int:
    document = _described(settings.SCHEMA, "")
    site = document["properties"]["sites"]["items"]
    site["required"] = ["source"]
    site["properties"]["type"]["enum"] = SITE_TYPES
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "docs-hooks settings"}
    print(json.dumps(head | document, indent=2))
    return 0


def _described(schema: Any, key: str) -> dict[str, Any]:
    if isinstance(schema, list):
        return {"type": "array", "items": _described(schema[0], key)}
    if isinstance(schema, tuple):
        return {"enum": schema}
    if isinstance(schema, str):
        return dict(_WORDS[schema])
    if settings.ANY_KEY in schema:
        return {"type": "object", "additionalProperties": _described(schema[settings.ANY_KEY], key)}
    members = {}
    for name, member in schema.items():
        meaning = _MEANINGS.get(f"{key}.{name}") or _MEANINGS.get(name)
        members[name] = ({"description": meaning} if meaning else {}) | _described(member, name)
    return {"type": "object", "properties": members, "additionalProperties": False}
