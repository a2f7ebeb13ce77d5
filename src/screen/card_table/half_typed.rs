//! Letters that may be a key, or the start of a word: a player's name, or the key's own.

use super::keys::{self, Deed, Key};
use super::state::{CardTable, HalfTyped, Pane};
use crate::base::names::{fold, opens_a_word};
use crate::form::matches::{BY_NAME, PadForm};
use crate::screen::input::Input;
use crate::view::Page;

impl CardTable {
    pub(super) fn press(&mut self, Key { key, label, deed, .. }: Key) {
        // Or "ulrich 4" would take back a score, and "fay 4" finish the match.
        if self.is_a_pad() && self.begins_a_name(key) {
            self.half_typed = Some(HalfTyped::Held(key, deed));
            return self
                .desk
                .say(format!("Go on with the name, or press Enter for the key {key}."));
        }
        self.perform(deed);
        let rest = label.split(' ').next().and_then(|word| word.strip_prefix(key));
        if let (Some(rest), Pane::Home) = (rest, &self.own.pane) {
            self.half_typed = Some(HalfTyped::Acted { rest, typed: String::new() });
        }
    }

    /// Says whether `input` is used up.
    pub(super) fn go_on_typing(&mut self, input: &Input) -> bool {
        match (self.half_typed.take(), input) {
            (None, _) => false,
            (Some(HalfTyped::Held(key, deed)), _) => {
                self.desk.notice = Page::default();
                match input {
                    Input::Enter => self.perform(deed),
                    Input::Char(_) => self.begin_typing(&BY_NAME, &[&Input::Char(key), input]),
                    _ => {}
                }
                true
            }
            (Some(HalfTyped::Acted { rest, typed }), Input::Char(letter))
                if rest.starts_with(&format!("{typed}{letter}")) =>
            {
                // The e of "yes" is also the key that ends a turn.
                if typed.is_empty() && keys::for_letter(*letter, self.stage()).is_some() {
                    self.desk.say(format!("For the key {letter}, press it again."));
                }
                let typed = format!("{typed}{letter}");
                self.half_typed = Some(HalfTyped::Acted { rest, typed });
                true
            }
            (Some(HalfTyped::Acted { typed, .. }), Input::Enter) => !typed.is_empty(),
            (Some(HalfTyped::Acted { typed, .. }), _) => {
                if self.is_a_pad() {
                    typed.chars().for_each(|letter| self.in_pane(&Input::Char(letter)));
                }
                false
            }
        }
    }

    fn begins_a_name(&self, key: char) -> bool {
        let mut players = self.game().into_iter().flat_map(|game| game.players.values());
        key.is_alphabetic()
            && players.any(|player| opens_a_word(&fold(&player.name), &fold(&key.to_string())))
    }

    /// Opens a form of the pad, with what has been `typed` for it already.
    pub(super) fn begin_typing(&mut self, form: &'static PadForm, typed: &[&Input]) {
        self.perform(Deed::Mark(form));
        if matches!(self.own.pane, Pane::Mark(..)) {
            typed.iter().for_each(|input| self.in_pane(input));
        }
    }
}
