//! The one way in which a campaign changes.

use super::story::{Entry, Moment};
use super::{Campaign, Event, Made, Move, Roller, Seen, Series};
use crate::base::{Result, append};
use crate::dice::{Dice, Key, Stream};
use std::ops::Deref;

/// A campaign in the middle of a move. Each rule is a method of this.
pub(super) struct Play {
    pub campaign: Campaign,
    dice: Dice,
    /// What the table saw of this move the first time, if it is being played again.
    pub earlier: Seen,
    pub seen: Seen,
    events: Vec<Event>,
}

pub struct Played {
    pub campaign: Campaign,
    pub events: Vec<Event>,
    pub made: Made,
}

impl Campaign {
    /// Makes a move, and all that follows from it. A refusal uses the campaign up, so that
    /// nothing half done can be saved.
    pub fn apply(self, chosen: &Move, dice: Dice) -> Result<Played> {
        self.play(chosen, dice, Seen::default())
    }

    /// Makes a move of the past again, with the dice as they fell and the numbers that it gave.
    pub fn replay(mut self, made: &Made) -> Result<Played> {
        self.numbering.offer([made]);
        self.play(&made.chosen, Dice::Seeded, made.seen.clone())
    }

    fn play(self, chosen: &Move, dice: Dice, earlier: Seen) -> Result<Played> {
        let mut play =
            Play { campaign: self, dice, earlier, seen: Seen::default(), events: Vec::new() };
        play.make(chosen)?;
        play.advance_game()?;
        // These checks go through every card, so they would slow a script that adds 20,000.
        let harmless =
            |event: &Event| matches!(event, Event::CardsAdded { .. } | Event::CardWritten { .. });
        let may_have_consequences = !play.events.iter().all(harmless);
        if may_have_consequences && play.started() && !play.is_over() && play.game.is_none() {
            play.lose_humanity();
            play.check_fall();
        }
        let made = Made { chosen: chosen.clone(), seen: play.seen };
        Ok(Played { campaign: play.campaign, events: play.events, made })
    }
}

impl Deref for Play {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

impl Play {
    pub fn emit(&mut self, event: Event) {
        if let Some(moment) = Moment::of(&event, self.started()) {
            let entry = Entry { month: self.month, moment };
            append(&mut self.campaign.story, entry);
        }
        self.events.push(event);
    }

    /// The number of a new thing, which is `next` unless an amendment has offered or reserved one.
    pub fn number<Id: From<u32>>(&mut self, series: Series, next: u32) -> Id {
        let number = self.campaign.numbering.take(series, next);
        self.seen.numbers.entry(series).or_default().push(number);
        number.into()
    }

    /// As [`Self::number`], for things that can be taken away.
    pub fn lasting_number<Id: From<u32>>(&mut self, series: Series, next: u32) -> Id {
        let used = self.used_numbers.get(&series).copied().unwrap_or_default();
        self.number(series, next.max(used.saturating_add(1)))
    }

    /// Keeps the number of something that is being taken away from being given again.
    pub fn keep_used(&mut self, series: Series, number: u32) {
        let used = self.campaign.used_numbers.entry(series).or_default();
        *used = number.max(*used);
    }

    /// The next stream of the seed, or nothing in a preview.
    pub fn chance(&mut self) -> Option<Stream> {
        if self.dice == Dice::Preview {
            return None;
        }
        let stream: u32 = self.number(Series::Roll, self.rolls);
        self.campaign.rolls = self.rolls.max(stream.saturating_add(1));
        Some(Key::new(&self.seed).stream(stream.into()))
    }

    /// Uses up the stream that this move rolled from the first time, if the tool rolled it.
    pub fn pass_over_earlier_roll(&mut self) {
        if self.earlier.numbers.contains_key(&Series::Roll) {
            self.chance();
        }
    }

    /// Whether a roll for which no result was given has to wait for the table's own dice.
    pub fn awaits_real_dice(&self) -> bool {
        self.rules.dice == Roller::Real && self.dice == Dice::Seeded
    }
}
