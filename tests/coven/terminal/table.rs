use super::{DOWN, ESC, MENU, Terminal};
use crate::harness::{Folder, ROOT, TOWN, each};
use serde_json::json;

#[test]
fn a_first_evening_goes_from_an_empty_folder_to_month_two() {
    let folder = Folder::new();
    let mut table = Terminal::open(&folder, "table");
    table.choose("Begin a new campaign").answer("town called", "Town").answer("Who rolls", "");
    for name in ["Ann", "Ben"] {
        table.choose("Make a character").answer("name", name).answer("Their cards", "");
        table.answer("How many", "20").sees(&[&format!("{name} 20w 5r")]);
    }
    table.choose("Everybody is here");
    table.choose("The Coven: write").answer("What is agreed", "Truce");
    table.answer("Between", &format!(" {DOWN} ")).sees(&["between Ann and Ben"]);

    table.choose("Play The Game").answer("Begin", "");
    table.choose("Ann antes").answer("Which card", "1r");
    table.choose("Ben antes").answer("Which card", "").answer("Space ticks", " ");
    table.choose("Ann bids").answer("Which one card", "1w");
    table
        .choose("Ben bids")
        .answer("The bid", "Raise")
        .answer("First", "2r")
        .answer("Raise by", "1w");
    table.choose("Ann bids").answer("The bid", "");
    table
        .choose("Ben proposes")
        .answer("The rule", "Poker")
        .pick("It governs", "Both")
        .pick("The vote", "Count the votes");
    table.answer("For it", " ").answer("Against it", "").sees(&["Rule 1 passes, 1 to 0"]);
    table.choose("No more rules").answer("The deal", "");
    table.choose("No more bargains");
    table.choose("Ann bids").answer("The bid", "Stay");
    table.choose("Ben bids").answer("The bid", "Stay");
    table.choose("Name the winner").answer("Who wins", "Ben").answer("The pot", "");
    table.sees(&["Ann hands 2 white cards and 1 red card to Ben"]);

    table.choose("Roll the danger pool").answer("Ready", "real").answer("How many sixes", "3");
    table
        .choose("Open a new crisis")
        .answer("What is wrong", "Fog")
        .answer("How many of the sixes", "");
    table
        .choose("A scene")
        .answer("Who acts", "")
        .answer("Against what", "")
        .answer("which cards", "2r");
    table.sees(&["6 dice against 5", "% to win"]).answer("Ready", "real").answer("Result", "99 9");
    table.answer("cannot score 99", "8 20");
    table
        .choose("The Others take cards")
        .answer("Type a count", "1w")
        .answer("that square say", "My voice");
    table.choose("End month 1").sees(&["Month 2 begins", "$ coven month end"]);
    table.answer(MENU, "quit").ends_with(0);

    // 14, less 3 sixes, 2 for red cards; then 2 humans, 3 of the Others' cards, a crisis.
    assert_eq!(folder.figures("month pool human_whites"), json!([2, 19, 39]));
}

#[test]
fn the_game_can_be_left_in_the_middle_and_resumed() {
    let town = Folder::town();
    town.script("game start\ngame ante Agnes 1\ngame ante Bram 26\ngame ante Céleste 53");
    let mut table = Terminal::open(&town, "table");
    table.choose("Agnes bids").answer("Which one card", "1r");
    table.choose("Bram bids").sees(&["Pay 2w"]).press("\x03").ends_with(0);

    let mut table = Terminal::open(&town, "table");
    table.sees(&["Bram owes 1r"]).choose("Bram bids").answer("The bid", "2w");
    table.sees(&["Céleste owes", MENU]).press("\x04").ends_with(0);
    assert_eq!(town.json("game show")["pot"], json!([1, 19, 26, 27, 28, 53]));
}

#[test]
fn a_usual_scene_takes_seven_keys() {
    let town = Folder::town();
    town.script("danger roll --sixes 1\ncrisis add Fog --dice 1");
    let mut table = Terminal::open(&town, "table");
    table.sees(&[MENU]).press("\r\r\r7r\r\r").sees(&["$ coven act Agnes 19-25 --crisis 1", "Won"]);
}

#[test]
fn esc_goes_back_a_question_and_changes_nothing() {
    let town = Folder::town();
    let before = town.read(TOWN);
    let mut table = Terminal::open(&town, "table");
    table
        .choose("A scene")
        .answer("Who acts", "Bram")
        .answer("Against what", "")
        .sees(&["which cards"]);
    table
        .press(ESC)
        .sees(&["Oppose Agnes"])
        .press(ESC)
        .sees(&["Who acts", "2 Bram"])
        .press(ESC)
        .sees(&[MENU]);
    assert_eq!(town.read(TOWN), before);
}

#[test]
fn any_command_can_be_typed_and_recalled_and_undone() {
    let town = Folder::town();
    let mut table = Terminal::open(&town, "table");
    table.answer(MENU, "mnoth end").answer("similar", "month end");
    table.sees(&["month 2", MENU]).press(":").answer("Command", "\x1b[A").sees(&["month 3"]);
    table.choose("Undo").sees(&["Undid: month end"]);
    assert_eq!(each(&town.json("log --last 1")["steps"], "command"), json!(["month end"]));
}

#[test]
fn cards_are_typed_taken_back_and_filled_up_by_pen() {
    let folder = Folder::new();
    folder.ok("new Town --rule hand=5");
    let mut table = Terminal::open(&folder, "table");
    table.choose("Make a character").answer("name", "Ann").pick("Their cards", "Type each");
    table.answer("Card 1", "My voice").answer("Card 2", "Tpyo").answer("Card 3", "undo");
    table.sees(&["Undid"]).answer("Card 2 of 5, white", "").answer("Card 2 of 5, red", "");
    table.choose("Finish").pick("Their cards", "Written by pen").answer("other 4", "1");
    table.sees(&["Ann 2w 3r"]);
    assert_eq!(
        each(&folder.json("card list")["cards"], "text"),
        json!(["My voice", "", "", "", ""])
    );
}

#[test]
fn a_long_reply_is_paged_and_another_campaign_can_be_begun() {
    let town = Folder::town();
    let mut table = Terminal::open(&town, "table");
    table.answer(MENU, "card list").sees(&[" 1  white", "54 lines more"]).press("   ");
    table
        .sees(&["75  red", "Press any key."])
        .press("new Second\r")
        .sees(&["Second · not started"]);
    assert_eq!(town.json("-c town status")["pool"], 41);
}

#[test]
fn letters_that_match_nothing_in_a_list_choose_nothing() {
    let town = Folder::town();
    let mut table = Terminal::open(&town, "table");
    table.choose("A scene").sees(&["Who acts"]).press("zed").sees(&["Nothing here starts"]);
    table.press("\r").answer("Esc goes back", "cel").sees(&["Who acts: Céleste"]);
}

#[test]
fn a_habitual_enter_after_a_number_answers_nothing() {
    let town = Folder::town();
    let mut table = Terminal::open(&town, "table");
    table.sees(&["3 Roll the danger pool", MENU]).press("3\r").sees(&["Roll real dice"]);
    table.press("2").answer("How many sixes", "4").sees(&["4 sixes (real dice)"]);
}

#[test]
fn a_claim_on_two_players_asks_of_each() {
    let town = Folder::town();
    town.script("danger roll --sixes 1\ncrisis add Fog --dice 1");
    town.ok("act Agnes 1w --with Bram --crisis Fog --outcome lost");
    let mut table = Terminal::open(&town, "table");
    table.choose("The Others take cards").answer("from Agnes", "0").answer("from Bram", "2w");
    table.sees(&["claim 2 white cards from Bram"]);
}

#[test]
fn a_dry_run_leaves_the_table_at_its_campaign() {
    let town = Folder::town();
    town.ok("new Other");
    let mut table = Terminal::open(&town, "-c town table");
    table.answer(MENU, "use other -n").sees(&["Dry run", "Town · month 1", MENU]);
}

#[test]
fn the_keyboard_is_never_read_as_a_file() {
    let town = Folder::town();
    town.write("s.txt", "card import -");
    for line in ["card import -", "booster --set -", "run s.txt"] {
        Terminal::open(&town, "table").answer(MENU, line).sees(&["the keyboard here", MENU]);
    }
}

#[test]
fn the_readme_shows_the_real_screen() {
    let folder = Folder::new();
    folder.ok("demo");
    let mut table = Terminal::open(&folder, "table");
    table.answer(MENU, "act Maud voice 2r --crisis weir").sees(&["Danger pool", MENU]);
    let path = format!("{ROOT}/README.md");
    let readme = std::fs::read_to_string(&path).unwrap();
    let (head, rest) = readme.split_once("<!-- screen: table -->\n```text\n").unwrap();
    let (_, tail) = rest.split_once("\n```").unwrap();
    let real = format!("{head}<!-- screen: table -->\n```text\n{}\n```{tail}", table.shown());
    crate::docs::is_current("README.md", &real);
}
