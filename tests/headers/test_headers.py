"""The header hook beyond the conformance cases: settings, writes, and every style at random."""

import ast
import os
import random
import tomllib
from xml.etree import ElementTree

import docutils.core
import jinja2
import pytest
import yaml
from docutils import nodes

from docs_hooks.headers import kinds, rat, styles
from docs_hooks.headers.recognise import ASF_HEADER
from support import run, write

SEEDS = range(12)
HOOK = "asf-license-header"


def commented(text, prefix="# "):
    return "".join(f"{prefix}{line}".rstrip() + "\n" for line in text.splitlines())


def as_rst(data):
    tree = docutils.core.publish_doctree(
        data.decode("utf-8-sig"), settings_overrides={"report_level": 5}
    )
    return [child.pformat() for child in tree.children if not isinstance(child, nodes.comment)]


def as_xml(data):
    return ElementTree.tostring(ElementTree.fromstring(data))


def as_front_matter(data):
    text = data.decode("utf-8-sig")
    return text.startswith("---") and next(yaml.safe_load_all(text.partition("\n---")[0]))


def as_jinja(data):
    return jinja2.Template(data.decode("utf-8-sig")).render()


# For each file: what may open it, what may follow, and a parser that must see no difference.
MATTER = ["", "---\ntitle: A\n---\n", "---\n---\n"]
KINDS = {
    "a.py": (
        ["", "#!/usr/bin/env python\n", "# A\n# coding: utf-8\n"],
        ['"""Doc."""\n', "\nx = 1\n"],
        lambda d: ast.dump(ast.parse(d)),
    ),
    "a.yml": (["", "#cloud-config\n"], ["---\na: 1\n", "- |\n  text\n"], yaml.safe_load),
    "a.toml": ([""], ["a = 1\n", "[t]\nb = 2\n"], lambda d: tomllib.loads(d.decode("utf-8-sig"))),
    "a.xml": (
        ["", '<?xml version="1.0"?>', '<?xml version="1.0"?>\n<!DOCTYPE a [\n<!ENTITY e "x">]>\n'],
        ["<a>b</a>\n"],
        as_xml,
    ),
    "a.rst": (
        [""],
        ["A\n=\n\nText.\n", "  Quote.\n", "\n\n  Quote.\n", ".. note:: N\n", "\n- item\n"],
        as_rst,
    ),
    "a.md": (MATTER, ["# A\n", "    code\n", "\nText.\n"], as_front_matter),
    "a.mdx": (MATTER, ["import A from 'a'\n"], as_front_matter),
    "a.scss": ([*MATTER, '@charset "utf-8";\n'], ["a { b: c }\n"], as_front_matter),
    "a.sh.j2": (["", "#!/bin/sh\n"], ["echo {{ 1 }}\n", "  {{ 2 }}\n", "\n{{ 3 }}\n"], as_jinja),
    "_includes/a.html": ([""], ["<p>{{ include.a }}</p>\n", " x\n"], None),
    "page.html": ([""], ['{% extends "base.html" %}\n'], None),
    "helm.yaml": ([""], ["{{- if .Values.a }}\n{{- end }}\n"], None),
    "a.php": (["<?php\n"], ["echo 1;\n"], None),
    "page.php": ([""], ["<p><?= 1 ?></p>\n"], None),
    "Dockerfile": (["", "# syntax=docker/dockerfile:1\n"], ["FROM a\n"], None),
    "a.bat": (["@echo off\n"], ["dir\n"], None),
    "echoing.bat": ([""], ["dir\n"], None),
    "a.coffee": (MATTER, ["x = 1\n"], as_front_matter),
    "a.adoc": (MATTER, ["= A\n"], as_front_matter),
    "a.tex": (["", "%!TEX program = a\n"], ["\\relax\n"], None),
    "a.mmd": (MATTER, ["graph TD\n"], as_front_matter),
    "matlab.m": ([""], ["x = 1;\n"], None),
    **{
        f"a.{suffix}": ([""], ["code\n"], None)
        for suffix in ("c", "go", "sql", "ini", "clj", "f90", "vb", "ml", "erb", "ps1")
    },
}


def test_the_random_files_cover_every_style():
    used = {
        kinds.style_of(name, (tops[0] + bodies[0]).encode())
        for name, (tops, bodies, _) in KINDS.items()
    }
    assert used == set(styles.EVERY_STYLE.values())


def test_fix_only_inserts_and_only_once(tmp_path, seed):
    rng, originals = random.Random(seed), {}
    for name, (tops, bodies, _) in KINDS.items():
        line_end = rng.choice(["\n", "\n", "\r\n"])
        top, body = rng.choice(tops), rng.choice(bodies)
        top = rng.choice(["", "", "\ufeff"]) + top
        body = body.removesuffix(rng.choice(["", "\n"]))
        originals[name] = [part.replace("\n", line_end).encode() for part in (top, body)]
    write(tmp_path, {name: top + body for name, (top, body) in originals.items()})

    assert run(tmp_path, HOOK, "--fix", *KINDS).out == ""

    once = {name: (tmp_path / name).read_bytes() for name in KINDS}
    assert run(tmp_path, HOOK, "--fix", *KINDS) == (0, "", "")
    for name, (top, body) in originals.items():
        data, parse = (tmp_path / name).read_bytes(), KINDS[name][2]
        assert data == once[name]
        block = data[len(top) : len(data) - len(body)]
        assert top + block + body == data, name
        assert block.count(b"Licensed to the Apache") == 1
        assert block.count(b"\r") == block.count(b"\n") * (b"\r" in top + body)
        assert parse is None or parse(data) == parse(top + body), name


def verdicts(repo, files):
    repo.stage(files)
    return {finding["path"]: finding for finding in repo.check("--select", HOOK).findings}


def test_malformed_shows_the_first_words_that_differ(repo):
    files = {
        "altered.py": commented(ASF_HEADER.replace("See the NOTICE", "Set the NOTICE")),
        "cut.py": commented(ASF_HEADER.replace("\nunder the License.", "")) + '"""Doc."""\nx = 1\n',
        "beheaded.py": commented(ASF_HEADER.partition("\n")[2]),
    }
    found = verdicts(repo, files)
    assert (
        "expected 'see the notice file' but found 'set the notice file'"
        in found["altered.py"]["message"]
    )
    assert "expected 'under the license' but the comment ends" in found["cut.py"]["message"]
    assert "at the start, expected 'licensed to the apache'" in found["beheaded.py"]["message"]


@pytest.mark.parametrize("between", ["\n", "\n\n", " \r\n"])
def test_header_with_an_html_comment_for_each_line(repo, between):
    def page(header):
        return "".join(f"<!--- {line} -->{between}" for line in header.splitlines()) + "# A\n"

    files = {"whole.md": page(ASF_HEADER), "altered.md": page(ASF_HEADER.replace("See", "Set"))}
    found = verdicts(repo, files)
    assert list(found) == ["altered.md"]
    assert "but found 'set the notice file'" in found["altered.md"]["message"]


def test_header_in_an_unusual_place_is_not_added_again(repo):
    files = {
        "a.h": "#pragma once\n\n" + commented(ASF_HEADER, "// "),
        "a.md": "# Title\n\n<!--\n" + ASF_HEADER + "-->\n",
        "a.py": f'"""\n{ASF_HEADER}"""\n',
        "a.xml": '<?xml version="1.0"?><!--\n' + commented(ASF_HEADER, "    ") + "--><a/>\n",
        "wrong-style.rst": commented(ASF_HEADER),
        "long.md": "---\n" + "key: value\n" * 2000 + "---\n<!--\n" + ASF_HEADER + "-->\n",
    }
    assert verdicts(repo, files) == {}


def test_own_header_with_any_year(repo):
    settings = (
        f'[{HOOK}]\ntext = "Copyright {{year}} Acme Ltd.\\nShared under the terms in LICENSE."\n'
    )
    notice = "# Copyright {} {}\n# Shared under the terms in LICENSE.\nx = 1\n"
    files = {
        ".docs-hooks.toml": notice.format(2020, "Acme Ltd.").replace("x = 1\n", settings),
        "range.py": notice.format("2019-2024, 2026", "Acme Ltd."),
        "cut.py": "# Copyright 2020 Acme Ltd.\nx = 1\n",
        "theirs.py": notice.format(2020, "Other Inc."),
        "new.py": "x = 1\n",
    }
    found = {path: finding["rule"] for path, finding in verdicts(repo, files).items()}
    assert found == {
        "cut.py": "header-malformed",
        "theirs.py": "header-foreign",
        "new.py": "header-missing",
    }
    assert repo.check("--fix").places == ["cut.py:1 header-malformed", "theirs.py:1 header-foreign"]
    assert repo.read("new.py").startswith("# Copyright 20")


def test_own_header_that_would_close_a_comment_is_not_inserted(repo):
    repo.stage({".docs-hooks.toml": f'[{HOOK}]\ntext = "Mine -- all of it"\n', "a.xml": "<a/>\n"})
    repo.check("--fix")
    assert repo.read("a.xml") == "<a/>\n"


def test_style_setting_and_rat_file(repo):
    settings = (
        f'[{HOOK}]\nrat-excludes = "rat"\nrat-dialect = "names"\nstyles = {{ "*.foo" = ";;" }}\n'
    )
    repo.stage(
        {
            ".docs-hooks.toml": settings,
            "rat": "data\n.*toml\n",
            "a.foo": "x\n",
            "x/data/a.py": "x\n",
        }
    )
    assert repo.check().places == ["a.foo:1 header-missing"]
    repo.check("--fix")
    assert repo.read("a.foo").startswith(";; Licensed")


@pytest.mark.parametrize(
    ("dialect", "lines", "excluded", "kept"),
    [
        ("names", "_static/*", "docs/_static/a.css", "docs/static/a.css"),
        ("names", "*.md\n.*html\n# a.md", "a/html/b.py", "a.md"),
        ("names", "docs/a.md", ".github/a.md", "docs/a.md"),
        ("fnmatch", "docs/*.md", "docs/deep/a.md", "a.md"),
        ("fnmatch", "a.md", "a.md", "docs/a.md"),
        ("ant", "docs/*.md", "docs/a.md", "docs/deep/a.md"),
        ("ant", "**/*.md\n!README.md", "a.md", "README.md"),
        ("ant", "foo\n%regex[.*\\.svg]", "a/b.svg", "a/foo"),
    ],
)
def test_rat_dialects(dialect, lines, excluded, kept):
    matches = rat.matcher(lines, dialect)
    assert (matches(excluded), matches(kept)) == (True, False)


def test_verbose_says_what_was_skipped_and_why(repo):
    files = {
        "a.png": "p",
        "e.py": "",
        "a.json": "{}",
        "LICENSE": "L",
        "n.py": b"\0",
        "m.js": "x;" * 900,
    }
    repo.stage({**files, "g.c": "// Generated by a tool. DO NOT EDIT.\n"})
    assert repo.run("check", "--select", HOOK, "--verbose").err.splitlines() == [
        "skipped LICENSE: licence or notice file",
        "skipped a.json: no known comment syntax",
        "skipped a.png: binary",
        "skipped e.py: empty",
        "skipped g.c: generated",
        "skipped m.js: minified",
        "skipped n.py: binary",
    ]


def test_read_only_file_is_left_whole(repo):
    repo.stage({"a.py": "x = 1\n", "b.py": "x = 1\n"})
    (repo.root / "a.py").chmod(0o444)
    result = repo.hook(HOOK, "--fix")
    assert result.status == 2
    assert "a.py could not be fixed, and is unchanged: it is read-only" in result.err
    assert repo.read("a.py") == "x = 1\n"
    assert repo.read("b.py").startswith("# Licensed")


def test_full_disk_leaves_the_old_file_and_no_litter(repo, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    repo.stage({"a.py": "x = 1\n"})
    monkeypatch.setattr(os, "fsync", fail)
    result = repo.hook(HOOK, "--fix")
    assert result.status == 2
    assert "No space left on device" in result.err
    assert repo.snapshot() == {"a.py": b"x = 1\n"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "#!/bin/sh\n"),
        ("a.xml", '<?xml version="1.0`?>\n<a/>\n'),
        ("a.svg", "<!DOCTYPE svg [\n" + '<!ENTITY a "b">\n x\n' * 12 + "]>\n<svg/>\n"),
    ],
)
def test_header_is_found_again_after_an_odd_opening(repo, name, text):
    repo.stage({name: text})
    assert repo.hook(HOOK, "--fix").places == []
    assert repo.hook(HOOK).status == 0


@pytest.mark.parametrize(
    ("name", "top", "rest", "opens"),
    [
        ("a.md", "Title: A\nDate: 2020-01-01\n", "\nText.\n", "<!--"),
        ("a.md", "% Title\n% Author\n", "\nText.\n", "<!--"),
        ("a.md", '{\n  "title": "A"\n}\n', "Text.\n", "<!--"),
        ("a.py", "# ---\n# jupyter:\n#   a: b\n# ---\n", "x = 1\n", "#"),
        ("a.py", "# Databricks notebook source\n", "x = 1\n", "#"),
        ("a.yml", "---\nlayout: null\n---\n", "a: 1\n", "#"),
        ("Package.swift", "// swift-tools-version:5.5\n", "import A\n", "/*"),
        ("a.test.js", "/** @jest-environment jsdom */\n", "test()\n", "/*"),
        ("a.scala", '#!/bin/sh\nexec scala "$0"\n!#\n', "println(1)\n", "/*"),
        ("a.erl", "#!/usr/bin/env escript\n%%! -smp enable\n", "main(_) -> ok.\n", "%"),
        ("a.php", "<?PHP\n", "namespace A;\n", "/*"),
        ("qt.ts", '<?xml version="1.0"?>\n', "<TS/>\n", "<!--"),
        ("facts.pl", "", "parent(a, b).\n", "%"),
        ("a.cl", "", "(print 1)\n", ";;"),
        ("a.bat", "", "dir\n", "::"),
        ("requirements-dev.txt", "", "clay>=1\n", "#"),
        ("requirements/docs.in", "", "-r base.txt\n", "#"),
        ("justfile", "", "test:\n", "#"),
        (".gitignore", "", "*.pyc\n", "#"),
        ("a.puml", "", "@startuml\n@enduml\n", "'"),
        ("a.mmd", "---\ntitle: A\n---\n", "graph TD\n", "%%"),
    ],
)
def test_place_and_style(repo, name, top, rest, opens):
    repo.stage({name: top + rest})
    repo.hook(HOOK, "--fix")
    assert repo.read(name).startswith(top + opens)
    assert repo.read(name).endswith(rest)


def test_mermaid_gets_no_empty_comment_line(repo):
    repo.stage({"a.mmd": "graph TD\n"})
    repo.hook(HOOK, "--fix")
    assert "%%\n" not in repo.read("a.mmd")
    assert repo.hook(HOOK).status == 0


def test_files_that_no_comment_suits_are_left_alone(repo):
    files = {
        "vault.yml": "$ANSIBLE_VAULT;1.1;AES256\n6162\n",
        "list.cfg": '["a"]\n',
        "requirements.txt": "You will need a kettle.\n",
        "proof.v": "Theorem a : True.\n",
        "Jenkinsfile.diff": "--- a\n",
        "MIT-LICENSE.md": "Terms.\n",
        "bundle.js": "a()\n" * 20 + "b();" * 20_000,
    }
    assert verdicts(repo, files) == {}


BLOCKS = {
    "a.lua": "--[[\n{}]]\n",
    "a.cmake": "# Intro\n#[[\n{}]]\n",
    "a.jl": "#=\n{}=#\n",
    "a.rb": "=begin\n{}=end\n",
    "a.coffee": "###\n{}###\n",
    "a.adoc": "////\n{}////\n",
    "a.fs": "(*\n{}*)\n",
    "jsp.html": "<%--\n{}--%>\n",
    "handlebars.html": "{{{{!--\n{}--}}}}\n",
}


def test_block_comments_of_other_languages(repo):
    ours = {name: form.format(ASF_HEADER) for name, form in BLOCKS.items()}
    ours["a.md"] = "---\nlicense: |\n" + commented(ASF_HEADER, "  ") + "---\n"
    assert verdicts(repo, ours) == {}
    theirs = {name: form.format("Copyright 2001 Jo Example\n") for name, form in BLOCKS.items()}
    assert [found["rule"] for found in verdicts(repo, theirs).values()] == ["header-foreign"] * 9


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", "/* This Source Code Form is subject to the terms of the Mozilla Public\n */\n"),
        ("a.js", "/*! widget v3 | (c) Example Foundation */\n"),
        ("a.js", '"use strict"; /* Copyright 2020 Example */\n'),
        ("a.html", "<!-- Free for any use under the CCA 3.0 license -->\n"),
        ("a.md", "Copyright 2010 Example Inc.\n"),
        ("a.rst", ":Copyright: 2020 Example Inc.\n"),
        ("a.py", '__copyright__ = "Copyright 2020 Example"\n'),
    ],
)
def test_notice_in_another_form_is_not_stamped_over(repo, name, text):
    assert verdicts(repo, {name: text})[name]["rule"] == "header-foreign"


def test_accented_header_stays_out_of_a_file_in_another_encoding(repo):
    text = "# coding: latin-1\nx = 1\n"
    repo.stage({".docs-hooks.toml": f'[{HOOK}]\ntext = "Owned by Müller"\n', "a.py": text})
    assert "a.py is not UTF-8" in repo.check("--fix").findings[0]["hint"]
    assert repo.read("a.py") == text


def pom(configuration="", version=""):
    plugin = f"<artifactId>apache-rat-plugin</artifactId><version>{version}</version>"
    plugin += f"<configuration>{configuration}"
    body = f"<build><plugins><plugin>{plugin}</configuration></plugin></plugins></build>"
    return f'<project xmlns="http://maven.apache.org/POM/4.0.0">{body}</project>'


CANDIDATES = ["a.py", "gen/a.py", "lib/a.py", "lib/gen/a.py"]
LIST = {"dev/skip": "gen\n"}


@pytest.mark.parametrize(
    ("files", "excluded"),
    [
        ({".rat-excludes": "gen\nl*b/a.py\n"}, "gen/a.py lib/a.py lib/gen/a.py"),
        ({**LIST, "ci.sh": 'java -jar $RAT_JAR -E "$TOP"/dev/skip -d .'}, "gen/a.py lib/gen/a.py"),
        ({**LIST, "Makefile": "\trat --input-exclude-file dev/skip"}, "gen/a.py"),
        ({**LIST, "ci.sh": "java -jar apache-rat-0.17.jar -E dev/skip"}, "gen/a.py"),
        ({**LIST, "ci.sh": "grep -E dev/skip"}, ""),
        (
            {"rat_exclude_files.txt": "a.py", "r.sh": "check-rat-report.py rat_exclude_files.txt"},
            "a.py",
        ),
        ({"lib/LICENSE": "", "lib/.rat-excludes": "gen\n"}, "lib/gen/a.py"),
        ({**LIST, "pom.xml": pom("<excludesFile>${basedir}/dev/skip</excludesFile>")}, "gen/a.py"),
        (
            {
                "pom.xml": pom("<excludes><exclude>gen/**</exclude></excludes>"),
                "lib/pom.xml": pom(),
            },
            "gen/a.py lib/gen/a.py",
        ),
        (
            {".licenserc.yaml": "header:\n  paths-ignore: ['{gen,x}/**', 'lib/*.py']"},
            "gen/a.py lib/a.py",
        ),
        ({".licenserc.yaml": "header:\n  paths-ignore: ['lib/*', '**/gen', ./a.py]"}, "lib/a.py"),
        ({".licenserc.yaml": "header:\n  paths-ignore: [lib/]"}, "lib/a.py lib/gen/a.py"),
        ({"pom.xml": pom("<excludes><exclude>gen</exclude></excludes>", "0.16.1")}, ""),
        ({"pom.xml": pom("<excludes><exclude>gen/</exclude></excludes>", "0.16.1")}, "gen/a.py"),
        ({"pom.xml": pom("<includes><include>lib/</include></includes>", "0.15")}, "a.py gen/a.py"),
        ({"pom.xml": pom("<includes><include>lib/</include></includes>", "0.17")}, ""),
        ({".licenserc.yaml": "header:\n- paths: [lib]\n- paths: [gen]"}, "a.py"),
        ({"licenserc.toml": 'excludes = ["gen/"]'}, "gen/a.py lib/gen/a.py"),
        ({".licenserc.yaml": "[", "licenserc.toml": "[", "pom.xml": "<"}, ""),
        ({".rat-excludes": "gen", ".docs-hooks.toml": f"[{HOOK}]\nrat-excludes = false"}, ""),
        (
            {".rat-excludes": "gen", ".docs-hooks.toml": f"[{HOOK}]\nrat-dialect = 'ant'"},
            "gen/a.py",
        ),
    ],
)
def test_the_projects_own_exclude_list_is_followed(repo, files, excluded):
    found = verdicts(repo, files | dict.fromkeys(CANDIDATES, "x = 1\n"))
    assert [path for path in CANDIDATES if path not in found] == excluded.split()


def test_verbose_names_the_exclude_list(repo):
    repo.stage({"dev/rat-excludes": "a.py\n", "a.py": "x = 1\n"})
    assert "skipped a.py: dev/rat-excludes excludes it" in repo.hook(HOOK, "--verbose").err


@pytest.mark.parametrize(
    ("text", "opens"),
    [
        ("[metadata]\nname = a\n", "#"),
        ("a 1\n# Why.\n", "#"),
        ("; Why.\n[a]\n", ";"),
        ("a = 1\n", "a"),
        ("// Why.\n#include a\n", "// Why"),
    ],
)
def test_configuration_file_takes_its_own_comment_style_or_none(repo, text, opens):
    assert list(verdicts(repo, {"a.conf": text})) == ["a.conf"]
    repo.hook(HOOK, "--fix")
    assert repo.read("a.conf").startswith(opens)
