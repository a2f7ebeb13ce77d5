//! A new campaign.

use super::choices::choice;
use super::{Form, Questions};
use crate::base::text::one_line;
use crate::campaign::ideas::Topic;

#[derive(Clone)]
pub struct NewTown {
    pub name: String,
    pub real_dice: bool,
    pub invented: bool,
}

pub static NEW_TOWN: Form<(), NewTown> = Form { title: "A new campaign", ask: new_town };

fn new_town(_: &(), ask: &mut Questions<'_>) -> Option<NewTown> {
    let name = ask
        .field("name", "The town is called")
        .ideas(Topic::Town)
        .parsed(|typed| one_line(typed, "the name"));
    let towns = [
        choice("invent", "Invent some for us", true),
        choice("own", "We will make our own", false),
    ];
    let help = "Ideas for crises grow out of them. They can be changed at any time.";
    let invented = ask.field("invent", "Places and people").help(help).one(towns);
    let rollers = [
        choice("tool", "The tool, unless a result is typed in", false),
        choice("real", "We always roll real dice", true),
    ];
    let real_dice = ask.field("dice", "Who rolls the dice").one(rollers);
    Some(NewTown { name: name?, real_dice: real_dice?, invented: invented? })
}
