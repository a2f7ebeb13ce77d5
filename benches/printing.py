"""The benchmark's rows for PDFs and images."""

from collections.abc import Iterator
from pathlib import Path

from measure import Command, Row, at_most, coven, faster, megabytes, output, release_1


def images(designs: int) -> Command:
    rows = "".join(f"Owl {number},common,Omen\n" for number in range(designs))
    Path("owls.csv").write_text("name,rarity,types\n" + rows, encoding="utf-8")
    return coven("export images --set owls.csv -o owls --force")


def printing() -> Iterator[Row]:
    packs = "--packs 18 --seed bench"
    Path("packs.json").write_text(output(coven(f"booster {packs} --json")), encoding="utf-8")
    ours = coven(f"print boosters {packs} -o ours.pdf --force")
    yield faster("A PDF of 180 cards", ours, "protograf", 25, 3)

    kit = "print kit --seed bench -o kit.pdf --force"
    yield at_most("A kit for four, without art", coven(kit), "Release 1", release_1(kit), 1.5, 30)

    Path("set.json").write_text(output(coven("set show --json")), encoding="utf-8")
    ours = coven("export images --shop none -o images --force")
    yield faster("90 cards as PNGs, in colour", ours, "protograf_png", 10, 3)

    most, few = megabytes(images(1_999)), megabytes(images(199))
    beside = f"200 images: {few:.1f} MB"
    yield Row("Memory for 2,000 images", f"{most:.1f} MB", beside, "", "flat", most < few * 1.2)
