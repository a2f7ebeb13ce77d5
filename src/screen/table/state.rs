//! What is open on the table, and what each key does to it.

use super::book::{Book, Turned};
use super::deed::{Deed, Menu, Tab};
use super::keys;
use super::sequels::Sequels;
use crate::base::Next;
use crate::campaign::ideas::{IdeaSource, Tables};
use crate::campaign::{Campaign, Move};
use crate::command::{Options, Parser, new_campaign};
use crate::dice::fresh_seed;
use crate::form::opening::NewTown;
use crate::form::{Field, Offer, for_next};
use crate::import;
use crate::screen::command_line::{CommandLine, Typed};
use crate::screen::desk::Desk;
use crate::screen::form_pane::{Filling, FormPane};
use crate::screen::input::Input;
use crate::screen::list::List;
use crate::screen::program::{Focus, NOWHERE_TO_PASTE, Program};
use crate::screen::reader::Reader;
use crate::screen::watch::Shown;
use crate::view::Page;
use ratatui::Frame;
use std::time::Duration;

/// After so long, it is another evening, and the table opens with the brief.
const A_BREAK: Duration = Duration::from_secs(6 * 60 * 60);

const STALE: &str = "The campaign was changed elsewhere while this was open. Look, then Enter.";

const NO_YES: &str = "That was no y, so it is not done.";

pub struct Table {
    pub(super) desk: Desk<Campaign>,
    pub(super) pane: Pane,
    /// The tab from which the open menu or form was reached, and to which it leads back.
    pub(super) put_aside: Option<Box<Book>>,
    pub(super) command_line: CommandLine,
    pub(super) parser: Parser,
    /// The file changed under the open form or command, whose next Enter therefore only says so.
    pub(super) is_stale: bool,
    pub(super) is_done: bool,
    /// The letters of "yes" that may still follow its y.
    rest_of_a_yes: &'static str,
}

type TownPane = FormPane<Campaign, Vec<Move>>;

/// A step of the log, back in its form.
pub(super) struct Reopened {
    pub step: u32,
    pub was: Move,
    /// They are replaced with it, if they no longer fit.
    pub sequels: Sequels,
    /// What the earlier forms of this amendment came to.
    pub made: Vec<Move>,
    /// As it stood before the step, and after those moves. The form is about it.
    pub town: Campaign,
    pub pane: TownPane,
}

pub(super) enum Pane {
    Home,
    Form(Box<TownPane>),
    Amending(Box<Reopened>),
    NewTown(Box<FormPane<(), NewTown>>),
    /// What will happen, until there is a yes. A no goes back to where it was asked from.
    Confirm {
        title: String,
        reader: Reader,
        deed: Deed,
        from: Box<Pane>,
    },
    /// Why something is not done. It takes the keys that were meant for a form, until Esc.
    Refused(String, Page),
    Menu(Menu, List<Deed>),
    Book(Box<Book>),
    Command,
    Reader(String, Reader),
    /// Only what the players may see, or nothing while the file cannot be read.
    Hidden {
        shown: Option<Box<Shown>>,
        from: Box<Pane>,
    },
}

impl Table {
    pub fn new(options: Options) -> Self {
        let (desk, command_line) = (Desk::new(options), CommandLine::default());
        let mut table = Self {
            desk,
            pane: Pane::Home,
            put_aside: None,
            command_line,
            parser: Parser::with_narrow_help(),
            is_stale: false,
            is_done: false,
            rest_of_a_yes: "",
        };
        let rest = table.desk.picture.saved_at().and_then(|saved| saved.elapsed().ok());
        if table.town().is_some_and(|town| town.started() && !town.is_over())
            && rest > Some(A_BREAK)
        {
            table.perform(Deed::Look(Tab::Brief));
        }
        table.list_campaigns_if_none_is_open();
        table
    }

    pub(super) fn town(&self) -> Option<&Campaign> {
        self.desk.picture.state()
    }

    /// With no file at all, home is the list of campaigns.
    fn list_campaigns_if_none_is_open(&mut self) {
        if matches!(self.pane, Pane::Home) && self.desk.picture.path.is_none() {
            self.perform(Deed::Choose(Menu::Campaigns));
        }
    }

    fn go_back_to_the_tab(&mut self) {
        if matches!(self.pane, Pane::Home)
            && let (Some(mut book), Ok(_)) = (self.put_aside.take(), &self.desk.picture.past)
        {
            book.show_every_row();
            self.pane = Pane::Book(book);
            self.redraw_from_the_file();
        }
    }

    pub(super) fn offers(&mut self, field: Option<Field>) -> Vec<Offer> {
        let tables = import::tables::usual();
        let offers = |tables: &Tables| {
            field.map(|field| {
                field.offers(&IdeaSource { tables, campaign: self.town(), seed: &fresh_seed() })
            })
        };
        match tables.as_deref().map(offers) {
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
            _ if input.is_a_pasted_command() => {
                self.perform(Deed::Type(String::new()));
                return self.take(input.clone());
            }
            (Input::Paste(_), _) => return self.desk.say(NOWHERE_TO_PASTE),
            (Input::Char(letter), Some(town)) => keys::deed_of(*letter, town),
            (Input::Enter, None) => {
                let page = Page::of(|page| {
                    page.line("The last save takes the place of the file as it is now.")
                });
                return self.confirm(
                    "Bring back the last save",
                    page,
                    Deed::Run(vec!["recover".to_owned()]),
                );
            }
            (Input::Char('m'), None) => Some(Deed::Choose(Menu::Campaigns)),
            (Input::Char(letter), None) => keys::anywhere(*letter),
            _ => None,
        };
        deed.into_iter().for_each(|deed| self.perform(deed));
    }

    fn in_form(&mut self, mut pane: Box<TownPane>, input: &Input) {
        let Some(town) = self.town() else {
            if *input != Input::Esc {
                self.pane = Pane::Form(pane);
                self.desk.say("The file cannot be read just now. This waits; Esc shows the fault.");
            }
            return;
        };
        let is_the_turn =
            || keys::turn(town).is_some_and(|it| std::ptr::eq(for_next(&it).0, pane.form));
        let shortcut = match input {
            // A turn opens by itself, so a slip in the step before is seen only once it is there.
            Input::Char(sign @ ('-' | '+')) if pane.is_untouched && is_the_turn() => {
                keys::anywhere(*sign)
            }
            Input::NoMore if pane.filled.manner.repeats_until.is_some() => {
                if pane.filled.outcome.is_some() && !pane.is_untouched {
                    self.pane = Pane::Form(pane);
                    return self
                        .desk
                        .say("This one is not made yet: Enter goes on, and Esc drops it.");
                }
                keys::deed_of(keys::NO_MORE, town)
            }
            _ => None,
        };
        if let Some(deed) = shortcut {
            let travels = matches!(deed, Deed::Undo | Deed::Redo);
            self.perform(deed);
            if travels {
                self.open_the_turn();
            }
            return;
        }
        let caution = pane.filled.manner.caution.filter(|_| pane.is_untouched);
        let (filling, title) = (pane.take(input, town), pane.form.title);
        match filling {
            Filling::Closed => return,
            Filling::WantsIdeas => pane.offer(self.offers(pane.field().cloned())),
            _ => {}
        }
        self.pane = Pane::Form(pane);
        match filling {
            Filling::Done(_) if std::mem::take(&mut self.is_stale) => {
                self.desk.say(STALE);
            }
            Filling::Done(_) if let Some(caution) = caution => self.desk.say(caution),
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
        let rest = match input {
            Input::Char(letter) => self.rest_of_a_yes.strip_prefix(letter.to_ascii_lowercase()),
            _ => None,
        };
        let ends_a_yes = rest.is_some_and(str::is_empty);
        self.rest_of_a_yes = rest.unwrap_or_default();
        let deed = match (&mut self.pane, input) {
            (_, Input::Hide) => Some(Deed::Hide),
            (Pane::Home, _) => return self.at_home(input),
            (Pane::Form(_) | Pane::Amending(_) | Pane::NewTown(_), _) => {
                return match std::mem::replace(&mut self.pane, Pane::Home) {
                    Pane::Form(pane) => self.in_form(pane, input),
                    Pane::Amending(open) => self.in_amending(open, input),
                    Pane::NewTown(pane) => self.in_new_town(pane, input),
                    _ => {}
                };
            }
            (Pane::Confirm { deed, .. }, Input::Char('y' | 'Y')) => {
                self.rest_of_a_yes = "es";
                Some(deed.clone())
            }
            // The e of a typed "yes" opened this question, so its s closes it.
            (Pane::Confirm { .. }, _) if ends_a_yes => return self.go_back(),
            (Pane::Confirm { .. }, Input::Esc | Input::Char('n' | 'N'))
            | (Pane::Hidden { .. }, Input::Esc) => return self.go_back(),
            (Pane::Confirm { .. }, Input::Enter) => {
                return self.desk.say("This takes a y for yes.");
            }
            (Pane::Menu(_, list), Input::Enter) if list.chosen().is_some() => {
                list.chosen().cloned()
            }
            (Pane::Menu(Menu::Campaigns, list), Input::Char(':')) if !list.is_filtered() => {
                Some(Deed::Type(String::new()))
            }
            (Pane::Menu(..), Input::Esc) if self.desk.picture.path.is_none() => Some(Deed::Quit),
            (Pane::Menu(..) | Pane::Reader(..), Input::Esc) | (Pane::Reader(..), Input::Enter) => {
                None
            }
            (Pane::Hidden { .. }, Input::Char('q')) => Some(Deed::Quit),
            (Pane::Refused(..), Input::Esc) => None,
            (Pane::Hidden { .. } | Pane::Refused(..), _) => return,
            (Pane::Menu(_, list), input) => {
                list.take(input);
                return;
            }
            (Pane::Confirm { .. }, Input::Char('h')) => Some(Deed::Hide),
            // Or the y of "everybody", typed with no field open, would end the month.
            (Pane::Confirm { title, .. }, Input::Char(letter)) if letter.is_alphabetic() => {
                let title = std::mem::take(title);
                self.go_back();
                if !matches!(self.pane, Pane::Home) {
                    return self.desk.say(NO_YES);
                }
                let page = Page::of(|page| page.line(format!("{NO_YES} Esc goes back.")));
                return self.pane = Pane::Refused(title, page);
            }
            (Pane::Reader(..), Input::Char(letter)) if keys::anywhere(*letter).is_some() => {
                keys::anywhere(*letter)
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
                Typed::Run(_) if std::mem::take(&mut self.is_stale) => return self.desk.say(STALE),
                Typed::Run(words) => return self.run(&words, false),
            },
        };
        match deed {
            Some(deed) => self.perform(deed),
            None => self.pane = Pane::Home,
        }
    }

    /// To where a question was asked from, or the secrets were hidden.
    fn go_back(&mut self) {
        if let Pane::Confirm { from, .. } | Pane::Hidden { from, .. } = &mut self.pane {
            self.pane = std::mem::replace(&mut **from, Pane::Home);
            self.redraw_from_the_file();
        }
    }

    /// Nothing that was chosen on the older picture may be made on the new one unseen.
    fn after_a_change_elsewhere(&mut self) {
        self.is_stale = true;
        let open = match &mut self.pane {
            Pane::Hidden { from, .. } => &mut **from,
            open => open,
        };
        if let Pane::Confirm { from, .. } = open {
            *open = std::mem::replace(&mut **from, Pane::Home);
        }
        // Its number may now be another step's.
        if matches!(open, Pane::Amending(_)) {
            *open = Pane::Home;
            self.desk.say("The campaign was changed elsewhere, so choose the step again.");
            self.go_back_to_the_tab();
        }
        self.redraw_from_the_file();
    }

    fn redraw_from_the_file(&mut self) {
        match (&mut self.pane, &self.desk.picture.past) {
            (Pane::Hidden { .. }, _) => self.perform(Deed::Hide),
            (Pane::Form(form), Ok(past)) => form.refill(past.state()),
            (Pane::Book(book), Ok(past)) => book.refresh(past),
            (pane @ Pane::Book(_), Err(_)) => *pane = Pane::Home,
            _ => {}
        }
    }
}

impl Program for Table {
    fn take(&mut self, input: Input) {
        self.desk.notice = Page::default();
        self.in_pane(&input);
        self.go_back_to_the_tab();
        self.list_campaigns_if_none_is_open();
    }

    fn focus(&self) -> Focus {
        match &self.pane {
            Pane::Form(pane) => pane.focus(),
            Pane::Amending(open) => open.pane.focus(),
            Pane::NewTown(pane) => pane.focus(),
            Pane::Command => Focus::Text,
            Pane::Menu(..) => Focus::Field,
            Pane::Book(book) => book.focus(),
            Pane::Confirm { .. } | Pane::Refused(..) => Focus::Question,
            Pane::Home | Pane::Reader(..) | Pane::Hidden { .. } => Focus::Keys,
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
