//! Sets from people's files.

use crate::harness::{Folder, card_list, each, has, saved_otherwise};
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
    let list = "Spell,Tier\nA,Promo\nB,promo\nC,Land\nD,Mythic\n,Rare\n";
    let folder = Folder::new();
    folder.write("set.csv", list);
    has(
        &folder.refused("set show --set set.csv", "bad-file"),
        &["Spell and Tier", "--column name="],
    );
    let line = "set show --set set.csv --column name=Spell --column rarity=Tier";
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
        &["line 3", "line 7", "`points`", "line 8", "draw N"],
    );
    folder.write("set.csv", "name,rarity,points,copies\nA,C,1.5,1\nB,C,1,some\nC,C,\"1,1");
    has(
        &folder.refused("set check --set set.csv", "bad-file"),
        &["line 2", "line 3", "line 4", "never closed"],
    );
}

#[test]
fn check_warns_of_what_would_spoil_a_game() {
    let folder = Folder::new();
    folder.write("few.csv", card_list([1, 1, 3, 4], 1));
    has(&folder.ok("set check --set few.csv"), &["cannot make a booster", "2 Rare designs"]);
    folder.write("weak.csv", card_list([4, 4, 4, 4], 1).replace(",3\n", ",0\n"));
    has(&folder.ok("set check --set weak.csv"), &["unlikely to reach 30"]);
    assert_eq!(folder.json("set check")["warnings"], json!([]));
}

#[test]
fn a_designers_own_effects_are_kept_as_text_and_missing_points_are_noted() {
    let list = "name,rarity,effects,cost\nA,C,Steal a card.,2\n";
    assert_eq!(rites(list, "")[0][4], "Steal a card.");
    let folder = Folder::new();
    folder.write("set.csv", list);
    has(&folder.run("score --set set.csv --on Nettles A").err, &["--column points="]);
}
