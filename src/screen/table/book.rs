//! Everything that is a key away, as tabs: cards, pacts, the town, the log and the rest.

use super::deed::{Deed, Menu, Tab};
use super::{keys, menus};
use crate::base::Stored;
use crate::base::names::fold;
use crate::base::text::{counted, join};
use crate::campaign::{Campaign, Holder};
use crate::command::words;
use crate::screen::editor::Editor;
use crate::screen::input::Input;
use crate::screen::list::{List, Row, row};
use crate::screen::look::{self, CHOSEN, FAINT, KeyHint, PLAIN};
use crate::screen::program::Focus;
use crate::screen::reader::Reader;
use crate::store::{Fate, Logged};
use crate::view::campaign::{
    Brief, Crises, Drawer, Epilogue, Found, GameReport, Notes, Pacts, Recap, TownReport, hand_page,
};
use crate::view::history::StepReport;
use crate::view::{HouseRuleList, Page, Report, Tone};
use crate::workspace::{Past, View, Viewer};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

/// The steps that the log opens with. The rest are read once that is on the screen.
const FIRST_STEPS: usize = 60;
const FORECAST_MONTHS: u32 = 12;

pub struct Book {
    tab: Tab,
    view: View,
    /// On the tabs that have one, the page is about the row under the cursor.
    list: List<Entry>,
    sought: Editor,
    reader: Reader,
    has_whole_log: bool,
}

enum Entry {
    Holder(Holder),
    Step(Box<Logged<Campaign>>),
}

impl Entry {
    fn name(&self) -> String {
        match self {
            Self::Holder(holder) => holder.to_string(),
            Self::Step(step) => step.number.to_string(),
        }
    }
}

pub enum Turned {
    Stays,
    Closed,
    To(Deed),
}

impl Book {
    pub fn open(tab: Tab, past: &Past<Campaign>) -> Self {
        let view = View::new(past.state().clone(), Viewer::Gm);
        let (list, sought, reader) = (List::default(), Editor::default(), Reader::default());
        let mut book = Self { tab, view, list, sought, reader, has_whole_log: false };
        book.refill(past, FIRST_STEPS);
        if tab == Tab::Story && !book.view.is_over() {
            book.reader.take(&Input::End);
        }
        book
    }

    /// After the file has changed.
    pub fn refresh(&mut self, past: &Past<Campaign>) {
        self.view = View::new(past.state().clone(), Viewer::Gm);
        self.refill(past, usize::MAX);
    }

    /// Whose cards it shows, if anybody's.
    pub fn holder(&self) -> Option<&Holder> {
        if let Entry::Holder(holder) = self.list.chosen()? { Some(holder) } else { None }
    }

    pub fn show_every_row(&mut self) {
        let chosen = self.list.chosen().map(Entry::name);
        self.list.set_filter("");
        self.list.stay_on(|entry| Some(entry.name()) == chosen);
    }

    /// Says whether there was more of the log to read.
    pub fn read_on(&mut self, past: &Past<Campaign>) -> bool {
        let is_due = self.tab == Tab::Log && !self.has_whole_log;
        if is_due {
            self.refill(past, usize::MAX);
        }
        is_due
    }

    fn refill(&mut self, past: &Past<Campaign>, steps: usize) {
        let view = &self.view;
        self.has_whole_log = steps == usize::MAX;
        let chosen = self.list.chosen().map(Entry::name);
        self.list.refill(match self.tab {
            Tab::Cards => view
                .holders()
                .map(|holder| {
                    row(holder.title(), view.count_held(&holder), Entry::Holder(holder.clone()))
                })
                .collect(),
            Tab::Log => past.log(steps).into_iter().rev().map(step_row).collect(),
            _ => Vec::new(),
        });
        self.list.stay_on(|entry| Some(entry.name()) == chosen);
        self.reader.replace(self.page());
    }

    fn page(&self) -> Page {
        let view = &self.view;
        let mut page = Page::default();
        let mut write = |report: &dyn Fn(&mut Page)| report(&mut page);
        match (self.tab, self.list.chosen()) {
            (_, Some(Entry::Holder(holder))) => write(&|page| holder_page(view, holder, page)),
            (_, Some(Entry::Step(step))) => write(&|page| {
                page.command("", words::on_one_line(step.title()));
                page.append(StepReport::new(step).story());
            }),
            (Tab::Cards | Tab::Log, None) => {}
            (Tab::Pacts, _) => Pacts::new(view, true).write(&mut page),
            (Tab::Rules, _) => {
                GameReport::new(view).write(&mut page);
                page.blank();
                HouseRuleList { rules: view.rules, of: Some(Stored::Campaign) }.write(&mut page);
            }
            (Tab::Notes, _) => Notes::new(view).write(&mut page),
            (Tab::Town, _) => {
                Crises::new(view, false).write(&mut page);
                page.blank();
                TownReport::new(view).write(&mut page);
            }
            (Tab::Drawer, _) => Drawer::new(view).write(&mut page),
            (Tab::Forecast, _) => match view.forecast(FORECAST_MONTHS, 0, 0, &drop) {
                Ok(forecast) => forecast.write(&mut page),
                Err(error) => page.line(format!("There is no forecast, as {error}.")),
            },
            (Tab::Story, _) => {
                // It is for reading aloud, so it has no secrets.
                let public = View::new(Campaign::clone(view), Viewer::Table);
                if view.is_over() {
                    Epilogue::new(&public, None).write(&mut page);
                    page.blank();
                }
                Recap::new(&public, None).write(&mut page);
                page.blank();
                page.toned(
                    Tone::Faint,
                    "This is for all to hear. For cards' words and secrets, type :recap",
                );
            }
            (Tab::Brief, _) => Brief::new(view).write(&mut page),
            (Tab::Find, _) if self.sought.text().trim().is_empty() => {
                page.toned(
                    Tone::Faint,
                    "Cards, crises, pacts, notes, places: anything with those words.",
                );
            }
            (Tab::Find, _) => Found::new(view, self.sought.text()).write(&mut page),
        }
        page
    }

    pub fn focus(&self) -> Focus {
        if matches!(self.tab, Tab::Cards | Tab::Log | Tab::Find) {
            Focus::Field
        } else {
            Focus::Keys
        }
    }

    pub fn take(&mut self, input: &Input) -> Turned {
        let is_typing = self.list.is_filtered() || !self.sought.text().is_empty();
        let at = Tab::VARIANTS.iter().position(|tab| *tab == self.tab).unwrap_or(0);
        let beside = |by: usize| {
            Tab::VARIANTS
                .iter()
                .cycle()
                .nth(at + by)
                .map_or(Turned::Stays, |tab| Turned::To(Deed::Look(*tab)))
        };
        let step = match self.list.chosen() {
            Some(Entry::Step(step)) => Some(step.clone()),
            _ => None,
        };
        match (input, step) {
            (Input::Esc, _) => return Turned::Closed,
            (Input::Tab, _) => return beside(1),
            (Input::BackTab, _) => return beside(Tab::VARIANTS.len() - 1),
            (Input::Right, _) if !is_typing => return beside(1),
            (Input::Left, _) if !is_typing => return beside(Tab::VARIANTS.len() - 1),
            (Input::Enter, Some(step)) => return Turned::To(Deed::Amend(step)),
            (Input::Delete, Some(step)) => return Turned::To(Deed::Drop(step)),
            (Input::Enter, _) if menus::forms_of(self.tab).is_empty() => return Turned::Stays,
            (Input::Enter, _) => return Turned::To(Deed::Choose(Menu::For(self.tab))),
            (Input::Char(sign @ (':' | '/' | '-' | '+' | '?')), _) if !is_typing => {
                return keys::anywhere(*sign).map_or(Turned::Stays, Turned::To);
            }
            (Input::PageUp | Input::PageDown, _) => drop(self.reader.take(input)),
            _ if self.tab == Tab::Find && self.sought.take(input) => {
                self.reader = Reader::new(self.page())
            }
            _ if !self.list.is_empty() && self.list.take(input) => {
                self.reader = Reader::new(self.page())
            }
            (Input::Char(letter), _) if *letter != ' ' => {
                return keys::anywhere(*letter).map_or(Turned::Stays, Turned::To);
            }
            _ => drop(self.reader.take(input)),
        }
        Turned::Stays
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let [tabs, area] =
            area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        let tab = |tab: &Tab| {
            Span::styled(format!(" {tab} "), if *tab == self.tab { CHOSEN } else { FAINT })
        };
        let all = Line::from_iter(Tab::VARIANTS.iter().map(tab));
        look::show(
            frame,
            tabs,
            vec![if all.width() <= tabs.width.into() { all } else { tab(&self.tab).into() }],
        );
        let share = match self.tab {
            Tab::Cards => 30,
            Tab::Log => 45,
            _ => 0,
        };
        let [left, right] =
            area.layout(&Layout::horizontal([Constraint::Percentage(share), Constraint::Fill(1)]));
        if share > 0 {
            let left = look::panel(frame, left, "", "");
            self.list.draw_with_filter(frame, left);
        }
        let mut right = look::panel(frame, right, "", "");
        if self.tab == Tab::Find {
            let [prompt, field] = Rect { height: 1, ..right }
                .layout(&Layout::horizontal([Constraint::Length(6), Constraint::Fill(1)]));
            look::show(frame, prompt, vec![Line::styled("Find", look::KEY)]);
            self.sought.draw(frame, field);
            [_, right] =
                right.layout(&Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]));
        }
        self.reader.draw(frame, right);
    }

    pub fn keys(&self) -> Vec<KeyHint> {
        let own: &[(&str, &str)] = match self.tab {
            Tab::Log => {
                &[("Enter", "amend"), ("Del", "drop"), ("↑↓", "choose"), ("PgDn", "read on")]
            }
            Tab::Cards => &[("Enter", "change"), ("↑↓", "whose"), ("PgDn", "read on")],
            tab if menus::forms_of(tab).is_empty() => &[("↑↓", "scroll")],
            _ => &[("Enter", "add or change"), ("↑↓", "scroll")],
        };
        [("Esc", "back"), ("←→", "tabs")]
            .iter()
            .chain(own)
            .map(|(key, does)| look::key(key, does))
            .collect()
    }
}

fn step_row(step: Logged<Campaign>) -> Row<Entry> {
    let (label, style) = (
        format!("{} {}", step.number, words::on_one_line(step.title())),
        if step.stands() { PLAIN } else { FAINT },
    );
    let note = match step.fate {
        Fate::PartOf(_) => "replaced",
        Fate::Dropped => "dropped",
        Fate::Stands => "",
    };
    // A command has numbers where a GM remembers names.
    let story = look::lines(&StepReport::new(&step).story(), u16::MAX);
    Row {
        style,
        keywords: fold(&join(story, " ")),
        ..row(label, note, Entry::Step(Box::new(step)))
    }
}

fn holder_page(view: &View, holder: &Holder, page: &mut Page) {
    page.append(hand_page(view, holder));
    let Some(name) = holder.name() else { return };
    for (title, cards) in [("Lost", view.lost_by(name)), ("Seeks", view.sought_by(name))] {
        if !cards.is_empty() {
            page.blank();
            page.toned(Tone::Title, format!("{title}: {}", counted(cards.len(), "card")));
        }
        for (id, card) in cards {
            let text = if card.text.is_empty() { "(blank)" } else { &card.text };
            page.labelled(
                Tone::Plain,
                &format!("{:>4} {:<5} ", format!("#{id}"), card.colour),
                format!("{text} · with {}", card.holder),
            );
        }
    }
}
