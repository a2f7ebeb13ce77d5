//! Images and exports, read back.

use crate::harness::{Folder, card_list, each, files_under, has};
use crate::pictures::{Image, RED, plain_png};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn file_names(folder: &Folder, under: &str) -> BTreeSet<String> {
    let paths = files_under(&folder.path(under));
    paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn each_shop_gets_opaque_images_of_its_size_at_300_dpi() {
    let folder = Folder::new();
    for (flag, size) in
        [("", (825, 1125)), ("--shop mpc", (822, 1122)), ("--shop none", (750, 1050))]
    {
        let reply = folder.json(&format!("export images hagstone -o out --force {flag}"));
        let paths: Vec<String> = serde_json::from_value(reply["files"].clone()).unwrap();
        let paths: Vec<String> = paths.iter().map(|path| path.replace('\\', "/")).collect();
        assert_eq!(paths, ["out/ingredient-hagstone.png", "out/back-ingredient.png"]);
        for path in paths {
            let image = Image::read(&folder, &path);
            assert_eq!(((image.width, image.height), image.dpi), (size, 300));
            assert!(
                image.corners().iter().all(|corner| *corner != [255; 3]),
                "{path} has no bleed"
            );
        }
    }
}

#[test]
fn words_stay_inside_the_safe_area_however_many_there_are() {
    // Two cards that differ in all their words, but not in their art, differ only where words are.
    let folder = Folder::new();
    folder.write("art.png", plain_png(900, 700, RED));
    let card = |file: &str, word: &str, points: u32| {
        let (name, text) = (format!("{word} ").repeat(12), format!("{word} ").repeat(150));
        let words = format!(
            "name = '{name}'\nrarity = 'rare'\ntext = '{text} {text}'\nflavour = '{text}'\n\
             art = 'art.png'\nartist = '{name}'"
        );
        let set = format!(
            "name = '{name}'\n[[rites]]\n{words}\npoints = {points}\n[[ingredients]]\n{words}"
        );
        folder.write(file, set);
        folder.json(&format!("export images --set {file} --theme ink -o {points}"))["files"].clone()
    };
    let (one, other) = (card("a.toml", "Wjgy", 999), card("b.toml", "ÅÉÎM", 1));
    for at in 0..2 {
        let [one, other] =
            [&one, &other].map(|files| Image::read(&folder, files[at].as_str().unwrap()));
        let [left, top, right, bottom] = one.differs_within(&other);
        assert!(
            left >= 75 && top >= 75 && right < 750 && bottom < 1050,
            "{left} {top} {right} {bottom}"
        );
        assert!(right - left > 500 && bottom - top > 700, "the words fill the card");
    }
}

#[test]
fn file_names_are_safe_and_distinct_and_stay_in_the_folder() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity\n../../up,C\nCON,C\nA/B: c?,C\nA B c,C\nВедьма,C\nСова,C");
    folder.ok("export images --set set.csv -o deep/er --theme ink");
    let expected = [
        "back-rite.png",
        "rite-a-b-c_2.png",
        "rite-a-b-c_3.png",
        "rite-con.png",
        "rite-up.png",
        "rite_5.png",
        "rite_6.png",
    ];
    assert_eq!(file_names(&folder, "deep/er"), expected.map(String::from).into());
    assert_eq!(folder.snapshot().len(), expected.len() + 1);
}

#[test]
fn an_export_is_whole_or_nothing_and_replaces_only_by_force() {
    let folder = Folder::new();
    let export = "export images hagstone foxglove --theme ink";
    folder.write("out/ingredient-foxglove.png", "mine");
    has(&folder.refused(&format!("{export} -o out"), "exists"), &["foxglove", "--force"]);
    folder.write("out/back-ingredient.png/kept", "mine");
    has(&folder.refused(&format!("{export} -o out --force"), "invalid"), &["is a folder"]);
    folder.refused(&format!("{export} -o out/ingredient-foxglove.png/in"), "invalid");
    folder.refused(&format!("{export} -o cards.pdf"), "invalid");

    let before = folder.snapshot();
    assert_eq!(
        folder.json(&format!("{export} -o new --dry-run"))["files"].as_array().unwrap().len(),
        3
    );
    assert!(folder.snapshot() == before && !folder.path("new").exists());
}

#[test]
fn more_cards_may_join_a_folder_that_has_the_same_back() {
    let folder = Folder::new();
    folder.ok("export images hagstone --theme ink -o out");
    folder.ok("export images foxglove --theme ink -o out");
    has(&folder.refused("export images nettles -o out", "exists"), &["back-ingredient.png"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_replaced_and_not_followed() {
    let folder = Folder::new();
    folder.write("precious", "mine");
    folder.write("out/.coven-export-left/by-a-kill.png", "");
    let left = std::fs::File::open(folder.path("out/.coven-export-left")).unwrap();
    left.set_modified(std::time::UNIX_EPOCH).unwrap();
    std::os::unix::fs::symlink("../precious", folder.path("out/ingredient-hagstone.png")).unwrap();
    folder.ok("export images hagstone --theme ink -o out --force");
    assert_eq!(folder.read("precious"), "mine");
    assert_eq!(file_names(&folder, "out").len(), 2);
}

#[test]
fn copies_are_files_of_their_own_up_to_the_limit() {
    let folder = Folder::new();
    folder.write("few.csv", card_list([0, 0, 0, 1], 3));
    folder.ok("export images --set few.csv --copies --theme ink -o out");
    assert!(file_names(&folder, "out").contains("rite-common-1_copy3.png"));
    folder.write("many.csv", card_list([0, 0, 0, 100], 20));
    has(&folder.refused("export images --set many.csv --copies -o more", "limit"), &["2,000"]);
}

/// Ten Rites and an Ingredient, each with art of one colour whose red is its own.
fn set_with_coloured_art(folder: &Folder) -> Vec<(String, u8)> {
    let rarities = ["unique", "rare", "rare", "uncommon", "uncommon", "uncommon"];
    let (mut set, mut reds) = (String::new(), Vec::new());
    for at in 0..11 {
        let (name, red) = (format!("Card {at}"), 20 * at as u8);
        let (kind, rarity) = (if at < 10 { "rites" } else { "ingredients" }, rarities.get(at));
        let rarity = rarity.unwrap_or(&"common");
        set += &format!("[[{kind}]]\nname = '{name}'\nrarity = '{rarity}'\nart = '{at}.png'\n");
        folder.write(&format!("{at}.png"), plain_png(8, 8, [red, 90, 90, 255]));
        reds.push((name, red));
    }
    folder.write("set.toml", set);
    reds
}

#[test]
fn each_id_of_a_tabletop_deck_is_the_cell_with_that_cards_face() {
    let folder = Folder::new();
    let reds = set_with_coloured_art(&folder);
    folder.ok("export tts --set set.toml --packs 1 --url https://example.org/c/ -o out");
    let saved: Value = serde_json::from_str(&folder.read("out/decks.json")).unwrap();
    let [pack, lone] = saved["ObjectStates"].as_array().unwrap().as_slice() else {
        panic!("{saved}")
    };
    assert_eq!((&pack["Name"], &lone["Name"]), (&json!("DeckCustom"), &json!("Card")));
    assert_eq!(pack["DeckIDs"], each(&pack["ContainedObjects"], "CardID"));
    assert_ne!(pack["Transform"]["posX"], lone["Transform"]["posX"]);

    for (holder, cards) in [(pack, pack["ContainedObjects"].clone()), (lone, json!([lone]))] {
        let (number, sheet) = holder["CustomDeck"].as_object().unwrap().iter().next().unwrap();
        let local =
            |key: &str| sheet[key].as_str().unwrap().replace("https://example.org/c/", "out/");
        let image = Image::read(&folder, &local("FaceURL"));
        let [columns, rows] =
            ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as usize);
        assert!(columns >= 2 && rows >= 2 && folder.path(&local("BackURL")).is_file());
        for card in cards.as_array().unwrap() {
            let id = card["CardID"].as_u64().unwrap() as usize;
            assert_eq!((id / 100).to_string(), *number);
            let (column, row) = ((id % 100 % columns) as f32, (id % 100 / columns) as f32);
            let [red, ..] = image.at((column + 0.6) / columns as f32, (row + 0.25) / rows as f32);
            let (_, expected) = reds.iter().find(|(name, _)| card["Nickname"] == *name).unwrap();
            assert!(red.abs_diff(*expected) < 5, "{card}");
        }
    }
}

#[test]
fn tabletop_decks_are_the_packs_that_booster_deals_on_sheets_that_the_game_takes() {
    let (folder, deal) = (Folder::new(), "--players Ann,Ben,Cy --seed friday");
    folder.ok(&format!("export tts {deal} --theme ink -o out"));
    let saved: Value = serde_json::from_str(&folder.read("out/decks.json")).unwrap();
    let (decks, packs) =
        (&saved["ObjectStates"], &folder.json(&format!("booster {deal}"))["packs"]);
    for at in 0..6 {
        assert_eq!(
            each(&decks[at]["ContainedObjects"], "Nickname"),
            each(&packs[at]["cards"], "name")
        );
    }
    assert_eq!(
        (&decks[5]["Nickname"], &decks[6]["Nickname"]),
        (&json!("Pack 6 · Cy"), &json!("Ingredients"))
    );
    assert_eq!(decks[6]["DeckIDs"].as_array().unwrap().len(), 24);
    let address = decks[0]["CustomDeck"]["1"]["FaceURL"].as_str().unwrap();
    let (local, name) = address.rsplit_once('/').unwrap();
    assert!(local.starts_with("file:///") && local.ends_with("out"), "{address}");
    let fullest = Image::read(&folder, &format!("out/{name}"));
    assert!(fullest.width.max(fullest.height) <= 4096);
}

/// The JSON after a header, found as Draftmancer finds it: by counting, blind to strings.
fn counted_out(list: &str, header: &str, open: char, close: char) -> Value {
    let (rest, mut depth) = (list.split_once(&format!("[{header}]\n")).unwrap().1, 0);
    let end = rest.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    });
    serde_json::from_str(&rest[..=end.unwrap()]).unwrap()
}

#[test]
fn a_draftmancer_list_has_the_slots_of_a_pack_and_survives_awkward_names() {
    let folder = Folder::new();
    let awkward = "name,rarity,types,text\nOwl (Barn),C,Omen,\"Pay ] **now**, } \\\"\nPlan F,C,,\n";
    let rest = card_list([1, 2, 3, 2], 1).replace(",1,3", ",,");
    folder.write("set.csv", format!("{awkward}{}", rest.split_once('\n').unwrap().1));
    folder.ok("export draftmancer --set set.csv --url https://example.org/c -o list.txt");
    let list = folder.read("list.txt");

    let slots = json!({"Unique": 1, "Rare": 2, "Uncommon": 3, "Common": 4});
    assert_eq!(counted_out(&list, "Settings", '{', '}')["layouts"]["Pack"]["slots"], slots);
    let cards = counted_out(&list, "CustomCards", '[', ']');
    let is_owl = |card: &&Value| card["name"].as_str().unwrap().starts_with("Owl");
    let (unique, owl) = (&cards[0], cards.as_array().unwrap().iter().find(is_owl).unwrap());
    assert_eq!((&unique["rarity"], &owl["subtypes"]), (&json!("mythic"), &json!(["Omen"])));
    has(owl["oracle_text"].as_str().unwrap(), &["Pay ] now, } \\"]);
    assert_eq!(owl["image"], "https://example.org/c/rite-owl-barn.png");

    let sheets = &list[list.find("\n[Unique]\n").unwrap()..];
    let listed: Vec<&str> = sheets.lines().filter_map(|line| line.strip_prefix("1 ")).collect();
    assert_eq!(json!(listed), each(&cards, "name"));
    assert!(listed.iter().all(|name| !name.contains('(') && !name.ends_with(" F")));

    folder.refused("export draftmancer -o list.txt", "exists");
    folder.refused("export draftmancer -o list.png", "invalid");
    folder.refused("export draftmancer -o other.txt --url example.org", "usage");
}
