//! Scores as people type them on a pad.

use super::questions::number;
use crate::base::text::join;
use crate::base::{Error, Result};
use crate::card_game::{Record, Scoreboard, Seat};

const BETWEEN: [char; 3] = ['\n', ',', ';'];
const MOST_WORDS_OF_A_NAME: usize = 8;
const UNITS: [&str; 3] = ["points", "point", "pts"];

/// One score, or several on lines of their own or with commas between.
pub fn scores(typed: &str, board: &Scoreboard) -> Result<Vec<Record>> {
    let parts = typed.split(BETWEEN).map(str::trim).filter(|part| !part.is_empty());
    let parts = Vec::from_iter(parts);
    let is_a_score = |part: &&str| {
        part.contains(char::is_alphabetic)
            && (part.contains(|c: char| c.is_ascii_digit()) || part.ends_with(" out"))
    };
    let are_scores = parts.iter().all(is_a_score);
    let parts = if are_scores && !parts.is_empty() { parts } else { vec![typed] };
    let each = |part: &str| match named_points(part, board) {
        Ok(record) => Ok(vec![record]),
        Err(error) => in_a_row(part, board)
            .map(Ok)
            .or_else(|| points_then_a_name(part, board))
            .unwrap_or(Err(error)),
    };
    Ok(losses_before_a_win(
        parts.into_iter().map(each).collect::<Result<Vec<_>>>()?.concat(),
        board,
    ))
}

/// Nothing is written after a winning score, yet that ritual may have cost the others points.
fn losses_before_a_win(mut records: Vec<Record>, board: &Scoreboard) -> Vec<Record> {
    let points = |record: &Record| match record {
        Record::Points { player, points } => Some((board.find(player).ok()?, *points)),
        _ => None,
    };
    let is_a_loss = |record: &&Record| points(record).is_some_and(|(_, points)| points < 0);
    let losses = records.iter().rev().take_while(is_a_loss).count();
    let (earlier, later) = records.split_at(records.len() - losses);
    let Some((winner, _)) = earlier.last().and_then(points) else { return records };
    let own = |scores: &[Record]| {
        Vec::from_iter(scores.iter().filter_map(points).filter(|(seat, _)| *seat == winner))
    };
    let add = |total: i64, (_, points): (Seat, i64)| (total + points).max(0);
    let total = own(earlier).into_iter().fold(board.points[winner].into(), add);
    if total >= board.rules.target.get().into() && own(later).is_empty() {
        let win = records.remove(earlier.len() - 1);
        records.push(win);
    }
    records
}

/// Bare points are the `marked` player's, and a line that begins with points may go on with names.
pub fn beginning_with_points(typed: &str, board: &Scoreboard, marked: Seat) -> Result<Vec<Record>> {
    let first = typed.split(BETWEEN).next().unwrap_or_default();
    match number::<i32>(without_a_unit(typed)) {
        Ok(points) => Ok(vec![points_for(marked, points.into(), board)]),
        Err(_) if points_then_a_name(first, board).is_some() => scores(typed, board),
        Err(error) => Err(error),
    }
}

/// "Tom 7 Ann 2" and "Tom 7 and Ann 2".
fn in_a_row(typed: &str, board: &Scoreboard) -> Option<Vec<Record>> {
    let words = Vec::from_iter(typed.split_whitespace());
    let scores = words.split_inclusive(|word| word.parse::<i32>().is_ok());
    let scores = scores.map(|words| words.strip_prefix(&["and"]).unwrap_or(words));
    let scores = scores.map(|words| named_points(&words.join(" "), board).ok());
    scores.collect::<Option<Vec<_>>>().filter(|scores| !scores.is_empty())
}

/// "7 Tom" and "7 points for Tom". `None` if it is not of that form.
fn points_then_a_name(typed: &str, board: &Scoreboard) -> Option<Result<Vec<Record>>> {
    let mut words = typed.split_whitespace();
    let points = words.next()?.parse::<i32>().ok()?.into();
    let name = join(words.skip_while(|it| UNITS.contains(it) || ["for", "to"].contains(it)), " ");
    // A stray key must not find somebody.
    let is_a_name = name.starts_with(char::is_alphabetic) && name.chars().count() > 1;
    is_a_name.then(|| Ok(vec![points_for(board.find(&name)?, points, board)]))
}

fn points_for(seat: Seat, points: i64, board: &Scoreboard) -> Record {
    Record::Points { player: board.name(seat).to_owned(), points }
}

fn without_a_unit(typed: &str) -> &str {
    UNITS.iter().find_map(|unit| typed.strip_suffix(unit)).unwrap_or(typed).trim_end()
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
    let score = without_a_unit(typed);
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
            return Ok(points_for(seat, change, board));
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
    Ok(points_for(seat, points.into(), board))
}

/// If `typed` does begin with a player's name, the fault is in the rest.
fn what_follows_a_name(typed: &str, board: &Scoreboard) -> Option<Error> {
    let cuts =
        typed.match_indices(' ').take(MOST_WORDS_OF_A_NAME).map(|(at, _)| typed.split_at(at));
    let rest =
        cuts.filter(|(name, _)| board.find(name.trim_end_matches(':')).is_ok()).last()?.1.trim();
    let hint = match rest.contains(|c: char| c.is_ascii_digit()) {
        true => "Type digits after the name, and a comma between scores.",
        false => "Type digits after the name. To work out a ritual, press Esc and then r.",
    };
    Some(error!(Invalid, "\"{rest}\" is not a number of points", "{hint}"))
}
