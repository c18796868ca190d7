"""The generators that have no package of their own: what marks each, and how it reads a path."""

from enum import Enum, auto
from typing import NamedTuple


class Start(Enum):
    """Where a path that does not begin with `/` may start."""

    FILE = auto()  # in the folder of the page's file
    BELOW_ADDRESS = auto()  # at the page's address, served with a final `/`
    BESIDE_ADDRESS = auto()  # likewise, served without one
    ROOT = auto()  # wherever one with `/` may, unless it begins with a dot


class Tool(NamedTuple):
    name: str
    markers: tuple[str, ...]  # how the paths of its configuration end, from the project's folder
    folders: tuple[str, ...] = (".",)  # those of its pages, from there
    sign: str = ""  # a pattern that the marker must hold, if its name is a common one
    starts: tuple[Start, ...] = (Start.FILE,)  # the likeliest first
    # `/` stands for any folder above the page, or for one of these inside it.
    roots: tuple[str, ...] = ()
    moves_root: str = ""  # if given, only the project's folder does, unless the marker holds this
    merged: tuple[str, ...] = ()  # the folders whose files are published side by side
    index_pages: str = "(?i)/(?:_?index|readme)$"  # less the suffix; they answer to their folder
    shows_readmes: bool = False  # whether they are written for the site, and not for GitHub
    makes_slugs: bool = False  # whether `Tea Pot.md` is published as `tea-pot`
    has_fallback_pages: bool = False  # whether a missing translation shows the original
    contents: tuple[str, ...] = ()  # how the paths of its tables of contents end


def _scripts(*stems: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{end}" for stem in stems for end in ("js", "mjs", "cjs", "ts", "mts"))


_VITEPRESS = _scripts(".vitepress/config", ".vitepress/config/index", ".vitepress/theme/index")
_VUEPRESS = _scripts(".vuepress/config", ".vuepress/config/index")
_ASTRO = _scripts("astro.config")
_MINTLIFY = ("docs.json", "mint.json")
_DOCUSAURUS = ("website/siteConfig.js",)
_LESSON = ("episodes", "learners", "instructors", "profiles")
_STATIC = ("public", "static", "pages", "website/static")
_PATHS = (Start.FILE, Start.ROOT)
_FOLDERS = (Start.BELOW_ADDRESS, Start.FILE, Start.BESIDE_ADDRESS)
_FILES = (Start.BESIDE_ADDRESS, Start.FILE, Start.BELOW_ADDRESS)
_MAVEN = Tool(
    "Maven",
    ("site.xml",),
    sign=r"(?s)\A(?!.*<feature )",  # Eclipse lists features in a file of that name
    merged=("markdown", "apt", "xdoc", "fml", "xhtml", "asciidoc", "resources"),
    roots=("images",),
    contents=("site.xml",),
)

TOOLS = (
    Tool(
        "VitePress",
        _VITEPRESS,
        roots=("public", "src", "en"),
        moves_root="srcDir|rewrites",
        contents=_VITEPRESS,
    ),
    Tool(
        "VuePress", _VUEPRESS, roots=(".vuepress/public",), shows_readmes=True, contents=_VUEPRESS
    ),
    Tool(
        "Astro (Starlight)",
        _ASTRO,
        ("src", "content"),
        starts=_FOLDERS,
        roots=("content/docs", "pages", "public", "src/content/docs"),
        makes_slugs=True,
        has_fallback_pages=True,
        contents=_ASTRO,
    ),
    # Fumadocs passes over an entry of `meta.json` that names nothing.
    Tool(
        "Next.js (Fumadocs, Nextra)",
        _scripts("next.config", "source.config"),
        ("content", "pages", "app", "src/content", "src/pages", "src/app"),
        starts=_FILES,
        roots=("content", "pages", "app", "public"),
        index_pages="/index$|/app/(?:.*/)?(?:page|route)$",
        has_fallback_pages=True,
    ),
    Tool(
        "Mintlify",
        _MINTLIFY,
        sign=r'mintlify|"navigation"\s*:',
        starts=(*_FILES, Start.ROOT),
        contents=_MINTLIFY,
    ),
    Tool("docsify", ("_sidebar.md",), starts=(Start.ROOT, Start.FILE), shows_readmes=True),
    Tool("GitBook", (".gitbook.yaml", ".gitbook.yml"), shows_readmes=True),
    Tool("DocFX", ("docfx.json",), index_pages="(?i)/(?:index|readme|toc)$", contents=("toc.yml",)),
    Tool("Quarto", ("_quarto.yml", "_quarto.yaml"), contents=("_quarto.yml", "_quarto.yaml")),
    Tool(
        "Antora",
        ("antora.yml",),
        ("modules",),
        starts=(Start.ROOT, Start.FILE),
        roots=("pages", "images"),
        contents=("antora.yml",),
    ),
    _MAVEN,
    _MAVEN._replace(
        markers=("pom.xml", "build.gradle", "build.gradle.kts"), folders=("src/site",), sign=""
    ),
    Tool("MyST", ("myst.yml",), contents=("myst.yml",)),
    Tool("Zola", ("config.toml",), ("content",), starts=_FOLDERS, roots=_STATIC),
    Tool("Pelican", ("pelicanconf.py",), ("content",), starts=_PATHS),
    Tool("Gatsby", _scripts("gatsby-config"), ("src", "content"), starts=_FOLDERS, roots=_STATIC),
    Tool("Eleventy", _scripts(".eleventy", "eleventy.config"), starts=_FOLDERS, roots=_STATIC),
    Tool("The Carpentries Workbench", ("learners/setup.md",), merged=_LESSON),
    Tool("Docusaurus 1", _DOCUSAURUS, ("docs", "website"), starts=_PATHS, roots=_STATIC),
    Tool("pydoc-markdown", ("pydoc-markdown.yml", "pydoc-markdown.yaml"), ("docs",)),
    Tool("Documenter", ("make.jl",), ("src",)),
    Tool("pkgdown", ("_pkgdown.yml",), ("vignettes", "pkgdown")),
)
# For a site that only the settings describe.
ANY_TOOL = Tool("other", (), starts=tuple(Start), roots=_STATIC)
MARKERS = tuple(marker for tool in TOOLS for marker in tool.markers)
