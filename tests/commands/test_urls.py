"""`docs-hooks urls`."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from support import needs, page, site

MKDOCS = "site_name: x\nsite_url: https://own.invalid/\n"


def test_prints_other_sites_urls_sorted_and_once(repo):
    text = (
        "# Home\n\n[b](https://b.invalid/x_(y)#z) <https://a.invalid/>, https://a.invalid/.\n"
        '<a href="https://c.invalid/?a=1&amp;b=2">c</a> [own](https://own.invalid/)\n\n'
        "`https://span.invalid`\n\n```\nhttps://fence.invalid\n```\n\n"
        "!!! note\n\n    https://d.invalid/note\n\nhttps://e.invalid/{name}\n"
    )
    rst = page(
        "R", "`f <https://f.invalid/>`_ ``https://span.invalid``::", "  https://block.invalid"
    )
    repo.stage({"mkdocs.yml": MKDOCS, "docs/index.md": text, "README.rst": rst})
    repo.stage({"tool.py": "URL = 'https://code.invalid'\n"})
    assert repo.run("urls").out.splitlines() == [
        "https://a.invalid/",
        "https://b.invalid/x_(y)#z",
        "https://c.invalid/?a=1&b=2",
        "https://d.invalid/note",
        "https://f.invalid/",
    ]
    assert repo.run("urls", "README.rst").out == "https://f.invalid/\n"


def test_a_change_gives_only_those_that_it_adds(repo):
    repo.commit(site("a", "b", a="https://old.invalid/", b="https://moved.invalid/"))
    repo.move("docs/b.rst", "docs/c.rst")
    repo.stage({"docs/a.rst": page("a", "https://old.invalid/ https://new.invalid/")})
    assert repo.run("urls", "--staged").out == "https://new.invalid/\n"
    repo.commit()
    assert repo.run("urls", "--staged").out == ""
    assert repo.run("urls", "--from-ref", "HEAD~").out == "https://new.invalid/\n"


@needs("lychee")
def test_piped_into_lychee(repo):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200 if self.path == "/live" else 404)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}"
        repo.stage({"README.md": f"[a]({home}/live) [b]({home}/dead)\n"})
        urls = repo.run("urls").out
        assert asked == []
        command = ["lychee", "--no-progress", "--max-retries", "0", "-"]
        done = subprocess.run(command, input=urls, capture_output=True, text=True, check=False)
        server.shutdown()
    assert sorted(set(asked)) == ["/dead", "/live"]
    assert done.returncode == 2
    assert f"{home}/dead" in done.stdout
    assert f"{home}/live" not in done.stdout
