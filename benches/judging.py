"""The benchmark's rows for bots' games, and for judging and tuning a set."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path

from measure import Row, at_most, coven, megabytes, output, release_1

GAMES: str = "simulate --games 20000 --seed bench"
RARITIES: list[str] = ["unique", "rare", "uncommon", "common"]
# A fault's phrase, and the verdict that it should get.
FAULTS: list[tuple[str, str]] = [
    ("", "dead"),
    ("gain 15", "dominant"),
    ("gain 5 if at least 19 cards in hand", "dead"),
]


def with_faults() -> str:
    """The second set with a blank Rite and a huge one, so that tuning has work to do."""
    text = output(coven("set export --set second"))
    for old, new in [('["steal 1 card"]', "[]"), ('["steal 3 if alone"]', '["gain 15"]')]:
        if old not in text:
            raise LookupError(f"the second set no longer has a card with {old}")
        text = text.replace(old, new, 1)
    Path("faulty.toml").write_text(text, encoding="utf-8")
    return "faulty.toml"


def judging() -> Iterator[Row]:
    base = release_1(GAMES)
    yield at_most("20,000 games between `greedy` bots", coven(GAMES), "Release 1", base, 1.5, 5)
    beside = "Release 1's 20,000 games"
    balance = coven("set balance --set second --seed bench")
    yield at_most("`set balance` on the second set", balance, beside, base, 10, 3)
    tune = coven(f"set tune --set {with_faults()} --seed bench -o tuned.toml --force")
    yield at_most("`set tune` on it, with two faults", tune, beside, base, 40, 1)

    rows = "".join(f"Rite {number},{RARITIES[number % 4]},2\n" for number in range(19_900))
    Path("many.csv").write_text("name,rarity,points\n" + rows, encoding="utf-8")
    most = megabytes(coven("match new Many --players Ann --bot-count 3 --set many.csv"))
    work = "Memory for a match of 19,900 designs"
    yield Row(work, f"{most:.1f} MB", "", "", "200 MB", most < 200)


def plant(copy: int) -> dict[str, str]:
    """Writes the second set with each fault as a Rite and as an Ingredient. Gives their verdicts."""
    rows = list(csv.DictReader(io.StringIO(output(coven("set export --set second --csv")))))
    planted: dict[str, str] = {}
    for kind, column in [("rite", "effects"), ("ingredient", "bonuses")]:
        for at, (phrase, verdict) in enumerate(FAULTS):
            name, rarity = f"Planted {kind} {at}", RARITIES[(copy + at) % 4]
            rows.append({"name": name, "kind": kind, "rarity": rarity, column: phrase})
            planted[name] = verdict
    with Path("planted.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return planted


def verdicts(source: str) -> dict[str, str]:
    found = json.loads(output(coven(f"set balance --set {source} --seed release --json")))
    cards = found["rites"] + found["ingredients"]
    return {card["name"]: card["verdict"] for card in cards if card["verdict"]}


def finding() -> Iterator[Row]:
    found, others = 0, 0
    for copy in range(len(RARITIES)):
        planted, named = plant(copy), verdicts("planted.csv")
        found += len(planted.items() & named.items())
        others += len(named.keys() - planted.keys())
    result = f"{others} of the other cards named"
    yield Row("Planted faults that `set balance` names", f"{found}", "", result, "24", found == 24)
