//! What each key does to a match.

use super::cards::{self, label};
use super::forms::{self, NewMatch};
use super::keys::{self, Deed, Stage};
use super::state::{CardTable, Pane};
use super::turn::{Entry, Turn};
use crate::base::Result;
use crate::base::names::fold;
use crate::base::text::join;
use crate::card_game::{Move, Record, RiteId, Seat, Sight, take_one};
use crate::command::{new_match, spelled_record};
use crate::form::matches::{BY_NAME, POINTS};
use crate::screen::command_line::Typed;
use crate::screen::form_pane::Filling;
use crate::screen::input::Input;
use crate::screen::list::{List, Row, row};
use crate::screen::program::{Focus, NOWHERE_TO_PASTE, Program};
use crate::screen::reader::Reader;
use crate::view::Page;
use ratatui::Frame;

impl CardTable {
    /// Gives `act` the turn and what its seat sees, and makes the move that comes of it, if any.
    pub(super) fn in_turn(
        &mut self,
        act: impl FnOnce(&mut Turn, &Sight<'_>) -> Result<Option<Move>>,
    ) {
        let standing = self.desk.picture.state().and_then(|game| game.standing().ok());
        let table = standing.as_ref().and_then(|standing| standing.table());
        let (Some(turn), Some(table)) = (&mut self.own.turn, table) else { return };
        let acted = act(turn, &table.sight(turn.seat));
        match acted.map(|step| step.map(|step| Record::of(table, &step))) {
            Ok(Some(record)) => drop(self.make(vec![record])),
            Ok(None) => {}
            Err(error) => self.desk.complain(&error),
        }
    }

    pub(super) fn make(&mut self, records: Vec<Record>) -> bool {
        let (before, held) = (self.game().cloned(), self.hand());
        let with_words = |record: Record| {
            let words = spelled_record(&record).line();
            (record, words)
        };
        let is_made = self.desk.make(records.into_iter().map(with_words).collect());
        // After a refusal, the cursor and the ticks stay.
        if self.game() != before.as_ref() {
            self.follow_the_file();
            self.mark_new_cards(held);
        }
        is_made
    }

    /// Once the draft is over, and while somebody has the keyboard.
    pub(super) fn hand(&self) -> Option<(Seat, Vec<RiteId>)> {
        let hand = self.with_sight(|turn, sight| (turn.seat, sight.hand.to_vec()));
        hand.filter(|_| self.stage() == Stage::Play)
    }

    /// What is drawn or stolen is no news for the table, but is for its new holder.
    pub(super) fn mark_new_cards(&mut self, held: Option<(Seat, Vec<RiteId>)>) {
        let Some(((seat, held), (still, mut new))) = held.zip(self.hand()) else { return };
        held.into_iter().for_each(|rite| _ = take_one(&mut new, rite));
        if let Some(turn) = self.own.turn.as_mut().filter(|_| seat == still) {
            turn.new_cards = new;
        }
    }

    fn travel(&mut self, is_back: bool) {
        let has_moved = if is_back { self.desk.undo() } else { self.desk.redo() };
        self.follow_the_file();
        if has_moved && self.stage() == Stage::HandOver {
            let what = if is_back { "taken back" } else { "made again" };
            self.desk.say(format!("The last move is {what}."));
        }
    }

    pub(super) fn read(&mut self, title: &str, page: Page) {
        self.own.pane = Pane::Reader(title.to_owned(), Reader::new(page));
    }

    pub(super) fn perform(&mut self, deed: Deed) {
        self.own.pane = Pane::Home;
        match deed {
            Deed::Quit => self.is_done = true,
            Deed::Help => self.read("Keys and rules", keys::help(self.game())),
            // The ritual is not cast until it is aimed, so there is only the question to take back.
            Deed::Undo if self.is_aiming() => self.follow_the_file(),
            Deed::Undo => self.travel(true),
            Deed::Redo => self.travel(false),
            Deed::Type(start) => {
                self.own.command_line.begin(start);
                self.own.pane = Pane::Command;
            }
            Deed::NewMatch => {
                self.own.pane = Pane::NewMatch(Box::new(NewMatch::after(self.game())))
            }
            Deed::Matches => self.own.pane = Pane::Matches(forms::matches()),
            Deed::Lately => {
                let mut reader = Reader::new(self.news.page());
                reader.take(&Input::End);
                self.own.pane = Pane::Reader("Lately".to_owned(), reader);
            }
            Deed::Cards => {
                if let Some(page) = self.with_sight(|_, sight| cards::all_in_sight(sight)) {
                    self.read("Every card in sight", page);
                }
            }
            Deed::Find => {
                let list = self.with_sight(|turn, sight| {
                    let entries =
                        turn.entries.iter().zip(0..).filter(|(it, _)| !it.is_ready_made());
                    List::new(entries.map(|(entry, at): (&Entry, _)| {
                        let types = join(entry.rite().map(|id| sight.set[id].type_line()), "");
                        Row { keywords: fold(&types), ..row(label(entry, sight), &types, at) }
                    }))
                });
                self.own.pane = list.map(Pane::Find).unwrap_or_default();
            }
            Deed::TakeTheSeat => self.take_the_seat(),
            Deed::Cast | Deed::EndTurn if self.is_choosing() => self
                .desk
                .complain(&error!(Pending, "the choice comes first", "Answer it with Enter.")),
            Deed::Cast => self.in_turn(Turn::cast_open),
            Deed::EndTurn => self.in_turn(|_, _| Ok(Some(Move::Pass))),
            Deed::Finish => drop(self.make(vec![Record::Finish {}])),
            Deed::Mark(form) => {
                let player = self.standing().zip(self.marked_seat());
                let player = player.map(|(standing, seat)| standing.board().name(seat));
                let form = self.game().zip(player).map(|(game, player)| {
                    Pane::Mark(Box::new(forms::on_the_pad(form, game, player)), false)
                });
                self.own.pane = form.unwrap_or_default();
            }
        }
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.own.turn.as_ref().is_some_and(Turn::is_aiming)
    }

    pub(super) fn is_choosing(&self) -> bool {
        self.is_aiming() || self.with_sight(|_, sight| sight.choice().is_some()) == Some(true)
    }

    pub(super) fn with_sight<T>(&self, look: impl FnOnce(&Turn, &Sight<'_>) -> T) -> Option<T> {
        let (turn, standing) = (self.own.turn.as_ref()?, self.standing()?);
        Some(look(turn, &standing.table()?.sight(turn.seat)))
    }

    fn at_home(&mut self, input: &Input) {
        let stage = self.stage();
        if let Input::Char(letter) = input
            && let Some(key) = keys::for_letter(*letter, stage)
        {
            return self.press(key);
        }
        if let (Input::Enter, Some((_, deed))) = (input, keys::likeliest(stage)) {
            return self.perform(deed);
        }
        let opens_the_command_line = !self.is_a_pad()
            && matches!(stage, Stage::NoMatch | Stage::Draft | Stage::Play | Stage::Over);
        match (stage, input) {
            // A name that was dropped would give its points to whoever is marked.
            (_, Input::Char(letter)) if self.is_a_pad() && letter.is_alphabetic() => {
                self.begin_a_name(&letter.to_string())
            }
            (_, Input::Paste(text))
                if self.is_a_pad() && text.trim().starts_with(char::is_alphabetic) =>
            {
                self.begin_typing(&BY_NAME, input)
            }
            // It is a card's name, and Enter must not take the one under the cursor instead.
            // A y comes of habit, where the keyboard stays with the same player.
            (_, Input::Char(letter))
                if opens_the_command_line
                    && letter.is_alphanumeric()
                    && (*letter != 'y' || self.begins_a_card("y")) =>
            {
                self.begin_a_name(&letter.to_string())
            }
            (_, Input::Paste(_)) if opens_the_command_line => {
                self.perform(Deed::Type(""));
                self.in_pane(input);
            }
            (Stage::HandOver, Input::Enter) => self.desk.say("This takes a y for yes."),
            (_, Input::Char('0'..='9' | '-' | '+') | Input::Paste(_)) if self.is_a_pad() => {
                self.begin_typing(&POINTS, input)
            }
            (Stage::Pad, Input::Up | Input::Down) => {
                let last =
                    self.standing().map_or(0, |at| at.board().still_in().count()).saturating_sub(1);
                // Whoever was marked may be out by now.
                let at = self.marked.min(last);
                self.marked =
                    if *input == Input::Up { at.saturating_sub(1) } else { last.min(at + 1) };
            }
            // As at the role-playing table. On a score pad a sign is always a number's.
            (_, Input::Char(sign @ ('-' | '+'))) if self.game().is_some_and(|it| !it.score_pad) => {
                self.perform(if *sign == '-' { Deed::Undo } else { Deed::Redo })
            }
            (_, Input::Paste(_)) => self.desk.say(NOWHERE_TO_PASTE),
            (_, Input::Enter) => self.in_turn(Turn::enter),
            (_, Input::Esc) if self.is_aiming() => self.follow_the_file(),
            _ => self.in_turn(|turn, sight| {
                turn.browse(input, sight);
                Ok(None)
            }),
        }
    }

    fn in_new_match(&mut self, mut form: Box<NewMatch>, input: &Input) {
        match form.pane.take(input, &form.usual) {
            Filling::Closed => return,
            Filling::GoesOn | Filling::WantsIdeas => {}
            Filling::Done(seating) => {
                let made =
                    new_match(seating, &mut self.parser).and_then(|line| self.desk.run(line));
                self.follow_the_file();
                match made {
                    Ok(_) => return,
                    Err(error) => self.desk.complain(&error),
                }
            }
        }
        self.own.pane = Pane::NewMatch(form);
    }

    pub(super) fn in_pane(&mut self, input: &Input) {
        let mut pane = std::mem::take(&mut self.own.pane);
        match (&mut pane, input) {
            (Pane::Home, _) => return self.at_home(input),
            // A kit ends by offering such a command, and it is nobody's name.
            (Pane::NewMatch(_), _) if input.is_a_pasted_command() => {
                self.perform(Deed::Type(""));
                return self.in_pane(input);
            }
            (Pane::NewMatch(_), _) => {
                if let Pane::NewMatch(form) = pane {
                    self.in_new_match(form, input);
                }
                return;
            }
            (Pane::Mark(form, _), Input::Enter) if let Some(command) = self.command_in(form) => {
                self.own.command_line.begin(&command);
                self.own.pane = Pane::Command;
                return self.in_pane(input);
            }
            (Pane::Mark(form, is_stale), _) => {
                match self.game().map_or(Filling::Closed, |game| form.take(input, game)) {
                    Filling::Closed => return,
                    Filling::Done(_) if std::mem::take(is_stale) => self.desk.say(
                        "The match was changed elsewhere while this was open. Look, then Enter.",
                    ),
                    Filling::Done(records) => {
                        if self.make(records) {
                            return;
                        }
                        self.game().into_iter().for_each(|game| form.refill(game));
                    }
                    Filling::GoesOn | Filling::WantsIdeas => {}
                }
            }
            (Pane::Command, _) => {
                self.own.pane = Pane::Command;
                match self.own.command_line.take(input, || self.desk.options()) {
                    Typed::Nothing => {}
                    Typed::Close => self.own.pane = Pane::Home,
                    Typed::Run(words) => self
                        .run_typed(&words)
                        .unwrap_or_else(|error| self.own.command_line.refuse(&error)),
                }
                return;
            }
            (_, Input::Esc) | (Pane::Reader(..), Input::Enter) => return,
            (Pane::Matches(list), Input::Enter) => match list.chosen() {
                Some(None) => return self.perform(Deed::NewMatch),
                Some(Some(path)) => {
                    self.desk.open(path.clone());
                    return self.follow_the_file();
                }
                None => {}
            },
            (Pane::Find(list), Input::Enter) => {
                if let Some(at) = list.chosen() {
                    return self.in_turn(|turn, sight| {
                        turn.go_to(*at, sight);
                        Ok(None)
                    });
                }
            }
            (Pane::Matches(list), _) => drop(list.take(input)),
            (Pane::Find(list), _) => drop(list.take(input)),
            (Pane::Reader(..), Input::Char(':' | 'q')) => return self.at_home(input),
            // A score that is typed ahead must not vanish into a page.
            (Pane::Reader(..), Input::Char(_) | Input::Paste(_))
                if self.is_a_pad() && input.begins_a_text() =>
            {
                return self.at_home(input);
            }
            (Pane::Reader(_, reader), _) => drop(reader.take(input)),
        }
        self.own.pane = pane;
    }
}

impl Program for CardTable {
    fn take(&mut self, input: Input) {
        if self.go_on_typing(&input) {
            return;
        }
        self.desk.notice = Page::default();
        self.in_pane(&input);
    }

    fn focus(&self) -> Focus {
        match &self.own.pane {
            Pane::NewMatch(form) => form.pane.focus(),
            Pane::Mark(form, _) => form.focus(),
            Pane::Command => Focus::Text,
            Pane::Matches(_) | Pane::Find(_) => Focus::Field,
            Pane::Home if matches!(self.stage(), Stage::HandOver) => Focus::Question,
            Pane::Home | Pane::Reader(..) => Focus::Keys,
        }
    }

    fn say(&mut self, text: &str) {
        self.desk.say(text);
    }

    fn catch_up(&mut self) -> bool {
        let held = self.hand();
        let has_changed = self.desk.refresh();
        if has_changed {
            self.after_a_change_elsewhere();
            self.mark_new_cards(held);
        }
        self.notice_another_match() || has_changed
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        self.draw_all(frame);
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
