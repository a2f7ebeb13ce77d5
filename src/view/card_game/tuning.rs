//! What tuning did to a set.

use super::problems::{
    Blame, Judged, longer_target, near_a_limit, no_type_pays, problems, problems_to_mend, swingy,
    too_short, weak_attacks,
};
use crate::base::text::{capitalised, counted, listed};
use crate::card_game::balance::{AtALimit, Problem, Tuned};
use crate::card_game::{Card, RiteId, Rules, Set};
use crate::view::{Grid, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct TuneReport<'a> {
    file: String,
    #[serde(flatten)]
    judged: &'a Judged,
    changes: Vec<ChangeRow<'a>>,
    problems_before: Vec<String>,
    problems_after: Vec<String>,
    #[serde(skip)]
    to_mend: Vec<String>,
    /// Of what is still wrong, what the designer asked to keep, and the rest.
    #[serde(skip)]
    left: [Vec<String>; 2],
    #[serde(skip)]
    remarks: Vec<String>,
    #[serde(skip)]
    is_unfinished: bool,
    #[serde(skip)]
    dry_run: bool,
}

#[derive(Serialize)]
struct ChangeRow<'a> {
    card: &'a str,
    from: &'a str,
    to: &'a str,
    reason: String,
    /// The card had its designer's words, which no new number made true, and so are dropped.
    has_wording: bool,
    /// Its new words, if it had its designer's and they differ.
    #[serde(skip)]
    words: Option<String>,
}

impl<'a> TuneReport<'a> {
    pub fn new(
        judged: &'a Judged,
        original: &'a Set,
        tuned: &'a Tuned,
        file: String,
        dry_run: bool,
    ) -> Self {
        let changes = tuned.changes.iter().map(|change| ChangeRow {
            card: original.name_of(change.card),
            from: &change.from,
            to: &change.to,
            reason: match &change.reason {
                Problem::Type(kind, verdict) => format!("{kind} was {verdict}"),
                known @ Problem::Card(_, verdict) if tuned.before.problems.contains(known) => {
                    verdict.to_string()
                }
                Problem::Card(card, verdict)
                    if tuned.before.near_a_limit(original, *verdict).contains(card) =>
                {
                    format!("{verdict} on more games")
                }
                Problem::Card(_, verdict) => format!("{verdict} after the other changes"),
                Problem::NoIngredient(_) | Problem::OutOfReach => String::new(),
            },
            has_wording: !original.wording(change.card).is_empty()
                && tuned.set.wording(change.card).is_empty(),
            words: new_words(change.card, original, &tuned.set),
        });
        let last = tuned.last();
        let is_kept = |problem: &Problem| matches!(problem, Problem::Card(card, _) if tuned.kept.contains(card));
        let (kept, unmended): (Vec<_>, Vec<_>) =
            problems_to_mend(&tuned.set, last).into_iter().partition(|(it, _)| is_kept(it));
        let words = |list: Vec<(_, String)>| list.into_iter().map(|(_, words)| words).collect();
        Self {
            file,
            judged,
            changes: changes.collect(),
            problems_before: problems(original, &tuned.before),
            problems_after: problems(&tuned.set, last),
            to_mend: words(problems_to_mend(original, &tuned.before)),
            left: [kept, unmended].map(words),
            remarks: remarks(original, tuned, judged.rules),
            is_unfinished: tuned.is_unfinished,
            dry_run,
        }
    }
}

fn new_words(card: Card, before: &Set, after: &Set) -> Option<String> {
    let words = match after.wording(card) {
        same if same == before.wording(card) => return None,
        "" => after.rules_text(card),
        renewed => renewed.to_owned(),
    };
    Some(words.replace('\n', " "))
}

/// What a designer would wonder at: a card that was named and left, has few points left, or is
/// now another's twin.
fn remarks(original: &Set, tuned: &Tuned, rules: Rules) -> Vec<String> {
    let Tuned { set, changes, before, after, .. } = tuned;
    let is_changed = |card: Card| changes.iter().any(|change| change.card == card);
    let is_fair_now = |card: Card| after.as_ref().is_some_and(|now| now.verdict(card).is_none());
    let left = set
        .cards()
        .filter(|card| before.verdict(*card).is_some() && !is_changed(*card) && is_fair_now(*card));
    let left = left.map(|card| {
        format!("{} is fair beside the changed cards, and was left.", set.name_of(card))
    });
    let twins = set.rite_ids().filter(|id| is_changed(Card::Rite(*id))).filter_map(|id| {
        let play = |id: RiteId| {
            (set[id].rarity, &set[id].types, set[id].points, &set[id].effects, &set[id].text)
        };
        let twin = set.rite_ids().find(|other| *other != id && play(*other) == play(id))?;
        let is_told = twin < id && is_changed(Card::Rite(twin));
        (!is_told).then(|| format!("{} now plays just as {} does.", set[id].name, set[twin].name))
    });
    let stripped = set.rite_ids().filter(|id| {
        set[*id].points < 2
            && set[*id].points < original[*id].points
            && !set[*id].effects.is_empty()
    });
    let stripped = listed(stripped.map(|id| &set[id].name), "and");
    let stripped = (!stripped.is_empty()).then(|| {
        format!(
            "Few points are left on {stripped}, since tuning aims well inside the limits. If that \
             feels too low, give a point back and judge the set again."
        )
    });
    let unplayed = (set.free_texts() > 0).then(|| {
        format!(
            "The text of {} is not played. Such a card is never made stronger, and at the table it \
             may do more than it was judged to. `set check` says how to reword it.",
            counted(set.free_texts(), "card")
        )
    });
    let last = tuned.last();
    let [was, round] = [before, last].map(|found| found.pace.rounds_for(50));
    let longer = format!("games now end in about round {round}, which is long enough");
    let pace =
        too_short(round, rules, Blame::WholeSet).or(longer_target(was, rules).map(|_| longer));
    let at_a_limit =
        tuned.at_a_limit.iter().filter(|it| last.near_a_limit(set, it.verdict).contains(&it.card));
    let at_a_limit = at_a_limit.map(|AtALimit { card, verdict, has_room }| {
        let advice = match has_room {
            true => "If one does, tune the new file on that seed, or give the card other words.",
            false => "No number is left to move: keep it so, or give it other words.",
        };
        let name = set.name_of(*card);
        format!("{name} is left at its limit, so other seeds may call it {verdict}. {advice}")
    });
    left.chain(twins)
        .chain(stripped)
        .chain(at_a_limit)
        .chain(unplayed)
        .chain(near_a_limit(set, last))
        .chain(swingy(set, last, rules))
        .chain(weak_attacks(original, before).map(|it| it + " Such a card may be one to --keep."))
        .chain(no_type_pays(set, last))
        .chain(pace.map(|it| capitalised(&it) + "."))
        .collect()
}

impl Report for TuneReport<'_> {
    fn write(&self, page: &mut Page) {
        let list = |page: &mut Page, title: &str, problems: &[String]| {
            if !problems.is_empty() {
                page.toned(Tone::Title, title);
            }
            problems.iter().for_each(|problem| page.item(format!("{problem}.")));
        };
        let (before, [kept, unmended]) = (&self.to_mend, &self.left);
        if self.problems_before.is_empty() {
            page.toned(Tone::Good, "The set is fair as it is, so nothing was changed.");
        } else if before.is_empty() && self.changes.is_empty() {
            page.toned(Tone::Good, "Every card is fair as it is, so nothing was changed.");
        } else if !self.changes.is_empty() {
            list(page, "Before", before);
            let mut grid = Grid::new(&["Changed~", "From~", "To~", "Why~"]);
            self.changes.iter().for_each(|change| {
                grid.row([change.card, change.from, change.to, &change.reason].map(str::to_owned))
            });
            page.blank();
            page.grid(grid);
            page.toned(Tone::Faint, "To have a card left as it was, tune again with --keep CARD.");
            page.blank();
        }
        for ChangeRow { card, has_wording, words, .. } in &self.changes {
            let Some(words) = words else { continue };
            let how = match has_wording {
                true => "prints the tool's sentence, since its own no longer fits",
                false => "reads",
            };
            page.toned(Tone::Notice, format!("{card} now {how}: {words}"));
        }
        self.remarks.iter().for_each(|remark| page.toned(Tone::Notice, remark));
        list(page, "Kept as you asked", kept);
        if self.is_unfinished {
            list(page, "Still wrong: tune the new file to go on", unmended);
        } else {
            list(page, "Still wrong: tuning found no numbers that mend it", unmended);
            if !unmended.is_empty() {
                page.line("Mend that in your file and judge it again, or print the set as it is.");
            }
        }
        if kept.is_empty() && unmended.is_empty() && !self.changes.is_empty() {
            page.toned(
                Tone::Good,
                "Judged again on a fresh seed, no card is named, so the set is fit to play. Another \
                 seed may well name one or two near a limit, which needs no more tuning.",
            );
        }
        let (verb, cards) = (
            if self.dry_run { "Would write" } else { "Wrote" },
            counted(self.changes.len(), "card"),
        );
        page.line(format!(
            "{verb} {}, with {cards} changed. The seed is {}.",
            self.file, self.judged.seed
        ));
    }
}
