"""Real builds by MkDocs and Zensical, and what a browser finds in their output."""

import contextlib
import logging
import posixpath
import re
import shutil
import subprocess
import sys
import tomllib
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.commands.build import build
from mkdocs.config import load_config

_LABELLED = re.compile(r'<a href="([^"]*)"[^>]*>(L\d+)<|<img alt="(L\d+)" src="([^"]*)"')


class _Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        self.lines.append(record.getMessage())


class Output:
    """`log` is what the build said, and `failure` why it stopped, if it did."""

    def __init__(self, out, url, log, failure):
        self.url, self.base, self.log, self.failure = url, urlsplit(url).path, log, failure
        files = (path for path in out.rglob("*") if path.is_file())
        self.files = {
            path.relative_to(out).as_posix(): path.read_text(errors="replace") for path in files
        }

    def visit(self, start, address):
        """The built file that a link in another one leads to, through redirects, or None."""
        path = unquote(urlsplit(urljoin(self.url + start, unescape(address))).path)
        name = path.removeprefix(self.base) if path.startswith(self.base) else "\0"
        for file in (name, posixpath.join(name, "index.html")):
            if file in self.files:
                onward = re.search('content="0; url=(.*?)"', self.files[file])
                return self.visit(file, onward[1]) if onward else file
        return None

    def links(self):
        """Each labelled link or image, with its page and its address."""
        for file, text in self.files.items():
            for href, label, alt, src in _LABELLED.findall(re.sub(r"(?s)<!--.*?-->", "", text)):
                yield label or alt, file, href or src

    def identity(self, file):
        """What tells one page or image from another, wherever it is published."""
        text = self.files.get(file, "")
        return re.findall("<i title='(.*?)'>", text) or [text]

    def ids(self, file):
        return set(map(unescape, re.findall(r' id="([^"]*)"', self.files[file])))

    def reachable(self, starts):
        """By links, and by the switch between languages that a real theme has."""
        reached = list(starts)
        for file in reached:  # grows as it goes
            languages = [self.base + file.removeprefix("fr/"), f"{self.base}fr/{file}"]
            for address in re.findall("""<a href=["']([^"']*)""", self.files[file]) + languages:
                if (other := self.visit(file, address)) and other not in reached:
                    reached.append(other)
        return reached


def mkdocs(root, out):
    logger, log = logging.getLogger("mkdocs"), _Log()
    logger.handlers, logger.propagate = [log], False
    logger.setLevel(logging.INFO)
    failure = ""
    with contextlib.chdir(root):
        config = load_config(site_dir=str(out))
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        except (Exception, SystemExit) as error:
            failure = repr(error)
        finally:
            config.plugins.on_shutdown()
    return Output(out, config.site_url, "\n".join(log.lines), failure)


def zensical(root, out):
    """It writes only inside the project, so it gets a copy."""
    shutil.copytree(root, out, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    command = [sys.executable, "-m", "zensical", "build"]
    done = subprocess.run(command, cwd=out, capture_output=True, text=True, check=False)
    url = tomllib.loads((out / "zensical.toml").read_text())["project"]["site_url"]
    log = re.sub(r"\x1b\[[\d;]*m", "", done.stdout + done.stderr)
    shutil.rmtree(out / "site/assets", ignore_errors=True)
    return Output(out / "site", url, log, log if done.returncode else "")
