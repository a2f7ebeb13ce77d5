//! The match's keys. The footer, the help and the keyboard all read one list.

use crate::card_game::Match;
use crate::form::matches::{OUT, POINTS, PadForm, RITUAL};
use crate::view::{Grid, Page, Tone};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    NoMatch,
    Unreadable,
    HandOver,
    Draft,
    Play,
    Pad,
    Over,
}

#[derive(Clone, Copy)]
pub enum Deed {
    Cast,
    EndTurn,
    Mark(&'static PadForm),
    Finish,
    TakeTheSeat,
    Cards,
    Lately,
    Find,
    Matches,
    NewMatch,
    /// Opens the command line, with this typed already.
    Type(&'static str),
    Undo,
    Redo,
    Help,
    Quit,
}

pub struct Key {
    pub key: char,
    pub label: &'static str,
    pub deed: Deed,
    stages: &'static [Stage],
    help: &'static str,
}

use Stage::{Draft, HandOver, NoMatch, Over, Pad, Play, Unreadable};

const ALWAYS: &[Stage] = &[NoMatch, Unreadable, HandOver, Draft, Play, Pad, Over];
const SEATED: &[Stage] = &[NoMatch, Unreadable, Draft, Play, Pad, Over];

const IN_A_MATCH: &[Stage] = &[HandOver, Draft, Play, Pad, Over];

fn key(
    key: char,
    label: &'static str,
    deed: Deed,
    stages: &'static [Stage],
    help: &'static str,
) -> Key {
    Key { key, label, deed, stages, help }
}

/// Those that make a move.
pub fn doing() -> Vec<Key> {
    vec![
        key('c', "cast", Deed::Cast, &[Play], "Score the open ritual as it is"),
        key('e', "end turn", Deed::EndTurn, &[Play], "Score any open ritual, and pass"),
        key('r', "ritual", Deed::Mark(&RITUAL), &[Pad], "Score pad: work out a ritual"),
        key('o', "out of cards", Deed::Mark(&OUT), &[Pad], "Score pad: a deck is empty"),
        key(
            'f',
            "finish",
            Deed::Finish,
            &[Pad],
            "Score pad, under finish_round: the last round is over",
        ),
        key('y', "yes", Deed::TakeTheSeat, &[HandOver], "Take the keyboard, when it is passed"),
    ]
}

pub fn general() -> Vec<Key> {
    vec![
        key(':', "command", Deed::Type(""), SEATED, "Any command; `match` may be left out"),
        key('u', "undo", Deed::Undo, IN_A_MATCH, "Take back a move, and any bots' answers"),
        key('U', "redo", Deed::Redo, IN_A_MATCH, "Make it again"),
        key('?', "help", Deed::Help, ALWAYS, "This page"),
        key('q', "quit", Deed::Quit, ALWAYS, "Leave; every move is saved already"),
        key('L', "lately", Deed::Lately, IN_A_MATCH, "All that has happened in the last turns"),
        key('C', "cards", Deed::Cards, &[Draft, Play], "Read every card in sight, with discards"),
        key('m', "matches", Deed::Matches, ALWAYS, "Begin a new match, or open another"),
        key('/', "find", Deed::Find, &[Draft, Play], "Go to a card by its name or type"),
    ]
}

impl Key {
    pub fn is_for(&self, stage: Stage) -> bool {
        self.stages.contains(&stage)
    }
}

/// What Enter does where there is no turn to say so.
pub fn likeliest(stage: Stage) -> Option<(&'static str, Deed)> {
    match stage {
        NoMatch => Some(("begin a match", Deed::NewMatch)),
        Over => Some(("begin another match", Deed::NewMatch)),
        Unreadable => Some(("bring back the last save", Deed::Type("match recover"))),
        Pad => Some(("write down points", Deed::Mark(&POINTS))),
        HandOver | Draft | Play => None,
    }
}

pub fn for_letter(letter: char, stage: Stage) -> Option<Key> {
    doing().into_iter().chain(general()).find(|key| key.key == letter && key.is_for(stage))
}

pub const UNDO: &str = "undo";
pub const REDO: &str = "redo";

/// Some keys may be typed in full, as the footer words them.
pub fn for_word(typed: &str, stage: Stage) -> Option<Deed> {
    let letter = match typed.to_lowercase().as_str() {
        UNDO => 'u',
        REDO => 'U',
        "end" | "end turn" => 'e',
        "quit" | "exit" => 'q',
        "help" => '?',
        _ => return None,
    };
    for_letter(letter, stage).map(|key| key.deed)
}

pub fn help(game: Option<&Match>) -> Page {
    let mut page = Page::default();
    let is_a_pad = game.is_some_and(|game| game.score_pad);
    let aim = match is_a_pad {
        true => "Play with real cards, and write down each ritual's points here.",
        false => {
            "Draft 20 Rites. Then, on your turn, place Rites on an Ingredient of their rarity and cast them as a ritual."
        }
    };
    page.labelled(Tone::Plain, "", format!("{aim} The first to reach the target wins."));
    page.blank();
    let mut grid = Grid::new(&["", "~"]);
    let cursor: &[(&str, &str)] = if is_a_pad {
        &[
            ("↑↓", "Choose a player"),
            ("7, -2", "Write down their points"),
            ("Ann 7", "Write down anybody's; several with commas between"),
            ("Esc", "Go back"),
        ]
    } else {
        &[
            ("↑↓", "Choose a ready-made ritual, a card or an option"),
            ("←→", "Choose an Ingredient in the Cauldron"),
            ("Enter", "Pick, place or cast it, as the footer says"),
            ("Space", "Tick, where a card asks for several"),
            ("Esc", "Go back"),
        ]
    };
    cursor.iter().for_each(|(key, help)| grid.row([key, help].map(ToString::to_string)));
    let is_of_use = |key: &Key| if is_a_pad { key.is_for(Pad) } else { key.stages != [Pad] };
    for Key { key, help, .. } in doing().into_iter().chain(general()).filter(is_of_use) {
        grid.row([key.to_string(), help.to_owned()]);
    }
    page.grid(grid);
    page.line("Since names are typed too, a key that makes or undoes a move waits for Enter.");
    if let Some(game) = game {
        page.blank();
        page.toned(Tone::Title, "The words on these cards");
        for (word, meaning) in game.set.glossary() {
            page.line(format!("{word}: {meaning}"));
        }
    }
    page
}
