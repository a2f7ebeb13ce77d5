"""What every part of the benchmark measures with."""

import os
import shlex
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

BENCHES = Path(__file__).resolve().parent
TARGET = BENCHES.parent / "target"
PYTHON = TARGET / "peers" / "bin" / "python"
RELEASE_1 = "6ba224c"

Command = list[str]


@dataclass
class Row:
    work: str
    ours: str
    beside: str
    result: str
    goal: str
    met: bool


def coven(line: str) -> Command:
    return [str(TARGET / "release" / "coven"), *shlex.split(line)]


def release_1(line: str) -> Command:
    """Builds release 1 from the history, once, unless COVEN_RELEASE_1 names its binary."""
    source = TARGET / "release-1"
    binary = Path(os.environ.get("COVEN_RELEASE_1", source / "target" / "release" / "coven"))
    if not binary.exists():
        if not source.exists():
            output(["git", "clone", str(BENCHES.parent), str(source)])
        output(["git", "-C", str(source), "checkout", RELEASE_1])
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=source, check=True)
    return [str(binary), *shlex.split(line)]


def peer(name: str) -> Command:
    return [str(PYTHON), str(BENCHES / "peers.py"), name]


def output(command: Command, script: str = "") -> str:
    return subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def side_by_side(turns: int, *commands: Command) -> list[float]:
    """The median seconds of each command, after a turn to warm up."""
    times = [[seconds(command) for command in commands] for _ in range(turns + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def megabytes(command: Command) -> float:
    # Through GNU time, because a child of Python starts out as big as Python.
    seconds(["time", "--format=%M", "--output=peak.txt", *command])
    return int(Path("peak.txt").read_text(encoding="utf-8")) * 1024 / 1e6


def shown(duration: float) -> str:
    return f"{duration * 1000:.1f} ms" if duration < 0.2 else f"{duration:.2f} s"


def faster(work: str, ours: Command, name: str, goal: int, turns: int) -> Row:
    mine, theirs = side_by_side(turns, ours, peer(name))
    beside, ratio = f"`{name}`: {shown(theirs)}", theirs / mine
    return Row(work, shown(mine), beside, f"{ratio:.0f}× as fast", f"{goal}×", ratio >= goal)


def at_most(work: str, ours: Command, beside: str, base: Command, goal: float, turns: int) -> Row:
    mine, theirs = side_by_side(turns, ours, base)
    ratio = mine / theirs
    result = f"{ratio:.2f}× as long"
    return Row(work, shown(mine), f"{beside}: {shown(theirs)}", result, f"{goal}×", ratio <= goal)
