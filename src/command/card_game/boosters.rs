//! `coven booster`, whose options `coven print` shares.

use super::set_args::SetArgs;
use crate::base::names::all_different;
use crate::base::{Result, limits, text};
use crate::card_game::Deal;
use crate::command::arguments::example;
use crate::command::output::CsvArgs;
use crate::command::{Context, Reply};
use crate::dice::fresh_seed;
use crate::view::card_game::{PackFormat, Packs};
use std::num::NonZeroU64;

/// Deal boosters of ten Rites
#[derive(clap::Args)]
#[command(after_help = example(
    "booster --players Ann,Ben,Cy --seed friday
     booster --set my-cards.csv --box --packs 8"
))]
pub struct Booster {
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    table: CsvArgs,
}

#[derive(clap::Args)]
pub struct DealArgs {
    /// Two packs each for so many players, or for these
    #[arg(long, value_name = "N|A,B,…", value_delimiter = ',', conflicts_with = "packs")]
    players: Vec<String>,
    /// So many packs
    #[arg(long, value_name = "N")]
    packs: Option<NonZeroU64>,
    /// Any text; the same seed always deals the same packs
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// Use no design more often than its copies
    #[arg(long = "box")]
    from_box: bool,
    /// Only pack K of the deal, to replace a lost one
    #[arg(long, value_name = "K")]
    only: Option<NonZeroU64>,
    #[command(flatten)]
    pub set: SetArgs,
}

impl DealArgs {
    /// `usual` is how many players there are if nothing says; with none, there is one pack.
    pub fn deal(&self, context: &mut Context, usual: Option<u32>) -> Result<Packs> {
        let players =
            self.player_names(usual.filter(|_| self.packs.is_none() && self.only.is_none()))?;
        let limit = if self.from_box { limits::BOX_PACKS } else { limits::PACKS };
        let asked = self
            .packs
            .map(NonZeroU64::get)
            .or((!players.is_empty()).then_some(2 * players.len() as u64));
        let only = self.only.map(|only| limit.check(only.get())).transpose()?;
        let count = match (asked, only) {
            (None, Some(_)) if self.from_box => refuse!(
                Invalid,
                "a pack from a box depends on how many were dealt",
                "Add the same --packs or --players as then."
            ),
            (None, only) => only.unwrap_or(1),
            (Some(asked), _) => limit.check(asked)?,
        };
        if let Some(only) = only.filter(|only| *only > count) {
            refuse!(Invalid, "there is no pack {only} among {count}", "Choose from 1 to {count}.");
        }
        let (set, seed) = (self.set.load(context)?, self.seed.clone().unwrap_or_else(fresh_seed));
        text::within_limit(&seed)?;
        if only.is_some() && self.seed.is_none() {
            context
                .warnings
                .push("this is a new deal; to replace a lost pack, give its --seed".into());
        }
        let deal = if self.from_box {
            Deal::from_box(&set, &seed, count)
        } else {
            Deal::unlimited(&set, &seed)
        }?;
        Ok(Packs { set, seed, deal, numbers: only.map_or(1..=count, |only| only..=only), players })
    }

    pub fn is_of_one_pack(&self) -> bool {
        self.only.is_some()
    }

    pub fn names_the_players(&self) -> bool {
        !self.players.is_empty() && self.count().is_none()
    }

    fn count(&self) -> Option<u64> {
        let [count] = self.players.as_slice() else { return None };
        let count = count.trim();
        let is_a_number = !count.is_empty() && count.bytes().all(|digit| digit.is_ascii_digit());
        is_a_number.then(|| count.parse().unwrap_or(u64::MAX))
    }

    fn player_names(&self, usual: Option<u32>) -> Result<Vec<String>> {
        match if self.players.is_empty() { usual.map(u64::from) } else { self.count() } {
            Some(0) => refuse!(
                Invalid,
                "there are no packs for 0 players",
                "Give a number from 1, or names."
            ),
            Some(count) => {
                return Ok((1..=limits::PLAYERS.check(count)?)
                    .map(|number| format!("Player {number}"))
                    .collect());
            }
            None => limits::PLAYERS.check(self.players.len())?,
        };
        let names = self.players.iter().map(|name| text::one_line(name, "a player's name"));
        let names = names.collect::<Result<Vec<String>>>()?;
        all_different(&names).map(|()| names)
    }
}

impl Booster {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let as_table = self.table.wanted(context)?;
        let format = match (as_table, context.options.json) {
            (true, _) => PackFormat::Csv,
            (false, true) => PackFormat::Json,
            (false, false) => PackFormat::List,
        };
        let packs = self.deal.deal(context, None)?;
        if as_table && self.deal.seed.is_none() {
            context.warnings.push(format!("the seed is {}", packs.seed));
        }
        let warnings = context.warnings.clone();
        self.table.stream(move |out| packs.write(format, &warnings, out), context)
    }
}
