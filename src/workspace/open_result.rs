//! What everybody at the table saw of a roll. Events name cards and secrets, so the players'
//! screen gets only this of them.

use crate::campaign::{Event, Name};
use crate::dice::Face;

pub enum OpenRoll {
    Danger { dice: u32, sixes: u32 },
    Action { player: Name, facing: String, sides: [Side; 2], won: bool },
}

pub struct Side {
    pub dice: u32,
    /// None, if they were real dice and only the result was given.
    pub faces: Vec<Face>,
    pub score: Option<u32>,
}

impl OpenRoll {
    pub fn last_of<'a>(events: impl DoubleEndedIterator<Item = &'a Event>) -> Option<Self> {
        let side = |dice: u32, faces: &Option<Vec<Face>>, score: Option<u32>| Side {
            dice,
            faces: faces.clone().unwrap_or_default(),
            score,
        };
        events.rev().find_map(|event| match event {
            Event::DangerRolled(roll) => Some(Self::Danger { dice: roll.dice, sixes: roll.sixes? }),
            Event::ActionRolled(roll) => Some(Self::Action {
                player: roll.player.clone(),
                facing: match (&roll.crisis, &roll.opponent) {
                    (None, None) if roll.facing.parse::<u32>().is_ok() => "a task".to_owned(),
                    (None, None) => format!("a {} task", roll.facing.replace('-', " ")),
                    _ => roll.facing.clone(),
                },
                sides: [
                    side(roll.dice, &roll.faces, roll.total),
                    side(roll.against, &roll.against_faces, roll.against_total),
                ],
                won: roll.won?,
            }),
            _ => None,
        })
    }
}
