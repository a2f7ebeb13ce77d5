//! Sets from people's files.

use crate::harness::{Folder, each, has, saved_otherwise};
use serde_json::{Value, json};

fn rites(list: impl AsRef<[u8]>, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("set.csv", list);
    let set = folder.json(&format!("set show --set set.csv {flags}"));
    let keys = ["name", "rarity", "types", "points", "text", "copies"];
    let rite = |rite: &Value| keys.iter().map(|key| rite[key].clone()).collect::<Value>();
    set["rites"].as_array().unwrap().iter().map(rite).collect()
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let clean =
        "Name,Rarity,Type,Points,Text,Quantity\nFée,Rare,Hex/Omen,2,\"One\ntwo\",3\nAsh,C,,,,\n";
    let wanted = json!([
        ["Fée", "rare", ["Hex", "Omen"], 2, "One\ntwo", 3],
        ["Ash", "common", [], 0, "", 1]
    ]);
    let retyped = [
        clean.replace(',', ";").replace(";2;", ";2,00;"),
        clean.replace(',', "\t").replace("Rare", "🌓"),
        clean.replace(",2,", ",2 pts.,") + "name,rarity,type,points,text,quantity",
        format!("My set\n\n{clean},,,,,\n").replace("Name,", " CARD_NAME ,"),
        format!("{}Fée,R,Hex/Omen,2,\"One\ntwo\",2", clean.replace(",3", ",1")),
    ];
    for bytes in saved_otherwise(clean).into_iter().chain(retyped.map(String::into_bytes)) {
        assert_eq!(rites(&bytes, ""), wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn odd_headings_and_rarities_are_listed_until_they_are_named() {
    let list = "Charm,Tier\nA,Promo\nB,promo\nC,Land\nD,Mythic\n,Rare\n";
    let folder = Folder::new();
    folder.write("set.csv", list);
    has(
        &folder.refused("set show --set set.csv", "bad-file"),
        &["Charm and Tier", "--column name="],
    );
    let line = "set show --set set.csv --column name=Charm --column rarity=Tier";
    has(&folder.refused(line, "bad-file"), &["\"Promo\" (2 rows)", "\"Land\" (1 row)", "--rarity"]);
    let set = folder.json(&format!("{line} --rarity Promo=rare --rarity land=skip"));
    assert_eq!(each(&set["rites"], "rarity"), json!(["unique", "rare", "rare"]));
    has(&set["warnings"].to_string(), &["line 6", "mythic is read as Unique"]);
}

#[test]
fn an_export_reads_back_without_loss() {
    let folder = Folder::new();
    folder.write("set.toml", folder.ok("set export"));
    folder.write("set.csv", folder.ok("set export --csv"));
    for file in ["set.toml", "set.csv"] {
        assert_eq!(folder.json(&format!("set show --set {file}")), folder.json("set show"));
    }
}

#[test]
fn check_lists_every_fault_with_its_line() {
    let folder = Folder::new();
    folder.write(
        "set.toml",
        "[[rites]]\n\
         name = 'A'\n\
         rarity = 'shiny'\n\
         [[rites]]\n\
         name = 'B'\n\
         rarity = 'rare'\n\
         pionts = 1\n\
         effects = ['win']",
    );
    has(
        &folder.refused("set check --set set.toml", "bad-file"),
        &["line 3", "line 7", "`points`", "line 8", "not an effect"],
    );
    folder.write("set.csv", "name,rarity,points,copies\nA,C,1.5,1\nB,C,1,some\nC,C,\"1,1");
    has(
        &folder.refused("set check --set set.csv", "bad-file"),
        &["line 2", "line 3", "line 4", "never closed"],
    );
}

#[test]
fn a_designers_own_effects_are_kept_as_text_and_missing_points_are_noted() {
    let list = "name,rarity,effects,cost\nA,C,Swap seats.,2\n";
    assert_eq!(rites(list, "")[0][4], "Swap seats.");
    let folder = Folder::new();
    folder.write("set.csv", list);
    has(&folder.run("score --set set.csv --on Nettles A").err, &["--column points="]);
}

/// What `set show` notes of a list.
fn notes(list: impl AsRef<[u8]>, flags: &str) -> String {
    let folder = Folder::new();
    folder.write("set.csv", list);
    let notes = folder.json(&format!("set show --set set.csv {flags}"))["warnings"].clone();
    let notes: Vec<String> = serde_json::from_value(notes).unwrap_or_default();
    notes.join("\n")
}

fn column(rites: &Value, at: usize) -> Value {
    rites.as_array().unwrap().iter().map(|rite| rite[at].clone()).collect()
}

#[test]
fn usual_headings_are_known_in_the_singular_and_the_plural() {
    let wanted = json!([["Ash", "rare", ["Hex"], 2, "Hum.", 3]]);
    for headings in [
        "Names,Rarities,Type,Point,Abilities,Copy",
        "Cards,Rarity,Types,Points,Ability,Quantities",
        "Spell Name,Moon,Kind,VP,Special Rules,Qty",
    ] {
        assert_eq!(rites(format!("{headings}\nAsh,R,Hex,2,Hum.,3"), ""), wanted, "{headings}");
    }
}

#[test]
fn a_column_headed_effect_is_played_where_it_can_be_and_printed_as_it_is() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity,effect\nAsh,C,gain 2\nSalt,C,Hum.");
    let set = folder.json("set show --set set.csv");
    assert_eq!(each(&set["rites"], "effects"), json!([["gain 2"], []]));
    assert_eq!(each(&set["rites"], "text"), json!(["gain 2", "Hum."]));
}

#[test]
fn several_columns_of_text_are_joined() {
    let list = "name,rarity,Day Text,Night Text,Omen\nAsh,C,Wake.,Sleep.,Crows.\nSalt,C,,Dream.,";
    assert_eq!(column(&rites(list, ""), 4), json!(["Wake.\nSleep.", "Dream."]));
    has(&notes(list, ""), &["Day Text and Night Text"]);
    let flags = "--column text=Omen --column \"text=Day Text\"";
    assert_eq!(column(&rites(list, flags), 4), json!(["Crows.\nWake.", ""]));
}

#[test]
fn unused_columns_are_named_when_one_may_be_the_text() {
    has(
        &notes("name,rarity,Powers,Cost\nAsh,C,Hum.,2", ""),
        &["Powers and Cost", "--column effect="],
    );
    has(&notes("name,rarity,Description,Abilities\nAsh,C,Grey,Hum.", ""), &["not from Abilities"]);
    assert_eq!(notes("name,rarity,text,Cost\nAsh,C,Hum.,2", ""), "");
}

#[test]
fn rarities_are_found_by_their_values_or_else_all_are_common() {
    for list in [
        "Name,Colour,Tier\nA,R,Rare\nB,U,common",
        "Name,Phase,Type\nA,Dusk,🌓\nB,Dawn,Common",
        "Name,Colour,\nA,U,R\nB,R,C",
    ] {
        assert_eq!(column(&rites(list, ""), 1), json!(["rare", "common"]), "{list}");
        has(&notes(list, ""), &["it takes rarity from"]);
    }
    for list in ["Name,Colour,Condition\nA,R,New\nB,U,New", "Name,Rarity\nA,\nB,"] {
        assert_eq!(column(&rites(list, ""), 1), json!(["common", "common"]), "{list}");
        has(&notes(list, ""), &["every card is Common"]);
    }
    assert_eq!(rites("name,rarity\nA,mythical", "")[0][1], "unique");
}

#[test]
fn a_plain_list_is_a_set_of_commons() {
    for list in [
        "4 Salt the Sill\n1 Ash, the Grey\n",
        "// Friday\nDeck\n4x Salt the Sill (HRW) 12\n\nAsh, the Grey\nMaybeboard\n2 Soot",
        "- Salt the Sill x4\n- Ash, the Grey",
        "1. Salt the Sill x4\n2. Ash, the Grey",
        "4,Salt the Sill\n1,\"Ash, the Grey\"",
        "Salt the Sill\t4\nAsh, the Grey\t1",
    ] {
        let read = rites(list, "");
        assert_eq!(column(&read, 0), json!(["Ash, the Grey", "Salt the Sill"]), "{list}");
        assert_eq!(column(&read, 5), json!([1, 4]), "{list}");
        has(&notes(list, ""), &["every card is Common"]);
    }
    assert_eq!(column(&rites("Rares:\n2 Ash\nCommon\nSalt", ""), 1), json!(["rare", "common"]));
}

#[test]
fn the_maybeboard_and_odd_points_are_noted_by_name() {
    let list = "name,rarity,points,maybeboard\nAsh,C,1 // 2,false\nSalt,C,2*,\nSoot,C,1,true";
    assert_eq!(column(&rites(list, ""), 3), json!([0, 0]));
    has(&notes(list, ""), &["0: \"Ash\" (line 2) and \"Salt\" (line 3)", "left out: \"Soot\""]);
}

#[test]
fn a_phrase_that_cannot_be_read_is_named_with_its_card() {
    let list = "name,rarity,effects\nAsh,C,gian 2\nSalt,C,gain 1. draw 1";
    has(&notes(list, ""), &["\"Ash\" (line 2)", "gian"]);
    assert!(!notes(list, "").contains("Salt"));
}

#[test]
fn the_hint_for_an_unknown_rarity_can_be_typed() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity\nAsh,common\nThe Rules,-");
    let refusal = folder.refused("set check --set set.csv", "bad-file");
    folder
        .ok(&format!("set check --set set.csv {}", &refusal[refusal.find("--rarity").unwrap()..]));
}

#[test]
fn an_unknown_key_is_reported_as_it_was_written() {
    let folder = Folder::new();
    folder.write("set.toml", "au32x = 1\n[[rites]]\nname = 'A'\nrarity = 'rare'");
    has(&folder.refused("set check --set set.toml", "bad-file"), &["`au32x`"]);
}

#[test]
fn quotes_typed_by_hand_are_read_as_meant() {
    let list =
        "name, rarity, text\n\"Lucky\" Jim, C, \"Sit, then sing.\"\n5\" Nail,C,\"\"\"Ow\"\"\" ";
    let read = rites(list, "");
    assert_eq!(column(&read, 0), json!(["\"Lucky\" Jim", "5\" Nail"]));
    assert_eq!(column(&read, 4), json!(["Sit, then sing.", "\"Ow\""]));
}

#[test]
fn check_accounts_for_every_column_and_names_every_card_of_a_note() {
    let rows: String = (1..=9).map(|number| format!("Card {number},mythic,Hum.,2,x\n")).collect();
    let list = format!("Name,Tier,Abilities,Cost,\n{rows}");
    assert_eq!(notes(&list, "").lines().count(), 2);
    has(&notes(&list, ""), &["\"Card 1\" (line 2) and 8 others"]);
    let folder = Folder::new();
    folder.write("set.csv", list);
    let checked = folder.json("set check --set set.csv");
    let used = json!({ "name": ["Name"], "rarity": ["Tier"], "text": ["Abilities"] });
    assert_eq!(checked["columns"], json!({ "used": used, "unused": ["Cost", "column E"] }));
    has(&checked["warnings"].to_string(), &["Card 5", "Card 9"]);
    has(&folder.ok("set check --set set.csv"), &["text from Abilities", "left: Cost"]);
}

#[test]
fn a_column_can_be_left_unread() {
    let read = rites("name,tier,score\nAsh,rare,-3", "--column points=none --column rarity=none");
    assert_eq!(read, json!([["Ash", "common", [], 0, "", 1]]));
}

#[test]
fn what_is_no_list_of_cards_is_not_taken_for_one() {
    let folder = Folder::new();
    for text in ["", "<html>\n<table>\n</table>", "{\n\"cards\": []\n}", "Spell,Cost\nAsh,2"] {
        folder.write("set.txt", text);
        has(&folder.refused("set show --set set.txt", "bad-file"), &["no name column"]);
    }
}

#[test]
fn a_toml_set_with_a_flood_of_faults_names_each_once_and_says_that_there_are_more() {
    let folder = Folder::new();
    folder.write("set.toml", format!("rites = [{}]", "{},".repeat(300)));
    let refusal = folder.refused("set check --set set.toml", "bad-file");
    assert_eq!(refusal.matches("`name`").count(), 1, "{refusal}");
    has(&refusal, &["there may be more faults"]);
    folder.write("set.toml", "=\n".repeat(300));
    has(&folder.refused("set check --set set.toml", "bad-file"), &["the first 50 faults"]);
}

#[test]
fn a_card_prints_its_restriction_beside_the_designers_words_under_any_heading() {
    let folder = Folder::new();
    for (heading, flag) in [("Effect", ""), ("What it does", "--column \"effect=What it does\"")] {
        let rows =
            "Flutter,rite,Common,Moth,Draw a card.,\nOld Silk,ingredient,Common,,+2,only Moth";
        folder.write("set.csv", format!("Name,Kind,Rarity,Type,{heading},Restrictions\n{rows}"));
        let set = folder.json(&format!("set show --set set.csv {flag}"));
        assert_eq!(set["ingredients"][0]["text"], "Only Moth Rites.\n+2");
        let rite = &set["rites"][0];
        assert_eq!(json!([rite["text"], rite["effects"]]), json!(["Draw a card.", ["draw 1"]]));
    }
    folder.write("set.csv", "Name,Rarity,Effects,Blurb\nA,common,draw 2,Some words");
    for columns in ["--column effect=Blurb", "--column effect=Blurb --column effects=Effects"] {
        let set = folder.json(&format!("set show --set set.csv {columns}"));
        assert_eq!(set["rites"][0]["text"], "Draw 2 cards. Some words");
    }
}

#[test]
fn a_table_of_rites_has_no_restrictions_to_guess() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Rarity,Deck limit\nA,common,Max 2 cards");
    assert_eq!(folder.json("set show --set set.csv")["rites"][0]["text"], "");
}

#[test]
fn a_card_that_is_a_spell_is_no_heading() {
    let folder = Folder::new();
    folder
        .write("set.csv", "Name,Tier,Class\nHaggle,rare,Spell\nMoon,rare,Spell\nWard,common,Item");
    let names = each(&folder.json("set show --set set.csv")["rites"], "name");
    assert_eq!(names, json!(["Haggle", "Moon", "Ward"]));
    folder.write("set.csv", "Haggle,rare\nSleep Spell,common\nSpell,rare\nWard,common");
    folder.refused("set show --set set.csv", "bad-file");
}

#[test]
fn types_and_points_are_found_under_a_designers_headings_and_a_dash_is_no_text() {
    let list = "Name,Rarity,Current,Power,What it does\nA,common,Reed,2,Gain 1 per Reed Rite\n\
        B,common,Fog,1,—";
    has(&notes(list, ""), &["text from What it does, points from Power, types from Current"]);
    let folder = Folder::new();
    let first = |list: &str| {
        folder.write("set.csv", list);
        let rite = &folder.json("set show --set set.csv")["rites"][0];
        json!([rite["types"], rite["points"], rite["effects"]])
    };
    assert_eq!(first("Name,Rarity,School,Value\nA,common,Reed,0.25"), json!([["Reed"], 0, []]));
    assert_eq!(first("Name,Rarity,Power,Toughness\nA,common,2,2"), json!([[], 0, []]));
    assert_eq!(first("Name,Rarity,Status,Text\nA,common,done,Draw 1"), json!([[], 0, []]));
    assert_eq!(first("Name,Rarity,Type\nA,common,Vanilla"), json!([["Vanilla"], 0, []]));
    let odd_one = "Name,Rarity,Power\nA,common,-1\nB,common,1\nC,common,1\nD,common,1\nE,common,1";
    assert_eq!(first(odd_one), json!([[], 0, []]));
    assert_eq!(first(list), json!([["Reed"], 2, ["gain 1 per Reed rite"]]));
    assert_eq!(folder.json("set show --set set.csv")["rites"][1]["text"], "");
}

#[test]
fn text_that_lacks_its_quotes_is_told_so() {
    let folder = Folder::new();
    has(&folder.run("score --on chimney soot salt the sill").err, &["several words", "quotes"]);
    has(&folder.run("score --on “Chimney Soot” sunwise").err, &["straight quotes"]);
    has(&folder.run("score --on \"hens egg\" sunwise").err, &["Black Hen's Egg is Rare"]);
    assert!(!folder.run("booster stray").err.contains("quotes"));
}

#[test]
fn a_designers_likely_headings_are_guessed_and_a_bare_file_is_pointed_to_its_flag() {
    let folder = Folder::new();
    folder.write("set.csv", "Spell,How rare,What it does\nHaggle,rare,Bargain hard.");
    let set = folder.json("set show --set set.csv");
    assert_eq!([&set["rites"][0]["name"], &set["rites"][0]["text"]], ["Haggle", "Bargain hard."]);
    assert_eq!(folder.json("set show set.csv"), set);
    has(&folder.run("booster set.csv").err, &["comes after --set"]);
}

#[test]
fn a_list_of_names_may_have_spaces_by_its_commas() {
    let folder = Folder::new();
    let dealt = |names: &str| folder.json(&format!("booster --players {names} --seed s"));
    assert_eq!(dealt("Ann, Ben , Cy ,Di"), dealt("Ann,Ben,Cy,Di"));
    has(&folder.run("booster --players Ann Ben").err, &["commas between its names", "quotes"]);
}

#[test]
fn a_row_of_totals_is_called_that_beside_rarities_too() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity,points\nAsh,common,1\nTotal,,1\n");
    assert!(!folder.run("set show --set set.csv").err.contains("totals"));
    let notes = folder.run("set check --set set.csv").err;
    assert!(notes.contains("a row of totals") && !notes.contains("no rarity"), "{notes}");
}

#[test]
fn a_bonus_that_is_a_sentence_is_printed_as_it_was_written() {
    let folder = Folder::new();
    let rows = "Ash,rite,C,,\nMud,ingredient,C,Earn 2 points.,only Hex\nTar,ingredient,C,gain 3,\n";
    folder.write("set.csv", format!("name,kind,rarity,bonus,restriction\n{rows}"));
    has(&folder.ok("set show --set set.csv"), &["Only Hex Rites.", "Earn 2 points.", "Gain 3."]);
}
