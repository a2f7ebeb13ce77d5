//! The turn of the month.

use super::{Campaign, Cause, Event, Holder, Play, Share, Status};
use crate::base::Result;

impl Campaign {
    /// What the end of this month would add to the pool.
    pub fn month_end_shares(&self) -> [Share; 4] {
        let players = |other: bool| {
            self.with_status(Status::InPlay).filter(|p| p.other == other).count() as u32
        };
        [
            Cause::HumanPlayers.of(players(false)),
            Cause::OtherPlayers.of(players(true)),
            Cause::OthersCards.of(self.count_held(&Holder::Others).total()),
            Cause::OpenCrises.of(self.open_crises().count() as u32),
        ]
    }

    pub fn month_end_dice(&self) -> u32 {
        self.month_end_shares().iter().map(|share| share.dice as u32).sum()
    }
}

impl Play {
    pub fn end_month(&mut self) -> Result<()> {
        self.free_to_play()?;
        let (month, pool_rolled, game_played) = (self.month, self.pool_rolled, self.game_played);
        self.emit(Event::MonthEnded { month, pool_rolled, game_played });
        self.change_pool(&self.month_end_shares())?;
        self.begin_month();
        Ok(())
    }

    pub(super) fn begin_month(&mut self) {
        self.campaign.month = self.month.saturating_add(1);
        (self.campaign.pool_rolled, self.campaign.game_played) = (false, false);
        self.emit(Event::MonthBegan { month: self.month });
    }
}
