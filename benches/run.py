"""Times coven beside its peers, as whole processes taking turns, and prints a Markdown table.

Run `python3 benches/run.py` on Linux with GNU time. It builds the release binary, and installs
the peers under target/. Name groups of rows, such as `screens`, to run only those.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from building import building
from companion import companion
from files import files
from judging import finding, judging
from measure import (
    BENCHES,
    PYTHON,
    TARGET,
    Command,
    Row,
    at_most,
    coven,
    faster,
    megabytes,
    output,
    peer,
    seconds,
    side_by_side,
)
from printing import printing
from screens import screens

DRAFTMANCER_PACKS_A_SECOND = 16_500


def campaign(name: str, hand: int) -> None:
    players = "".join(f"player add {n} --white {hand - 10} --red 10\n" for n in "ABCD")
    output(coven("run -"), f"new {name} --seed bench --rule hand={hand}\n{players}start")


def act(name: str) -> Command:
    return coven(f"-c {name} act A 15w 5r -d 30")


def card_list(designs: int) -> str:
    rarities = ["unique"] + ["rare"] * 2 + ["uncommon"] * 3 + ["common"] * 4
    rows = (f"Card {n},{rarities[n % 10]},20\n" for n in range(designs))
    Path(f"{designs}.csv").write_text("name,rarity,copies\n" + "".join(rows), encoding="utf-8")
    return f"--set {designs}.csv"


def rolling() -> Iterator[Row]:
    campaign("town", 25)
    yield faster("An action of 60 dice, loaded, rolled and saved", act("town"), "d20", 10, 30)
    mine, theirs = megabytes(act("town")), megabytes(peer("d20"))
    yield Row("Its memory", f"{mine:.1f} MB", f"`d20`: {theirs:.1f} MB", "", "20 MB", mine < 20)
    yield faster("Odds of 300 dice against 300", coven("odds 300 300"), "icepool", 300, 5)
    huge, start_up = coven("odds 10000 10000"), coven("--version")
    yield at_most("Odds of 10,000 against 10,000", huge, "Our start-up", start_up, 50, 30)


def simulating() -> Iterator[Row]:
    line = "simulate --bots random --games 30000 --seed bench --json --threads"
    one, two = coven(f"{line} 1"), coven(f"{line} 2")
    decisions = json.loads(output(two))["decisions"]
    turns = [
        (decisions / seconds(one), decisions / seconds(two), float(output(peer("hearts"))))
        for _ in range(25)
    ]
    single, double, hearts = (statistics.median(rates) / 1e6 for rates in zip(*turns, strict=True))
    for work, mine, beside, theirs, goal in [
        ("Random bots' decisions a second, one core", single, "`open_spiel` Hearts", hearts, 1),
        ("The same on two cores", double, "One core", single, 1.8),
    ]:
        beside, result = f"{beside}: {theirs:.1f} million", f"{mine / theirs:.2f}× as many"
        yield Row(work, f"{mine:.1f} million", beside, result, f"{goal}×", mine / theirs >= goal)


def dealing() -> Iterator[Row]:
    def packs(count: int) -> Command:
        return coven(f"booster --csv --seed bench --packs {count}")

    rate = 1_000_000 / side_by_side(3, packs(1_000_000))[0]
    beside = f"Draftmancer, as stated: {DRAFTMANCER_PACKS_A_SECOND:,}"
    ratio = rate / DRAFTMANCER_PACKS_A_SECOND
    ours, result = f"{round(rate, -3):,.0f}", f"{ratio:.0f}× as many"
    yield Row("Packs a second as CSV, one core", ours, beside, result, "20×", ratio >= 20)
    most, few = megabytes(packs(10_000_000)), megabytes(packs(1_000))
    ours, beside = f"{most:.1f} MB", f"1,000 packs: {few:.1f} MB"
    yield Row("Memory for 10,000,000 packs", ours, beside, "", "flat", most < few * 1.1)


def history() -> Iterator[Row]:
    for name, steps in [("short", 10), ("long", 10_000)]:
        campaign(name, 25)
        for _ in range(steps):
            seconds(act(name))
    yield at_most("An action after 10,000 steps", act("long"), "After 10", act("short"), 1.25, 99)


def scaling() -> Iterator[Row]:
    campaign("big", 500)
    campaign("huge", 5000)
    few, many = card_list(2_000), card_list(20_000)
    for work, ours, base in [
        ("An action among 20,000 cards", act("huge"), act("big")),
        ("A pack from 20,000 designs", coven(f"booster {many}"), coven(f"booster {few}")),
        ("100,000 packs", coven("booster --packs 100000"), coven("booster --packs 10000")),
        (
            "1,000 packs from a box of 20,000 designs",
            coven(f"booster --box --packs 1000 {many}"),
            coven(f"booster --box --packs 100 {few}"),
        ),
        (
            "A PDF of 1,800 cards",
            coven("print boosters --packs 180 -o big.pdf --force"),
            coven("print boosters --packs 18 -o big.pdf --force"),
        ),
    ]:
        row = at_most(work, ours, "A tenth", base, 11, 7)
        memory = megabytes(ours) / megabytes(base)
        row.result += f", {memory:.1f}× the memory"
        row.goal, row.met = "about 10×", row.met and memory <= 11
        yield row


GROUPS = [rolling, companion, files, printing, screens]
GROUPS += [simulating, judging, finding, dealing, history, scaling, building]


def prepare() -> None:
    if shutil.which("time") is None:
        sys.exit("The benchmark needs GNU time (the package `time`).")
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=BENCHES.parent, check=True)
    output([sys.executable, "-m", "venv", str(TARGET / "peers")])
    output([str(PYTHON), "-m", "pip", "install", "-r", str(BENCHES / "requirements.txt")])


def main() -> None:
    prepare()
    print("| Work | coven | Beside | Result | Goal | Met |\n|---|---|---|---|---|---|")
    # On the disk that holds the project, so that a save's sync is a real one.
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        os.chdir(folder)
        for group in [group for group in GROUPS if group.__name__ in sys.argv] or GROUPS:
            for row in group():
                cells = [row.work, row.ours, row.beside, row.result, row.goal]
                print("|", " | ".join(cells), "| yes |" if row.met else "| **no** |", flush=True)


if __name__ == "__main__":
    main()
