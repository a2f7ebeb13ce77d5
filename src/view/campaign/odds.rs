//! Odds and the forecast.

use crate::base::text::counted;
use crate::campaign::Forecast;
use crate::dice::{Compare, Odds};
use crate::view::{Grid, Page, Report, Tone, bar, percent};

#[derive(serde::Serialize)]
pub struct OddsReport {
    pub dice: u32,
    pub against: u32,
    pub compare: Compare,
    #[serde(flatten)]
    pub odds: Odds,
}

impl Report for OddsReport {
    fn write(&self, page: &mut Page) {
        page.toned(
            Tone::Title,
            format!(
                "{} against {}, by {}",
                counted(self.dice, "die"),
                self.against,
                self.compare.measure()
            ),
        );
        let mut grid = Grid::new(&["", ">", ""]);
        for (result, chance) in
            [("Win", self.odds.win), ("Tie", self.odds.tie), ("Lose", self.odds.lose)]
        {
            grid.row([result.to_owned(), percent(chance), bar(chance, 40)]);
        }
        page.grid(grid);
    }
}

impl Report for Forecast {
    fn write(&self, page: &mut Page) {
        page.toned(Tone::Title, "The chance that the town has fallen by each month's roll");
        let mut grid = Grid::new(&["Month>", "Fallen>", ""]);
        for month in &self.months {
            let tone = if month.fallen_by < 0.5 { Tone::Plain } else { Tone::Bad };
            grid.toned_row(
                tone,
                [month.month.to_string(), percent(month.fallen_by), bar(month.fallen_by, 40)],
            );
        }
        page.grid(grid);
        let dice = counted(self.monthly_dice, "die");
        let resolved = match self.resolve {
            0 => "nothing resolved".to_owned(),
            dice => format!("{} cleared before each roll", counted(dice, "crisis die")),
        };
        let advice = match self.resolve {
            0 => {
                " Add the dice that you expect play to add with --danger N, and the crisis dice that \
                  the players will clear with --resolve N."
            }
            _ => "",
        };
        page.fit_screen();
        page.labelled(
            Tone::Faint,
            "",
            format!(
                "This assumes one roll a month, every six placed, {resolved}, no card lost, \
                 and {dice} added at each month end.{advice}"
            ),
        );
    }
}
