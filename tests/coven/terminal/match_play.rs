//! `coven match play`.

use super::Terminal;
use super::table::{DOWN, ESC, paste, snapshots};
use crate::harness::{Folder, card_list, each, has};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

const UP: &str = "\x1b[A";
const FILE: &str = "matches/friday.toml";

pub fn friday(options: &str) -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("match new Friday --seed friday {options}"));
    folder
}

pub fn open(folder: &Folder) -> Terminal {
    let mut screen = Terminal::open(folder, "match play");
    screen.sees(&["q quit"]);
    screen
}

/// Takes the first card of each pack.
fn draft(screen: &mut Terminal) {
    while screen.shown().contains("draft, pick") {
        let key = if screen.shown().contains("Pass the keyboard") { "y" } else { "\r" };
        screen.key(key);
    }
}

/// Every Rite is worth a point, has these `effects`, and goes on any of the Ingredients.
fn with_own_set(effects: &str, ingredient: &str, players: &str) -> (Folder, Terminal) {
    let (folder, mut set) = (Folder::new(), String::new());
    for (rarity, count) in [("unique", 1), ("rare", 2), ("uncommon", 3), ("common", 4)] {
        for number in 1..=count {
            set += &format!(
                "[[rites]]\nname = \"{rarity} {number}\"\nrarity = \"{rarity}\"\n\
                 types = [\"Hex\"]\npoints = 1\neffects = [{effects}]\n"
            );
        }
    }
    set += &format!(
        "[[ingredients]]\nname = \"Salt\"\nrarity = \"common\"\ncopies = 20\n{ingredient}"
    );
    folder.write("set.toml", set);
    folder.ok(&format!("match new Friday --seed friday --set set.toml --players {players}"));
    let mut screen = open(&folder);
    draft(&mut screen);
    screen.key("y");
    (folder, screen)
}

#[test]
fn a_match_goes_from_an_empty_folder_to_its_end() {
    let folder = Folder::new();
    let mut screen = Terminal::open(&folder, "match play");
    screen.sees(&["Who plays"]).type_keys("Ann\r1\r").sees(&["First set", "Second set"]);
    screen.type_keys("\t\t15\t\tfriday\r").sees(&["draft, pick 1 of 20"]);
    draft(&mut screen);
    for _ in 0..100 {
        if screen.shown().contains("Ann to play") {
            screen.key("\r");
        }
    }
    let winner = folder.json("match show")["winner"].as_str().unwrap().to_owned();
    screen.sees(&[&format!("{winner} wins with"), "Enter begin another match"]);
    screen.key("-").sees(&["Undid step", "Ann to play"]).key("+");
    screen
        .key("\r")
        .sees(&["Match 2, between Ann and 3 bots"])
        .key(ESC)
        .key("q")
        .press("\r")
        .ends_with(0);

    // The log holds commands that play the same match.
    let (log, again) = (folder.json("match log --last 500"), Folder::new());
    for command in each(&log["steps"], "command").as_array().unwrap() {
        again.ok(command.as_str().unwrap());
    }
    assert_eq!(again.read("matches/match-1.toml"), folder.read("matches/match-1.toml"));
}

#[test]
fn the_match_looks_as_it_did() {
    let folder = friday("--players Ann --bot-count 2");
    let mut screen = open(&folder);
    snapshots("match draft", screen.type_keys("\r\r\r").key(DOWN));
    draft(&mut screen);
    snapshots("match turn", screen.type_keys("ee"));
    snapshots("match ritual", screen.key("\x1b[F").key("\r").sees(&["So far"]));
}

#[test]
fn codes_and_pastes_draft_nothing() {
    let folder = friday("--players Ann --bot-count 1");
    let (before, mut screen) = (folder.read(FILE), open(&folder));
    screen.key("\x1b[1;2B").key("\x1b[1;6C").key("\x1bOP").key(&paste("1\n-\n\n"));
    screen.sees(&["$ coven 1"]).key(ESC);
    screen.key("1\r2\r3\r").sees(&["like a paste", "pick 1 of 20"]);
    assert_eq!(folder.read(FILE), before);
}

#[test]
fn a_pick_made_elsewhere_is_shown() {
    let folder = friday("--players Ann --bot-count 1");
    let mut screen = open(&folder);
    folder.ok("match pick wake");
    screen.sees(&["Changed elsewhere", "pick 2 of 20"]);
}

#[test]
fn nothing_of_one_seat_outlives_the_hand_over() {
    let folder = friday("--players Ann,Ben");
    let mut screen = open(&folder);
    let hides_the_pick = |screen: &mut Terminal| {
        assert!(!screen.shown().to_lowercase().contains("wake"), "{}", screen.shown());
    };
    hides_the_pick(screen.sees(&["Pass the keyboard to Ann"]).type_keys("\r:C/"));
    screen.key("y").sees(&["Wake the Old Wood"]).type_keys(":pik wake\r");
    screen.sees(&["'pick'"]).type_keys("\x15pick wake\r");
    hides_the_pick(screen.sees(&["Pass the keyboard to Ben"]));
    hides_the_pick(screen.type_keys("y:show --as Ann\r").sees(&["only their own cards"]));
    hides_the_pick(screen.key(ESC).key(":").key(UP).key(UP).key("\x15"));
    hides_the_pick(screen.type_keys("log\r").sees(&["match pick"]));
    hides_the_pick(screen.key(ESC).key("L").sees(&["Ann picks."]));
    hides_the_pick(screen.key(ESC).key("-").sees(&["Pass the keyboard to Ann", "taken back"]));
    hides_the_pick(screen.key("+").sees(&["Pass the keyboard to Ben"]));
}

#[test]
fn a_rite_that_cannot_be_placed_says_the_true_reason() {
    let (folder, mut screen) = with_own_set("", "restrictions = [\"no Hex\"]", "Ann,Ben");
    let before = folder.read(FILE);
    screen.key("\x1b[F").key("\r").sees(&["cannot go on Salt, which says"]);
    screen.key("\x1b[H").key(DOWN).key("\r").sees(&["and Salt is Common"]);
    assert_eq!(folder.read(FILE), before);
}

#[test]
fn a_ritual_is_built_rite_by_rite_and_aimed() {
    let (folder, mut screen) = with_own_set("\"opponent loses 1\"", "", "Ann,Ben,Cy");
    screen.key("\x1b[F").sees(&["The ritual would be at 1."]).key("\r").sees(&["Ritual on Salt"]);
    screen.type_keys("c\r").sees(&["Who loses points?"]).key(ESC).sees(&["Ready-made"]);
    screen.type_keys("c\r").sees(&["Who loses points?"]).type_keys("u\r").sees(&["Ready-made"]);
    screen.type_keys("c\r").key(DOWN).key("\r").sees(&["on Salt: 1 point"]);
    let log = folder.json("match log --last 1");
    assert!(log["steps"][0]["command"].as_str().unwrap().contains("--target"), "{log}");
}

#[test]
fn whoever_loses_points_may_be_named() {
    let (folder, mut screen) = with_own_set("\"opponent loses 1\"", "", "Cy,Ann,Ben");
    screen.key("\x1b[F").key("\r").type_keys("c\r").sees(&["Who loses points?"]);
    screen.type_keys("anm\r").sees(&["Did you mean \"Ann\"?"]);
    screen.key(ESC).type_keys("Cy\r").sees(&["on Salt: 1 point"]);
    has(&folder.ok("match log --last 1"), &["--target Cy"]);
}

#[test]
fn enter_ticks_until_a_choice_has_enough() {
    let (_folder, mut screen) = with_own_set("\"discard 2\"", "", "Ann,Ben");
    screen.sees(&["Enter cast"]).key("\r").sees(&["Enter tick it"]);
    screen.key("\r").sees(&["Enter untick it"]).key(DOWN).key("\r").sees(&["choose the 2 ticked"]);
}

#[test]
fn choices_are_ticked_and_an_opponent_gets_the_keyboard_for_theirs() {
    let (folder, mut screen) = with_own_set("\"scry 3\", \"opponent discards 1\"", "", "Ann,Ben");
    screen.key("\x1b[F").key("\r").sees(&["Enter choose none"]);
    screen.key(" ").key(DOWN).key(" ").sees(&["choose the 2 ticked"]).key("\r");
    screen.sees(&["Pass the keyboard", "puts 2 at the bottom"]).key("y").sees(&["discard 1 card"]);
    screen.key("\r").sees(&["Pass the keyboard"]).key("y").sees(&["Ritual on Salt"]);
    assert_eq!(folder.json("match show")["choice"], json!(null));
}

#[test]
fn random_keys_pastes_and_resizes_leave_a_sound_match() {
    let effects = "\"scry 2\", \"draw 1\", \"opponent loses 1\"";
    let (folder, mut screen) = with_own_set(effects, "", "Ann,Ben,Cy");
    let keys: Vec<char> = "ceyyyyrofLC/:-+?  1é字\t\r\r\r\r\r\r\x7f".chars().collect();
    let codes = [UP, DOWN, DOWN, "\x1b[C", "\x1b[D", "\x1b[F", "\x1b[6~", "\x1b[1;2B"];
    let mut random = rand::rngs::StdRng::seed_from_u64(13);
    let steps = || folder.json("match log --last 999")["steps"].as_array().unwrap().len();
    let drafted = steps();
    for _ in 0..800 {
        match random.random_range(0..100) {
            0..=2 => screen.resize(random.random_range(60..140), random.random_range(20..50)),
            3..=5 => screen.key(&paste("- one\n\u{202e}🕯️")),
            6..=30 => screen.key(codes.choose(&mut random).unwrap()),
            31..=55 => screen.key(ESC),
            _ => screen.key(&keys.choose(&mut random).unwrap().to_string()),
        };
    }
    screen.press("\x03").ends_with(0);
    folder.ok("match check");
    assert!(steps() > drafted + 10);
}

#[test]
fn cards_that_are_only_looked_at_take_one_key() {
    let (folder, mut screen) = with_own_set("\"look at the top 2 cards\"", "", "Ann,Ben");
    screen.key("\x1b[F").key("\r").sees(&["You see", "Enter go on"]).key(" ").key("\r");
    screen.sees(&["Ready-made"]);
    assert_eq!(folder.json("match show")["choice"], json!(null));
}

#[test]
fn turns_that_are_too_long_to_tell_get_a_line_each() {
    let folder = friday("--players Ann --bot-count 3 --set second");
    let mut screen = open(&folder);
    draft(&mut screen);
    let is_brief = (0..6).any(|_| screen.type_keys(":pass\r").shown().contains("Press L for"));
    assert!(is_brief, "{}", screen.shown());
    let shown = screen.shown();
    for bot in 1..=3 {
        assert!(shown.contains(&format!("Bot {bot}'s turn, ")), "{shown}");
    }
}

#[test]
fn at_the_hand_over_a_waiting_key_opens_no_command_line() {
    let (folder, mut screen) = with_own_set("", "", "Ann,Ben");
    screen.type_keys("e\r").sees(&["Pass the keyboard"]);
    let before = folder.read(FILE);
    assert!(!screen.type_keys("uy").sees(&["e end turn"]).shown().contains("coven u"));
    screen.type_keys("e\rUndo\r").sees(&["The last move is taken back"]);
    assert_eq!(folder.read(FILE), before);
}

#[test]
fn a_ritual_that_would_do_nothing_is_not_the_first_thing_on_offer() {
    let (_folder, mut screen) = with_own_set("\"lose 1\"", "", "Ann,Ben");
    screen.sees(&["▸ End the turn", "No ritual of this hand"]);
}

#[test]
fn a_ritual_too_long_for_its_panel_still_adds_up() {
    let effects =
        Vec::from_iter((20..28).map(|n| format!("\"gain 1 if at least {n} cards in hand\"")));
    let (_folder, mut screen) =
        with_own_set(&effects.join(","), "bonuses = [\"ignores rarity\"]", "Ann,Ben");
    for _ in 0..3 {
        screen.key("\x1b[F").key("\r");
    }
    let shown = screen.key("\x1b[F").sees(&["So far"]).shown();
    let row = shown.lines().find(|row| row.contains("more  ") && row.contains("│ …"));
    assert!(row.is_some_and(|row| row.ends_with("3 │")), "{shown}");
}

#[test]
fn a_yes_in_full_at_the_hand_over_ends_no_turn() {
    let (folder, mut screen) = with_own_set("", "", "Ann,Ben");
    screen.type_keys("e\r").sees(&["Pass the keyboard"]);
    let before = folder.read(FILE);
    screen.type_keys("yes\r").sees(&["e end turn"]);
    assert_eq!(folder.read(FILE), before);
}

#[test]
fn a_card_that_is_named_without_the_colon_is_picked_and_its_letters_are_no_keys() {
    let folder = friday("--players Ann --bot-count 1");
    let mut screen = open(&folder);
    screen.type_keys("wake the old wood\r").sees(&["pick 2 of 20"]);
    assert!(folder.ok("match log").contains("Wake the Old Wood"));
    let before = folder.read(FILE);
    screen.type_keys("a saucer of quince\r").sees(&["a saucer of quince", "pick 2 of 20"]);
    assert_eq!(folder.read(FILE), before);
}

#[test]
fn the_end_of_a_turn_may_be_typed_in_full() {
    let (folder, mut screen) = with_own_set("", "", "Ann --bot-count 1");
    for (typed, round) in [("end turn\r", 2), (":end\r", 3)] {
        screen.type_keys(typed).sees(&[&format!("round {round}"), "e end turn"]);
        assert_eq!(folder.json("match log --last 1")["steps"][0]["command"], "match pass");
    }
}

#[test]
fn a_target_among_a_new_matchs_house_rules_is_played_to() {
    let folder = Folder::new();
    let mut screen = Terminal::open(&folder, "match play");
    screen.sees(&["Who plays"]).type_keys("Ann\r1\r\t\t\ttarget = 12\r").sees(&["draft, pick 1"]);
    assert!(folder.read("matches/match-1.toml").contains("target = 12"));
}

#[test]
fn a_key_that_also_begins_a_cards_name_waits_to_see_which_it_is() {
    let (folder, screen) = with_own_set("", "bonuses = [\"ignores rarity\"]", "Ann,Ben");
    drop(screen);
    let names = [
        ("uncommon 1", "Eels"),
        ("uncommon 2", "Yew End"),
        ("uncommon 3", "Moth Under Glass"),
        ("common ", "Quince "),
        ("unique 1", "Cast a Net"),
    ];
    names.iter().for_each(|(old, new)| folder.write(FILE, folder.read(FILE).replace(old, new)));
    let mut screen = open(&folder);
    screen.key("y").sees(&names.map(|(_, new)| new));
    let before = folder.read(FILE);
    for name in ["eels", "clear", "use", "yew", "moth", "under", "quince"] {
        screen.type_keys(name).sees(&[&format!("coven {name}"), "Ben to play"]).key(ESC);
        assert_eq!(folder.read(FILE), before, "{name}");
    }
    screen.type_keys("end\r").sees(&["could be Yew End, or the end of the turn"]).key(ESC);
    screen
        .key("e")
        .sees(&["Enter for the key e (end turn)"])
        .key("\r")
        .sees(&["Pass the keyboard"]);
    screen.type_keys("u\ry").key(&paste("Yew")).sees(&["coven Yew"]).key(ESC);
    screen.type_keys("cast a net\r").sees(&["So far"]);
}

#[test]
fn a_match_that_is_begun_elsewhere_is_named_and_follows_one_that_is_over() {
    let folder = friday("--players Ann,Ben --score-pad");
    let mut screen = open(&folder);
    folder.ok("match new Other --players Cy,Di --score-pad");
    screen.sees(&["Another match, other, was opened elsewhere", "Ann"]);
    folder.ok("match use Friday");
    screen.type_keys("Ann 30\r").sees(&["Ann wins"]);
    folder.ok("match new Rematch --players Eve,Flo --score-pad");
    screen.sees(&["This is now rematch", "Flo"]);
}

#[test]
fn a_pasted_command_does_not_show_the_programs_name_twice() {
    let folder = friday("--players Ann,Ben --score-pad");
    let mut screen = open(&folder);
    screen.key(":").key(&paste("$ coven match score Ann 4")).sees(&["$ coven match score Ann 4"]);
    assert!(!screen.shown().contains("coven $"));
    screen.key("\r");
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([4, 0]));
}

#[test]
fn the_glossary_says_what_a_designers_own_words_leave_out() {
    let folder = Folder::new();
    let cards = "A,common,1,Your next Rite is worth 1 more.\n\
                 B,common,1,The player with the most points loses 2.\n";
    folder.write("set.csv", format!("name,rarity,points,effect\n{cards}"));
    folder.write("rest.csv", card_list([1, 2, 3, 4], 1));
    folder.ok("match new M --players Ann,Ben --set set.csv --set rest.csv");
    let mut screen = Terminal::open(&folder, "match play");
    screen.sees(&["q quit"]).resize(200, 60).key("?");
    screen.sees(&["ends with this turn", "All who tie for it"]);
}

#[test]
fn a_ready_made_ritual_that_draws_stops_for_the_new_card_and_is_explained_afterwards() {
    let (folder, mut screen) = with_own_set(
        "\"draw 1\", \"gain 1\"",
        "bonuses = [\"ignores rarity\"]",
        "Ann --bot-count 1",
    );
    let mut second = open(&folder);
    screen.sees(&["Enter place the first"]).key("\r").sees(&["So far", "+ new · deck", "│ +"]);
    second.sees(&["So far", "+ new · deck"]);
    let is_marked = |row: &&str| row.chars().nth(3) == Some('+');
    assert_eq!(screen.shown().lines().filter(is_marked).count(), 1, "{}", screen.shown());
    assert!(folder.ok("match log --last 1").contains("match place"));
    screen.type_keys("c\rL").sees(&["Card", "For", "Total"]);
}

#[test]
fn a_cards_name_that_matches_nothing_gives_way_to_the_next() {
    let folder = friday("--players Ann --bot-count 1");
    let mut screen = open(&folder);
    screen.type_keys("3\r").sees(&["no Rite", "pick 1 of 20"]);
    screen.type_keys("wake the zzz\r").sees(&["no Rite"]);
    screen.type_keys("wake the old\r").sees(&["pick 2 of 20"]);
}

#[test]
fn backspace_takes_a_rite_out_of_a_ritual_and_a_refused_command_gives_way() {
    let folder = friday("--players Tom,Ann --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("rchimney\rsunwise\rsunwise\r").sees(&["Rite 3"]).key(ESC).key("\x7f");
    assert!(!screen.sees(&["Rite 2", "(no more)"]).shown().contains("Rite 3"));
    screen.key("\r").sees(&["Tom casts Stir Sunwise on"]);
    screen.type_keys(":score Zed 3\r").sees(&["Zed"]).type_keys("coven match score Ann 3\r");
    screen.sees(&["Ann: 0 → 3"]);
}

#[test]
fn a_rite_for_another_ingredient_waits_for_the_open_ritual() {
    let (_folder, mut screen) = with_own_set("", "", "Ann,Ben");
    screen.key("\x1b[F").key("\r").sees(&["Ritual on Salt"]);
    screen.type_keys(":uncommon 1\r").sees(&["cast the open ritual first"]);
}

#[test]
fn a_word_that_begins_with_a_key_is_typed_to_its_end() {
    let folder = friday("--players Ann --bot-count 1");
    let mut screen = open(&folder);
    screen.type_keys("Cxyzzy\r").sees(&["no Rite in the pack matches"]).key(ESC);
    screen.type_keys("qui").sees(&["coven qui"]);
}

#[test]
fn a_new_match_takes_a_set_of_ones_own() {
    let folder = Folder::new();
    let set = folder.ok("set export --set second").replace("second edition", "my edition");
    folder.write(
        "my  set.toml",
        set + "\n[[rites]]\nname = 'Hum'\nrarity = 'rare'\ntext = 'Sing.'\n",
    );
    let mut screen = Terminal::open(&folder, "match play");
    screen.sees(&["Who plays"]).type_keys("Ann\r1\rown\r").sees(&["Its file"]);
    screen.type_keys("mine\r").sees(&["mine: there is no such file", "A new match"]);
    screen.type_keys("'my  set.toml'\r").sees(&["free text on 1 card"]);
    screen.sees(&["draft, pick 1 of 20"]);
    screen.type_keys("m\r").sees(&["A set of your own", "Its file"]);
    has(&folder.ok("match list --json"), &["my edition"]);
}

#[test]
fn several_cards_at_once_and_a_card_that_is_not_held_are_told_what_to_type() {
    let folder = friday("--players Ann --bot-count 1");
    let mut screen = open(&folder);
    draft(&mut screen);
    let hand = each(&folder.json("match show")["hand"], "name");
    let [one, two] = [0, 1].map(|at| hand[at].as_str().unwrap().to_owned());
    screen.press(&paste(&format!("{one} + {two}"))).key("\r").sees(&["several cards", "cast --on"]);
    screen.key(ESC).press(&paste("Quench the Zither")).key("\r").sees(&["no Rite in the hand"]);
    screen.key(ESC).press(&paste("Undo 2")).key("\r").sees(&["'undo'"]);
}

#[test]
fn a_misspelt_card_whose_first_word_is_like_a_verb_is_taken_for_the_card() {
    let folder = Folder::new();
    folder.ok("match new Cat --players Ann --bot-count 3 --seed f");
    let mut screen = open(&folder);
    screen.press(&paste("cats cradel")).key("\r").sees(&["Did you mean \"Cat's Cradle\"?"]);
    screen.key(ESC).press(&paste("pikc cradle")).key("\r").sees(&["'pick'"]);
}
