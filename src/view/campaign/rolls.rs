//! Rolls, and what they do to the danger pool, in words.

use super::squares::{count, inline};
use crate::base::text::{counted, join, listed};
use crate::campaign::{Attempt, Cause, DangerRoll, Share};
use crate::dice::Face;
use crate::view::{Page, Tone, percent};

/// More faces than this are noise.
const MOST_FACES: usize = 24;

fn real(real: bool) -> &'static str {
    if real { " (real dice)" } else { "" }
}

pub fn danger(roll: &DangerRoll, page: &mut Page) {
    let dice = counted(roll.dice, "die");
    match roll.sixes {
        Some(sixes) => page.toned(
            Tone::Title,
            format!("Danger roll: {dice}, {}{}", counted(sixes, "six"), real(roll.real)),
        ),
        None => page.line(format!(
            "Danger roll: {dice}. The chance that it topples the town is {}.",
            percent(roll.fall_chance)
        )),
    }
}

pub fn action(attempt: &Attempt, page: &mut Page) {
    let Attempt { player, helpers, facing, dice, against, .. } = attempt;
    let with = if helpers.is_empty() {
        String::new()
    } else {
        format!(", with {},", listed(helpers, "and"))
    };
    let does = match attempt {
        Attempt { crisis: Some(_), .. } => format!("faces \"{facing}\""),
        Attempt { opponent: Some(_), .. } => format!("opposes {facing}"),
        _ if facing.parse::<u32>().is_ok() => format!("tries something of difficulty {facing}"),
        _ => format!("tries something {}", facing.replace('-', " ")),
    };
    let why = attempt.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
    page.line(format!("{player}{with} {does}{why}"));
    let side = |cards: String, extras: &[(u32, &str)]| {
        let extras =
            extras.iter().filter(|(dice, _)| *dice > 0).map(|(dice, kind)| counted(*dice, kind));
        join([cards].into_iter().chain(extras).filter(|part| !part.is_empty()), "; ")
    };
    let sides = [
        (
            "  Using    ",
            side(
                inline(&attempt.cards),
                &[(attempt.whim_for, "whim"), (attempt.bonus, "bonus die")],
            ),
        ),
        ("  Against  ", side(inline(&attempt.against_cards), &[(attempt.whim_against, "whim")])),
    ];
    sides
        .iter()
        .filter(|(_, side)| !side.is_empty())
        .for_each(|(label, side)| page.labelled(Tone::Plain, label, side));
    page.item(format!(
        "{} against {against}{}: {} to win",
        counted(*dice, "die"),
        why_so_many(attempt).map(|why| format!(" ({why})")).unwrap_or_default(),
        percent(attempt.chance)
    ));
    if let (Some(mine), Some(theirs)) = (&attempt.faces, &attempt.against_faces)
        && mine.len().max(theirs.len()) <= MOST_FACES
    {
        let pips = |faces: &[Face]| {
            if faces.is_empty() {
                "none".to_owned()
            } else {
                join(faces.iter().map(|face| face.pips()), " ")
            }
        };
        page.labelled(Tone::Faint, "  ", format!("{}  against  {}", pips(mine), pips(theirs)));
    }
    let (tone, verdict) = match (attempt.won, attempt.tie) {
        (None, _) => return,
        (Some(true), _) => (Tone::Good, "Won"),
        (_, Some(true)) if attempt.opponent.is_some() => (Tone::Notice, "A tie"),
        (_, Some(true)) => (Tone::Bad, "Lost on a tie"),
        _ => (Tone::Bad, "Lost"),
    };
    let scores = attempt
        .total
        .zip(attempt.against_total)
        .map(|(mine, theirs)| format!(", {mine} to {theirs}"));
    page.labelled(
        tone,
        "  ",
        format!("{verdict}{}{}", scores.unwrap_or_default(), real(attempt.real)),
    );
}

/// Where the opposing dice come from, if that depends on how many play.
fn why_so_many(attempt: &Attempt) -> Option<String> {
    let players = attempt.players_counted?;
    let from_cards = count(&attempt.against_cards).dice();
    let base = match attempt.crisis {
        Some(_) => {
            let rest = [players, from_cards, attempt.whim_against];
            let crisis = rest.into_iter().fold(attempt.against, u32::saturating_sub);
            format!("{} + {}", counted(crisis, "crisis die"), counted(players, "player"))
        }
        None => format!("{} for {}", attempt.facing.replace('-', " "), counted(players, "player")),
    };
    let parts = [(from_cards, "from cards"), (attempt.whim_against, "by whim")];
    let parts = parts.iter().filter(|(dice, _)| *dice > 0);
    Some(parts.fold(base, |sum, (dice, source)| format!("{sum} + {dice} {source}")))
}

/// "2 red cards", or with several causes, "+2 for 2 red cards, +1 for chaos".
pub fn causes(shares: &[Share]) -> String {
    let cause = |share: &Share| match share.cause {
        Cause::Players => counted(share.count, "player"),
        Cause::RedCards => counted(share.count, "red card"),
        Cause::Chaos => "chaos".to_owned(),
        Cause::Learning => "new magic".to_owned(),
        Cause::Whims => counted(share.count, "whim"),
        Cause::Sixes => counted(share.count, "six"),
        Cause::HumanPlayers => counted(share.count, "human"),
        Cause::OtherPlayers => counted(share.count, "Other player"),
        Cause::OthersCards => format!("{} that the Others hold", counted(share.count, "card")),
        Cause::OpenCrises => counted(share.count, "open crisis"),
    };
    match shares {
        [only] => cause(only),
        _ => {
            join(shares.iter().map(|share| format!("{:+} for {}", share.dice, cause(share))), ", ")
        }
    }
}
