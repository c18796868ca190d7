"""Hints and fixes for missing targets, each from the adviser for its kind of target."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding
from docs_hooks.model.target import FileTarget, NameTarget, UrlTarget

# Each module has a class `Adviser(comparison)` with a method `advised(finding)`.
_ADVISERS: dict[type, str] = {
    FileTarget: "hints",
    UrlTarget: "address_hints",
    NameTarget: "name_hints",
}


def advised(comparison: Comparison, findings: list[Finding]) -> list[Finding]:
    @cache
    def adviser(module: str) -> Callable[[Finding], Finding]:
        kind = import_module(f"docs_hooks.repair.{module}").Adviser
        advise: Callable[[Finding], Finding] = kind(comparison).advised
        return advise

    def module_for(finding: Finding) -> str:
        is_object = finding.rule == "object-missing"
        return "object_hints" if is_object else _ADVISERS[type(finding.lookup)]

    return [adviser(module_for(f))(f) if f.lookup else f for f in findings]
