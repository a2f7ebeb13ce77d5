//! Carrying out a deed: opening its form, asking for a yes, and making its moves.

use super::book::Book;
use super::deed::{Deed, Menu, foreseen, may_begin, needs_a_yes};
use super::state::{Pane, Table};
use super::{keys, menus};
use crate::base::{Error, Next, Result};
use crate::campaign::{Campaign, CardId, Event, Move};
use crate::command::{Command, Parsed, Parser, spelled, words};
use crate::form::opening::NEW_TOWN;
use crate::form::{Answers, TownForm, cards};
use crate::screen::form_pane::FormPane;
use crate::screen::look;
use crate::screen::reader::Reader;
use crate::screen::watch::Shown;
use crate::store::Logged;
use crate::view::Page;
use crate::view::history::StepReport;
use crate::workspace::Viewer;

impl Table {
    pub(super) fn perform(&mut self, deed: Deed) {
        let from = match (std::mem::replace(&mut self.pane, Pane::Home), &deed) {
            (Pane::Book(book), Deed::Choose(Menu::For(_)) | Deed::Amend(_)) => {
                self.put_aside = Some(book);
                Pane::Home
            }
            (from, _) => from,
        };
        match (deed, &self.desk.picture.past) {
            (Deed::Quit, _) => self.is_done = true,
            (Deed::Help, _) => {
                self.pane = Pane::Reader("Keys".to_owned(), Reader::new(keys::help()))
            }
            (Deed::Choose(menu), _) => self.pane = Pane::Menu(menu, menus::list(menu, self.town())),
            (Deed::Type(start), _) => {
                self.command_line.begin(&start);
                // A command that is only begun has examples below it.
                let parsed = words::command(&start).and_then(|words| self.parser.parse(&words));
                if let Ok(Parsed::Incomplete(error)) = parsed {
                    self.command_line.advise(&error.hint);
                }
                self.is_stale = false;
                self.pane = Pane::Command;
            }
            (Deed::Run(words), _) => self.run(&words, true),
            (Deed::Open(path), _) => self.desk.open(path),
            (Deed::NewCampaign, _) => {
                let pane =
                    FormPane::new(&NEW_TOWN, &(), Answers::default(), |_, _| Ok(Page::default()));
                self.pane = Pane::NewTown(Box::new(pane));
            }
            (Deed::Undo, _) => drop(self.desk.undo()),
            (Deed::Redo, _) => drop(self.desk.redo()),
            (Deed::Make(moves), _) => self.make(moves, from),
            (Deed::Fill(form, answers), _) => self.fill(form, answers),
            (Deed::Amend(step), _) => self.begin_amending(&step),
            (Deed::Drop(step), _) => self.offer_to_drop(&step),
            (Deed::Look(tab), Ok(past)) => {
                (self.pane, self.put_aside) = (Pane::Book(Box::new(Book::open(tab, past))), None)
            }
            (Deed::Look(_), Err(_)) => {}
            (Deed::Hide, past) => {
                let recent = &self.desk.picture.recent;
                let shown = past
                    .as_ref()
                    .ok()
                    .map(|past| Box::new(Shown::new(past.state(), recent, Viewer::Table)));
                let from = match from {
                    Pane::Hidden { from, .. } => from,
                    from => Box::new(from),
                };
                self.pane = Pane::Hidden { shown, from };
            }
        }
    }

    fn fill(&mut self, form: &'static TownForm, answers: Answers) {
        let Some(town) = self.town() else { return };
        if let Err(error) = may_begin(form, town) {
            let mut page = look::refused(&error);
            let next =
                keys::likeliest(town).map(|(next, _)| format!(" Then Enter leads to: {next}."));
            page.line(format!("First go back, with Esc.{}", next.unwrap_or_default()));
            self.pane = Pane::Refused(format!("{}: not now", form.title), page);
            return;
        }
        let holder = self.put_aside.as_ref().and_then(|book| book.holder());
        let holder = holder.filter(|_| answers.keys().next().is_none());
        let mut pane = FormPane::new(form, town, answers, foreseen);
        holder.into_iter().for_each(|holder| pane.start_at(holder.clone(), town));
        match pane.filled.outcome.clone() {
            Some(moves) if pane.filled.fields.is_empty() && needs_a_yes(town, &moves) => {
                self.submit(form.title, moves)
            }
            _ => (self.pane, self.is_stale) = (Pane::Form(Box::new(pane)), false),
        }
    }

    pub(super) fn submit(&mut self, title: &str, moves: Vec<Move>) {
        let Some(town) = self.town() else { return };
        if !needs_a_yes(town, &moves) {
            return self.perform(Deed::Make(moves));
        }
        let page = foreseen(town, &moves).unwrap_or_default();
        self.confirm(title, page, Deed::Make(moves));
    }

    pub(super) fn confirm(&mut self, title: &str, page: Page, deed: Deed) {
        let from = Box::new(std::mem::replace(&mut self.pane, Pane::Home));
        self.pane =
            Pane::Confirm { title: format!("{title}?"), reader: Reader::new(page), deed, from };
    }

    fn make(&mut self, moves: Vec<Move>, from: Pane) {
        let steps = moves.len();
        let worded = moves.into_iter().map(|chosen| (spelled(&chosen).line(), chosen));
        if self.desk.make(worded.map(|(words, chosen)| (chosen, words)).collect()) {
            return self.follow_up(steps);
        }
        // What was typed is not lost.
        if let (Pane::Form(mut pane), Some(town)) = (from, self.town()) {
            pane.refill(town);
            self.pane = Pane::Form(pane);
        }
    }

    /// Opens what the last `steps` call for: how a card is altered, or the move whose turn it is.
    fn follow_up(&mut self, steps: usize) {
        if let Some(card) = self.altered_just_now(steps) {
            self.fill(&cards::ALTER, Answers::default().with("card", card));
        } else if self.put_aside.is_some() {
            // The tab comes back in place of the list of steps, so this says what was done.
            let last = self.desk.picture.recent.last();
            let mut told = last.map(|step| StepReport::new(step).story()).unwrap_or_default();
            told.append(std::mem::take(&mut self.desk.notice));
            self.desk.notice = told;
        } else {
            self.open_the_turn();
        }
    }

    pub(super) fn open_the_turn(&mut self) {
        if let Some(next) = self.town().and_then(keys::turn) {
            // Going all in is never what a key falls on by itself.
            let next = if let Next::GoAllIn(who) = next { Next::Bid(who) } else { next };
            self.perform(Deed::next(&next));
        }
    }

    /// A card that those `steps` altered, of which nobody has said how. Saying it of one card
    /// leads on to the next.
    fn altered_just_now(&self, steps: usize) -> Option<CardId> {
        let says_how = |step: &&Logged<Campaign>| {
            matches!(step.change.events.as_slice(), [Event::AlterationWritten { .. }])
        };
        let recent = self.desk.picture.recent.iter().rev().skip_while(says_how).take(steps);
        let mut altered =
            recent.flat_map(|step| &step.change.events).flat_map(|event| match event {
                Event::CardsAltered { cards, .. } => cards.as_slice(),
                _ => &[],
            });
        let town = self.town()?;
        let is_untold = |id| town.cards.get(id).is_some_and(|card| card.alteration.is_empty());
        altered.find(|card| is_untold(&card.id)).map(|card| card.id)
    }

    pub(super) fn run(&mut self, words: &[String], is_confirmed: bool) {
        if let Err(error) = self.try_to_run(words, is_confirmed) {
            self.pane = Pane::Command;
            self.command_line.fail(&error);
        }
    }

    pub(super) fn try_to_run(&mut self, words: &[String], is_confirmed: bool) -> Result<()> {
        let refused = match self.parser.parse(words)? {
            Parsed::Help(help) => {
                self.pane = Pane::Reader(
                    "Help".to_owned(),
                    Reader::new(Page::of(|page| page.verbatim(help.to_string()))),
                );
                return Ok(());
            }
            Parsed::Incomplete(error) => error,
            Parsed::Line(mut line) => {
                let title = match is_confirmed {
                    true => "Done, and saved".to_owned(),
                    false => format!("coven {}", line.words),
                };
                let asks = matches!(line.command, Command::Amend { .. })
                    && !line.options.dry_run
                    && !is_confirmed;
                line.options.dry_run |= asks;
                match self.desk.run(line) {
                    Ok(Some(page)) if asks => {
                        self.confirm("Amend the past", page, Deed::Run(words.to_vec()))
                    }
                    Ok(Some(page)) => self.pane = Pane::Reader(title, Reader::new(page)),
                    Ok(None) => self.pane = Pane::Home,
                    Err(error) if error.wants_an_answer() => return self.complete(words, error),
                    Err(error) => return Err(error),
                }
                return Ok(());
            }
        };
        self.complete(words, refused)
    }

    /// Opens the form for a typed command that lacks something, if it has one that will do.
    fn complete(&mut self, words: &[String], refused: Error) -> Result<()> {
        let so_far = Parser::so_far(words)?;
        let is_plain = !so_far.options.dry_run && so_far.options.campaign.is_none();
        let will_do = |form: &&TownForm| {
            self.town()
                .is_some_and(|town| form.fill(town, &so_far.answers).reads_all(&so_far.answers))
        };
        let form = so_far.form.filter(|_| is_plain).filter(will_do).ok_or(refused)?;
        self.perform(Deed::Fill(form, so_far.answers));
        Ok(())
    }
}
