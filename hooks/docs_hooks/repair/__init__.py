"""Hints for findings, and the edits that cure them."""
