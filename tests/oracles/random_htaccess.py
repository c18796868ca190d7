"""A random `.htaccess`, for a site of plain HTML files."""

import random
from typing import NamedTuple

HOST = "bees.example.org"
PAGES = ["index.html", "hive.html", "gear/index.html", "gear/veil.html", "gear/hot smoker.html"]
OLD_PAGES = ["/old.html", "/older.html", "/tools/veil.html", "/a b.html"]
FOLDERS = ["/tools", "/tools/", "/kit", "/kit/old", "/gear"]
NAMES = ["veil.html", "gone.html", "old-veil.html", "old/veil.html", "hot%20smoker.html"]
ADDRESSES = [
    *("/hive.html", "/gone.html", "/old.html", "/older.html", "/a%20b.html", "/toolshed.html"),
    *(f"/{folder}/{name}" for folder in ("tools", "kit", "gear") for name in NAMES),
]
STATUSES = ["Redirect", "redirect 301", "Redirect Permanent", "RedirectTemp", "REDIRECT seeother"]
# Rules that give no address an answer.
IDLE = [
    "# Redirect /gone.html /hive.html",
    "# A comment that goes on \\\nRedirect /gone.html /hive.html",
    "RewriteCond %{HTTP_HOST} ^www\\.\nRewriteRule ^(.*)$ http://" + HOST + "/$1 [R=301,L]",
    "RewriteCond %{REQUEST_FILENAME}.html -f\nRewriteRule ^(.*) $1.html [L]",
    "RewriteRule ^gone - [L]",
    f"<If \"%{{HTTP_HOST}} == 'old.example.org'\">\nRedirect 301 / http://{HOST}/\n</If>",
]
# Rules that we do not follow.
COMPUTED = [
    "RewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule ^gear/old-(.*)$ /gear/$1 [R=301,L]",
    "RewriteCond %{REQUEST_URI} ^/kit/\nRewriteRule ([^/]*)$ /gear/$1 [R,L]",
    "RewriteCond %{REQUEST_URI} ^/kit/ [OR]\nRewriteCond %{REQUEST_URI} ^/tools/\n"
    "RewriteRule .* /hive.html [R,L]",
    "RewriteRule ^(OLD|older)\\.html$ hive.html [NC]",
    "RedirectMatch 301 ^/(?:tools|kit)/(.+)$ /gear/$1",
    'RedirectMatch "shed|gone\\.html$" /hive.html',
    f"<If \"%{{HTTP_HOST}} == '{HOST}'\">\n  Redirect /gone.html /hive.html\n</If>",
    "<IfModule !mod_alias.c>\n  Redirect /old.html /gone.html\n</IfModule>",
    "<IfModule mod_absent.c>\n  Redirect /old.html hive.html\n</IfModule>",
    "<Files gone.html>\n  Redirect /gear /tools/old\n</Files>",
]
# Rules after which no page can be read.
FATAL = [
    *("Redirect 301 /old.html /hive.html # moved", "Redirect /old.html /hive.html #moved"),
    *("Redirect /old.html hive.html", "Redirect gone /old.html /hive.html", "Redirect"),
    *("RedirectPermanent 301 /old.html /hive.html", "RedirectMatch 301 ^/old", "Redirect 301"),
    *("Redirect 301 /a b.html /hive.html", "Redirect 301 /old.html", "RedirectTemp /old.html"),
]


class Rule(NamedTuple):
    text: str
    old: str = ""
    new: str = ""


def random_rules(seed):
    rng = random.Random(seed)
    rules = [_redirect(rng) for _ in range(rng.randint(1, 4))]
    rules += map(Rule, rng.sample(IDLE, 2))
    rules += [Rule(rng.choice(COMPUTED))] * (rng.random() < 0.4)
    rules += [Rule(rng.choice(FATAL))] * (rng.random() < 0.15)
    rng.shuffle(rules)
    return [Rule("RewriteEngine On"), *rules]


def _redirect(rng):
    if rng.random() < 0.5:
        old, new = rng.choice(OLD_PAGES), rng.choice(ADDRESSES[:5] + ["/hive.html#frames"] * 8)
    else:
        old, new = rng.choice(FOLDERS[:-1]), rng.choice([*FOLDERS, *["/gear"] * 8])
        new = new.rstrip("/") + "/" * old.endswith("/")
    quote = rng.choice(['"', "'"] + [""] * 3 * (" " not in old))
    words = [rng.choice(STATUSES), old, rng.choice(["", "", f"http://{HOST}"]) + new]
    gap = rng.choice([" ", " ", "\t", " \\\n    "])
    text = gap.join([words[0], *(quote + word + quote for word in words[1:])])
    if rng.random() < 0.2:
        text = f"<IfModule mod_alias.c>\n  {text}\n</IfModule>"
    return Rule(text, old, new)
