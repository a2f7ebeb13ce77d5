//! Typing up characters from people's files.

use crate::harness::{Folder, TOWN, each, has, sample, saved_otherwise};
use serde_json::{Value, json};

fn imported(bytes: impl AsRef<[u8]>, flags: &str) -> Folder {
    let folder = Folder::new();
    folder.write("roster", bytes);
    folder.script(&format!("new Town\ncard import roster {flags}"));
    folder
}

fn hands(folder: &Folder) -> Value {
    let players = folder.json("player list")["players"].clone();
    json!([each(&players, "name"), each(&players, "white"), each(&players, "red")])
}

fn cards(folder: &Folder) -> Value {
    let list = folder.json("card list")["cards"].clone();
    let card = |card: &Value| json!([card["holder"], card["colour"], card["text"]]);
    list.as_array().unwrap().iter().map(card).collect()
}

#[test]
fn the_three_samples_agree_and_importing_twice_changes_nothing() {
    let whole = imported(sample("roster.csv"), "");
    whole.ok("start");
    assert_eq!(whole.figures("pool human_whites"), json!([43, 65]));
    let before = whole.snapshot();
    for (name, wanted) in [
        ("roster-two-columns.csv", json!([["Céleste"], [12], [13]])),
        ("roster-typed.txt", json!([["Dan", "Agnes Thorne"], [20, 18], [5, 7]])),
    ] {
        let part = imported(sample(name), "");
        assert_eq!(hands(&part), wanted);
        let all = cards(&whole);
        assert!(
            cards(&part)
                .as_array()
                .unwrap()
                .iter()
                .all(|card| all.as_array().unwrap().contains(card))
        );
        whole.ok_with("card import", &[part.path("roster").to_str().unwrap()]);
    }
    assert!(whole.snapshot() == before);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "player,colour,text\nZoë,white,\"Two\nlines\"\nZoë,red,\"A \"\"lucky\"\" coin\"\n";
    let wanted = json!([["Zoë", "white", "Two\nlines"], ["Zoë", "red", "A \"lucky\" coin"]]);
    let retyped = [
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        clean.replace('ë', "e\u{308}"),
        format!("sep=;\n{}", clean.replace(',', ";")),
        format!("Our coven, autumn,\n,,\n\n{clean},,\n\n"),
        "Card Text,COLOR,Notes,Character\n\"Two\nlines\",W,x,Zoë\n\"A \"\"lucky\"\" coin\",Red,,"
            .to_owned(),
    ];
    for bytes in saved_otherwise(clean).into_iter().chain(retyped.map(String::into_bytes)) {
        assert_eq!(cards(&imported(&bytes, "")), wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_faulty_roster_names_its_line_and_imports_nothing() {
    let town = Folder::town();
    for (rows, code, cause) in [
        ("Dan,red,\"Frost\nDan,red,Fog", "bad-file", "never closed"),
        ("Dan,blue,Frost", "bad-file", "\"blue\" is not a colour"),
        ("Dan,red,Salt, and iron", "bad-file", "quotes"),
        (&format!("Dan,red,{}", "x".repeat(2001)), "limit", "2,000"),
    ] {
        town.write("r.csv", format!("player,colour,text\nDan,white,Fine\n{rows}"));
        has(&town.refused("card import r.csv", code), &["r.csv", "line 3", cause]);
    }
    town.write("r.xlsx", b"PK\x03\x04");
    has(&town.refused("card import r.xlsx", "bad-file"), &["CSV"]);
}

#[test]
fn last_nights_squares_go_on_blanks_and_no_further() {
    let town = Folder::town();
    town.write("c.txt", "White:\nDusk\nDawn\n");
    has(&town.refused("card import c.txt", "invalid"), &["--player"]);
    town.ok("card import c.txt --player celeste");
    assert_eq!(
        each(&town.json("card list Céleste --white")["cards"], "text"),
        json!(["Dusk", "Dawn"])
    );
    town.write("c.txt", "White:\nDusk\nNoon\n");
    has(&town.refused("card import c.txt --player Céleste", "illegal"), &["line 3", "Noon"]);
}

#[test]
fn a_player_is_matched_by_whole_name() {
    let town = Folder::town();
    town.write("c.txt", "Ag's cards\nwhite: Dusk\n");
    town.ok("card import c.txt");
    assert_eq!(town.json("player show Ag")["white"], 1);
}

#[test]
fn an_exported_list_can_be_edited_and_imported() {
    let town = Folder::town();
    let before = town.read(TOWN);
    town.write("c.csv", town.ok("card list --csv"));
    town.ok("card import c.csv");
    assert_eq!(town.read(TOWN), before);
    town.edit("c.csv", "\n30,Bram,white,", "\n30,Bram,white,My van");
    town.ok("card import c.csv");
    assert_eq!(town.json("card list")["cards"][29]["text"], "My van");
}

#[test]
fn names_titles_and_cards_are_told_apart() {
    let two = json!([["Dan", "white", "Voice"], ["Meg", "red", "Salt"]]);
    for roster in [
        "Dan\nWhite:\n- Voice\n\nMeg\nRed:\n- Salt",
        "Dan\nWhite:\n- Voice\n**Meg**\nRed:\n- Salt",
        "Dan's cards\n\nMonth one\n**White:** Voice\n———\nMeg's cards\nred: Salt",
        "Player:,Dan\nWhite,Red\nVoice,\n,\nPlayer:,Meg\nwhite,red\n,Salt",
        "# Dan\nwhite: Voice\n# Meg\nR - Salt",
        "Name,Colour,Text\nDan,white,Voice\nMeg,red,Salt",
        "Player,Name,Type\nDan,Voice,white\nMeg,Salt,red",
        "Dan,,Meg's cards,\nWhite,Red,White,Red\nVoice,,,Salt",
        "Dan,\nWhite,Red\nVoice,\nMeg,\nWhite,Red\n,Salt",
    ] {
        assert_eq!(cards(&imported(roster, "")), two, "{roster}");
    }
    for card in ["Mum's cards", "Name: Dan Marsh"] {
        for gap in ["\n", "\n\n"] {
            let list = ["Ada Coventry", "White:", "Voice", card, "Red:", "Red - my dog"].join(gap);
            let read = imported(list, "").json("card list Ada");
            assert_eq!(each(&read["cards"], "text"), json!(["Voice", card, "Red - my dog"]));
        }
    }
}

#[test]
fn a_list_that_could_be_misread_is_refused() {
    let town = Folder::town();
    for (list, cause) in [
        ("White:\nVoice\nRde:\nSalt", "\"Rde\" is not a colour"),
        ("White:\nVoice\nblue: Salt", "\"blue\" is not a colour"),
        ("white: Voice\nSalt", "which colour \"Salt\""),
        ("White:\nVoice\nRed: Salt\nHex", "which colour \"Hex\""),
        ("Player,White,Red\nDan,6,4", "hold counts"),
    ] {
        town.write("r.txt", list);
        has(&town.refused("card import r.txt --player Agnes", "bad-file"), &[cause]);
    }
}

#[test]
fn a_roster_with_its_own_numbers_can_be_imported_twice() {
    let town = Folder::new();
    town.write("r.csv", "id,player,colour,text\n7,Dan,white,A\n1,Dan,red,B\n2,Dan,red,C");
    town.script("new T\ncard add Others red Gone\ncard remove 1\ncard import r.csv");
    let before = town.snapshot();
    assert_eq!(each(&town.json("card list")["cards"], "id"), json!([2, 7, 8]));
    town.ok("card import r.csv");
    assert!(town.snapshot() == before);
    town.write("r.csv", "id,colour,text\n7,white,A\n7,white,B");
    has(&town.refused("card import r.csv", "invalid"), &["second row"]);
}

#[test]
fn many_cards_on_one_line_are_split_or_the_doubt_is_named() {
    let list = "Dan's cards\nwhites: my voice, my name, my dog\nred: Salt, and iron";
    let read = imported(list, "").json("card list");
    assert_eq!(
        each(&read["cards"], "text"),
        json!(["my voice", "my name", "my dog", "Salt, and iron"])
    );
    let folder = Folder::new();
    folder.ok("new Town");
    folder.write("r.csv", "Player,White,Red\nDan,\"voice, name, dog, van, cat\",Salt");
    has(&folder.run("card import r.csv").err, &["may be several cards", "line 2"]);
}

#[test]
fn a_roster_reads_the_same_from_a_workbook() {
    for name in ["roster", "roster-two-columns"] {
        let wanted = cards(&imported(sample(&format!("{name}.csv")), ""));
        for kind in ["xlsx", "ods"] {
            assert_eq!(cards(&imported(sample(&format!("workbooks/{name}.{kind}")), "")), wanted);
        }
    }
}

#[test]
fn a_workbook_may_have_a_sheet_for_each_player() {
    for kind in ["xlsx", "ods"] {
        let workbook = sample(&format!("workbooks/players.{kind}"));
        assert_eq!(
            hands(&imported(&workbook, "")),
            json!([["Dan", "Zoë", "Meg"], [2, 2, 0], [1, 0, 1]])
        );
        let town = imported(&workbook, "--sheet zoe");
        assert_eq!(hands(&town), json!([["Zoë"], [2], [0]]));
        has(&town.json("card import roster")["warnings"].to_string(), &["left out", "Snacks"]);
        has(&town.refused("card import roster --sheet Bram", "not-found"), &["Dan"]);
    }
}

#[test]
fn a_sheet_of_other_things_with_names_and_types_is_no_roster() {
    let town = Folder::town();
    town.write("set.xlsx", sample("workbooks/designer.xlsx"));
    has(&town.refused("card import set.xlsx", "bad-file"), &["there are no cards in it"]);
}

#[test]
fn accents_tell_players_and_cards_apart() {
    let town = imported("player,colour,text\nLinh,white,Má\nLinh,white,Ma\nLính,white,Ba", "");
    assert_eq!(hands(&town), json!([["Linh", "Lính"], [2, 1], [0, 0]]));
    assert_eq!(town.json("player show LÍNH")["white"], 1);
    let before = town.snapshot();
    town.ok("card import roster");
    assert!(town.snapshot() == before);
    town.refused("player add LINH", "exists");
    town.ok("match new Friday --players Linh,Lính");
}

#[test]
fn an_old_encoding_is_named_with_a_word_as_it_was_read() {
    let polish = "player;colour;text\nŁucja;white;Mój głos\nŁucja;white;Dom w Łodzi\nŁucja;red;Rozmowa z wężami";
    let russian = "player;colour;text\nЛюба;white;Мой голос\nЛюба;red;Разговор со змеями";
    for (text, encoding, name) in
        [(polish, encoding_rs::WINDOWS_1250, "Łucja"), (russian, encoding_rs::WINDOWS_1251, "Люба")]
    {
        let town = imported(encoding.encode(text).0, "");
        assert_eq!(hands(&town)[0], json!([name]));
        has(&town.run("card import roster").err, &[encoding.name(), name, "--encoding"]);
    }
}

#[test]
fn an_encoding_that_cannot_be_guessed_can_be_named() {
    let text = "player,colour,text\nZoë,white,My £5";
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mac = encoding_rs::MACINTOSH.encode(text).0.into_owned();
    for (bytes, label) in [(&unmarked, "utf-16le"), (&mac, "macintosh")] {
        let read = cards(&imported(bytes, &format!("--encoding {label}")));
        assert_eq!(read, json!([["Zoë", "white", "My £5"]]));
    }
    let town = Folder::town();
    town.write("r.csv", unmarked);
    has(&town.refused("card import r.csv", "bad-file"), &["--encoding utf-16le"]);
    town.refused("card import r.csv --encoding klingon", "usage");
}

#[test]
fn each_guess_at_a_cards_player_or_extent_is_noted() {
    for (roster, flags, note) in [
        ("Ann's cards,\nWhite,Red\nA,B\nBob's cards,\nWhite,Red\nC,D", "--player Ann", "Bob"),
        ("player,colour,text\nAnn,red,A\n,red,B", "", "the one above"),
        ("player,colour,text\nAnn,red,\"A\nAnn,red,B\nAnn,red,6\"", "", "stray quote"),
    ] {
        let town = imported(roster, flags);
        has(&town.json(&format!("card import roster {flags}"))["warnings"].to_string(), &[note]);
    }
}
