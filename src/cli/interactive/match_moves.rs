//! What `match play` offers: each pick, discard and ritual, or the marks on a score pad.

use super::ask::Ask;
use super::screen::{Fixed, command};
use crate::base::Result;
use crate::base::text::{counted, join};
use crate::card_game::bots::each_ritual;
use crate::card_game::{IngredientId, RiteId, Ritual, Seat, Set, Sight, Standing};
use crate::command::words;
use crate::view::card_game::rite_line;
use std::cmp::Reverse;

pub enum Choice {
    Run(Vec<String>),
    /// A ritual that takes `loss` points from an opponent who is yet to be named.
    Aim {
        head: Vec<String>,
        rites: Vec<String>,
        loss: u32,
    },
    NewMatch,
}

pub fn run<'a>(verb: &str, values: impl IntoIterator<Item = &'a str>) -> Choice {
    let values: Vec<String> = values.into_iter().map(str::to_owned).collect();
    Choice::Run(words::assembled(&command("match", [verb]), &values, &[]))
}

pub fn moves(sight: &Sight<'_>) -> (Vec<(String, Choice)>, Vec<Fixed<Choice>>) {
    let set = sight.set;
    let each = |verb: &str, label: &str, rites: &[RiteId]| {
        set.in_order(rites)
            .map(|rite| (format!("{label}{}", rite_line(rite)), run(verb, [&*rite.name])))
            .collect()
    };
    if !sight.pack.is_empty() {
        return (each("pick", "", sight.pack), Vec::new());
    }
    if sight.must_discard() > 0 {
        return (each("discard", "Discard ", sight.hand), Vec::new());
    }
    let mut rituals = Vec::new();
    each_ritual(sight, |ritual| {
        rituals.push((Reverse(ritual.worth().points), ritual.rites.to_vec(), ritual.on))
    });
    rituals.sort();
    rituals.dedup();
    let rituals = rituals.into_iter().map(|(_, rites, on)| ritual(set, on, &rites));
    (rituals.collect(), vec![('0', "End the turn", run("pass", []))])
}

fn ritual(set: &Set, on: IngredientId, rites: &[RiteId]) -> (String, Choice) {
    let worth = Ritual { set, on, rites }.worth();
    let extras = [(worth.draws, "draw "), (worth.opponent_loses, "foe -")];
    let extras = extras.into_iter().filter(|(count, _)| *count > 0);
    let extras = join(extras.map(|(count, what)| format!(", {what}{count}")), "");
    let (on, rites) = (&set[on].name, set.names(rites));
    let label = format!("{}{extras} on {on}: {}", counted(worth.points, "pt"), rites.join(" + "));
    let head = [command("match cast", []), words::option("on", on)].concat();
    match worth.opponent_loses {
        0 => (label, Choice::Run(words::assembled(&head, &rites, &[]))),
        loss => (label, Choice::Aim { head, rites, loss }),
    }
}

/// Asks who takes the `loss`, and gives the option that says so.
pub fn target(ask: &mut Ask, standing: &Standing<'_>, loss: u32) -> Result<Vec<String>> {
    let board = standing.board();
    let mut opponents: Vec<Seat> = board.opponents(standing.turn().unwrap_or_default()).collect();
    opponents.sort_by_key(|seat| Reverse(board.points[*seat]));
    let named = |seat: Seat| (format!("{} ({})", board.name(seat), board.points[seat]), seat);
    let prompt = format!("Who loses {}", counted(loss, "point"));
    let seat = ask.choose(&prompt, opponents.into_iter().map(named).collect())?;
    Ok(words::option("target", board.name(seat)))
}

/// What can be written on a score pad.
pub fn marks(standing: &Standing<'_>) -> Vec<(String, Choice)> {
    let board = standing.board();
    let names = || board.still_in().map(|seat| board.name(seat));
    let scores = names().map(|name| (format!("{name} scores"), run("score", [name])));
    let finish = board.closing.then(|| ("The round is played out".to_owned(), run("finish", [])));
    let outs = names().map(|name| (format!("{name} has no card to draw"), run("out", [name])));
    scores.chain(finish).chain(outs).collect()
}
