//! Each move as the command that makes it.

use crate::base::text::{join, unless_empty};
use crate::campaign::game::Payment;
use crate::campaign::{
    Action, Cards, Edit, Holder, Move, NewCrisis, Opposition, RealDice, RealSixes, numbers,
};
use crate::command::words::Words;
use crate::dice::Face;
use std::fmt::Display;

pub fn spelled(chosen: &Move) -> Words {
    let of = Words::of;
    match chosen {
        Move::SetHouseRules { settings } => of("house-rules").values(settings),
        Move::Rename { name } => of("rename").value(name),

        Move::AddPlayer { name, blanks } => of("player add")
            .value(name)
            .options("white", unless_zero(blanks.white))
            .options("red", unless_zero(blanks.red)),
        Move::InventPlayer { name, seed, whites, reds } => of("player add")
            .value(name)
            .flag("invent", true)
            .option("white", whites.len())
            .option("red", reds.len())
            .options("seed", seed),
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
        Move::WriteCard { card, text, altered } => {
            of("card edit").value(card).options("text", text).options("altered", altered)
        }
        Move::GiveCards { cards, to, correction } => of("card give")
            .values(ranges(cards))
            .option("to", to.as_str())
            .flag("correction", *correction),
        Move::RemoveCards { cards } => of("card remove").values(ranges(cards)),

        Move::RollDanger { result } => match result {
            None => of("danger roll"),
            Some(RealSixes::Count(sixes)) => of("danger roll").option("sixes", sixes),
            Some(RealSixes::Faces(faces)) => {
                of("danger roll").option("faces", Face::write_all(faces))
            }
        },
        Move::AdjustPool { by, why } => of("danger adjust").word(by).options("why", why),
        Move::AddCrisis { name, dice, secret, at } => {
            let words = match name {
                NewCrisis::Named(name) => of("crisis add").value(name),
                NewCrisis::Prepared(prep) => of("crisis add").option("prep", prep),
            };
            words.option("dice", dice).options("at", at).options("secret", secret)
        }
        Move::PlaceDice { crisis, dice } => of("crisis place").value(crisis).value(dice),
        Move::EditCrisis { crisis, name, dice, secret, at } => of("crisis edit")
            .value(crisis)
            .options("name", name)
            .options("dice", dice)
            .options("at", edited(at))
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
        Move::End { why } => of("end").options("why", why),

        Move::AddToTown(entry) => of("town add")
            .value(entry.kind)
            .value(&entry.name)
            .options("about", unless_empty(&entry.about))
            .options("secret", unless_empty(&entry.secret))
            .flag("hidden", entry.hidden),
        Move::InventTown { seed, .. } => of("town invent").options("seed", seed),
        Move::EditTown { entry, edit } => of("town edit")
            .value(entry)
            .options("name", &edit.name)
            .options("about", &edit.about)
            .options("secret", &edit.secret)
            .flag("hidden", edit.hide),
        Move::Reveal { entry } => of("town reveal").value(entry),
        Move::RemoveFromTown { entry } => of("town remove").value(entry),
        Move::Prepare(draft) => of("prep add")
            .value(draft.kind)
            .value(&draft.text)
            .options("for", &draft.player)
            .options("at", draft.at)
            .options("secret", unless_empty(&draft.secret)),
        Move::EditPrep { prep, edit } => of("prep edit")
            .value(prep)
            .options("text", &edit.text)
            .options("for", edited(&edit.player))
            .options("at", edited(&edit.at))
            .options("secret", &edit.secret),
        Move::RemovePrep { prep } => of("prep remove").value(prep),

        Move::MakePact { text, between, secret } => of("pact add")
            .value(text)
            .options("between", list(between.iter().map(Holder::as_str)))
            .flag("secret", *secret),
        Move::EditPact { pact, text, between, secret } => of("pact edit")
            .value(pact)
            .options("text", text)
            .options("between", list(between.iter().flatten().map(Holder::as_str)))
            .flag("secret", *secret == Some(true))
            .flag("public", *secret == Some(false)),
        Move::SettlePact { pact } => of("pact settle").value(pact),
        Move::Note { text, secret } => of("note").value(text).flag("secret", *secret),
        Move::EditNote { note, text, secret } => of("notes edit")
            .value(note)
            .options("text", text)
            .flag("secret", *secret == Some(true))
            .flag("public", *secret == Some(false)),
        Move::RemoveNote { note } => of("notes remove").value(note),

        Move::StartGame { order, reds, prep } => {
            of("game start").options("order", list(order)).options("red", reds).flag("prep", *prep)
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
            words.option("faces", format!("{}:{}", Face::write_all(mine), Face::write_all(theirs)))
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

fn unless_zero(number: u32) -> Option<u32> {
    (number > 0).then_some(number)
}

fn edited(edit: &Edit<impl Display>) -> Option<String> {
    match edit {
        Edit::Keep => None,
        Edit::Clear => Some(String::new()),
        Edit::Set(new) => Some(new.to_string()),
    }
}
