//! Mending the past: steps are replaced or dropped, and the later ones are played again.
//!
//! The amendment is saved as a new step that holds what came out differently. Old steps stay as
//! they were written, so one undo takes it back.

use super::blocked::{Blocked, CORRECT_THE_PRESENT, cannot_replay};
use super::log::as_amended;
use super::{Past, Workspace};
use crate::base::{Error, Remedy, Result, Stored};
use crate::campaign::{
    Attempt, Campaign, CardId, Event, Holder, Made, Numbering, Square, StandIns, reword_bargains,
    reworded_rules,
};
use crate::store::{Amendment, Change, Fate, Logged, Revision, StepKind};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

type Step = Logged<Campaign>;

/// An amendment that waits for what is to be done in place of its steps.
pub struct Amending {
    first: Step,
    /// The rest of a range, which are dropped whatever takes the place of the first.
    others: Vec<Step>,
    later: Vec<Step>,
    present: Campaign,
}

pub struct Amended {
    /// The steps as they were.
    pub steps: Vec<Step>,
    /// What happened in their place, unless they were just dropped.
    pub events: Option<Vec<Event>>,
    /// How many later steps were played again. `None` if a dry run came to a roll first.
    pub replayed: Option<usize>,
    pub before: Campaign,
    pub after: Campaign,
    pub departures: Vec<Departure>,
    pub warnings: Vec<String>,
}

/// How a later step, played again, departs from what the table saw.
pub enum Departure {
    /// Each blank card that has moved, and the one like it that is used instead.
    StandIns {
        step: u32,
        cards: BTreeMap<CardId, CardId>,
    },
    /// A scene that was rolled with other dice, and keeps its outcome.
    OtherDice {
        step: u32,
        was: (u32, u32),
        is: (u32, u32),
        /// They could not have been rolled with these dice.
        loses_its_scores: bool,
    },
    /// A bargain that repeated the amended rule.
    RuleReworded {
        step: u32,
    },
    OtherHolder {
        step: u32,
        card: Square,
        was: Holder,
        is: Holder,
    },
}

impl Past<Campaign> {
    /// Gives the campaign as it stood before those steps, for moves to be made in their place.
    pub fn rewind(self, numbers: RangeInclusive<u32>) -> Result<(Amending, Workspace<Campaign>)> {
        let (from, to) = numbers.into_inner();
        let mut earlier = self.steps_since(from)?;
        let mut town = self.locked.before(&earlier)?;
        let mut later = earlier.split_off(earlier.partition_point(|step| step.number <= to));
        let mut amended = earlier.split_off(earlier.partition_point(|step| step.number < from));
        if amended.last().is_none_or(|step| step.number != to) {
            refuse!(NotFound, "there is no step {to}", Remedy::SeeLog(Stored::Campaign));
        }
        let first = amended.remove(0);
        if first.change.amends.is_some() {
            refuse!(
                Illegal,
                "step {from} is itself an amendment",
                "Amend the step that it mended, or undo it.",
                Remedy::SeeLog(Stored::Campaign)
            );
        }
        for steps in [&mut earlier, &mut amended, &mut later] {
            steps.retain(|step| step.stands() && step.change.amends.is_none());
        }
        later.iter().try_for_each(has_moves)?;
        for step in &earlier {
            (town, _) = play_again(town, step, &step.change.moves)
                .map_err(|why| cannot_replay(step, &why.message))?;
        }
        town.numbering = Numbering::reserving(later.iter().flat_map(|step| &step.change.moves));
        let replaced = [&first].into_iter().chain(&amended).flat_map(|step| &step.change.moves);
        town.numbering.offer_with_faces(&Vec::from_iter(replaced));
        let mut workspace = self.play_on();
        let present = std::mem::replace(&mut workspace.state, town);
        Ok((Amending { first, others: amended, later, present }, workspace))
    }

    /// The steps from `number` on, oldest first. What was saved before a step is out of date if an
    /// earlier one has been amended since, so they then begin with that one.
    fn steps_since(&self, number: u32) -> Result<Vec<Step>> {
        if number <= 1 {
            refuse!(
                Illegal,
                "step 1 is where the history begins, and cannot be amended",
                "Amend a later step.",
                Remedy::SeeLog(Stored::Campaign)
            );
        }
        let (mut steps, mut oldest_amended) = (Vec::new(), u32::MAX);
        for step in as_amended(self.locked.back()) {
            if let Some(amendment) = &step.change.amends {
                oldest_amended = oldest_amended.min(amendment.step);
            }
            let is_far_enough = step.number <= number && step.serial <= oldest_amended;
            steps.push(step);
            if is_far_enough {
                steps.reverse();
                return Ok(steps);
            }
        }
        refuse!(
            CannotReplay,
            "the history cannot be read back as far as step {number}",
            "{CORRECT_THE_PRESENT}",
            Remedy::SeeLog(Stored::Campaign)
        )
    }
}

impl Amending {
    /// The `error` of what was to be done in place of the steps.
    pub fn refusal(&self, error: Error) -> Error {
        let error = match self.first.fate {
            Fate::PartOf(_) => Error { remedies: vec![Remedy::SeeLog(Stored::Campaign)], ..error }
                .with_hint("It was replaced together with an earlier step, so amend that."),
            Fate::Stands | Fate::Dropped => error,
        };
        error.at(format!("in place of step {}", self.first.number))
    }

    /// For a dry run that came to a roll, on which the later steps depend.
    pub fn stop(self, workspace: &Workspace<Campaign>) -> Amended {
        let Self { first, others, present, .. } = self;
        Amended {
            steps: [first].into_iter().chain(others).collect(),
            events: Some(workspace.events().to_vec()),
            replayed: None,
            before: present.clone(),
            after: present,
            departures: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// `instead` is the command of the moves made in `workspace`, if the steps are not just
    /// dropped. `command` is the whole amendment's.
    pub fn finish(
        self,
        mut workspace: Workspace<Campaign>,
        instead: Option<&str>,
        command: &str,
    ) -> Result<Amended> {
        let Self { first, others, later, present: before } = self;
        let number = first.number;
        if instead.is_none() && !first.stands() && others.is_empty() {
            refuse!(Illegal, "step {number} is dropped already", Remedy::SeeLog(Stored::Campaign));
        }
        let mut made = std::mem::take(&mut workspace.change);
        instead.unwrap_or_default().clone_into(&mut made.command);
        let old = [&first].into_iter().chain(&others).flat_map(|step| &step.change.events);
        let swapped = swapped_cards(&new_cards(old.clone()), &new_cards(&made.events));
        let reworded = reworded_rules(old, &made.events);
        let events = instead.is_some().then(|| made.events.clone());

        let mut revised =
            vec![Revision { step: first.serial, change: instead.is_some().then_some(made) }];
        revised.extend(others.iter().map(|step| Revision { step: step.serial, change: None }));
        let mut stand_ins = StandIns::new(
            later.iter().flat_map(|step| &step.change.moves),
            later.iter().flat_map(|step| &step.change.events),
        );
        let mut departures = Vec::new();
        let blocked = Blocked { amended: number, drops: instead.is_none(), later: &later };
        for step in &later {
            let events = &step.change.events;
            let used = events.iter().flat_map(Event::cards_used).map(|(card, _)| card.id);
            let mut named = used.chain(events.iter().filter_map(Event::card_written));
            if let Some(card) = named.find(|card| swapped.contains(card)) {
                let why = error!(CannotReplay, "card {card} would be another card");
                return Err(blocked.by(step, &why));
            }
            let mut moves = step.change.moves.clone();
            let cards = stand_ins.put_into(&mut moves, events, &workspace.state);
            departures.extend(
                (!cards.is_empty()).then_some(Departure::StandIns { step: step.number, cards }),
            );
            if reword_bargains(&mut moves, &reworded) {
                departures.push(Departure::RuleReworded { step: step.number });
            }
            let change;
            (workspace.state, change) =
                play_again(workspace.state, step, &moves).map_err(|why| blocked.by(step, &why))?;
            if change != step.change {
                departures.extend(other_dice(step, &change).chain(other_holders(step, &change)));
                revised.push(Revision { step: step.serial, change: Some(change) });
            }
        }
        workspace.state.numbering = Numbering::default();
        workspace.change.amends = Some(Amendment { step: first.serial, revised });
        let saved = workspace.save(command)?;
        let (steps, replayed) = ([first].into_iter().chain(others).collect(), Some(later.len()));
        Ok(Amended {
            steps,
            events,
            replayed,
            before,
            after: saved.state,
            departures,
            warnings: saved.warnings,
        })
    }
}

fn new_cards<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<&'a Square> {
    let each = events.into_iter().flat_map(|event| match event {
        Event::CardsAdded { cards, .. } => cards.as_slice(),
        Event::MagicLearned { card, .. } => std::slice::from_ref(card),
        _ => &[],
    });
    each.collect()
}

/// The numbers that now belong to other cards, rather than to the same ones with a text mended.
fn swapped_cards(old: &[&Square], new: &[&Square]) -> Vec<CardId> {
    let has = |cards: &[&Square], text: &str| {
        !text.is_empty() && cards.iter().any(|card| card.text == text)
    };
    let is_another = |was: &Square, is: &Square| {
        was.colour != is.colour
            || (was.text != is.text && (has(old, &is.text) || has(new, &was.text)))
    };
    // Numbers are offered in order, so a number that is kept is kept in its place.
    old.iter()
        .zip(new)
        .filter(|(was, is)| was.id == is.id && is_another(was, is))
        .map(|(was, _)| was.id)
        .collect()
}

fn other_dice(step: &Step, now: &Change<Campaign>) -> impl Iterator<Item = Departure> {
    fn attempts(change: &Change<Campaign>) -> impl Iterator<Item = &Attempt> {
        change.events.iter().filter_map(|event| match event {
            Event::ActionRolled(attempt) => Some(&**attempt),
            _ => None,
        })
    }
    attempts(&step.change).zip(attempts(now)).filter_map(|(old, new)| {
        let (was, is) = ((old.dice, old.against), (new.dice, new.against));
        let loses_its_scores = old.total.is_some() && new.total.is_none();
        (was != is).then_some(Departure::OtherDice { step: step.number, was, is, loses_its_scores })
    })
}

/// The cards that a step now takes from somebody else.
fn other_holders(step: &Step, now: &Change<Campaign>) -> Vec<Departure> {
    // A script may pass a card on several times, so only the first time is compared.
    let passed = |change: &Change<Campaign>| -> BTreeMap<CardId, (Square, Holder)> {
        let moves_cards = |event: &&Event| {
            matches!(event, Event::CardsPassed { .. } | Event::CardsRemoved { .. })
        };
        let used = change.events.iter().rev().filter(moves_cards).flat_map(Event::cards_used);
        used.filter_map(|(card, mut from)| Some((card.id, (card.clone(), from.pop()?)))).collect()
    };
    let (before, after) = (passed(&step.change), passed(now));
    let differing = after.into_iter().filter_map(|(id, (card, is))| {
        let (_, was) = before.get(&id).filter(|(_, was)| *was != is)?;
        Some(Departure::OtherHolder { step: step.number, card, was: was.clone(), is })
    });
    differing.collect()
}

fn has_moves(step: &Step) -> Result<()> {
    let why = match step.kind {
        StepKind::Command if !step.change.moves.is_empty() => return Ok(()),
        StepKind::Command => "release 1 saved it without its moves",
        _ => "a hand edit has no moves",
    };
    Err(cannot_replay(step, why))
}

fn play_again(
    mut town: Campaign,
    step: &Step,
    moves: &[Made],
) -> Result<(Campaign, Change<Campaign>)> {
    let mut change = Change { command: step.change.command.clone(), ..Change::default() };
    for made in moves {
        let played = town.replay(made)?;
        town = played.campaign;
        change.events.extend(played.events);
        change.moves.push(played.made);
    }
    Ok((town, change))
}
