//! Each event of a campaign, in words.

use super::pacts::pact_line;
use super::squares::{amount, card_line, card_numbers, count, inline, lines};
use super::{game, rolls};
use crate::base::Remedy;
use crate::base::text::{capitalised, counted, join, listed, unless_empty};
use crate::campaign::game::{Ending, Split};
use crate::campaign::{Count, Event, Holder, NoteId, Passing, Square};
use crate::view::{Page, Tone};

/// More new cards than a hand are counted, not listed.
const MOST_LISTED: usize = 25;

pub fn narrate(event: &Event, page: &mut Page) {
    match event {
        Event::CampaignCreated { name } => page.line(format!("New campaign: {name}")),
        Event::CampaignRenamed { from, to } => page.line(format!("{from} is now called {to}.")),
        Event::HouseRuleSet { key, from, to } => {
            page.line(format!("House rule {key}: {from} → {to}"))
        }

        Event::PlayerAdded { player } => page.line(format!("New player: {player}")),
        Event::PlayerJoined { player, white, red } => {
            page.line(format!(
                "{player} enters play with {}.",
                amount(Count { white: *white, red: *red })
            ));
        }
        Event::PlayerRenamed { from, to } => page.line(format!("{from} is now called {to}.")),
        Event::PlayerRetired { player, .. } => page.line(format!("{player} leaves the Coven.")),
        Event::AttendanceChanged { player, present } => {
            page.line(format!("{player} is {}.", if *present { "present" } else { "absent" }))
        }
        Event::BecameOther { player } => page.toned(
            Tone::Bad,
            format!("{player} has become Other: none of their original white cards is left."),
        ),
        Event::BecameHuman { player } => {
            page.toned(Tone::Good, format!("{player} is human again."))
        }

        Event::CardsAdded { holder, cards }
            if cards.len() > MOST_LISTED || cards.iter().all(|card| card.text.is_empty()) =>
        {
            count_new_cards(holder, cards, page)
        }
        Event::CardsAdded { holder, cards } => listing(
            page,
            format!("{} {}", holder.does("get"), amount(count(cards))),
            cards,
            Some(holder),
        ),
        Event::CardWritten { card, was } => {
            let was =
                if was.is_empty() { String::new() } else { format!(", in place of \"{was}\"") };
            page.line(format!("Written: {}{was}", card_line(card)));
        }
        Event::CardsPassed { from, to, how, cards } => {
            let amount = amount(count(cards));
            let head = match how {
                Passing::Claim => format!("the Others claim {amount} from {from}"),
                Passing::Correction => {
                    format!("as a correction, {} {amount} to {to}", from.does("hand"))
                }
                _ => format!("{} {amount} to {to}", from.does("hand")),
            };
            listing(page, head, cards, Some(from));
        }
        Event::CardsAltered { holder, cards } => {
            page.toned(
                Tone::Notice,
                format!("Back with {holder}, and altered for good: {}", inline(cards)),
            );
            cards.iter().take(4).for_each(|card| page.hint(Remedy::SayHowAltered(card.id.0)));
        }
        Event::AlterationWritten { card, alteration, .. } => {
            let card = card_line(card);
            page.line(format!(
                "Altered: {}",
                join([card.as_str()].into_iter().chain(unless_empty(alteration)), ": ")
            ));
        }
        Event::CardsRemoved { holder, cards } => {
            let head = format!("out of play, from {holder}: {}", amount(count(cards)));
            listing(page, head, cards, Some(holder))
        }
        Event::RosterImported { added, written, skipped } => {
            page.line(format!(
                "Imported: {}, {written} written on, {skipped} there already.",
                counted(*added, "new card")
            ));
        }
        Event::MagicLearned { player, card } => {
            page.line(format!(
                "{player} seeks new magic, which the Others hold: {}",
                card_line(card)
            ));
        }

        Event::PoolChanged { from, to, causes } => {
            page.line(format!("Danger pool {from} → {to}: {}", rolls::causes(causes)))
        }
        Event::PoolAdjusted { from, to, why } => page.line(format!(
            "Danger pool {from} → {to}: {}",
            why.as_deref().unwrap_or("a correction")
        )),
        Event::DangerRolled(roll) => rolls::danger(roll, page),
        Event::CrisisOpened { crisis, name, dice, at } => {
            let at = at.as_ref().map(|place| format!(", at {place}")).unwrap_or_default();
            page.line(format!("New crisis {crisis}, \"{name}\"{at}: {}", counted(*dice, "die")))
        }
        Event::CrisisEdited { crisis, name, from, to } if from == to => {
            page.line(format!("Crisis {crisis} is edited: \"{name}\""))
        }
        Event::CrisisGrew { crisis, name, from, to }
        | Event::CrisisEdited { crisis, name, from, to } => {
            page.line(format!("Crisis {crisis}, \"{name}\": {from} → {}", counted(*to, "die")));
        }
        Event::CrisisResolved { name, dice, .. } => page.toned(
            Tone::Good,
            format!("\"{name}\" is resolved: {} gone.", counted(*dice, "crisis die")),
        ),
        Event::CrisisReopened { crisis, name, dice } => page
            .line(format!("Crisis {crisis}, \"{name}\", is open again: {}", counted(*dice, "die"))),
        Event::ActionRolled(attempt) => rolls::action(attempt, page),
        Event::ClaimOpened { from, .. } => page.line(format!(
            "The crisis stands, and the Others may claim from {}.",
            listed(from, "or")
        )),
        Event::ClaimWaived => page.line("The Others take nothing."),
        Event::MonthBegan { month } => page.toned(Tone::Title, format!("Month {month} begins.")),
        Event::MonthEnded { month, pool_rolled, game_played } => {
            let missed = [
                (pool_rolled, " The pool was not rolled."),
                (game_played, " The Game was not played."),
            ];
            page.line(format!(
                "Month {month} ends.{}",
                join(missed.iter().filter(|(done, _)| !**done).map(|(_, note)| note), "")
            ));
        }
        Event::TownFell { crisis_dice, human_whites } => {
            let (dice, whites) =
                (counted(*crisis_dice, "crisis die"), counted(*human_whites, "white card"));
            page.toned(
                Tone::Bad,
                format!("THE TOWN FALLS: {dice} against {whites} in human hands."),
            );
        }

        Event::TownHeld { why } => page.toned(
            Tone::Good,
            match why.as_str() {
                "" => "THE TOWN HOLDS.".to_owned(),
                why => format!("THE TOWN HOLDS: {why}"),
            },
        ),

        Event::TownAdded { kind, name, hidden, .. } => {
            page.line(format!("New {kind}: {name}{}", if *hidden { " (hidden)" } else { "" }))
        }
        Event::TownEdited { name, .. } => page.line(format!("Changed: {name}")),
        Event::TownRevealed { name, .. } => page.line(format!("The players now know of {name}.")),
        Event::TownRemoved { name, crisis_dice, .. } => {
            page.line(format!("Gone from the town: {name}"));
            if *crisis_dice > 0 {
                page.toned(Tone::Notice, "Its crises stay open, at no place.");
            }
        }
        Event::PrepAdded { prep, kind, text } | Event::PrepEdited { prep, kind, text } => {
            page.line(format!("Prepared {} {prep}: {text}", kind.noun()))
        }
        Event::PrepRemoved { prep, kind, text } => {
            page.line(format!("Prepared {} {prep} is thrown away: {text}", kind.noun()))
        }
        Event::PrepUsed { prep, kind } => {
            page.toned(Tone::Faint, format!("Prepared {} {prep} leaves the drawer.", kind.noun()))
        }

        Event::PactMade { pact, text, between, secret }
        | Event::PactEdited { pact, text, between, secret } => {
            page.line(pact_line(*pact, text, between, *secret))
        }
        Event::PactSettled { pact, text } => page.line(format!("Pact {pact} is settled: {text}")),
        Event::NoteAdded { note, text, secret } => {
            page.line(format!("{}: {text}", note_title(*note, *secret)))
        }
        Event::NoteEdited { note, text, secret } => {
            page.line(format!("{} now says: {text}", note_title(Some(*note), *secret)))
        }
        Event::NoteRemoved { note, text, secret } => {
            page.line(format!("{} is removed: {text}", note_title(Some(*note), *secret)))
        }

        Event::GameStarted { order, red } => {
            page.toned(Tone::Title, format!("The Game begins: {}.", join(order, ", then ")));
            let each = red.iter().zip(order).map(|(card, player)| format!("{card} for {player}"));
            page.item(format!("The Others' reds for it: card {}.", listed(each, "and")));
        }
        Event::PhaseBegan { phase } => page.toned(Tone::Title, format!("On to {}.", phase.title())),
        Event::SatOut { player } => page.line(format!("{player} holds no card, and is not in.")),
        Event::AntePaid { player, cards } => {
            page.line(format!("{player} antes {}.", inline(cards)))
        }
        Event::BidMade { player, cards, raise, standing } => {
            let (bids, by) = (player.does("bid"), inline(raise));
            let bid = match (cards.is_empty(), raise.is_empty()) {
                (true, true) => player.does("stay"),
                (true, false) => format!("{} by {by}", player.does("raise")),
                (false, true) => format!("{bids} {}", inline(cards)),
                (false, false) => {
                    format!("{bids} {}, and on top of that {by}, as a raise", inline(cards))
                }
            };
            let stands = (!raise.is_empty()).then(|| format!(" The standing bid is {standing}."));
            page.line(format!("{}.{}", capitalised(&bid), stands.unwrap_or_default()));
        }
        Event::Overpaid { owed, .. } => page.toned(
            Tone::Notice,
            format!("That is more than was owed ({owed}), and does not raise the standing bid."),
        ),
        Event::WentAllIn { player } => page.toned(Tone::Notice, format!("All in: {player}.")),
        Event::Folded { player } => page.line(format!("{player} folds.")),
        Event::RuleProposed { rule, by, text, governs } => {
            page.line(format!("{by} proposes rule {rule}: {text}{}", game::governing(governs)))
        }
        Event::RuleDecided { rule, text, passed, votes } => {
            let votes = votes.map(|(ayes, noes)| {
                format!(
                    ", {ayes} to {noes}{}",
                    if ayes == noes { ", by the Others' word" } else { "" }
                )
            });
            page.line(format!(
                "Rule {rule} {}{}: {text}",
                if *passed { "passes" } else { "fails" },
                votes.unwrap_or_default()
            ));
        }
        Event::RuleStruck { rule, text } => page.line(format!("Rule {rule} is struck: {text}")),
        Event::RulesLapsed { rules } => {
            page.line(format!("Lapsed: rule {}.", listed(rules, "and")))
        }
        Event::HandsDealt { each: None, .. } => page.line("Deal the real deck, as the rules say."),
        Event::HandsDealt { each: Some(each), hands } => {
            page.line(format!("Dealt: {} each.", counted(*each, "card")));
            hands.iter().for_each(|hand| page.item(game::hand_line(hand)));
            if hands.last().is_some_and(|hand| hand.holder != Holder::Others) {
                page.hint(Remedy::DealToOthers);
            }
        }
        Event::NoWinRule => page.toned(
            Tone::Notice,
            "No rule governs the win. Unless a bargain binds the Others to one, they take the pot.",
        ),
        Event::BargainStruck(bargain) => page.line(game::bargain_line(bargain)),
        Event::GameOver { winner, ending, pot, splits } => {
            game_over(winner, *ending, *pot, splits, page)
        }
        Event::GameAbandoned { pot } => {
            let stakes = amount(count(pot));
            let head = format!("The Game is abandoned. Everybody takes back their stake: {stakes}");
            listing(page, head, pot, None);
        }
    }
}

/// `head` says how many cards there are, and any lines below it say which.
fn listing(page: &mut Page, head: String, cards: &[Square], holder: Option<&Holder>) {
    let lines = lines(cards, holder);
    page.line(capitalised(&head) + if lines.is_empty() { "." } else { ":" });
    lines.iter().for_each(|line| page.item(line));
}

pub fn count_new_cards(holder: &Holder, cards: &[Square], page: &mut Page) {
    let ids = card_numbers(cards.iter().map(|card| card.id));
    page.line(capitalised(&format!("{} {} ({ids}).", holder.does("get"), amount(count(cards)))));
}

fn note_title(note: Option<NoteId>, secret: bool) -> String {
    let title = if secret { "Secret note" } else { "Note" };
    note.map_or(title.to_owned(), |note| format!("{title} {note}"))
}

fn game_over(winner: &Holder, ending: Ending, pot: Count, splits: &[Split], page: &mut Page) {
    let why = match ending {
        Ending::Showdown | Ending::Recorded => "",
        Ending::TooFewIn => ", as fewer than two practitioners are in",
        Ending::NoDealRule => ", as no rule governs the deal",
        Ending::NoWinRule => ", as no rule governs the win",
    };
    let shared: Count = splits.iter().flat_map(|split| &split.cards).map(|c| c.colour).collect();
    let rest = amount(Count {
        white: pot.white.saturating_sub(shared.white),
        red: pot.red.saturating_sub(shared.red),
    });
    let takes = capitalised(&winner.does("take"));
    let what = if splits.is_empty() { "the pot" } else { "the rest of the pot" };
    page.toned(Tone::Title, format!("The Game is over{why}. {takes} {what}: {rest}."));
    for Split { taker, cards } in splits {
        page.item(format!("The share of {taker}: {}", inline(cards)));
    }
}
