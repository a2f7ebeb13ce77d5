//! A form being filled in: which field is open, and where Enter, Tab and Esc lead from it.

use super::editor::Editor;
use super::form_rows::{Item, card_rows, choice_row, tick};
use super::input::Input;
use super::list::{List, Row};
use super::program::Focus;
use crate::base::{Code, Result};
use crate::campaign::{Campaign, Holder};
use crate::form::{Answers, Choice, Field, Filled, Form, Kind, Need};
use crate::view::Page;

/// So many characters are dropped by Esc without a warning.
const MOST_DROPPED_UNWARNED: usize = 15;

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
    pub title: String,
    previewer: fn(&S, &Out) -> Result<Page>,
    pub(super) answers: Answers,
    pub(super) filled: Filled<Out>,
    pub(super) preview: Option<Result<Page>>,
    /// The key of the field that has the keyboard.
    focus: String,
    /// That field's answer when it got the keyboard.
    pub(super) on_arrival: Vec<String>,
    /// The fields that were answered before the form was opened.
    given: Vec<String>,
    /// The answers of a move that was made already, at each of which Enter stops.
    revisited: Answers,
    /// Typing replaces the open field's text, which is of a move made already, or was refused.
    pub(super) is_selected: bool,
    /// The fields that Enter has passed, through which Esc goes back.
    passed: Vec<String>,
    pub(super) editor: Editor,
    pub(super) list: List<Item>,
    /// In a field that takes text, the arrows have moved into the list beside it.
    pub(super) in_list: bool,
    /// Of the words typed for cards, one before the last could be several.
    pub(super) doubts_an_earlier_word: bool,
    /// A field's problem is not held against what is still being typed.
    pub(super) shows_problem: bool,
    /// The last key was an Enter that led nowhere.
    pub(super) is_held_up: bool,
    /// So was the key before the one that is being taken.
    pub(super) was_held_up: bool,
    /// The last key was an Esc that would have dropped much typing. Another does.
    pub(super) warns_of_loss: bool,
    /// Whose cards were being looked at when it was opened.
    about: Option<Holder>,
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
            title: form.title.to_owned(),
            previewer,
            filled: form.fill(state, &answers),
            given: answers.keys().map(str::to_owned).collect(),
            revisited: Answers::default(),
            is_selected: false,
            passed: Vec::new(),
            answers,
            preview: None,
            focus: String::new(),
            on_arrival: Vec::new(),
            editor: Editor::default(),
            list: List::default(),
            in_list: false,
            doubts_an_earlier_word: false,
            shows_problem: true,
            is_held_up: false,
            was_held_up: false,
            warns_of_loss: false,
            about: None,
            is_untouched: true,
        };
        let first = pane.next_stop().or(pane.filled.fields.first()).map(|field| field.key.clone());
        pane.go_to(first.unwrap_or_default(), state);
        pane
    }

    /// Its answers are there to be changed, and not taken as given.
    pub fn reopened(mut self, state: &S) -> Self {
        self.revisited = self.answers.clone();
        self.given.clear();
        self.focus.clear();
        self.refill(state);
        if self.field().is_some_and(Field::leaves_no_choice)
            && let Some(next) = self.next_stop().map(|next| next.key.clone())
        {
            self.given.push(self.focus.clone());
            self.go_to(next, state);
        }
        self
    }

    /// Its first list starts at that holder, or at their cards.
    pub fn start_at(&mut self, holder: Holder, state: &S) {
        self.list.stay_on(|item| matches!(item, Item::Choice(id) if id == holder.as_str()));
        self.about = Some(holder);
        self.refill(state);
        if let Some(field @ Field { kind: Kind::One(_), .. }) = self.field().cloned() {
            self.keep_choice(&field, state);
        }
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

    /// The field has a text that is yet to be changed. Typing replaces it, as if it were selected.
    pub(super) fn is_as_it_was(&self, field: &Field) -> bool {
        (self.is_selected && field.key == self.focus)
            || (!field.present.is_empty() && self.answers.get(&field.key).is_empty())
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
        // Whoever has gone to an extra row and answered it expects Enter to lead to its companion.
        let answered = self.field().filter(|it| it.need == Need::Extra && !it.value.is_empty());
        let follows = |field: &Field| answered.is_some_and(|it| field.beside == Some(&it.key));
        // A companion stands among the extra rows, so Enter may come upon it a second time.
        let is_due = |it: &Field| if it.beside.is_some() { is_left_out(it) } else { is_asked(it) };
        let below =
            below.iter().find(|field| is_due(field) || field.is_wanting() || follows(field));
        below.or_else(|| above.iter().find(|field| is_left_out(field) || field.is_wanting()))
    }

    /// Runs the form again, as it must be whenever an answer or the state has changed.
    pub fn refill(&mut self, state: &S) {
        self.filled = self.form.fill(state, &self.answers);
        self.filled.fields = in_order(std::mem::take(&mut self.filled.fields));
        for field in &mut self.filled.fields {
            if field.need == Need::Extra && !self.revisited.get(&field.key).is_empty() {
                field.need = Need::Optional;
            }
        }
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
            Some(Kind::Cards { among, picked }) => state
                .campaign()
                .map(|town| card_rows(town, among, picked, self.about.as_ref()))
                .unwrap_or_default(),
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
        self.is_selected = false;
        let between =
            if self.field().is_some_and(|field| field.kind == Kind::Lines) { "\n" } else { " " };
        self.on_arrival = self.answers.get(&self.focus).to_vec();
        let present = self.field().filter(|field| self.is_as_it_was(field));
        let present = present.map(|field| field.present.clone());
        self.editor = Editor::with(present.unwrap_or_else(|| self.on_arrival.join(between)));
        self.refill(state);
        let is_typed =
            |field: &Field| matches!(field.kind, Kind::Text | Kind::Figure | Kind::Cards { .. });
        self.is_selected = self.revisited.get(&self.focus) == self.on_arrival
            && !self.on_arrival.is_empty()
            && self.field().is_some_and(is_typed);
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
        self.was_held_up = std::mem::take(&mut self.is_held_up);
        let was_warned = std::mem::take(&mut self.warns_of_loss);
        self.shows_problem = matches!(input, Input::Enter | Input::Tab | Input::BackTab);
        let Some(field) = self.field().cloned() else {
            return match input {
                Input::Enter => self.finish(),
                Input::Esc => Filling::Closed,
                _ => Filling::GoesOn,
            };
        };
        let line_is_empty = self.is_as_it_was(&field)
            || self.editor.text().rsplit('\n').next().is_none_or(str::is_empty);
        match input {
            Input::Char('?') if field.ideas.is_some() && (line_is_empty || self.shows_ideas()) => {
                return Filling::WantsIdeas;
            }
            _ if self.shows_ideas() => self.among_ideas(input, &field, state),
            Input::Enter if field.kind == Kind::Lines && !line_is_empty => self.editor.insert("\n"),
            Input::Enter => return self.advance(&field, state),
            // Blank lines mean nothing here, and would push the others out of sight.
            Input::Paste(text) if field.kind == Kind::Lines => {
                let lines = text.split_inclusive(['\r', '\n']).enumerate();
                let filled = lines.filter(|(at, line)| *at == 0 || !line.trim().is_empty());
                self.answer(&Input::Paste(filled.map(|(_, line)| line).collect()), &field, state)
            }
            Input::Esc if self.in_list => self.in_list = false,
            Input::Esc => match self.earlier_stop() {
                Some(at) => {
                    let key = self.passed.split_off(at).swap_remove(0);
                    self.go_to(key, state);
                }
                None if self.holds_much_typing() && !was_warned => self.warns_of_loss = true,
                None => return Filling::Closed,
            },
            // Leaving would drop what was typed, and keep another answer in its place.
            Input::Tab | Input::BackTab if self.matches_nothing() => {}
            Input::Tab | Input::BackTab => self.step(&field, *input == Input::Tab, state),
            Input::Up | Input::Down if self.list.is_empty() => {
                self.step(&field, *input == Input::Down, state)
            }
            Input::Up if self.is_at_the_top_of_its_list(&field) => self.step(&field, false, state),
            input => self.answer(input, &field, state),
        }
        Filling::GoesOn
    }

    fn holds_much_typing(&self) -> bool {
        let is_typed = |field: &&Field| {
            matches!(field.kind, Kind::Text | Kind::Lines)
                && !self.given.contains(&field.key)
                && self.answers.get(&field.key) != self.revisited.get(&field.key)
        };
        let texts =
            self.filled.fields.iter().filter(is_typed).flat_map(|it| self.answers.get(&it.key));
        texts.map(|text| text.chars().count()).sum::<usize>() > MOST_DROPPED_UNWARNED
    }

    /// What is typed is none of the open field's choices.
    pub(super) fn matches_nothing(&self) -> bool {
        let takes_cards = self.field().is_some_and(|it| matches!(it.kind, Kind::Cards { .. }));
        self.list.is_filtered() && self.list.chosen().is_none() && !takes_cards
    }

    /// And there is a field above. Leaving a half-typed name would tick it, so that stays.
    fn is_at_the_top_of_its_list(&self, field: &Field) -> bool {
        let is_first = self.filled.fields.first().is_some_and(|first| first.key == field.key);
        !is_first
            && match field.kind {
                Kind::Cards { .. } => !self.in_list || self.list.is_at_the_top(),
                Kind::Several(_) if self.list.is_filtered() => false,
                _ => self.list.is_at_the_top(),
            }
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

    fn advance(&mut self, field: &Field, state: &S) -> Filling<Out> {
        if self.matches_nothing() {
            self.is_selected = true;
            return Filling::GoesOn;
        }
        // In a list, Enter on a row means that row, unless others are ticked.
        if self.in_list && field.value.is_empty() {
            self.answer(&Input::Char(' '), field, state);
        }
        // After a typed name, Enter ticks it and stays, since another may follow.
        let ticks = matches!(field.kind, Kind::Several(_)) && self.list.is_filtered();
        self.keep_choice(field, state);
        self.is_held_up = !ticks && self.field().is_some_and(Field::is_wanting);
        self.is_selected |= self.is_held_up && self.is_short_and_wrong(field);
        if ticks || self.is_held_up {
            return Filling::GoesOn;
        }
        self.passed.retain(|key| *key != field.key);
        self.passed.push(field.key.clone());
        match self.next_stop().map(|next| next.key.clone()) {
            Some(next) => self.go_to(next, state),
            None => {
                self.is_held_up = true;
                self.is_selected |= self.is_to_blame_if_refused(field);
                return self.finish();
            }
        }
        Filling::GoesOn
    }

    /// Such an answer, unlike one that is only unfinished, is sooner typed again than mended.
    fn is_short_and_wrong(&self, field: &Field) -> bool {
        field.problem.as_ref().is_some_and(|error| match field.kind {
            Kind::Figure => error.code != Code::Pending,
            Kind::Cards { .. } => {
                let is_short = !self.editor.text().contains(' ');
                error.code == Code::Invalid
                    || ((is_short || self.holds_figures()) && error.code != Code::Ambiguous)
            }
            _ => false,
        })
    }

    /// Should the form stay open after its last answer: a figure, a count, or a word such as "call".
    fn is_to_blame_if_refused(&self, field: &Field) -> bool {
        !self.editor.text().is_empty()
            && match &field.kind {
                Kind::Figure => true,
                Kind::Cards { picked, .. } => {
                    let is_a_word = picked.is_empty()
                        && field.problem.is_none()
                        && self.filled.outcome.is_none();
                    is_a_word || (self.holds_figures() && !matches!(self.preview, Some(Ok(_))))
                }
                _ => false,
            }
    }

    /// Such as "2w 1r" or "46". A count that was typed on its end would be added to it.
    fn holds_figures(&self) -> bool {
        self.editor.text().split_whitespace().all(|word| word.starts_with(char::is_numeric))
    }

    fn finish(&self) -> Filling<Out> {
        match (&self.filled.outcome, &self.preview) {
            (Some(outcome), Some(Ok(_))) => Filling::Done(outcome.clone()),
            _ => Filling::GoesOn,
        }
    }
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
