//! Amending a step from the log: in its form where it has one, and otherwise as a command.

use super::deed::{Deed, foreseen};
use super::state::{Amending, Pane, Table};
use crate::base::Result;
use crate::campaign::{Campaign, Made, Move, Pending, RealDice};
use crate::command::{spelled, words};
use crate::form::{self, Answers, TownForm};
use crate::screen::form_pane::{Filling, FormPane};
use crate::screen::input::Input;
use crate::store::Logged;
use crate::workspace::{Mode, Past, preview};
use std::collections::VecDeque;

impl Table {
    pub(super) fn begin_amending(&mut self, step: &Logged<Campaign>) {
        let (before, later) = match self.around(step.number) {
            Ok(around) => around,
            Err(error) => return self.desk.complain(&error),
        };
        let in_a_form = only_move(step).and_then(|was| Some((form::for_move(&was, &before)?, was)));
        let Some(((form, answers), was)) = in_a_form else {
            let command = only_move(step).map(|chosen| spelled(&chosen).line());
            let command = command.unwrap_or(step.change.command.clone());
            return self.perform(Deed::Type(format!("amend {} {command}", step.number)));
        };
        let sequels: VecDeque<Move> =
            later.iter().map_while(only_move).take_while(settles).collect();
        let together = [step].into_iter().chain(later.iter().take(sequels.len()));
        let mut made = together.flat_map(|step| &step.change.moves);
        let then =
            made.try_fold(before.clone(), |town, made| town.replay(made).map(|it| it.campaign));
        let mut pane = FormPane::new(form, &before, answers, foreseen).reopened(&before);
        pane.title = format!("Amend step {} · {}", step.number, form.title);
        self.pane = Pane::Amending(Box::new(Amending {
            steps: step.number..=step.number,
            was,
            was_left_open: then.is_ok_and(|town| unsettled(&town).is_some()),
            sequels,
            made: Vec::new(),
            town: before,
            pane,
        }));
    }

    /// The town as it stood before that step, and the steps after it.
    fn around(&self, step: u32) -> Result<(Campaign, Vec<Logged<Campaign>>)> {
        let path = self.desk.picture.path.clone().unwrap_or_default();
        let past = Past::<Campaign>::open(&path, Mode::DryRun)?;
        let mut later = past.log(usize::MAX);
        later.retain(|other| other.number > step);
        Ok((past.rewind(step..=step)?.1.state().clone(), later))
    }

    pub(super) fn in_amending(&mut self, mut open: Box<Amending>, input: &Input) {
        let mut line = None;
        match open.pane.take(input, &open.town) {
            Filling::Closed => return,
            Filling::GoesOn => {}
            Filling::WantsIdeas => open.pane.offer(self.offers(open.pane.field().cloned())),
            Filling::Done(moves) if open.made.is_empty() && moves.first() == Some(&open.was) => {
                self.desk.say("That is the step as it was. Change an answer, or go back with Esc.")
            }
            Filling::Done(moves) => line = open.go_on(moves),
        }
        self.pane = Pane::Amending(open);
        if let Some(line) = line {
            // After a refusal it is there to be changed by hand.
            self.command_line.begin(&line);
            match words::command(&line) {
                Ok(words) => self.run(&words, false),
                Err(error) => self.desk.complain(&error),
            }
        }
    }
}

impl Amending {
    /// Gives the whole command, or else opens the form for what `moves` leave to be settled.
    fn go_on(&mut self, moves: Vec<Move>) -> Option<String> {
        let command = |steps, made: &[Move]| {
            let made = made.iter().chain(&moves).map(|chosen| spelled(chosen).line());
            Some(words::amendment(steps, made))
        };
        // What follows from a roll of the tool's is not known until it is made.
        let known = preview(&self.town, &moves)
            .ok()
            .filter(|_| !moves.iter().any(Move::is_for_the_tool_to_roll));
        let Some((after, _)) = known else { return command(&self.steps, &self.made) };
        let mut steps = self.steps.clone();
        if self.made.is_empty() {
            let fits = |(end, _): (Campaign, _)| self.was_left_open || unsettled(&end).is_none();
            if preview(&after, self.sequels.make_contiguous()).is_ok_and(fits) {
                return command(&steps, &[]);
            }
            steps = *steps.start()..=steps.start().saturating_add(self.sequels.len() as u32);
        }
        let Some(blank) = unsettled(&after) else { return command(&steps, &self.made) };
        // A crisis is offered again as it was, since usually only its dice have to change.
        let sequel = self.sequels.pop_front().filter(|_| after.pending() == Some(Pending::Place));
        let (form, answers) = sequel.and_then(|it| form::answers_for(&it, &after)).unwrap_or(blank);
        self.pane = FormPane::new(form, &after, answers, foreseen).reopened(&after);
        self.pane.title = format!("Amend step {} · and then: {}", steps.start(), form.title);
        self.made.extend(moves);
        (self.steps, self.town) = (steps, after);
        None
    }
}

/// The form for a claim or for sixes that are pending.
fn unsettled(town: &Campaign) -> Option<(&'static TownForm, Answers)> {
    town.pending().filter(|pending| *pending != Pending::Game && !town.is_over())?;
    town.open_moves().first().map(form::for_next)
}

fn settles(chosen: &Move) -> bool {
    matches!(
        chosen,
        Move::Claim { .. } | Move::WaiveClaim | Move::AddCrisis { .. } | Move::PlaceDice { .. }
    )
}

/// An action keeps the result that the table saw, unless that is taken out.
fn only_move(step: &Logged<Campaign>) -> Option<Move> {
    match step.change.moves.as_slice() {
        _ if step.dropped => None,
        [Made { chosen: Move::Act { action, result: None }, seen }] => {
            let result = seen.action.as_ref().map(|(outcome, _)| RealDice::Outcome(*outcome));
            Some(Move::Act { action: action.clone(), result })
        }
        [Made { chosen, .. }] => Some(chosen.clone()),
        _ => None,
    }
}
