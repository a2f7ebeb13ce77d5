"""The benchmark's rows for the forecast and for ideas."""

from collections.abc import Iterator

from measure import Row, coven, output, shown, side_by_side


def companion() -> Iterator[Row]:
    players = "".join(f"player add {name} --invent\n" for name in "ABCDE")
    # Five players start with 45 dice.
    script = f"new late --seed bench --invent\n{players}start\ndanger adjust 205"
    output(coven("run -"), script)
    # Clearing about as many dice as come is the hardest case: most futures stay open.
    forecast = coven("-c late forecast --months 12 --danger 35 --resolve 42")
    for work, command in [
        ("A forecast with `--resolve`, 250 dice over 12 months", forecast),
        ("Three crises, woven with 125 cards", coven("-c late idea crisis")),
    ]:
        (time,) = side_by_side(30, command)
        yield Row(work, shown(time), "", "", "100 ms", time < 0.1)
