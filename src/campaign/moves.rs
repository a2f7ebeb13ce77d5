//! Every change that a GM can make to a campaign, with its names and cards resolved.
//!
//! History stores these for `amend`, so variants and keys are only ever added.

use super::game::{Bargain, Governs, Payment, RuleId};
use super::{
    Action, CardId, Cards, Colour, Count, CrisisId, Edit, Holder, Name, NewCrisis, NoteId, PactId,
    Passing, Play, PrepEdit, PrepId, Prepared, RealDice, RealSixes, RosterRow, TownEdit, TownEntry,
    TownId,
};
use crate::base::{Result, limits};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::EnumCount)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Move {
    /// Each is `KEY=VALUE`.
    SetHouseRules { settings: Vec<String> },
    Rename { name: String },

    AddPlayer { name: Name, blanks: Count },
    /// An invention keeps its texts, since the tables may have changed when it is played again.
    InventPlayer { name: Name, seed: Option<String>, whites: Vec<String>, reds: Vec<String> },
    EditPlayer { player: Name, name: Option<Name>, present: Option<bool>, human: bool },
    Retire { player: Name, to_others: bool },
    Start,

    AddCards { holder: Holder, colour: Colour, texts: Vec<String>, blanks: u32 },
    /// The rows are kept, since the file may have changed by the time they are played again.
    ImportRoster { file: String, player: Option<String>, rows: Vec<RosterRow> },
    WriteCard { card: CardId, text: Option<String>, altered: Option<String> },
    GiveCards { cards: Cards, to: Holder, correction: bool },
    RemoveCards { cards: Cards },

    /// Without a `result` from real dice, the tool rolls.
    RollDanger { result: Option<RealSixes> },
    AdjustPool { by: i64, why: Option<String> },
    AddCrisis { name: NewCrisis, dice: u32, secret: Option<String>, at: Option<TownId> },
    PlaceDice { crisis: CrisisId, dice: u32 },
    EditCrisis { crisis: CrisisId, name: Option<String>, dice: Option<u32>, secret: Option<String>, at: Edit<TownId> },
    CloseCrisis { crisis: CrisisId },
    ReopenCrisis { crisis: CrisisId, dice: Option<u32> },

    Act { action: Action, result: Option<RealDice> },
    Claim { cards: Cards, text: Option<String> },
    WaiveClaim,
    Learn { player: Name, text: String },
    EndMonth,
    End { why: Option<String> },

    AddToTown(TownEntry),
    InventTown { seed: Option<String>, entries: Vec<TownEntry> },
    EditTown { entry: TownId, edit: TownEdit },
    Reveal { entry: TownId },
    RemoveFromTown { entry: TownId },
    Prepare(Prepared),
    EditPrep { prep: PrepId, edit: PrepEdit },
    RemovePrep { prep: PrepId },

    MakePact { text: String, between: Vec<Holder>, secret: bool },
    EditPact { pact: PactId, text: Option<String>, between: Option<Vec<Holder>>, secret: Option<bool> },
    SettlePact { pact: PactId },
    Note { text: String, secret: bool },
    EditNote { note: NoteId, text: Option<String>, secret: Option<bool> },
    RemoveNote { note: NoteId },

    StartGame { order: Vec<Name>, reds: Vec<String>, prep: bool },
    Ante { player: Name, card: CardId },
    Bid { holder: Holder, payment: Payment },
    Fold { player: Name },
    Propose { player: Name, text: String, governs: Vec<Governs>, passed: Option<bool> },
    Vote { rule: RuleId, ayes: Vec<Name>, noes: Vec<Name>, on_tie: Option<bool> },
    Strike { rule: RuleId },
    Deal { each: Option<u32>, to_others: bool },
    Bargain(Bargain),
    EndNegotiation,
    NameWinner { winner: Holder, splits: Vec<(Holder, Cards)> },
    /// The outcome of a Game that the table played without the tool.
    RecordGame { winner: Holder, pot: Cards, splits: Vec<(Holder, Cards)> },
    AbandonGame,
}

impl Move {
    /// Whether it settles what a scene or a danger roll left open, or may come between.
    pub fn may_follow(&self) -> bool {
        use Move::{AddCrisis, Claim, PlaceDice, WaiveClaim};
        self.is_a_note()
            || matches!(self, Claim { .. } | WaiveClaim | AddCrisis { .. } | PlaceDice { .. })
    }

    pub fn is_a_note(&self) -> bool {
        matches!(self, Self::Note { .. })
    }

    pub fn is_for_the_tool_to_roll(&self) -> bool {
        matches!(self, Self::Act { result: None, .. } | Self::RollDanger { result: None })
    }
}

impl Play {
    /// Hands the move to its rule.
    pub(super) fn make(&mut self, chosen: &Move) -> Result<()> {
        match chosen {
            Move::SetHouseRules { settings } => {
                settings.iter().try_for_each(|setting| self.set_house_rule(setting))
            }

            Move::Rename { name } => self.rename(name),

            Move::AddPlayer { name, blanks } => self.add_player(name, *blanks),
            Move::InventPlayer { name, whites, reds, .. } => {
                self.add_player(name, Count::default())?;
                self.add_cards(&name.holder(), Colour::White, whites)?;
                self.add_cards(&name.holder(), Colour::Red, reds).map(drop)
            }
            Move::EditPlayer { player, name, present, human } => {
                if let Some(present) = present {
                    self.set_attendance(player, *present)?;
                }
                if *human {
                    self.make_human(player)?;
                }
                name.as_ref().map_or(Ok(()), |name| self.rename_player(player, name))
            }
            Move::Retire { player, to_others } => self.retire(player, *to_others),
            Move::Start => self.start(),

            Move::AddCards { holder, colour, texts, blanks } => {
                for text in texts.iter().filter(|_| *colour == Colour::Red) {
                    self.use_red_prepared_as(text, holder.name())?;
                }
                let mut texts = texts.clone();
                texts.extend((0..limits::CARDS.check(*blanks)?).map(|_| String::new()));
                self.add_cards(holder, *colour, &texts).map(drop)
            }
            Move::ImportRoster { file, rows, .. } => {
                self.import_roster(rows).map_err(|error| error.at(file))
            }
            Move::WriteCard { card, text, altered } => {
                if let Some(text) = text {
                    if self.card(*card)?.colour == Colour::Red {
                        self.use_red_prepared_as(text, None)?;
                    }
                    self.write_card(*card, text)?;
                }
                altered.as_ref().map_or(Ok(()), |how| self.alter_card(*card, how))
            }
            Move::GiveCards { cards, to, correction } => {
                self.give(cards, to, if *correction { Passing::Correction } else { Passing::Gift })
            }
            Move::RemoveCards { cards } => self.remove_cards(cards),

            Move::RollDanger { result } => self.roll_danger(result.clone()),
            Move::AdjustPool { by, why } => self.adjust_pool(*by, why.as_deref()),
            Move::AddCrisis { name, dice, secret, at } => {
                self.add_crisis(name, *dice, secret.as_deref(), *at)
            }
            Move::PlaceDice { crisis, dice } => self.place_dice(*crisis, *dice),
            Move::EditCrisis { crisis, name, dice, secret, at } => {
                self.edit_crisis(*crisis, name.as_deref(), *dice, secret.as_deref(), at)
            }
            Move::CloseCrisis { crisis } => self.resolve_crisis(*crisis, Vec::new()),
            Move::ReopenCrisis { crisis, dice } => self.reopen_crisis(*crisis, *dice),

            Move::Act { action, result } => self.act(action, result.clone()),
            Move::Claim { cards, text } => self.claim_cards(cards, text.as_deref()),
            Move::WaiveClaim => self.waive_claim(),
            Move::Learn { player, text } => self.learn(player, text),
            Move::EndMonth => self.end_month(),
            Move::End { why } => self.end(why.as_deref()),

            Move::AddToTown(entry) => self.add_to_town(entry),
            Move::InventTown { entries, .. } => {
                entries.iter().try_for_each(|entry| self.add_to_town(entry))
            }
            Move::EditTown { entry, edit } => self.edit_town(*entry, edit),
            Move::Reveal { entry } => self.reveal(*entry),
            Move::RemoveFromTown { entry } => self.remove_from_town(*entry),
            Move::Prepare(draft) => self.prepare(draft),
            Move::EditPrep { prep, edit } => self.edit_prep(*prep, edit),
            Move::RemovePrep { prep } => self.remove_prep(*prep),

            Move::MakePact { text, between, secret } => {
                self.make_pact(text, between.clone(), *secret)
            }
            Move::EditPact { pact, text, between, secret } => {
                self.edit_pact(*pact, text.as_deref(), between.as_deref(), *secret)
            }
            Move::SettlePact { pact } => self.settle_pact(*pact),
            Move::Note { text, secret } => self.note(text, *secret),
            Move::EditNote { note, text, secret } => {
                self.edit_note(*note, text.as_deref(), *secret)
            }
            Move::RemoveNote { note } => self.remove_note(*note),

            Move::StartGame { order, reds, prep } => self.start_game(order.clone(), reds, *prep),
            Move::Ante { player, card } => self.ante(player, *card),
            Move::Bid { holder, payment } => self.bid(holder, payment),
            Move::Fold { player } => self.fold(player),
            Move::Propose { player, text, governs, passed } => {
                self.propose(player, text, governs, *passed)
            }
            Move::Vote { rule, ayes, noes, on_tie } => self.vote(*rule, ayes, noes, *on_tie),
            Move::Strike { rule } => self.strike(*rule),
            Move::Deal { each, to_others } => self.deal(*each, *to_others),
            Move::Bargain(bargain) => self.bargain(bargain.clone()),
            Move::EndNegotiation => self.end_negotiation(),
            Move::NameWinner { winner, splits } => self.showdown(winner, splits),
            Move::RecordGame { winner, pot, splits } => self.record_game(pot, winner, splits),
            Move::AbandonGame => self.abandon_game(),
        }
    }
}
