//! Commands that people guess from the others, and what to type in their place.

use crate::base::names::nearest;
use crate::base::text::listed;
use clap::{Arg, Command};

const MOST_LISTED: usize = 10;

/// Our word for a deed, and others' words for it.
const VERBS: [(&str, &[&str]); 3] = [
    ("add", &["new", "create", "make"]),
    ("edit", &["rename", "change", "update", "modify"]),
    ("remove", &["delete", "drop"]),
];

/// `note add TEXT`, after the pattern of `pact add`, without its `add`. A text of one word may be
/// the rest of a note that lacks its quotes.
pub fn mended(root: &Command, words: &[String]) -> Option<Vec<String>> {
    match without_flags(root, words).as_slice() {
        [(_, "note"), (at, "add"), (_, text), ..] if text.contains(' ') => {
            Some([words.get(..*at)?, words.get(at + 1..)?].concat())
        }
        _ => None,
    }
}

/// For `words` that are refused, and surely mean another command.
pub fn meant_instead(root: &Command, words: &[String]) -> Option<&'static str> {
    let names_a_note = |word: &str| word.contains(' ') || word.parse::<u32>().is_ok();
    let words = without_flags(root, words).into_iter().map(|(_, word)| word);
    match Vec::from_iter(words).as_slice() {
        ["play", ..] => Some(
            "For the role-playing game, use: coven table\nFor the card game, use: coven match play",
        ),
        ["match", "end", ..] => Some(
            "To end a turn, use: coven match pass\nTo end a score pad's last round, use: coven match finish",
        ),
        ["match", "rule" | "rules", ..] => {
            Some("To see or change them, use: coven match house-rules")
        }
        ["match", "amend", ..] => Some(
            "To take a move back, use: coven match undo\nOn a score pad that is not yet won, write the difference: coven match score Ann -10",
        ),
        ["prep", "add", "note", ..] => {
            Some("For a note that only the GM sees, use: coven note TEXT --secret")
        }
        ["score", _, .., points] if points.parse::<i32>().is_ok() => {
            Some("To write points on a score pad, use: coven match score NAME POINTS")
        }
        ["note" | "notes", "add", ..] => Some("To write a note, use: coven note \"Its text\""),
        ["note", "edit" | "change" | "remove" | "delete", note, ..] if names_a_note(note) => {
            Some("To change a note, use: coven notes edit\nTo remove one, use: coven notes remove")
        }
        ["rename", _, _, ..] | ["player", "rename", ..] => Some(
            "To rename the town, put its name in quotes: coven rename \"New Name\"\nTo rename a player, use: coven player edit NAME --name NEW",
        ),
        _ => None,
    }
}

/// What `command` takes in place of the word `typed`: the nearest, or else all, if they are few.
pub fn commands_for(command: &Command, typed: &str) -> Option<String> {
    let shown = command.get_subcommands().filter(|it| !it.is_hide_set());
    let names = Vec::from_iter(shown.map(Command::get_name));
    if let Some(name) = nearest(typed, names.iter().copied()) {
        return Some(format!("Did you mean '{name}'?"));
    }
    let names = Vec::from_iter(names.into_iter().filter(|name| *name != "help"));
    (names.len() <= MOST_LISTED)
        .then(|| format!("After '{}' comes {}.", command.get_name(), listed(names, "or")))
}

pub fn our_word_for(command: &Command, typed: &str) -> Option<&'static str> {
    let (ours, _) = VERBS.iter().find(|(_, others)| others.contains(&typed))?;
    command.find_subcommand(ours).map(|_| *ours)
}

/// The words that are neither flags nor the values of the program's own flags, with their places.
fn without_flags<'a>(root: &Command, words: &'a [String]) -> Vec<(usize, &'a str)> {
    let takes_a_value = |word: &String| {
        let is_it = |arg: &Arg| {
            arg.get_long().is_some_and(|long| *word == format!("--{long}"))
                || arg.get_short().is_some_and(|short| *word == format!("-{short}"))
        };
        root.get_arguments().any(|arg| arg.get_action().takes_values() && is_it(arg))
    };
    let is_a_flag = |word: &str| {
        let name = word.split_once('=').map_or(word, |(name, _)| name);
        name.starts_with('-') && !name.contains(' ') && name.parse::<i32>().is_err()
    };
    let is_a_value =
        |at: usize| at.checked_sub(1).and_then(|at| words.get(at)).is_some_and(takes_a_value);
    let all = words.iter().map(String::as_str).enumerate();
    all.filter(|(at, word)| !is_a_flag(word) && !is_a_value(*at)).collect()
}
