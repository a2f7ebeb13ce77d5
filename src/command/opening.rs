//! The commands for what a screen's opening forms come to.

use super::campaign::setup::New;
use super::scriptable::Scriptable;
use super::words::{self, Words};
use super::{Command, Line, Options, Parser};
use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::form::matches::Seating;
use crate::form::opening::NewTown;
use std::path::PathBuf;

pub fn new_campaign(NewTown { name, real_dice, invented }: NewTown) -> Line {
    let rules = Vec::from_iter(real_dice.then(|| "dice=real".to_owned()));
    let words = Words::of("new").value(&name).flag("invent", invented).options("rule", &rules);
    let command = Command::Scriptable(Box::new(Scriptable::New(New::of(name, invented, rules))));
    Line { options: Options::default(), command, words: words.line(), instead: Vec::new() }
}

pub fn new_match(seating: Seating, parser: &mut Parser) -> Result<Line> {
    // No shell has seen the file's name.
    let at_home = seating.set.strip_prefix("~/").zip(std::env::home_dir());
    let set = at_home.map_or_else(|| PathBuf::from(&seating.set), |(rest, home)| home.join(rest));
    let words = Words::of("match new")
        .value(seating.name)
        .option("players", seating.people.join(","))
        .options("bot-count", Some(seating.bots).filter(|bots| *bots > 0))
        .flag("score-pad", seating.score_pad)
        .option("set", set.display())
        .options("rule", seating.rules.unusual())
        .options("seed", seating.seed);
    parser.whole(&words::command(&words.line())?)
}
