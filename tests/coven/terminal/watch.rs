//! The players' screen, and the table with its secrets hidden.

use super::Terminal;
use super::table::{open, snapshots, troubled_town};
use crate::harness::{Folder, TOWN};
use crate::secrets::town_with_secrets;

#[test]
fn it_follows_the_campaign_and_changes_nothing() {
    let town = troubled_town();
    let mut watch = Terminal::open(&town, "watch");
    snapshots("watch", watch.sees(&["The last roll"]));
    let before = town.snapshot();
    watch.type_keys("-ey:\r");
    assert_eq!(town.snapshot(), before);
    town.script("month end\ngame start");
    watch.sees(&["month 2", "Pot"]).press("q").ends_with(0);
}

#[test]
fn a_player_sees_their_own_cards_beside_the_game() {
    let town = troubled_town();
    town.script("month end\ngame start");
    town.script(&String::from_iter(
        (2..12).map(|id| format!("card edit {id} --text \"Thing {id}\"\n")),
    ));
    let mut watch = Terminal::open(&town, "watch --as Agnes");
    watch.resize(80, 24).sees(&["Pot", "My singing voice", "falls at", "↓"]);
    assert!(
        !watch.key("\x1b[F").sees(&["more lines", " red "]).shown().contains("My singing voice")
    );
}

#[test]
fn no_secret_is_shown_to_the_players_at_any_step() {
    let town = town_with_secrets();
    let steps = town.json("log --last 1")["steps"][0]["step"].as_u64().unwrap();
    let mut table = open(&town);
    assert!(table.key("N").shown().contains("HIDDEN"));
    table.key("h").resize(160, 50);
    for _ in 1..steps {
        let mut watch = Terminal::open(&town, "watch");
        watch.sees(&["Town"]).resize(160, 50);
        for screen in [&mut watch, &mut table] {
            let shown = screen.key(" ").shown();
            assert!(shown.contains("Town") && !shown.contains("HIDDEN"), "{shown}");
        }
        town.ok("undo");
    }
}

#[test]
fn secrets_can_be_hidden_from_inside_a_form_which_is_kept() {
    let town = troubled_town();
    let mut table = open(&town);
    table.type_keys("s\r\r2w").sees(&["It is the vicar"]);
    assert!(!table.type_keys("\x18hh").shown().contains("It is the vicar"));
    table.key("\x1b").sees(&["It is the vicar", "2w"]);
}

#[test]
fn a_fault_in_the_file_is_not_shown_since_it_may_quote_a_secret() {
    let town = town_with_secrets();
    let mut watch = Terminal::open(&town, "watch");
    let before = watch.sees(&["Pot"]).shown();
    town.edit(TOWN, "HIDDEN-crisis\"", "HIDDEN-crisis");
    assert_eq!(watch.type_keys("  ").shown(), before);
}

#[test]
fn the_players_are_shown_who_helped_and_who_won_the_game() {
    let town = Folder::town();
    town.ok("act Agnes 1w Bram:1w --with Bram -d tough --outcome won");
    let mut watch = Terminal::open(&town, "watch");
    watch.sees(&["Agnes and Bram against"]);
    town.script("game start\ngame ante Agnes 1\ngame ante Bram 26\ngame ante Céleste 53");
    town.script("game bid Agnes 2\ngame fold Bram\ngame fold Céleste");
    watch.sees(&["The Others take the pot: 3"]);
}

#[test]
fn where_there_is_only_a_match_it_says_how_to_follow_that() {
    let folder = Folder::new();
    folder.ok("match new Club --players Ann,Ben --score-pad");
    Terminal::open(&folder, "watch").sees(&["has not met yet", "coven match play"]);
}

#[test]
fn a_new_month_shows_no_roll_of_the_last() {
    let town = troubled_town();
    town.ok("month end");
    Terminal::open(&town, "watch").sees(&["month 2", "No dice have been rolled"]);
}
