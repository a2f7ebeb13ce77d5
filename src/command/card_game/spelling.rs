//! A match's move as the command that makes it.

use crate::card_game::Record;
use crate::command::words::Words;

pub fn spelled_record(record: &Record) -> Words {
    let of = |verb: &str| Words::of("match").word(verb);
    match record {
        Record::Pick { rite } => of("pick").value(rite),
        Record::Place { on, rite, target } => {
            of("place").value(rite).options("on", on).options("target", target)
        }
        Record::Cast { on, rites, target } => {
            of("cast").values(rites).options("on", on).options("target", target)
        }
        Record::Choose { options } => of("choose").values(options),
        Record::Discard { rites } => of("discard").values(rites),
        Record::Pass {} => of("pass"),
        Record::Points { player, points } => of("score").value(player).option("points", points),
        Record::Ritual { player, on, rites, target, given, points } => of("score")
            .value(player)
            .values(rites)
            .option("on", on)
            .options("target", target)
            .options("given", given.iter().map(|(what, answer)| format!("{what}={answer}")))
            .options("points", Some(points).filter(|points| **points != 0)),
        Record::Out { player } => of("out").value(player),
        Record::Finish {} => of("finish"),
        Record::Rename { player, to } => of("rename").value(player).value(to),
        Record::HouseRules { settings } => of("house-rules").values(settings),
    }
}
