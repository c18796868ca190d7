"""The files that conf.py names: in `rst_prolog` and `rst_epilog`, as a logo or a style sheet."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.conf_values import options_of
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import IMAGES, LINKS, Kind, Ref
from docs_hooks.model.link import Link
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.sites.site import IMAGE, IMAGE_KINDS, LINK

_STATIC_FILES = ("html_css_files", "html_js_files", "html_style", "add_css_file", "add_js_file")


def config_links(site: Sources, wanted: int) -> Iterator[Link]:
    around = [
        ref
        for ref in site.prolog_and_epilog(wanted)
        if ref.target and wanted & (IMAGES if ref.kind in IMAGE_KINDS else LINKS)
    ]
    for page in site.pages if around else ():
        for part in site.parts(page)[:1]:
            for ref in around if part.dialect.syntax == "rst" else ():
                yield from site.links_of(part._replace(path=site.config), ref)
    if wanted & IMAGES:
        yield from _logos(site)
        names = _texts(site.conf.get("html_theme_options"))
        images = [name for name in names if name.lower().endswith(IMAGE_SUFFIXES)]
        yield from _static_files(site, IMAGE, "html_theme_options", images)
    for setting in _STATIC_FILES if wanted & LINKS else ():
        yield from _static_files(site, LINK, setting, _texts(site.conf.get(setting)))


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


def _named(site: Sources, setting: str, names: list[str]) -> Iterator[Ref]:
    is_here = setting in site.conf.text  # and not in a file that conf.py takes settings from
    names = [name for name in names if is_here and name and not has_scheme(name)]
    return (site.conf.placed(Ref(Kind.TEXT, name, 1, 1, name), setting) for name in names)


def _logos(site: Sources) -> Iterator[Link]:
    folder = paths.folder_of(site.config)
    for setting in ("html_logo", "html_favicon", "latex_logo"):
        names = site.conf.strings(setting)
        for ref in _named(site, setting, names.possible):
            target = FileTarget(ref, site.config, folder, ref.target, site.tree.has_file)
            is_sure = (
                setting != "latex_logo" and ref.target in names.sure and not target.is_absolute
            )
            yield from site.link(IMAGE, site.config, target, None if is_sure else guesses.SAMPLE)


def _static_files(site: Sources, rule: str, setting: str, names: list[str]) -> Iterator[Link]:
    home, static = paths.folder_of(site.config), site.conf.strings("html_static_path").possible
    folders = list(filter(None, (paths.join(home, name) for name in static)))
    for ref in _named(site, setting, names) if folders else ():
        having = (f for f in folders if site.tree.has_file(paths.child(f, ref.target)))
        folder = home if ref.target.startswith("_static/") else next(having, folders[0])
        yield from site.link(rule, site.config, _from(folder, site, ref), guesses.THEME)


def _from(folder: str, site: Sources, ref: Ref) -> FileTarget:
    return FileTarget(
        ref, site.config, folder, ref.target, site.tree.has_file, start=lambda _: folder
    )
