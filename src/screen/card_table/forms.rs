//! The forms and lists that open over a match.

use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::base::text::{counted, join, listed};
use crate::card_game::{Event, Match, Record, Shipped};
use crate::command::{set_from_environment, shipped_at};
use crate::form::Answers;
use crate::form::matches::{NEW_MATCH, PadForm, Seating, Usual, UsualSet};
use crate::import::set_file;
use crate::screen::form_pane::{FormPane, Subject};
use crate::screen::list::{List, row};
use crate::store::locate;
use crate::view::card_game::{MatchRow, item_grid};
use crate::view::{Narrated, Page};
use crate::workspace::{preview, read};
use std::path::PathBuf;

impl Subject for Match {}

impl Subject for Usual {}

pub struct NewMatch {
    pub usual: Usual,
    pub pane: FormPane<Usual, Seating>,
}

impl NewMatch {
    /// The people of the `last` match play again, unless others are named.
    pub fn after(last: Option<&Match>) -> Self {
        let players = last.iter().flat_map(|game| game.players.values());
        let people = players.filter(|player| player.bot.is_none()).map(|player| &player.name);
        let usual = Usual {
            name: locate::unused_match_name(),
            people: join(people, ", "),
            score_pad: last.is_some_and(|game| game.score_pad),
            rules: last.map(|game| game.rules).unwrap_or_default(),
            set: usual_set(last),
        };
        Self { pane: FormPane::new(&NEW_MATCH, &usual, Answers::default(), who_sits), usual }
    }
}

fn usual_set(last: Option<&Match>) -> UsualSet {
    if let Some(file) = set_from_environment() {
        let own = || UsualSet::Own { file: Some(file.display().to_string()) };
        return shipped_at(&file).map_or_else(own, UsualSet::Shipped);
    }
    let Some(last) = last else { return UsualSet::Shipped(Shipped::First) };
    let is_its = |it: &Shipped| set_file::shipped(*it).is_ok_and(|set| set.name == last.set.name);
    Shipped::ALL.into_iter().find(is_its).map_or(UsualSet::Own { file: None }, UsualSet::Shipped)
}

fn who_sits(_: &Usual, seating: &Seating) -> Result<Page> {
    let bots = (seating.bots > 0).then(|| counted(seating.bots, "bot"));
    let seats = listed(seating.people.iter().chain(&bots), "and");
    let rules = match seating.rules.unusual() {
        rules if rules.is_empty() => String::new(),
        rules => format!(" House rules: {}.", rules.join(", ")),
    };
    Ok(Page::of(|page| page.line(format!("{}, between {seats}.{rules}", seating.name))))
}

pub fn on_the_pad(
    form: &'static PadForm,
    game: &Match,
    player: &str,
) -> FormPane<Match, Vec<Record>> {
    FormPane::new(form, game, Answers::default().with("player", player), foreseen)
}

#[expect(clippy::ptr_arg, reason = "a form's previewer takes its outcome by reference")]
fn foreseen(game: &Match, records: &Vec<Record>) -> Result<Page> {
    let (_, events) = preview(game, records).map_err(|error| {
        let fit = |count: &usize| records.get(..*count).is_some_and(|it| preview(game, it).is_ok());
        match (1..records.len()).take_while(fit).last() {
            Some(count) => {
                let (first, why) = (counted(count, "score"), error.message);
                error!(
                    Illegal,
                    "nothing is written down, since after {first} {why}", "Leave out the rest."
                )
            }
            None => error,
        }
    })?;
    Ok(Page::of(|page| match events.split_first() {
        Some((Event::RitualCast { items, points, .. }, rest)) => {
            // The scores go first, since a long ritual's last rows may not fit.
            Match::narrate(rest, page);
            page.grid(item_grid(items, *points).a_line_a_row());
        }
        _ => Match::narrate(&events, page),
    }))
}

/// Those of this folder, and `None` for a new one.
pub fn matches() -> List<Option<PathBuf>> {
    let files = locate::all::<Match>().into_iter().flatten();
    let files = files.map(|path| {
        let about =
            read::<Match>(&path).map(|game| MatchRow::new(String::new(), false, Ok(game)).about());
        row(format!("Open {}", locate::stem(&path)), about.unwrap_or_default(), Some(path))
    });
    List::new([row("Begin a new match", "", None)].into_iter().chain(files))
}
