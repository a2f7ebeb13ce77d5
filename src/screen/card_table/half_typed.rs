//! Letters that may be a key, or the start of a word: a player's name, a card's, or the key's own.

use super::keys::{self, Deed, Key};
use super::state::{CardTable, HalfTyped, OrACard, Pane};
use crate::base::names::{fold, opens_a_word};
use crate::form::matches::{BY_NAME, PadForm};
use crate::screen::input::Input;
use crate::view::Page;
use std::time::{Duration, Instant};

/// A letter that comes later than this after a key begins something new.
const SAME_WORD: Duration = Duration::from_secs(2);

impl CardTable {
    pub(super) fn press(&mut self, Key { key, label, deed, .. }: Key) {
        let card = self.or_a_card(key);
        // Or "ulrich 4" would take back a score, "fay 4" finish the match, and "quince" leave.
        if self.begins_a_player(key) || (matches!(deed, Deed::Quit) && card.is_some()) {
            self.half_typed = Some(HalfTyped::Held(key, deed));
            return self
                .desk
                .say(format!("Go on with the name, or press Enter for the key {key}."));
        }
        let before = self.last_step();
        self.perform(deed);
        let way_back = (self.last_step() != before).then_some(if matches!(deed, Deed::Undo) {
            Deed::Redo
        } else {
            Deed::Undo
        });
        let or_a_card = card.map(|card| OrACard { way_back, since: Instant::now(), ..card });
        let rest = label.split(' ').next().and_then(|word| word.strip_prefix(key));
        let rest = rest.filter(|_| matches!(self.own.pane, Pane::Home));
        if rest.is_some() || or_a_card.is_some() {
            let rest = rest.unwrap_or_default();
            self.half_typed = Some(HalfTyped::Acted { rest, typed: String::new(), or_a_card });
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
                    Input::Char(letter) => self.begin_a_name(&format!("{key}{letter}")),
                    _ => {}
                }
                true
            }
            (Some(HalfTyped::Acted { rest, typed, or_a_card }), Input::Char(letter))
                if rest.starts_with(&format!("{typed}{letter}")) =>
            {
                // The e of "yes" is also the key that ends a turn.
                if typed.is_empty() && keys::for_letter(*letter, self.stage()).is_some() {
                    self.desk.say(format!("For the key {letter}, press it again."));
                }
                let or_a_card = match or_a_card {
                    Some(card) => {
                        Some(OrACard { start: format!("{}{letter}", card.start), ..card })
                    }
                    None => self.or_a_card(*letter).filter(|_| typed.is_empty()),
                };
                let typed = format!("{typed}{letter}");
                self.half_typed = Some(HalfTyped::Acted { rest, typed, or_a_card });
                true
            }
            (Some(HalfTyped::Acted { or_a_card: Some(card), .. }), Input::Char(letter))
                if self.proves_a_name(&card, *letter) =>
            {
                self.desk.notice = Page::default();
                if let Some(deed) = card.way_back {
                    self.perform(deed);
                    // The keyboard was never passed.
                    self.take_the_seat();
                    self.desk.say("The key began a name, so what it did is taken back.");
                }
                self.undone = self.desk.notice.clone();
                self.begin_a_name(&format!("{}{letter}", card.start));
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

    fn proves_a_name(&self, card: &OrACard, letter: char) -> bool {
        let start = format!("{}{letter}", card.start).to_lowercase();
        // A cast and then the end of the turn, or its undoing, are two keys.
        let plays_on = keys::for_letter(letter, self.stage()).is_some_and(|key| {
            matches!(key.deed, Deed::Cast | Deed::EndTurn | Deed::Undo | Deed::TakeTheSeat)
        });
        card.since.elapsed() < SAME_WORD
            && card.names.iter().any(|name| name.starts_with(&start))
            && !(plays_on && card.start.len() == 1 && card.way_back.is_some())
    }

    fn last_step(&self) -> Option<u32> {
        self.desk.picture.recent.last().map(|step| step.number)
    }

    fn begins_a_player(&self, key: char) -> bool {
        let mut players = self.game().into_iter().flat_map(|game| game.players.values());
        key.is_alphabetic()
            && self.is_a_pad()
            && players.any(|player| opens_a_word(&fold(&player.name), &fold(&key.to_string())))
    }

    fn or_a_card(&self, key: char) -> Option<OrACard> {
        let names: Vec<String> = self.with_sight(|turn, sight| {
            let rites = turn.entries.iter().filter_map(|entry| entry.rite());
            let names = rites.map(|rite| fold(&sight.set[rite].name));
            names.filter(|name| name.starts_with(key.to_ascii_lowercase())).collect()
        })?;
        let (start, since) = (key.to_string(), Instant::now());
        (!names.is_empty()).then_some(OrACard { start, names, way_back: None, since })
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
