//! Amending a step from the log: in its form where it has one, and otherwise as a command.

use super::deed::{Deed, foreseen};
use super::state::{Amending, Pane, Table};
use crate::base::Result;
use crate::campaign::{Campaign, Made, Move, RealDice};
use crate::command::{spelled, words};
use crate::form;
use crate::screen::form_pane::{Filling, FormPane};
use crate::screen::input::Input;
use crate::store::Logged;
use crate::workspace::{Mode, Past};

impl Table {
    pub(super) fn begin_amending(&mut self, step: &Logged<Campaign>) {
        let before = match self.town_before(step.number) {
            Ok(before) => before,
            Err(error) => return self.desk.complain(&error),
        };
        let chosen = only_move(step);
        let Some((form, answers)) = chosen.as_ref().and_then(|it| form::for_move(it, &before))
        else {
            let command = chosen.map_or(step.change.command.clone(), |it| spelled(&it).line());
            return self.perform(Deed::Type(format!("amend {} {command}", step.number)));
        };
        let mut pane = FormPane::new(form, &before, answers, foreseen).reopened(&before);
        pane.title = format!("Amend step {} · {}", step.number, form.title);
        self.pane = Pane::Amending(Box::new(Amending { step: step.number, before, pane }));
    }

    fn town_before(&self, step: u32) -> Result<Campaign> {
        let path = self.desk.picture.path.clone().unwrap_or_default();
        let (_, then) = Past::<Campaign>::open(&path, Mode::DryRun)?.rewind(step..=step)?;
        Ok(then.state().clone())
    }

    pub(super) fn in_amending(&mut self, mut open: Box<Amending>, input: &Input) {
        let mut line = None;
        match open.pane.take(input, &open.before) {
            Filling::Closed => return,
            Filling::GoesOn => {}
            Filling::WantsIdeas => open.pane.offer(self.offers(open.pane.field().cloned())),
            Filling::Done(moves) => {
                line = moves.first().map(|it| format!("amend {} {}", open.step, spelled(it).line()))
            }
        }
        self.pane = Pane::Amending(open);
        if let Some(line) = line {
            // A refusal may call for a range of steps, which only the command can name.
            self.command_line.begin(&line);
            self.run(&words::command(&line).unwrap_or_default(), false);
        }
    }
}

/// An action keeps the result that the table saw, unless that is taken out.
fn only_move(step: &Logged<Campaign>) -> Option<Move> {
    match step.change.moves.as_slice() {
        [Made { chosen: Move::Act { action, result: None }, seen }] => {
            let result = seen.action.as_ref().map(|(outcome, _)| RealDice::Outcome(*outcome));
            Some(Move::Act { action: action.clone(), result })
        }
        [Made { chosen, .. }] => Some(chosen.clone()),
        _ => None,
    }
}
