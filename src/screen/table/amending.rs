//! Amending a step from the log: in its form where it has one, and otherwise as a command.

use super::deed::{Deed, foreseen};
use super::sequels::{Sequels, main_move, unsettled};
use super::state::{Pane, Reopened, Table};
use crate::base::Result;
use crate::campaign::{Campaign, Move, Outcome, Pending, RealDice};
use crate::command::{spelled, words};
use crate::dice::Dice;
use crate::form;
use crate::screen::form_pane::{Filling, FormPane};
use crate::screen::input::Input;
use crate::store::{Fate, Logged};
use crate::view::Page;
use crate::workspace::{Mode, Past, last_to_drop, preview};
use std::ops::ControlFlow;

impl Table {
    pub(super) fn begin_amending(&mut self, step: &Logged<Campaign>) {
        if let Some(whole) = self.step_that_holds(step) {
            return self.begin_amending(&whole);
        }
        let (before, sequels) = match self.around(step) {
            Ok(around) => around,
            Err(error) => return self.desk.complain(&error),
        };
        // A form cannot go on past a roll that the tool has yet to make.
        let hides_sequels = |was: &Move| was.is_for_the_tool_to_roll() && sequels.has_some_within();
        let in_a_form = main_move(step)
            .filter(|was| !hides_sequels(was))
            .and_then(|was| Some((form::for_move(&was, &before)?, was)));
        let Some(((form, answers), was)) = in_a_form else {
            let alone = main_move(step).filter(|_| sequels.within.is_empty());
            let command = alone.map_or(step.change.command.clone(), |it| spelled(&it).line());
            return self.perform(Deed::Type(format!("amend {} {command}", step.number)));
        };
        let mut pane = FormPane::new(form, &before, answers, foreseen_again).reopened(&before);
        pane.title = format!("Amend step {} · {}", step.number, form.title);
        self.pane = Pane::Amending(Box::new(Reopened {
            step: step.number,
            was,
            sequels,
            made: Vec::new(),
            town: before,
            pane,
        }));
    }

    pub(super) fn offer_to_drop(&mut self, step: &Logged<Campaign>) {
        let log = self.desk.picture.past.as_ref().map(|past| past.log(usize::MAX));
        let steps = step.number..=last_to_drop(step, &log.unwrap_or_default());
        self.perform(Deed::Type(words::amendment(&steps, ["--drop"])));
    }

    fn step_that_holds(&self, step: &Logged<Campaign>) -> Option<Logged<Campaign>> {
        let Fate::PartOf(serial) = step.fate else { return None };
        let log = self.desk.picture.past.as_ref().ok()?.log(usize::MAX);
        log.into_iter().find(|it| it.serial == serial && it.fate != Fate::Dropped)
    }

    /// The town as it stood before that step, and what followed from it.
    fn around(&self, step: &Logged<Campaign>) -> Result<(Campaign, Sequels)> {
        let path = self.desk.picture.path.clone().unwrap_or_default();
        let past = || Past::<Campaign>::open(&path, Mode::DryRun);
        let sequels = Sequels::of(step, past()?)?;
        let before = match sequels.last == step.number {
            true => sequels.town.clone(),
            false => past()?.rewind(step.number..=step.number)?.1.state().clone(),
        };
        Ok((before, sequels))
    }

    pub(super) fn in_amending(&mut self, mut open: Box<Reopened>, input: &Input) {
        let mut line = None;
        match open.pane.take(input, &open.town) {
            Filling::Closed if open.made.is_empty() => return,
            Filling::Closed => return self.desk.say("The amendment is given up. Nothing changed."),
            Filling::GoesOn => {}
            Filling::WantsIdeas => open.pane.offer(self.offers(open.pane.field().cloned())),
            Filling::Done(moves)
                if open.is_unchanged(&moves) && !open.sequels.has_some_within() =>
            {
                self.desk.say("That is the step as it was. Change an answer, or go back with Esc.")
            }
            Filling::Done(moves) => match (open.is_unchanged(&moves), open.go_on(moves)) {
                (_, ControlFlow::Break(command)) => line = Some(command),
                (true, ControlFlow::Continue(())) => {}
                (false, ControlFlow::Continue(())) => self
                    .desk
                    .say("What followed must fit the change. Nothing is saved until it does."),
            },
        }
        self.pane = Pane::Amending(open);
        let Some(line) = line else { return };
        // After a refusal the form is still there, to be changed.
        if let Err(error) = words::command(&line).and_then(|words| self.try_to_run(&words, false)) {
            self.desk.complain(&error);
        }
    }
}

impl Reopened {
    fn is_unchanged(&self, moves: &[Move]) -> bool {
        self.made.is_empty() && moves.first() == Some(&self.was)
    }

    /// Ends with the whole command, or else opens the form for what `moves` leave to be settled.
    fn go_on(&mut self, moves: Vec<Move>) -> ControlFlow<String> {
        // Then it is what followed that is to be changed.
        let is_unchanged = self.is_unchanged(&moves);
        let mut moves = with_the_same_dice(&self.town, &moves);
        let Self { step, sequels, made, .. } = self;
        let command = |last: u32, moves: &[Move]| {
            let all = made.iter().chain(moves).map(|chosen| spelled(chosen).line());
            ControlFlow::Break(words::amendment(&(*step..=last), all))
        };
        let mut town = &self.town;
        if made.is_empty() {
            // What follows from a roll of the tool's is not known until it is made.
            let is_unknown = moves.iter().any(Move::is_for_the_tool_to_roll)
                && outcome_of(town, &moves).is_none();
            if is_unknown || (!is_unchanged && sequels.still_follow(&moves)) {
                return command(*step, &[moves, sequels.within.clone()].concat());
            }
            moves.extend(sequels.notes.iter().cloned());
            town = &sequels.town;
        }
        let after = preview(town, &moves).ok();
        let Some((next, after)) = after.and_then(|(after, _)| Some((unsettled(&after)?, after)))
        else {
            return command(sequels.last, &moves);
        };
        // A crisis is offered again as it was, since usually only its dice have to change.
        let sequel =
            sequels.settling.pop_front().filter(|_| after.pending() == Some(Pending::Place));
        let again = sequel.and_then(|it| form::answers_for(&it, &after));
        let (form, answers) = again.unwrap_or_else(|| form::for_next(&next));
        self.pane = FormPane::new(form, &after, answers, foreseen).reopened(&after);
        self.pane.title = format!("Amend step {step} · and then: {}", form.title);
        made.extend(moves);
        self.town = after;
        ControlFlow::Continue(())
    }
}

/// The form has only the outcome of a roll of the tool's. Its dice stay while they fit and give that.
fn with_the_same_dice(town: &Campaign, moves: &[Move]) -> Vec<Move> {
    if let [Move::Act { action, result: Some(RealDice::Outcome(outcome)) }] = moves {
        let rolled = vec![Move::Act { action: action.clone(), result: None }];
        if outcome_of(town, &rolled) == Some(*outcome) {
            return rolled;
        }
    }
    moves.to_vec()
}

/// Of a scene, if it is known before it is made.
fn outcome_of(town: &Campaign, moves: &[Move]) -> Option<Outcome> {
    let played = town.clone().apply(moves.first()?, Dice::Preview).ok()?;
    played.made.seen.action.map(|(outcome, _)| outcome)
}

#[expect(clippy::ptr_arg, reason = "a form's previewer takes its outcome by reference")]
fn foreseen_again(town: &Campaign, moves: &Vec<Move>) -> Result<Page> {
    foreseen(town, &with_the_same_dice(town, moves))
}
