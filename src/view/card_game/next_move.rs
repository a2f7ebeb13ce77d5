//! Who is to move in a match, and what they can do.

use crate::base::Remedy;
use crate::base::text::{counted, join};
use crate::card_game::{Choice, IngredientId, Move, Offer, Phase, Seat, Sight, Standing};
use crate::view::{Grid, Page, Tone};
use std::collections::BTreeSet;

/// What only the mover may know is shown if they are the `viewer`.
pub fn next(standing: &Standing<'_>, viewer: Option<Seat>, page: &mut Page) {
    let table = match standing.table() {
        _ if standing.board().end.is_some() => return,
        Some(table) => table,
        None => {
            let finish = standing.board().closing.then_some(Remedy::FinishRound);
            return page.next([Remedy::WriteScore, finish.unwrap_or(Remedy::OpenMatchScreen)]);
        }
    };
    let sight = table.sight(table.mover());
    let (name, is_private) = (table.board.name(sight.seat), viewer == Some(sight.seat));
    if let Some(choice) = sight.choice() {
        let is_hidden = choice.is_from_hand() && !is_private;
        let question =
            if is_hidden { "a card in their hand".to_owned() } else { choice.question(sight.set) };
        page.labelled(Tone::Notice, "Choice:  ", format!("{name}, for {question}"));
        if is_private || !choice.is_secret() {
            page.grid(options(&sight, choice));
        }
        if choice.most == 0 {
            page.toned(Tone::Faint, "To go on, name no option.");
        } else if choice.least == 0 {
            page.toned(Tone::Faint, "For none of them, name no option.");
        }
        return page.next([Remedy::MakeChoice]);
    }
    let open = sight.open_ritual();
    let state = match &open {
        Some(open) if is_private => {
            format!(
                ", with {} so far on {}",
                counted(open.points, "point"),
                sight.set[open.on].name
            )
        }
        Some(open) => format!(", with a ritual open on {}", sight.set[open.on].name),
        None if sight.must_discard() > 0 => {
            format!(", who must discard {}", counted(sight.must_discard(), "card"))
        }
        None => String::new(),
    };
    page.labelled(Tone::Notice, "Turn:    ", format!("{name}{state}"));
    if is_private && table.phase() == Phase::Play && open.is_none() && !sight.can_place() {
        nothing_fits(&sight, page);
    }
    let mut moves = Vec::new();
    for step in sight.legal_moves() {
        let remedies: &[Remedy] = match step {
            Move::Pick(_) => &[Remedy::PickRite],
            Move::Place { .. } if open.is_some() => &[Remedy::PlaceRite],
            Move::Place { .. } => &[Remedy::CastRitual, Remedy::PlaceRite],
            Move::Cast { .. } => &[Remedy::CastOpenRitual],
            Move::Choose(_) => &[Remedy::MakeChoice],
            Move::Discard(_) => &[Remedy::Discard],
            Move::Pass => &[Remedy::Pass],
        };
        if !moves.ends_with(remedies) {
            moves.extend_from_slice(remedies);
        }
    }
    page.next(moves);
}

fn options(sight: &Sight<'_>, choice: &Choice<'_>) -> Grid {
    let (set, mut grid) = (sight.set, Grid::new(&[">", "Option~", "~"]));
    for ((number, label), offer) in (1..).zip(choice.labels(set, sight.board)).zip(&choice.options)
    {
        let about = match *offer {
            Offer::Rite(id) => {
                let rite = &set[id];
                let parts = [
                    rite.rarity.label(),
                    rite.type_line(),
                    counted(rite.points, "pt"),
                    rite.rules_text(),
                ];
                join(parts.iter().filter(|part| !part.is_empty()), " · ")
            }
            Offer::Ingredient(_, id) => {
                format!("{} · {}", set[id].rarity.label(), set[id].rules_text())
            }
            Offer::Player(seat) => {
                let (points, hand) = (sight.board.points[seat], sight.hand_size(seat));
                format!("{}, {} in hand", counted(points, "point"), counted(hand, "card"))
            }
            Offer::Action(..) | Offer::Type(_) | Offer::Rarity(_) => String::new(),
        };
        grid.row([format!("{number}"), label, about]);
    }
    grid
}

/// Says why, for each Ingredient that has the rarity of a Rite in the hand.
fn nothing_fits(sight: &Sight<'_>, page: &mut Page) {
    let set = sight.set;
    let reason = |on: IngredientId| {
        let rite = sight.hand.iter().find(|rite| set.rarities_fit(on, **rite))?;
        sight.why_not(on, *rite).map(|why| why.message)
    };
    let reasons: BTreeSet<String> = sight.usable().filter_map(reason).collect();
    if reasons.is_empty() && !sight.hand.is_empty() {
        page.toned(
            Tone::Faint,
            "No Ingredient in the Cauldron has the rarity of a Rite in the hand.",
        );
    }
    for reason in reasons {
        page.toned(Tone::Faint, reason);
    }
}
