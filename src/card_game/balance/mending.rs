//! The search for numbers that make a card, or a type, fair.

use super::ladder::{Numbers, POINTS_ALONE, ladder, ladder_by, rest_of_ladder};
use super::trials::{Laboratory, Worths};
use super::{Balance, Findings, Verdict};
use crate::base::Result;
use crate::card_game::bots::Appraisal;
use crate::card_game::games::Games;
use crate::card_game::{Card, Dealer, Set, Type};

/// A changed card must get this far from its limit towards the ordinary, so that it stays fair on
/// other seeds.
const ROOM: f64 = 0.35;
/// Each step of a search takes this share of a judgement's games.
const SEARCH: u32 = 12;
/// The most Rites that are changed in one pass for the sake of their type, and by how many steps each.
const MOST_FOR_A_TYPE: usize = 5;
const MOST_STEPS: usize = 3;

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
    pub(super) fn appraise(&self, set: &Set) -> Result<Appraisal> {
        Appraisal::of(set, Dealer::new(set)?, self.players, self.rules)
    }

    pub(super) fn mend_cards(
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
            // A changed one that is still within its limit goes no further than to the ordinary.
            let is_named = findings.verdict(card).is_some();
            let is_past = is_named || findings.errors_past(set, card, verdict) > 0.0;
            // Its text's number would only go back to where the card was unfair the other way.
            if card.rite().is_some()
                && has_gone_towards(set, original, &mut appraisal, card, verdict)
            {
                rungs = ladder_by(POINTS_ALONE, set, &mut appraisal, card, verdict, goal);
            }
            if rungs.is_empty() && (is_past || set.has_alike(card, original)) {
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

    /// Whether any number of `card` could go further against that verdict.
    pub(super) fn has_room(
        &self,
        set: &Set,
        findings: &Findings,
        card: Card,
        verdict: Verdict,
    ) -> Result<bool> {
        let (mut set, mut appraisal) = (set.clone(), self.appraise(set)?);
        let goal = goal(&set, &mut appraisal, findings, card, verdict);
        let has_rungs = !ladder(&mut set, &mut appraisal, card, verdict, goal).is_empty();
        Ok(has_rungs || (verdict == Verdict::Dominant && !set.give_a_cap(card).is_empty()))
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
            findings.usage.stand_in_for(*card, &mut set);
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
    pub(super) fn mend_type(
        &self,
        set: &mut Set,
        judged: &Set,
        findings: &Findings,
        kind: &Type,
        verdict: Verdict,
        keep: &[Card],
    ) -> Result<()> {
        let force =
            |set: &Set| self.force(&Games::new(set, self.players, self.rules, self.seed)?, kind);
        let is_hopeless = verdict == Verdict::Dead && findings.no_type_pays(set);
        // The mending of another type may have seen to this one.
        if is_hopeless || (set != judged && force(set)?.verdict() != Some(verdict)) {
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

/// Whether the changes to `card` so far have all in all gone towards that verdict.
pub(super) fn has_gone_towards(
    set: &Set,
    original: &Set,
    appraisal: &mut Appraisal,
    card: Card,
    verdict: Verdict,
) -> bool {
    let [was, is] = [original, set].map(|set| appraisal.reappraise(set, card));
    if verdict == Verdict::Dead { is < was } else { is > was }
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
