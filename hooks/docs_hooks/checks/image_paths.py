"""image-paths: every image that a page shows exists."""

from functools import partial

from docs_hooks.checks import references
from docs_hooks.checks.check import Check

CHECK = Check(partial(references.links, images=True))
