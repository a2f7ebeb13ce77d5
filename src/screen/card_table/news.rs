//! What has happened at the table, as far as everybody may know it.

use crate::base::text::{counted, join};
use crate::card_game::{Event, Match};
use crate::screen::look::{self, FAINT, PLAIN};
use crate::view::card_game::item_grid;
use crate::view::{Narrated, Page};
use crate::workspace::Past;
use ratatui::text::Line;
use std::collections::BTreeMap;

/// So many steps a person are looked at, which is more than a turn takes.
const STEPS_A_TURN: usize = 12;

#[derive(Default)]
pub struct News {
    events: Vec<Event>,
    /// Where those begin that came after the reader's last turn.
    new: usize,
}

impl News {
    /// For nobody in particular, it is the last step that is new.
    pub fn of(past: &Past<Match>, reader: Option<&str>) -> Self {
        let people = past.state().players.values().filter(|player| player.bot.is_none()).count();
        let steps = past.log(STEPS_A_TURN * if reader.is_some() { people.max(1) } else { 1 });
        let in_last_step = steps.last().map_or(0, |step| step.change.events.len());
        let events: Vec<Event> = steps.into_iter().flat_map(|step| step.change.events).collect();
        let new = match reader {
            None => Some(events.len() - in_last_step),
            Some(reader) => events.iter().rposition(|event| match event {
                Event::TurnPassed { player, .. } | Event::RitePicked { player, .. } => {
                    player == reader
                }
                event => matches!(event, Event::PlayBegan { .. }),
            }),
        };
        Self { events, new: new.unwrap_or(0) }
    }

    /// With what each ritual's points were for.
    pub fn page(&self) -> Page {
        let mut page = Page::default();
        let is_a_change = |event: &Event| matches!(event, Event::ScoreChanged { .. });
        let may_end_a_ritual =
            |it: &Event| is_a_change(it) || matches!(it, Event::RitualCast { .. });
        for run in self.events.chunk_by(|last, next| !may_end_a_ritual(last) || is_a_change(next)) {
            page.append(story(run));
            for event in run {
                if let Event::RitualCast { items, points, .. } = event
                    && items.len() > 1
                {
                    page.inset("  ", usize::MAX, Page::of(|it| it.grid(item_grid(items, *points))));
                }
            }
        }
        page
    }

    /// The newest that fit. What is new comes first, if need be without who drew cards.
    pub fn lines(&self, width: u16, rows: u16) -> Vec<Line<'static>> {
        let rows = usize::from(rows);
        let (old, new) = self.events.split_at(self.new.min(self.events.len()));
        let mut lines = look::lines(&story(new), width);
        if lines.len() <= rows {
            let mut old = look::lines(&story(old), width);
            old.drain(..whole_from(&old, old.len().saturating_sub(rows - lines.len())));
            return old.into_iter().map(|line| line.style(FAINT)).chain(lines).collect();
        }
        lines = look::lines(&story(&in_brief(new)), width);
        if let turns @ [_, _, ..] = turn_by_turn(new).as_slice()
            && lines.len() > rows
        {
            let left_out = turns.len().saturating_sub(rows.saturating_sub(1));
            let more = match left_out {
                0 => "Press L for the details".to_owned(),
                _ => format!("Press L for these and {}", counted(left_out, "earlier turn")),
            };
            let turns =
                turns.iter().skip(left_out).map(|turn| look::cut(turn, width, PLAIN).into());
            return turns.chain([Line::styled(more, FAINT)]).collect();
        }
        if lines.len() > rows {
            let least = lines.len() + 1 - rows.max(1);
            // Of a ritual that is too long by itself, the end is better than nothing.
            let left_out =
                Some(whole_from(&lines, least)).filter(|at| *at < lines.len()).unwrap_or(least);
            let more = Line::styled(format!("… {left_out} earlier lines: L shows them"), FAINT);
            lines.splice(..left_out, [more]);
        }
        lines
    }
}

/// The first line from `at` on that does not hang under an earlier one.
fn whole_from(lines: &[Line<'_>], at: usize) -> usize {
    let hangs = |line: &&Line<'_>| line.to_string().starts_with(' ');
    at + lines.iter().skip(at).take_while(hangs).count()
}

/// A line for each turn that begins among `events`, unless nothing has come of it yet.
fn turn_by_turn(events: &[Event]) -> Vec<String> {
    let is_begun =
        |event: &Event| matches!(event, Event::TurnBegan { .. } | Event::TurnSkipped { .. });
    events.chunk_by(|_, next| !is_begun(next)).filter_map(in_a_line).collect()
}

/// "Bram's turn, 3 Rites: Bram 4 → 11, Agnes 9 → 7; Agnes loses 1 card".
fn in_a_line(turn: &[Event]) -> Option<String> {
    let player = match turn.first()? {
        Event::TurnBegan { player, .. } => player,
        Event::TurnSkipped { player } => return Some(format!("{player} missed a turn")),
        _ => return None,
    };
    let (mut cast, mut deeds, mut changes) = (0, Vec::new(), Vec::<(&String, u32, u32)>::new());
    let mut losses = BTreeMap::<&String, usize>::new();
    for event in turn {
        match event {
            Event::RitualCast { rites, .. } => cast += rites.len(),
            Event::TurnPassed { cast: false, .. } => deeds.push("no ritual".to_owned()),
            Event::DeckRanOut { .. } => deeds.push("out of cards".to_owned()),
            Event::CardsStolen { from, count, .. } => {
                *losses.entry(from).or_default() += *count as usize
            }
            Event::RitesMilled { player, rites } | Event::RitesDiscarded { player, rites } => {
                *losses.entry(player).or_default() += rites.len()
            }
            Event::ScoreChanged { player, from, to } => {
                match changes.iter_mut().find(|(known, ..)| *known == player) {
                    Some((.., now)) => *now = *to,
                    None => changes.push((player, *from, *to)),
                }
            }
            _ => {}
        }
    }
    deeds.splice(..0, (cast > 0).then(|| counted(cast, "Rite")));
    changes.retain(|(_, from, to)| from != to);
    changes.sort_by_key(|(whose, ..)| *whose != player);
    let changes =
        join(changes.iter().map(|(whose, from, to)| format!("{whose} {from} → {to}")), ", ");
    losses.remove(player);
    let losses =
        losses.iter().map(|(who, count)| format!("{who} loses {}", counted(*count, "card")));
    let parts = [changes, join(losses, ", "), join(of_the_cauldron(turn), "")];
    let effects = join(parts.iter().filter(|it| !it.is_empty()), "; ");
    let head = join([format!("{player}'s turn")].iter().chain(&deeds), ", ");
    match effects.is_empty() {
        true => (!deeds.is_empty()).then_some(head),
        false => Some(format!("{head}: {effects}")),
    }
}

/// An Ingredient that somebody was waiting for may be gone, though nobody cast on it.
fn of_the_cauldron(turn: &[Event]) -> Option<&'static str> {
    turn.iter().rev().find_map(|event| match event {
        Event::CauldronReplaced { .. } => Some("the Cauldron is replaced"),
        Event::IngredientsReplaced { .. } => Some("the Cauldron is changed"),
        _ => None,
    })
}

/// Without the draws, and the placings that have nothing else under them.
fn in_brief(events: &[Event]) -> Vec<Event> {
    let is_slight = |event: &&Event| {
        matches!(event, Event::CardsDrawn { .. } | Event::TurnPassed { cast: true, .. })
    };
    let (mut rest, mut brief) =
        (events.iter().filter(|event| !is_slight(event)).peekable(), Vec::new());
    while let Some(event) = rest.next() {
        let is_bare = matches!(
            (event, rest.peek()),
            (
                Event::RitePlaced { .. },
                None | Some(Event::RitePlaced { .. } | Event::RitualCast { .. })
            )
        );
        brief.extend((!is_bare).then(|| event.clone()));
    }
    brief
}

fn story(events: &[Event]) -> Page {
    Page::of(|page| Match::narrate(events, page))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_turn_is_told_with_what_it_changed() {
        let name = |name: &str| name.to_owned();
        let began = |who| Event::TurnBegan { player: name(who), round: 2 };
        let score = |who, from, to| Event::ScoreChanged { player: name(who), from, to };
        let cast = |count| Event::RitualCast {
            player: name("Ben"),
            ingredient: name("Salt"),
            rites: vec![name("Hum"); count],
            items: Vec::new(),
            points: 3,
        };
        let events = [
            Event::TurnPassed { player: name("Ann"), cast: true },
            began("Ben"),
            cast(2),
            score("Ann", 9, 7),
            score("Ben", 4, 7),
            Event::CardsStolen { player: name("Ben"), from: name("Ann"), count: 1 },
            cast(1),
            score("Ben", 7, 10),
            Event::TurnPassed { player: name("Ben"), cast: true },
            Event::TurnSkipped { player: name("Cy") },
            began("Di"),
            Event::DeckRanOut { player: name("Di") },
            began("Ed"),
            Event::TurnPassed { player: name("Ed"), cast: false },
            Event::CauldronReplaced { cauldron: Vec::new() },
            began("Ann"),
        ];
        assert_eq!(
            turn_by_turn(&events),
            [
                "Ben's turn, 3 Rites: Ben 4 → 10, Ann 9 → 7; Ann loses 1 card",
                "Cy missed a turn",
                "Di's turn, out of cards",
                "Ed's turn, no ritual: the Cauldron is replaced"
            ]
        );
    }
}
