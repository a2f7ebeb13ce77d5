//! The commands that only look: `status`, `brief`, `find`, `odds`, `forecast`, `recap` and
//! `epilogue`.

use crate::base::{Result, limits};
use crate::campaign::Campaign;
use crate::command::arguments::{GMS_COPY, ViewArg, example, one_of};
use crate::command::remedy::next_words;
use crate::command::{Context, Reply};
use crate::dice::Compare;
use crate::view::campaign as view;
use crate::workspace::{View, Viewer};
use std::num::NonZeroU64;

/// Show the town on one screen, and what to do next
#[derive(clap::Args)]
#[command(after_help = example("status --as table"))]
pub struct Status {
    #[command(flatten)]
    view: ViewArg,
}

/// Give the exact odds of one handful of dice against another
#[derive(clap::Args)]
#[command(after_help = example("odds 7 5 --compare successes"))]
pub struct Odds {
    /// The actor's dice
    #[arg(value_name = "A")]
    dice: u64,
    /// The opposition's dice
    #[arg(value_name = "B")]
    against: u64,
    /// How dice score
    #[arg(long, value_name = "RULE", default_value = "sum", ignore_case = true)]
    #[arg(value_parser = one_of::<Compare>())]
    compare: Compare,
}

/// Chart the exact chance that the town has fallen by each coming month
#[derive(clap::Args)]
#[command(after_help = example("forecast --months 6 --danger 8 --resolve 6"))]
pub struct Forecast {
    /// How far to look
    #[arg(long, value_name = "N", default_value = "12")]
    months: NonZeroU64,
    /// The dice that you expect play to add each month
    #[arg(long, value_name = "N", default_value_t = 0)]
    danger: u32,
    /// The crisis dice that you expect the players to clear before each roll
    #[arg(long, value_name = "N", default_value_t = 0)]
    resolve: u32,
}

/// Tell the story so far
#[derive(clap::Args)]
#[command(after_help = example("recap --month 1 --as table --markdown"))]
pub struct Recap {
    /// Only this month
    #[arg(long, value_name = "N")]
    month: Option<u32>,
    /// As Markdown, cut at lines of --- into messages that a chat will take
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    view: ViewArg,
}

/// Show what the GM needs before an evening: last month, pacts, rules, secrets and prep
#[derive(clap::Args)]
#[command(after_help = example("brief"))]
pub struct Brief {
    #[command(flatten)]
    view: ViewArg,
}

/// Search everything that has a text: cards, crises, the town, pacts, rules, notes and prep
#[derive(clap::Args)]
#[command(after_help = example("find my voice"))]
pub struct Find {
    /// What to look for: words, or their beginnings
    #[arg(required = true)]
    words: Vec<String>,
    #[command(flatten)]
    view: ViewArg,
}

/// Tell what each character kept, gained and lost, and still owes
#[derive(clap::Args)]
#[command(after_help = example("epilogue Agnes --markdown"))]
pub struct Epilogue {
    /// Only this player
    player: Option<String>,
    /// As Markdown, to paste into a chat
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    view: ViewArg,
}

impl Status {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let (view, mut notes) = context.view_with_notes(&self.view)?;
        // A note quotes a word of the file, which may be a secret.
        if view.is_the_gms() {
            context.warnings.append(&mut notes);
        }
        let next = view.likeliest_moves().iter().map(|next| next_words(next).command()).collect();
        Ok(context.show(&view::Status::new(&view, next)))
    }
}

impl Odds {
    pub fn run(self, context: &Context) -> Result<Reply> {
        let (dice, against, compare) =
            (limits::SIDE.check(self.dice)?, limits::SIDE.check(self.against)?, self.compare);
        Ok(context.show(&view::OddsReport {
            dice,
            against,
            compare,
            odds: compare.odds(dice, against),
        }))
    }
}

impl Forecast {
    pub fn run(self, context: &Context) -> Result<Reply> {
        let months = limits::MONTHS.check(self.months.get())?;
        let (town, progress) = (context.campaign()?, context.progress(months.into(), "months"));
        Ok(context.show(&town.forecast(months, self.danger, self.resolve, &progress)?))
    }
}

impl Recap {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let view = context.view(&self.view)?;
        if let Some(month) = self.month.filter(|month| *month > view.month) {
            let now = view.month;
            refuse!(NotFound, "month {month} has not come yet", "It is month {now}.");
        }
        let recap = view::Recap::new(&view, self.month);
        if !self.markdown {
            return Ok(context.show(&recap));
        }
        // Markdown is for pasting into a chat, where the players are.
        let text = recap.markdown();
        if self.view.viewer.is_none() {
            let open = View::new(Campaign::clone(&view), Viewer::Table);
            if view::Recap::new(&open, self.month).markdown() != text {
                context.warnings.push(GMS_COPY.to_owned());
            }
        }
        context.raw("--markdown", || text)
    }
}

impl Brief {
    pub fn run(self, context: &Context) -> Result<Reply> {
        Ok(context.show(&view::Brief::new(&context.view(&self.view)?)))
    }
}

impl Find {
    pub fn run(self, context: &Context) -> Result<Reply> {
        Ok(context.show(&view::Found::new(&context.view(&self.view)?, &self.words.join(" "))))
    }
}

impl Epilogue {
    pub fn run(self, context: &Context) -> Result<Reply> {
        let view = context.view(&self.view)?;
        view.has_started()?;
        let player = self.player.map(|typed| view.find_player(&typed)).transpose()?;
        let epilogue = view::Epilogue::new(&view, player.as_ref());
        if self.markdown {
            context.raw("--markdown", || epilogue.markdown())
        } else {
            Ok(context.show(&epilogue))
        }
    }
}
