"""Feed one of our parsers mutated conformance cases, and print any input that it fails on."""

import argparse
import contextlib
import random
import re
import sys
import time
from functools import partial
from pathlib import Path

import yaml

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.text import page_text
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.generators.sphinx.config import SphinxConfig
from docs_hooks.headers import insert, styles
from docs_hooks.headers.recognise import ASF_HEADER, Header
from docs_hooks.markup.reference import INNER_KINDS, Depth, Dialect, Kind
from docs_hooks.markup.rst import opening as rst_opening
from docs_hooks.markup.scanning import scan
from docs_hooks.repair.apply import edited

TESTS = Path(__file__).parent.parent / "tests"
PIECES = [
    *(b"\n", b"\n\n", b"\r", b"\t", b" ", b"   ", b"\xe9", "入".encode(), b"\xef\xbb\xbf", b"\x0c"),
    *(b".. ", b"::", b"`", b"``", b"*", b"|", b"\\", b"<", b">", b"+--+--+", b"==  ==", b"- "),
    *(b"#!", b"#", b"/*", b"*/", b"<!--", b"-->", b"---\n", b'"""', b"<?xml ", b"<?php", b"{%"),
    *(b"[", b"]", b"(", b")", b"{", b"}", b"'", b",", b" + ", b" | ", b"None", b"1", b"*x", b"**x"),
    *(b"{{", b"}}", b"%}", b"{{<", b">}}", b": ", b" = ", b'"', b"/", b"../", b"%", b"%00", b"$"),
    *(b": []\n", b": {}\n", b": 1\n", b":\n", b"null", b"true", b"&a ", b"*a", b"...", b"\\u0000"),
]
STYLES = list(styles.EVERY_STYLE.values())
HEADER = Header()
MARKDOWN = [
    Dialect("markdown", shares_definitions=True),
    Dialect("markdown", myst=True, colon_fence=True),
]


def check_scanner(dialects: list[Dialect], data: bytes, rng: random.Random) -> None:
    """Every position is exact, and both depths find the same files."""
    text, dialect = page_text(data), rng.choice(dialects)
    lines, refs = text.split("\n"), scan(text, dialect, Depth.ALL)
    for ref in (each for whole in refs for each in (whole, *whole.entries)):
        assert lines[ref.line - 1].startswith(ref.raw.partition("\n")[0], ref.column - 1), ref
    files, all_files = (
        [ref for ref in some if ref.kind not in INNER_KINDS | {Kind.MODULE}]
        for some in (scan(text, dialect, Depth.FILES), refs)
    )
    assert files == all_files, dialect
    if dialect.syntax == "rst":
        list(rst_opening.opening(text))


def check_conf(data: bytes, _: random.Random) -> None:
    config = SphinxConfig(Conf(page_text(data)))
    assert config.root_names and config.dialects and config.excludes.sure
    for name in config.conf.names:
        assert all(isinstance(text, str) for text in config.conf.strings(f"{name}.key").possible)
        assert all(isinstance(text, str) for text in config.conf.strings(name).possible)


def check_header(data: bytes, rng: random.Random) -> None:
    style = rng.choice(STYLES)
    if HEADER.judge(data, style).state == "missing":
        edit = insert.insertion("", data, style, ASF_HEADER)
        fixed = edited(data, [edit])
        assert fixed.replace(edit.new.encode(), b"", 1) == data, style
        assert HEADER.judge(fixed, style).state == "present", style


PARSERS = {
    "rst": (partial(check_scanner, [Dialect("rst")]), r"\.rst$"),
    "markdown": (partial(check_scanner, MARKDOWN), r"\.md$"),
    "python": (partial(check_scanner, [Dialect("python"), Dialect("gallery")]), r"\.py$"),
    "conf": (check_conf, r"conf\.py$"),
    "header": (check_header, ""),
}


def corpus(pattern: str) -> list[bytes]:
    cases = (
        case
        for file in TESTS.glob("cases/*.yaml")
        for case in yaml.load(file.read_bytes(), yaml.CSafeLoader)
    )
    files = (
        data for case in cases for name, data in case["files"].items() if re.search(pattern, name)
    )
    return sorted({data if isinstance(data, bytes) else data.encode() for data in files})


def mutated(data: bytes, samples: list[bytes], rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 4)):
        start, other = rng.randint(0, len(data)), rng.choice(samples)
        cut = rng.randint(0, len(other))
        new = rng.choice(
            [b"", rng.choice(PIECES), rng.choice(PIECES), other[cut : cut + rng.randint(1, 60)]]
        )
        data = data[:start] + new + data[start + rng.choice([0, 0, 1, 5, 30]) :]
    return data


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parser", choices=PARSERS)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("samples", nargs="*", type=Path, help="further files to start from")
    args = parser.parse_intermixed_args()
    check, pattern = PARSERS[args.parser]
    samples = corpus(pattern) + [file.read_bytes() for file in args.samples]
    rng, runs, failures = random.Random(args.seed), 0, 0
    while time.process_time() < args.seconds and failures < 10:
        start = b"\n".join(rng.choices(samples, k=rng.randint(1, 3)))
        data, runs = mutated(start, samples, rng), runs + 1
        try:
            with contextlib.suppress(Unreadable):
                check(data, rng)
        except Exception as error:
            failures += 1
            print(f"{error!r:.300}\n  {data!r:.2000}", flush=True)
    print(f"{runs} inputs, {failures} failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
