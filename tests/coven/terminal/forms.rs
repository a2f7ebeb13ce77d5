//! A form says what it wants, what Enter will do, and starts from what is there.

use super::table::{DOWN, ESC, open};
use crate::harness::{Folder, each, has};
use serde_json::json;

#[test]
fn notes_are_written_and_removed_after_the_end() {
    let town = Folder::town();
    town.ok("end");
    let mut table = open(&town);
    table.type_keys("nFarewell\r").sees(&["Note 1: Farewell"]);
    table.type_keys("mremove a note\r\r").sees(&["Note 1 is removed"]);
    table.key("p").sees(&["not now"]);
}

/// The rules are voted on, and the deal is next.
fn before_the_deal() -> Folder {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r
         game bid Agnes 1r\ngame bid Bram 1r\ngame bid Céleste 1r
         game propose Agnes Poker --governs deal,win --passed",
    );
    town
}

#[test]
fn each_hand_is_shown_once_at_its_seat_or_else_beside_the_rules() {
    for each in [2, 9] {
        let town = before_the_deal();
        town.ok(&format!("game deal --each {each} --others"));
        let shown = open(&town).resize(120, 24).shown();
        let (above, _) = shown.split_once("Lately").unwrap();
        for hand in town.json("game show")["hands"].as_array().unwrap() {
            let [first, second] = [0, 1].map(|at| hand["cards"][at].as_str().unwrap());
            assert_eq!(above.matches(&format!("{first} {second}")).count(), 1, "{shown}");
        }
    }
}

#[test]
fn the_others_are_dealt_a_hand_unless_they_are_left_out_or_the_deck_is_too_small() {
    for (keys, hands) in [("5\r", 4), ("5\talone\r", 3), ("14\r", 3), ("\r", 0)] {
        let town = before_the_deal();
        let mut table = open(&town);
        table
            .key("k")
            .sees(&["The players and the Others"])
            .type_keys(keys)
            .sees(&["Who bargains"]);
        assert_eq!(town.json("game show")["hands"].as_array().unwrap().len(), hands);
    }
    assert!(before_the_deal().ok("game deal --each 5").contains("deal with --others"));
}

#[test]
fn enter_on_an_empty_bid_or_claim_says_what_is_wanted() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r\ngame bid Agnes 1w");
    let mut table = open(&town);
    assert!(!table.key("\r").sees(&["Bram bids"]).shown().contains("cannot be empty"));
    table
        .key("\r")
        .sees(&["cannot be empty: type the cards", "or call, raise CARDS, all, or fold"]);

    let town = Folder::town();
    town.script(
        "danger roll --sixes 1\ncrisis add Fog --dice 1\nact Agnes 1w --crisis 1 --outcome lost",
    );
    let mut table = open(&town);
    table.type_keys("\r\r").sees(&["cannot be empty", "or type: none"]);
    table.type_keys("none\r").sees(&["Lately", "claim --waive"]);
}

#[test]
fn the_game_opens_on_the_order_of_play_and_enter_alone_begins_it() {
    let town = Folder::town();
    let mut table = open(&town);
    let shown = table.key("g").sees(&["▸ Order of play", "Red for Agnes"]).shown();
    assert!(shown.find("Order of play") < shown.find("more, by Tab"));
    table.key("\r").sees(&["The antes"]);
}

#[test]
fn a_text_starts_as_it_is_and_is_mended_replaced_or_emptied() {
    let town = Folder::town();
    town.script("card edit 1 --text \"My voicr\"\ndanger roll --sixes 1\ncrisis add Fgo --dice 1 --secret Eels");
    let mut table = open(&town);
    table.type_keys("mwrite on\r1\r").sees(&["It says     My voicr", "Type to replace it"]);
    table.type_keys("\x7fe\r").sees(&["Written: white \"My voice\""]);
    table.type_keys("mrename a cri\r\rFog\r\r\x15\r").sees(&["Lately"]);
    let crisis = &town.json("crisis list")["crises"][0];
    assert_eq!(json!([crisis["name"], crisis["dice"], crisis["secret"]]), json!(["Fog", 1, null]));

    let before = town.snapshot();
    table.type_keys("mrename a cri\r\r\r\r\r").sees(&["Nothing is done yet"]);
    assert_eq!(town.snapshot(), before);
}

#[test]
fn a_new_crisis_names_those_in_the_drawer_and_takes_one_only_if_it_is_chosen() {
    let town = Folder::town();
    town.script("prep add crisis \"The brine is rising\" --secret Eels\ndanger roll --sixes 2");
    let mut table = open(&town);
    table.key("\r").sees(&["In the drawer", "The brine is rising", "Type ?"]);
    table.type_keys("Brine flies\r1\r").sees(&["just now"]);
    let crisis = |at: usize| {
        let crisis = &town.json("crisis list")["crises"][at];
        json!([crisis["name"], crisis["secret"]])
    };
    assert_eq!(crisis(0), json!(["Brine flies", null]));
    table.type_keys("?\r\r\r").sees(&["Lately", "The brine is rising"]);
    assert_eq!(crisis(1), json!(["The brine is rising", "Eels"]));
}

#[test]
fn a_word_that_names_no_card_gives_way_to_the_next() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r");
    open(&town)
        .type_keys("\rzzz\r")
        .sees(&["No card matches"])
        .type_keys("1w\r")
        .sees(&["Bram owes"]);
}

#[test]
fn a_slip_for_fold_is_named() {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r\ngame bid Agnes 1w",
    );
    open(&town).type_keys("\rflod\r").sees(&["Did you mean fold?"]);
}

#[test]
fn a_long_step_shows_no_item_without_its_heading() {
    let town = Folder::town();
    town.script("prep add red Key\nprep add red Eye");
    town.ok("game start --prep");
    let shown = open(&town).sees(&["which the Log has", "The Game begins"]).shown();
    assert!(!shown.contains("blank red card"), "{shown}");
}

#[test]
fn a_long_step_keeps_its_result_and_a_note_its_line_break() {
    let town = Folder::town();
    town.script("danger roll --sixes 1\ncrisis add Fog --dice 1");
    town.script(&format!("act Agnes 2w --crisis Fog --rolled 12:4\n{}", "note Rain\n".repeat(12)));
    let mut table = open(&town);
    table.sees(&["which the Log has", "Won, 12 to 4"]);
    town.ok_with("note", &["Rain\nand eels"]);
    table.sees(&["coven note 'Rain↵and eels'", "elsewhere: note 'Rain↵and eels'"]);
    assert!(!table.key("L").sees(&["and eels"]).shown().contains("'\""));
}

#[test]
fn rename_leads_to_a_player_first() {
    let town = Folder::town();
    open(&town).type_keys("mrename\rbr\r Oak\r").sees(&["Lately", "Bram is now called Bram Oak"]);
}

#[test]
fn up_from_the_top_of_a_list_goes_to_the_field_above() {
    let (town, up) = (Folder::town(), "\x1b[A");
    let mut table = open(&town);
    table.type_keys("s\r\r").sees(&["▸ Cards"]).key(up).sees(&["▸ Against"]);
    table.key(DOWN).key(up).sees(&["▸ Against"]).key(up).key(up).sees(&["▸ Who"]);
}

#[test]
fn the_foot_says_whether_enter_ticks_and_stays_or_goes_on() {
    let town = Folder::town();
    let mut table = open(&town);
    table.key("g").sees(&["Enter do it, with nobody ticked"]);
    table.type_keys("br").sees(&["Enter tick Bram and stay here"]);
    table.key("\r").sees(&["Enter do it  "]);
    table.type_keys("\x1bsbr").sees(&["Enter take Bram and go on"]);
}

#[test]
fn call_and_stay_pay_what_is_owed_and_name_no_card() {
    let town = Folder::town();
    town.script(
        "card edit 30 --text \"Call the tide\"
         game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r\ngame bid Agnes 1w",
    );
    let mut table = open(&town);
    table.type_keys("\rstay\r").sees(&["Staying is not free"]);
    table.type_keys("\x15call 2w\r").sees(&["Call stands alone"]);
    table.type_keys("\x15call\r").sees(&["Céleste owes"]);
    assert_eq!(town.json("log --last 1")["steps"][0]["command"], "game bid Bram 27");

    for word in ["stay", "check", "call"] {
        let town = before_the_deal();
        town.script("game deal\ngame next");
        open(&town).type_keys(&format!("\r{word}\r")).sees(&["Bram owes nothing"]);
        assert_eq!(town.json("log --last 1")["steps"][0]["command"], "game bid Agnes");
    }
}

#[test]
fn after_the_deal_the_newest_rule_for_the_win_is_in_view() {
    let town = before_the_deal();
    town.ok("game propose Bram Lowest --governs win --passed");
    town.ok(&format!("game propose Céleste \"{}\" --passed", "Whisper it. ".repeat(20)));
    town.ok("game deal");
    let shown = open(&town).shown();
    let (above, _) = shown.split_once("Lately").unwrap();
    let places = ["Lowest", "Poker", "Whisper"].map(|rule| above.find(rule).unwrap());
    assert!(places.is_sorted(), "{shown}");
}

#[test]
fn two_cards_are_named_by_their_words_with_no_comma() {
    let town = Folder::town();
    town.script(
        "card edit 30 --text \"A spare bed\"\ncard edit 31 --text \"My green thumb\"
         game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r\ngame bid Agnes 1r",
    );
    open(&town).type_keys("\rspare bed thumb\r").sees(&["Céleste owes"]);
    assert_eq!(town.json("log --last 1")["steps"][0]["command"], "game bid Bram 30-31");
}

#[test]
fn the_form_for_an_altered_card_shows_how_it_came_back() {
    let town = Folder::town();
    town.script("card give 30 --to Others\ngame start");
    let mut table = open(&town);
    table.type_keys("mname the winner\r").sees(&["Who won"]);
    table.type_keys("bram\r\r\r30\r").sees(&["How it has changed", "altered for good"]);
}

#[test]
fn tab_does_not_drop_a_name_that_is_not_in_the_list() {
    let town = Folder::town();
    let mut table = open(&town);
    table.type_keys("sbarm\t\t").sees(&["barm", "That is not in the list"]);
}

#[test]
fn cards_take_the_place_of_a_call_that_needs_them() {
    let town = Folder::town();
    town.ok("card edit Bram:1w --text Thumb");
    let blanks = town.json("card list Bram")["cards"].as_array().unwrap().clone();
    for card in blanks.iter().filter(|card| card["text"] == "") {
        town.ok(&format!("card edit {0} --text Card{0}", card["id"]));
    }
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram Card30\ngame ante Céleste 1r\ngame bid Agnes 1w");
    let mut table = open(&town);
    table.type_keys("\rcall\r").sees(&["in place of call"]).type_keys("thumb\r");
    table.sees(&["Céleste owes"]);
}

#[test]
fn an_idea_that_quotes_a_card_has_a_star() {
    let town = Folder::town();
    std::fs::create_dir(town.path("tables")).unwrap();
    town.write("tables/own.toml", "crisis = [\"A shrine to {dear-card}\"]");
    town.ok("card edit Bram:1w --text \"My thumb\"");
    town.ok("danger roll --sixes 1");
    let mut table = open(&town);
    table.type_keys("\r?").sees(&["three more"]);
    // Ideas come by chance, so ask until one has it.
    let has_it = |_| table.key("?").sees(&["three more"]).shown().contains("* A shrine to");
    assert!((0..200).any(has_it));
}

#[test]
fn an_ante_of_two_cards_is_stopped_at_its_own_field() {
    let town = Folder::town();
    town.ok("game start");
    open(&town).type_keys("\r2w\r").sees(&["▸ Agnes", "That is 2 cards. Name just one."]);
}

#[test]
fn the_rules_beside_the_game_each_keep_a_row_after_a_long_one() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r");
    town.script("game bid Agnes 1w\ngame bid Bram 1w\ngame bid Céleste 1w");
    let long = "Deal two cards each, and the nearest to twenty-one wins";
    for (player, rule) in
        [("Agnes", "Aces are low"), ("Bram", &long.replace("Deal", "Toss")), ("Céleste", long)]
    {
        town.ok_with("game propose", &[player, rule, "--governs", "deal", "--passed"]);
    }
    open(&town).sees(&["twenty-one", "2 Toss two", "1 Aces are low"]);
}

#[test]
fn a_rule_too_long_for_its_panel_is_marked_where_it_is_cut() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r");
    town.script("game bid Agnes 1w\ngame bid Bram 1w\ngame bid Céleste 1w");
    town.ok_with("game propose Agnes --passed", &[&"Everlastingly ".repeat(12)]);
    open(&town).sees(&["1 Everlastingly", "││   Everlastingly …"]);
}

#[test]
fn esc_warns_before_it_drops_much_typing() {
    let town = Folder::town();
    let mut table = open(&town);
    table.type_keys("nThe vicar lied about the mill").key(ESC).sees(&["Another Esc closes"]);
    table.key("\r").sees(&["Lately", "The vicar lied"]);
    table.type_keys("nAnd so did the verger").key(ESC).key(ESC).sees(&["Lately"]);
    assert_eq!(town.json("notes")["notes"].as_array().unwrap().len(), 1);
}

#[test]
fn a_claim_of_two_blank_cards_asks_for_no_text() {
    let town = Folder::town();
    town.script(
        "danger roll --sixes 1\ncrisis add Fog --dice 1\nact Bram 1w --crisis Fog --outcome lost",
    );
    open(&town).type_keys("\r2w\r").sees(&["Lately"]);
    assert!(town.json("status")["pending"].is_null());
}

#[test]
fn call_pays_with_written_cards_where_there_is_no_choice_of_them() {
    let town = Folder::new();
    town.script(
        "new R\nplayer add Ann --white 15 --red 10\nplayer add Bob --white 15 --red 10\nstart",
    );
    town.script("game start --red Ann:Milk\ngame ante Ann 1w\ngame ante Bob 1w\ngame bid Ann 1w");
    town.script("game bid Bob 1w\ngame propose Ann High --governs deal,win --passed\ngame deal");
    town.script("game bargain Ann --bind Aces\ngame next");
    open(&town).type_keys("\rcall").sees(&["can pay all they have (2r)", "what will happen"]);
}

#[test]
fn a_raise_comes_on_top_of_what_is_owed_and_a_slip_leaves_the_cards_their_room() {
    let town = Folder::town();
    town.script(
        "card edit 30 --text \"Salt, and vinegar\"
         game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r\ngame bid Agnes 1w",
    );
    has(&town.refused("game bid Bram zzz", "not-found"), &["\"Salt, and vinegar\""]);
    let mut table = open(&town);
    let shown = table.type_keys("\rzzz\r").sees(&["No card matches", "raise CARDS"]).shown();
    assert!(!shown.contains("Choose from"), "{shown}");
    table.type_keys("\x15Raise by 1r\r").sees(&["Céleste owes"]);
    let command = &town.json("log --last 1")["steps"][0]["command"];
    assert_eq!(command, "game bid Bram 27 --raise 46");
    // The blank that would have paid.
    table.type_keys("-").sees(&["Bram owes"]).type_keys("raise 27\r").sees(&["Céleste owes"]);
}

#[test]
fn a_crisis_from_the_drawer_may_be_reworded_and_keeps_its_secret() {
    let town = Folder::town();
    town.script("prep add crisis \"The brine is rising\" --secret Eels\ndanger roll --sixes 2");
    let mut table = open(&town);
    table.type_keys("\r?\r\x15The fog is\r1\r").sees(&["just now", "The fog is"]);
    table.type_keys("?\r fast\r\r").sees(&["Lately", "The brine is rising fast"]);
    assert_eq!(each(&town.json("crisis list")["crises"], "secret"), json!([null, "Eels"]));
    assert!(!town.ok("prep").contains("brine"));

    let town = Folder::town();
    town.script("prep add crisis \"The fog\" --secret Owls\ndanger roll --sixes 2");
    let mut table = open(&town);
    table.type_keys("\r?\r\x15The well\r1\r").sees(&["just now", "The well"]);
    table.type_keys("?\r is rising\r\r").sees(&["Lately", "The fog is rising"]);
    assert_eq!(each(&town.json("crisis list")["crises"], "secret"), json!([null, "Owls"]));
}

#[test]
fn once_there_is_a_pot_a_loss_is_asked_for_beside_it() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r");
    open(&town)
        .type_keys("mname the winner\r")
        .sees(&["Also lost by Bram", "Also lost by the Others  "]);
}

#[test]
fn with_no_blank_to_pay_with_a_raise_says_what_to_name_and_a_count_asks_which() {
    let town = Folder::town();
    let texts = (26..=50).map(|id| format!("card edit {id} --text \"Thing {id}\"\n"));
    town.script(&texts.collect::<String>());
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 26\ngame ante Céleste 1r");
    town.ok("game bid Agnes 1w");
    let mut table = open(&town);
    table.type_keys("\rraise 46\r").sees(&["Leave out raise"]);
    table.type_keys("\x15stay\r").sees(&["name the cards, or fold"]);
    table.type_keys("\x151 white\r").sees(&["Which of them?"]);
}

#[test]
fn an_amended_scene_has_a_helpers_card_in_their_own_field_and_shows_its_consequences_first() {
    let town = Folder::town();
    town.ok("act Agnes 2 27 --with Bram -d tough --rolled 2:20");
    let mut table = open(&town);
    let shown = table.type_keys("L\r").sees(&["Cards of Bram"]).shown();
    assert!(shown.lines().any(|it| it.contains("Cards of Bram") && it.contains("27")), "{shown}");
    let step = &town.json("log --last 1")["steps"][0]["step"];
    let amend = format!(":amend {step} act Agnes 1r -d tough --outcome won\r");
    let asked = table.key(ESC).key(ESC).type_keys(&amend);
    let shown = asked.sees(&["What is different now", "The step as it now goes"]).shown();
    assert!(shown.find("What is different") < shown.find("as it now goes"), "{shown}");
}

#[test]
fn cards_may_be_listed_with_and() {
    let town = Folder::town();
    town.script(
        "card edit 1 --text Voice\ncard edit 2 --text Fire\ncard edit 3 --text \"My sister\"",
    );
    open(&town).type_keys("s\r\rvoice, fire and sister").sees(&["3 dice against"]);
    town.script("card edit 4 --text \"Salt and iron\"\ncard edit 5 --text Notebook");
    let mut table = open(&town);
    table.type_keys("s\r\rvoice and my sister 2w fire").sees(&["5 dice against"]);
    table.type_keys("\x15voice salt and iron").sees(&["2 dice against"]);
    table.type_keys("\x15voice not fire").sees(&["No card matches"]);
    table.type_keys("\x15voice s\r").sees(&["Which of them?"]);
}

#[test]
fn a_word_of_a_prepared_crisis_offers_it_beside_a_new_one() {
    let town = Folder::town();
    town.script("prep add crisis \"The hounds are out\" --secret Owls\ndanger roll --sixes 2");
    let mut table = open(&town);
    table.type_keys("\rhounds\r").sees(&["prepared", "new"]).key("\x1b[B").type_keys("\r1\r");
    table.sees(&["just now"]).type_keys("houn\r\r\r").sees(&["Lately", "The hounds are out"]);
    let crises = &town.json("crisis list")["crises"];
    assert_eq!(
        [each(crises, "name"), each(crises, "secret")],
        [json!(["hounds", "The hounds are out"]), json!([null, "Owls"])]
    );
}

#[test]
fn other_words_ask_afresh_which_prepared_crisis_is_meant() {
    let town = Folder::town();
    let drafts = ["Mud rises", "Mud boils", "Bells ring", "Bells crack"];
    town.script(&drafts.map(|name| format!("prep add crisis \"{name}\"\n")).concat());
    town.script("danger roll --sixes 2");
    let mut table = open(&town);
    table.type_keys("\rmud\r").key("\x1b[B").type_keys("\r").key("\x1b").key("\x1b");
    table.type_keys("\x15bells r\r\r\r").sees(&["crisis add \"Bells ring\""]);
}

#[test]
fn a_form_from_the_page_of_cards_starts_at_whoever_was_chosen_there() {
    let town = Folder::town();
    let mut table = open(&town);
    table.type_keys("Ccel\rwrite\r").sees(&["Which card"]).key("\x1b[B").type_keys(" \rNew\r");
    table.sees(&["whose"]).type_keys("\rgive\r").sees(&["take Céleste"]);
    has(&town.ok("card list Céleste"), &["New"]);
}

#[test]
fn magic_that_is_sought_is_called_that_and_is_not_written_again_for_the_game() {
    let town = Folder::town();
    town.ok("learn Agnes \"Call the fog\"");
    has(
        &(town.ok("card list Others") + &town.ok("find fog")),
        &["fog  sought by Agnes", "red, sought by Agnes"],
    );
    let mut table = open(&town);
    table.key("g").sees(&["Sought: #76 Call the fog"]).type_keys("\tcall the fog\r\r\r");
    table.sees(&["hold that already, as card 76"]);
    assert!(!town.ok("log").contains("game start"));
}

#[test]
fn two_counts_need_no_space_between_them() {
    let town = Folder::town();
    assert_eq!(town.json("act Agnes 3w2r -d tough --dry-run")["dice"], 9);
    town.refused("act Agnes 3w5 -d tough", "not-found");
}

#[test]
fn after_a_crisis_is_given_a_place_enter_goes_on_to_its_secret() {
    let town = Folder::town();
    town.script("town add place Bandstand\ndanger roll --sixes 1");
    let mut table = open(&town);
    table.type_keys("\rRats\t\tband\r").sees(&["▸ Its secret"]).type_keys("The mayor\r");
    has(&town.ok("crisis list"), &["Rats", "Bandstand", "The mayor"]);
}

#[test]
fn a_place_that_came_with_an_idea_costs_no_further_enter() {
    let town = Folder::town();
    town.script("town add place Bandstand\ndanger roll --sixes 1");
    town.ok("prep add crisis Rats --at Bandstand");
    open(&town).type_keys("\r?").sees(&["Rats"]).type_keys("\r\r").sees(&["Enter do it"]);
}

#[test]
fn whoever_may_not_fold_is_told_so() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1w");
    open(&town).type_keys("\rfold\r").sees(&["The first bidder cannot fold"]);
}

#[test]
fn a_short_word_finds_a_prepared_crisis_and_another_may_take_its_place() {
    let town = Folder::town();
    town.script(
        "prep add crisis \"Bells ring\"\nprep add crisis \"Jo is seen\"\ndanger roll --sixes 2",
    );
    let mut table = open(&town);
    table.type_keys("\rbells\r").sees(&["Which is meant"]).key(ESC);
    let shown = table.type_keys("\x15jo\r").sees(&["Which is meant", "Jo is seen"]).shown();
    assert!(!shown.contains("No choice matches"), "{shown}");
}

#[test]
fn after_the_real_dice_enter_does_not_go_back_to_a_helpers_cards() {
    let town = Folder::town();
    town.ok("house-rules dice=real");
    let mut table = open(&town);
    table.type_keys("s\r\r2w\t\tbram\r\r1r\r");
    table.sees(&["▸ Real dice"]).type_keys("20 11\r").sees(&["Lately", "Won, 20 to 11"]);
}

#[test]
fn a_count_that_is_refused_as_a_bid_gives_way_to_the_next() {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r\ngame bid Agnes 1w",
    );
    open(&town)
        .type_keys("\r1r\r")
        .sees(&["will not do"])
        .type_keys("2r\r")
        .sees(&["Céleste owes"]);
    assert!(!town.ok("log --last 1").contains("raise"));
}

#[test]
fn an_amended_scene_has_its_real_dice_one_tab_from_its_cards_as_a_new_one_has() {
    let town = Folder::town();
    town.ok("act Agnes 2w -d tough --rolled 2:20 --why \"to ring the bell\"");
    open(&town)
        .type_keys("L\r")
        .sees(&["▸ Who"])
        .key("\r")
        .key("\r")
        .sees(&["▸ Cards"])
        .key("\t")
        .sees(&["▸ Real dice"]);
}
