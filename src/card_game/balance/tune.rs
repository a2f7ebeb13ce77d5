//! The fewest and smallest changes of numbers that make a set fair.

use super::mending::has_gone_towards;
use super::{Balance, Findings, Problem, Verdict};
use crate::base::Result;
use crate::base::text::{counted, join};
use crate::card_game::bots::Appraisal;
use crate::card_game::{Card, Set};

/// The most times that changes are made and the whole set judged again.
const PASSES: u32 = 8;
/// A card that is still dead after being raised so many times, or as far as it goes, is put back.
const MOST_TRIES: usize = 3;
/// Within so many standard errors of its limit when the set is judged again, it takes another step.
const TOO_NEAR: f64 = 1.0;

pub struct Tuned {
    pub set: Set,
    pub changes: Vec<Change>,
    pub before: Findings,
    /// Found on a seed that no search used; `None` if nothing was changed.
    pub after: Option<Findings>,
    /// The passes ran out while changes were still being made.
    pub is_unfinished: bool,
    pub at_a_limit: Vec<AtALimit>,
    /// The cards that were to be left as they are.
    pub kept: Vec<Card>,
}

impl Tuned {
    /// What was found of the set as it now is.
    pub fn last(&self) -> &Findings {
        self.after.as_ref().unwrap_or(&self.before)
    }
}

/// A card that may yet get that verdict, and was moved no further.
pub struct AtALimit {
    pub card: Card,
    pub verdict: Verdict,
    /// Some number of it could still move.
    pub has_room: bool,
}

pub struct Change {
    pub card: Card,
    /// What it was changed for.
    pub reason: Problem,
    /// The parts of the card that differ.
    pub from: String,
    pub to: String,
}

/// What is carried from one pass to the next.
struct Tuning<'a> {
    original: &'a Set,
    /// What was found of the original.
    before: &'a Findings,
    keep: &'a [Card],
    set: Set,
    /// One for each time that a card was changed.
    reasons: Vec<(Card, Problem)>,
    /// The cards to keep, and those that were put back.
    left_alone: Vec<Card>,
    /// In the latest pass.
    at_a_limit: Vec<AtALimit>,
}

/// What one pass goes by.
struct Pass<'a> {
    search: Balance<'a>,
    /// The set as the pass began, and what was found of it.
    judged: Set,
    findings: &'a Findings,
    /// The judgement before that.
    earlier: Option<&'a Findings>,
}

impl Balance<'_> {
    /// Leaves the cards to `keep` as they are.
    pub fn tune(&self, original: &Set, keep: &[Card]) -> Result<Tuned> {
        let before = self.judge(original)?;
        let mut tuning = Tuning::new(original, &before, keep);
        let (mut after, mut earlier, mut is_unfinished) = (None, None, true);
        for number in 1..=PASSES {
            let [searching, checking] =
                ["search", "check"].map(|step| format!("{} {step} {number}", self.seed));
            is_unfinished = tuning.make_a_pass(&Pass {
                search: Balance { seed: &searching, ..*self },
                judged: tuning.set.clone(),
                findings: after.as_ref().unwrap_or(&before),
                earlier: after.as_ref().map(|_| earlier.as_ref().unwrap_or(&before)),
            })?;
            if !is_unfinished {
                break;
            }
            let set = &tuning.set;
            let last = after.as_ref().unwrap_or(&before);
            let is_suspect =
                |it: &Card| !set.has_alike(*it, original) || last.leaning(set, *it).is_some();
            let suspects = Vec::from_iter(set.cards().filter(is_suspect));
            let checked = Balance { seed: &checking, ..*self }.judge_changes(set, &suspects)?;
            earlier = after.replace(checked);
        }
        tuning.set.renew_wordings(original);
        let changes = tuning.changes(&mut self.appraise(original)?);
        let Tuning { set, at_a_limit, .. } = tuning;
        Ok(Tuned { set, changes, before, after, is_unfinished, at_a_limit, kept: keep.to_vec() })
    }
}

impl<'a> Tuning<'a> {
    fn new(original: &'a Set, before: &'a Findings, keep: &'a [Card]) -> Self {
        let (set, left_alone) = (original.clone(), keep.to_vec());
        Self {
            original,
            before,
            keep,
            set,
            reasons: Vec::new(),
            left_alone,
            at_a_limit: Vec::new(),
        }
    }

    /// Says whether it changed anything.
    fn make_a_pass(&mut self, pass: &Pass<'_>) -> Result<bool> {
        self.at_a_limit.clear();
        // What is too strong goes first, since it makes everything else look weak.
        self.mend_cards(pass, Verdict::Dominant)?;
        self.mend_cards(pass, Verdict::Dead)?;
        // A type is often weak or strong only by those cards.
        if self.set == pass.judged {
            self.mend_types(pass)?;
        }
        Ok(self.set != pass.judged)
    }

    fn mend_cards(&mut self, pass: &Pass<'_>, verdict: Verdict) -> Result<()> {
        let Pass { search, judged, findings, earlier } = pass;
        let is_named = |card: Card| findings.verdict(card) == Some(verdict);
        // No card is left where the next seed would name it.
        let is_at_its_limit = |card: Card| match self.tries(card, verdict) {
            0 if !judged.has_alike(card, self.original) => {
                findings.errors_past(judged, card, verdict) > 0.0
                    && verdict.can_be_said_of(judged, card)
            }
            0 => earlier.is_some_and(|it| findings.would_name(it, judged, card, verdict)),
            _ => findings.errors_past(judged, card, verdict) > -TOO_NEAR,
        };
        let cards = judged.cards().filter(|card| !self.left_alone.contains(card));
        let cards = Vec::from_iter(cards.filter(|it| is_named(*it) || is_at_its_limit(*it)));
        search.mend_cards(&mut self.set, self.original, findings, &cards, verdict, self.keep)?;
        for card in cards {
            let has_moved = !self.set.has_alike(card, judged);
            // One that decided games by itself is better for any lowering.
            let may_go_back = is_named(card) && !self.before.swamping.contains(&card);
            if may_go_back && self.is_past_mending(card, verdict, has_moved) {
                self.set.put_back(card, self.original);
                self.left_alone.push(card);
            } else if has_moved {
                self.reasons.push((card, Problem::Card(card, verdict)));
            } else if !is_named(card) {
                let has_room = search.has_room(&self.set, findings, card, verdict)?;
                self.at_a_limit.push(AtALimit { card, verdict, has_room });
            }
        }
        Ok(())
    }

    fn mend_types(&mut self, Pass { search, judged, findings, .. }: &Pass<'_>) -> Result<()> {
        for problem in &findings.problems {
            if let Problem::Type(kind, verdict) = problem {
                let earlier = self.set.clone();
                search.mend_type(
                    &mut self.set,
                    judged,
                    findings,
                    kind,
                    *verdict,
                    &self.left_alone,
                )?;
                let moved = self.set.rite_ids().filter(|id| self.set[*id] != earlier[*id]);
                self.reasons.extend(moved.map(|id| (Card::Rite(id), problem.clone())));
            }
        }
        Ok(())
    }

    fn reasons_of(&self, card: Card) -> impl Iterator<Item = &Problem> {
        self.reasons.iter().filter(move |(changed, _)| *changed == card).map(|(_, why)| why)
    }

    /// How often `card` has been changed for that verdict.
    fn tries(&self, card: Card, verdict: Verdict) -> usize {
        self.reasons_of(card).filter(|why| **why == Problem::Card(card, verdict)).count()
    }

    /// Whether its changes have come to nothing. One that also went the other way, or moved for its
    /// type, is no better as it was.
    fn is_past_mending(&self, card: Card, verdict: Verdict, has_moved: bool) -> bool {
        let tries = self.tries(card, verdict);
        let is_all_one_way = tries == self.reasons_of(card).count();
        let is_at_its_end = tries > 0 && !has_moved;
        is_all_one_way && (is_at_its_end || (verdict == Verdict::Dead && tries >= MOST_TRIES))
    }

    /// Of a card that went both ways, the reason is that of the way in which it ended up.
    fn changes(&self, appraisal: &mut Appraisal) -> Vec<Change> {
        let change_of = |card: Card| {
            let first = self.reasons_of(card).next()?;
            let is_weaker =
                has_gone_towards(&self.set, self.original, appraisal, card, Verdict::Dead);
            let verdict = if is_weaker { Verdict::Dominant } else { Verdict::Dead };
            let fits = |why: &&Problem| match why {
                Problem::Card(_, it) | Problem::Type(_, it) => *it == verdict,
                Problem::NoIngredient(_) | Problem::OutOfReach => false,
            };
            let reason = self.reasons_of(card).find(fits).unwrap_or(first);
            change(self.original, &self.set, card, reason.clone())
        };
        self.set.cards().filter_map(change_of).collect()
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
