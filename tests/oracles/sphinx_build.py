"""A real Sphinx build, in this process."""

import io
import re

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils


def build(source, out, builder="dummy"):
    """The application, and its warnings without colours."""
    log = io.StringIO()
    with patch_docutils(source), docutils_namespace():
        app = Sphinx(source, source, out, out / ".trees", builder, status=None, warning=log)
        app.build()
    return app, re.sub(r"\x1b\[.*?m", "", log.getvalue())
