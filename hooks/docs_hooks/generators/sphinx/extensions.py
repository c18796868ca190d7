"""What is known about Sphinx extensions. Teaching the hooks a new one is a row in this table."""

from collections.abc import Mapping
from typing import NamedTuple


class Extension(NamedTuple):
    # Source suffixes that it adds, each with its parser: myst, markdown, nbsphinx or myst-nb.
    suffixes: Mapping[str, str] = {}
    # A setting whose keys are further suffixes, in formats that only the build can convert.
    formats: str = ""
    # Settings that name folders which it fills at build time, each with its default.
    folders: Mapping[str, str] = {}
    # Patterns for other files that it makes, from the source directory.
    makes: tuple[str, ...] = ()
    # What it adds to a file's name, before the suffix, to name the copy that it puts beside it.
    copy_mark: str = ""
    # Settings with patterns for pages that it lists by itself, each with its default.
    adopts: Mapping[str, str] = {}
    # A pattern for the text with which a page asks it to be listed.
    marker: str = ""
    excludes: tuple[str, ...] = ()
    adds_directives: bool = True


_MYST = Extension(suffixes={".md": "myst"}, adds_directives=False)
_MYST_NB = Extension(
    suffixes={".md": "myst", ".ipynb": "myst-nb"},
    formats="nb_custom_formats",
    excludes=("**.ipynb_checkpoints",),
)
_MARKDOWN = Extension(suffixes={".md": "markdown"})
_COLLECTIONS = Extension(folders={"collections_target": "_collections"})
_AUTOMODAPI = Extension(folders={"automodapi_toctreedirnm": "api"})

GALLERY = "sphinx_gallery.gen_gallery"
EXTENSIONS = {
    "myst_parser": _MYST,
    "myst_nb": _MYST_NB,
    "jupyter_book": _MYST_NB,
    "recommonmark": _MARKDOWN,
    "m2r": _MARKDOWN,
    "m2r2": _MARKDOWN,
    "sphinx_mdinclude": _MARKDOWN,
    "nbsphinx": Extension(
        suffixes={".ipynb": "nbsphinx"},
        formats="nbsphinx_custom_formats",
        excludes=("**.ipynb_checkpoints",),
    ),
    "nbsphinx_link": Extension(suffixes={".nblink": ""}),
    GALLERY: Extension(
        folders={
            "sphinx_gallery_conf.gallery_dirs": "auto_examples",
            "sphinx_gallery_conf.backreferences_dir": "",
        },
        makes=("sg_execution_times.*", "sg_api_usage.*", "auto_examples/**", "**/sphx_glr_*"),
    ),
    "autoapi.extension": Extension(folders={"autoapi_root": "autoapi"}),
    "autodoc2": Extension(folders={"autodoc2_output_dir": "apidocs"}),
    "sphinx.ext.apidoc": Extension(folders={"apidoc_modules.destination": ""}),
    "sphinxcontrib.apidoc": Extension(folders={"apidoc_output_dir": "api"}),
    "sphinx_automodapi.automodapi": _AUTOMODAPI,
    "sphinx_automodapi.automodsumm": _AUTOMODAPI,
    "exhale": Extension(folders={"exhale_args.containmentFolder": ""}),
    "sphinxcontrib.collections": _COLLECTIONS,
    "sphinx_collections": _COLLECTIONS,
    "sphinx_tags": Extension(folders={"tags_output_dir": "_tags"}),
    "ablog": Extension(
        adopts={"blog_post_pattern": "", "blog_path": "blog"},
        marker=r"(?m)^(?::?blogpost:|\.\. post::|[`:]{3,}\{post\})",
    ),
    "rst.linker": Extension(copy_mark=" (links)"),
    "notfound.extension": Extension(adopts={"notfound_pagename": "404"}),
    "sphinx_design": Extension(),
    "sphinx_copybutton": Extension(),
    "sphinx_external_toc": Extension(),
    "sphinx_rtd_theme": Extension(),
}

# Those that define no label, unless a page uses one of their `auto...` directives.
_OF_SPHINX = (
    "autodoc autodoc.typehints autosectionlabel autosummary coverage doctest duration extlinks "
    "githubpages graphviz ifconfig imgconverter imgmath inheritance_diagram intersphinx linkcode "
    "mathjax napoleon todo viewcode"
)
_OF_OTHERS = (
    "myst_parser myst_nb nbsphinx recommonmark m2r m2r2 sphinx_mdinclude notfound.extension "
    "sphinx_design sphinx_copybutton sphinx_external_toc sphinx_rtd_theme sphinx_sitemap "
    "sphinx_togglebutton sphinx_reredirects sphinxext.rediraffe sphinxext.opengraph "
    "sphinxcontrib.jquery sphinxcontrib.spelling"
)
WITHOUT_LABELS = frozenset({*(f"sphinx.ext.{n}" for n in _OF_SPHINX.split()), *_OF_OTHERS.split()})
