"""What gives a Hugo page its anchors, and when it may have more than its text shows."""

import re
from collections.abc import Container

from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role
from docs_hooks.generators.hugo.permalinks import section_of
from docs_hooks.generators.hugo.slugs import STYLES
from docs_hooks.generators.hugo.syntax import is_on
from docs_hooks.model.link import Verdict
from docs_hooks.model.statements import AnchorRules


class _MadeIds(Container[str]):
    """The ids that templates and the highlighter add to a page."""

    def __init__(self, build: Build, page: Item) -> None:
        self._build, self._page = build, page

    def __contains__(self, name: object) -> bool:
        build, page = self._build, self._page
        if name in build.templates.ids or str(name).startswith(build.templates.id_prefixes):
            return True
        everywhere = is_on(build.config.get("markup", page.language)["highlight"]["anchorlinenos"])
        has_line_anchors = everywhere or build.probes.outline(page.path).has_line_anchors
        return has_line_anchors and re.fullmatch(r"(?:.*-)?\d+", str(name)) is not None


def anchor_rules(build: Build, path: str) -> AnchorRules:
    page = build.content.by_path.get(path)
    if page is None:  # such as a folder that is a page only in another tree
        return AnchorRules(unsure=reasons.NO_PAGE)
    markup = build.config.get("markup", page.language)
    parser = markup.get("goldmark", "parser")
    name = parser["autoidtype"] or parser["autoheadingidtype"] or markup["defaultmarkdownhandler"]
    style = STYLES.get(name.string(), STYLES["github"])
    has_terms = is_on(parser["autodefinitiontermid"]) and build.probes.outline(path).has_terms
    unsure = reasons.TERMS if has_terms else _why_unsure(build, page)
    return AnchorRules((style,), own_ids=True, extra=_MadeIds(build, page), unsure=unsure)


def _why_unsure(build: Build, page: Item) -> Verdict | None:
    if not page.path.lower().endswith(build.config.markdown):
        return reasons.NOT_MARKDOWN
    if not build.content.is_rendered(page):
        return reasons.NO_PAGE
    outline = build.probes.outline(page.path)
    if not outline.has_text or _has_own_layout(build, page):
        return reasons.LAYOUT
    if build.templates.renames_headings:
        return reasons.HEADING_HOOK
    may_add = any(map(build.templates.may_add_anchors, outline.shortcodes))
    return reasons.SHORTCODE if may_add else None


def _has_own_layout(build: Build, page: Item) -> bool:
    """One that does more than frame the page's text, as the home page's often does."""
    settings, templates = build.content.settings(page), build.templates
    layout = settings["layout"].string().rpartition("/")[2]
    if not page.place or (layout and (build.lacks_templates or layout in templates.layouts)):
        return True
    folder = settings["type"].string() or section_of(page)
    names = ("list", "section", folder) if page.role is Role.BRANCH else ("single", "page")
    return templates.computes_ids(folder, names)
