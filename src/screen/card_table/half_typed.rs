//! Letters that may be a key, or the start of a word: a player's name, a card's, or the key's own.

use super::keys::{self, Deed, Key};
use super::state::{CardTable, HalfTyped, Pane};
use super::turn::Entry;
use crate::base::names::{fold, opens_a_word};
use crate::form::matches::{BY_NAME, PadForm};
use crate::screen::input::Input;
use crate::view::Page;

impl CardTable {
    pub(super) fn press(&mut self, Key { key, label, deed, .. }: Key) {
        let start = key.to_lowercase().to_string();
        // Most hands have some word in c, and to cast should seldom take two keys.
        let begins_a_card = match deed {
            Deed::Cast => self.has_a_card(|name| name.starts_with(&start)),
            _ => self.begins_a_card(&start),
        };
        // Or "ember" would end the turn, and on a pad a slip such as "umad 2" take back a score.
        let changes_something = matches!(
            deed,
            Deed::Undo | Deed::Redo | Deed::Finish | Deed::Quit | Deed::Cast | Deed::EndTurn
        );
        if self.begins_a_player(key) || (changes_something && (begins_a_card || self.is_a_pad())) {
            self.half_typed = Some(HalfTyped::Held(key, deed));
            return self
                .desk
                .say(format!("Enter for the key {key} ({label}), or go on with a name."));
        }
        self.perform(deed);
        let rest = label.strip_prefix(key);
        self.half_typed = match (rest, &self.own.pane) {
            _ if begins_a_card && key.is_alphabetic() && !matches!(deed, Deed::TakeTheSeat) => {
                Some(HalfTyped::Opened(key))
            }
            (Some(rest), Pane::Home) => Some(HalfTyped::Acted { rest, typed: String::new() }),
            _ => None,
        };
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
            (Some(HalfTyped::Acted { typed, .. }), Input::Char(letter))
                if !typed.is_empty() && self.begins_a_card(&format!("{typed}{letter}")) =>
            {
                self.begin_a_name(&format!("{typed}{letter}"));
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

    /// Any word of a name will do to pick or cast the card.
    pub(super) fn begins_a_card(&self, start: &str) -> bool {
        self.has_a_card(|name| opens_a_word(name, &start.to_lowercase()))
    }

    /// In the seat's pack or hand, by its folded name.
    fn has_a_card(&self, fits: impl Fn(&str) -> bool) -> bool {
        let has_one = self.with_sight(|turn, sight| {
            let mut rites = turn.entries.iter().filter_map(Entry::rite);
            rites.any(|rite| fits(&fold(&sight.set[rite].name)))
        });
        has_one == Some(true)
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
