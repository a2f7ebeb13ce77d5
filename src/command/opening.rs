//! The commands for what a screen's opening forms come to.

use super::campaign::setup::New;
use super::scriptable::Scriptable;
use super::words::Words;
use super::{Command, Line, Options};
use crate::form::opening::NewTown;

pub fn new_campaign(NewTown { name, real_dice, invented }: NewTown) -> Line {
    let rules = Vec::from_iter(real_dice.then(|| "dice=real".to_owned()));
    let words = Words::of("new").value(&name).flag("invent", invented).options("rule", &rules);
    let command = Command::Scriptable(Box::new(Scriptable::New(New::of(name, invented, rules))));
    Line { options: Options::default(), command, words: words.line(), instead: None }
}
