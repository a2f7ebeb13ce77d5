//! The one way in which a campaign changes.

use super::story::{Entry, Moment};
use super::{Campaign, Event, Roller};
use crate::base::{Result, append};
use crate::dice::{Key, Stream};
use std::ops::Deref;

/// A campaign in the middle of a change. Each rule is a method of this.
pub struct Play {
    pub(super) campaign: Campaign,
    events: Vec<Event>,
    dry_run: bool,
    stopped: bool,
}

pub struct Played {
    pub campaign: Campaign,
    pub events: Vec<Event>,
    /// A dry run came to a roll or a shuffle, where a script stops.
    pub stopped: bool,
}

impl Campaign {
    /// Makes a change, and all that follows from it. A refusal uses the campaign up, so that
    /// nothing half done can be saved.
    pub fn play(
        self,
        dry_run: bool,
        change: impl FnOnce(&mut Play) -> Result<()>,
    ) -> Result<Played> {
        let mut play = Play { campaign: self, events: Vec::new(), dry_run, stopped: false };
        change(&mut play)?;
        play.advance_game()?;
        // These checks go through every card, which a script of 20,000 new ones would feel.
        let harmless =
            |event: &Event| matches!(event, Event::CardsAdded { .. } | Event::CardWritten { .. });
        let may_have_consequences = !play.events.iter().all(harmless);
        if may_have_consequences && play.started() && !play.fallen && play.game.is_none() {
            play.lose_humanity();
            play.check_fall();
        }
        Ok(Played { campaign: play.campaign, events: play.events, stopped: play.stopped })
    }
}

impl Deref for Play {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

impl Play {
    pub(super) fn tell(&mut self, event: Event) {
        if let Some(moment) = Moment::of(&event, self.started()) {
            let entry = Entry { month: self.month, moment };
            append(&mut self.campaign.story, entry);
        }
        self.events.push(event);
    }

    /// The next stream of the seed, or nothing on a dry run, which stops here.
    pub(super) fn chance(&mut self) -> Option<Stream> {
        if self.stop_if_dry_run() {
            return None;
        }
        let stream = Key::new(&self.seed).stream(self.rolls.into());
        self.campaign.rolls = self.rolls.wrapping_add(1);
        Some(stream)
    }

    /// A dry run goes no further than its first roll, whoever makes it.
    pub(super) fn stop_if_dry_run(&mut self) -> bool {
        self.stopped = self.dry_run;
        self.stopped
    }

    /// Whether a roll for which no result was given has to wait for the table's own dice.
    pub(super) fn awaits_real_dice(&self) -> bool {
        self.rules.dice == Roller::Real && !self.dry_run
    }
}
