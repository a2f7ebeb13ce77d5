//! What each word of the language means, for players who have only the cards.

use super::{
    Among, Condition, Count, Doubled, Effect, Pile, Restriction, Tally, Timing, Verb, Who,
};

/// A word, and its explanation.
pub type Entry = (&'static str, &'static str);

/// The words that these phrases use, in the order of the alphabet.
pub fn glossary<'a>(
    effects: impl Iterator<Item = &'a Effect>,
    restrictions: impl Iterator<Item = &'a Restriction>,
) -> Vec<Entry> {
    let mut entries = std::collections::BTreeSet::new();
    for effect in effects {
        entries.extend(of_timing(effect.timing));
        entries
            .extend(effect.or.as_ref().map(|_| ("Or", "You choose one, as you place the card.")));
        for action in effect.actions() {
            entries.insert(of_verb(&action.verb));
            entries.extend(of_who(action.verb.who()));
            entries.extend(action.most.map(|_| ("Up to", "The most that this effect can give.")));
        }
        entries.extend(effect.counts().filter_map(of_count));
        entries.extend(effect.condition().and_then(of_condition));
    }
    for restriction in restrictions {
        if let Restriction::If(test) = restriction {
            entries.extend(of_condition(&test.condition));
            entries.extend(test.condition.count().and_then(of_count));
        }
    }
    entries.into_iter().collect()
}

fn of_timing(timing: Timing) -> Option<Entry> {
    Some(match timing {
        Timing::Now => return None,
        Timing::NextTurn => (
            "Next turn",
            "Keep the card in front of you. Do this before your next turn's draw, then discard it.",
        ),
        Timing::EachTurn => (
            "Each turn",
            "Keep the card in front of you for good. Do this before each of your turns' draws.",
        ),
    })
}

fn of_verb(verb: &Verb) -> Entry {
    match verb {
        Verb::Gain(_) => ("Gain", "Add that many points, when the ritual is scored."),
        Verb::Lose(_) => ("Lose", "Take points away. No ritual and no score goes below 0."),
        Verb::Steal(_) => {
            ("Steal points", "They lose them and you gain them, as far as they have any.")
        }
        Verb::Double(Doubled::Earlier) => {
            ("Double the ritual", "Score the earlier Rites' points again.")
        }
        Verb::Double(_) => ("Double", "Score again what that Rite scored. No Rite doubles itself."),
        Verb::Draw(_) => ("Draw", "Take from your deck at once. The card may join this ritual."),
        Verb::Discard(Who::You) => (
            "Discard",
            "A cost: put cards from your hand on your discards, or the Rite cannot be placed.",
        ),
        Verb::Discard(_) => {
            ("Discards cards", "They choose cards from their hand, as far as they have any.")
        }
        Verb::Mill(_) => ("Mill", "The top cards of the deck go to its owner's discards."),
        Verb::StealCards(_) => {
            ("Steal cards", "Take them from the hand, unseen. They are yours now.")
        }
        Verb::Return(_) => {
            ("Return", "Take Rites of your choice from your discards into your hand.")
        }
        Verb::Search(_) => ("Search", "Take Rites of your choice from your deck, then shuffle it."),
        Verb::Scry => {
            ("Scry", "Look at that many cards on top of your deck, and put any at the bottom.")
        }
        Verb::Replace => {
            ("Replace", "Discard Ingredients, not the one in use, and turn up new ones.")
        }
        Verb::NextIgnoresRarity | Verb::IgnoresRarity => (
            "Ignores rarity",
            "The Rite may go on an Ingredient of any rarity. A next Rite must come this turn.",
        ),
        Verb::Copy => (
            "Copy",
            "This card also has the previous Rite's points and text. A copy of a copy does nothing.",
        ),
        Verb::ExtraTurn => {
            ("Another turn", "After this turn, take a whole new one, with its draw.")
        }
    }
}

fn of_who(who: Who) -> Option<Entry> {
    match who {
        Who::Opponent => {
            Some(("An opponent", "You choose who. All of a ritual's points are taken from one."))
        }
        Who::Leader => {
            Some(("Leading opponent", "The one with most points; of equals, the later to play."))
        }
        Who::You | Who::EachOpponent | Who::EachPlayer => None,
    }
}

fn of_count(count: &Count) -> Option<Entry> {
    Some(match count {
        Count::Rites(Among::All, _) => {
            ("In this ritual", "All the Rites on the Ingredient, this one too.")
        }
        Count::Rites(Among::Other, _) => ("Other Rite", "Any in this ritual but this one."),
        Count::Rites(..) => {
            ("Earlier, later", "Placed before this Rite, or after it, in this ritual.")
        }
        Count::DifferentTypes => ("Different type", "Count each type in the ritual once."),
        Count::SameName => ("Same name", "Copies of this Rite in the ritual, this one too."),
        Count::Table(Tally::Cards(Pile::Hand, _)) => {
            ("In your hand", "For points, count when the ritual is scored.")
        }
        Count::Table(Tally::Cards(Pile::Discards, _)) => (
            "Your discards",
            "Your own face-up pile. A ritual's Rites go there after it is scored.",
        ),
        Count::Table(Tally::Cards(Pile::Play, _)) => {
            ("In play", "In front of you, waiting for a later turn.")
        }
        Count::Table(Tally::EarlierRituals) => {
            ("Earlier ritual", "One that you have already scored this turn.")
        }
        Count::Table(Tally::RoundsWaited) => (
            "Rounds waited",
            "As each new round begins, put a coin on every Ingredient in the Cauldron.",
        ),
        Count::Table(Tally::Rounds) => ("Rounds begun", "The number of this round."),
        Count::Table(Tally::PointsBehind) => {
            ("Points behind", "How far you trail the highest score.")
        }
        Count::Table(_) => return None,
    })
}

fn of_condition(condition: &Condition) -> Option<Entry> {
    Some(match condition {
        Condition::Alone => ("Only Rite", "The ritual is scored with no other Rite in it."),
        Condition::First | Condition::Last => {
            ("First, last", "By the order in which the Rites were placed.")
        }
        Condition::Ahead => {
            ("Ahead", "Before this ritual, you have more points than everybody else.")
        }
        Condition::Behind => {
            ("Behind", "Before this ritual, nobody has fewer points, and somebody more.")
        }
        Condition::WithAll(_) | Condition::WithAny(_) | Condition::Compare(..) => return None,
    })
}
