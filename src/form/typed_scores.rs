//! Scores as people type them on a pad.

use crate::base::{Error, Result};
use crate::card_game::{Record, Scoreboard};

/// One score, or several on lines of their own or with commas between.
pub fn scores(typed: &str, board: &Scoreboard) -> Result<Vec<Record>> {
    let parts = typed.split(['\n', ',', ';']).map(str::trim).filter(|part| !part.is_empty());
    let parts = Vec::from_iter(parts);
    let is_a_score = |part: &&str| {
        part.contains(char::is_alphabetic)
            && (part.contains(|c: char| c.is_ascii_digit()) || part.ends_with(" out"))
    };
    let are_scores = parts.iter().all(is_a_score);
    let parts = if are_scores && !parts.is_empty() { parts } else { vec![typed] };
    parts.into_iter().map(|part| named_points(part, board)).collect()
}

/// "Tom 7", as people type it: "Tom7", "Tom: 7", "tom -2 points".
fn named_points(typed: &str, board: &Scoreboard) -> Result<Record> {
    if let Ok(seat) = board.find(typed) {
        let name = board.name(seat);
        refuse!(Pending, "the points are missing", "Type them after the name: {name} 7");
    }
    if let Some(name) = typed.strip_suffix(" out") {
        return Ok(Record::Out { player: board.name(board.find(name)?).to_owned() });
    }
    let units = ["points", "point", "pts"];
    let score = units.iter().find_map(|unit| typed.strip_suffix(unit)).unwrap_or(typed).trim_end();
    let before = score.trim_end_matches(|c: char| c.is_ascii_digit());
    // Without its space, a minus may be a dash.
    let before =
        before.strip_suffix(['-', '+']).filter(|it| it.ends_with([' ', '='])).unwrap_or(before);
    let (name, points) = score.split_at(before.len());
    let name = name.trim_end_matches([' ', ':']);
    if let Some(seat) = name.strip_suffix('=').and_then(|name| board.find(name.trim_end()).ok())
        && let Ok(total) = points.parse::<i32>()
    {
        let (name, change) = (board.name(seat), i64::from(total) - i64::from(board.points[seat]));
        if change == i64::from(total) {
            return Ok(Record::Points { player: name.to_owned(), points: change });
        }
        refuse!(
            Invalid,
            "that may be points to add, or a new total",
            "Type {name} {total} to add them, or {name} {change} to come to {total}."
        );
    }
    if let Some(name) =
        name.strip_suffix('-').map(str::trim_end).filter(|it| board.find(it).is_ok())
    {
        refuse!(
            Invalid,
            "that may be a minus or a dash",
            "Type {name} -{points}, or {name} {points}."
        );
    }
    let seat =
        board.find(name).map_err(|error| what_follows_a_name(typed, board).unwrap_or(error))?;
    let Ok(points) = points.parse::<i32>() else {
        refuse!(Invalid, "\"{points}\" is not a number of points", "Type digits after the name.");
    };
    Ok(Record::Points { player: board.name(seat).to_owned(), points: points.into() })
}

/// If `typed` does begin with a player's name, the fault is in the rest.
fn what_follows_a_name(typed: &str, board: &Scoreboard) -> Option<Error> {
    let mut cuts = typed.rmatch_indices(' ').map(|(at, _)| typed.split_at(at));
    let rest = cuts.find(|(name, _)| board.find(name).is_ok())?.1.trim();
    let hint = match rest.contains(|c: char| c.is_ascii_digit()) {
        true => "Type digits after the name, and a comma between scores.",
        false => "Type digits after the name. To work out a ritual, press Esc and then r.",
    };
    Some(error!(Invalid, "\"{rest}\" is not a number of points", "{hint}"))
}
