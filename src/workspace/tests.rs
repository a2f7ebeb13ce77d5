//! Random amendments of random campaigns.

use super::{Mode, Past, Workspace, read};
use crate::base::{Code, Result};
use crate::campaign::{Campaign, Event, Made, Move, RealDice};
use crate::dice::{Dice, Key, Stream};
use crate::form::random::{empty_town, legal_moves};
use crate::store::{Change, Store};
use std::path::Path;

/// What the table remembers of each step: its moves, and the events that it saw.
type Memory = Vec<Vec<(Move, Vec<Event>)>>;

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

/// Replaces the step by some legal moves, or drops it.
fn amend(path: &Path, step: u32, chance: &mut Stream) -> Result<Vec<Made>> {
    let (amending, mut workspace) = Past::open(path, Mode::Save)?.amend(step)?;
    let instead = (0..chance.below(3) * 9).find_map(|_| legal_moves(workspace.state(), chance));
    for chosen in instead.iter().flatten() {
        workspace = workspace.apply(chosen)?;
    }
    let made = workspace.moves().to_vec();
    amending.finish(workspace, instead.map(|_| "instead"), "amend").map(|_| made)
}

fn moves_of_each_step(path: &Path) -> Vec<Vec<Made>> {
    let log = Past::<Campaign>::open(path, Mode::DryRun).unwrap().log(usize::MAX);
    log.into_iter().map(|step| step.change.moves).collect()
}

/// Plays the steps on a new campaign, with no history and no file.
fn from_the_start(steps: &[Vec<Made>]) -> (Campaign, Memory) {
    let (mut town, mut memory) = (empty_town(), Memory::new());
    for step in steps {
        let mut remembered = Vec::new();
        for made in step {
            let played = town.replay(made).unwrap();
            town = played.campaign;
            remembered.push((made.chosen.clone(), played.events));
        }
        memory.push(remembered);
    }
    town.numbering = Default::default();
    (town, memory)
}

/// The results of rolls, and the numbers of new crises, pacts and rules.
fn what_was_seen(events: &[Event]) -> Vec<String> {
    let seen = events.iter().filter_map(|event| match event {
        Event::ActionRolled(attempt) => Some(format!("{:?} {:?}", attempt.won, attempt.tie)),
        Event::DangerRolled(roll) => Some(format!("{:?} sixes", roll.sixes)),
        Event::CrisisOpened { crisis, .. } => Some(format!("crisis {crisis}")),
        Event::PactMade { pact, .. } => Some(format!("pact {pact}")),
        Event::RuleProposed { rule, .. } => Some(format!("rule {rule}")),
        Event::MagicLearned { card, .. } => Some(format!("card {}", card.id)),
        _ => None,
    });
    seen.collect()
}

#[test]
fn an_amendment_equals_playing_the_mended_moves_from_the_start_or_changes_nothing() {
    let (mut amended, mut refused) = (0, 0);
    for seed in 0..5 {
        let (folder, mut chance) = (tempfile::tempdir().unwrap(), Key::new("amend").stream(seed));
        let path = folder.path().join("town.toml");
        random_campaign(&path, 40, &mut chance);
        let mut steps = moves_of_each_step(&path);
        for _ in 0..30 {
            let (at, bytes) = (1 + chance.below(steps.len() - 1), std::fs::read(&path).unwrap());
            let made = match amend(&path, at as u32 + 1, &mut chance) {
                Ok(made) => made,
                Err(error) => {
                    assert!(matches!(error.code, Code::CannotReplay | Code::Illegal), "{error}");
                    assert_eq!(std::fs::read(&path).unwrap(), bytes);
                    refused += 1;
                    continue;
                }
            };
            let mut mended = steps.clone();
            mended[at] = made;
            let ((town, now), (_, before)) = (from_the_start(&mended), from_the_start(&steps));
            assert_eq!(read::<Campaign>(&path).unwrap(), town);
            for (now, before) in
                now.iter().zip(&before).skip(at + 1).flat_map(|(a, b)| a.iter().zip(b))
            {
                assert_eq!((&now.0, what_was_seen(&now.1)), (&before.0, what_was_seen(&before.1)));
            }
            amended += 1;
            if chance.below(3) == 0 {
                Past::<Campaign>::open(&path, Mode::Save).unwrap().undo(1).unwrap();
                assert_eq!(std::fs::read(&path).unwrap(), bytes);
                assert_eq!(moves_of_each_step(&path), steps);
            } else {
                steps = moves_of_each_step(&path);
            }
        }
    }
    assert!(amended > 30 && refused > 30, "{amended} amended, {refused} refused");
}

#[test]
fn playing_a_move_again_changes_nothing_in_it() {
    let (mut town, mut chance) = (empty_town(), Key::new("again").stream(0));
    let mut by_the_tool = 0;
    for _ in 0..1500 {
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
