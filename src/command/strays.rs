//! A word that its command has no place for.

use clap::{Arg, Command};
use std::path::Path;

pub const A_SETS_FILE: &str = "A set's file comes after --set, and one to write after -o.";

/// The `words` as they were surely meant, if the `stray` among them leaves no doubt of that.
pub fn mended(command: &Command, words: &[String], stray: &str) -> Option<Vec<String>> {
    let joined = with_lists_joined(command, words);
    if joined.len() < words.len() {
        return Some(joined);
    }
    // As in `set check cards.xlsx`.
    let lacks_its_flag = words.windows(2).any(|pair| pair == ["set", command.get_name()])
        && is_a_set(command, stray)
        && !words.iter().any(|word| word.starts_with("--set"));
    let (before, after) = words.split_at_checked(words.iter().rposition(|word| word == stray)?)?;
    lacks_its_flag.then(|| [before, &["--set".to_owned()], after].concat())
}

/// The likely cause of the `stray`.
pub fn tip(command: &Command, words: &[String], stray: &str) -> Option<&'static str> {
    let follows_its_command = words.windows(2).any(|pair| pair == [command.get_name(), stray]);
    if stray.starts_with("--set") && command.get_name() == "play" {
        Some(
            "A match keeps the set that it was begun with: coven match new NAME --players A --bot-count 3 --set FILE",
        )
    } else if stray.starts_with('-') && command.get_name() == "amend" {
        Some(
            "After the step comes the whole command that takes its place.\nIn the card game, use: coven match undo",
        )
    } else if stray.starts_with('-') {
        None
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
        let takes_values = command.get_positionals().next().is_some();
        takes_values
            .then_some("That is one value too many. All of a text goes in one pair of quotes.")
    } else {
        Some("Text of several words goes in straight quotes: \"like this\".")
    }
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
