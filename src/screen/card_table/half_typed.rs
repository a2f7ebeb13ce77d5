//! Letters that may be a key, or the start of a word: a player's name, a card's, or the key's own.

use super::keys::{Deed, Key, REDO, Stage, UNDO, for_letter};
use super::state::{CardTable, HalfTyped, Pane};
use super::turn::Entry;
use crate::base::names::{fold, opens_a_word};
use crate::form::matches::{BY_NAME, PadForm};
use crate::screen::input::Input;
use crate::view::Page;

impl CardTable {
    pub(super) fn press(&mut self, Key { key, deed, .. }: Key) {
        let begins =
            |test: fn(&Self, &str) -> bool| key.is_alphabetic() && test(self, &key.to_string());
        let begins_a_card = begins(Self::begins_a_card);
        // Or "exit" would end the turn, "umad 2" take back a score, and "quit" spill into the shell.
        let waits = match deed {
            Deed::Cast | Deed::EndTurn | Deed::Finish | Deed::Undo | Deed::Redo => true,
            Deed::Quit => self.game().is_some() && self.stage() != Stage::HandOver,
            _ => false,
        };
        if waits || begins(Self::begins_a_player) {
            return self.wait_for_enter(key, deed);
        }
        self.perform(deed);
        let opens_a_page = matches!(self.own.pane, Pane::Reader(..)) && key.is_alphabetic();
        self.half_typed = match REDO.strip_prefix(key) {
            Some(rest) => Some(HalfTyped::Redo(rest)),
            None => (begins_a_card || opens_a_page).then_some(HalfTyped::Opened(key)),
        };
    }

    fn wait_for_enter(&mut self, key: char, deed: Deed) {
        self.half_typed = Some(HalfTyped::Held(key, deed));
        let label = for_letter(key, self.stage()).map_or("", |key| key.label);
        self.desk.say(format!("Enter for the key {key} ({label}), or go on typing."));
    }

    /// Says whether `input` is used up.
    pub(super) fn go_on_typing(&mut self, input: &Input) -> bool {
        match (self.half_typed.take(), input) {
            (Some(HalfTyped::Held(key, deed)), _) => {
                self.desk.notice = Page::default();
                let twice = format!("{key}{key}");
                let is_a_name = self.begins_a_card(&twice) || self.begins_a_player(&twice);
                match input {
                    Input::Enter => self.perform(deed),
                    Input::Esc => {}
                    // Whoever sees nothing happen presses the key again.
                    Input::Char(letter) if *letter == key && !is_a_name => self.perform(deed),
                    // Nobody has the keyboard, to type a name with. The rest of "undo" is passed over.
                    Input::Char(letter)
                        if self.stage() == Stage::HandOver && UNDO.contains(*letter) =>
                    {
                        self.wait_for_enter('u', Deed::Undo)
                    }
                    Input::Char(_) if self.stage() == Stage::HandOver => return false,
                    Input::Char(letter) => self.begin_a_name(&format!("{key}{letter}")),
                    _ => return false,
                }
                true
            }
            (Some(HalfTyped::Opened(key)), Input::Char(letter))
                if self.begins_a_card(&format!("{key}{letter}"))
                    || self.is_lost_on_a_page(*letter) =>
            {
                self.begin_a_name(&format!("{key}{letter}"));
                true
            }
            (Some(HalfTyped::Redo("")), Input::Enter) => {
                self.perform(Deed::Redo);
                true
            }
            (Some(HalfTyped::Redo(rest)), Input::Char(letter)) => {
                self.half_typed = rest.strip_prefix(*letter).map(HalfTyped::Redo);
                false
            }
            _ => false,
        }
    }

    /// A page does nothing with a small letter but `q`, so one that follows its key is of a name.
    fn is_lost_on_a_page(&self, letter: char) -> bool {
        let takes_names = matches!(self.stage(), Stage::Draft | Stage::Play);
        takes_names
            && matches!(self.own.pane, Pane::Reader(..))
            && letter.is_lowercase()
            && letter != 'q'
    }

    fn begins_a_player(&self, start: &str) -> bool {
        let mut players = self.game().into_iter().flat_map(|game| game.players.values());
        (self.is_a_pad() || self.is_aiming())
            && players.any(|player| opens_a_word(&fold(&player.name), &fold(start)))
    }

    pub(super) fn begins_a_card(&self, start: &str) -> bool {
        self.card_that_begins(start).is_some()
    }

    /// Of those in the seat's pack or hand. Any word of a name will do to pick or place the card.
    pub(super) fn card_that_begins(&self, start: &str) -> Option<String> {
        self.with_sight(|turn, sight| {
            let rites = turn.entries.iter().filter_map(Entry::rite);
            let mut names = rites.map(|rite| &sight.set[rite].name);
            names.find(|name| opens_a_word(&fold(name), &start.to_lowercase())).cloned()
        })?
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
