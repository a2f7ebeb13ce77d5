//! The story's moments, put into sentences to read aloud.

use super::squares::amount;
use crate::base::text::{capitalised, counted, join, listed, unless_empty};
use crate::campaign::game::RuleId;
use crate::campaign::{
    Campaign, Card, CardId, Count, CrisisId, Holder, Moment, Name, Outcome, PactId, Passing,
};

pub fn paragraphs(town: &Campaign, moments: &[&Moment]) -> Vec<String> {
    let paragraph = |run: &[&Moment]| {
        let joined = run.iter().filter_map(|moment| match moment {
            Moment::Joined { player } => Some(player),
            _ => None,
        });
        let joined = listed(joined, "and");
        if !joined.is_empty() {
            return format!("{joined} joined the Coven.");
        }
        let before = [None].into_iter().chain(run.iter().copied().map(Some));
        let told = run.iter().zip(before).flat_map(|(moment, before)| {
            [sentence(town, moment, before)].into_iter().chain(homecomings(town, moment))
        });
        join(told, " ")
    };
    moments.chunk_by(|before, moment| follows(before, moment)).map(paragraph).collect()
}

/// Whether `moment` belongs in the same paragraph as the one before.
fn follows(before: &Moment, moment: &Moment) -> bool {
    use Moment::{Bargained, CrisisGrew, CrisisHeld, CrisisOpened, CrisisResolved, RuleVoted};
    match (before, moment) {
        (Moment::Joined { .. }, next) => matches!(next, Moment::Joined { .. }),
        (Moment::Note { .. }, _) => false,
        (CrisisOpened { .. } | CrisisGrew { .. }, CrisisOpened { .. } | CrisisGrew { .. })
        | (RuleVoted { .. }, RuleVoted { .. })
        | (Bargained { .. }, Moment::CardsPassed { how: Passing::Bargain, .. })
        | (_, Moment::BecameOther { .. }) => true,
        (
            Moment::Scene { crisis: faced, .. },
            CrisisResolved { crisis, .. } | CrisisHeld { crisis, .. },
        ) => *faced == Some(*crisis),
        (_, Moment::CardsPassed { how, .. }) => {
            matches!(how, Passing::Claim | Passing::Game | Passing::Retirement)
        }
        _ => false,
    }
}

fn sentence(town: &Campaign, moment: &Moment, before: Option<&Moment>) -> String {
    let crisis = |id: &CrisisId| town.crises.get(id).map(|c| quoted(&c.name)).unwrap_or_default();
    let after_its_scene = matches!(before, Some(Moment::Scene { .. }));
    finished(&match moment {
        Moment::Joined { player } => format!("{player} joined the Coven"),
        Moment::Retired { player } => format!("{player} left the Coven"),
        Moment::BecameOther { player } => {
            format!("{player} had nothing human left, and became Other")
        }
        Moment::BecameHuman { player } => format!("{player} was human again, though changed"),
        Moment::CrisisOpened { crisis: id } => {
            let place = |id: &CrisisId| {
                let opened = town.crises.get(id)?;
                town.place_name(opened.at).or(unless_empty(&opened.was_at))
            };
            match (place(id), before) {
                (Some(place), None) => format!("Trouble came to {place}: {}", crisis(id)),
                (None, None) => format!("Trouble came to the town: {}", crisis(id)),
                (Some(place), Some(_)) => format!("More trouble came to {place}: {}", crisis(id)),
                (None, Some(Moment::CrisisOpened { crisis: last })) if place(last).is_some() => {
                    format!("More trouble came to the town: {}", crisis(id))
                }
                (None, Some(_)) => format!("And then: {}", crisis(id)),
            }
        }
        Moment::CrisisGrew { crisis: id } => format!("{} grew worse", crisis(id)),
        Moment::CrisisHeld { crisis: id, .. } if after_its_scene => {
            format!("{} went on", crisis(id))
        }
        Moment::CrisisHeld { crisis: id, against } => {
            format!("{} stood against {}, and failed", listed(against, "and"), crisis(id))
        }
        Moment::CrisisResolved { crisis: id, .. } if after_its_scene => {
            format!("That was the end of {}", crisis(id))
        }
        Moment::CrisisResolved { crisis: id, by } if by.is_empty() => {
            format!("{} came to an end", crisis(id))
        }
        Moment::CrisisResolved { crisis: id, by } => {
            format!("{} put an end to {}", listed(by, "and"), crisis(id))
        }
        Moment::Scene { players, opponent, outcome, why, .. } => {
            scene(&listed(players, "and"), opponent.as_ref(), *outcome, why)
        }
        Moment::CardsPassed { from, to, how, cards } => match (how, cards_numbered(town, cards)) {
            (Passing::Claim, cards) => format!("the Others took {cards} from {from}"),
            (Passing::Game, cards) => format!("{from} lost {cards} to {to}"),
            (Passing::Bargain, cards) => format!("{from} bargained {cards} away to the Others"),
            (_, cards) => format!("{from} gave {cards} to {to}"),
        },
        Moment::Learned { player, card } => {
            let text = town.cards.get(card).map(|card| &card.text).filter(|text| !text.is_empty());
            let magic = text.map(|text| format!(": {}", quoted(text))).unwrap_or_default();
            format!("{player} went looking for new magic, and the Others had it{magic}")
        }
        Moment::RuleVoted { rule, passed } => vote(town, *rule, *passed, before),
        Moment::Bargained { player, bind, promise } => {
            let bind = bind.iter().map(|rule| format!("bound Them to a rule, {}", quoted(rule)));
            let promise = promise.iter().map(|rule| format!("promised {}", quoted(rule)));
            format!(
                "{player} bargained with the Others, and {}",
                join(bind.chain(promise), ", and ")
            )
        }
        Moment::GameWon { winner: Holder::Others } => {
            "The Game was played, and the Others took the pot".to_owned()
        }
        Moment::GameWon { winner } => format!("The Game was played, and {winner} won it"),
        Moment::PactMade { pact: id } => pact(town, *id, false),
        Moment::PactSettled { pact: id } => pact(town, *id, true),
        Moment::Note { text, secret: true, .. } => format!("(Secret) {text}"),
        Moment::Note { text, .. } => text.clone(),
        Moment::TownFell {} => "And so the town fell to the Others".to_owned(),
        Moment::TownHeld { why } if why.is_empty() => "And so the town held".to_owned(),
        Moment::TownHeld { why } => format!("And so the town held: {why}"),
    })
}

/// Of the cards that `moment` brought home, those whose change the GM has told.
fn homecomings(town: &Campaign, moment: &Moment) -> Vec<String> {
    let Moment::CardsPassed { to, cards, .. } = moment else { return Vec::new() };
    // A card may come home again, but was altered only once.
    let is_the_first = |id: &CardId| {
        let brings_it = |it: &&Moment| match it {
            Moment::CardsPassed { to: taker, cards, .. } => taker == to && cards.contains(id),
            _ => false,
        };
        let first = town.story.values().map(|entry| &entry.moment).find(brings_it);
        first.is_some_and(|first| std::ptr::eq(first, moment))
    };
    let cards = cards.iter().filter_map(|id| Some((id, town.cards.get(id)?)));
    let home = cards
        .filter(|(id, card)| card.origin == *to && !card.alteration.is_empty() && is_the_first(id));
    home.map(|(_, card)| finished(&came_back(card))).collect()
}

pub fn came_back(card: &Card) -> String {
    let name = unless_empty(&card.text).map_or("A card".to_owned(), quoted);
    let how = unless_empty(&card.alteration).map(|how| format!(": {how}")).unwrap_or_default();
    format!("{name} came back altered{how}")
}

/// `why` is whatever the GM typed, so it joins the sentence only as "to …" or "…ing".
fn scene(players: &str, opponent: Option<&Name>, outcome: Outcome, why: &str) -> String {
    if let Some(opponent) = opponent {
        let contest = match outcome {
            Outcome::Won => format!("{players} got the better of {opponent}"),
            Outcome::Lost => format!("{players} took on {opponent}, and lost"),
            Outcome::Tied => format!("{players} took on {opponent}, and neither gave way"),
        };
        return if why.is_empty() { contest } else { format!("{contest}: {why}") };
    }
    let result = if outcome == Outcome::Won { "succeeded" } else { "failed" };
    let why = why.trim_end_matches('.');
    match why.split_once(' ') {
        Some(("to" | "To", aim)) => format!("{players} set out to {aim}, and {result}"),
        Some((first, _)) if is_a_gerund(first) => format!("{players} tried {why}, and {result}"),
        _ => format!("{players} made an attempt, and {result}: {why}"),
    }
}

/// "ringing", but not "bring", "ring" or "something".
fn is_a_gerund(word: &str) -> bool {
    let has_a_vowel = |stem: &str| stem.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    word.starts_with(char::is_lowercase)
        && !word.ends_with("thing")
        && word.strip_suffix("ing").is_some_and(has_a_vowel)
}

fn vote(town: &Campaign, id: RuleId, passed: bool, before: Option<&Moment>) -> String {
    let Some(rule) = town.game_rules.get(&id) else { return String::new() };
    let (by, text) = (&rule.by, quoted(&rule.text));
    if passed && matches!(before, Some(Moment::RuleVoted { passed: true, .. })) {
        format!("And one of {by}'s: {text}")
    } else if passed {
        format!("The Coven took up a rule of {by}'s: {text}")
    } else {
        format!("{by} was voted down over {text}")
    }
}

fn pact(town: &Campaign, id: PactId, settled: bool) -> String {
    let Some(pact) = town.pacts.get(&id) else { return String::new() };
    let what = if pact.secret { "secret pact" } else { "pact" };
    let deed = if settled { "settled their" } else { "made a" };
    format!("{} {deed} {what}: {}", listed(&pact.between, "and"), quoted(&pact.text))
}

fn cards_numbered(town: &Campaign, ids: &[CardId]) -> String {
    let cards: Vec<&Card> = ids.iter().filter_map(|id| town.cards.get(id)).collect();
    let gone = ids.len() - cards.len();
    listed(card_names(cards).into_iter().chain((gone > 0).then(|| counted(gone, "card"))), "and")
}

/// By their texts, where the viewer may know them; the rest by count.
pub fn card_names<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Vec<String> {
    let (blank, written): (Vec<_>, Vec<_>) = cards.into_iter().partition(|c| c.text.is_empty());
    let Count { white, red } = blank.iter().map(|card| card.colour).collect();
    let counts = [Count { white, red: 0 }, Count { white: 0, red }];
    let counts = counts.into_iter().filter(|count| count.total() > 0).map(amount);
    written.iter().map(|card| quoted(&card.text)).chain(counts).collect()
}

pub fn quoted(text: &str) -> String {
    format!("“{text}”")
}

/// With its capital and its full stop. A name keeps the spelling that it was given.
pub fn finished(sentence: &str) -> String {
    let stop = if sentence.trim_end_matches('”').ends_with(['.', '!', '?']) { "" } else { "." };
    if sentence.starts_with("the Others") {
        capitalised(sentence) + stop
    } else {
        format!("{sentence}{stop}")
    }
}
