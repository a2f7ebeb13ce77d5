//! What a simulation found.

use crate::base::Remedy;
use crate::base::text::{counted, grouped, join};
use crate::card_game::bots::Bot;
use crate::card_game::{Rarity, Results, RiteId, Rules, Share, Simulation};
use crate::view::{Grid, Page, Report, Tone, percent, spreadsheet};
use serde::Serialize;

pub struct SimulationReport<'a> {
    simulation: &'a Simulation<'a>,
    results: &'a Results,
    /// The mean win rate when drawn, for each rarity.
    means: [(Rarity, f64); 4],
}

fn with_margin(share: Share) -> String {
    share.rate().zip(share.margin()).map_or("-".to_owned(), |(rate, margin)| {
        format!("{} ±{:.1}", percent(rate), margin * 100.0)
    })
}

impl<'a> SimulationReport<'a> {
    pub fn new(simulation: &'a Simulation<'a>, results: &'a Results) -> Self {
        Self {
            simulation,
            results,
            means: Rarity::ALL
                .map(|rarity| (rarity, results.mean_win_rate(simulation.set, rarity))),
        }
    }

    fn verdict(&self, rite: RiteId) -> Option<&'static str> {
        let (_, mean) =
            self.means.iter().find(|(rarity, _)| *rarity == self.simulation.set[rite].rarity)?;
        self.results
            .card(rite)
            .strays_from(*mean)
            .map(|off| if off > 0.0 { "dominant" } else { "dead" })
    }

    /// By rarity, the winningest first.
    fn ranked(&self) -> Vec<RiteId> {
        let set = self.simulation.set;
        let rate = |id: &RiteId| self.results.card(*id).won_when_drawn.rate().unwrap_or(-1.0);
        let mut rites: Vec<RiteId> = set.rite_ids().collect();
        rites.sort_by(|a, b| set[*a].rarity.cmp(&set[*b].rarity).then(rate(b).total_cmp(&rate(a))));
        rites
    }

    pub fn csv(&self) -> String {
        let figure =
            |figure: Option<f64>| figure.map(|figure| format!("{figure:.4}")).unwrap_or_default();
        let rows = self.ranked().into_iter().map(|id| {
            let (rite, card) = (&self.simulation.set[id], self.results.card(id));
            let [pick, pick_margin, rate, margin] = [
                card.average_pick(),
                card.pick_margin(),
                card.won_when_drawn.rate(),
                card.won_when_drawn.margin(),
            ]
            .map(figure);
            [
                rite.name.clone(),
                rite.rarity.word().to_lowercase(),
                pick,
                pick_margin,
                rate,
                margin,
                card.won_when_drawn.tries.to_string(),
                join(self.verdict(id), ""),
            ]
        });
        spreadsheet::table(
            [
                "name",
                "rarity",
                "average_pick",
                "average_pick_margin",
                "win_rate_drawn",
                "win_rate_margin",
                "drawn",
                "verdict",
            ],
            rows,
        )
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    set: &'a str,
    seed: &'a str,
    rules: Rules,
    games: u64,
    decisions: u64,
    won_on_points: Option<f64>,
    median_rounds: u64,
    median_biggest_ritual: u64,
    comebacks: Option<f64>,
    turn_order_wins: Vec<Option<f64>>,
    turn_order_margins: Vec<Option<f64>>,
    bots: Vec<BotRow<'a>>,
    cards: Vec<CardRow<'a>>,
}

#[derive(Serialize)]
struct BotRow<'a> {
    kind: &'a Bot,
    win_rate: Option<f64>,
    margin: Option<f64>,
}

#[derive(Serialize)]
struct CardRow<'a> {
    name: &'a str,
    rarity: Rarity,
    average_pick: Option<f64>,
    average_pick_margin: Option<f64>,
    win_rate_drawn: Option<f64>,
    win_rate_margin: Option<f64>,
    drawn: u64,
    verdict: Option<&'static str>,
}

impl Serialize for SimulationReport<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { simulation, results, .. } = self;
        let bots = simulation.bots.iter().zip(results.wins_by_seat());
        let bots =
            bots.map(|(kind, wins)| BotRow { kind, win_rate: wins.rate(), margin: wins.margin() });
        let cards = self.ranked().into_iter().map(|id| {
            let (rite, card) = (&simulation.set[id], results.card(id));
            CardRow {
                name: &rite.name,
                rarity: rite.rarity,
                average_pick: card.average_pick(),
                average_pick_margin: card.pick_margin(),
                win_rate_drawn: card.won_when_drawn.rate(),
                win_rate_margin: card.won_when_drawn.margin(),
                drawn: card.won_when_drawn.tries,
                verdict: self.verdict(id),
            }
        });
        let findings = Findings {
            set: &simulation.set.name,
            seed: simulation.seed,
            rules: simulation.rules,
            games: results.games,
            decisions: results.decisions,
            won_on_points: results.won_on_points().rate(),
            median_rounds: results.rounds_for(50) as u64,
            median_biggest_ritual: results.median_biggest_ritual() as u64,
            comebacks: results.comebacks.rate(),
            turn_order_wins: results.wins_by_order().map(Share::rate).collect(),
            turn_order_margins: results.wins_by_order().map(Share::margin).collect(),
            bots: bots.collect(),
            cards: cards.collect(),
        };
        findings.serialize(to)
    }
}

impl Report for SimulationReport<'_> {
    fn write(&self, page: &mut Page) {
        let Self { simulation, results, .. } = self;
        let mut cards = Grid::new(&["Rarity", "Rite~", "Pick>", "Wins if drawn>"]);
        for id in self.ranked() {
            let (rite, card) = (&simulation.set[id], results.card(id));
            let pick = card.average_pick().map_or("-".to_owned(), |pick| {
                format!("{pick:.2} ±{:.2}", card.pick_margin().unwrap_or(0.0))
            });
            cards.row([
                rite.rarity.label(),
                rite.name.clone(),
                pick,
                with_margin(card.won_when_drawn),
            ]);
        }
        // The long list goes first, so that the findings are what stays on the screen.
        page.grid(cards);
        page.blank();
        page.toned(
            Tone::Title,
            format!(
                "{} · {} · seed {}",
                simulation.set.name,
                counted(results.games, "game"),
                simulation.seed
            ),
        );
        let [early, median, late] = [5, 50, 95].map(|percent| results.rounds_for(percent));
        page.line(format!(
            "Games end in round {median} as a rule, and nine in ten in rounds {early} to {late}."
        ));
        page.line(format!(
            "Won on points, not by empty decks: {}. The bots made {} decisions.",
            with_margin(results.won_on_points()),
            grouped(results.decisions)
        ));
        let biggest = counted(results.median_biggest_ritual(), "point");
        page.line(format!("A game's biggest ritual is {biggest} as a rule."));
        if results.comebacks.tries > 0 {
            page.line(format!(
                "The first to get half way loses {}.",
                with_margin(results.comebacks)
            ));
        }
        let mut wins = Grid::new(&["Seat>", "Bot~", "Wins>", "Plays>", "Wins>"]);
        for (place, ((bot, seat), order)) in (1usize..)
            .zip(simulation.bots.iter().zip(results.wins_by_seat()).zip(results.wins_by_order()))
        {
            wins.row([
                format!("{place}"),
                bot.to_string(),
                with_margin(seat),
                format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th")),
                with_margin(order),
            ]);
        }
        page.grid(wins);
        let fair = 1.0 / simulation.bots.len() as f64;
        let least =
            |wins: Share| wins.rate().zip(wins.margin()).map(|(rate, margin)| rate - margin);
        let first = results.wins_by_order().next().and_then(least);
        if !simulation.rules.finish_round && first.is_some_and(|wins| wins > fair * 1.2) {
            page.line("Going first is an advantage. To even it out: --rule finish_round=true");
        }
        page.toned(Tone::Faint, "Margins are 95%. A card's wins when drawn are no verdict on it.");
        page.hint(Remedy::JudgeSet);
    }
}
