//! What is typed after `:`, where the word `match` may be left out.

use super::turn::fit;
use crate::base::names::{fold, nearest};
use crate::base::text::strings;
use crate::base::{Code, Result};
use crate::card_game::{IngredientId, RiteId, Sight, Standing};
use crate::command::words::Words;
use crate::command::{Parsed, Parser};
use std::cmp::Reverse;

const PLACE: &str = "match place";

/// Here `undo` is the match's, and a bare name is a card to pick, discard, choose or place,
/// on the `marked` Ingredient if that takes it.
pub fn in_full(
    typed: &[String],
    standing: Option<&Standing<'_>>,
    marked: Option<IngredientId>,
    parser: &mut Parser,
) -> Vec<String> {
    let after = |head: &str, rest: &[String]| -> Vec<String> {
        head.split(' ').map(str::to_owned).chain(rest.iter().cloned()).collect()
    };
    let Some(first) = typed.first() else { return Vec::new() };
    let table = standing.and_then(Standing::table);
    // With the tool's own cards there is nothing to write down, so `score` is the calculator.
    if first == "help" || first.starts_with('-') || (first == "score" && table.is_some()) {
        return typed.to_vec();
    }
    // A card may be called "Cast the Net Wide".
    let (name, sight) = (typed.join(" "), table.map(|table| table.sight(table.mover())));
    let opens_a_name = sight.as_ref().is_some_and(|sight| {
        let mut rites = sight.pack.iter().chain(sight.hand);
        typed.len() > 1 && rites.any(|id| fold(&sight.set[*id].name).starts_with(&fold(&name)))
    });
    // A match has no `amend`, and its refusal says what to do instead.
    if !opens_a_name && (first == "amend" || is_a_command("match", first, parser)) {
        return after("match", typed);
    }
    let Some(sight) = sight.filter(|_| opens_a_name || !is_a_command("", first, parser)) else {
        return typed.to_vec();
    };
    match verb_for(&name, &sight).or_else(|| looks_like_a_name(&name, parser).then_some(PLACE)) {
        // The parser then says which verb was meant.
        _ if is_a_slip_for_a_verb(&name, &sight) => after("match", typed),
        Some(PLACE) if let Some(on) = ingredient_for(&name, &sight, marked) => {
            after(PLACE, &[format!("--on={}", sight.set[on].name), name])
        }
        Some(verb) => after(verb, &[name]),
        None => typed.to_vec(),
    }
}

/// The refusal to place it lists the hand, which says more than that of an unknown command.
fn looks_like_a_name(typed: &str, parser: &mut Parser) -> bool {
    let Some((first, _)) = typed.split_once(' ') else { return false };
    first.starts_with(char::is_uppercase)
        && !["", "match"].iter().any(|head| is_a_command(head, &first.to_lowercase(), parser))
}

/// Several Rites of the hand, as a ready-made ritual lists them, do not say what to do with them.
pub fn refuse_several(typed: &str, sight: &Sight<'_>) -> Result<()> {
    let find = |name: &str| sight.set.find_rite("", name, sight.hand.iter().copied()).ok();
    let names = typed.replace(" and ", ",");
    let rites: Option<Vec<RiteId>> = names.split([',', '+']).map(find).collect();
    let is_one_answer = sight.choice().is_some() || find(typed).is_some();
    let Some(rites) = rites.filter(|rites| rites.len() > 1 && !is_one_answer) else {
        return Ok(());
    };
    let verb = if sight.must_discard() > 0 { "discard" } else { "cast --on INGREDIENT" };
    let together = Words::of(verb).values(sight.set.names(&rites)).line();
    refuse!(Usage, "that is several cards", "Name one at a time, or type: {together}")
}

/// Whether `word` can follow `head`, which may be empty.
pub fn is_a_command(head: &str, word: &str, parser: &mut Parser) -> bool {
    let words = strings(head.split_whitespace().chain([word, "--help"]));
    matches!(parser.parse(&words), Ok(Parsed::Help(_)))
}

fn is_a_slip_for_a_verb(typed: &str, sight: &Sight<'_>) -> bool {
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let rite = sight.set.find_rite("", typed, sight.set.rite_ids());
    // "cats cradel" is a slip for a card, and "cats tea leaves" for "cast".
    let held = || sight.pack.iter().chain(sight.hand).copied();
    let is_a_slip_for_a_card = nearest(typed, held().map(|id| sight.set[id].name.as_str()))
        .is_some()
        && !rest.is_empty()
        && sight.set.find_rite("", rest, held()).is_err();
    sight.choice().is_none()
        && !is_a_slip_for_a_card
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
        // For a slip, the refusal to place says which card was meant.
        let in_hand = sight.hand.iter().map(|id| sight.set[*id].name.as_str());
        let is_a_card = sight.set.find_rite("", name, sight.hand.iter().copied()).is_ok();
        (is_a_card || nearest(name, in_hand).is_some()).then_some(PLACE)
    }
}

/// Where none takes the Rite, one whose refusal says why.
fn ingredient_for(
    name: &str,
    sight: &Sight<'_>,
    marked: Option<IngredientId>,
) -> Option<IngredientId> {
    let rite = sight.set.find_rite("", name, sight.hand.iter().copied()).ok();
    let is_free = sight.open_ritual().is_none();
    let others = sight.cauldron.iter().filter(|_| is_free).map(|waiting| waiting.id);
    let all = marked.into_iter().chain(others);
    all.min_by_key(|on| Reverse(rite.map(|rite| fit(sight, *on, rite))))
}
