"""A real MkDocs build in this process, and what a browser finds in its output."""

import contextlib
import logging
import posixpath
import re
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


class Build:
    def __init__(self, root, out):
        logger, log = logging.getLogger("mkdocs"), _Log()
        logger.handlers, logger.propagate = [log], False
        logger.setLevel(logging.INFO)
        self.failure = ""
        with contextlib.chdir(root):
            config = load_config(site_dir=str(out))
            config.plugins.on_startup(command="build", dirty=False)
            try:
                build(config)
            except (Exception, SystemExit) as error:
                self.failure = repr(error)
            finally:
                config.plugins.on_shutdown()
        self.log = "\n".join(log.lines)
        self.url, self.base = config.site_url, urlsplit(config.site_url).path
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
