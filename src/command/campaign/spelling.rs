//! Each move as the command that makes it.

use crate::base::text::join;
use crate::campaign::game::Payment;
use crate::campaign::{Action, Cards, Holder, Move, Opposition, RealDice, RealSixes, numbers};
use crate::command::words::Words;
use crate::dice::Face;
use std::fmt::Display;

pub fn spelled(chosen: &Move) -> Words {
    let of = Words::of;
    match chosen {
        Move::SetHouseRules { settings } => of("house-rules").values(settings),

        Move::AddPlayer { name, blanks } => of("player add")
            .value(name)
            .options("white", unless_zero(blanks.white))
            .options("red", unless_zero(blanks.red)),
        Move::EditPlayer { player, name, present, human } => of("player edit")
            .value(player)
            .options("name", name)
            .flag("present", *present == Some(true))
            .flag("absent", *present == Some(false))
            .flag("human", *human),
        Move::Retire { player, to_others } => {
            of("player remove").value(player).flag("to-others", *to_others)
        }
        Move::Start => of("start"),

        Move::AddCards { holder, colour, texts, blanks } => of("card add")
            .value(holder.as_str())
            .value(colour)
            .values(texts)
            .options("blank", (*blanks > 0 || texts.is_empty()).then_some(blanks)),
        Move::ImportRoster { file, player, .. } => {
            of("card import").value(file).options("player", player)
        }
        Move::WriteCard { card, text } => of("card edit").value(card).option("text", text),
        Move::GiveCards { cards, to, correction } => of("card give")
            .values(ranges(cards))
            .option("to", to.as_str())
            .flag("correction", *correction),
        Move::RemoveCards { cards } => of("card remove").values(ranges(cards)),

        Move::RollDanger { result } => match result {
            None => of("danger roll"),
            Some(RealSixes::Count(sixes)) => of("danger roll").option("sixes", sixes),
            Some(RealSixes::Faces(faces)) => of("danger roll").option("faces", pips(faces)),
        },
        Move::AdjustPool { by, why } => of("danger adjust").value(by).options("why", why),
        Move::AddCrisis { name, dice, secret } => {
            of("crisis add").value(name).option("dice", dice).options("secret", secret)
        }
        Move::PlaceDice { crisis, dice } => of("crisis place").value(crisis).value(dice),
        Move::EditCrisis { crisis, name, dice, secret } => of("crisis edit")
            .value(crisis)
            .options("name", name)
            .options("dice", dice)
            .options("secret", secret),
        Move::CloseCrisis { crisis } => of("crisis close").value(crisis),
        Move::ReopenCrisis { crisis, dice } => {
            of("crisis reopen").value(crisis).options("dice", dice)
        }

        Move::Act { action, result } => act(action, result.as_ref()),
        Move::Claim { cards, text } => of("claim").values(ranges(cards)).options("text", text),
        Move::WaiveClaim => of("claim").flag("waive", true),
        Move::Learn { player, text } => of("learn").value(player).value(text),
        Move::EndMonth => of("month end"),

        Move::MakePact { text, between } => {
            of("pact add").value(text).options("between", list(between.iter().map(Holder::as_str)))
        }
        Move::SettlePact { pact } => of("pact settle").value(pact),
        Move::Note { text, secret } => of("note").value(text).flag("secret", *secret),

        Move::StartGame { order, reds } => {
            of("game start").options("order", list(order)).options("red", reds)
        }
        Move::Ante { player, card } => of("game ante").value(player).value(card),
        Move::Bid { holder, payment } => {
            let bid = of("game bid").value(holder.as_str());
            match payment {
                Payment::Cards { paid, raise } => {
                    bid.values(ranges(paid)).options("raise", ranges(raise))
                }
                Payment::All => bid.flag("all", true),
                Payment::RaiseAll => bid.flag("raise-all", true),
            }
        }
        Move::Fold { player } => of("game fold").value(player),
        Move::Propose { player, text, governs, passed } => of("game propose")
            .value(player)
            .value(text)
            .options("governs", list(governs))
            .flag("passed", *passed == Some(true))
            .flag("failed", *passed == Some(false)),
        Move::Vote { rule, ayes, noes, on_tie } => of("game vote")
            .value(rule)
            .options("for", list(ayes))
            .options("against", list(noes))
            .options("tie", on_tie.map(|passes| if passes { "pass" } else { "fail" })),
        Move::Strike { rule } => of("game strike").value(rule),
        Move::Deal { each, to_others } => {
            of("game deal").options("each", each).flag("others", *to_others)
        }
        Move::Bargain(bargain) => of("game bargain")
            .value(&bargain.player)
            .options("give", ranges(&bargain.gave))
            .options("bind", &bargain.bind)
            .options("governs", bargain.governs_win.then_some("win"))
            .options("promise", &bargain.promise)
            .options("favour", &bargain.favour),
        Move::EndNegotiation => of("game next"),
        Move::NameWinner { winner, splits } => settle(winner, splits),
        Move::RecordGame { winner, pot, splits } => {
            settle(winner, splits).option("pot", ranges(pot).unwrap_or("0w".to_owned()))
        }
        Move::AbandonGame => of("game abandon"),
    }
}

fn act(action: &Action, result: Option<&RealDice>) -> Words {
    let words = Words::of("act").value(&action.player).values(ranges(&action.cards));
    let words = match &action.opposition {
        Opposition::Task(difficulty) => words.option("d", difficulty.word()),
        Opposition::Crisis(id, cards) => {
            words.option("crisis", id).options("others", ranges(cards))
        }
        Opposition::Player(name, cards) => {
            words.option("against", name).options("their", ranges(cards))
        }
    };
    let words = words
        .options("with", list(&action.helpers))
        .flag("chaos", action.chaos)
        .options("whim-for", unless_zero(action.whim_for))
        .options("whim-against", unless_zero(action.whim_against))
        .options("bonus", unless_zero(action.bonus))
        .options("why", &action.why);
    match result {
        None => words,
        Some(RealDice::Scores(mine, theirs)) => words.option("rolled", format!("{mine}:{theirs}")),
        Some(RealDice::Faces(mine, theirs)) => {
            words.option("faces", format!("{}:{}", pips(mine), pips(theirs)))
        }
        Some(RealDice::Outcome(outcome)) => words.option("outcome", outcome),
    }
}

fn settle(winner: &Holder, splits: &[(Holder, Cards)]) -> Words {
    let share =
        |(taker, cards): &(Holder, Cards)| Some(format!("{}={}", taker.as_str(), ranges(cards)?));
    Words::of("game settle")
        .option("winner", winner.as_str())
        .options("split", splits.iter().filter_map(share))
}

/// `1-3,7`, if there are any.
fn ranges(cards: &Cards) -> Option<String> {
    (!cards.is_empty()).then(|| numbers(cards.iter().copied()).replace(' ', ""))
}

fn list(items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    Some(join(items, ",")).filter(|list| !list.is_empty())
}

fn pips(faces: &[Face]) -> String {
    join(faces.iter().map(|face| face.pips()), ",")
}

fn unless_zero(number: u32) -> Option<u32> {
    (number > 0).then_some(number)
}
