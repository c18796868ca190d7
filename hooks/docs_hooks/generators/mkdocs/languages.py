"""The i18n plugin: a translation is marked by a suffix or a folder, and stands in for its page."""

from docs_hooks.base import paths
from docs_hooks.markup.values import Value


class Languages:
    """Without the plugin there is one language, "", and every name is its own."""

    def __init__(self, options: Value) -> None:
        listed = options["languages"]
        each = {item["locale"].string(): item for item in listed} | listed.table()  # before 1.0
        defaults = (locale for locale, own in each.items() if own["default"].flag())
        self.default = next(defaults, options["default_language"].string())
        self.all = list(dict.fromkeys([self.default, *each]))
        self.by_folder = options["docs_structure"].string() == "folder"
        self.falls_back = options["fallback_to_default"].flag() is not False
        self.unbuilt = {locale for locale, own in each.items() if own["build"].flag() is False}
        self.navs = {locale: own["nav"] for locale, own in each.items() if "nav" in own}

    def split(self, name: str) -> tuple[str, str]:
        """A file's language, and the name that all its translations share."""
        if not self.default:
            return "", name
        if self.by_folder:
            language, _, rest = name.partition("/")
        else:
            stem, _, suffix = name.rpartition(".")
            stem, _, language = stem.rpartition(".")
            rest = stem and f"{stem}.{suffix}"
        return (language, rest) if rest and language in self.all else (self.default, name)

    def translated(self, name: str, language: str) -> str:
        if self.by_folder:
            return paths.child(language, name)
        suffix = name[len(name) - len(paths.suffix_of(name)) :]
        return f"{name.removesuffix(suffix)}.{language}{suffix}"

    def choices(self, name: str, language: str) -> list[str]:
        """The files that answer to a name while the language is built, the first by preference."""
        if not self.default:
            return [name]
        own, shared = self.split(name)
        if shared != name and (not self.by_folder or own not in (language, self.default)):
            return [name]
        languages = dict.fromkeys([language or self.default, self.default])
        return (
            [name] * (shared != name) + [self.translated(shared, x) for x in languages] + [shared]
        )
