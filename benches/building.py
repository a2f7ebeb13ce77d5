"""The benchmark's rows for a newcomer's first builds. Downloads are not timed."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from measure import BENCHES, RELEASE_1, Row, output

# A compiler cache or a shared target folder would make a build warm.
COLD: dict[str, str] = {**os.environ, "RUSTC_WRAPPER": "", "CARGO_TARGET_DIR": "target"}


def cold(name: str, commit: str, line: str | None = None) -> float:
    """The seconds that `line` takes in a fresh clone, or else its README's first command."""
    output(["git", "clone", str(BENCHES.parent), name])
    output(["git", "-C", name, "checkout", commit])
    subprocess.run(["cargo", "fetch", "--locked"], cwd=name, capture_output=True, check=True)
    readme = Path(name, "README.md").read_text(encoding="utf-8")
    command = shlex.split(line or re.findall(r"^cargo .*", readme, re.MULTILINE)[0], comments=True)
    start = time.perf_counter()
    subprocess.run(command, cwd=name, env=COLD, capture_output=True, check=True)
    return time.perf_counter() - start


def building() -> Iterator[Row]:
    install = cold("install", "HEAD", "cargo install --locked --path . --root root")
    # Release 1's first command is an optimised build, as its install is, so one timing serves both.
    theirs = cold("release-1", RELEASE_1)
    for work, ours, goal in [
        ("A cold `cargo install`", install, 0.8),
        ("A fresh clone to the demo", cold("demo", "HEAD"), 0.5),
    ]:
        beside, result = f"Release 1: {theirs:.0f} s", f"{ours / theirs:.2f}× as long"
        yield Row(work, f"{ours:.0f} s", beside, result, f"{goal}×", ours / theirs <= goal)
