"""The files that conf.py names, such as a logo, and the pages that its templates link to."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.conf_values import options_of
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, LINK, Link, unsure
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve import guesses

_STATIC_FILES = ("html_css_files", "html_js_files", "html_style", "add_css_file", "add_js_file")
_MAY_BE_EMPTY = unsure("empty-folder", "it may be an empty folder, which git does not keep")


def links(pages: SphinxPages, focus: Focus, *, thorough: bool) -> Iterator[Link]:
    conf, link, home = pages.conf, pages.resolver.link, paths.folder_of(pages.config)
    for setting in ("html_logo", "html_favicon", "latex_logo"):
        names = conf.strings(setting)
        for ref in _named(pages, setting, names.possible):
            target = _from(home, pages, ref)
            is_sure = (
                setting != "latex_logo" and ref.target in names.sure and not target.is_absolute
            )
            yield from link(IMAGE, pages.config, target, None if is_sure else guesses.SAMPLE)
    if not thorough:
        return
    names_in_options = _texts(conf.get("html_theme_options"))
    images = [name for name in names_in_options if name.lower().endswith(IMAGE_SUFFIXES)]
    yield from _static_files(pages, IMAGE, "html_theme_options", images)
    for setting in _STATIC_FILES:
        yield from _static_files(pages, LINK, setting, _texts(conf.get(setting)))
    for setting in ("html_extra_path", "html_static_path", "latex_additional_files"):
        for ref in _named(pages, setting, conf.strings(setting).sure):
            target = _from(home, pages, ref)._replace(accepts=pages.tree.exists)
            yield from link(LINK, pages.config, target, _MAY_BE_EMPTY)
    yield from _in_templates(pages, focus)


def _texts(value: object, depth: int = 3) -> list[str]:
    """The strings in a value, also those in its lists and dicts."""
    texts = []
    for option in options_of(value):
        if isinstance(option, str):
            texts.append(option)
        elif depth and isinstance(option, list | dict):
            items = option.values() if isinstance(option, dict) else option
            texts += (text for item in items for text in _texts(item, depth - 1))
    return list(dict.fromkeys(texts))


def _named(pages: SphinxPages, setting: str, names: list[str]) -> Iterator[Ref]:
    is_here = setting in pages.conf.text  # and not in a file that conf.py takes settings from
    names = [name for name in names if is_here and name and not has_scheme(name)]
    return (pages.conf.placed(Ref(Kind.TEXT, name, 1, 1, name), setting) for name in names)


def _folders(pages: SphinxPages, setting: str) -> list[str]:
    home, names = paths.folder_of(pages.config), pages.conf.strings(setting).possible
    return list(filter(None, (paths.join(home, name) for name in names)))


def _static_files(pages: SphinxPages, rule: str, setting: str, names: list[str]) -> Iterator[Link]:
    home, folders = paths.folder_of(pages.config), _folders(pages, "html_static_path")
    for ref in _named(pages, setting, names) if folders else ():
        having = (f for f in folders if pages.tree.has_file(paths.child(f, ref.target)))
        folder = home if ref.target.startswith("_static/") else next(having, folders[0])
        yield from pages.resolver.link(rule, pages.config, _from(folder, pages, ref), guesses.THEME)


def _from(folder: str, pages: SphinxPages, ref: Ref) -> FileTarget:
    accepts = pages.tree.has_file
    return FileTarget(ref, pages.config, folder, ref.target, accepts, start=lambda _: folder)


def _in_templates(pages: SphinxPages, focus: Focus) -> Iterator[Link]:
    """Sphinx does not check `pathto`, and a template may be unused."""
    files = (path for it in _folders(pages, "templates_path") for path in pages.tree.under(it))
    for path in (it for it in files if it.endswith(".html") and (focus is None or it in focus)):
        for name, line, column in pages.probes.template_links(path):
            target = pages.document_target(Ref(Kind.TEXT, name, line, column, name), path, name)
            target = target._replace(start=lambda _: pages.source)
            yield from pages.resolver.link(LINK, path, target, guesses.THEME)
