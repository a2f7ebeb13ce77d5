//! Asking for what `score` and the score pad cannot see.

use super::prompts::cancelled;
use crate::base::Result;
use crate::base::names::find;
use crate::base::text::{harmless, join};
use crate::card_game::Question;
use dialoguer::Input;

/// `None` if the answer is left open.
pub fn ask(question: &Question) -> Result<Option<u32>> {
    let read = |typed: &str| -> Result<Option<u32>, String> {
        let options = question.options.iter().map(|(label, answer)| (label.as_str(), *answer));
        let number = typed.trim().parse().ok();
        match number.filter(|number| question.takes(*number)) {
            _ if typed.trim().is_empty() => Ok(None),
            Some(number) => Ok(Some(number)),
            None if question.options.is_empty() => Err("Type a whole number.".to_owned()),
            None => find("answer", typed, options).map(Some).map_err(|error| error.hint),
        }
    };
    let options =
        join(question.options.iter().map(|(label, answer)| format!("{answer} {label}; ")), "");
    let prompt = format!("{} ({options}Enter if unknown)", question.text);
    let input = Input::<String>::new().with_prompt(harmless(&prompt)).allow_empty(true);
    let typed = input.validate_with(|typed: &String| read(typed).map(drop)).interact_text();
    Ok(read(&typed.map_err(|_| cancelled())?).unwrap_or_default())
}
