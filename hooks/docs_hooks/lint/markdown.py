"""PyMarkdown on one text. This runs in a worker process."""

import json
import os

from pymarkdown.api import PyMarkdownApi

from docs_hooks.finding import Finding
from docs_hooks.lint.files import MarkdownTask as Task

_HINTS = {
    "MD011": "write [text](address)",
    "MD018": "put a space after the #",
    "MD020": "put a space inside each #",
    "MD039": "remove the spaces inside the brackets",
    "MD042": "give it an address, or make it plain text",
    "MD051": "correct it; a heading's anchor is its text in lower case, with - for spaces",
}


def _api() -> PyMarkdownApi:
    return PyMarkdownApi().log_to_file(os.devnull)


def lint(task: Task) -> list[Finding]:
    return _with_defaults(task) if task.suspects else _as_configured(task)


def _as_configured(task: Task) -> list[Finding]:
    # The library takes lists only from a file. The working folder is this worker's own.
    with open("values.json", "w", encoding="ascii") as file:
        json.dump(task.values, file)
    api = _api().configuration_file_path("values.json")
    for rule in task.ignored:
        api.disable_rule_by_identifier(rule)
    lines = task.text.split("\n")
    findings = []
    for failure in api.scan_string(task.text).scan_failures:
        line = "".join(lines[max(failure.line_number - 1, 0) :][:1]).strip()
        message = failure.rule_description + (failure.extra_error_information or "")
        place = max(failure.line_number, 1) + task.lines_cut, max(failure.column_number, 1)
        findings.append(Finding(task.path, *place, failure.rule_id, line[:200], message))
    return findings


def _with_defaults(task: Task) -> list[Finding]:
    api = _api().set_boolean_property("plugins.selectively_enable_rules", True)
    for rule in _HINTS:
        api.enable_rule_by_identifier(rule)
    if "pyml " in task.text:  # PyMarkdown's own silencing comments need the whole file
        text, lines = task.text, [suspect.line for suspect in task.suspects]
    else:
        text = "\n\n".join(suspect.text for suspect in task.suspects) + "\n"
        lines = list(range(1, 2 * len(task.suspects), 2))
    failures = {
        (f.line_number, f.rule_id): f.rule_description for f in api.scan_string(text).scan_failures
    }
    return [
        Finding(
            task.path,
            suspect.line,
            suspect.column,
            rule,
            suspect.target,
            f"{failures[line, rule].rstrip('.')}: '{suspect.target}'",
            _HINTS[rule],
        )
        for line, suspect in zip(lines, task.suspects, strict=True)
        for rule in suspect.rules
        if (line, rule) in failures
    ]
