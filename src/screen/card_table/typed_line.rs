//! What a typed line does to a match: it is a key's word, an answer, a score or a command.

use super::cards::label;
use super::keys::{self, Deed};
use super::state::{CardTable, Pane};
use super::typed;
use crate::base::Result;
use crate::base::names::find;
use crate::card_game::{Match, Record, Standing};
use crate::command::Parsed;
use crate::form::matches::SCORE;
use crate::form::typed_scores::{beginning_with_points, scores};
use crate::screen::form_pane::FormPane;
use crate::view::Page;

impl CardTable {
    pub(super) fn run_typed(&mut self, typed: &[String]) -> Result<()> {
        // What is left of "yes", once its y has taken the keyboard.
        if typed == ["es"] {
            self.own.pane = Pane::Home;
            return Ok(());
        }
        let words = typed.join(" ");
        if let Some(deed) = keys::for_word(&words, self.stage()) {
            if let (Deed::EndTurn, Some(card)) = (deed, self.card_that_begins(&words)) {
                refuse!(
                    Ambiguous,
                    "that could be {card}, or the end of the turn",
                    "Type more of the card's name, or: end turn"
                );
            }
            self.perform(deed);
            return Ok(());
        }
        let first = typed.first().map_or("", String::as_str);
        if self.is_aiming() && (first == "choose" || !self.is_a_command(first)) {
            return self.aim_at(words.strip_prefix("choose ").unwrap_or(&words));
        }
        // The box stays open after a refusal, and a lone letter is still its key.
        if let Some(key) = words.parse().ok().and_then(|it| keys::for_letter(it, self.stage())) {
            self.perform(key.deed);
            return Ok(());
        }
        let opening = first.split(' ').next().unwrap_or_default();
        if self.is_a_pad() && self.begins_a_score(opening) && !self.is_a_command(first) {
            return self.write_down(&words);
        }
        self.run_command(typed)
    }

    fn write_down(&mut self, typed: &str) -> Result<()> {
        let (Some(standing), Some(marked)) = (self.standing(), self.marked_seat()) else {
            return Ok(());
        };
        let records = match is_points(typed.split(' ').next().unwrap_or_default()) {
            true => beginning_with_points(typed, standing.board(), marked)?,
            false => scores(typed, standing.board())?,
        };
        self.own.pane = Pane::Home;
        self.make(records);
        Ok(())
    }

    fn run_command(&mut self, typed: &[String]) -> Result<()> {
        let standing = self.desk.picture.state().and_then(|game| game.standing().ok());
        let marked = self.with_sight(|turn, sight| turn.ingredient(sight)).flatten();
        if let Some(table) = standing.as_ref().and_then(Standing::table) {
            typed::refuse_several(&typed.join(" "), &table.sight(table.mover()))?;
        }
        let words = typed::in_full(typed, standing.as_ref(), marked, &mut self.parser);
        let line = match self.parser.parse(&words)? {
            Parsed::Line(line) => line,
            Parsed::Incomplete(error) => return Err(error),
            Parsed::Help(help) => {
                self.read("Help", Page::of(|page| page.verbatim(help.to_string())));
                return Ok(());
            }
        };
        if let Some((name, standing)) = line.command.match_viewer().zip(standing.as_ref())
            && standing.table().is_some()
            && standing.board().end.is_none()
            && Some(standing.board().find(name)?) != self.own.turn.as_ref().map(|turn| turn.seat)
        {
            refuse!(
                Illegal,
                "here a player sees only their own cards",
                "Leave out the name, or wait for the keyboard to be passed."
            );
        }
        let title = format!("coven {}", line.words);
        let held = self.hand();
        let ran = self.desk.run(line).map(|reply| match reply {
            Some(page) => self.read(&title, page),
            None => self.own.pane = Pane::Home,
        });
        self.follow_the_file();
        if matches!(self.own.pane, Pane::Home) {
            self.mark_new_cards(held);
        }
        // After a hand-over there is no line left to mend, and the refusal is not the next seat's.
        if matches!(self.own.pane, Pane::Command) { ran } else { Ok(()) }
    }

    /// Answers "Who loses points?" with a typed `name`.
    fn aim_at(&mut self, name: &str) -> Result<()> {
        let place = self.with_sight(|turn, sight| {
            let entries = turn.entries.iter().enumerate();
            let names = entries.map(|(at, entry)| (label(entry, sight), at)).collect::<Vec<_>>();
            find("opponent", name, names.iter().map(|(name, at)| (name.as_str(), *at)))
        });
        if let Some(at) = place.transpose()? {
            self.own.pane = Pane::Home;
            self.in_turn(|turn, sight| {
                turn.go_to(at, sight);
                turn.enter(sight)
            });
        }
        Ok(())
    }

    /// Whether a line's `first` word is points or a player.
    fn begins_a_score(&self, first: &str) -> bool {
        is_points(first) || self.standing().is_some_and(|at| at.board().find(first).is_ok())
    }

    /// Whether a typed line that begins so is for the parser or stands for a key.
    fn is_a_command(&mut self, first: &str) -> bool {
        ["coven", "help"].contains(&first)
            || keys::for_word(first, self.stage()).is_some()
            || ["match", ""].iter().any(|head| typed::is_a_command(head, first, &mut self.parser))
    }

    /// What was begun as a name on the pad, if it is a command instead.
    pub(super) fn command_in(&mut self, form: &FormPane<Match, Vec<Record>>) -> Option<String> {
        let typed = form.answers.get(SCORE).first().filter(|_| form.filled.outcome.is_none())?;
        let first = typed.split_whitespace().next()?;
        (!self.begins_a_score(first) && self.is_a_command(first)).then(|| typed.clone())
    }
}

fn is_points(word: &str) -> bool {
    word.parse::<i32>().is_ok()
}
