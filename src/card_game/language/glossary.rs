//! What each word of the language means, for players who have only the cards.

use super::{
    Among, Condition, Count, Deed, Doubled, Effect, Filter, Group, Link, Measure, Pile, Relation,
    Restriction, Rule, Span, Stir, Tally, Timing, Transfer, Verb, Who, Zone,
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
        entries.extend(of_timing(&effect.timing));
        entries.extend(effect.link.map(of_link));
        entries.extend(effect.or.as_ref().map(|_| match effect.is_optional() {
            true => ("May", "Do all of it, or none of it."),
            false => ("Or", "You choose one, as you place the card."),
        }));
        if let Some(actors) = &effect.actors {
            entries
                .insert(("Must, may", "Each such player does it in turn, and makes its choices."));
            entries.extend(of_who(actors.who));
        }
        for action in effect.actions() {
            entries.extend(of_verb(&action.verb));
            entries.extend(of_who(action.verb.who()));
            entries.extend(action.most.map(|_| ("Up to", "The most that this effect can give.")));
        }
        entries.extend(effect.counts().filter_map(of_count));
        entries.extend(effect.conditions().filter_map(of_condition));
        entries.extend(effect.filters().filter_map(of_filter));
    }
    for restriction in restrictions {
        entries.extend(of_restriction(restriction));
        entries.extend(restriction.conditions().filter_map(of_condition));
        entries.extend(restriction.counts().filter_map(of_count));
        entries.extend(restriction.filters().filter_map(of_filter));
    }
    entries.into_iter().collect()
}

fn of_timing(timing: &Timing) -> Option<Entry> {
    Some(match timing {
        Timing::Now => return None,
        Timing::NextTurns(1) => (
            "Next turn",
            "Keep the card in front of you. Do this before your next turn's draw, then discard it.",
        ),
        Timing::EachTurn => (
            "Each turn",
            "Keep the card in front of you for good. Do this before each of your turns' draws.",
        ),
        Timing::NextTurns(_) => (
            "Next turns",
            "Keep the card in front of you. Do this before the draw of so many of your turns.",
        ),
        Timing::InTurns(_) => (
            "In so many turns",
            "Keep the card in front of you. Count your own turns, and do this before that turn's draw.",
        ),
        Timing::Arrival => {
            ("On arrival", "The player who has the turn, or is about to, does this once.")
        }
        Timing::Discarded => ("When discarded", "From your hand, for any reason."),
        Timing::When(trigger) if trigger.span == Span::Hand => (
            "While in your hand",
            "Show the card to do this, on anybody's turn. It comes before the Rite's own text.",
        ),
        Timing::AfterScoring => ("After scoring", "Before the ritual's cards are discarded."),
        Timing::When(trigger) if trigger.deed == Deed::Rests => {
            ("Rest", "End a turn without a ritual. Keep the card in front of you while it waits.")
        }
        Timing::When(_) => (
            "Whenever, next time",
            "Do this just after it happens; points count at once. Keep the card in view meanwhile.",
        ),
    })
}

fn of_link(link: Link) -> Entry {
    match link {
        Link::IfDone => ("If so, if you do", "Only if the sentence before was carried out."),
        Link::Otherwise => ("Otherwise", "Only if the sentence before was not carried out."),
    }
}

fn of_verb(verb: &Verb) -> Option<Entry> {
    Some(match verb {
        Verb::Gain(_) => ("Gain", "Add that many points, when the ritual is scored."),
        Verb::Lose(_) => ("Lose", "Take points away. No ritual and no score goes below 0."),
        Verb::Steal(_) => {
            ("Steal points", "They lose them and you gain them, as far as they have any.")
        }
        Verb::Double(Doubled::Earlier) => {
            ("Double the ritual", "Score again all that the ritual's Rites have scored so far.")
        }
        Verb::Double(Doubled::Whole) => (
            "Double the ritual and its bonus",
            "Score it all again, with this card's own points and the Ingredient's.",
        ),
        Verb::Double(Doubled::Bonus) => {
            ("Double the bonus", "Score the Ingredient's points again.")
        }
        Verb::Double(_) => ("Double a Rite", "Score again what that other Rite scored."),
        Verb::Draw(_) | Verb::FillHand => {
            ("Draw", "Take from your deck at once. The card may join this ritual.")
        }
        Verb::Discard(Who::You) => (
            "Discard",
            "A cost: put cards from your hand on your discards, or the Rite cannot be placed. After \"may\", \"then\" or another order, it does not stop the Rite.",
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
        Verb::Cauldron(Stir::Replace | Stir::ReplaceUpTo) => {
            ("Replace", "Discard Ingredients, not the one in use, and turn up new ones.")
        }
        Verb::NextIgnoresRarity | Verb::IgnoresRarity => (
            "Ignores rarity, any Ingredient",
            "The Rite may go on an Ingredient of any rarity. For a next Rite, this ends with the turn.",
        ),
        Verb::Copy => (
            "Copy",
            "This card also has the previous Rite's points and text. A copy of a copy does nothing.",
        ),
        Verb::ExtraTurn => {
            ("Another turn", "After this turn, take a whole new one, with its draw.")
        }
        Verb::Pay => ("Pay", "A cost: take the points off your score at once."),
        Verb::GainTokens(_) | Verb::LoseTokens(_) => {
            ("Token", "A coin that a player keeps in view. It does only what cards say.")
        }
        Verb::Reorder(_) | Verb::Cauldron(Stir::Reorder) => {
            ("Reorder", "Look at that many cards on top, and put them back in any order.")
        }
        Verb::Move(transfer) => return of_transfer(transfer),
        Verb::Swap(_) | Verb::PassRound(_) => {
            ("Swap, pass", "Each chooses from their own hand, and all are handed over at once.")
        }
        Verb::Cauldron(Stir::Add) => {
            ("Add", "Turn up Ingredients from the pool; no more than three in a turn.")
        }
        Verb::Cauldron(Stir::Remove) => {
            ("Remove", "Discard Ingredients, not the one in use. New ones come after the turn.")
        }
        Verb::Cauldron(Stir::Lock) => {
            ("Lock, freeze", "Nobody uses or replaces it until your next turn.")
        }
        Verb::Cauldron(Stir::Reserve) => ("Reserve", "No opponent uses it until your next turn."),
        Verb::Cauldron(Stir::Reveal | Stir::Mill) => {
            ("The pool", "The face-down Ingredients. One that is revealed stays on top.")
        }
        Verb::KeepIngredient => {
            ("Keep", "It is not discarded, and can be used from the next turn.")
        }
        Verb::CloseRitual => ("Close", "No more Rites can join this ritual."),
        Verb::CopyText => {
            ("Copy its text", "This card also has that card's text, unless that copies.")
        }
        Verb::GainTypes(_) => ("Gain a type", "It has that type too, while it is in this ritual."),
        Verb::Roll => {
            ("Roll", "Roll a die. It has six sides, unless the card names another number.")
        }
        Verb::Rule(_, rule, _) if **rule == Rule::Protected => {
            ("Protected", "Opponents' cards do nothing to that player.")
        }
        Verb::Rule(..) => (
            "Lasting rules",
            "Keep the card in view. Unless it says, one for you ends with this turn, and one for others as your next begins. Turns are yours, and no Rite falls below 0.",
        ),
        Verb::Cancel => ("Cancel", "That Rite has only its points and types."),
        Verb::Require
        | Verb::Cauldron(Stir::Choose)
        | Verb::Choose(_)
        | Verb::Name(_)
        | Verb::Win
        | Verb::Forfeit
        | Verb::Nothing => return None,
    })
}

fn of_transfer(transfer: &Transfer) -> Option<Entry> {
    Some(match (transfer.from.zone, transfer.to.zone) {
        (Zone::This, _) => ("This card", "It goes there after scoring, in place of the discards."),
        (_, Zone::Banished) => ("Banish", "Put it out of the game, face up."),
        (_, Zone::Ritual) => ("Into this ritual", "It is placed at once, whatever its rarity."),
        (Zone::Them, _) => ("Them", "What is left of the cards that were last shown or moved."),
        _ => return None,
    })
}

fn of_filter(filter: &Filter) -> Option<Entry> {
    Some(match filter.relation? {
        Relation::Named => ("Named kind", "The type or the rarity that this card had you name."),
        Relation::Worth(..) => ("Worth", "By its printed points."),
        _ => return None,
    })
}

fn of_restriction(restriction: &Restriction) -> Option<Entry> {
    Some(match restriction {
        Restriction::NeverCleared => ("Never cleared", "It stays when the Cauldron is replaced."),
        Restriction::LeavesAfter(_) => ("Leaves", "It is replaced once it has waited so long."),
        Restriction::EachRite(_) => ("Each Rite", "Read this for each Rite, as it is placed."),
        _ => return None,
    })
}

fn of_who(who: Who) -> Option<Entry> {
    match who {
        Who::Opponent => {
            Some(("An opponent", "You choose who. All of a ritual's points are taken from one."))
        }
        Who::Leader => Some((
            "Leader, leading opponent",
            "The opponent with most points; of equals, the later to play.",
        )),
        Who::Next | Who::Previous => {
            Some(("Next, previous player", "In the order of play: the next is to your left."))
        }
        Who::Highest => Some(("Highest-scoring, most points", "All who tie for it, you too.")),
        Who::Lowest => Some(("Lowest-scoring, fewest points", "All who tie for it, you too.")),
        Who::That => Some(("That player", "The one whom this card chose, or who set it off.")),
        _ => None,
    }
}

fn of_count(count: &Count) -> Option<Entry> {
    let Count::Cards(cards) = count else { return of_tally(count) };
    Some(match cards.group {
        _ if cards.measure == Measure::Types => ("Different type", "Count each type once."),
        Group::Ritual(Among::All) => (
            "In this ritual",
            "All the Rites on the Ingredient, this one too. What happens at once counts those so far.",
        ),
        Group::Ritual(Among::Other) => ("Other Rite", "Any in this ritual but this one."),
        Group::Ritual(Among::Earlier | Among::Later) => {
            ("Earlier, later", "Placed before this Rite, or after it, in this ritual.")
        }
        Group::Pile(_, Pile::Hand) => {
            ("In your hand", "For points, count when the ritual is scored.")
        }
        Group::Pile(_, Pile::Discards) => (
            "Your discards",
            "Your own face-up pile. A ritual's Rites go there after it is scored.",
        ),
        Group::Pile(_, Pile::Play) => ("In play", "In front of you, waiting for a later turn."),
        Group::ThisWay => {
            ("It, this way", "What this card last showed or moved, or was set off by.")
        }
        _ => return None,
    })
}

fn of_tally(count: &Count) -> Option<Entry> {
    Some(match count {
        Count::Pips => ("Pips", "The number that the die shows."),
        Count::SameName => ("Same name", "Copies of this Rite in the ritual, this one too."),
        Count::RitualPoints => ("Points in this ritual", "Those scored before this card."),
        Count::Table(Tally::Scored(_)) => ("Points scored", "By rituals, in their latest turn."),
        Count::Table(Tally::TurnsInPlay) => ("Turns in play", "Yours that have begun since."),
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
        _ => return None,
    })
}

pub fn of_condition(condition: &Condition) -> Option<Entry> {
    Some(match condition {
        Condition::Alone => ("Only Rite", "The ritual is scored with no other Rite in it."),
        Condition::First | Condition::Last => {
            ("First, last", "By the order in which the Rites were placed.")
        }
        Condition::Ahead => {
            ("Ahead, in the lead", "Before this ritual, you have more points than everybody else.")
        }
        Condition::Behind => (
            "Behind, last place",
            "Before this ritual, nobody has fewer points, and somebody more.",
        ),
        Condition::Has(..) => ("Most, fewest", "A tie does not count."),
        _ => return None,
    })
}
