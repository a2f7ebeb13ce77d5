//! Odds and the forecast, each against a plain calculation of its own.

use crate::harness::{Folder, has};
use serde_json::Value;
use std::collections::BTreeMap;

#[track_caller]
fn close(found: &Value, wanted: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() < 1e-9, "{found} should be {wanted}");
}

/// The chance of each score, a die at a time.
fn scores(rule: &str, dice: usize) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |before, _| {
        let mut after = vec![0.0; before.len() + 6];
        for (score, chance) in before.iter().enumerate() {
            for pips in 1..=6 {
                after[match rule {
                    "sum" => score + pips,
                    "successes" => score + usize::from(pips >= 4),
                    "sixes" => score + usize::from(pips == 6),
                    _ => score.max(pips),
                }] += chance / 6.0;
            }
        }
        after
    })
}

#[test]
fn odds_agree_with_counting_every_pair_of_scores() {
    let folder = Folder::new();
    for rule in ["sum", "successes", "sixes", "highest"] {
        for (dice, against) in [(0, 0), (1, 0), (0, 3), (1, 1), (7, 5), (3, 12), (120, 131)] {
            let (mine, theirs) = (scores(rule, dice), scores(rule, against));
            let chance = |counts: fn(&usize, &usize) -> bool| -> f64 {
                let pairs = (0..mine.len()).flat_map(|a| (0..theirs.len()).map(move |b| (a, b)));
                pairs.filter(|(a, b)| counts(a, b)).map(|(a, b)| mine[a] * theirs[b]).sum()
            };
            let odds = folder.json(&format!("odds {dice} {against} --compare {rule}"));
            close(&odds["win"], chance(usize::gt));
            close(&odds["tie"], chance(usize::eq));
            close(&odds["lose"], chance(usize::lt));
        }
    }
}

#[test]
fn odds_hold_for_the_largest_pools() {
    let folder = Folder::new();
    close(&folder.json("odds 300 300")["win"], 0.495232988032);
    close(&folder.json("odds 1000 1000")["win"], 0.497388516793);
    // Equal sides tie on successes as often as 2n coins show n heads.
    let tie: f64 = (1..=10_000).map(|k| f64::from(2 * k - 1) / f64::from(2 * k)).product();
    close(&folder.json("odds 10000 10000 --compare successes")["tie"], tie);
    let sixes = folder.json("odds 10000 10000 --compare sixes");
    close(&sixes["win"], (1.0 - sixes["tie"].as_f64().unwrap()) / 2.0);
}

/// Follows every pair of a pool and the dice on crises, a month at a time.
fn fallen_by(pool: usize, placed: usize, whites: usize, monthly: usize, leave: bool) -> Vec<f64> {
    fallen_resolving(0, [pool, placed, whites, monthly], leave)
}

fn fallen_resolving(
    resolve: usize,
    [pool, placed, whites, monthly]: [usize; 4],
    leave: bool,
) -> Vec<f64> {
    let mut standing = BTreeMap::from([((pool, placed), 1.0)]);
    let mut rolls = BTreeMap::new();
    let month = |_| {
        for ((pool, placed), chance) in std::mem::take(&mut standing) {
            let placed = placed.saturating_sub(resolve);
            let roll = rolls.entry(pool).or_insert_with(|| scores("sixes", pool));
            for (sixes, of_sixes) in roll.iter().enumerate().take(pool + 1) {
                if placed + sixes <= whites {
                    let pool = pool + monthly - if leave { sixes } else { 0 };
                    *standing.entry((pool, placed + sixes)).or_default() += chance * of_sixes;
                }
            }
        }
        1.0 - standing.values().sum::<f64>()
    };
    (0..8).map(month).collect()
}

#[test]
fn the_forecast_with_resolving_agrees_too() {
    for (leave, resolve) in [(true, 12), (false, 19)] {
        let town = Folder::town();
        town.script(&format!(
            "house-rules sixes_leave={leave}\ndanger adjust 59\ndanger roll --sixes 20\ncrisis add Fog --dice 15"
        ));
        let pool = if leave { 80 } else { 100 } + 12;
        let wanted = fallen_resolving(resolve, [pool, 20, 40, 12], leave);
        assert!((0.01..0.999).contains(&wanted[7]), "{wanted:?}");
        let forecast = town.json(&format!("forecast --months 8 --danger 8 --resolve {resolve}"));
        for (month, wanted) in wanted.iter().enumerate() {
            close(&forecast["months"][month]["fallen_by"], *wanted);
        }
    }
}

#[test]
fn resolving_is_limited_by_the_pool() {
    let town = Folder::town();
    town.ok("danger adjust 4959");
    close(&town.json("forecast --resolve 9 --months 120")["months"][0]["fallen_by"], 1.0);
    has(&town.refused("forecast --resolve 9 --danger 900", "limit"), &["5,000"]);
    town.ok("danger adjust 1");
    town.refused("forecast --resolve 9 --months 1", "limit");
}

#[test]
fn a_crisis_has_the_risk_that_beating_it_would_leave() {
    let town = Folder::town();
    town.script("danger adjust 89\ndanger roll --sixes 25\ncrisis add Fog --dice 15\ncrisis add Rats --dice 10");
    let risk = &town.json("crisis list")["crises"][0]["risk_if_beaten"];
    close(risk, fallen_by(105 + 4, 10, 40, 0, true)[0]);
    town.ok("crisis close fog");
    assert_eq!(town.json("status")["next_roll_risk"], *risk);
}

#[test]
fn the_forecast_agrees_with_following_every_outcome() {
    let rolled = "danger roll --sixes 9\ncrisis add Fog --dice 9\ncard give 1-2 --to Others";
    for (script, danger, first_month, wanted) in [
        ("note Calm", 0, 1, fallen_by(41, 0, 40, 3, true)),
        ("house-rules sixes_leave=false", 2, 1, fallen_by(41, 0, 40, 5, false)),
        (rolled, 4, 2, fallen_by(32 + 10, 9, 38, 10, true)),
    ] {
        let town = Folder::town();
        town.script(script);
        let forecast = town.json(&format!("forecast --months 8 --danger {danger}"));
        assert_eq!(forecast["months"][0]["month"], first_month);
        assert!(wanted[7] > 0.5);
        for (month, wanted) in wanted.iter().enumerate() {
            close(&forecast["months"][month]["fallen_by"], *wanted);
        }
    }
}

#[test]
fn status_shows_the_risk_of_the_next_roll() {
    let town = Folder::town();
    town.ok("danger adjust 199");
    let risk = fallen_by(240, 0, 40, 0, true)[0];
    close(&town.json("status")["next_roll_risk"], risk);
    has(&town.ok("status"), &[&format!("{:.1}%", risk * 100.0)]);
    has(&town.ok("forecast"), &["█", "assumes"]);
}

#[test]
fn only_the_impossible_is_0_and_only_the_certain_100_percent() {
    let town = Folder::town();
    has(&town.ok("odds 100 20"), &[">99.9%", "<0.1%"]);
    has(&town.ok("odds 100 16"), &["100%", " 0%"]);
    has(&town.ok("status"), &["town: <0.1%"]);
    town.ok("danger adjust -1");
    has(&town.ok("status"), &["town: 0%"]);
}
