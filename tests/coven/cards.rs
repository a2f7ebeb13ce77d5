//! Naming cards: by number, by words and by count.

use crate::harness::{Folder, each, has};
use serde_json::{Value, json};

fn written_town() -> Folder {
    let town = Folder::town();
    town.script(
        "card edit 1 --text \"My voice\"\ncard edit 2 --text \"My son, Theo\"
         card edit 26 --text \"My voice\"\ncard edit 51 --text Dusk\ncard edit 52 --text Dawn",
    );
    town
}

/// The numbers of the cards that `line` would use or move.
fn taken(town: &Folder, line: &str) -> Value {
    each(&town.json(&format!("-n {line}"))["events"][0]["cards"], "id")
}

#[test]
fn numbers_ranges_words_and_counts_can_be_mixed() {
    let town = written_town();
    let act = |cards: &str| taken(&town, &format!("act Agnes {cards} -d tough"));
    assert_eq!(act("3-5 voice"), json!([1, 3, 4, 5]));
    assert_eq!(act("\"my son, theo\""), json!([2]));
    assert_eq!(act("voice,theo,19"), json!([1, 2, 19]));
    assert_eq!(act("1r 19"), json!([19, 20]));
    assert_eq!(act("1w Bram:1r --with Bram"), json!([3, 46]));
}

#[test]
fn a_slip_is_refused_with_its_cause() {
    let town = written_town();
    let act = |cards: &str, code| town.refused(&format!("act Agnes {cards} -d tough"), code);
    has(&act("1 voice", "invalid"), &["card 1 is named twice"]);
    has(&act("5-3", "invalid"), &["3-5"]);
    has(&act("26", "illegal"), &["held by Bram", "--with"]);
    has(&act("8r", "illegal"), &["7 red cards"]);
    has(&act("1-99999999999", "not-found"), &["no card 76"]);
    has(&act("vioce", "not-found"), &["My voice"]);
    has(&act("voice --with Bram", "ambiguous"), &["1 \"My voice\"", "26 \"My voice\""]);
}

#[test]
fn a_count_moves_blanks_and_never_chooses_among_written_cards() {
    let town = written_town();
    assert_eq!(taken(&town, "card give Agnes:2w --to Bram"), json!([3, 4]));
    has(&town.refused("card give 1w --to Others", "ambiguous"), &["Agnes:1w"]);
    has(&town.refused("card give Céleste:1w --to Bram", "ambiguous"), &["Dusk", "Dawn"]);
    assert_eq!(taken(&town, "card give Céleste:2w --to Bram"), json!([51, 52]));

    town.ok("card give 3 --to Bram");
    assert_eq!(taken(&town, "card give Bram:1w --to Others"), json!([27]));
    assert_eq!(taken(&town, "card give Bram:1w@Agnes --to Others"), json!([3]));
}

#[test]
fn a_number_is_never_used_again() {
    let town = Folder::town();
    town.ok("card remove 75");
    assert_eq!(taken(&town, "card add Others red Frost"), json!([76]));
}

#[test]
fn a_mistyped_flag_is_not_taken_for_a_text() {
    has(&Folder::town().refused("card add Agnes red Frost --dryrun", "usage"), &["--dry-run"]);
}

#[test]
fn a_marks_name_may_end_in_a_number_and_a_colour_may_be_spelt_out() {
    let town = Folder::town();
    town.script("player edit Agnes --name \"Agent 7\"\ncard give 3 --to Bram");
    assert_eq!(taken(&town, "card give \"Bram:1w@Agent 7\" --to Others"), json!([3]));
    assert_eq!(taken(&town, "card give \"Agent 7:1w@Agent 7,8\" --to Others"), json!([1, 8]));
    assert_eq!(taken(&town, "card give \"1r@Agent 7,8\" --to Others"), json!([8, 19]));
    assert_eq!(taken(&town, "act Bram \"1 red\" -d 1"), json!([46]));
}

#[test]
fn blank_cards_are_added_by_count() {
    let town = Folder::town();
    assert_eq!(taken(&town, "card add Bram red Frost --blank 2"), json!([76, 77, 78]));
    town.refused("card add Bram red --blank 20000", "limit");
    town.refused("card add Bram red", "usage");
}

#[test]
fn blanks_are_counted_and_a_number_is_called_a_card() {
    let town = written_town();
    has(
        &town.ok("act Agnes voice 4-5 19 -d 1"),
        &["white \"My voice\", 2 blank white cards and 1 blank red card"],
    );
    has(
        &town.ok("card give 1 4 7 --to Bram"),
        &["white \"My voice\" (card 1)\n  2 blank white cards\n"],
    );
    has(&town.ok("card give 8 --to Bram"), &["Agnes hands 1 white card to Bram.\n"]);
    has(&town.ok("card add Bram red --blank 2"), &["2 red cards (cards 76-77)"]);
}

#[test]
fn a_number_can_be_typed_as_a_reply_gives_it() {
    let town = written_town();
    let act = |cards: &str| taken(&town, &format!("act Agnes {cards} -d tough"));
    assert_eq!(act("card 4 \"cards 6-7, 9\" #11"), json!([4, 6, 7, 9, 11]));
    town.refused("act Agnes card -d tough", "not-found");
    town.ok("card edit 3 --text \"My library card\"");
    assert_eq!(act("card 4"), json!([3, 4]));
}

#[test]
fn a_slip_in_some_words_of_a_long_text_is_met_with_that_text() {
    let town = written_town();
    town.ok("card edit 3 --text \"My season ticket for the Rovers, row F\"");
    let refusal = town.refused("card give \"season tiket\" --to Bram", "not-found");
    has(&refusal, &["Did you mean", "My season ticket"]);
}

#[test]
fn a_count_takes_plain_blanks_before_one_whose_alteration_is_written() {
    let town = Folder::town();
    town.script("card give 1 --to Others\ncard give 1 --to Agnes\ncard edit 1 --altered Damp");
    let given = town.json("card give Agnes:2w --to Bram");
    assert_eq!(each(&given["events"][0]["cards"], "id"), json!([2, 3]));
}
