//! Each event of a match, in words.

use crate::base::text::{counted, listed};
use crate::card_game::{Ending, Event, Item};
use crate::view::{Page, Tone};

pub(super) fn narrate(events: &[Event], page: &mut Page) {
    let unnamed_picks = |(a, _): &(&Event, bool), (b, _): &(&Event, bool)| {
        [a, b].iter().all(|event| matches!(event, Event::RitePicked { rite: None, .. }))
    };
    // A ritual's own line says what it scored, and the next player's line that a turn is over.
    let (mut caster, mut shown) = (None, Vec::new());
    let mut is_settled = true;
    for event in events {
        let was_casting = caster.is_some();
        let is_implied = match event {
            Event::RitualCast { player, .. } => {
                caster = Some(player);
                false
            }
            Event::ScoreChanged { player, from, to } => {
                caster.take_if(|caster| *caster == player).is_some() || from == to
            }
            Event::TurnPassed { cast, .. } => *cast,
            _ => false,
        };
        // A ritual's changes end with its caster's, so one that follows is no part of it.
        let is_a_change = matches!(event, Event::ScoreChanged { .. });
        shown.extend(
            (shown.is_empty() || !is_implied).then_some((event, is_a_change && is_settled)),
        );
        is_settled = matches!(
            event,
            Event::MatchCreated { .. }
                | Event::DeckRanOut { .. }
                | Event::PlayerRenamed { .. }
                | Event::HouseRuleSet { .. }
                | Event::WinTakenBack { .. }
                | Event::TargetReached { .. }
        ) || (is_a_change && (is_settled || (was_casting && caster.is_none())));
    }
    for run in shown.chunk_by(unnamed_picks) {
        let pickers: Vec<&String> = run
            .iter()
            .filter_map(|(event, _)| {
                if let Event::RitePicked { player, .. } = event { Some(player) } else { None }
            })
            .collect();
        match run {
            [(Event::ScoreChanged { player, from, to }, true)] => {
                page.line(format!("{player}: {from} → {to}"))
            }
            [(event, _)] => narrate_one(event, page),
            _ => page.toned(Tone::Faint, format!("{} pick.", listed(pickers, "and"))),
        }
    }
}

fn narrate_one(event: &Event, page: &mut Page) {
    match event {
        Event::MatchCreated { name, players } => {
            page.line(format!("New match: {name}, between {}", listed(players, "and")))
        }
        Event::PlayerRenamed { player, to } => page.line(format!("{player} is now called {to}.")),
        Event::HouseRuleSet { key, from, to } => {
            page.line(format!("House rule {key}: {from} → {to}"))
        }
        Event::RitePicked { player, rite: Some(rite) } => {
            page.line(format!("{player} picks {rite}."))
        }
        Event::RitePicked { player, rite: None } => {
            page.toned(Tone::Faint, format!("{player} picks."))
        }
        Event::PackOpened { pack } => {
            page.toned(Tone::Title, format!("Everybody opens pack {pack}."))
        }
        Event::PlayBegan { first, .. } => {
            page.toned(Tone::Title, format!("The draft is over, and {first} plays first."))
        }
        Event::CardsDrawn { player, count } => {
            page.item(format!("{player} draws {}.", counted(*count, "card")))
        }
        Event::RitePlaced { player, ingredient, rite } => {
            page.line(format!("{player} places {rite} on {ingredient}."))
        }
        Event::PlacingStopped { why, .. } => {
            page.toned(Tone::Notice, format!("The rest is not placed: {why}."))
        }
        Event::ActionChosen { player, action, .. } => {
            page.item(format!("{player} chooses: {action}."))
        }
        Event::RitesReturned { player, rites } => {
            page.item(format!("{player} takes back {}.", listed(rites, "and")))
        }
        Event::RitesMilled { player, rites } => {
            page.item(format!("{player} mills {}.", listed(rites, "and")))
        }
        Event::CardsStolen { player, from, count } => {
            page.item(format!("{player} steals {} from {from}.", counted(*count, "card")))
        }
        Event::DeckSearched { player, count } => {
            page.item(format!("{player} searches the deck for {}.", counted(*count, "card")))
        }
        Event::DeckScried { player, seen, to_bottom } => {
            page.item(format!("{player} scries {seen}, and puts {to_bottom} at the bottom."))
        }
        Event::IngredientsReplaced { player, removed, added } => page.item(format!(
            "{player} replaces {} with {}.",
            listed(removed, "and"),
            listed(added, "and")
        )),
        Event::CardTriggered { player, card, why } => {
            page.line(format!("{card} acts for {player}. {why}"))
        }
        Event::ExtraTurnWon { player } => page.item(format!("{player} will take another turn.")),
        Event::CardsMoved { player, count, rites, from, to } => {
            let cards =
                if rites.is_empty() { counted(*count, "card") } else { listed(rites, "and") };
            page.item(format!("{player} moves {cards} from {from} to {to}."))
        }
        Event::CardsRevealed { player, cards, from } => {
            page.item(format!("{player} shows {}, from {from}.", listed(cards, "and")))
        }
        Event::DieRolled { player, pips } => page.item(format!("{player} rolls {pips}.")),
        Event::CardActed { player, what, .. } => page.item(format!("{player} {what}.")),
        Event::RitualCast { player, ingredient, rites, items, points } => {
            page.line(format!(
                "{player} casts {} on {ingredient}: {}",
                listed(rites, "and"),
                counted(*points, "point")
            ));
            for Item { card, why, .. } in items.iter().filter(|item| item.free_text) {
                page.item(format!("For the players to apply, from {card}: {why}"));
            }
            for Item { card, why, .. } in items.iter().filter(|item| item.unknown) {
                page.item(format!("Not counted, from {card}: {why}"));
            }
        }
        Event::ScoreChanged { player, from, to } => page.item(format!("{player}: {from} → {to}")),
        Event::RitesDiscarded { player, rites } => {
            page.item(format!("{player} discards {}.", listed(rites, "and")))
        }
        Event::TurnPassed { player, cast: false } => page.line(format!("{player} passes.")),
        Event::TurnPassed { player, cast: true } => {
            page.toned(Tone::Faint, format!("{player} ends the turn."))
        }
        Event::ChoiceMade { player } => page.item(format!("{player} goes on.")),
        Event::TurnSkipped { player } => page.line(format!("{player} misses a turn.")),
        // The Cauldron and whose turn it is are shown as they stand.
        Event::TurnBegan { .. } | Event::CauldronRefilled { .. } => {}
        Event::CauldronReplaced { .. } => {
            page.toned(Tone::Notice, "Nothing is being cast, so the Cauldron is replaced.")
        }
        Event::TargetReached { player } => page.toned(
            Tone::Notice,
            format!("{player} has reached the target. Play goes on to the end of the round."),
        ),
        Event::WinTakenBack { player } => {
            page.toned(Tone::Notice, format!("{player} has not won yet."))
        }
        Event::DeckRanOut { player } => {
            page.toned(Tone::Bad, format!("{player} has no card left to draw."))
        }
        Event::DryRunStopped {} => page.toned(
            Tone::Notice,
            "The dry run stops here: the rest would tell of hidden cards, or of chance.",
        ),
        Event::MatchWon { winner, score, ending } => {
            let how = match ending {
                Ending::LastLeft => ", as the last one left",
                Ending::Card => ", as a card says",
                Ending::Points | Ending::EmptyDeck => "",
            };
            page.toned(
                Tone::Good,
                format!("{winner} wins with {}{how}.", counted(*score, "point")),
            );
        }
    }
}
