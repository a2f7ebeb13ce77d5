"""The benchmark's rows for saving, and for workbooks."""

import zipfile
from collections.abc import Iterator

from measure import Row, at_most, coven, megabytes, output, release_1, shown, side_by_side

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
RARITIES = ["unique"] + ["rare"] * 2 + ["uncommon"] * 3 + ["common"] * 4


def link(kind: str, target: str) -> str:
    relationship = f"<Relationship Id='a' Type='{RELATIONSHIPS}/{kind}' Target='{target}'/>"
    return f"<Relationships>{relationship}</Relationships>"


def workbook(designs: int) -> str:
    """Writes a workbook of so many whole cards, and gives the flag that reads it."""
    rows = [["name", "rarity", "types", "points", "effects", "flavour"]] + [
        [f"Card {n}", RARITIES[n % 10], "Hex/Omen", "2", "gain 1 per Hex rite", f"The {n}th owl."]
        for n in range(designs)
    ]
    cell = "<c t='inlineStr'><is><t>{}</t></is></c>"
    cells = "".join(f"<row>{''.join(map(cell.format, row))}</row>" for row in rows)
    sheets = "<workbook><sheets><sheet name='Rites' r:id='a'/></sheets></workbook>"
    with zipfile.ZipFile(f"{designs}.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "a.xml"))
        book.writestr("xl/workbook.xml", sheets)
        book.writestr("xl/a.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    return f"--set {designs}.xlsx"


def files() -> Iterator[Row]:
    # Each release plays a campaign that it made, since release 1 cannot read a later format.
    players = "".join(f"player add {name} --white 15 --red 10\n" for name in "ABCD")
    for name, program in [("ours", coven), ("theirs", release_1)]:
        output(program("run -"), f"new {name} --seed bench\n{players}start")
    act = "act A 15w 5r -d 30"
    ours, theirs = coven(f"-c ours {act}"), release_1(f"-c theirs {act}")
    yield at_most("An action, loaded, rolled and saved", ours, "Release 1", theirs, 0.8, 199)

    many, few = coven(f"booster {workbook(20_000)}"), coven(f"booster {workbook(2_000)}")
    mine, tenth = side_by_side(9, many, few)
    time, memory = mine / tenth, megabytes(many) / megabytes(few)
    result = f"{time:.2f}× as long, {memory:.1f}× the memory"
    work, beside = "A pack from a workbook of 20,000 rows", f"A tenth: {shown(tenth)}"
    yield Row(work, shown(mine), beside, result, "about 10×", max(time, memory) < 11)

    # It borrows 24 Ingredients. A score pad holds the whole set, so it is the largest kind.
    peak = megabytes(coven(f"match new Big --players A,B --score-pad {workbook(19_976)}"))
    work = "Memory for `match new` with 20,000 designs"
    yield Row(work, f"{peak:.1f} MB", "", "", "200 MB", peak < 200)
