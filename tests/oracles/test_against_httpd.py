"""Random `.htaccess` files, judged by us and by Apache httpd on the loopback interface."""

import socket
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urljoin, urlsplit

import pytest

from random_htaccess import ADDRESSES, COMPUTED, FATAL, HOST, PAGES, Rule, random_rules
from support import needs, write

SEEDS = range(12)
HTTPD, MODULES = "/usr/sbin/apache2", "/usr/lib/apache2/modules"
pytestmark = needs(HTTPD)
CONFIG = """
Listen 127.0.0.1:{port}
ServerName {host}
User #65534
Group #65534
PidFile httpd.pid
ErrorLog errors.log
DocumentRoot site
<Directory />
  AllowOverride All
</Directory>
"""
FILES = {
    ".docs-hooks.toml": f"[[sites]]\nsource = 'site'\ntype = 'jekyll'\nurl = 'http://{HOST}/'\n",
    **{f"site/{name}": "---\n---\n" + f"This is {name}.\n" * 9 for name in PAGES},
}


class Server:
    def __init__(self, folder, port):
        self._folder, self._port = folder, port

    def publish(self, repo):
        for file in [path for path in (self._folder / "site").rglob("*") if path.is_file()]:
            file.unlink()
        files = repo.snapshot()
        write(self._folder, {name: files[name] for name in files if name.startswith("site/")})

    def get(self, path):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=10)) as connection:
            connection.request("GET", path, headers={"Host": HOST})
            response = connection.getresponse()
            return response.status, response.getheader("Location"), response.read().decode()

    def followed(self, path):
        """The text that a browser ends up with, or else `loop` or the status of the error."""
        for _ in range(20):
            status, location, text = self.get(path)
            if location is None:
                return text if status == 200 else status
            path = urlsplit(urljoin(path, location)).path
        return "loop"

    def fails(self, path):
        return self.followed(path) in (404, 500, "loop")


@pytest.fixture(scope="module")
def httpd():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Started by root, httpd changes to a user who may not enter pytest's folders.
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        modules = ("mpm_prefork", "authz_core", "alias", "dir", "rewrite")
        loads = "".join(f"LoadModule {it}_module {MODULES}/mod_{it}.so\n" for it in modules)
        config = loads + CONFIG.format(port=port, host=HOST)
        write(folder, {"httpd.conf": config, "site/index.html": ""})
        command = [HTTPD, "-X", "-d", folder, "-f", "httpd.conf"]
        with subprocess.Popen(command, start_new_session=True) as process:
            try:
                while not (folder / "httpd.pid").exists():
                    assert process.poll() is None, "httpd did not start"
                    time.sleep(0.02)
                yield Server(folder, port)
            finally:
                process.kill()


def judged(repo, httpd, rules, line_end="\n"):
    """The addresses and the rules that we report."""
    text = "".join(rule.text + "\n" for rule in rules).replace("\n", line_end)
    urls = "".join(f"http://{HOST}{address}\n" for address in ADDRESSES)
    repo.stage({**FILES, "site/.htaccess": text, "urls.txt": urls})
    httpd.publish(repo)
    findings = repo.check("--select", "site-urls").findings
    by_line = [rule for rule in rules for _ in rule.text.split("\n")]
    addresses = {ADDRESSES[it["line"] - 1] for it in findings if it["path"] == "urls.txt"}
    return addresses, {by_line[it["line"] - 1] for it in findings if it["path"] != "urls.txt"}


def test_verdicts_agree_with_httpd(httpd, repo, seed):
    rules = random_rules(seed)

    dead, broken = judged(repo, httpd, rules, "\r\n" if seed % 3 == 0 else "\n")

    fatal = {rule for rule in rules if rule.text in FATAL}
    assert httpd.fails("/index.html") == bool(fatal)
    assert fatal <= broken
    assert [address for address in dead if not httpd.fails(address)] == []
    for rule in broken - fatal:
        # An earlier rule may hide a broken one, whose destination then shows the defect.
        assert httpd.fails(quote(rule.old)) or httpd.fails(rule.new.partition("#")[0]), rule
    if not (broken or any(rule.text in COMPUTED for rule in rules)):
        # We leave a folder that the site does not have to other publishers.
        ours = (it for it in ADDRESSES if it.count("/") == 1 or it.startswith("/gear/"))
        sent_to_ours = (it for it in ADDRESSES if "/gear/" in (httpd.get(it)[1] or ""))
        assert {it for it in (*ours, *sent_to_ours) if httpd.fails(it)} <= dead


@pytest.mark.parametrize("text", FATAL)
def test_rule_that_takes_the_site_down_is_the_only_finding(httpd, repo, text):
    assert judged(repo, httpd, [Rule(text)]) == (set(), {Rule(text)})
    assert httpd.followed("/hive.html") in (500, "loop")


@pytest.mark.parametrize("text", COMPUTED)
def test_rule_that_is_not_followed_raises_no_false_alarm(httpd, repo, text):
    dead, broken = judged(repo, httpd, [Rule("RewriteEngine On"), Rule(text)])
    assert not broken
    assert httpd.followed("/hive.html") == FILES["site/hive.html"]
    assert all(map(httpd.fails, dead))


@pytest.mark.parametrize(
    "rule", ["Redirect 301 /old.html /index.html", "  redirect \\\n '/old.html' \\\n '/index.html'"]
)
def test_old_addresses_work_after_a_move_and_after_the_move_back(httpd, repo, rule):
    page = FILES["site/hive.html"]
    repo.commit({**FILES, "site/.htaccess": rule + "\n"})
    for old, new in [("hive.html", "gear/a box.html"), ("gear/a box.html", "hive.html")]:
        repo.move(f"site/{old}", f"site/{new}")

        assert repo.check("--staged", "--fix").places == []

        repo.commit()
        httpd.publish(repo)
        assert httpd.followed(quote(f"/{old}")) == httpd.followed(quote(f"/{new}")) == page
        assert httpd.followed("/old.html") == FILES["site/index.html"]
