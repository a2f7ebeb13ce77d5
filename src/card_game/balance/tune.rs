//! The fewest and smallest changes of numbers that make a set fair.

use super::ladder::{Numbers, ladder, rest_of_ladder};
use super::trials::{Laboratory, Worths};
use super::{Balance, Findings, Problem, Verdict};
use crate::base::Result;
use crate::base::text::{counted, join};
use crate::card_game::bots::Appraisal;
use crate::card_game::games::Games;
use crate::card_game::{Card, Dealer, Set, Type};

/// The most times that changes are made and the whole set judged again.
const PASSES: u32 = 8;
/// A card that is still dead after being raised so many times, or as far as it goes, is put back.
const MOST_TRIES: usize = 3;
/// A changed card must get this far from its limit towards the ordinary, so that it stays fair on
/// other seeds.
const ROOM: f64 = 0.35;
/// Within so many standard errors of its limit when the set is judged again, it takes another step.
const TOO_NEAR: f64 = 1.0;
/// Each step of a search takes this share of a judgement's games.
const SEARCH: u32 = 12;
/// The most Rites that are changed in one pass for the sake of their type, and by how many steps each.
const MOST_FOR_A_TYPE: usize = 5;
const MOST_STEPS: usize = 3;

pub struct Tuned {
    pub set: Set,
    pub changes: Vec<Change>,
    pub before: Findings,
    /// Found on a seed that no search used; `None` if nothing was changed.
    pub after: Option<Findings>,
    /// The passes ran out while changes were still being made.
    pub is_unfinished: bool,
    /// The cards that may yet get that verdict, and were moved no further.
    pub at_a_limit: Vec<(Card, Verdict)>,
    /// The cards that were to be left as they are.
    pub kept: Vec<Card>,
}

impl Tuned {
    /// What was found of the set as it now is.
    pub fn last(&self) -> &Findings {
        self.after.as_ref().unwrap_or(&self.before)
    }
}

pub struct Change {
    pub card: Card,
    /// What it was changed for.
    pub reason: Problem,
    /// The parts of the card that differ.
    pub from: String,
    pub to: String,
}

/// A search for the lowest rung that mends a card.
struct Search {
    card: Card,
    rungs: Vec<Numbers>,
    /// The rung is from `lowest` to `highest`.
    lowest: usize,
    highest: usize,
}

impl Search {
    fn middle(&self) -> usize {
        self.lowest.midpoint(self.highest)
    }
}

impl Balance<'_> {
    /// Leaves the cards to `keep` as they are.
    pub fn tune(&self, original: &Set, keep: &[Card]) -> Result<Tuned> {
        let (before, mut set) = (self.judge(original)?, original.clone());
        let (mut reasons, mut is_unfinished) = (Vec::<(Card, Problem)>::new(), true);
        let (mut checks, mut left_alone, mut at_a_limit) = (Vec::new(), keep.to_vec(), Vec::new());
        for pass in 1..=PASSES {
            let (findings, earlier) = match checks.split_last() {
                Some((last, others)) => (last, Some(others.last().unwrap_or(&before))),
                None => (&before, None),
            };
            let unchanged = set.clone();
            at_a_limit.clear();
            let [searching, checking] =
                ["search", "check"].map(|step| format!("{} {step} {pass}", self.seed));
            let search = Balance { seed: &searching, ..*self };
            // What is too strong goes first, since it makes everything else look weak.
            for verdict in [Verdict::Dominant, Verdict::Dead] {
                let is_named = |card: Card| findings.verdict(card) == Some(verdict);
                // No card is left where the next seed would name it.
                let is_at_its_limit = |card: Card| match tries(&reasons, card, verdict) {
                    0 => {
                        earlier.is_some_and(|it| findings.would_name(it, &unchanged, card, verdict))
                    }
                    _ => findings.errors_past(&unchanged, card, verdict) > -TOO_NEAR,
                };
                let cards = set.cards().filter(|card| !left_alone.contains(card));
                let cards =
                    Vec::from_iter(cards.filter(|it| is_named(*it) || is_at_its_limit(*it)));
                search.mend_cards(&mut set, original, findings, &cards, verdict, keep)?;
                for card in cards {
                    let has_moved = !set.has_alike(card, &unchanged);
                    // One that decided games by itself is better for any lowering.
                    let may_go_back = is_named(card) && !before.swamping.contains(&card);
                    if may_go_back && is_past_mending(&reasons, card, verdict, has_moved) {
                        set.put_back(card, original);
                        left_alone.push(card);
                    } else if has_moved {
                        reasons.push((card, Problem::Card(card, verdict)));
                    } else if !is_named(card) {
                        at_a_limit.push((card, verdict));
                    }
                }
            }
            // A type is often weak or strong only by those cards.
            if set == unchanged {
                for problem in &findings.problems {
                    // `set balance` has said of the original that these will be left.
                    if let Problem::Type(kind, verdict) = problem
                        && !(*verdict == Verdict::Dead && before.no_type_pays(original))
                    {
                        let earlier = set.clone();
                        search.mend_type(&mut set, findings, kind, *verdict, &left_alone)?;
                        let moved = set.rite_ids().filter(|id| set[*id] != earlier[*id]);
                        reasons.extend(moved.map(|id| (Card::Rite(id), problem.clone())));
                    }
                }
            }
            if set == unchanged {
                is_unfinished = false;
                break;
            }
            let changed =
                Vec::from_iter(set.cards().filter(|card| !set.has_alike(*card, original)));
            checks.push(Balance { seed: &checking, ..*self }.judge_changes(&set, &changed)?);
        }
        set.renew_wordings(original);
        let mut appraisal = self.appraise(original)?;
        // Of a card that went both ways, the reason is that of the way in which it ended up.
        let reason = |card: Card| {
            let mut own = reasons.iter().filter(|(changed, _)| *changed == card).peekable();
            let first = *own.peek()?;
            let [is, was] = [&set, original].map(|set| appraisal.reappraise(set, card));
            let verdict = if is < was { Verdict::Dominant } else { Verdict::Dead };
            let fits = |why: &Problem| matches!(why, Problem::Card(_, it) | Problem::Type(_, it) if *it == verdict);
            Some(own.find(|(_, why)| fits(why)).unwrap_or(first))
        };
        let reasons = set.cards().filter_map(reason).cloned();
        let changes = reasons.filter_map(|(card, why)| change(original, &set, card, why)).collect();
        Ok(Tuned {
            set,
            changes,
            before,
            after: checks.pop(),
            is_unfinished,
            at_a_limit,
            kept: keep.to_vec(),
        })
    }

    fn appraise(&self, set: &Set) -> Result<Appraisal> {
        Appraisal::of(set, Dealer::new(set)?, self.players, self.rules)
    }

    fn mend_cards(
        &self,
        set: &mut Set,
        original: &Set,
        findings: &Findings,
        cards: &[Card],
        verdict: Verdict,
        keep: &[Card],
    ) -> Result<()> {
        if cards.is_empty() {
            return Ok(());
        }
        let (mut appraisal, mut searches) = (self.appraise(set)?, Vec::new());
        for card in cards.iter().copied() {
            if verdict == Verdict::Dead && set.give_a_first_bonus(card) {
                continue;
            }
            let goal = goal(set, &mut appraisal, findings, card, verdict);
            let mut rungs = rest_of_ladder(set, original, &mut appraisal, card, verdict, goal);
            // A changed one that is only near its limit goes no further than to the ordinary.
            let is_named = findings.verdict(card).is_some();
            if rungs.is_empty() && (is_named || set.has_alike(card, original)) {
                rungs = ladder(set, &mut appraisal, card, verdict, goal);
            }
            if rungs.is_empty() && is_named && verdict == Verdict::Dominant {
                rungs = set.give_a_cap(card);
            }
            // A dead Ingredient needs only to do something.
            let is_enough = verdict == Verdict::Dead && matches!(card, Card::Ingredient(_));
            if let Some(highest) = rungs.len().checked_sub(1) {
                searches.push(Search {
                    card,
                    rungs,
                    lowest: if is_enough { highest } else { 0 },
                    highest,
                });
            }
        }
        loop {
            for search in &searches {
                search
                    .rungs
                    .get(search.middle())
                    .into_iter()
                    .for_each(|rung| set.renumber(search.card, rung));
            }
            let open: Vec<Card> =
                searches.iter().filter(|s| s.lowest < s.highest).map(|s| s.card).collect();
            if open.is_empty() {
                return Ok(());
            }
            let worths = self.measure(set, findings, &open, keep)?;
            for search in searches.iter_mut().filter(|search| search.lowest < search.highest) {
                let (fair, usual) =
                    (findings.fair(set, search.card), findings.usual(set, search.card));
                let worth = worths.of(search.card).value();
                let is_mended = match verdict {
                    Verdict::Dead => worth >= fair.start() + ROOM * (usual - fair.start()),
                    Verdict::Dominant => worth <= fair.end() - ROOM * (fair.end() - usual),
                };
                if is_mended {
                    search.highest = search.middle()
                } else {
                    search.lowest = search.middle() + 1
                }
            }
        }
    }

    /// As the limits were measured: without any card that swamps the rest and is to be kept.
    fn measure(
        &self,
        set: &Set,
        findings: &Findings,
        cards: &[Card],
        keep: &[Card],
    ) -> Result<Worths> {
        let (mut set, mut worths) = (set.clone(), Worths::default());
        for card in findings.swamping.iter().filter(|card| keep.contains(card)) {
            findings.standard.make_ordinary(&mut set, *card);
        }
        let with_blanks = Laboratory::with_blanks(&set);
        Laboratory::new(&set, &with_blanks, self)?.try_cards(
            cards,
            self.games / SEARCH,
            &mut worths,
        )?;
        Ok(worths)
    }

    /// Takes a step with each of the type's weakest or strongest Rites in turn, until it is fair. If
    /// that does not make it so, they are left as they were.
    fn mend_type(
        &self,
        set: &mut Set,
        findings: &Findings,
        kind: &Type,
        verdict: Verdict,
        keep: &[Card],
    ) -> Result<()> {
        let force =
            |set: &Set| self.force(&Games::new(set, self.players, self.rules, self.seed)?, kind);
        let is_hopeless = verdict == Verdict::Dead && findings.no_type_pays(set);
        // The mending of another type may have seen to this one.
        if is_hopeless || force(set)?.verdict() != Some(verdict) {
            return Ok(());
        }
        let of_type = set.rite_ids().filter(|id| set[*id].is(kind)).map(Card::Rite);
        // A Rite whose text is not played only seems weak.
        let seems_weak = |card: Card| verdict == Verdict::Dead && !set.free_text(card).is_empty();
        let mut cards: Vec<Card> =
            of_type.filter(|card| !keep.contains(card) && !seems_weak(*card)).collect();
        let lead = |card: &Card| findings.worth(*card).value() - findings.usual(set, *card);
        cards.sort_by(|a, b| lead(a).total_cmp(&lead(b)));
        if verdict == Verdict::Dominant {
            cards.reverse();
        }
        let (unchanged, mut is_fair) = (set.clone(), false);
        cards.truncate(MOST_FOR_A_TYPE);
        for card in cards.repeat(MOST_STEPS) {
            let mut appraisal = self.appraise(set)?;
            let goal =
                appraisal.reappraise(set, card) + if verdict == Verdict::Dead { 0.5 } else { -0.5 };
            let Some(rung) = ladder(set, &mut appraisal, card, verdict, goal).pop() else {
                continue;
            };
            set.renumber(card, &rung);
            let found = force(set)?;
            is_fair = found.verdict().is_none();
            if is_fair && !found.is_in_doubt() {
                break;
            }
        }
        if !is_fair {
            *set = unchanged;
        }
        Ok(())
    }
}

/// How often `card` has been changed for that verdict.
fn tries(reasons: &[(Card, Problem)], card: Card, verdict: Verdict) -> usize {
    reasons.iter().filter(|(_, why)| *why == Problem::Card(card, verdict)).count()
}

/// Whether its changes have come to nothing. One that also went the other way, or moved for its
/// type, is no better as it was.
fn is_past_mending(
    reasons: &[(Card, Problem)],
    card: Card,
    verdict: Verdict,
    has_moved: bool,
) -> bool {
    let tries = tries(reasons, card, verdict);
    let is_all_one_way = tries == reasons.iter().filter(|(changed, _)| *changed == card).count();
    let is_at_its_end = tries > 0 && !has_moved;
    is_all_one_way && (is_at_its_end || (verdict == Verdict::Dead && tries >= MOST_TRIES))
}

/// Where a ladder ends, in the bots' points: at the ordinary card, or at doing anything at all.
fn goal(
    set: &Set,
    appraisal: &mut Appraisal,
    findings: &Findings,
    card: Card,
    verdict: Verdict,
) -> f32 {
    match card {
        Card::Ingredient(_) if verdict == Verdict::Dead => appraisal.reappraise(set, card) + 0.1,
        _ => {
            let mut ordinary = set.clone();
            findings.standard.make_ordinary(&mut ordinary, card);
            let ordinary = appraisal.reappraise(&ordinary, card);
            if findings.verdict(card) != Some(Verdict::Dead) {
                return ordinary;
            }
            // The bots may think well of it already, and the games say how much it still lacks.
            let share = findings.worth(card).value() / findings.usual(set, card).max(1e-4);
            let lacking = ordinary * (1.0 - share).clamp(0.0, 1.0) as f32;
            ordinary.max(appraisal.reappraise(set, card) + lacking)
        }
    }
}

fn change(before: &Set, after: &Set, card: Card, reason: Problem) -> Option<Change> {
    let parts = |set: &Set| -> Vec<String> {
        match card {
            Card::Rite(id) => {
                let effects = set[id].effects.iter().map(ToString::to_string);
                std::iter::once(counted(set[id].points, "point")).chain(effects).collect()
            }
            Card::Ingredient(id) => {
                let bonuses = set[id].bonuses.iter().map(ToString::to_string);
                let none = set[id].bonuses.is_empty().then(|| "no bonus".to_owned());
                bonuses
                    .chain(none)
                    .chain(set[id].restrictions.iter().map(ToString::to_string))
                    .collect()
            }
        }
    };
    let (from, to): (Vec<String>, Vec<String>) =
        parts(before).into_iter().zip(parts(after)).filter(|(a, b)| a != b).unzip();
    (!from.is_empty()).then(|| Change { card, reason, from: join(from, "; "), to: join(to, "; ") })
}
