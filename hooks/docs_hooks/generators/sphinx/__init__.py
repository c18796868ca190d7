"""Sphinx, with MyST, notebooks and Jupyter Book 1."""
