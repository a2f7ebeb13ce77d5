//! A form being filled in: every field in view, and what the answers would do shown as they change.

use super::editor::Editor;
use super::form_rows::{Item, card_rows, choice_row, tick};
use super::input::Input;
use super::list::{List, Row, row};
use super::program::Focus;
use crate::base::{Code, Result};
use crate::campaign::{Campaign, Cards, is_a_count, numbers};
use crate::form::{Answers, Choice, Field, Filled, Form, Kind, Need, Offer};
use crate::view::Page;

/// What a form is about.
pub trait Subject {
    /// Where its fields' cards are.
    fn campaign(&self) -> Option<&Campaign> {
        None
    }
}

impl Subject for () {}

impl Subject for Campaign {
    fn campaign(&self) -> Option<&Campaign> {
        Some(self)
    }
}

pub struct FormPane<S: 'static, Out: 'static> {
    pub form: &'static Form<S, Out>,
    previewer: fn(&S, &Out) -> Result<Page>,
    pub(super) answers: Answers,
    pub(super) filled: Filled<Out>,
    pub(super) preview: Option<Result<Page>>,
    /// The key of the field that has the keyboard.
    focus: String,
    /// That field's answer when it got the keyboard.
    on_arrival: Vec<String>,
    /// The fields that were answered before the form was opened.
    given: Vec<String>,
    /// The fields that Enter has passed, through which Esc goes back.
    passed: Vec<String>,
    pub(super) editor: Editor,
    pub(super) list: List<Item>,
    /// In a field that takes text, the arrows have moved into the list beside it.
    pub(super) in_list: bool,
    /// A field's problem is not held against what is still being typed.
    pub(super) shows_problem: bool,
    /// It has had no key yet.
    pub is_untouched: bool,
}

pub enum Filling<Out> {
    GoesOn,
    Closed,
    WantsIdeas,
    Done(Out),
}

impl<S: Subject, Out: Clone> FormPane<S, Out> {
    pub fn new(
        form: &'static Form<S, Out>,
        state: &S,
        answers: Answers,
        previewer: fn(&S, &Out) -> Result<Page>,
    ) -> Self {
        let mut pane = Self {
            form,
            previewer,
            filled: form.fill(state, &answers),
            given: answers.keys().map(str::to_owned).collect(),
            passed: Vec::new(),
            answers,
            preview: None,
            focus: String::new(),
            on_arrival: Vec::new(),
            editor: Editor::default(),
            list: List::default(),
            in_list: false,
            shows_problem: true,
            is_untouched: true,
        };
        let first = pane.next_stop().or(pane.filled.fields.first()).map(|field| field.key.clone());
        pane.go_to(first.unwrap_or_default(), state);
        pane
    }

    pub fn field(&self) -> Option<&Field> {
        self.filled.fields.iter().find(|field| field.key == self.focus)
    }

    pub fn focus(&self) -> Focus {
        match self.field().map(|field| &field.kind) {
            Some(Kind::Text | Kind::Lines) if !self.shows_ideas() => Focus::Text,
            _ => Focus::Field,
        }
    }

    pub fn shows_ideas(&self) -> bool {
        matches!(self.list.chosen(), Some(Item::Idea(_)))
    }

    /// Where Enter goes: to the next row that is asked, or else back to one that was left out.
    pub(super) fn next_stop(&self) -> Option<&Field> {
        let is_asked =
            |field: &Field| field.need != Need::Extra && !self.given.contains(&field.key);
        let is_left_out = |field: &Field| is_asked(field) && !self.passed.contains(&field.key);
        let mut parts = self.filled.fields.rsplit(|field| field.key == self.focus);
        let (below, above) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let below = below.iter().find(|field| is_asked(field) || field.is_wanting());
        below.or_else(|| above.iter().find(|field| is_left_out(field) || field.is_wanting()))
    }

    /// Runs the form again, as it must be whenever an answer or the state has changed.
    pub fn refill(&mut self, state: &S) {
        self.filled = self.form.fill(state, &self.answers);
        self.filled.fields = in_order(std::mem::take(&mut self.filled.fields));
        self.preview = self.filled.outcome.as_ref().map(|outcome| (self.previewer)(state, outcome));
        let rows = match self.field().map(|field| &field.kind) {
            _ if self.shows_ideas() => return,
            Some(Kind::One(choices)) => choices.iter().map(choice_row).collect(),
            Some(Kind::Several(choices)) => {
                let named = self.answers.get(&self.focus);
                let ticked = |choice: &Choice| Row {
                    mark: tick(named.contains(&choice.id)),
                    ..choice_row(choice)
                };
                choices.iter().map(ticked).collect()
            }
            Some(Kind::Cards { among, picked }) => {
                state.campaign().map(|town| card_rows(town, among, picked)).unwrap_or_default()
            }
            Some(_) => Vec::new(),
            None => match self.filled.fields.first() {
                Some(first) => return self.go_to(first.key.clone(), state),
                None => Vec::new(),
            },
        };
        self.list.refill(rows);
        // Rows may have come or gone, and the cursor stays on the answer.
        if let (Some(Kind::One(_)), [id]) =
            (self.field().map(|field| &field.kind), self.answers.get(&self.focus))
        {
            self.list.stay_on(|item| matches!(item, Item::Choice(its) if its == id));
        }
    }

    fn go_to(&mut self, key: String, state: &S) {
        (self.focus, self.list, self.in_list) = (key, List::default(), false);
        let between =
            if self.field().is_some_and(|field| field.kind == Kind::Lines) { "\n" } else { " " };
        self.on_arrival = self.answers.get(&self.focus).to_vec();
        self.editor = Editor::with(self.on_arrival.join(between));
        self.refill(state);
        if let Some(Field { kind: Kind::One(choices), value, usual, .. }) = self.field() {
            // Two choices may read alike, so the answer's id goes before its label.
            let id = self.answers.get(&self.focus).first().or(usual.as_ref());
            let chosen = choices.iter().find(|choice| Some(&choice.id) == id);
            let chosen =
                chosen.or_else(|| choices.iter().find(|choice| choice.label == *value)).cloned();
            self.list.go_to(
                |item| matches!((item, &chosen), (Item::Choice(id), Some(c)) if *id == c.id),
            );
        }
    }

    pub fn take(&mut self, input: &Input, state: &S) -> Filling<Out> {
        self.is_untouched = false;
        self.shows_problem = matches!(input, Input::Enter | Input::Tab | Input::BackTab);
        let Some(field) = self.field().cloned() else {
            return match input {
                Input::Enter => self.finish(),
                Input::Esc => Filling::Closed,
                _ => Filling::GoesOn,
            };
        };
        let line_is_empty = self.editor.text().rsplit('\n').next().is_none_or(str::is_empty);
        match input {
            Input::Char('?') if field.ideas.is_some() && (line_is_empty || self.shows_ideas()) => {
                return Filling::WantsIdeas;
            }
            _ if self.shows_ideas() => self.among_ideas(input, &field, state),
            Input::Enter if field.kind == Kind::Lines && !line_is_empty => self.editor.insert("\n"),
            Input::Enter => return self.advance(&field, state),
            Input::Esc if self.in_list => self.in_list = false,
            Input::Esc => match self.earlier_stop() {
                Some(at) => {
                    let key = self.passed.split_off(at).swap_remove(0);
                    self.go_to(key, state);
                }
                None => return Filling::Closed,
            },
            Input::Tab | Input::BackTab => self.step(&field, *input == Input::Tab, state),
            Input::Up | Input::Down if self.list.is_empty() => {
                self.step(&field, *input == Input::Down, state)
            }
            input => self.answer(input, &field, state),
        }
        Filling::GoesOn
    }

    /// Where in `passed` the field is that Esc goes back to. With none, it closes the form.
    pub(super) fn earlier_stop(&self) -> Option<usize> {
        let is_there = |key: &String| self.filled.fields.iter().any(|field| field.key == *key);
        self.passed.iter().rposition(|key| *key != self.focus && is_there(key))
    }

    /// To the field below or above, whether or not this one is answered.
    fn step(&mut self, field: &Field, down: bool, state: &S) {
        self.keep_choice(field, state);
        let keys: Vec<&String> = self.filled.fields.iter().map(|field| &field.key).collect();
        let at = keys.iter().position(|key| **key == self.focus).unwrap_or(0);
        let to = (at + if down { 1 } else { keys.len().saturating_sub(1) }) % keys.len().max(1);
        let is_passed_over = down && field.need == Need::Optional;
        if (is_passed_over || !field.value.is_empty()) && !self.passed.contains(&field.key) {
            self.passed.push(field.key.clone());
        }
        if let Some(key) = keys.get(to) {
            self.go_to((*key).clone(), state);
        }
    }

    /// What the cursor is on in a list is the answer.
    fn keep_choice(&mut self, field: &Field, state: &S) {
        match (&field.kind, self.list.chosen().cloned()) {
            (Kind::One(_), Some(Item::Choice(id))) => self.answers.set(&field.key, vec![id]),
            // Nothing matches now, so drop what the first letters matched.
            (Kind::One(_), None) => self.answers.set(&field.key, self.on_arrival.clone()),
            (Kind::Several(_), Some(Item::Choice(id))) if self.list.is_filtered() => {
                if !self.answers.get(&field.key).contains(&id) {
                    self.toggle(&field.key, id);
                }
                self.list.set_filter("");
            }
            _ => return,
        }
        self.refill(state);
    }

    fn advance(&mut self, field: &Field, state: &S) -> Filling<Out> {
        if self.list.is_filtered()
            && self.list.chosen().is_none()
            && !matches!(field.kind, Kind::Cards { .. })
        {
            return Filling::GoesOn;
        }
        // In a list, Enter on a row means that row, unless others are ticked.
        if self.in_list && field.value.is_empty() {
            self.answer(&Input::Char(' '), field, state);
        }
        // After a typed name, Enter ticks it and stays, since another may follow.
        let ticks = matches!(field.kind, Kind::Several(_)) && self.list.is_filtered();
        self.keep_choice(field, state);
        if ticks || self.field().is_some_and(Field::is_wanting) {
            return Filling::GoesOn;
        }
        self.passed.retain(|key| *key != field.key);
        self.passed.push(field.key.clone());
        match self.next_stop().map(|next| next.key.clone()) {
            Some(next) => self.go_to(next, state),
            None => return self.finish(),
        }
        Filling::GoesOn
    }

    fn finish(&self) -> Filling<Out> {
        match (&self.filled.outcome, &self.preview) {
            (Some(outcome), Some(Ok(_))) => Filling::Done(outcome.clone()),
            _ => Filling::GoesOn,
        }
    }

    fn answer(&mut self, input: &Input, field: &Field, state: &S) {
        let is_an_arrow =
            matches!(input, Input::Up | Input::Down | Input::PageUp | Input::PageDown);
        match (&field.kind, input) {
            (Kind::Switch, Input::Char(' ' | 'y' | 'n')) => {
                let on = *input == Input::Char('y')
                    || (*input == Input::Char(' ') && field.value.is_empty());
                self.answers.set(&field.key, on.then(|| Kind::ON.to_owned()).into_iter().collect());
            }
            (Kind::Switch, _) => {}
            (Kind::One(_), _) => {
                self.list.take(input);
                return self.keep_choice(field, state);
            }
            // The space in "Cora, Dov" must not take back what the comma ticked.
            (Kind::Several(_), Input::Char(' ' | ','))
                if !self.list.is_filtered() && !self.in_list && !field.value.is_empty() => {}
            (Kind::Several(_), Input::Char(' ' | ',')) => {
                self.in_list = !self.list.is_filtered();
                if let Some(Item::Choice(id)) = self.list.chosen().cloned() {
                    self.list.set_filter("");
                    self.list.go_to(|item| matches!(item, Item::Choice(its) if *its == id));
                    self.toggle(&field.key, id);
                }
            }
            (Kind::Several(_), _) => {
                self.in_list = is_an_arrow;
                self.list.take(input);
            }
            (Kind::Cards { picked, .. }, Input::Char(' ')) if self.in_list => {
                self.tick_cards(field, picked)
            }
            (Kind::Cards { .. }, _) if is_an_arrow => {
                if std::mem::replace(&mut self.in_list, true) {
                    self.list.take(input);
                }
            }
            _ => return self.type_in(input, field, state),
        }
        self.refill(state);
    }

    fn type_in(&mut self, input: &Input, field: &Field, state: &S) {
        // Asked which card a count means, one answers with a word in the count's place.
        let (text, is_a_letter) =
            (self.editor.text(), matches!(input, Input::Char(c) if c.is_alphabetic()));
        let (kept, last) = text.split_at(text.rfind(' ').map_or(0, |at| at + 1));
        if is_a_letter && is_a_count(last) && asks_which_card(field) {
            self.editor = Editor::with(kept);
        }
        if self.editor.take(input) {
            self.in_list = false;
            self.keep_text(field, state);
        }
    }

    fn keep_text(&mut self, field: &Field, state: &S) {
        let text = self.editor.text();
        let answer = if field.kind == Kind::Lines {
            text.lines().map(Into::into).collect()
        } else {
            vec![text.into()]
        };
        self.answers.set(&field.key, answer);
        self.refill(state);
        if !matches!(field.kind, Kind::Cards { .. }) {
            return;
        }
        // While a word could be several cards, those are the ones that are listed.
        let is_unclear = self.field().is_some_and(|field| field.problem.is_some());
        let word = self.editor.text().rsplit(' ').next().unwrap_or_default();
        self.list.set_filter(match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
            _ if !is_unclear => "",
            _ if word.starts_with(char::is_alphabetic) => word,
            "w" => "white",
            "r" => "red",
            _ => "",
        });
        if let Some(Field { kind: Kind::Cards { picked, .. }, .. }) = self.field().cloned() {
            self.list.stay_on(
                |item| matches!(item, Item::Cards(its) if its.iter().any(|id| picked.contains(id))),
            );
        }
    }

    fn toggle(&mut self, key: &str, id: String) {
        let (same, mut named): (Vec<String>, Vec<String>) =
            self.answers.get(key).iter().cloned().partition(|one| *one == id);
        named.extend(same.is_empty().then_some(id));
        self.answers.set(key, named);
    }

    /// Ticks one more of the row's cards or, once all are ticked, none. The field gets their numbers.
    fn tick_cards(&mut self, field: &Field, picked: &Cards) {
        let Some(Item::Cards(cards)) = self.list.chosen().cloned() else { return };
        let more = cards.iter().find(|id| !picked.contains(id));
        let text = match (more, &field.problem) {
            (Some(id), Some(_)) => {
                let kept = self.editor.text().rsplit_once(' ').map_or("", |(kept, _)| kept);
                format!("{kept} {id}").trim_start().to_owned()
            }
            (Some(id), None) => numbers(picked | &Cards::from([*id])),
            (None, _) => numbers(picked.iter().copied().filter(|id| !cards.contains(id))),
        };
        self.answers.set(&field.key, vec![text.clone()]);
        self.editor = Editor::with(text);
        self.list.set_filter("");
        self.list.go_to(|item| matches!(item, Item::Cards(its) if *its == cards));
    }

    pub fn offer(&mut self, offers: Vec<Offer>) {
        let note = |offer: &Offer| if offer.is_prepared { "prepared" } else { "" };
        self.list = List::new(
            offers
                .into_iter()
                .map(|offer| row(offer.label.clone(), note(&offer), Item::Idea(offer))),
        );
    }

    fn among_ideas(&mut self, input: &Input, field: &Field, state: &S) {
        if matches!(input, Input::Up | Input::Down) {
            self.list.take(input);
            return;
        }
        let chosen = self.list.chosen().cloned();
        self.list = List::default();
        match (input, chosen) {
            (Input::Enter, Some(Item::Idea(offer))) => {
                offer
                    .others
                    .into_iter()
                    .for_each(|(key, answer)| self.answers.set(key, vec![answer]));
                self.editor.insert(&offer.text);
                self.editor.insert(if field.kind == Kind::Lines { "\n" } else { "" });
                self.keep_text(field, state);
            }
            (input, _) => self.type_in(input, field, state),
        }
    }
}

pub(super) fn asks_which_card(field: &Field) -> bool {
    let is_unclear = field.problem.as_ref().is_some_and(|error| error.code == Code::Ambiguous);
    is_unclear && matches!(field.kind, Kind::Cards { .. })
}

/// The fields that Enter visits come first, and of the rest real dice, as the likeliest to be
/// wanted. A field that another brought about stays under it.
fn in_order(fields: Vec<Field>) -> Vec<Field> {
    let (mut fields, followers): (Vec<Field>, Vec<Field>) =
        fields.into_iter().partition(|field| field.beside.is_none());
    fields.sort_by_key(|field| (field.need == Need::Extra).then_some(!field.follows_preview));
    for field in followers.into_iter().rev() {
        let cause = fields.iter().position(|cause| Some(&*cause.key) == field.beside);
        fields.insert(cause.map_or(fields.len(), |at| at + 1), field);
    }
    fields
}
