//! Random amendments of random campaigns.

use super::{Departure, Mode, Past, Workspace, read};
use crate::base::{Code, Result};
use crate::campaign::{
    Campaign, CardId, Event, Made, Move, RealDice, RealSixes, Seen, Series, Square,
};
use crate::dice::{Dice, Key, Stream};
use crate::form::random::{empty_town, legal_moves};
use crate::store::{Change, Store};
use std::path::Path;

fn random_campaign(path: &Path, steps: usize, chance: &mut Stream) {
    Store::at(path.to_owned()).create(vec![(Change::default(), &empty_town())], false).unwrap();
    let mut town = empty_town();
    for moves in 0..steps * 50 {
        let Some(chosen) = legal_moves(&town, chance) else { continue };
        let workspace = chosen
            .iter()
            .try_fold(Workspace::open(path, Mode::Save).unwrap(), |w: Workspace<Campaign>, m| {
                w.apply(m)
            });
        town = workspace.unwrap().save(&format!("try {moves}")).unwrap().state;
        if Past::<Campaign>::open(path, Mode::DryRun).unwrap().log(1)[0].number as usize > steps {
            return;
        }
    }
}

/// Replaces the step by some legal moves, or drops it. Gives those moves, and how that went.
fn amend(
    path: &Path,
    step: u32,
    chance: &mut Stream,
) -> Option<(Vec<Made>, Result<Vec<Departure>>)> {
    let (amending, mut workspace) =
        Past::open(path, Mode::Save).unwrap().rewind(step..=step).ok()?;
    let instead = (0..chance.below(3) * 9).find_map(|_| legal_moves(workspace.state(), chance));
    for chosen in instead.iter().flatten() {
        workspace = workspace.apply(chosen).ok()?;
    }
    let made = workspace.moves().to_vec();
    Some((
        made,
        amending.finish(workspace, instead.map(|_| "instead"), "amend").map(|it| it.departures),
    ))
}

fn moves_of_each_step(path: &Path) -> Vec<Vec<Made>> {
    let log = Past::<Campaign>::open(path, Mode::DryRun).unwrap().log(usize::MAX);
    log.into_iter().map(|step| step.change.moves).collect()
}

/// Plays the steps again on a new campaign, with no history and no file.
fn replayed(steps: &[Vec<Made>]) -> Result<Campaign> {
    let mut moves = steps.iter().flatten();
    let mut town = moves
        .try_fold(empty_town(), |town, made| town.replay(made).map(|played| played.campaign))?;
    town.numbering = Default::default();
    Ok(town)
}

/// As a GM would type them in from the start, giving each roll its result. This shares nothing with
/// `amend`, and so knows nothing of kept numbers: it gives up if any would differ.
fn typed_again(steps: &[Vec<Made>]) -> Option<Campaign> {
    steps.iter().flatten().try_fold(empty_town(), |town, Made { chosen, seen }| {
        let chosen = match chosen.clone() {
            Move::Act { action, .. } => {
                Move::Act { action, result: Some(RealDice::Outcome(seen.action.as_ref()?.0)) }
            }
            Move::RollDanger { .. } => {
                Move::RollDanger { result: Some(RealSixes::Count(sixes(seen.sixes.as_ref()?))) }
            }
            Move::Deal { each: Some(_), .. } => return None,
            other => other,
        };
        let played = town.apply(&chosen, Dice::Seeded).ok()?;
        let numbers = |seen: &Seen| {
            seen.numbers
                .clone()
                .into_iter()
                .filter(|(series, _)| *series != Series::Roll)
                .collect::<Vec<_>>()
        };
        (numbers(&played.made.seen) == numbers(seen)).then_some(played.campaign)
    })
}

fn sixes(fell: &RealSixes) -> u32 {
    match fell {
        RealSixes::Count(sixes) => *sixes,
        RealSixes::Faces(faces) => faces.iter().filter(|face| face.pips() == 6).count() as u32,
    }
}

/// Of each step in the log: results of rolls, numbers given out, and the cards that were named.
/// A stand-in among the `departures` counts as the card that it stands in for.
fn what_was_seen(path: &Path, departures: &[Departure]) -> Vec<Vec<String>> {
    let original = |at: u32, id: CardId| {
        let stood_in_for = |departure: &Departure| match departure {
            Departure::StandIns { step, cards } if *step == at => {
                cards.iter().find(|(_, is)| **is == id).map(|(was, _)| *was)
            }
            _ => None,
        };
        departures.iter().find_map(stood_in_for).unwrap_or(id)
    };
    let cards = |at: u32, cards: &[Square]| {
        let colours = cards.iter().map(|card| (original(at, card.id), card.colour));
        format!("{:?}", std::collections::BTreeMap::from_iter(colours))
    };
    let seen = |at: u32, event: &Event| match event {
        Event::ActionRolled(roll) => {
            Some(format!("{:?} {:?} {}", roll.won, roll.tie, cards(at, &roll.cards)))
        }
        Event::DangerRolled(roll) => Some(format!("{:?} sixes", roll.sixes)),
        Event::CrisisOpened { crisis, .. } => Some(format!("crisis {crisis}")),
        Event::PactMade { pact, .. } => Some(format!("pact {pact}")),
        Event::RuleProposed { rule, .. } => Some(format!("rule {rule}")),
        Event::MagicLearned { card, .. } => Some(format!("card {}", card.id)),
        Event::AntePaid { cards: paid, .. } | Event::BidMade { cards: paid, .. } => {
            Some(cards(at, paid))
        }
        _ => None,
    };
    let log = Past::<Campaign>::open(path, Mode::DryRun).unwrap().log(usize::MAX);
    log.iter()
        .map(|step| {
            step.change.events.iter().filter_map(|event| seen(step.number, event)).collect()
        })
        .collect()
}

#[test]
fn an_amendment_equals_playing_the_mended_moves_from_the_start_or_changes_nothing() {
    let (mut amended, mut retyped, mut refused) = (0, 0, 0);
    for seed in 0..12 {
        let (folder, mut chance) = (tempfile::tempdir().unwrap(), Key::new("amend").stream(seed));
        let path = folder.path().join("town.toml");
        random_campaign(&path, 30, &mut chance);
        for _ in 0..30 {
            let (steps, seen, bytes) = (
                moves_of_each_step(&path),
                what_was_seen(&path, &[]),
                std::fs::read(&path).unwrap(),
            );
            let at = 1 + chance.below(steps.len() - 1);
            let Some((made, outcome)) = amend(&path, at as u32 + 1, &mut chance) else { continue };
            let mut mended = steps.clone();
            mended[at] = made;
            if let Err(error) = &outcome {
                let is_for_a_reason = replayed(&mended).is_err()
                    || error.message.ends_with("another card")
                    || mended == steps;
                assert!(
                    is_for_a_reason && (error.code == Code::CannotReplay || mended == steps),
                    "{error}"
                );
                assert_eq!(std::fs::read(&path).unwrap(), bytes);
                refused += 1;
                continue;
            }
            let town = read::<Campaign>(&path).unwrap();
            let departures = outcome.unwrap();
            let seen_now = what_was_seen(&path, &departures);
            // Only a step that is said to use other blank cards may differ.
            for departure in departures {
                if let Departure::StandIns { step, .. } = departure {
                    let at = step as usize - 1;
                    mended[at] = moves_of_each_step(&path).swap_remove(at);
                }
            }
            assert_eq!(town, replayed(&mended).unwrap());
            assert_eq!(seen_now[at + 1..steps.len()], seen[at + 1..]);
            if let Some(mut typed) = typed_again(&mended) {
                typed.rolls = town.rolls;
                assert_eq!(typed, town);
                retyped += 1;
            }
            amended += 1;
            if chance.below(3) == 0 {
                Past::<Campaign>::open(&path, Mode::Save).unwrap().undo(1).unwrap();
                assert_eq!(
                    (std::fs::read(&path).unwrap(), moves_of_each_step(&path)),
                    (bytes, steps)
                );
            }
        }
    }
    assert!(amended > 25 && retyped > 10 && refused > 25, "{amended}, {retyped}, {refused}");
}

#[test]
fn playing_a_move_again_changes_nothing_in_it() {
    let (mut town, mut chance) = (empty_town(), Key::new("again").stream(0));
    let mut by_the_tool = 0;
    for turn in 0..2000 {
        // Random play can wander into a corner, such as a house rule for real dice.
        if town.is_over() || turn % 250 == 0 {
            town = empty_town();
        }
        for chosen in legal_moves(&town, &mut chance).unwrap_or_default() {
            let first = town.clone().apply(&chosen, Dice::Seeded).unwrap();
            let mut again = town.replay(&first.made).unwrap();
            again.campaign.numbering = Default::default();
            assert_eq!((&again.campaign, &again.events), (&first.campaign, &first.events));
            by_the_tool +=
                usize::from(matches!(chosen, Move::Act { result: None::<RealDice>, .. }));
            town = first.campaign;
        }
    }
    assert!(by_the_tool > 0);
}
