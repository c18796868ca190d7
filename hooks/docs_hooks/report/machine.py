"""Reports for programs: JSON, GitHub annotations, SARIF and GitLab Code Quality."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from docs_hooks import __version__
from docs_hooks.checks import HOOKS
from docs_hooks.finding import Finding, Identity, Problem
from docs_hooks.report.text import inert, shortened

_JSON_FIELDS = ("path", "line", "column", "rule", "target", "message", "hint")


def _dumped(document: Any) -> str:
    # A CI runner that shows the report would obey `##[` even inside a JSON string.
    return json.dumps(document, indent=2).replace("##[", "##\\u005b") + "\n"


def as_json(findings: list[Finding]) -> str:
    return _dumped(
        {
            "findings": [
                {name: getattr(finding, name) for name in _JSON_FIELDS} for finding in findings
            ]
        }
    )


def _described(finding: Finding) -> str:
    return "\n".join(inert(shortened(text)) for text in (finding.message, finding.hint) if text)


def as_github(findings: list[Finding]) -> str:
    def escaped(text: str, special: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in "%\r\n" + special else char for char in text)

    lines = []
    for finding in findings:
        file = escaped(inert(finding.path, keep="\r\n"), ":,")
        place = f"file={file},line={finding.line},col={finding.column},title={finding.rule}"
        lines.append(f"::error {place}::{escaped(_described(finding))}\n")
    return "".join(lines)


def _fingerprinted(findings: list[Finding]) -> Iterator[tuple[Finding, str]]:
    """A fingerprint leaves the line out, so that it outlives edits above the finding."""
    from hashlib import sha256

    seen: Counter[Identity] = Counter()
    for finding in findings:
        seen[finding.identity] += 1
        yield (
            finding,
            sha256(json.dumps([*finding.identity, seen[finding.identity]]).encode()).hexdigest(),
        )


def as_gitlab(findings: list[Finding]) -> str:
    return _dumped(
        [
            {
                "description": _described(finding),
                "check_name": finding.rule,
                "fingerprint": fingerprint,
                "severity": "major",
                "location": {"path": finding.path, "lines": {"begin": finding.line}},
            }
            for finding, fingerprint in _fingerprinted(findings)
        ]
    )


def as_sarif(findings: list[Finding], problems: list[Problem]) -> str:
    summaries = {rule: summary for hook in HOOKS.values() for rule, summary in hook.rules.items()}
    rules = []
    for rule in sorted({finding.rule for finding in findings}):
        text = {"text": summaries.get(rule, f"PyMarkdown's rule {rule}")}
        rules.append({"id": rule, "shortDescription": text, "fullDescription": text, "help": text})
    run = {
        "tool": {"driver": {"name": "docs-hooks", "version": __version__, "rules": rules}},
        "invocations": [
            {
                "executionSuccessful": not any(problem.fatal for problem in problems),
                "toolExecutionNotifications": list(map(_sarif_notification, problems)),
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(*pair) for pair in _fingerprinted(findings)],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return _dumped({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _sarif_message(text: str) -> dict[str, str]:
    """SARIF reads square brackets in a message as a link, and braces as a placeholder."""
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _sarif_notification(problem: Problem) -> dict[str, Any]:
    message = _sarif_message(inert(f"{problem.path} {problem.cause}"))
    return {"level": "error" if problem.fatal else "warning", "message": message}


def _sarif_result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    from urllib.parse import quote

    width = len(finding.lookup.ref.raw) if finding.lookup else 0
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.line,
        "endColumn": finding.column + max(width, 1),
    }
    location = {
        "artifactLocation": {"uri": quote(finding.path, errors="surrogateescape")},
        "region": region,
    }
    return {
        "ruleId": finding.rule,
        "level": "error",
        "message": _sarif_message(_described(finding)),
        "locations": [{"physicalLocation": location}],
        # GitHub's uploader works out `primaryLocationLineHash` itself, and warns of any other.
        "partialFingerprints": {"docsHooksFinding/v1": fingerprint},
    }


RENDERERS = {"json": as_json, "github": as_github, "gitlab": as_gitlab}
