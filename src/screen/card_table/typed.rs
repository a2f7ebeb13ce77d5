//! What is typed after `:`, where the word `match` may be left out.

use crate::base::Code;
use crate::base::names::nearest;
use crate::card_game::{Sight, Standing};
use crate::command::{Parsed, Parser};

/// Here `undo` is the match's, and a bare name is a card to pick, discard, choose or cast.
pub fn in_full(
    typed: &[String],
    standing: Option<&Standing<'_>>,
    parser: &mut Parser,
) -> Vec<String> {
    let after = |head: &str, rest: &[String]| -> Vec<String> {
        head.split(' ').map(str::to_owned).chain(rest.iter().cloned()).collect()
    };
    let mut is_a_command = |head: &str| {
        let asking = typed.iter().take(1).cloned().chain(["--help".to_owned()]);
        let words: Vec<String> = head.split_whitespace().map(Into::into).chain(asking).collect();
        matches!(parser.parse(&words), Ok(Parsed::Help(_)))
    };
    let table = standing.and_then(Standing::table);
    // With the tool's own cards there is nothing to write down, so `score` is the calculator.
    let is_general = |first: &String| {
        first == "help" || first.starts_with('-') || (first == "score" && table.is_some())
    };
    if typed.first().is_none_or(is_general) {
        return typed.to_vec();
    }
    if is_a_command("match") {
        return after("match", typed);
    }
    let Some(table) = table.filter(|_| !is_a_command("")) else { return typed.to_vec() };
    let (name, sight) = (typed.join(" "), table.sight(table.mover()));
    match verb_for(&name, &sight) {
        // The parser then says which verb was meant.
        _ if is_a_slip_for_a_verb(&name, &sight) => after("match", typed),
        Some(verb) => after(verb, &[name]),
        None => typed.to_vec(),
    }
}

fn is_a_slip_for_a_verb(typed: &str, sight: &Sight<'_>) -> bool {
    let first = typed.split(' ').next().unwrap_or_default();
    let rite = sight.set.find_rite("", typed, sight.set.rite_ids());
    sight.choice().is_none()
        && rite.is_err_and(|error| error.code == Code::NotFound)
        && nearest(first, ["pick", "place", "cast", "discard", "pass"]).is_some()
}

fn verb_for(name: &str, sight: &Sight<'_>) -> Option<&'static str> {
    if sight.choice().is_some() {
        Some("match choose")
    } else if !sight.pack.is_empty() {
        Some("match pick")
    } else if sight.must_discard() > 0 {
        Some("match discard")
    } else {
        // For a slip, the refusal to cast says which card was meant.
        let in_hand = sight.hand.iter().map(|id| sight.set[*id].name.as_str());
        let is_a_card = sight.set.find_rite("", name, sight.hand.iter().copied()).is_ok();
        (is_a_card || nearest(name, in_hand).is_some()).then_some("match cast")
    }
}
