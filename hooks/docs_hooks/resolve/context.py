"""What the sites of one tree share."""

from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.markup import front_matter
from docs_hooks.resolve import guesses
from docs_hooks.resolve.scripts import Scripts
from docs_hooks.resolve.site_index import SiteIndex
from docs_hooks.settings import Settings

_SERVER_FILES = (".gitignore", "CNAME", ".htaccess", "_redirects", "netlify.toml", "vercel.json")


def _has_script(text: str) -> bool:
    return "<script" in text


def _may_be_a_page(path: str) -> bool:
    return not path.endswith((".rst", ".py"))


class Context:
    def __init__(self, files: Files, settings: Settings) -> None:
        self.files, self.tree, self.settings = files, files.tree, settings
        self.sites = SiteIndex()
        self.scripts = Scripts(files)
        # The text of an ignore file, or of one that tells a web server what to do.
        self.rule_file = files.declare(Probe(whole_text, lambda path: path.endswith(_SERVER_FILES)))
        self.home_pages = files.declare(Probe(guesses.home_pages, guesses.METADATA.__contains__))
        # For `front_matter.value_of`.
        self.front_matter = files.declare(Probe(front_matter.read, _may_be_a_page))
        self.has_script = files.declare(Probe(_has_script, bool))
