//! Pieces of the grammar that many commands share.
//!
//! Arguments that commands flatten have plain comments: clap would take a doc comment for the
//! command's own description.

use crate::base::Result;
use crate::base::text::join;
use crate::campaign::Edit;
use crate::form::TownForm;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::str::FromStr;

pub const GMS_COPY: &str =
    "this is the GM's copy, secrets and all; for the players, add --as table";

// `--as`, for the commands that show the campaign.
#[derive(Default, clap::Args)]
pub struct ViewArg {
    /// Show only what this player, or the whole `table`, may see
    #[arg(long = "as", value_name = "PLAYER|table")]
    pub viewer: Option<String>,
}

impl ViewArg {
    pub fn or(self, other: Self) -> Self {
        Self { viewer: self.viewer.or(other.viewer) }
    }

    /// For `--as` in front of a subcommand that changes something.
    pub fn must_be_absent(&self) -> Result<()> {
        if self.viewer.is_some() {
            refuse!(Usage, "--as is for looking, and this makes a change", "Leave it out.");
        }
        Ok(())
    }
}

/// The form that asks for what a command lacks. Its fields have the keys of the arguments.
#[derive(Clone, Copy)]
pub struct Asks(pub &'static TownForm);

impl clap::builder::CommandExt for Asks {}

impl std::fmt::Debug for Asks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.title)
    }
}

/// The end of a command's help. Each line of `lines` is an example.
pub fn example(lines: &str) -> String {
    let lines = lines.lines().map(|line| format!("  coven {}", line.trim()));
    format!("Example:\n{}", join(lines, "\n"))
}

/// An option that is left out keeps what is there, and an empty one takes it away.
pub fn edit_of<T>(typed: Option<String>, find: impl FnOnce(&str) -> Result<T>) -> Result<Edit<T>> {
    match typed {
        None => Ok(Edit::Keep),
        Some(typed) if typed.trim().is_empty() => Ok(Edit::Clear),
        Some(typed) => find(&typed).map(Edit::Set),
    }
}

/// A parser for the words by which a rule's enum is known.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + strum::VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|word| word.to_lowercase().parse())
}

/// Faces as `1,6,3`. What no die shows is the rules' refusal, not a line that cannot be parsed.
#[derive(Clone)]
pub struct Pips(pub String);

impl FromStr for Pips {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let mut each = typed.split([',', ' ']).filter(|pips| !pips.is_empty());
        let are_numbers = each.all(|pips| pips.parse::<u32>().is_ok());
        are_numbers.then(|| Self(typed.into())).ok_or("write the faces with commas, as in 1,6,3")
    }
}
