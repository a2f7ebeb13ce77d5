//! Starting The Game, the ante, and moving on whenever a phase has run out of moves.

use super::state::no_game;
use super::{Ending, Game, Phase, Seat, Stance};
use crate::base::text::{counted, listed};
use crate::base::{Remedy, Result};
use crate::campaign::{CardId, Cards, Colour, Count, Event, Holder, Name, Play, PrepKind};
use std::collections::HashSet;

impl Play {
    /// With `prep`, a red card that is given no text takes one from the drawer.
    pub fn start_game(&mut self, order: Vec<Name>, texts: &[String], prep: bool) -> Result<()> {
        self.free_to_play()?;
        let present: Vec<Name> = self.practitioners().cloned().collect();
        if present.len() < 2 {
            refuse!(Illegal, "The Game needs two players in play and present", Remedy::SeePlayers);
        }
        let order = if order.is_empty() { present.clone() } else { order };
        order.iter().try_for_each(|name| self.at_the_table(name))?;
        if order.len() != present.len() || !present.iter().all(|name| order.contains(name)) {
            let present = listed(&present, "and");
            refuse!(Invalid, "the order must name every practitioner once", "They are {present}.");
        }
        if texts.len() > order.len() {
            let (texts, most) = (counted(texts.len(), "red card"), order.len());
            refuse!(Invalid, "{texts} for {most} practitioners", "Write at most one for each.");
        }
        if self.written_for_game.is_empty() {
            self.lapse_rules(true);
        }
        let red = self.write_reds(&order, texts, prep)?;
        let seats = order.iter().map(|name| Seat::new(name.holder())).collect();
        self.emit(Event::GameStarted { order, red: red.clone() });
        self.campaign.game = Some(Game {
            phase: Phase::Ante,
            standing: Count::default(),
            pot: Cards::new(),
            red,
            last: None,
            seats,
            hands: Vec::new(),
            bargains: Vec::new(),
        });
        Ok(())
    }

    fn write_reds(&mut self, order: &[Name], given: &[String], prep: bool) -> Result<Vec<CardId>> {
        let mut red = std::mem::take(&mut self.campaign.written_for_game);
        red.retain(|id| self.cards.get(id).is_some_and(|card| card.holder == Holder::Others));
        red.truncate(order.len());
        let mut new = Vec::new();
        for (at, player) in order.iter().enumerate() {
            let reused = red.get(at).copied();
            let is_written =
                reused.and_then(|id| self.cards.get(&id)).is_some_and(|card| !card.text.is_empty());
            let drafts = self.prepared_for(PrepKind::Red, Some(player));
            let draft =
                drafts.first().filter(|_| prep && !is_written).map(|(_, draft)| &draft.text);
            let text = given.get(at).filter(|text| !text.trim().is_empty()).or(draft).cloned();
            if let Some(text) = &text {
                self.use_red_prepared_as(text, Some(player))?;
            }
            match (reused, text) {
                (Some(id), Some(text)) => self.write_card(id, &text)?,
                (Some(_), None) => {}
                (None, text) => new.push(text.unwrap_or_default()),
            }
        }
        red.extend(self.add_cards(&Holder::Others, Colour::Red, &new)?);
        Ok(red)
    }

    pub fn ante(&mut self, player: &Name, card: CardId) -> Result<()> {
        let game = self.game_at(Phase::Ante)?;
        let seat = game.seat_mut(&player.holder())?;
        if seat.moved || seat.stance != Stance::In {
            let others = listed(game.yet_to_ante(), "and");
            refuse!(Illegal, "{player} has no ante to pay", "Still to ante: {others}.");
        }
        seat.moved = true;
        game.pot.insert(card);
        self.all_held_by(&Cards::from([card]), &[player.holder()])?;
        self.emit(Event::AntePaid { player: player.clone(), cards: self.squares([&card]) });
        Ok(())
    }

    /// The running Game, for a move that belongs to `phase`.
    pub(super) fn game_at(&mut self, phase: Phase) -> Result<&mut Game> {
        self.game_in(phase)?;
        self.campaign.game.as_mut().ok_or_else(no_game)
    }

    pub(super) fn begin(&mut self, phase: Phase) {
        if let Some(game) = &mut self.campaign.game {
            (game.phase, game.last) = (phase, None);
            game.seats.iter_mut().for_each(|seat| seat.moved = false);
        }
        self.emit(Event::PhaseBegan { phase });
    }

    /// Runs after every change, since a card given away can end a phase as well as a bid can.
    pub(in crate::campaign) fn advance_game(&mut self) -> Result<()> {
        self.mark_the_empty_handed();
        while let Some(game) = &self.game {
            match game.phase {
                _ if game.still_in().count() < 2 => self.forfeit(Ending::TooFewIn)?,
                Phase::Ante if game.yet_to_ante().next().is_none() => self.begin(Phase::Bidding),
                Phase::Bidding if game.turn().is_none() => self.begin(Phase::Rules),
                Phase::SecondBidding if game.turn().is_none() => self.begin(Phase::Showdown),
                _ => break,
            }
        }
        Ok(())
    }

    fn mark_the_empty_handed(&mut self) {
        let Some(game) = &mut self.campaign.game else { return };
        let free = self.campaign.cards.iter().filter(|(id, _)| !game.pot.contains(id));
        let have_cards: HashSet<&Holder> = free.map(|(_, card)| &card.holder).collect();
        let mut events = Vec::new();
        for seat in &mut game.seats {
            if seat.stance != Stance::In || have_cards.contains(&seat.player) {
                continue;
            }
            let (stance, event) = match seat.player.name() {
                Some(name) if game.phase == Phase::Ante && !seat.moved => {
                    (Stance::Out, Event::SatOut { player: name.clone() })
                }
                _ => (Stance::AllIn, Event::WentAllIn { player: seat.player.clone() }),
            };
            seat.stance = stance;
            events.push(event);
        }
        events.into_iter().for_each(|event| self.emit(event));
    }
}
