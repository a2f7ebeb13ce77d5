//! What is wrong with a set, in words.

use crate::base::text::{capitalised, first_few, join, listed};
use crate::card_game::balance::{Findings, Problem, TypeFinding, Verdict};
use crate::card_game::{Card, Rules, Set, TRIAL_GAMES};
use crate::view::percent;
use serde::Serialize;

/// The share of the target from which a card's usual score is remarked on.
const SWING: f64 = 0.6;
const ONLY_JUST: &str = ". That is close to the limit, so another seed may not name it";

/// How an experiment was set up.
#[derive(Serialize)]
pub struct Judged {
    pub seed: String,
    pub players: usize,
    pub rules: Rules,
    #[serde(skip)]
    pub games: u32,
}

/// "+4.2%": so many more games in a hundred.
pub fn signed_percent(worth: f64) -> String {
    format!("{:+.1}%", worth * 100.0).replace("-0.0", "+0.0")
}

pub fn near_a_limit(set: &Set, findings: &Findings) -> Option<String> {
    let nearly = |verdict: Verdict| {
        let cards = findings.near_a_limit(set, verdict).into_iter().map(|card| set.name_of(card));
        let is_summed_up = verdict == Verdict::Dead && no_type_pays(set, findings).is_some();
        let types = findings.types.iter().filter(|it| it.is_nearly(verdict) && !is_summed_up);
        let types = types.map(|found| format!("the type {}", found.kind));
        let names = listed(first_few(types.chain(cards.map(str::to_owned)), 6), "and");
        (!names.is_empty()).then(|| format!("Nearly {verdict}: {names}. "))
    };
    let lists = join([Verdict::Dominant, Verdict::Dead].into_iter().filter_map(nearly), "");
    (!lists.is_empty()).then(|| {
        lists + "Another seed may name these, and what only some seeds name can stay as it is."
    })
}

/// Worth counts the games in which a card is never cast, so one that is seldom cast can be fair and
/// still spoil those in which it is.
pub fn swingy(set: &Set, findings: &Findings, rules: Rules) -> impl Iterator<Item = String> {
    let target = rules.target.get();
    let fair = || set.cards().filter(|card| findings.verdict(*card).is_none());
    let wins = set.instant_wins(fair(), rules).map(|wins| {
        format!(
            "{}. That happens too seldom for a verdict, so tuning leaves it. Unless it is meant, \
             lower the number yourself.",
            capitalised(&wins)
        )
    });
    let swings = |card: Card| {
        let points = findings.usage(card).points_per_cast()?;
        (points >= f64::from(target) * SWING && set.winning_points(card, rules).is_none())
            .then(|| format!("{} ({points:.0})", set.name_of(card)))
    };
    let cards = listed(first_few(fair().filter_map(swings), 6), "and");
    let swings = (!cards.is_empty()).then(|| {
        format!(
            "Fair on the whole, but scoring much of the target of {target} in one cast: {cards}. \
             To tame such a card, lower its points or those in its text, or add \"up to\" to what it counts."
        )
    });
    wins.into_iter().chain(swings)
}

/// Bots save their cards for a late rush, so for most of a game they have few points to lose.
pub fn weak_attacks(set: &Set, findings: &Findings) -> Option<String> {
    let seems_weak = |card: &Card| findings.worth(*card).value() < findings.usual(set, *card);
    let attacks = set.rite_ids().filter(|id| set[*id].only_attacks()).map(Card::Rite);
    let cards = listed(first_few(attacks.filter(seems_weak).map(|it| set.name_of(it)), 6), "and");
    (!cards.is_empty()).then(|| {
        format!(
            "Bots score late, so they have few points to lose. Against people who score early, \
             expect more of {cards}."
        )
    })
}

/// That is the fault of no one type, and numbers will not mend it.
pub fn no_type_pays(set: &Set, findings: &Findings) -> Option<String> {
    let dead = || findings.types.iter().filter(|found| found.verdict() == Some(Verdict::Dead));
    let kind = &dead().next().filter(|_| findings.no_type_pays(set))?.kind;
    let pays = |found: &TypeFinding| found.verdict() != Some(Verdict::Dead) && !found.is_withheld();
    let worst = match findings.types.iter().any(pays) {
        true => {
            format!(", worst for {}", listed(first_few(dead().map(|found| &found.kind), 6), "and"))
        }
        false => String::new(),
    };
    Some(format!(
        "Keeping to one type pays badly in this set{worst}. That may be as you want it. \
         Tuning raises a type only once the others pay. To make one pay, add effects like \"Gain 1 for each other {kind} Rite\"."
    ))
}

/// The problems, without those that [`no_type_pays`] sums up.
pub fn problems_to_mend<'a>(set: &Set, findings: &'a Findings) -> Vec<(&'a Problem, String)> {
    let are_summed_up = findings.no_type_pays(set);
    let all = findings.problems.iter().zip(problems(set, findings));
    all.filter(|(problem, _)| {
        !(are_summed_up && matches!(problem, Problem::Type(_, Verdict::Dead)))
    })
    .collect()
}

pub fn problems(set: &Set, findings: &Findings) -> Vec<String> {
    let words = |problem: &Problem| match problem {
        Problem::Card(card, verdict) => {
            let (name, evidence) = (set.name_of(*card), evidence(set, findings, *card, *verdict));
            let doubt = if findings.is_only_just_named(set, *card) { ONLY_JUST } else { "" };
            format!("{name} is {verdict}: {evidence}{doubt}")
        }
        Problem::Type(kind, verdict) => {
            let found = findings.types.iter().find(|found| found.kind == *kind);
            let figures = found.map(|found| {
                let [wins, least, most] =
                    [found.wins.rate().unwrap_or(0.0), *found.fair().start(), *found.fair().end()]
                        .map(percent);
                let doubt = if found.is_only_just_named() { ONLY_JUST } else { "" };
                format!("a bot that forces it wins {wins}, where {least} to {most} is fair{doubt}")
            });
            format!("The type {kind} is {verdict}: {}", join(figures, ""))
        }
        Problem::NoIngredient(rarity) => {
            format!("No Ingredient is {rarity}, so no {rarity} Rite can be cast")
        }
        Problem::OutOfReach => {
            let won = percent(findings.pace.won_on_points().rate().unwrap_or(0.0));
            format!("Only {won} of games are won on points: the cards are too weak for the target")
        }
    };
    findings.problems.iter().map(words).collect()
}

fn evidence(set: &Set, findings: &Findings, card: Card, verdict: Verdict) -> String {
    let [worth, usual] =
        [findings.worth(card).value(), findings.usual(set, card)].map(signed_percent);
    let used = findings.usage(card).used().rate().unwrap_or(0.0);
    match (card, verdict) {
        (Card::Rite(id), Verdict::Dead) if set.is_shut_out(id) => format!(
            "every {} Ingredient keeps it out. Loosen a restriction, or add an Ingredient",
            set[id].rarity
        ),
        (Card::Rite(id), _) => {
            let has_a_choice = set.effects(card).any(|effect| effect.or.is_some());
            // The worst of many cards is often past a single margin by luck.
            let does_harm = findings.worth(card).value() < -2.0 * findings.worth(card).margin();
            let doubt =
                if verdict == Verdict::Dead && findings.usage(card).used().rate() == Some(0.0) {
                    ". Bots held it and never cast it: it or its Ingredients may ask too much"
                } else if does_harm {
                    ". That is less than a blank, so bots misplay it, and people may do better"
                } else if has_a_choice && verdict == Verdict::Dead {
                    ". People may make its choice better than bots do"
                } else {
                    ""
                };
            format!(
                "it gives its holder {worth} to win, and an ordinary {} {usual}{doubt}",
                set[id].rarity
            )
        }
        (_, Verdict::Dominant) => {
            format!("it gives its user {worth} to win, and an ordinary Ingredient {usual}")
        }
        _ if used < 0.2 => format!("it is used {} of the times that it comes up", percent(used)),
        _ => "its bonus next to never helps whoever uses it".to_owned(),
    }
}

/// A target for some six rounds, if games usually end in a `round` too soon for play to tell.
pub fn longer_target(round: usize, rules: Rules) -> Option<u64> {
    // The first rounds are the richest, since hands begin full.
    (round <= 3)
        .then(|| (u64::from(rules.target.get()) * (8 - round as u64) / 4).next_multiple_of(5))
}

/// What is known of why a set's games are short.
#[derive(Clone, Copy)]
pub enum Blame {
    NotJudged,
    SomeCards,
    WholeSet,
}

pub fn too_short(round: usize, rules: Rules, blame: Blame) -> Option<String> {
    let unless = match blame {
        Blame::NotJudged => "unless `set balance` blames a few cards, ",
        Blame::SomeCards => "if they still are after tuning, ",
        Blame::WholeSet => "",
    };
    longer_target(round, rules).map(|longer| {
        format!(
            "its games are very short: half of {TRIAL_GAMES} trial games were over by round {round}; \
             {unless}give fewer points, or play to more, with --rule target={longer} on each command"
        )
    })
}
