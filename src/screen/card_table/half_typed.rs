//! Letters that may be a key, or the start of a word: a player's name, a card's, or the key's own.

use super::keys::{Deed, Key};
use super::state::{CardTable, HalfTyped, Pane};
use super::turn::Entry;
use crate::base::names::{fold, opens_a_word};
use crate::form::matches::{BY_NAME, PadForm};
use crate::screen::input::Input;
use crate::view::Page;

impl CardTable {
    pub(super) fn press(&mut self, Key { key, label, deed, .. }: Key) {
        let begins_a_card = key.is_alphabetic() && self.begins_a_card(&key.to_string());
        // Or "exit" would end the turn, and a slip such as "umad 2" take back a score.
        let waits = match deed {
            Deed::Cast | Deed::EndTurn | Deed::Finish | Deed::Undo | Deed::Redo => true,
            Deed::Quit => begins_a_card || self.is_a_pad(),
            _ => false,
        };
        if waits || self.begins_a_player(key) {
            self.half_typed = Some(HalfTyped::Held(key, deed));
            return self.desk.say(format!("Enter for the key {key} ({label}), or go on typing."));
        }
        self.perform(deed);
        self.half_typed = begins_a_card.then_some(HalfTyped::Opened(key));
    }

    /// Says whether `input` is used up.
    pub(super) fn go_on_typing(&mut self, input: &Input) -> bool {
        match (self.half_typed.take(), input) {
            (Some(HalfTyped::Held(key, deed)), _) => {
                self.desk.notice = Page::default();
                match input {
                    Input::Enter => self.perform(deed),
                    // Whoever sees nothing happen presses the key again.
                    _ if *input == Input::Char(key)
                        && !self.begins_a_card(&format!("{key}{key}")) =>
                    {
                        self.perform(deed)
                    }
                    Input::Char(letter) => self.begin_a_name(&format!("{key}{letter}")),
                    _ => {}
                }
                true
            }
            (Some(HalfTyped::Opened(key)), Input::Char(letter))
                if self.begins_a_card(&format!("{key}{letter}")) =>
            {
                self.begin_a_name(&format!("{key}{letter}"));
                true
            }
            _ => false,
        }
    }

    fn begins_a_player(&self, key: char) -> bool {
        let mut players = self.game().into_iter().flat_map(|game| game.players.values());
        key.is_alphabetic()
            && self.is_a_pad()
            && players.any(|player| opens_a_word(&fold(&player.name), &fold(&key.to_string())))
    }

    /// Of those in the seat's pack or hand. Any word of a name will do to pick or cast the card.
    pub(super) fn begins_a_card(&self, start: &str) -> bool {
        let begins_one = self.with_sight(|turn, sight| {
            let mut rites = turn.entries.iter().filter_map(Entry::rite);
            rites.any(|rite| opens_a_word(&fold(&sight.set[rite].name), &start.to_lowercase()))
        });
        begins_one == Some(true)
    }

    /// Goes on from its `start` with a player's name on a pad, and with a card's elsewhere.
    pub(super) fn begin_a_name(&mut self, start: &str) {
        if self.is_a_pad() {
            self.begin_typing(&BY_NAME, &Input::Paste(start.to_owned()));
        } else {
            self.perform(Deed::Type(""));
            self.own.command_line.begin(start);
        }
    }

    /// Opens a form of the pad, with what has been `typed` for it already.
    pub(super) fn begin_typing(&mut self, form: &'static PadForm, typed: &Input) {
        self.perform(Deed::Mark(form));
        if matches!(self.own.pane, Pane::Mark(..)) {
            self.in_pane(typed);
        }
    }
}
