"""Sphinx sites, Jupyter Book 1 among them."""

from docs_hooks.generators.sphinx.discovery import load

__all__ = ["load"]
