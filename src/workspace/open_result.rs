//! What everybody at the table saw of a roll, or of The Game's end. Events name cards and secrets,
//! so the players' screen gets only this of them.

use crate::campaign::{Count, Event, Holder, Name};
use crate::dice::Face;

pub enum OpenResult {
    Danger { dice: u32, sixes: u32 },
    Action { players: Vec<Name>, facing: String, sides: [Side; 2], won: bool },
    Game { winner: Holder, pot: Count },
}

pub struct Side {
    pub dice: u32,
    /// None, if they were real dice and only the result was given.
    pub faces: Vec<Face>,
    pub score: Option<u32>,
}

impl OpenResult {
    pub fn last_of<'a>(events: impl DoubleEndedIterator<Item = &'a Event>) -> Option<Self> {
        let side = |dice: u32, faces: &Option<Vec<Face>>, score: Option<u32>| Side {
            dice,
            faces: faces.clone().unwrap_or_default(),
            score,
        };
        let mut this_month = events.rev().take_while(|it| !matches!(it, Event::MonthEnded { .. }));
        this_month.find_map(|event| match event {
            Event::DangerRolled(roll) => Some(Self::Danger { dice: roll.dice, sixes: roll.sixes? }),
            Event::ActionRolled(roll) => Some(Self::Action {
                players: [&roll.player].into_iter().chain(&roll.helpers).cloned().collect(),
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
            Event::GameOver { winner, pot, .. } => {
                Some(Self::Game { winner: winner.clone(), pot: *pot })
            }
            _ => None,
        })
    }
}
