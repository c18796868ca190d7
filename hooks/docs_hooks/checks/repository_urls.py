"""Where the repository itself is published."""

import re

from docs_hooks.facts.probe import Probe
from docs_hooks.project import Project

# In these, `url` is the project's own; in the others it may be a dependency's.
_WITH_OWN_URL = ("setup.cfg", "setup.py", "package.json")
_METADATA = ("pyproject.toml", *_WITH_OWN_URL, "Cargo.toml", "pom.xml")
_REPOSITORY = r"(github\.com|gitlab\.com)[/:]([\w.-]+)/([\w.-]+)"
# The keys that name the project's own source, as opposed to a dependency's or a theme's.
_KEYS = (
    r"(?:(?:source|git|github)[-_ ]?)?"
    r"(?:repo(?:sitory)?(?:[-_]?url)?|source|code|github|homepage|developerConnection)"
)
_VALUE = (
    r"""["']?[ \t]*+[=:>][ \t]*+["']?(?:scm:git:|git\+)?https?://(?:www\.)?"""
    rf"{_REPOSITORY}/?(?![\w./-])"
)
# Jekyll's `repository: owner/name`, and the pair of keys that Sphinx's themes take.
_SHORT_FORMS = (
    r"""(?m)^repository:[ \t]*+["']?([\w-]++)/([\w.-]++)["']?[ \t]*+$""",
    r"""\bgithub_user\W{1,9}([\w-]++)["'][^{}]{0,200}?\bgithub_repo\W{1,9}([\w.-]++)["']""",
)


def _declared(text: str, has_own_url: bool = False) -> list[tuple[str, str, str]]:
    """The host, owner and name of each repository that a file calls the project's own."""
    found = []
    if "git" in text:
        keys = f"{_KEYS}|url" if has_own_url else _KEYS
        found += re.findall(rf"""(?im)(?:^|[{{,(]|urls\.)[ \t]*+["'<]?(?:{keys}){_VALUE}""", text)
    for form in _SHORT_FORMS if "repo" in text else ():
        found += (("github.com", owner, name) for owner, name in re.findall(form, text))
    return found


# An edit to a site's configuration has everything judged anyway.
DECLARED = Probe(_declared, _METADATA.__contains__, (True,))


def discovered(project: Project) -> list[str]:
    """Its URLs, from the project's metadata, the sites' configurations and the clone's origin."""
    tree, files = project.tree, (*_METADATA, *(site.config for site in project.sites))
    found = [it for file in files for it in _declared(tree.peek(file), file in _WITH_OWN_URL)]
    remote = tree.git.run("config", "remote.origin.url", may_fail=True) if tree.git else ""
    if origin := re.search(_REPOSITORY, remote):
        # A site in a repository of its own often names that of the code.
        found = [parts for parts in found if _project(parts[2]) == _project(origin[3])]
        found.append((origin[1], origin[2], origin[3]))
    urls = (f"https://{host}/{owner}/{name.removesuffix('.git')}" for host, owner, name in found)
    return list(dict.fromkeys(urls))


def _project(name: str) -> str:
    return name.lower().removesuffix(".git").removeprefix("incubator-")
