"""The benchmark's rows for the table's screen, and for scripts and amendments."""

import fcntl
import os
import pty
import statistics
import struct
import subprocess
import termios
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from measure import Command, Row, coven, megabytes, output, shown, side_by_side

END_OF_FRAME = b"\x1b[?2026l"
# A scene, its undo, and a look at each page but the forecast, which has a row of its own.
KEYS = [*"s\r\r2w 1r\r-", *(key for page in "CPRNTDSBLh" for key in (page, "\x1b"))]


def played(name: str, steps: int) -> None:
    players = "".join(f"player add {n} --white 30 --red 20\n" for n in "ABCD")
    output(coven("run -"), f"new {name} --seed bench --rule hand=50\n{players}start")
    for step in range(steps):
        line = "act A 3w -d 4 --outcome won" if step % 2 else f"note 'Night {step}'"
        output(coven(f"-c {name} {line}"))


def frame(terminal: int) -> None:
    written = b""
    while END_OF_FRAME not in written:
        written += os.read(terminal, 1 << 16)


def settle(terminal: int) -> None:
    """Lets the screen finish what it leaves until after a frame."""
    time.sleep(0.15)
    os.set_blocking(terminal, False)
    try:
        while os.read(terminal, 1 << 16):
            pass
    except BlockingIOError:
        os.set_blocking(terminal, True)


def key_times(command: Command) -> list[float]:
    """For each key, the median time from sending it to the end of the next frame."""
    terminal, inner = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
    environment = {**os.environ, "TERM": "xterm"}
    times: dict[int, list[float]] = defaultdict(list)
    with subprocess.Popen(
        command, stdin=inner, stdout=inner, stderr=inner, env=environment, start_new_session=True
    ):
        frame(terminal)
        for at, key in [*enumerate(KEYS)] * 5:
            settle(terminal)
            start = time.perf_counter()
            os.write(terminal, key.encode())
            frame(terminal)
            times[at].append(time.perf_counter() - start)
        os.write(terminal, b"\x03")
    return [statistics.median(each) for each in times.values()]


def tenfold(work: str, many: Command, few: Command) -> Row:
    mine, tenth = side_by_side(5, many, few)
    ratio, memory = mine / tenth, megabytes(many) / megabytes(few)
    result = f"{ratio:.2f}× as long, {memory:.1f}× the memory"
    beside = f"A tenth: {shown(tenth)}"
    return Row(work, shown(mine), beside, result, "about 10×", max(ratio, memory) < 11)


def script(lines: int) -> Command:
    Path(f"{lines}.txt").write_text("note Rain\n" * lines, encoding="utf-8")
    return coven(f"-c month -n run {lines}.txt")


def screens() -> Iterator[Row]:
    for name, steps in [("year", 2_000), ("season", 1_000), ("month", 100)]:
        played(name, steps)
    times = key_times(coven("-c year table"))
    slowest, usual = max(times), f"The median key: {shown(statistics.median(times))}"
    which = f"It is {KEYS[times.index(slowest)]!r}"
    work = "The slowest key at the table, with 200 cards and 2,000 steps"
    yield Row(work, shown(slowest), usual, which, "16 ms", slowest <= 0.016)

    yield tenfold("A script of 10,000 lines", script(10_000), script(1_000))
    amend = "-n amend 4 --drop"
    many, few = coven(f"-c season {amend}"), coven(f"-c month {amend}")
    yield tenfold("`amend` across 1,000 steps", many, few)
