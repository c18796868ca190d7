# The hooks as they are in this checkout; needs `pip install -e .` in the active environment.
# example/ is broken on purpose, and the project has no licence header to check.
exclude: ^example/
repos:
  - repo: local
    hooks:
      - id: toctree-refs
        name: toctree references
        entry: docs-hooks toctree-refs
        language: system
        always_run: true
        require_serial: true
      - id: orphan-docs
        name: orphan pages
        entry: docs-hooks orphan-docs
        language: system
        always_run: true
        require_serial: true
      - id: image-paths
        name: image paths
        entry: docs-hooks image-paths
        language: system
        always_run: true
        require_serial: true
      - id: doc-links
        name: links and includes
        entry: docs-hooks doc-links
        language: system
        always_run: true
        require_serial: true
      - id: pymarkdown
        name: PyMarkdown
        entry: docs-hooks pymarkdown
        language: system
        files: \.md$
        require_serial: true
