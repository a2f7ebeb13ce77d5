//! What a key does to the answer in a form's open field.

use super::editor::Editor;
use super::form_pane::{FormPane, Subject};
use super::form_rows::Item;
use super::input::Input;
use super::list::{List, Row, row};
use crate::campaign::{Cards, is_a_count, numbers};
use crate::form::{Field, Kind, Offer};

impl<S: Subject, Out: Clone> FormPane<S, Out> {
    /// What the cursor is on in a list is the answer.
    pub(super) fn keep_choice(&mut self, field: &Field, state: &S) {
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

    pub(super) fn answer(&mut self, input: &Input, field: &Field, state: &S) {
        let is_an_arrow =
            matches!(input, Input::Up | Input::Down | Input::PageUp | Input::PageDown);
        let is_a_list = matches!(field.kind, Kind::One(_) | Kind::Several(_));
        if is_a_list && std::mem::take(&mut self.is_selected) && input.begins_a_text() {
            self.list.set_filter("");
        }
        match (&field.kind, input) {
            (Kind::Switch, Input::Char(' ' | 'y' | 'n')) => {
                let on = *input == Input::Char('y')
                    || (*input == Input::Char(' ') && field.value.is_empty());
                self.answers.set(&field.key, on.then(|| Kind::ON.to_owned()).into_iter().collect());
            }
            (Kind::Switch, _) => {}
            (Kind::One(_), Input::Backspace | Input::Delete) if !self.list.is_filtered() => {
                self.list.stay_on(Item::is_no_answer);
                return self.keep_choice(field, state);
            }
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
        // Asked which card a count means, one answers with a word or a number in the count's place.
        // Before Enter, a digit is the start of another count.
        let takes_a_number = self.was_held_up && !self.doubts_an_earlier_word;
        let begins_one = |it: char| it.is_alphabetic() || (it.is_numeric() && takes_a_number);
        let is_an_answer = matches!(input, Input::Char(typed) if begins_one(*typed));
        let text = self.editor.text();
        let (kept, last) = text.split_at(text.rfind(' ').map_or(0, |at| at + 1));
        if is_an_answer && is_a_count(last) && field.asks_which_card() {
            self.editor = Editor::with(kept);
        }
        if input.begins_a_text() && self.is_as_it_was(field) {
            self.editor = Editor::default();
        }
        if self.editor.take(input) {
            self.in_list = false;
            self.keep_text(field, state);
        }
    }

    fn keep_text(&mut self, field: &Field, state: &S) {
        self.is_selected = false;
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
        let text = self.editor.text();
        let (earlier, word) = text.rsplit_once(' ').unwrap_or(("", text));
        self.doubts_an_earlier_word = is_unclear && !word.is_empty() && {
            let fields =
                self.form.fill(state, &self.answers.clone().with(&field.key, earlier)).fields;
            fields.iter().any(|it| it.key == field.key && it.asks_which_card())
        };
        self.list.set_filter(match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
            _ if !is_unclear || self.doubts_an_earlier_word => "",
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
        (self.editor, self.is_selected) = (Editor::with(text), false);
        self.list.set_filter("");
        self.list.go_to(|item| matches!(item, Item::Cards(its) if *its == cards));
    }

    pub fn offer(&mut self, offers: Vec<Offer>) {
        let each = |offer: Offer| {
            let mark = if offer.is_private { "* " } else { "" }.to_owned();
            let note = if offer.is_prepared { "(prepared)" } else { "" };
            Row { mark, ..row(offer.label.clone(), note, Item::Idea(offer)) }
        };
        self.list = List::new(offers.into_iter().map(each));
    }

    pub(super) fn among_ideas(&mut self, input: &Input, field: &Field, state: &S) {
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
                if self.is_as_it_was(field) {
                    self.editor = Editor::default();
                }
                self.editor.insert(&offer.text);
                self.editor.insert(if field.kind == Kind::Lines { "\n" } else { "" });
                self.keep_text(field, state);
            }
            (input, _) => self.type_in(input, field, state),
        }
    }
}
