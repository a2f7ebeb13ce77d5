"""The peers' side of the benchmark: `python peers.py NAME` does one piece of work."""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any


def d20() -> None:
    print(import_module("d20").roll("60d6").total)


def icepool() -> None:
    mine = theirs = 300 @ import_module("icepool").d6
    print(float((mine > theirs).probability(True)))


def protograf_deck(cards: list[dict[str, Any]]) -> ModuleType:
    """Sets cards with the words that ours have, but a plainer face."""
    api = import_module("protograf")
    rows = [
        [c["name"], c["rarity"], " / ".join(c.get("types", [])), c.get("points", 0), c["text"]]
        for c in cards
    ]
    sys.argv[1:] = []  # Create reads the command line.
    api.Create(filename="protograf.pdf", margin=1)
    api.Data(data_list=[["name", "rarity", "types", "points", "text"], *rows])
    api.Deck(cards=len(rows), width=6.3, height=8.8)
    api.Card("*", api.circle(cx=0.9, cy=0.9, radius=0.35))
    for field, top in [("name", 0.5), ("rarity", 2), ("types", 2.7), ("points", 3.4), ("text", 5)]:
        words = api.T("{{ " + field + " }}")
        api.Card("*", api.text(text=words, x=1.5, y=top, width=4.4, height=3, wrap=True))
    return api


def protograf() -> None:
    """The 180 cards of packs.json, as a PDF."""
    packs = json.loads(Path("packs.json").read_text(encoding="utf-8"))["packs"]
    protograf_deck([card for pack in packs for card in pack["cards"]]).Save()


def protograf_png() -> None:
    """The 90 cards of set.json, as a PNG each at 300 dpi."""
    cards = json.loads(Path("set.json").read_text(encoding="utf-8"))
    protograf_deck(cards["rites"] + cards["ingredients"]).Save(cards=True, dpi=300)


def hearts() -> None:
    """Prints the actions a second of random play-outs, which run wholly in C++."""
    api = import_module("pyspiel")
    game, play_outs = api.load_game("hearts"), 30_000
    dealt = game.new_initial_state()
    while dealt.is_chance_node():
        dealt.apply_action(dealt.legal_actions()[-1])
    end = dealt.clone()
    while not end.is_terminal():
        end.apply_action(end.legal_actions()[0])
    # A search of two simulations is the shortest way to its play-outs: each makes one batch.
    evaluator = api.RandomRolloutEvaluator(play_outs, 1)
    search = api.MCTSBot(game, evaluator, 2, 2, 1000, False, 1, False)
    start = time.perf_counter()
    search.step(dealt)
    actions = 2 * play_outs * (end.move_number() - dealt.move_number())
    print(actions / (time.perf_counter() - start))


if __name__ == "__main__":
    works = (d20, icepool, protograf, protograf_png, hearts)
    {work.__name__: work for work in works}[sys.argv[1]]()
