//! Players: joining, attendance, retiring, and becoming Other.

use super::{Campaign, Cards, Cause, Colour, Count, Event, Holder, Name, Passing, Play};
use crate::base::names::{find, fold, identity};
use crate::base::text::{counted, join};
use crate::base::{Code, Next, Remedy, Result, append, is_default, limits};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

number!(PlayerId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: Name,
    pub status: Status,
    #[serde(default, skip_serializing_if = "is_default")]
    pub absent: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Waiting,
    InPlay,
    Retired,
}

impl Player {
    pub fn in_play(&self) -> bool {
        self.status == Status::InPlay
    }

    /// What sets them apart, if anything.
    pub fn condition(&self) -> String {
        let marks = [
            (self.status == Status::Waiting, "waiting"),
            (self.status == Status::Retired, "retired"),
            (self.other, "Other"),
            (self.absent, "absent"),
        ];
        join(marks.iter().filter(|(is, _)| *is).map(|(_, mark)| mark), ", ")
    }
}

impl Campaign {
    pub fn player(&self, name: &Name) -> Option<&Player> {
        self.players.values().find(|player| player.name == *name)
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Player> {
        self.players.values().filter(move |player| player.status == status)
    }

    /// In the order in which they joined.
    pub fn unretired(&self) -> impl Iterator<Item = &Player> {
        self.players.values().filter(|player| player.status != Status::Retired)
    }

    /// Everybody who can be given a card.
    pub fn holders(&self) -> impl Iterator<Item = Holder> {
        self.unretired().map(|player| player.name.holder()).chain([Holder::Others])
    }

    /// The players in play and present.
    pub fn practitioners(&self) -> impl Iterator<Item = &Name> {
        self.with_status(Status::InPlay).filter(|player| !player.absent).map(|player| &player.name)
    }

    pub fn is_in_play(&self, holder: &Holder) -> bool {
        holder.name().and_then(|name| self.player(name)).is_some_and(Player::in_play)
    }

    pub fn find_player(&self, typed: &str) -> Result<Name> {
        if self.players.is_empty() {
            refuse!(NotFound, "there is no player yet", Next::AddPlayer);
        }
        // The retired answer to their whole name only, so that they make no start ambiguous.
        let answers =
            |p: &&Player| p.status != Status::Retired || fold(p.name.as_str()) == fold(typed);
        let names = self.players.values().filter(answers).map(|p| (p.name.as_str(), &p.name));
        find("player", typed, names).cloned()
    }

    pub fn find_players(&self, typed: &[String]) -> Result<Vec<Name>> {
        typed.iter().map(|name| self.find_player(name)).collect()
    }

    pub fn find_holder(&self, typed: &str) -> Result<Holder> {
        if Holder::means_others(typed) {
            return Ok(Holder::Others);
        }
        match self.find_player(typed) {
            Err(miss) if miss.code == Code::NotFound => {
                find("holder", typed, [("Others", Holder::Others)]).map_err(|_| miss)
            }
            found => found.map(Holder::Player),
        }
    }

    /// Refuses somebody who has retired, or whom an amendment has taken out of the past.
    pub(super) fn not_retired(&self, holder: &Holder) -> Result<()> {
        match holder.name().map(|name| self.player(name)) {
            Some(None) => refuse!(NotFound, "there is no player {holder}", Remedy::SeePlayers),
            Some(Some(player)) if player.status == Status::Retired => {
                refuse!(Illegal, "{holder} has retired", Remedy::SeePlayers)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn at_the_table(&self, name: &Name) -> Result<()> {
        self.not_retired(&name.holder())?;

        match self.player(name) {
            Some(player) if player.in_play() && !player.absent => Ok(()),
            Some(player) if player.in_play() => {
                refuse!(Illegal, "{name} is absent", Remedy::MarkPresent(name.to_string()))
            }
            _ => refuse!(Illegal, "{name} is not in play yet", "Seat them first.", Next::Start),
        }
    }

    /// Why a waiting player cannot enter play with the cards that they hold.
    pub fn wrong_hand(&self, name: &Name) -> Option<String> {
        let (held, hand) = (self.count_held(&name.holder()), self.rules.hand);
        if held.total() != u32::from(hand.get()) {
            Some(format!("{name} has {}, not {hand}", counted(held.total(), "card")))
        } else {
            (held.white == 0).then(|| format!("{name} has no white card"))
        }
    }

    pub fn holds_own_white(&self, name: &Name) -> bool {
        self.cards.values().any(|card| card.keeps_human() == Some(name))
    }

    pub fn name_is_free(&self, name: &Name, but: Option<&Name>) -> Result<()> {
        let mut others = self.players.values().filter(|player| Some(&player.name) != but);
        match others.find(|player| identity(player.name.as_str()) == identity(name.as_str())) {
            Some(Player { name, .. }) => {
                refuse!(Exists, "there is already a player called {name}", "Choose another name.")
            }
            None => Ok(()),
        }
    }
}

impl Play {
    pub fn add_player(&mut self, name: &Name, blanks: Count) -> Result<()> {
        self.still_standing()?;
        self.name_is_free(name, None)?;
        limits::PLAYERS.check(self.unretired().count() + 1)?;
        limits::CARDS
            .check(self.cards.len() as u64 + u64::from(blanks.white) + u64::from(blanks.red))?;
        let player =
            Player { name: name.clone(), status: Status::Waiting, absent: false, other: false };
        append(&mut self.campaign.players, player);
        self.emit(Event::PlayerAdded { player: name.clone() });
        for colour in Colour::BOTH {
            let blanks = vec![String::new(); blanks.of(colour) as usize];
            self.add_cards(&name.holder(), colour, &blanks)?;
        }
        Ok(())
    }

    pub fn rename_player(&mut self, from: &Name, to: &Name) -> Result<()> {
        self.still_standing()?;
        self.not_retired(&from.holder())?;
        self.name_is_free(to, Some(from))?;
        if from != to {
            self.edit_player(from, |player| player.name = to.clone())?;
            self.campaign.mentions(|_, _, name| {
                if name == from {
                    name.clone_from(to);
                }
            });
            self.emit(Event::PlayerRenamed { from: from.clone(), to: to.clone() });
        }
        Ok(())
    }

    pub fn set_attendance(&mut self, name: &Name, present: bool) -> Result<()> {
        if self.edit_player(name, |player| player.absent = !present)? {
            self.emit(Event::AttendanceChanged { player: name.clone(), present });
        }
        Ok(())
    }

    pub fn make_human(&mut self, name: &Name) -> Result<()> {
        if !self.edit_player(name, |player| player.other = false)? {
            return Ok(());
        }
        if !self.holds_own_white(name) {
            refuse!(
                Illegal,
                "{name} holds none of their original white cards",
                "Give one back first.",
                Remedy::GiveCards { to: name.to_string() }
            );
        }
        self.emit(Event::BecameHuman { player: name.clone() });
        Ok(())
    }

    pub fn retire(&mut self, name: &Name, cards_to_others: bool) -> Result<()> {
        let was_in_play = self.is_in_play(&name.holder());
        self.edit_player(name, |player| player.status = Status::Retired)?;
        if self.game.as_ref().is_some_and(|game| game.has_seat_for(name)) {
            refuse!(
                Pending,
                "{name} is in The Game",
                "Finish it first, or abandon it.",
                Next::AbandonGame
            );
        }
        self.emit(Event::PlayerRetired { player: name.clone(), was_in_play });
        let cards: Cards = self.held_by(&name.holder()).map(|(id, _)| id).collect();
        if cards_to_others {
            self.pass_cards(&cards, &Holder::Others, Passing::Retirement)?;
        } else {
            self.remove_cards(&cards)?;
        }
        self.spare_from_claim(name);
        // Somebody who never played and left no trace gives their name back.
        let mut mentioned = was_in_play;
        self.campaign.mentions(|_, _, mention| mentioned |= mention == name);
        self.campaign.players.retain(|_, player| mentioned || player.name != *name);
        Ok(())
    }

    /// Brings in everybody who is waiting, and opens the first month if need be.
    pub fn start(&mut self) -> Result<()> {
        self.still_standing()?;
        self.nothing_pending()?;
        let waiting: Vec<Name> =
            self.with_status(Status::Waiting).map(|p| p.name.clone()).collect();
        if waiting.is_empty() {
            refuse!(Illegal, "nobody is waiting to enter play", Next::AddPlayer);
        }
        let wrong = join(waiting.iter().filter_map(|name| self.wrong_hand(name)), "; ");
        if !wrong.is_empty() {
            refuse!(
                Illegal,
                "{wrong}",
                "Add or take away cards until each hand is right.",
                Next::AddCards,
                Remedy::RemoveCards
            );
        }
        if !self.started() {
            self.begin_month();
        }
        let mut reds = 0;
        for name in &waiting {
            self.edit_player(name, |player| player.status = Status::InPlay)?;
            for card in self.campaign.cards.values_mut() {
                if card.holder.is(name) && card.colour == Colour::White {
                    (card.original, card.origin) = (true, name.holder());
                }
            }
            let Count { white, red } = self.count_held(&name.holder());
            reds += red;
            self.emit(Event::PlayerJoined { player: name.clone(), white, red });
        }
        self.change_pool(&[Cause::Players.of(waiting.len() as u32), Cause::RedCards.of(reds)])
    }

    pub(super) fn lose_humanity(&mut self) {
        let human: HashSet<&Name> =
            self.cards.values().filter_map(|card| card.keeps_human()).collect();
        let lost = |player: &&Player| !player.other && !human.contains(&player.name);
        let lost: Vec<Name> =
            self.with_status(Status::InPlay).filter(lost).map(|p| p.name.clone()).collect();
        for player in self.campaign.players.values_mut() {
            player.other |= lost.contains(&player.name);
        }
        lost.into_iter().for_each(|player| self.emit(Event::BecameOther { player }));
    }

    /// Says whether the edit changed anything.
    fn edit_player(&mut self, name: &Name, edit: impl FnOnce(&mut Player)) -> Result<bool> {
        self.still_standing()?;
        self.not_retired(&name.holder())?;
        let player = self.campaign.players.values_mut().find(|player| player.name == *name);
        Ok(player.is_some_and(|player| {
            let before = player.clone();
            edit(player);
            *player != before
        }))
    }
}
