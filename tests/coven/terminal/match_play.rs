use super::{MENU, Terminal};
use crate::harness::{Folder, TOWN, each};

#[test]
fn a_person_drafts_and_plays_against_bots_to_the_end() {
    let folder = Folder::new();
    folder.ok("match new M --players Ann --bot-count 1 --seed s");
    let mut play = Terminal::open(&folder, "match play");
    for pick in 1..=20 {
        play.sees(&[&format!("pick {pick} of 20"), MENU]).press("\r");
    }
    // Enter takes the best ritual, ends the turn, or answers whatever is asked.
    while !play.sees(&[]).shown().contains("won by") {
        let before = play.shown();
        if before.ends_with(MENU) || before.ends_with("Press any key.") {
            play.press("\r");
            while play.sees(&[]).shown() == before {}
        }
    }
    play.choose("Quit").ends_with(0);
    assert_eq!(folder.json("match show")["phase"], "over");
}

#[test]
fn people_at_one_keyboard_never_see_each_others_cards() {
    let folder = Folder::new();
    folder.ok("match new M --players Ann,Ben --seed s");
    let anns = each(&folder.json("match show")["pack"], "name");
    let picked = anns[0].as_str().unwrap();
    let mut play = Terminal::open(&folder, "match play");
    assert!(!play.sees(&["Pass the keyboard to Ann"]).shown().contains(picked));
    play.press(" ").sees(&[picked, MENU]).press("\r");
    play.sees(&["Pass the keyboard to Ben"]).press("-").sees(&["taken back", "keyboard to Ann"]);
    play.press(" ").sees(&[picked, MENU]).press("\r");
    assert!(!play.sees(&["Pass the keyboard to Ben"]).shown().contains(picked));
    assert!(!play.press(" ").sees(&["Ben to pick", MENU]).shown().contains(picked));
}

#[test]
fn what_is_typed_means_the_match_and_never_the_campaign() {
    let town = Folder::town();
    let before = town.read(TOWN);
    town.ok("match new M --players Ann --bot-count 1 --seed friday");
    let mut play = Terminal::open(&town, "match play");
    play.answer(MENU, "wake the old").sees(&["Ann picks Wake the Old Wood", "pick 2 of 20"]);
    play.answer(MENU, "undo").sees(&["Undid: match pick", "pick 1 of 20"]);
    assert_eq!(town.read(TOWN), before);
}

#[test]
fn a_match_is_begun_from_the_menu_and_a_slip_keeps_the_other_answers() {
    let folder = Folder::new();
    let mut play = Terminal::open(&folder, "match play");
    play.choose("Begin a match").answer("Who plays", "Ann, ann").answer("two players are", "Ann");
    play.answer("How many bots", "9").answer("2 to 8", "7").sees(&["Ann to pick", MENU]);
    assert_eq!(folder.json("match show")["players"].as_array().unwrap().len(), 8);
}

#[test]
fn a_score_pad_takes_points_or_a_ritual_and_asks_again_for_what_was_mistyped() {
    let folder = Folder::new();
    let mut play = Terminal::open(&folder, "match play");
    play.choose("Begin a match").answer("Who plays", "Ann,Ben").pick("How", "With real cards");
    play.choose("Ann scores").answer("The points", "12").sees(&["Ann 12"]);
    play.choose("Ben scores").answer("The points", "Chimny").answer("The Rites", "salt");
    play.answer("Did you mean", "soot").answer("The Rites", "Salt the Sill + sunwise");
    play.sees(&["Ann 12 · Ben 7"]);
}
