"""The patterns of the `permalinks` setting, and the way Hugo makes a path of any text."""

import re
import unicodedata

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.hugo.content import Content, Item, Role, day_of, is_targeted, kind_of
from docs_hooks.generators.hugo.syntax import lower

_TOKEN = deferred(r"(?<!\\):(\w+(?:\[[\w:]{0,20}\])?)")
_DATES = {"year": "%Y", "month": "%m", "day": "%d", "2006": "%Y", "01": "%m", "02": "%d"}


def sanitized(content: Content, text: str) -> str:
    if not re.fullmatch(r"[\w./+~@-]*", text, re.ASCII):
        if content.config.is_on("removepathaccents"):
            text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
        kept = "".join(char for char in text if _is_kept(char))
        text = re.sub(r"(?<!\s)\s++", " ", kept).strip()
        text = text.replace("- ", "-").replace(" -", "-").replace(" ", "-")
    return text if content.config.is_on("disablepathtolower") else lower(text)


def _is_kept(char: str) -> bool:
    category = unicodedata.category(char)
    return char in "./\\_#+~-@" or char.isspace() or category[0] in "LM" or category == "Nd"


def pattern_for(content: Content, page: Item) -> str:
    setting, kind = content.config.get("permalinks", page.language), kind_of(page)
    if setting.is_list:
        return next((e["pattern"].string() for e in setting if is_targeted(page, e)), "")
    patterns = (setting.table() if kind == "page" else {}) | setting[kind].table()
    by_section = {key.strip("/"): pattern.string() for key, pattern in patterns.items()}
    return by_section.get(section_of(page), "")


def section_of(page: Item) -> str:
    top, is_below, _ = page.key.partition("/")
    return top if is_below or page.role is Role.BRANCH else ""


def slug_of(content: Content, page: Item) -> str:
    own, name = content.settings(page)["slug"].string(), paths.name_of(page.place)
    is_dated = day_of(name) and ":filename" in content.date_sources("date")
    return own or (name[11:].strip(" -_") if is_dated else "")


def expanded(content: Content, page: Item, pattern: str) -> str | None:
    """None if it has a token that is rare, or whose value only the build knows."""
    values = {token: _value(content, page, token) for token in _TOKEN.findall(pattern)}
    if None in values.values():
        return None
    return _TOKEN.sub(lambda token: values[token[1]] or "", pattern).replace("\\:", ":")


def _value(content: Content, page: Item, token: str) -> str | None:
    if token in _DATES and (day := content.day(page, "date")):
        return day.strftime(_DATES[token])
    if sections := re.fullmatch(r"sections(?:\[(\d):\])?", token):
        branch = next(item for item in (page, *content.above(page)) if item.role is Role.BRANCH)
        return "/".join(branch.key.split("/")[int(sections[1] or 0) :])
    if token.startswith("slug") and (slug := slug_of(content, page)):
        return sanitized(content, slug)
    token = token.removeprefix("slugor")
    if token in ("slug", "title") and content.tree.has_file(page.path):
        return sanitized(content, content.settings(page)["title"].string())
    if token in ("filename", "contentbasename"):
        is_nameless = token == "filename" and page.role is Role.BRANCH
        return "" if is_nameless else sanitized(content, paths.name_of(page.place))
    return section_of(page) if token == "section" else None
