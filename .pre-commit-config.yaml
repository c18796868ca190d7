# The hooks as they are in this checkout; needs `pip install -e .` in the active environment.
# example/ is broken on purpose, and the project has no licence header to check.
exclude: ^example/
repos:
  - repo: local
    hooks:
      - id: docs-hooks
        name: docs-hooks
        entry: docs-hooks docs-hooks
        language: system
        always_run: true
        require_serial: true
      - id: pymarkdown
        name: pymarkdown
        entry: docs-hooks pymarkdown
        language: system
        files: \.md$
        require_serial: true
