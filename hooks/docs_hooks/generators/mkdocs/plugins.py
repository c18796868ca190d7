"""What is known about each plugin, Markdown extension and theme."""

from enum import Flag, auto
from typing import NamedTuple


class Does(Flag):
    NOTHING = 0
    ADD_FOLDERS = auto()  # adds files, in folders of its own
    ADD_ANYWHERE = auto()  # adds files beside the written ones, or rewrites links at will
    READ_ENTRIES = auto()  # gives a meaning to `nav` entries that name no file
    SHAPE_NAV = auto()  # lists or drops pages by rules that we do not follow
    LIST_PAGES = auto()  # makes the nav from files of its own, which we read
    FIND_BY_NAME = auto()  # lets a link name a file without its folder
    DEFINE_LINKS = auto()  # resolves `[text][name]`
    ADD_ANCHORS = auto()  # changes headings' ids, or adds ids, on any page
    MOVE_PAGES = auto()  # publishes pages at addresses that we do not work out
    SERVE_SOURCES = auto()  # rewrites a link to `/page.md`, or publishes that file


class Plugin(NamedTuple):
    does: Does = Does.NOTHING
    suffixes: tuple[str, ...] = ()  # of the further files that it renders as pages
    scripts: tuple[str, ...] = ()  # the options that name code for it to run
    brings: tuple[str, ...] = ()  # the plugins and extensions that it turns on
    decisive: tuple[str, ...] = ()  # the options without which we cannot tell its pages


def _each(names: str, plugin: Plugin) -> dict[str, Plugin]:
    return dict.fromkeys(names.split(), plugin)


# A plugin that is not in the table may do what most plugins that matter to us do.
UNKNOWN = Plugin(Does.ADD_FOLDERS | Does.READ_ENTRIES | Does.SERVE_SOURCES)
PLUGINS = {
    # These have their rules in this package.
    **_each("awesome-nav awesome-pages", Plugin(Does.LIST_PAGES, decisive=("filename",))),
    "literate-nav": Plugin(Does.LIST_PAGES, decisive=("nav_file",)),
    "blog": Plugin(decisive=("blog_dir", "post_dir")),
    "macros": Plugin(scripts=("module_name",)),
    "exclude": Plugin(decisive=("glob",)),
    "i18n": Plugin(decisive=("docs_structure", "languages")),
    **_each("monorepo meta codeinclude include-markdown offline same-dir redirects tags", Plugin()),
    # These leave files, links and anchors as they are.
    **_each(
        "search social privacy optimize typeset info group minify minify-html minify_html mike rss"
        " glightbox git-revision-date git-revision-date-localized git-authors git-committers"
        " section-index mermaid2 panzoom open-in-new-tab exclude-search htmlproofer spellcheck"
        " markdown-exec termynal table-reader markdownextradata meta-descriptions charts"
        " autolink_references document-dates img2fig mkdocs-video swagger-ui-tag"
        " render_swagger print-site with-pdf to-pdf pdf-export callouts drawio gh-admonitions",
        Plugin(),
    ),
    **_each("llmstxt copy-to-llm", Plugin(Does.SERVE_SOURCES)),
    "gen-files": Plugin(Does.ADD_FOLDERS, scripts=("scripts",)),
    "mkdocs-simple-hooks": Plugin(scripts=("hooks",)),
    **_each("autorefs mkdocstrings", Plugin(Does.DEFINE_LINKS)),
    **_each(
        "api-autonav autoapi mkdocs-autoapi mkapi mkdoxy",
        Plugin(Does.ADD_FOLDERS | Does.READ_ENTRIES | Does.DEFINE_LINKS),
    ),
    **_each("gallery projects", Plugin(Does.ADD_FOLDERS | Does.READ_ENTRIES | Does.SHAPE_NAV)),
    "multirepo": Plugin(Does.ADD_FOLDERS | Does.READ_ENTRIES),
    **_each("simple merge external-files", Plugin(Does.ADD_ANYWHERE | Does.READ_ENTRIES)),
    "alias": Plugin(Does.DEFINE_LINKS),
    **_each(
        "include_dir_to_nav file-filter mkdocs-nav-weight blogging exclude-unused-files",
        Plugin(Does.READ_ENTRIES | Does.SHAPE_NAV),
    ),
    **_each(
        "autolinks ezlinks roamlinks obsidian-bridge wikilinks pub-obsidian",
        Plugin(Does.FIND_BY_NAME | Does.SHAPE_NAV | Does.SERVE_SOURCES),
    ),
    **_each("pub-meta pub-blog", Plugin(Does.SHAPE_NAV | Does.MOVE_PAGES | Does.ADD_FOLDERS)),
    **_each("enumerate-headings add-number bibtex caption ezglossary", Plugin(Does.ADD_ANCHORS)),
    **_each("mkdocs-jupyter mknotebooks ipynb nbconvert", Plugin(suffixes=(".ipynb",))),
    "techdocs-core": Plugin(
        brings=("monorepo", "attr_list", "pymdownx.snippets", "pymdownx.emoji", "pymdownx.extra")
    ),
}

# The extensions that Zensical turns on where its configuration names none, as far as they matter.
ZENSICAL_EXTENSIONS = (
    "attr_list",
    *(f"pymdownx.{name}" for name in ("arithmatex", "emoji", "smartsymbols", "tabbed")),
)
SETS_IDS = ("attr_list", "extra", "pymdownx.extra")

# How the names of the files start that a theme adds to the site.
_EVERY_THEME = ("404.html", "sitemap.xml", "search/", "search.html", "objects.inv")
_CLASSIC = (*_EVERY_THEME, "img/favicon.ico", "css/", "js/")
_MATERIAL = (*_EVERY_THEME, "assets/images/favicon.png", "assets/images/social/")
NO_THEME = "null"  # `custom_dir` is all of it
THEME_FILES = {
    NO_THEME: _EVERY_THEME,
    "mkdocs": (*_CLASSIC, "img/grid.png", "webfonts/", *_MATERIAL),
    "readthedocs": _CLASSIC,
    **dict.fromkeys(("material", "materialx", "zensical"), _MATERIAL),
}
