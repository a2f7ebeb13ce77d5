//! The table's screens, and an evening played on them.

use super::Terminal;
use crate::harness::{Folder, each, has};
use serde_json::json;

pub const ESC: &str = "\x1b";
pub const DOWN: &str = "\x1b[B";

/// It means nothing, but is answered with a frame.
const NO_KEY: &str = "\x1b[15~";

pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

pub(super) fn open(town: &Folder) -> Terminal {
    let mut table = Terminal::open(town, "table");
    table.sees(&["q quit"]);
    table
}

/// Month 1, after the danger roll and a scene.
pub fn troubled_town() -> Folder {
    let town = Folder::town();
    town.script(
        "card edit 1 --text \"My singing voice\"\ncard edit 19 --text \"A hare's legs\"
         game start\ngame settle --winner Agnes --pot Bram:1w\ndanger roll --sixes 9
         crisis add \"The wells turn brackish\" --dice 6 --secret \"It is the vicar\"
         crisis add \"Nobody can find the vicarage\" --dice 3
         act Bram 3w --difficulty tough --rolled 16:12 --why \"Talk the verger round\"",
    );
    town
}

#[track_caller]
pub(super) fn snapshots(name: &str, terminal: &mut Terminal) {
    insta::assert_snapshot!(
        format!("{name}_120x40"),
        terminal.resize(120, 40).key(NO_KEY).sees(&["╰"]).shown()
    );
    insta::assert_snapshot!(
        format!("{name}_80x24"),
        terminal.resize(80, 24).key(NO_KEY).sees(&["╰"]).shown()
    );
}

#[test]
fn the_main_screens_look_as_they_did() {
    let town = troubled_town();
    let mut table = open(&town);
    snapshots("home", &mut table);
    snapshots("scene", table.type_keys("s\r\rvoice 1r hare"));
    snapshots("cards", table.type_keys("\x1b\x1b\x1bC"));
    snapshots("log", table.type_keys("\x1bL").sees(&["1 new Town"]));
    town.script(
        "month end\ngame start\ngame ante Agnes voice\ngame ante Bram 1w\ngame ante Céleste 1r
         game bid Agnes hare",
    );
    snapshots("game", open(&town).type_keys("\r2w 1r"));
}

#[test]
fn a_first_evening_leads_from_nothing_to_five_written_characters() {
    let folder = Folder::new();
    let mut table = Terminal::open(&folder, "table");
    table.sees(&["Begin a new campaign"]).type_keys("\rHarrow\r\r\r").sees(&["New place"]);
    for name in ["Ann", "Bram", "Cora", "Dev", "Edda"] {
        table.key("a").type_keys(name).type_keys("\rinv\r\r").sees(&["Lately", name]);
    }
    table.type_keys("r\r").sees(&["month 1", "Enter Play The Game"]);
    let texts = each(&folder.json("card list")["cards"], "text");
    assert_eq!(texts.as_array().unwrap().iter().filter(|text| **text != "").count(), 125);
}

#[test]
fn a_scene_asks_for_a_helpers_cards_and_has_real_dice_one_tab_away() {
    let town = troubled_town();
    let mut table = open(&town);
    table.type_keys("s\r\r2w\t20 11\tbram\r\r").sees(&["▸ Cards of Bram"]).type_keys("1r\r");
    table.sees(&["Lately", "Agnes, with Bram,", "5 dice against 9", "Won, 20 to 11"]);
}

#[test]
fn a_character_is_invented_from_the_gms_own_tables_too() {
    let town = Folder::new();
    town.ok("new Town --seed 1");
    let own: String = (1..=2000).map(|n| format!("My marker {n}\n")).collect();
    town.write("tables/white.txt", own);
    open(&town).type_keys("aAnn\rinv\r\r").sees(&["Lately", "Ann"]);
    assert!(town.ok("card list").contains("My marker"));
}

#[test]
fn the_log_amends_a_step_after_showing_what_would_change() {
    let town = Folder::town();
    town.ok("danger roll --sixes 2");
    town.ok("note Later");
    let mut table = open(&town);
    table
        .key("L")
        .sees(&["1 new Town"])
        .key(DOWN)
        .key("\r")
        .sees(&["Amend step 3 · Roll the danger pool"]);
    table.type_keys("\x7f3\r").sees(&["Amend the past?", "Nothing has been changed yet"]);
    assert_eq!(town.figures("unplaced"), json!([2]));
    table.key("y");
    assert_eq!(town.figures("unplaced"), json!([3]));
}

#[test]
fn a_scene_is_amended_in_its_form_and_keeps_the_result_that_the_table_saw() {
    let town = Folder::town();
    town.script("danger roll --sixes 0");
    town.ok("act Bram 1r -d tough --outcome won");
    town.ok("month end");
    let pool = town.json("status")["pool"].as_u64().unwrap();
    let mut table = open(&town);
    table.key("L").sees(&["1 new Town"]).key("\r").sees(&["$ coven amend 5 month end"]);
    table.key(ESC).key(DOWN).key("\r").sees(&["Amend step 4 · A scene", "Bram", "won"]);
    table.type_keys("\r\r2r\r\r").sees(&["Amend the past?"]).key("y").key(ESC);
    table.sees(&["Enter amend"]);
    assert_eq!(town.figures("pool"), json!([pool + 1]));
}

#[test]
fn amending_a_result_drops_or_asks_for_what_followed_from_it() {
    let town = Folder::town();
    let steps = [
        "danger roll --sixes 2",
        "crisis add Bells --dice 2",
        "act Agnes 2w --crisis 1 --outcome lost",
        "claim 3",
        "act Bram 1w --crisis 1 --outcome lost",
        "note Thunder",
        "claim 26",
        "note Later",
    ];
    steps.iter().for_each(|step| drop(town.ok(step)));
    let taken = || each(&town.json("card list Others")["cards"], "id");
    let mut table = open(&town);
    let mut amend = |filter: &str, keys: &str| {
        table.key("L").sees(&["1 new Town"]).type_keys(filter).type_keys(keys);
        table.sees(&["Amend the past?"]).type_keys("y\x1b").sees(&["1 new Town"]).key(ESC);
    };
    amend("bram bells act", "\r\r\r\rwon\r");
    assert_eq!(taken(), json!([3]));
    amend("bram bells act", "\r\r\r\rlost\r27\r\r");
    assert_eq!(taken(), json!([3, 27]));
    assert_eq!(each(&town.json("notes")["notes"], "text"), json!(["Thunder", "Later"]));
    amend("danger roll", "\r3\r\r3\r");
    assert_eq!(each(&town.json("crisis list")["crises"], "dice"), json!([3]));
}

#[test]
fn crises_that_are_asked_for_again_keep_their_numbers() {
    let town = Folder::town();
    for step in ["danger roll --sixes 2", "crisis add Fog --dice 1", "crisis place Fog --dice 1"] {
        town.ok(step);
    }
    let mut table = open(&town);
    table
        .key("L")
        .sees(&["1 new Town"])
        .type_keys("danger roll\r3\r")
        .sees(&["New crisis 1", "Nothing is saved"]);
    table.type_keys("\r\r2\r").sees(&["Amend the past?"]).key("y").key(ESC).sees(&["Enter amend"]);
    assert_eq!(each(&town.json("crisis list")["crises"], "dice"), json!([3]));
}

#[test]
fn an_earlier_word_that_could_be_two_cards_is_the_one_that_is_named() {
    let town = Folder::town();
    for (card, text) in [(1, "A peal of bells"), (2, "A peal of thunder"), (3, "Theo")] {
        town.ok(&format!("card edit {card} --text \"{text}\""));
    }
    let mut table = open(&town);
    table.type_keys("sagnes\r\r").type_keys("peal, theo").sees(&["\"peal\" could be"]);
}

#[test]
fn a_scene_that_is_amended_with_as_many_dice_keeps_their_faces() {
    let town = Folder::town();
    town.ok("act Agnes 1 -d tough");
    let faces = || town.json("log")["steps"][2]["events"][0]["faces"].clone();
    let rolled = faces();
    assert!(rolled.is_array());
    let mut table = open(&town);
    table.key("L").sees(&["1 new Town"]).type_keys("\r\r\r2\r").sees(&["Lost, "]);
    assert!(!table.shown().contains("(real dice)"));
    table.key("\r").sees(&["Amend the past?", "Lost, "]);
    assert!(!table.shown().contains("stops here"));
    table.key("y").key(ESC).sees(&["Enter amend"]);
    assert_eq!(faces(), rolled);
    let amended = &town.json("log")["steps"][2];
    assert_eq!((&amended["amended_by"], &amended["events"][0]["real"]), (&4.into(), &false.into()));
}

#[test]
fn an_alteration_is_amended_in_its_form() {
    let town = Folder::town();
    for step in ["card give 1 --to Others", "card give 1 --to Agnes", "card edit 1 --altered Damp"]
    {
        town.ok(step);
    }
    let mut table = open(&town);
    table.key("L").sees(&["1 new Town"]).key("\r").sees(&["Amend step 5 · Say how", "Damp"]);
}

#[test]
fn a_reopened_answer_that_was_changed_is_not_replaced_by_the_next_key() {
    let town = Folder::town();
    town.ok("note Rain");
    let mut table = open(&town);
    table.key("L").sees(&["1 new Town"]).key("\r").sees(&["Amend step"]).type_keys("Snow\t");
    table.key("\x1b[Z").type_keys("y").sees(&["Snowy"]);
}

#[test]
fn each_white_that_comes_home_is_asked_how_it_is_altered() {
    let town = Folder::town();
    town.script("card give 1 2 --to Others\ncard give 1 2 --to Bram\ngame start");
    let mut table = open(&town);
    table.type_keys("jagn\r1 2\r\r\r").sees(&["Say how a card is altered"]);
    table.type_keys("Colder\r").sees(&["Say how a card is altered"]).type_keys("Backwards\r");
    table.sees(&["Lately", "card edit 2 --altered Backwards"]);
}

#[test]
fn a_change_made_from_a_tab_leads_back_to_it() {
    let town = Folder::town();
    let mut table = open(&town);
    table.type_keys("D\r\r\rThe bells ring\r\r");
    table.sees(&["Drawer", "Enter add or change", "The bells ring"]);
    table.key(ESC).sees(&["Lately"]);
}

#[test]
fn a_turn_of_the_game_is_undone_and_its_rules_are_ended_without_leaving_the_form() {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1\ngame ante Bram 26\ngame ante Céleste 53
         game bid Agnes 1r\ngame bid Bram 1r",
    );
    let mut table = open(&town);
    table.type_keys("1r\r").sees(&["Propose a rule"]).key("-").sees(&["Undid step"]);
    table.sees(&["Céleste bids"]).type_keys("1r\rFive each\r\r\r").sees(&["Ctrl-D no more rules"]);
    table.type_keys("Aces low").key("\x04").sees(&["not made yet", "Aces low"]);
    table.key("\x15").key("\x04").sees(&["Cards each"]);
    table.key(ESC).type_keys("n-3 degrees\r");
    assert_eq!(each(&town.json("notes")["notes"], "text"), json!(["-3 degrees"]));
}

#[test]
fn a_step_is_not_amended_unchanged_or_once_its_number_may_be_another_steps() {
    let town = Folder::town();
    town.ok("note Rain");
    let mut table = open(&town);
    table.key("L").sees(&["1 new Town"]).type_keys("\r\r").sees(&["the step as it was"]);
    town.ok("undo");
    town.ok("pact add Peace --between Agnes,Bram");
    table.sees(&["Enter amend", "pact add Peace"]);
}

#[test]
fn a_text_field_offers_what_was_prepared_and_then_ideas() {
    let town = Folder::town();
    town.script("prep add crisis \"The bells ring under water\"\ndanger roll --sixes 2");
    let mut table = open(&town);
    table.type_keys("\r?").sees(&["The bells ring", "prepared", "three more"]);
    table.type_keys("\r\r\r").sees(&["Lately"]);
    assert_eq!(
        each(&town.json("crisis list")["crises"], "name"),
        json!(["The bells ring under water"])
    );
}

#[test]
fn the_command_line_completes_remembers_and_keeps_a_mistake_to_be_mended() {
    let town = Folder::town();
    let mut table = open(&town);
    table.type_keys(":lear\tAg\t").sees(&["learn Agnes"]).type_keys("\x15nite Hello\r");
    table.sees(&["nite Hello", "note"]).type_keys("\x15note Hello\r").sees(&["Lately"]);
    table.key(":").key("\x1b[A").sees(&["$ coven note Hello"]);
    table.key(ESC).type_keys("/hel").sees(&["Find", "Hello"]);
}

#[test]
fn each_crisis_says_what_beating_it_would_leave_of_the_towns_risk() {
    let town = Folder::town();
    town.script("danger roll --sixes 36\ncrisis add Fog --dice 30\ncrisis add Eels --dice 2");
    let mut table = open(&town);
    table.sees(&["30 dice", "beat it, and the town's risk is 0%"]);
    town.script("crisis add A --dice 1\ncrisis add B --dice 1\ncrisis add C --dice 2");
    table.sees(&["town's risk once it is beaten ↓", "30 dice     0%"]);
    table.resize(60, 20).sees(&["pool 5 · town's risk "]);
}

#[test]
fn a_refused_amendment_stays_in_its_form_and_names_the_step_in_its_way() {
    let town = Folder::town();
    let first = [
        "danger roll --sixes 2",
        "crisis add Bells --dice 2",
        "act Bram 1w --crisis 1 --outcome lost",
        "claim 26",
    ];
    let steps =
        first.into_iter().chain(["note Rain"; 5]).chain(["act Agnes 1w --crisis 1 --outcome lost"]);
    steps.for_each(|step| drop(town.ok(step)));
    let mut screen = open(&town);
    screen.key("L").sees(&["Rain"]).type_keys("bram bells act").type_keys("\r\r\r\rwon\r");
    screen.sees(&["Amend step", "cannot be played again", "First amend step"]);
}

#[test]
fn a_refused_amendment_shows_all_of_its_advice() {
    let town = Folder::town();
    town.script("danger roll --sixes 2\ncrisis add Bells --dice 2");
    town.ok("act Bram 1w --crisis 1 --outcome lost");
    town.ok("claim 26");
    town.ok("act Agnes 1w --crisis 1 --outcome lost");
    let mut screen = open(&town);
    screen.key("L").sees(&["claim 26"]).type_keys("bram bells act").type_keys("\r\r\r\rwon\r");
    screen.sees(&["cannot be played again", "First amend step 6", "amend 6 --drop"]);
}

#[test]
fn a_lost_scene_is_dropped_with_its_claim() {
    let town = Folder::town();
    town.script("danger roll --sixes 2\ncrisis add Bells --dice 2");
    for (player, card) in [("Bram", 26), ("Agnes", 1)] {
        town.ok(&format!("act {player} 1w --crisis 1 --outcome lost"));
        town.ok(&format!("claim {card}"));
    }
    has(&town.run("amend 4 --drop").err, &["coven amend 4-5 --drop"]);
    let won = town.run("amend 4-5 act Bram 1w --crisis 1 --outcome won").err;
    has(&won, &["First amend step 6", "coven amend 6-7 --drop"]);
    let mut screen = open(&town);
    screen.key("L").sees(&["claim 26"]).type_keys("act bram").key("\x1b[3~");
    screen.key("\r").sees(&["Dropped step 4", "Dropped step 5"]);
}

#[test]
fn crises_that_an_amendment_made_part_of_their_roll_are_amended_through_it() {
    let town = Folder::town();
    town.script("danger roll --sixes 3");
    town.ok("crisis add Fog --dice 3");
    let step = town.json("log --last 1")["steps"][0]["step"].as_u64().unwrap();
    town.ok(&format!(
        "amend {}-{step} danger roll --sixes 2 \";\" crisis add Fog --dice 2",
        step - 1
    ));
    let refusal = town.refused(&format!("amend {step} crisis add Smog --dice 2"), "illegal");
    assert!(refusal.contains("together with an earlier step"), "{refusal}");
    let mut table = open(&town);
    table.key("L").key("\x1b[B").sees(&["replaced", "Replaced, together with"]);
    table.type_keys("\r\r").sees(&["and then: Open a crisis"]).type_keys("Smog\r\r");
    table.sees(&["y yes"]).key("y").sees(&["Done, and saved"]);
    assert_eq!(town.json("crisis list")["crises"][0]["name"], "Smog");
}
