//! What is open on the table, and what each key does to it.

use super::book::{Book, Turned};
use super::deed::{Deed, Menu, Tab, foreseen, may_begin, needs_a_yes};
use super::{keys, menus};
use crate::base::{Next, Result};
use crate::campaign::ideas::{Muse, Tables};
use crate::campaign::{Campaign, Event, Move};
use crate::command::{Command, Options, Parsed, Parser, new_campaign, spelled};
use crate::dice::fresh_seed;
use crate::form::opening::{NEW_TOWN, NewTown};
use crate::form::{Answers, Field, Offer, TownForm, cards};
use crate::import;
use crate::screen::command_line::{CommandLine, Typed};
use crate::screen::desk::Desk;
use crate::screen::form_pane::{Filling, FormPane};
use crate::screen::input::Input;
use crate::screen::list::List;
use crate::screen::program::{Focus, Program};
use crate::screen::reader::Reader;
use crate::screen::watch::Shown;
use crate::view::Page;
use crate::workspace::Viewer;
use ratatui::Frame;
use std::time::Duration;

/// After so long, it is another evening, and the table opens with the brief.
const A_BREAK: Duration = Duration::from_secs(6 * 60 * 60);

pub struct Table {
    pub(super) desk: Desk<Campaign>,
    pub(super) pane: Pane,
    pub(super) command_line: CommandLine,
    parser: Parser,
    /// The file changed under the open form, whose next Enter therefore only says so.
    is_stale: bool,
    is_done: bool,
}

type TownPane = FormPane<Campaign, Vec<Move>>;

pub(super) enum Pane {
    Home,
    Form(Box<TownPane>),
    NewTown(Box<FormPane<(), NewTown>>),
    /// What will happen, until there is a yes. A no goes back to where it was asked from.
    Confirm {
        title: String,
        reader: Reader,
        deed: Deed,
        from: Box<Pane>,
    },
    Menu(Menu, List<Deed>),
    Book(Box<Book>),
    Command,
    Reader(String, Reader),
    /// Only what the players may see.
    Hidden(Box<Shown>),
}

impl Table {
    pub fn new(options: Options) -> Self {
        let (desk, command_line) = (Desk::new(options), CommandLine::default());
        let mut table = Self {
            desk,
            pane: Pane::Home,
            command_line,
            parser: Parser::new(),
            is_stale: false,
            is_done: false,
        };
        let rest = table.desk.picture.saved_at().and_then(|saved| saved.elapsed().ok());
        if table.town().is_some_and(|town| town.started() && !town.is_over())
            && rest > Some(A_BREAK)
        {
            table.perform(Deed::Look(Tab::Brief));
        }
        table.go_home_if_lost();
        table
    }

    pub(super) fn town(&self) -> Option<&Campaign> {
        self.desk.picture.state()
    }

    /// With no file at all, home is the list of campaigns.
    fn go_home_if_lost(&mut self) {
        if matches!(self.pane, Pane::Home) && self.desk.picture.path.is_none() {
            self.perform(Deed::Choose(Menu::Campaigns));
        }
    }

    fn perform(&mut self, deed: Deed) {
        let from = std::mem::replace(&mut self.pane, Pane::Home);
        match (deed, &self.desk.picture.past) {
            (Deed::Quit, _) => self.is_done = true,
            (Deed::Help, _) => {
                self.pane = Pane::Reader("Keys".to_owned(), Reader::new(keys::help()))
            }
            (Deed::Choose(menu), _) => self.pane = Pane::Menu(menu, menus::list(menu, self.town())),
            (Deed::Type(start), _) => {
                self.command_line.begin(&start);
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
            (Deed::Look(tab), Ok(past)) => self.pane = Pane::Book(Box::new(Book::open(tab, past))),
            (Deed::Hide, Ok(past)) => {
                self.pane = Pane::Hidden(Box::new(Shown::new(
                    past.state(),
                    &self.desk.picture.recent,
                    Viewer::Table,
                )));
            }
            (Deed::Look(_) | Deed::Hide, Err(_)) => {}
        }
    }

    fn fill(&mut self, form: &'static TownForm, answers: Answers) {
        let Some(town) = self.town() else { return };
        if let Err(error) = may_begin(form, town) {
            return self.desk.complain(&error);
        }
        let pane = FormPane::new(form, town, answers, foreseen);
        match pane.filled.outcome.clone() {
            Some(moves) if pane.filled.fields.is_empty() && needs_a_yes(town, &moves) => {
                self.submit(form.title, moves)
            }
            _ => (self.pane, self.is_stale) = (Pane::Form(Box::new(pane)), false),
        }
    }

    fn submit(&mut self, title: &str, moves: Vec<Move>) {
        let Some(town) = self.town() else { return };
        if !needs_a_yes(town, &moves) {
            return self.perform(Deed::Make(moves));
        }
        let page = foreseen(town, &moves).unwrap_or_default();
        self.confirm(title, page, Deed::Make(moves));
    }

    fn confirm(&mut self, title: &str, page: Page, deed: Deed) {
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

    /// Opens what the last `steps` call for: the next turn of The Game, or how a card is altered.
    fn follow_up(&mut self, steps: usize) {
        let events =
            self.desk.picture.recent.iter().rev().take(steps).flat_map(|step| &step.change.events);
        let mut altered = events.filter_map(|event| match event {
            Event::CardsAltered { cards, .. } => cards.first().map(|card| card.id),
            _ => None,
        });
        if let Some(card) = altered.next() {
            self.fill(&cards::ALTER, Answers::default().with("card", card));
        } else if let Some(next) = self.town().and_then(keys::turn) {
            // Going all in is never what a key falls on by itself.
            let next = if let Next::GoAllIn(who) = next { Next::Bid(who) } else { next };
            self.perform(Deed::next(&next));
        }
    }

    fn run(&mut self, words: &[String], is_confirmed: bool) {
        if let Err(error) = self.try_to_run(words, is_confirmed) {
            self.pane = Pane::Command;
            self.command_line.fail(&error);
        }
    }

    fn try_to_run(&mut self, words: &[String], is_confirmed: bool) -> Result<()> {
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
                let title = format!("coven {}", line.words);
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
    fn complete(&mut self, words: &[String], refused: crate::base::Error) -> Result<()> {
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

    fn offers(&mut self, field: Option<Field>) -> Vec<Offer> {
        let tables = import::tables::load(&[], &import::Options::default(), &mut Vec::new());
        let offers = |tables: &Tables| {
            field.map(|field| {
                field.offers(&Muse { tables, campaign: self.town(), seed: &fresh_seed() })
            })
        };
        match tables.as_ref().map(offers) {
            Ok(offers) => offers.unwrap_or_default(),
            Err(error) => {
                self.desk.complain(error);
                Vec::new()
            }
        }
    }

    fn at_home(&mut self, input: &Input) {
        let deed = match (input, self.town()) {
            (Input::Enter, Some(town)) => keys::likeliest(town).map(|(_, deed)| deed),
            // A bid is its cards, typed straight away.
            (Input::Char('0'..='9'), Some(town)) if town.bidding().is_ok() => {
                self.perform(Deed::next(&Next::Bid(String::new())));
                return self.take(input.clone());
            }
            (Input::Char(letter), Some(town)) => keys::deed_of(*letter, town),
            (Input::Enter, None) => Some(Deed::Type("recover".to_owned())),
            (Input::Char('m'), None) => Some(Deed::Choose(Menu::Campaigns)),
            (Input::Char(letter @ (':' | 'q')), None) => {
                keys::deed_of(*letter, &Campaign::default())
            }
            _ => None,
        };
        deed.into_iter().for_each(|deed| self.perform(deed));
    }

    fn in_form(&mut self, mut pane: Box<TownPane>, input: &Input) {
        let Some(town) = self.town() else { return };
        let (filling, title) = (pane.take(input, town), pane.form.title);
        match filling {
            Filling::Closed => return,
            Filling::WantsIdeas => pane.offer(self.offers(pane.field().cloned())),
            _ => {}
        }
        self.pane = Pane::Form(pane);
        match filling {
            Filling::Done(_) if std::mem::take(&mut self.is_stale) => {
                self.desk.say(
                    "The campaign was changed elsewhere while this was open. Look, then Enter.",
                );
            }
            Filling::Done(moves) => self.submit(title, moves),
            _ => {}
        }
    }

    fn in_new_town(&mut self, mut pane: Box<FormPane<(), NewTown>>, input: &Input) {
        match pane.take(input, &()) {
            Filling::Closed => return,
            Filling::GoesOn => {}
            Filling::WantsIdeas => pane.offer(self.offers(pane.field().cloned())),
            Filling::Done(town) => match self.desk.run(new_campaign(town)) {
                Ok(_) => return,
                Err(error) => self.desk.complain(&error),
            },
        }
        self.pane = Pane::NewTown(pane);
    }

    fn in_pane(&mut self, input: &Input) {
        let deed = match (&mut self.pane, input) {
            (Pane::Home, _) => return self.at_home(input),
            (Pane::Form(_) | Pane::NewTown(_), _) => {
                return match std::mem::replace(&mut self.pane, Pane::Home) {
                    Pane::Form(pane) => self.in_form(pane, input),
                    Pane::NewTown(pane) => self.in_new_town(pane, input),
                    _ => {}
                };
            }
            (Pane::Confirm { deed, .. }, Input::Char('y')) => Some(deed.clone()),
            (Pane::Confirm { from, .. }, Input::Esc | Input::Char('n')) => {
                self.pane = std::mem::replace(&mut **from, Pane::Home);
                return;
            }
            (Pane::Confirm { .. }, Input::Enter) => {
                return self.desk.say("This takes a y for yes.");
            }
            (Pane::Menu(_, list), Input::Enter) if list.chosen().is_some() => {
                list.chosen().cloned()
            }
            (Pane::Menu(Menu::Campaigns, list), Input::Char(':')) if !list.is_filtered() => {
                Some(Deed::Type(String::new()))
            }
            (Pane::Menu(Menu::For(tab), _), Input::Esc) => Some(Deed::Look(*tab)),
            (Pane::Menu(..), Input::Esc) if self.desk.picture.path.is_none() => Some(Deed::Quit),
            (Pane::Menu(..) | Pane::Reader(..), Input::Esc)
            | (Pane::Reader(..), Input::Enter)
            | (Pane::Hidden(_), Input::Char('h')) => None,
            (Pane::Hidden(_), Input::Char('q')) => Some(Deed::Quit),
            (Pane::Hidden(_), _) => return,
            (Pane::Menu(_, list), input) => {
                list.take(input);
                return;
            }
            (Pane::Reader(..), Input::Char(letter @ (':' | '/' | 'h' | 'q'))) => {
                keys::deed_of(*letter, &Campaign::default())
            }
            (Pane::Confirm { reader, .. } | Pane::Reader(_, reader), input) => {
                reader.take(input);
                return;
            }
            (Pane::Book(book), input) => match book.take(input) {
                Turned::Stays => return,
                Turned::Closed => None,
                Turned::To(deed) => Some(deed),
            },
            (Pane::Command, input) => match self.command_line.take(input, || self.desk.options()) {
                Typed::Nothing => return,
                Typed::Close => None,
                Typed::Run(words) => return self.run(&words, false),
            },
        };
        match deed {
            Some(deed) => self.perform(deed),
            None => self.pane = Pane::Home,
        }
    }

    /// Nothing that was chosen on the older picture may be made on the new one unseen.
    fn after_a_change_elsewhere(&mut self) {
        let (Ok(past), pane) = (&self.desk.picture.past, &mut self.pane) else {
            // A file's faults may quote its secrets, and a command may be half typed.
            if !matches!(self.pane, Pane::Hidden(_) | Pane::Command) {
                self.pane = Pane::Home;
            }
            return;
        };
        match pane {
            Pane::Form(form) => {
                form.refill(past.state());
                self.is_stale = true;
            }
            Pane::Book(book) => book.refresh(past),
            Pane::Hidden(_) => self.perform(Deed::Hide),
            Pane::Confirm { .. } | Pane::Menu(..) => *pane = Pane::Home,
            Pane::Home | Pane::NewTown(_) | Pane::Command | Pane::Reader(..) => {}
        }
    }
}

impl Program for Table {
    fn take(&mut self, input: Input) {
        self.desk.notice = Page::default();
        self.in_pane(&input);
        self.go_home_if_lost();
    }

    fn focus(&self) -> Focus {
        match &self.pane {
            Pane::Form(pane) => pane.focus(),
            Pane::NewTown(pane) => pane.focus(),
            Pane::Command => Focus::Text,
            Pane::Menu(..) => Focus::Field,
            Pane::Book(book) => book.focus(),
            Pane::Home | Pane::Confirm { .. } | Pane::Reader(..) | Pane::Hidden(_) => Focus::Keys,
        }
    }

    fn say(&mut self, text: &str) {
        self.desk.say(text);
    }

    fn catch_up(&mut self) -> bool {
        if self.desk.refresh() {
            self.after_a_change_elsewhere();
            return true;
        }
        match (&mut self.pane, &self.desk.picture.past) {
            (Pane::Book(book), Ok(past)) => book.read_on(past),
            _ => false,
        }
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        self.draw_all(frame);
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
