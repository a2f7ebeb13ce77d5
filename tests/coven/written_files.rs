//! `-o`, and files that come back through `--set` and `card import`.

use crate::harness::{Folder, TOWN, each, has};
use serde_json::json;

#[test]
fn every_table_can_go_to_a_file_that_excel_opens_rightly() {
    let town = Folder::town();
    for line in ["card list", "booster --seed 1", "simulate --games 2 --seed 1", "set export"] {
        let printed = town.ok(&format!("{line} --csv"));
        assert!(!printed.starts_with('\u{feff}'));
        assert_eq!(town.json(&format!("{line} -o out.csv --force"))["file"], "out.csv");
        assert_eq!(town.read("out.csv"), format!("\u{feff}{printed}"), "{line}");
    }
}

#[test]
fn a_file_is_replaced_only_when_asked_and_never_misnamed() {
    let town = Folder::town();
    town.write("cards.csv", "mine");
    has(&town.refused("card list --csv -o cards.csv", "exists"), &["--force"]);
    has(&town.refused("card list --csv -o cards.xlsx", "invalid"), &["cards.csv"]);
    has(&town.refused(&format!("set export -o {TOWN} --force"), "invalid"), &["a campaign"]);
    has(&town.refused("set export -o nowhere/set.toml", "io"), &["folder exists"]);
    town.write("script.txt", "card list -o new.csv");
    town.refused("run script.txt", "illegal");
    town.ok("card list -o cards.csv --force --dry-run");
    assert_eq!(town.read("cards.csv"), "mine");
}

#[test]
fn an_exported_set_keeps_its_wording_and_finds_its_pictures_from_anywhere() {
    let folder = Folder::new();
    folder.write(
        "mine/set.toml",
        "back = 'back.png'\n[types.\"Deep Tide\"]\ncolour = 'teal'\n\
         [[rites]]\nname = 'Zoë'\nrarity = 'rare'\neffects = ['gain 1']\nwording = 'Take one.'\n\
         art = 'zoe.png'\nartist = 'Meg'",
    );
    let shown = folder.json("set show --set mine/set.toml");
    for file in ["mine/copy.toml", "mine/copy.csv", "copy.csv"] {
        folder.ok(&format!("set export --set mine/set.toml -o {file}"));
        assert_eq!(folder.json(&format!("set show --set {file}")), shown, "{file}");
    }
    has(&folder.read("mine/copy.toml"), &["back = \"back.png\"", "[types.\"Deep Tide\"]"]);
    has(&folder.read("mine/copy.csv"), &["Take one.,zoe.png,Meg"]);
    has(&folder.read("copy.csv").replace('\\', "/"), &["mine/zoe.png"]);
}

#[test]
fn several_sets_are_joined_whatever_their_kinds() {
    let folder = Folder::new();
    folder.write("rites.toml", "[[rites]]\nname = 'Ash'\nrarity = 'common'");
    folder.write("more.txt", "2 Ash\n1 Salt");
    folder.write("ingredients.csv", "name,rarity,bonus\nMud,common,gain 1");
    let set = folder.json("set show --set rites.toml --set more.txt --set ingredients.csv");
    assert_eq!(each(&set["rites"], "copies"), json!([3, 1]));
    assert_eq!(each(&set["ingredients"], "name"), json!(["Mud"]));
    has(&set["warnings"].to_string(), &["more.txt", "copies add up", "Ash"]);
}
