# The hooks that look across files always run and take every name: pre-commit never names a
# deleted file, and a finding can sit in a file of any kind.
- id: asf-license-header
  name: ASF licence header
  description: Check, or insert, the ASF licence header
  entry: docs-hooks asf-license-header
  language: python
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toctree-refs
  name: toctree references
  description: Check that toctree and nav entries name pages
  entry: docs-hooks toctree-refs
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: orphan-docs
  name: orphan pages
  description: Check that every page is in a toctree or nav
  entry: docs-hooks orphan-docs
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: image-paths
  name: image paths
  description: Check that images exist
  entry: docs-hooks image-paths
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: doc-links
  name: links and includes
  description: Check that includes and links name pages and files
  entry: docs-hooks doc-links
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: cross-refs
  name: labels and anchors
  description: Check that labels and anchors exist
  entry: docs-hooks cross-refs
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: link-syntax
  name: link syntax
  description: Check that link markup renders as a link
  entry: docs-hooks link-syntax
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: site-urls
  name: own URLs and redirects
  description: Check the project's own URLs and its redirects
  entry: docs-hooks site-urls
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: code-refs
  name: names and lines of code
  description: Check the Python names, paths and line ranges that the docs take from the code
  entry: docs-hooks code-refs
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: unused-images
  name: unused images
  description: Check that something mentions every image of a site
  entry: docs-hooks unused-images
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: rstcheck
  name: rstcheck
  description: Check reStructuredText syntax with rstcheck
  entry: docs-hooks rstcheck
  language: python
  files: \.(rst|rest|txt|inc)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: pymarkdown
  name: PyMarkdown
  description: Check Markdown with PyMarkdown
  entry: docs-hooks pymarkdown
  language: python
  files: \.(md|markdown)$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: docs-hooks
  name: docs-hooks
  description: Run the hooks of `check` in one process
  entry: docs-hooks docs-hooks
  language: python
  always_run: true
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
