//! What `set balance` found.

use super::problems::{
    Blame, Judged, near_a_limit, no_type_pays, problems, problems_to_mend, signed_percent, swingy,
    too_short, weak_attacks,
};
use crate::base::text::{capitalised, counted, first_few, join, listed};
use crate::card_game::balance::{Findings, Verdict};
use crate::card_game::{Card, Rarity, Rules, Set, Type};
use crate::view::{Grid, Page, Report, Tone, percent, spreadsheet};
use serde::Serialize;

/// A bar has so many cells for an ordinary card, and at most three times as many.
const ORDINARY_CELLS: f64 = 4.0;
/// How many problems the page ends with. JSON has them all.
const MOST_PROBLEMS: usize = 8;

#[derive(Serialize)]
pub struct BalanceReport<'a> {
    #[serde(flatten)]
    judged: &'a Judged,
    #[serde(flatten)]
    now: Judgement<'a>,
    /// The same keys, for the set that this one is held against.
    against: Option<Judgement<'a>>,
}

#[derive(Serialize)]
struct Judgement<'a> {
    set: &'a str,
    won_on_points: Option<f64>,
    median_rounds: usize,
    median_biggest_ritual: usize,
    rites: Vec<CardRow<'a, RiteUse>>,
    ingredients: Vec<CardRow<'a, IngredientUse>>,
    types: Vec<TypeRow<'a>>,
    problems: Vec<String>,
    #[serde(skip)]
    to_mend: Vec<String>,
    #[serde(skip)]
    no_type_pays: Option<String>,
    #[serde(skip)]
    blame: Blame,
    #[serde(skip)]
    swamping: Vec<&'a str>,
    #[serde(skip)]
    /// About cards that have no verdict.
    remarks: Vec<String>,
    #[serde(skip)]
    is_fit_to_play: bool,
}

#[derive(Serialize)]
struct CardRow<'a, Use> {
    name: &'a str,
    rarity: Rarity,
    worth: f64,
    margin: f64,
    /// The worth of an ordinary card of its kind.
    ordinary: f64,
    trials: u64,
    #[serde(flatten)]
    usage: Use,
    unplayed_text: bool,
    verdict: Option<Verdict>,
}

#[derive(Serialize)]
struct RiteUse {
    points_per_cast: f64,
    stranded: f64,
}

#[derive(Serialize)]
struct IngredientUse {
    use_rate: f64,
    points_per_use: f64,
}

#[derive(Serialize)]
struct TypeRow<'a> {
    name: &'a Type,
    win_rate: f64,
    margin: f64,
    verdict: Option<Verdict>,
    #[serde(skip)]
    is_withheld: bool,
}

impl<'a, Use> CardRow<'a, Use> {
    /// By rarity, the worthiest first.
    fn all(
        set: &'a Set,
        findings: &Findings,
        cards: impl Iterator<Item = Card>,
        usage: impl Fn(Card) -> Use,
    ) -> Vec<Self> {
        let row = |card: Card| Self {
            name: set.name_of(card),
            rarity: set.rarity_of(card),
            worth: findings.worth(card).value(),
            margin: findings.worth(card).margin(),
            ordinary: findings.usual(set, card),
            trials: findings.worth(card).trials,
            usage: usage(card),
            unplayed_text: !set.free_text(card).is_empty(),
            verdict: findings.verdict(card),
        };
        let mut rows: Vec<Self> = cards.map(row).collect();
        rows.sort_by(|a, b| a.rarity.cmp(&b.rarity).then(b.worth.total_cmp(&a.worth)));
        rows
    }

    /// The same card in the `earlier` rows.
    fn among<'r>(&self, earlier: &'r [Self]) -> Option<&'r Self> {
        earlier.iter().find(|row| row.name == self.name)
    }

    fn worth_shown(&self) -> String {
        match self.trials {
            0 => "-".to_owned(),
            _ => format!("{} ±{:.1}", signed_percent(self.worth), self.margin * 100.0),
        }
    }

    /// With `before` in place of the last figure, if there is a set to compare with.
    fn show(&self, grid: &mut Grid, figure: String, before: Option<&[Self]>, bar: String) {
        let name = format!("{}{}", self.name, if self.unplayed_text { " *" } else { "" });
        let was = before.map(|rows| self.among(rows).map_or("new".to_owned(), Self::worth_shown));
        let old_verdict = before.and_then(|rows| self.among(rows)?.verdict);
        let verdict = match (self.verdict, old_verdict) {
            (None, Some(old)) => format!("was {old}"),
            (verdict, _) => join(verdict, ""),
        };
        let tone = if self.verdict.is_some() { Tone::Notice } else { Tone::Plain };
        grid.toned_row(
            tone,
            [name, was.unwrap_or(figure), self.worth_shown(), format!("{bar} {verdict}")],
        );
    }

    fn csv(&self, kind: &str, figures: [Option<f64>; 3], before: Option<&[Self]>) -> [String; 12] {
        let figure = |figure: Option<f64>| join(figure.map(|figure| format!("{figure:.4}")), "");
        let [points, stranded, use_rate] = figures.map(figure);
        let before = before.and_then(|rows| self.among(rows));
        [
            kind.to_owned(),
            self.name.to_owned(),
            self.rarity.word().to_lowercase(),
            figure(Some(self.worth)),
            figure(Some(self.margin)),
            points,
            stranded,
            use_rate,
            String::new(),
            self.unplayed_text.to_string(),
            join(self.verdict, ""),
            figure(before.map(|row| row.worth)),
        ]
    }
}

/// `value` against the `ordinary`, which is marked with a line.
fn bar(value: f64, ordinary: f64) -> String {
    let cells = (value / ordinary.max(0.005) * ORDINARY_CELLS)
        .round()
        .clamp(0.0, 3.0 * ORDINARY_CELLS) as usize;
    let below = cells.min(ORDINARY_CELLS as usize);
    format!(
        "{}{}│{}",
        "█".repeat(below),
        "░".repeat(ORDINARY_CELLS as usize - below),
        "█".repeat(cells - below)
    )
}

impl<'a> Judgement<'a> {
    fn new((set, findings): (&'a Set, &'a Findings), rules: Rules) -> Self {
        let points = |card: Card| findings.usage(card).points_per_cast().unwrap_or(0.0);
        let rite = |card: Card| RiteUse {
            points_per_cast: points(card),
            stranded: findings.usage(card).stranded().rate().unwrap_or(0.0),
        };
        let ingredient = |card: Card| IngredientUse {
            use_rate: findings.usage(card).used().rate().unwrap_or(0.0),
            points_per_use: points(card),
        };
        let types = findings.types.iter().map(|found| TypeRow {
            name: &found.kind,
            win_rate: found.wins.rate().unwrap_or(0.0),
            margin: found.wins.margin().unwrap_or(1.0),
            verdict: found.verdict(),
            is_withheld: found.is_withheld(),
        });
        Self {
            set: &set.name,
            won_on_points: findings.pace.won_on_points().rate(),
            median_rounds: findings.pace.rounds_for(50),
            median_biggest_ritual: findings.pace.median_biggest_ritual(),
            rites: CardRow::all(set, findings, set.rite_ids().map(Card::Rite), rite),
            ingredients: CardRow::all(
                set,
                findings,
                set.ingredient_ids().map(Card::Ingredient),
                ingredient,
            ),
            types: types.collect(),
            problems: problems(set, findings),
            to_mend: problems_to_mend(set, findings).into_iter().map(|(_, words)| words).collect(),
            no_type_pays: no_type_pays(set, findings),
            remarks: near_a_limit(set, findings)
                .into_iter()
                .chain(swingy(set, findings, rules))
                .chain(weak_attacks(set, findings))
                .collect(),
            is_fit_to_play: findings.is_fit_to_play(set),
            blame: if findings.has_a_dominant_card() { Blame::SomeCards } else { Blame::WholeSet },
            swamping: findings.swamping.iter().map(|card| set.name_of(*card)).collect(),
        }
    }

    fn pace(&self) -> String {
        let (won, biggest) = (
            percent(self.won_on_points.unwrap_or(0.0)),
            counted(self.median_biggest_ritual, "point"),
        );
        format!(
            "games end in about round {}, {won} on points, with a biggest ritual of about {biggest}.",
            self.median_rounds
        )
    }
}

impl<'a> BalanceReport<'a> {
    pub fn new(
        judged: &'a Judged,
        now: (&'a Set, &'a Findings),
        before: Option<(&'a Set, &'a Findings)>,
    ) -> Self {
        let of = |set| Judgement::new(set, judged.rules);
        Self { judged, now: of(now), against: before.map(of) }
    }

    pub fn has_work_for_tuning(&self) -> bool {
        !self.now.to_mend.is_empty()
    }

    fn type_before(&self, row: &TypeRow<'_>) -> Option<f64> {
        let types = &self.against.as_ref()?.types;
        types.iter().find(|old| old.name == row.name).map(|old| old.win_rate)
    }

    pub fn csv(&self) -> String {
        let old = self.against.as_ref();
        let rites = self.now.rites.iter().map(|row| {
            let RiteUse { points_per_cast, stranded } = row.usage;
            row.csv(
                "rite",
                [Some(points_per_cast), Some(stranded), None],
                old.map(|old| old.rites.as_slice()),
            )
        });
        let ingredients = self.now.ingredients.iter().map(|row| {
            let IngredientUse { use_rate, points_per_use } = row.usage;
            row.csv(
                "ingredient",
                [Some(points_per_use), None, Some(use_rate)],
                old.map(|old| old.ingredients.as_slice()),
            )
        });
        let types = self.now.types.iter().map(|row| {
            let [wins, margin, before] =
                [Some(row.win_rate), Some(row.margin), self.type_before(row)]
                    .map(|figure| join(figure.map(|figure| format!("{figure:.4}")), ""));
            let (name, verdict) = (row.name.as_str(), join(row.verdict, ""));
            ["type", name, "", "", &margin, "", "", "", &wins, "", &verdict, &before]
                .map(str::to_owned)
        });
        let headings = [
            "kind",
            "name",
            "rarity",
            "worth",
            "margin",
            "points",
            "stranded",
            "use_rate",
            "win_rate",
            "unplayed_text",
            "verdict",
            "before",
        ];
        spreadsheet::table(headings, rites.chain(ingredients).chain(types))
    }

    fn write_cards(&self, page: &mut Page) {
        let (now, old) = (&self.now, self.against.as_ref());
        let or_before = |heading: &'static str| if old.is_some() { "Before>" } else { heading };
        for rows in now.rites.chunk_by(|a, b| a.rarity == b.rarity) {
            page.toned(
                Tone::Title,
                format!("{} Rites", join(rows.first().map(|row| row.rarity.label()), "")),
            );
            let mut grid = Grid::new(&["Rite~", or_before("Pts>"), "Worth>", ""]).a_line_a_row();
            for row in rows {
                let (points, bar) =
                    (format!("{:.1}", row.usage.points_per_cast), bar(row.worth, row.ordinary));
                row.show(&mut grid, points, old.map(|old| old.rites.as_slice()), bar);
            }
            page.grid(grid);
            page.blank();
        }
        page.toned(Tone::Title, "Ingredients");
        let mut grid =
            Grid::new(&["Ingredient~", or_before("Used, pts>"), "Worth>", ""]).a_line_a_row();
        // They are held against one ordinary card, whatever their rarity.
        let mut by_worth = Vec::from_iter(&now.ingredients);
        by_worth.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        for row in by_worth {
            let figures =
                format!("{:.0}% {:4.1}", row.usage.use_rate * 100.0, row.usage.points_per_use);
            row.show(
                &mut grid,
                figures,
                old.map(|old| old.ingredients.as_slice()),
                bar(row.worth, row.ordinary),
            );
        }
        page.grid(grid);
        page.blank();
    }

    fn write_types(&self, page: &mut Page) {
        let even = 1.0 / self.judged.players as f64;
        let mut grid = Grid::new(&[
            "Type~",
            if self.against.is_some() { "Before>" } else { "" },
            "Wins if forced>",
            "",
        ]);
        for row in &self.now.types {
            let wins = format!("{} ±{:.1}", percent(row.win_rate), row.margin * 100.0);
            let verdict = match row.verdict {
                _ if row.is_withheld => "no verdict until cards are mended".to_owned(),
                Some(Verdict::Dead) if self.now.no_type_pays.is_some() => "pays badly".to_owned(),
                verdict => join(verdict, ""),
            };
            let bar = format!("{} {verdict}", bar(row.win_rate, even));
            let tone = if row.verdict.is_some() { Tone::Notice } else { Tone::Plain };
            grid.toned_row(
                tone,
                [row.name.to_string(), join(self.type_before(row).map(percent), ""), wins, bar],
            );
        }
        page.grid(grid);
        page.toned(Tone::Faint, format!("An even share of the wins is {}.", percent(even)));
        page.blank();
    }
}

impl Report for BalanceReport<'_> {
    fn write(&self, page: &mut Page) {
        let (now, Judged { seed, players, games, .. }) = (&self.now, self.judged);
        // The long lists go first, so that the findings are what stays on the screen.
        self.write_cards(page);
        if !now.types.is_empty() {
            self.write_types(page);
        }
        page.toned(Tone::Title, format!("{} · {players} players · seed {seed}", now.set));
        page.toned(
            Tone::Faint,
            "Worth is what a card adds to its holder's chance of winning, against a blank in the \
             same games. │ marks an ordinary card of its kind. Margins are 95%.",
        );
        if self.against.is_none() {
            page.toned(
                Tone::Faint,
                "Pts is what a card scores each time, on average. Used is how often an Ingredient \
                 that comes up is cast on.",
            );
        }
        let of_rites = now.rites.iter().filter(|row| row.unplayed_text).count();
        if let unplayed @ 1.. =
            of_rites + now.ingredients.iter().filter(|row| row.unplayed_text).count()
        {
            let cards = counted(unplayed, "card");
            page.toned(
                Tone::Notice,
                format!("* The text of {cards} is not played, so none of them is called dead. `set check` says why."),
            );
        }
        let unsure = now
            .rites
            .iter()
            .filter(|row| row.verdict.is_none() && row.margin > row.ordinary.max(0.02));
        let rites = listed(first_few(unsure.map(|row| &row.name), 4), "and");
        if !rites.is_empty() {
            page.toned(
                Tone::Notice,
                format!(
                    "Too few games to be sure of {rites}: --games {} would halve the margins.",
                    4 * u64::from(*games)
                ),
            );
        }
        let before = self.against.iter().map(|old| ("Before, the", old));
        for (the, judged) in before.chain([("The", now)]).filter(|(_, it)| !it.swamping.is_empty())
        {
            let cards = listed(first_few(&judged.swamping, 5), "and");
            page.toned(
                Tone::Notice,
                format!("{the} other cards were judged without the power of {cards}, which would drown theirs. In a game with that power, they may be worth far more or less."),
            );
        }
        let has_a_verdict = now.rites.iter().any(|row| row.verdict.is_some());
        if has_a_verdict && !now.types.is_empty() {
            page.toned(
                Tone::Faint,
                "Types were judged with plain points in place of the cards that are named, so their figures move with those.",
            );
        }
        now.remarks.iter().for_each(|remark| page.line(remark));
        if let Some(old) = &self.against {
            page.line(format!("Before ({} to mend): {}", old.to_mend.len(), old.pace()));
            page.line(format!("After ({} to mend): {}", now.to_mend.len(), now.pace()));
        } else {
            page.line(capitalised(&now.pace()));
        }
        let too_short = too_short(now.median_rounds, self.judged.rules, now.blame);
        if let Some(doubt) = &too_short {
            page.toned(Tone::Notice, format!("{}.", capitalised(doubt)));
        }
        now.no_type_pays.iter().for_each(|remark| page.toned(Tone::Notice, remark));
        if self.has_work_for_tuning() {
            page.toned(Tone::Notice, "Most worth mending:");
            first_few(&now.to_mend, MOST_PROBLEMS)
                .iter()
                .for_each(|problem| page.item(format!("{problem}.")));
            if now.is_fit_to_play && too_short.is_none() {
                page.line("That is little: the set is fit to try at a table, tuned or not.");
            }
        } else if now.problems.is_empty() {
            page.toned(Tone::Good, "Nothing is dead or dominant.");
        } else {
            page.toned(Tone::Good, "No card is dead or dominant.");
        }
    }
}
