"""What gives a Hugo page its anchors, and when it may have more than its text shows."""

from docs_hooks.generators.hugo import shortcodes
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import MARKDOWN, Item, Role
from docs_hooks.generators.hugo.permalinks import section_of
from docs_hooks.generators.hugo.slugs import STYLES
from docs_hooks.generators.hugo.values import flag, string, table
from docs_hooks.sites.anchors import AnchorRules


def anchor_rules(build: Build, path: str) -> AnchorRules:
    page = build.content.by_path.get(path)
    if page is None:  # such as a folder that is a page only in another tree
        return AnchorRules(doubt="it is no page")
    markup = table(build.config.get("markup", page.language))
    parser = table(markup, "goldmark", "parser")
    name = string(parser.get("autoidtype") or parser.get("autoheadingidtype"))
    style = STYLES.get(name or string(markup.get("defaultmarkdownhandler")), STYLES["github"])
    doubt = _doubt(build, page)
    if flag(parser.get("autodefinitiontermid")) and "\n: " in build.tree.peek(path):
        doubt = "the terms of a definition list have anchors too"
    return AnchorRules((style,), own_ids=True, extra=build.templates.ids, doubt=doubt)


def _doubt(build: Build, page: Item) -> str:
    content, templates, text = build.content, build.templates, build.tree.peek(page.path)
    if not page.path.lower().endswith(MARKDOWN):
        return "it is not written in Markdown"
    if not content.is_rendered(page):
        return "it is shown only as part of another page"
    if not content.matter(page).has_text_after or _has_own_layout(build, page):
        return "its layout may add anchors"
    if templates.renames_headings:
        return "a render hook gives the headings their anchors"
    names = {call.name for call in shortcodes.calls(text)}
    is_open = any(map(templates.may_add_anchors, filter(None, names)))
    return "a shortcode may add anchors" if is_open else ""


def _has_own_layout(build: Build, page: Item) -> bool:
    """One that does more than frame the page's text, as the home page's often does."""
    content, templates = build.content, build.templates
    layout = string(content.setting(page, "layout"))
    if not page.place or (layout and (build.mounts.absent_themes or templates.has_layout(layout))):
        return True
    folder = string(content.setting(page, "type")) or section_of(page)
    names = ("list", "section", folder) if page.role is Role.BRANCH else ("single", "page")
    return templates.computes_ids(folder, names)
