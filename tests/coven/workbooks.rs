//! Excel and OpenDocument workbooks, for sets and rosters.

use crate::harness::{Folder, each, has, sample};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

/// A folder with one of the workbooks that LibreOffice saved.
fn with(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, sample(&format!("workbooks/{name}")));
    folder
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in parts {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook with a sheet called Cards, which has these `<c>` elements and one shared string.
fn xlsx(cells: &str, shared: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    let sheet = format!(
        "<worksheet><dimension ref='A1:XFD1048576'/><sheetData>{cells}</sheetData></worksheet>"
    );
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", "<workbook><sheets><sheet name='Cards' r:id='a'/></sheets></workbook>"),
        ("xl/sharedStrings.xml", &format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/a.xml", &sheet),
    ])
}

/// From `A1=name B1=rarity`.
fn texts(cells: &str) -> String {
    let cell = |(at, text)| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    cells.split(' ').filter_map(|cell| cell.split_once('=')).map(cell).collect()
}

/// A workbook of one `text`, repeated over so many rows and columns.
fn ods(rows: usize, columns: usize, text: &str) -> Vec<u8> {
    ods_of(&format!(
        "<table:table-row table:number-rows-repeated='{rows}'>\
         <table:table-cell office:value-type='string' table:number-columns-repeated='{columns}'>\
         <text:p>{text}</text:p></table:table-cell></table:table-row>"
    ))
}

/// A workbook with a hidden sheet called Cards & Co, which has these `rows`.
fn ods_of(rows: &str) -> Vec<u8> {
    let content = format!(
        "<style:style style:name='a'><style:table-properties table:display='false'/></style:style>\
         <table:table table:name='Cards &amp; Co' table:style-name='a'>{rows}</table:table>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn values(cards: &Value, keys: &str) -> Value {
    let card = |card: &Value| keys.split(' ').map(|key| card[key].clone()).collect::<Value>();
    cards.as_array().unwrap().iter().map(card).collect()
}

#[test]
fn the_shipped_set_reads_the_same_from_a_workbook() {
    for name in ["first.xlsx", "first.ods"] {
        let folder = with(name);
        assert_eq!(folder.json(&format!("set show --set {name}")), folder.json("set show"));
    }
}

#[test]
fn a_designers_tabs_titles_merges_and_formulas_are_read_as_they_are_seen() {
    for name in ["designer.xlsx", "designer.ods", "designer.xls"] {
        let set = with(name).json(&format!("set show --set {name}"));
        assert_eq!(
            values(&set["rites"], "name rarity points text copies"),
            json!([
                ["Łucja’s Loaf", "rare", 3, "Share it.\nEat last.", 1],
                ["1999", "common", 0, "", 1],
                ["Sing", "common", 3, "", 2],
                ["Stir", "common", 2, "", 4],
            ]),
            "{name}"
        );
        assert_eq!(values(&set["ingredients"], "name bonuses"), json!([["Yeast", ["gain 2"]]]));
        let notes = set["warnings"].to_string().replace("\\\"", "'");
        has(&notes, &["left out: 'Read me' and 'Playtesters'", "rarity from Tier"]);
        has(&notes, &["read as empty: '1999' (sheet 'Rites', row 8)"]);
    }
}

#[test]
fn a_fault_names_its_sheet_and_row() {
    let folder = Folder::new();
    folder.write("set.xlsx", xlsx(&texts("B3=name C3=copies B900=Ash C900=some"), ""));
    has(&folder.refused("set show --set set.xlsx", "bad-file"), &["sheet \"Cards\", row 900"]);
}

#[test]
fn a_formula_that_was_never_worked_out_is_noted() {
    let folder = Folder::new();
    let cells = texts("A1=name B1=points A2=Ash") + "<c r='B2'><f>1+1</f><v/></c>";
    folder.write("set.xlsx", xlsx(&cells, ""));
    has(&folder.run("set show --set set.xlsx").err, &["no saved result", "Ash"]);
}

#[test]
fn a_table_that_a_spreadsheet_has_garbled_is_noted() {
    let folder = Folder::new();
    folder.write("set.xlsx", xlsx(&texts("A1=ï»¿name B1=rarity A2=ZoÃ« B2=C"), ""));
    has(&folder.run("set show --set set.xlsx").err, &["garbled", "ZoÃ«"]);
}

#[test]
fn a_date_where_a_text_should_be_is_noted() {
    let read = with("designer.xlsx")
        .run("set show --set designer.xlsx --sheet Playtesters --column text=Evening");
    has(&read.out, &["2026-03-01"]);
    has(&read.err, &["holds a date"]);
}

#[test]
fn a_million_empty_rows_cost_nothing_and_the_extension_does_not_matter() {
    let folder = Folder::new();
    let cells = texts("A1=name B1=rarity A2=Ash B2=C A1048576=Salt B1048576=R XFD1048576=end");
    folder.write("set.csv", xlsx(&cells, ""));
    assert_eq!(
        each(&folder.json("set show --set set.csv")["rites"], "name"),
        json!(["Salt", "Ash"])
    );
}

#[test]
fn an_open_document_cell_is_its_value_or_its_words_and_never_its_comment() {
    let cell = |attributes: &str, inside: &str| {
        format!("<table:table-cell {attributes}>{inside}</table:table-cell>")
    };
    let words = |words: &str| cell("", &format!("<text:p>{words}</text:p>"));
    let row = |cells: &[String]| format!("<table:table-row>{}</table:table-row>", cells.concat());
    let comment = "<office:annotation><text:p>Too strong</text:p></office:annotation>";
    let rows = [
        format!(
            "<table:table-header-rows>{}</table:table-header-rows>",
            row(&["name", "points", "text"].map(words))
        ),
        row(&[
            cell(
                "",
                &format!("{comment}<text:p>Salt &amp; <text:span>So&#111;t</text:span></text:p>"),
            ),
            cell("office:value-type='float' office:value='1000'", "<text:p>1.000,00</text:p>"),
            words("a<text:s text:c='2'/>b<text:line-break/>c</text:p><text:p>d"),
        ]),
        "<table:table-row table:number-rows-repeated='1000000'/>".repeat(9),
        row(&[
            words("Ash"),
            cell("", ""),
            cell("office:value-type='date' office:date-value='2026-01-02T00:00:00'", ""),
        ]),
    ];
    let folder = Folder::new();
    folder.write("set.ods", ods_of(&rows.concat()));
    let set = folder.json("set show --set set.ods");
    assert_eq!(
        values(&set["rites"], "name points text"),
        json!([["Ash", 0, "2026-01-02"], ["Salt & Soot", 1000, "a  b\nc\nd"]])
    );
    has(&set["warnings"].to_string(), &["hidden sheets", "Cards & Co", "row 9000003"]);
    folder.write("cut.ods", ods_of("<table:table-row><table:table-cell><text:p>Ash"));
    has(&folder.refused("set show --set cut.ods", "bad-file"), &["damaged"]);
}

#[test]
fn an_open_document_that_a_script_wrote_may_have_comments_in_a_text_and_bare_formulas() {
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |cells: [String; 3]| format!("<table:table-row>{}</table:table-row>", cells.concat());
    let name =
        "Salt<office:annotation><text:p>mend</text:p></office:annotation><![CDATA[ & Iron]]>";
    let formula = "<table:table-cell table:formula='of:=1+1'/>".to_owned();
    let rows =
        row(["Name", "Rarity", "Points"].map(cell)) + &row([cell(name), cell("rare"), formula]);
    let folder = Folder::new();
    folder.write("set.ods", ods_of(&rows));
    let set = folder.json("set show --set set.ods");
    assert_eq!(values(&set["rites"], "name rarity"), json!([["Salt & Iron", "rare"]]));
    has(&set["warnings"].to_string(), &["formula"]);
}

#[test]
fn a_damaged_or_encrypted_workbook_is_refused() {
    for kind in ["xlsx", "ods", "xls"] {
        let folder = with(&format!("encrypted.{kind}"));
        has(
            &folder.refused(&format!("set show --set encrypted.{kind}"), "bad-file"),
            &["password"],
        );
        let whole = sample(&format!("workbooks/designer.{kind}"));
        folder.write("cut", &whole[..whole.len() / 2]);
        has(&folder.refused("set show --set cut", "bad-file"), &["cut", "damaged"]);
    }
    let folder = Folder::new();
    let mut flipped = xlsx(&texts("A1=name B1=rarity A2=Ash B2=C"), "");
    let at = flipped.windows(3).position(|bytes| bytes == b"Ash").unwrap();
    flipped[at] = b'E';
    let mut cut_record = sample("workbooks/designer.xls");
    cut_record[3116] = 0xff;
    for bytes in
        [flipped, cut_record, vec![0; 100], zipped(&[("word/document.xml", "<document/>")])]
    {
        folder.write("set.xlsx", bytes);
        has(&folder.refused("set show --set set.xlsx", "bad-file"), &["damaged"]);
    }
}

#[test]
fn a_small_file_that_stands_for_a_huge_workbook_is_refused() {
    let folder = Folder::new();
    let far_cells: String = (1..=306).map(|row| texts(&format!("XFD{row}=x"))).collect();
    let mut declared = xlsx("", "");
    let last_part = declared.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    declared[last_part + 24..][..4].copy_from_slice(&(256_u32 << 20).to_le_bytes());
    for (bytes, limit) in [
        (ods(1_000_001, 5, "x"), "5,000,000 cells"),
        (ods(100_000, 1, &"x".repeat(3000)), "256 MiB"),
        (xlsx(&far_cells, ""), "5,000,000 cells"),
        (xlsx(&"<c t='s'><v>0</v></c>".repeat(300), &"x".repeat(1 << 20)), "256 MiB"),
        (declared, "256 MiB"),
        (xlsx("", &"</si>".repeat(5_010_000)), "5,000,000 cells"),
    ] {
        folder.write("big", bytes);
        has(&folder.refused("set show --set big", "limit"), &[limit]);
    }
}

/// A folder with `set.xlsx`, whose sheets have these names and cells.
fn with_sheets(sheets: &[(&str, &str)]) -> Folder {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, of: &str, to: &str| {
        format!("<Relationship Id='{id}' Type='{kind}/{of}' Target='{to}'/>")
    };
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let (mut listed, mut linked, mut parts) = (String::new(), String::new(), Vec::new());
    for (name, cells) in sheets {
        listed += &format!("<sheet name='{name}' r:id='{name}'/>");
        linked += &link(name, "worksheet", &format!("{name}.xml"));
        let sheet = format!("<worksheet><sheetData>{}</sheetData></worksheet>", texts(cells));
        parts.push((format!("xl/{name}.xml"), sheet));
    }
    parts.extend([
        ("_rels/.rels".into(), links(link("a", "officeDocument", "xl/workbook.xml"))),
        ("xl/_rels/workbook.xml.rels".into(), links(linked)),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{listed}</sheets></workbook>")),
    ]);
    let parts: Vec<_> = parts.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let folder = Folder::new();
    folder.write("set.xlsx", zipped(&parts));
    folder
}

#[test]
fn sheets_in_a_designers_own_words_are_known_by_their_columns() {
    let folder = with_sheets(&[
        ("Charms", "A1=Charm B1=Tier C1=VP A2=Haggle B2=rare C2=3"),
        (
            "Reagents",
            "A1=Reagent B1=Tier C1=Bonus D1=Limit A2=Silk B2=rare D2=Max.\u{a0}2\u{a0}rites",
        ),
    ]);
    let set = folder.json("set show --set set.xlsx");
    assert_eq!(each(&set["rites"], "name"), json!(["Haggle"]));
    assert_eq!(each(&set["ingredients"], "restrictions"), json!([["at most 2 rites"]]));
}

#[test]
fn a_second_sheet_in_strange_words_is_asked_about_and_read_once_it_is_renamed() {
    let spells = ("Spells", "A1=Spell B1=Tier C1=Power A2=Haggle B2=rare C2=3");
    let cells = "A1=Component B1=Tier C1=Perk A2=Silk B2=rare C2=Shimmers";
    let said = with_sheets(&[spells, ("Components", cells)]).run("set check --set set.xlsx");
    has(&said.out, &["1 Rite"]);
    has(&said.err, &["\"Components\"", "rename it Ingredients"]);
    let flag = "set check --set set.xlsx --column name=Component";
    has(&with_sheets(&[spells, ("Components", cells)]).ok(flag), &["2 Rites"]);
    let set = with_sheets(&[spells, ("Ingredients", cells)]).json("set show --set set.xlsx");
    assert_eq!(each(&set["ingredients"], "name"), json!(["Silk"]));
}

#[test]
fn beside_a_sheet_with_points_one_with_only_effects_holds_ingredients() {
    let spells = ("Spells", "A1=Name B1=Tier C1=Power A2=Haggle B2=rare C2=3");
    for headings in ["A1=Component C1=Perk", "A1=Name C1=Effect"] {
        let cells =
            format!("{headings} A2=Silk B2=rare C2=Draw\u{a0}1").replace(" C1", " B1=Tier C1");
        let set = with_sheets(&[spells, ("Components", &cells)]).json("set show --set set.xlsx");
        assert_eq!(each(&set["ingredients"], "bonuses"), json!([["draw 1"]]));
    }
    let others = [
        ("Settings", "A1=Name B1=Value A2=Target B2=30"),
        ("Club", "A1=Name B1=Faction A2=Ann B2=Red"),
    ];
    for other in others {
        has(
            &with_sheets(&[spells, other]).ok("set check --set set.xlsx"),
            &["1 Rite, 0 Ingredients"],
        );
    }
}

#[test]
fn a_sheet_of_items_does_not_join_a_sheet_of_cards() {
    let folder = with_sheets(&[
        ("Cards", "A1=Name B1=Rarity A2=Haggle B2=rare"),
        ("Loot", "A1=Item B1=Rarity A2=Silk B2=rare"),
    ]);
    assert_eq!(each(&folder.json("set show --set set.xlsx")["rites"], "name"), json!(["Haggle"]));
}

#[test]
fn a_set_without_rites_names_the_sheet_that_was_left_out_and_its_headings() {
    let folder = with_sheets(&[
        ("Spells", "A1=Charm B1=Rarity A2=Haggle B2=rare"),
        ("Pots", "A1=Ingredient B1=Rarity A2=Silk B2=rare"),
    ]);
    let said = folder.refused("set check --set set.xlsx", "bad-file");
    has(&said, &["no Rites", "Spells", "Charm and Rarity", "--column name="]);
    has(&folder.ok("set check --set set.xlsx --column name=Charm"), &["1 Rite, 1 Ingredient"]);
}

#[test]
fn the_sheets_that_were_read_are_named_and_one_of_cut_cards_is_noted() {
    let rites = ("Rites", "A1=Name B1=Rarity A2=Haggle B2=rare");
    let folder = with_sheets(&[rites, ("Cut", "A1=Name B1=Rarity A2=Dud B2=rare")]);
    let said = folder.run("set check --set set.xlsx");
    has(&said.out, &["Sheets read: Rites, Cut"]);
    has(&said.err, &["the cards of \"Cut\" are in the set too", "--sheet"]);
    assert!(!folder.run("set check --set set.xlsx --sheet Rites --sheet Cut").err.contains("Cut"));
}

#[test]
fn a_restriction_knows_the_types_of_a_sheet_whose_text_is_not_played() {
    let folder = with_sheets(&[
        ("Rites", "A1=Name B1=Type C1=Ponits D1=Text A2=Wing B2=Moth C2=1 D2=Flap"),
        ("Ingrediants", "A1=Name B1=Restriction C1=Copies A2=Rust B2=No\u{a0}Moths C2=0"),
    ]);
    let set = folder.json("set show set.xlsx");
    assert_eq!(each(&set["ingredients"], "restrictions"), json!([["no Moth"]]));
    let checked = folder.run("set check set.xlsx");
    has(&checked.out, &["Warning: set.xlsx: the column Ponits is not read"]);
    has(&checked.err, &["of 0 copies"]);
}
