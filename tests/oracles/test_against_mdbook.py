"""Random books, judged by us and by mdBook: by its errors, and by following what it built."""

import posixpath
import re
import shutil
import subprocess
from html import unescape
from urllib.parse import quote, unquote, urljoin, urlsplit

from docs_hooks.resolve.urls import built_name
from random_mdbook import RandomBook
from support import needs, run, write

SEEDS = range(6)
pytestmark = needs("mdbook")


def build(root, book):
    shutil.rmtree(root.parent / "built", ignore_errors=True)
    command = ["mdbook", "build", "--dest-dir", root.parent / "built"]
    return subprocess.run(command, cwd=root / book.home, capture_output=True, text=True)


class Built:
    def __init__(self, root, book):
        done, out = build(root, book), root.parent / "built"
        assert done.returncode == 0, done.stderr
        files = (path for path in out.rglob("*") if path.suffix in (".html", ".png"))
        self.texts = {p.relative_to(out).as_posix(): p.read_text(errors="replace") for p in files}
        # The front page may be a copy of the first chapter, whose paths start at its own place.
        names = sorted(self.texts.keys() - {"print.html"}, key=lambda name: name != "index.html")
        # What each reference leads to: a file's key, `inert`, or None if it is dead.
        self.leads = {
            label: self._outcome(name, text)
            for name in names
            for label, text in re.findall(r"(?s)(L\d+):(.*?)(?=\bEND\b|L\d+:)", self.texts[name])
        }

    def _outcome(self, page, text):
        if url := re.search(r'<(?:a href|img src)="([^"]*)"', text):
            return "inert" if "<!--" in text else self.followed(unescape(url[1]), page)
        return "inert" if re.search(r"PIECE|\[text\]|&lt;[ai]|#include", text) else None

    def followed(self, address, start=""):
        url = urlsplit(urljoin(f"http://host/{quote(start)}", address))
        name = built_name(unquote(url.path)[1:])
        text = self.texts.get(name, "")
        if redirect := re.search(r'http-equiv="refresh" content="0; URL=([^"]*)"', text):
            return self.followed(redirect[1], name)
        has_anchor = not url.fragment or f' id="{unquote(url.fragment)}"' in text
        return next(iter(re.findall(r"KEY\d+", text)), None) if has_anchor else None


def is_dead(book, built, label):
    """An include of a missing file is left in the page as it was written, like an escaped one."""
    line = book.line(label)
    return built.leads[label] is None or ("gone.rs" in line and "\\{{" not in line)


def test_same_findings_as_following_what_mdbook_built(tmp_path, seed):
    root, book = tmp_path / "repo", RandomBook(seed)
    write(root, book.files)
    built = Built(root, book)

    findings = run(root, "check", "--format", "json").findings

    reported = {(f["path"], f["line"]) for f in findings if f["rule"] != "orphan"}
    assert reported == {
        place for label, place in book.labels.items() if is_dead(book, built, label)
    }
    unbuilt = {page for page in book.pages if page not in book.chapters and "README" not in page}
    assert {f["path"] for f in findings if f["rule"] == "orphan"} == unbuilt


def test_the_summary_is_refused_exactly_when_mdbook_refuses_it(tmp_path, seed):
    root, book = tmp_path / "repo", RandomBook(seed)
    write(root, book.files | {book.source + "SUMMARY.md": book.summary_with_a_fault()})

    result = run(root, "check", "--select", "toctree-refs")

    done = build(root, book)
    assert result.status == bool(done.returncode), (result.out, done.stderr)


def test_a_redirect_is_refused_exactly_when_mdbook_refuses_it(tmp_path, seed):
    root, book = tmp_path / "repo", RandomBook(seed)
    write(root, book.files | {book.home + "book.toml": book.config_with_a_redirect()})

    result = run(root, "check", "--select", "site-urls")

    done = build(root, book)
    assert result.status == bool(done.returncode), (result.out, done.stderr)


def test_old_addresses_and_links_lead_to_their_pages_after_fix(repo, seed):
    book = RandomBook(seed)
    repo.commit(book.files)
    before, rng = Built(repo.root, book), book.random
    # The front page would not be missed, as the first chapter takes its address.
    chapters = [page for page in book.chapters if book.built_name(page) != "index.html"]
    moved = {*rng.sample(chapters, len(chapters[:2])), rng.choice(book.images)}
    moved.add(book.home + "code/k.rs")
    for step, path in enumerate(sorted(moved)):
        folder, name = posixpath.split(path)
        repo.move(path, f"{folder}/{rng.choice([f'moved{step}/{name}', f'new{step}-{name}'])}")

    left = repo.check("--staged", "--fix").findings

    after = Built(repo.root, book)
    live = [label for label in book.labels if not is_dead(book, before, label)]
    for line in (book.line(label) for label in live if after.leads[label] != before.leads[label]):
        # No file answers a redirect, and a folder cannot name a page that is no longer its index.
        assert re.search(r'old/x|/[#")]', line)
        assert any(finding["target"] in line for finding in left if finding["target"]), line
    for name in ("old/x.html", *map(book.built_name, chapters)):
        assert after.followed(quote(name)) == before.followed(quote(name)), name
