"""Time hostile input at two sizes, one ten times the other, under a cap on memory and time.

Linear work takes about ten times as long at the larger, and quadratic work a hundred. Needs Linux.
"""

import argparse
import contextlib
import gc
import io
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path

from docs_hooks.checks import HOOKS
from docs_hooks.cli import main as docs_hooks
from hostile_inputs import CASES, SITES, Shape

SELECTED = ",".join(hook for hook in HOOKS if hook not in ("rstcheck", "pymarkdown"))
MEMORY = 2**30


def text_of(shape: Shape, size: int) -> str:
    before, unit, after = shape
    count = size // len(unit.replace("@", "0000"))
    return before + "".join(unit.replace("@", f"{n:04}") for n in range(count)) + after


def seconds(name: str, text: str, limit: float) -> float:
    """CPU time, which is infinite if the run met either cap."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for path, content in {**SITES.get(name.split("/")[0], {}), name: text}.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_text(content, encoding="utf-8")
        gc.collect()
        start, errors = time.process_time(), io.StringIO()
        signal.setitimer(signal.ITIMER_PROF, limit)
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(errors):
            status = docs_hooks(["check", "--select", SELECTED])
        signal.setitimer(signal.ITIMER_PROF, 0)
        is_cut_off = status > 2 or "out of memory" in errors.getvalue()
        return float("inf") if is_cut_off else time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=1_000_000, help="the larger size")
    parser.add_argument("--limit", type=float, default=60, help="CPU seconds for each run")
    parser.add_argument("-k", default="", metavar="TEXT", help="only cases whose line holds this")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    gc.disable()  # as the command does
    failures = 0
    for name, shape in CASES:
        label = f"{name} {shape[0]!r:.30} {shape[1]!r}"
        if args.k in label:
            sizes = args.bytes // 10, args.bytes
            small, large = (seconds(name, text_of(shape, size), args.limit) for size in sizes)
            failures += large == float("inf")
            print(f"{large:7.2f} s {large / small:5.1f} x  {label}", flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
