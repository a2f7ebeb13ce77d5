//! A word that its command has no place for.

use crate::base::names::nearest;
use crate::base::text::listed;
use clap::{Arg, Command};
use std::path::Path;

const MOST_LISTED: usize = 10;

const TO_WRITE_A_NOTE: &str = "To write a note, use: coven note \"Its text\"";

pub const A_SETS_FILE: &str = "A set's file comes after --set, and one to write after -o.";

/// The `words` as they were surely meant, if the `stray` among them leaves no doubt of that.
pub fn mended(command: &Command, words: &[String], stray: &str) -> Option<Vec<String>> {
    let joined = with_lists_joined(command, words);
    if joined.len() < words.len() {
        return Some(joined);
    }
    // As in `pact add`. A single word after it may be the rest of a note that lacks its quotes.
    if let Some((at, "add")) = first_of_a_note(command, words)
        && stray.contains(' ')
    {
        return Some([words.get(..at)?, words.get(at + 1..)?].concat());
    }
    // As in `set check cards.xlsx`.
    let lacks_its_flag = words.windows(2).any(|pair| pair == ["set", command.get_name()])
        && is_a_set(command, stray)
        && !words.iter().any(|word| word.starts_with("--set"));
    let (before, after) = words.split_at_checked(words.iter().rposition(|word| word == stray)?)?;
    lacks_its_flag.then(|| [before, &["--set".to_owned()], after].concat())
}

/// The likely cause, if the `stray` is not a flag.
pub fn tip(command: &Command, words: &[String], stray: &str) -> Option<&'static str> {
    let follows_its_command = words.windows(2).any(|pair| pair == [command.get_name(), stray]);
    if stray.starts_with('-') {
        None
    } else if let Some((_, "add")) = first_of_a_note(command, words) {
        Some(TO_WRITE_A_NOTE)
    } else if let Some((_, "edit" | "remove")) = first_of_a_note(command, words)
        && stray.parse::<u32>().is_ok()
    {
        Some("To change a note, use: coven notes edit\nTo remove one, use: coven notes remove")
    } else if words.windows(3).any(
        |it| matches!(it, [flag, _, word] if word == stray && list_flags(command).contains(flag)),
    ) {
        Some(
            "A list has commas between its names, as in Ann,Ben. A name with a space needs quotes.",
        )
    } else if is_a_set(command, stray) {
        Some(A_SETS_FILE)
    } else if follows_its_command {
        None
    } else if stray.contains(' ') {
        Some("That is one value too many. All of a text goes in one pair of quotes.")
    } else {
        Some("Text of several words goes in straight quotes: \"like this\".")
    }
}

/// The first word that `note` was given, with its place.
fn first_of_a_note<'a>(command: &Command, words: &'a [String]) -> Option<(usize, &'a str)> {
    let from_it = words.iter().map(String::as_str).enumerate().skip_while(|(_, it)| *it != "note");
    from_it.skip(1).find(|(_, it)| !it.starts_with('-')).filter(|_| command.get_name() == "note")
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

fn is_a_set(command: &Command, stray: &str) -> bool {
    command.get_arguments().any(|arg| arg.get_id() == "set") && Path::new(stray).is_file()
}

fn list_flags(command: &Command) -> Vec<String> {
    let lists = command.get_arguments().filter(|arg| arg.get_value_delimiter().is_some());
    lists.filter_map(Arg::get_long).map(|long| format!("--{long}")).collect()
}

/// `--players Ann, Ben` as `--players Ann,Ben`.
fn with_lists_joined(command: &Command, words: &[String]) -> Vec<String> {
    let (flags, mut joined) = (list_flags(command), Vec::<String>::new());
    for word in words {
        let goes_on = |list: &str| list.ends_with(',') || word.starts_with(',');
        match joined.as_mut_slice() {
            [.., flag, list] if flags.contains(flag) && goes_on(list) && !word.starts_with('-') => {
                list.push_str(word)
            }
            _ => joined.push(word.clone()),
        }
    }
    joined
}

/// A guess that surely means another command.
pub fn meant_instead(words: &[String]) -> Option<&'static str> {
    match Vec::from_iter(words.iter().map(String::as_str)).as_slice() {
        ["play", ..] => Some(
            "For the role-playing game, use: coven table\nFor the card game, use: coven match play",
        ),
        ["match", "end", ..] => Some(
            "To end a turn, use: coven match pass\nTo end a score pad's last round, use: coven match finish",
        ),
        ["match", "amend", ..] => Some(
            "To take a move back, use: coven match undo\nOn a score pad, write down the difference: coven match score Ann -10",
        ),
        ["prep", "add", "note", ..] => {
            Some("For a note that only the GM sees, use: coven note TEXT --secret")
        }
        ["notes", "add", ..] => Some(TO_WRITE_A_NOTE),
        ["score", _, .., points] if points.parse::<i32>().is_ok() => {
            Some("To write points on a score pad, use: coven match score NAME POINTS")
        }
        _ => None,
    }
}
