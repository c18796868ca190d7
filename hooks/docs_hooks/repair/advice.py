"""Hints and fixes for missing targets, each from the adviser for its kind of target."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding
from docs_hooks.model.target import FileTarget, NameTarget, UrlTarget

# By rule, or else by kind of target. Each has a class `Adviser` with a method `advised(finding)`.
_MODULES: dict[object, str] = {
    "object-missing": "object_hints",
    FileTarget: "hints",
    UrlTarget: "address_hints",
    NameTarget: "name_hints",
}


def advised(comparison: Comparison, findings: list[Finding]) -> list[Finding]:
    modules = (_MODULES.get(f.rule) or _MODULES.get(type(f.lookup)) for f in findings)
    return [
        adviser(comparison, module).advised(finding) if finding.lookup else finding
        for finding, module in zip(findings, modules, strict=True)
    ]


@lru_cache(maxsize=len(_MODULES))
def adviser(comparison: Comparison, module: str) -> Any:
    return import_module(f"docs_hooks.repair.{module}").Adviser(comparison)
