"""pre-commit hooks for documentation repositories."""

__version__ = "0.2.0"
