//! What a key or a row of a menu stands for.

use crate::base::{Next, Result};
use crate::campaign::game::Ending;
use crate::campaign::{Campaign, Event, Move};
use crate::form::{self, Answers, TownForm};
use crate::store::Logged;
use crate::view::{Narrated, Page};
use crate::workspace::preview;
use std::path::PathBuf;

#[derive(Clone)]
pub enum Deed {
    Fill(&'static TownForm, Answers),
    Make(Vec<Move>),
    Look(Tab),
    Amend(Box<Logged<Campaign>>),
    /// With its claim or its crises.
    Drop(Box<Logged<Campaign>>),
    /// Opens the command line with this on it, to be changed or run.
    Type(String),
    Run(Vec<String>),
    Choose(Menu),
    Undo,
    Redo,
    Hide,
    Help,
    NewCampaign,
    Open(PathBuf),
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Menu {
    More,
    Paper,
    Campaigns,
    /// What can be done to the things on a tab.
    For(Tab),
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
pub enum Tab {
    Cards,
    Pacts,
    Rules,
    Notes,
    Town,
    Drawer,
    Forecast,
    Story,
    Brief,
    Log,
    Find,
}

impl Deed {
    pub fn fill(form: &'static TownForm) -> Self {
        Self::Fill(form, Answers::default())
    }

    pub fn next(next: &Next) -> Self {
        let (form, answers) = form::for_next(next);
        Self::Fill(form, answers)
    }
}

/// Why a form cannot be begun now, if it cannot.
pub fn may_begin(form: &TownForm, town: &Campaign) -> Result<()> {
    let filled = form.fill(town, &Answers::default());
    match (filled.refusal, filled.outcome) {
        (Some(refusal), _) => Err(refusal),
        (None, Some(moves)) if filled.fields.is_empty() => preview(town, &moves).map(drop),
        _ if filled.manner.outlasts_the_end => Ok(()),
        _ => town.still_standing(),
    }
}

/// What `moves` would do, as far as that is known before any dice are rolled.
#[expect(clippy::ptr_arg, reason = "a form's outcome is a Vec, and this is given one")]
pub fn foreseen(town: &Campaign, moves: &Vec<Move>) -> Result<Page> {
    let (_, events) = preview(town, moves)?;
    Ok(Page::of(|page| Campaign::narrate(&events, page)))
}

/// Whether `moves` are so weighty that a habitual Enter must not be enough for them.
pub fn needs_a_yes(town: &Campaign, moves: &[Move]) -> bool {
    let is_weighty = |chosen: &Move| {
        matches!(
            chosen,
            Move::EndMonth
                | Move::End { .. }
                | Move::AbandonGame
                | Move::Retire { .. }
                | Move::SettlePact { .. }
        )
    };
    let is_grave = |event: &Event| {
        matches!(
            event,
            Event::WentAllIn { .. } | Event::GameOver { ending: Ending::NoDealRule, .. }
        )
    };
    moves.iter().any(is_weighty)
        || preview(town, moves).is_ok_and(|(_, events)| events.iter().any(is_grave))
}
