//! A ritual Rite by Rite, choices, and what a match is dealt from.

use crate::harness::{Folder, card_list, each, has};
use serde_json::{Value, json};

/// Ann and Ben have drafted Rites of 1 point and these `effects`, and Mud takes any of them.
fn after_the_draft(effects: &str, restrictions: &str) -> Folder {
    let folder = Folder::new();
    let rarities = ["unique", "rare", "rare", "U", "U", "U", "C", "C", "C", "C"];
    let rites = rarities
        .iter()
        .enumerate()
        .map(|(at, rarity)| format!("Rite {at},rite,{rarity},1,{effects},,,\n"));
    let heading = "name,kind,rarity,points,effects,bonuses,restrictions,copies\n";
    let mud = format!("Mud,ingredient,common,,,ignores rarity,{restrictions},2\n");
    folder.write("set.csv", heading.to_owned() + &rites.collect::<String>() + &mud);
    folder.ok("match new M --players Ann,Ben --set set.csv --seed s");
    let picks = (0..40)
        .map(|at| format!("{} = {{ type = \"pick\", rite = \"Rite {}\" }}\n", at + 1, at / 2 % 10));
    folder.edit("matches/m.toml", "[moves]\n", &format!("[moves]\n{}", picks.collect::<String>()));
    folder
}

fn place_first(folder: &Folder) -> Value {
    let rite = folder.json("match show")["hand"][0]["name"].clone();
    folder.ok(&format!("match place --on Mud {rite}"));
    folder.json("match show")
}

#[test]
fn a_drawn_card_joins_the_ritual_that_drew_it() {
    let folder = after_the_draft("draw 1", "");
    // The hand began with six.
    let shown = [(); 7].map(|()| place_first(&folder))[6].clone();
    assert_eq!(
        json!([shown["ritual"]["points"], each(&shown["players"], "score")]),
        json!([7, [0, 0]])
    );
    has(&folder.ok("match show"), &["The open ritual", "coven match cast"]);
    assert_eq!(folder.json("match cast")["events"][0]["points"], 7);
    assert_eq!(folder.json("match show")["ritual"], Value::Null);
    folder.refused("match cast", "illegal");
}

#[test]
fn a_scry_is_a_choice_that_only_its_player_sees() {
    let folder = after_the_draft("scry 2", "");
    let choice = place_first(&folder)["choice"].clone();
    assert_eq!(json!([choice["least"], choice["most"]]), json!([0, 2]));
    assert_eq!(folder.json("match show --as table")["choice"], Value::Null);
    has(&folder.refused("match pass", "pending"), &["coven match choose"]);
    folder.refused("match choose 1 2 1", "illegal");
    folder.ok(&format!("match choose {}", choice["options"][1]));
    let log = folder.ok("match log --last 1");
    assert!(log.contains("puts 1 at the bottom") && !log.contains("Rite "), "{log}");
    assert_eq!(place_first(&folder)["choice"]["options"][0], choice["options"][0]);
    folder.ok("match choose");
}

#[test]
fn an_opponent_who_must_discard_is_the_one_to_move() {
    let folder = after_the_draft("opponent discards 1", "");
    let caster = folder.json("match show")["turn"].clone();
    let shown = place_first(&folder);
    assert!(shown["turn"] != caster && shown["choice"]["player"] == shown["turn"]);
    assert_eq!(folder.json(&format!("match discard {}", shown["hand"][0]["name"]))["turn"], caster);
}

#[test]
fn a_player_who_is_ahead_is_told_that_this_is_why() {
    let folder = after_the_draft("", "not if ahead");
    let rite = place_first(&folder)["hand"][0]["name"].clone();
    folder.ok("match cast");
    has(
        &folder.refused(&format!("match place --on Mud {rite}"), "illegal"),
        &["ahead of all the rest"],
    );
}

#[test]
fn a_match_from_a_box_has_the_boxs_packs() {
    let folder = Folder::new();
    folder.ok("match new M --players A,B,C,D,E,F,G,H --set second --box --seed s");
    let packs = folder.json("booster --players 8 --set second --box --seed s");
    assert_eq!(folder.json("match show")["pack"], packs["packs"][0]["cards"]);
    folder.refused("match new N --players A,B,C,D,E,F,G,H --box", "short-of-cards");
    folder.refused("simulate --players 8 --box --games 1", "short-of-cards");
    assert_eq!(folder.json("simulate --set second --box --games 2")["games"], 2);
}

#[test]
fn a_match_keeps_only_what_was_dealt_of_a_large_set() {
    let folder = Folder::new();
    folder.write("set.csv", card_list([200; 4], 1));
    folder.ok("match new M --players Ann --bot-count 1 --set set.csv --seed s");
    let pack = folder.json("booster --set set.csv --seed s")["packs"][0]["cards"].clone();
    assert_eq!(folder.json("match show")["pack"], pack);
    assert!(folder.read("matches/m.toml").lines().count() < 120);
    folder.ok(&format!("match pick {}", pack[0]["name"]));
}

#[test]
fn matches_and_shipped_sets_are_listed() {
    let folder = Folder::new();
    folder.ok("match new One --players Ann,Ben");
    folder.ok("match new Two --players Ann,Ben --score-pad");
    let matches = &folder.json("match list")["matches"];
    assert_eq!(
        json!([each(matches, "phase"), each(matches, "current")]),
        json!([["draft", "play"], [false, true]])
    );
    assert_eq!(each(&folder.json("set list")["sets"], "key"), json!(["first", "second"]));
}

#[test]
fn a_shipped_set_goes_by_its_word_unless_a_file_does() {
    let folder = Folder::new();
    let mut command = folder.command("set show");
    let shown = command.env("COVEN_SET", "second").output().unwrap().stdout;
    has(&String::from_utf8_lossy(&shown), &["second edition", "Scry"]);
    folder.write("second", card_list([1, 2, 3, 4], 1));
    assert_eq!(folder.json("set show --set second")["name"], "second");
}

#[test]
fn neither_the_log_nor_a_dry_run_names_what_is_hidden() {
    let folder = after_the_draft(
        "look at the top 2 cards; put 1 of them into your hand; gain 1 per Common card this way",
        "",
    );
    let rite = folder.json("match show")["hand"][0]["name"].clone();
    let tried = folder.json(&format!("match place --on Mud {rite} --dry-run"));
    assert_eq!(each(&tried["events"], "type"), json!(["rite-placed", "dry-run-stopped"]));
    has(&folder.ok(&format!("match cast --on Mud {rite} --dry-run")), &["The dry run stops here"]);
    place_first(&folder);
    has(&folder.ok("match choose"), &["goes on"]);
    let kept = folder.json("match show")["choice"]["options"][0].clone();
    folder.ok(&format!("match choose {kept}"));
    let log = folder.json("match log --last 1");
    assert_eq!(log["steps"][0]["command"], "match choose");
    assert!(!log.to_string().contains(kept.as_str().unwrap()), "{log}");
}
