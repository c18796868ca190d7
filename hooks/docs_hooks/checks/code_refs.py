"""code-refs: the Python names, paths and line ranges that the docs take from the code."""

from docs_hooks.checks.check import Check

CHECK = Check(lambda project, focus, thorough: ())
