//! Every change that a GM can make to a campaign, with its names and cards resolved.
//!
//! History stores these for `amend`, so variants and keys are only ever added.

use super::game::{Bargain, Governs, Payment, RuleId};
use super::{
    Action, CardId, Cards, Colour, Count, CrisisId, Holder, Name, PactId, Passing, Play, RealDice,
    RealSixes, RosterRow,
};
use crate::base::{Result, limits};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::EnumCount)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Move {
    /// Each is `KEY=VALUE`.
    SetHouseRules { settings: Vec<String> },

    AddPlayer { name: Name, blanks: Count },
    EditPlayer { player: Name, name: Option<Name>, present: Option<bool>, human: bool },
    Retire { player: Name, to_others: bool },
    Start,

    AddCards { holder: Holder, colour: Colour, texts: Vec<String>, blanks: u32 },
    /// The rows are kept, since the file may have changed by the time they are played again.
    ImportRoster { file: String, player: Option<String>, rows: Vec<RosterRow> },
    WriteCard { card: CardId, text: String },
    GiveCards { cards: Cards, to: Holder, correction: bool },
    RemoveCards { cards: Cards },

    /// Without a `result` from real dice, the tool rolls.
    RollDanger { result: Option<RealSixes> },
    AdjustPool { by: i64, why: Option<String> },
    AddCrisis { name: String, dice: u32, secret: Option<String> },
    PlaceDice { crisis: CrisisId, dice: u32 },
    EditCrisis { crisis: CrisisId, name: Option<String>, dice: Option<u32>, secret: Option<String> },
    CloseCrisis { crisis: CrisisId },
    ReopenCrisis { crisis: CrisisId, dice: Option<u32> },

    Act { action: Action, result: Option<RealDice> },
    Claim { cards: Cards, text: Option<String> },
    WaiveClaim,
    Learn { player: Name, text: String },
    EndMonth,

    MakePact { text: String, between: Vec<Holder> },
    SettlePact { pact: PactId },
    Note { text: String, secret: bool },

    StartGame { order: Vec<Name>, reds: Vec<String> },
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

impl Play {
    /// Hands the move to its rule.
    pub(super) fn make(&mut self, chosen: &Move) -> Result<()> {
        match chosen {
            Move::SetHouseRules { settings } => {
                settings.iter().try_for_each(|setting| self.set_house_rule(setting))
            }

            Move::AddPlayer { name, blanks } => self.add_player(name, *blanks),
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
                let mut texts = texts.clone();
                texts.extend((0..limits::CARDS.check(*blanks)?).map(|_| String::new()));
                self.add_cards(holder, *colour, &texts).map(drop)
            }
            Move::ImportRoster { file, rows, .. } => {
                self.import_roster(rows).map_err(|error| error.at(file))
            }
            Move::WriteCard { card, text } => self.write_card(*card, text),
            Move::GiveCards { cards, to, correction } => {
                self.give(cards, to, if *correction { Passing::Correction } else { Passing::Gift })
            }
            Move::RemoveCards { cards } => self.remove_cards(cards),

            Move::RollDanger { result } => self.roll_danger(result.clone()),
            Move::AdjustPool { by, why } => self.adjust_pool(*by, why.as_deref()),
            Move::AddCrisis { name, dice, secret } => {
                self.add_crisis(name, *dice, secret.as_deref())
            }
            Move::PlaceDice { crisis, dice } => self.place_dice(*crisis, *dice),
            Move::EditCrisis { crisis, name, dice, secret } => {
                self.edit_crisis(*crisis, name.as_deref(), *dice, secret.as_deref())
            }
            Move::CloseCrisis { crisis } => self.resolve_crisis(*crisis, Vec::new()),
            Move::ReopenCrisis { crisis, dice } => self.reopen_crisis(*crisis, *dice),

            Move::Act { action, result } => self.act(action, result.clone()),
            Move::Claim { cards, text } => self.claim_cards(cards, text.as_deref()),
            Move::WaiveClaim => self.waive_claim(),
            Move::Learn { player, text } => self.learn(player, text),
            Move::EndMonth => self.end_month(),

            Move::MakePact { text, between } => self.make_pact(text, between.clone()),
            Move::SettlePact { pact } => self.settle_pact(*pact),
            Move::Note { text, secret } => self.note(text, *secret),

            Move::StartGame { order, reds } => self.start_game(order.clone(), reds),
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
