"""Findings as text for people, and in the formats that CI services read."""

FORMATS = ("text", "json", "github", "sarif", "gitlab")
# pre-commit joins the output of its hooks and batches, which would spoil a single document.
CHECK_ONLY_FORMATS = ("sarif", "gitlab")
