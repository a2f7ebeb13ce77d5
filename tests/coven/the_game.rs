//! The Game, phase by phase.

use crate::harness::{Folder, each, has, sample};
use serde_json::{Value, json};

const ANTE: &str = "game start\ngame ante Agnes 1\ngame ante Bram 26\ngame ante Céleste 53\n";
const BIDS: &str = "game bid Agnes 2\ngame bid Bram 27\ngame bid Céleste 51\n";
const RULES: &str = "game propose Agnes Poker --governs deal,win --passed\n";
const STAY: &str = "game deal\ngame next\ngame bid Agnes\ngame bid Bram\ngame bid Céleste\n";

fn played(parts: &[&str]) -> Folder {
    let town = Folder::town();
    town.script(&parts.concat());
    town
}

fn shown(town: &Folder, keys: &str) -> Value {
    let game = town.json("game show");
    keys.split(' ').map(|key| game[key].clone()).collect()
}

fn count(white: u32, red: u32) -> Value {
    json!({ "white": white, "red": red })
}

#[test]
fn the_worked_game_gives_the_figures_in_its_comments() {
    let folder = Folder::new();
    folder.write("game.txt", sample("worked-game.txt"));
    has(&folder.ok("run game.txt"), &["6 white cards and 8 red cards", "Céleste has become Other"]);
    let players = &folder.json("status")["players"];
    assert_eq!(each(players, "white"), json!([15, 25, 0]));
    assert_eq!(each(players, "red"), json!([6, 9, 22]));
    assert_eq!(
        folder.figures("pool human_whites others open_pacts"),
        json!([41, 40, count(0, 1), 1])
    );
    assert_eq!(each(&folder.json("card list")["cards"], "altered"), json!([false; 78].to_vec()));
}

#[test]
fn two_white_and_a_red_are_paid_in_four_ways_and_no_other() {
    let town = played(&[
        ANTE,
        "game bid Agnes 2\ngame bid Bram 1w --raise 1w,1r\ngame fold Céleste
                               game bid Agnes 1w 1r --raise 2w,1r",
    ]);
    assert_eq!(shown(&town, "turn standing owed"), json!(["Bram", count(4, 2), count(2, 1)]));
    town.ok("card give 54-58 --to Bram");
    let ways = [(2, 1), (1, 3), (0, 5), (4, 0)];
    for (white, red) in (0..6).flat_map(|white| (0..7).map(move |red| (white, red))) {
        let bid = format!("game bid Bram {white}w {red}r -n");
        if ways.contains(&(white, red)) {
            assert_eq!(town.json(&bid)["standing"], count(4, 2));
        } else {
            has(&town.refused(&bid, "illegal"), &["2w 1r, 1w 3r, 5r, 4w or all they have"]);
        }
    }
}

#[test]
fn the_first_bid_is_one_card_with_no_fold_or_raise() {
    let town = played(&[ANTE]);
    for line in
        ["bid Agnes 2w", "bid Agnes 1w --raise 1w", "bid Agnes --all", "fold Agnes", "bid Bram 1w"]
    {
        town.refused(&format!("game {line}"), "illegal");
    }
    has(&town.ok("game bid Agnes 1r"), &["Bram owes 1r", "1r, 2w"]);
}

#[test]
fn raising_is_a_house_rule() {
    let town = played(&["house-rules raising=false\n", ANTE, "game bid Agnes 2"]);
    has(&town.refused("game bid Bram 1w --raise 1w", "illegal"), &["without raising"]);
}

#[test]
fn all_in_takes_no_more_turns_and_can_win_everything() {
    let town = played(&[
        ANTE,
        "game bid Agnes 2\ngame bid Bram --all\ngame bid Céleste 51 --raise 1r
                               game bid Agnes 1r\n",
        RULES,
        "game deal\ngame next\ngame bid Agnes\ngame bid Céleste",
    ]);
    assert_eq!(shown(&town, "phase all_in standing"), json!(["showdown", ["Bram"], count(1, 1)]));
    town.ok("game settle --winner Bram");
    let bram = town.json("player show Bram");
    assert_eq!(json!([bram["white"], bram["red"], bram["other"]]), json!([23, 8, false]));
}

#[test]
fn the_others_take_the_pot_in_each_of_their_ways() {
    let deal_only = "game propose Agnes Five --governs deal --passed\n";
    for (moves, ending, whites) in [
        (&[ANTE, "game bid Agnes 2\ngame fold Bram\ngame fold Céleste"][..], "too-few-in", 3),
        (&[ANTE, BIDS, "game deal"], "no-deal-rule", 5),
        (&[ANTE, BIDS, deal_only, STAY, "game settle --winner Agnes"], "no-win-rule", 5),
        (&[ANTE, BIDS, RULES, STAY, "game settle --winner Others"], "showdown", 5),
    ] {
        let town = played(moves);
        has(&town.json("log --last 1").to_string(), &[&format!(r#""ending":"{ending}""#)]);
        assert_eq!(town.figures("pending others"), json!([null, count(whites, 4)]), "{ending}");
    }
}

#[test]
fn each_proposes_once_and_the_others_break_a_tie() {
    let town = played(&[ANTE, BIDS]);
    assert_eq!(town.json("game propose Bram Aces --governs win")["rule"], 1);
    town.refused("game propose Bram Kings", "illegal");
    town.refused("game deal", "illegal");
    town.refused("game vote 1 --for Bram --against Bram", "illegal");
    town.refused("game vote 1 --for Bram --against Agnes", "vote-tied");
    town.ok("game vote aces --for Bram --against Agnes --tie pass");
    town.refused("game vote 1 --against Agnes", "illegal");
    assert_eq!(each(&town.json("game show")["rules"], "governs"), json!([["win"]]));
    town.ok("game strike 1");
    assert_eq!(shown(&town, "rules"), json!([[]]));
}

#[test]
fn passed_rules_stand_in_later_games_unless_the_house_says_not() {
    for (persist, standing) in [(true, json!(["Poker"])), (false, json!([]))] {
        let rule = format!("house-rules rules_persist={persist}\n");
        let town =
            played(&[&rule, ANTE, BIDS, RULES, STAY, "game settle --winner Bram\ngame start"]);
        assert_eq!(each(&town.json("game show")["rules"], "text"), standing);
    }
}

#[test]
fn the_tool_deals_different_cards_from_one_deck() {
    let town = played(&[ANTE, BIDS, RULES]);
    town.refused("game deal --each 14 --others", "invalid");
    town.ok("game deal --each 13 --others");
    let hands = each(&town.json("game show")["hands"], "cards");
    let cards = hands.as_array().unwrap().iter().flat_map(|hand| hand.as_array().unwrap());
    assert_eq!(cards.map(Value::to_string).collect::<std::collections::BTreeSet<_>>().len(), 52);
}

#[test]
fn bound_others_bid_first_pay_raises_and_never_raise() {
    let town = played(&[
        ANTE,
        BIDS,
        "game propose Agnes Five --governs deal --passed\ngame deal
        game bargain Bram --give 2w --bind Hearts --governs win --favour Crypt\ngame next",
    ]);
    assert_eq!(shown(&town, "turn owed"), json!(["Others", count(1, 0)]));
    town.refused("game bid Others 1w --raise 1r", "illegal");
    town.script(
        "game bid Others 1w\ngame bid Agnes --raise 1r\ngame fold Bram\ngame bid Céleste 1r",
    );
    assert_eq!(shown(&town, "turn owed"), json!(["Others", count(0, 1)]));
    town.ok("game bid Others 76");
    town.refused("game settle --winner Bram", "illegal");
    has(
        &town.ok("game settle --winner Agnes --split Bram=26,53"),
        &[
            "takes the rest of the pot",
            "The share of Bram: 1 blank white card and",
            "Céleste hands 1 red card to Bram",
        ],
    );
    assert_eq!(each(&town.json("status")["players"], "white"), json!([21, 17, 1]));
}

#[test]
fn nobody_becomes_other_and_the_pot_stays_put_until_it_is_over() {
    let town = played(&[ANTE, BIDS, "card give 52 --to Agnes"]);
    assert_eq!(town.figures("pending human_whites"), json!(["game", 40]));
    town.refused("card give 1 --to Bram", "illegal");
    town.refused("player remove Bram", "pending");
    has(&town.ok("game deal"), &["Céleste has become Other"]);
}

#[test]
fn a_table_without_the_tool_records_the_outcome_in_two_commands() {
    let town = played(&["game start\ngame settle --winner Bram --pot Agnes:2w,Céleste:1r,76"]);
    let bram = town.json("player show Bram");
    assert_eq!(json!([bram["white"], bram["red"]]), json!([22, 7]));
}

#[test]
fn abandoning_returns_the_pot_and_the_next_game_reuses_its_red_cards() {
    let town = played(&[ANTE, BIDS, RULES, "game abandon\ngame start --order C,B,A --red Frost"]);
    assert_eq!(each(&town.json("card list Others")["cards"], "text"), json!(["Frost", "", ""]));
    assert_eq!(shown(&town, "pot order"), json!([[], ["Céleste", "Bram", "Agnes"]]));
    assert_eq!(town.figures("pool human_whites"), json!([41, 40]));
}

#[test]
fn a_count_does_not_choose_who_gets_which_written_card() {
    let town = played(&["card edit 1 --text Dusk\ncard edit 2 --text Dawn\ngame start"]);
    town.refused(
        "game settle --winner Others --pot 1,2 --split Agnes=1w --split Bram=1w",
        "ambiguous",
    );
}
