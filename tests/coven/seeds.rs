//! What a seed deals, in every release. Never change an answer here.
//!
//! The dice, the deck and the packs were worked out from `docs/formats.md` by a separate program
//! with a ChaCha8 of its own. The box, and the shipped set's fingerprint, are as first released.

use crate::harness::{Folder, card_list, each};
use serde_json::json;
use sha2::{Digest, Sha256};

fn fingerprint(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn dice() {
    let town = Folder::town();
    let roll = &town.json("act Agnes 7w -d 5")["events"][0];
    assert_eq!(
        json!([roll["faces"], roll["against_faces"]]),
        json!([[4, 1, 4, 4, 5, 2, 3], [3, 4, 6, 4, 3]])
    );
    assert_eq!(town.json("danger roll")["sixes"], 4);
}

#[test]
fn playing_cards() {
    let town = Folder::town();
    town.script(
        "player edit Céleste --absent\ngame start\ngame ante Agnes 1w\ngame ante Bram 1w
         game bid Agnes 1w\ngame bid Bram 1w\ngame propose Bram Three --governs deal --passed",
    );
    let hands = &town.json("game deal --each 3")["events"][0]["hands"];
    assert_eq!(each(hands, "cards"), json!([["9♥", "A♣", "K♣"], ["7♦", "J♦", "9♦"]]));
}

#[test]
fn packs() {
    let folder = Folder::new();
    let pack =
        |flags: &str| each(&folder.json(&format!("booster {flags}"))["packs"][0]["cards"], "name");
    assert_eq!(
        pack("--seed \"Żywiec 🌕\" --only 10000000"),
        json!([
            "The Fire That Never Went Out",
            "Poppet with Real Hair",
            "Turn the Milk",
            "Blackthorn Winter",
            "Pins in a Bottle",
            "Three Knots of Wind",
            "A Saucer by the Step",
            "Knot in a Handkerchief",
            "Tangle Their Washing",
            "Whisper at the Post Office",
        ])
    );
    assert_eq!(
        fingerprint(&folder.ok("booster --packs 1000 --seed friday --csv")),
        "fc2095f6c8799ccc"
    );
}

#[test]
fn a_box() {
    let folder = Folder::new();
    folder.write("box.csv", card_list([2, 4, 6, 8], 2));
    let deal = folder.json("booster --set box.csv --box --packs 3 --seed friday --only 2");
    let names = each(&deal["packs"][0]["cards"], "name").to_string();
    assert_eq!(names.replace(|c: char| !c.is_ascii_digit(), ""), "2341363456");
}

#[test]
fn the_shipped_set_is_frozen() {
    assert_eq!(fingerprint(&Folder::new().ok("set export")), "41fd1c525f731a00");
}
