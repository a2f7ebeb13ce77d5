//! Which of a set's cards to print or export.

use crate::base::Result;
use crate::base::names::{find, fold};
use crate::base::text::{counted, first_few, listed, shortened};
use crate::card_game::Set;
use crate::command::Context;
use crate::command::card_game::set_args::{SetArgs, borrow_ingredients};
use crate::command::strays::A_SETS_FILE;
use crate::print::{Design, Designs, Faces, Kind};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const MOST_NAMED: usize = 20;

#[derive(clap::Args)]
pub struct Choice {
    /// Only these cards
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Only the Ingredients
    #[arg(long, conflicts_with = "rites")]
    ingredients: bool,
    /// Only the Rites
    #[arg(long)]
    rites: bool,
    /// As many of each as its `copies`: a whole box
    #[arg(long)]
    copies: bool,
    /// Only what is new or changed since this older file of the set
    #[arg(long, value_name = "OLD")]
    changed_since: Option<PathBuf>,
    #[command(flatten)]
    set: SetArgs,
}

/// A design, and how many of it are wanted.
pub type Wanted<'d> = (&'d Design<'d>, u32);

impl Choice {
    pub fn load(&self, context: &mut Context) -> Result<Set> {
        let mut set = self.set.load(context)?;
        context.warnings.extend(set.misleading_wordings());
        if self.ingredients {
            borrow_ingredients(&mut set, context)?;
        }
        Ok(set)
    }

    /// Empty only if nothing has changed.
    pub fn select<'d>(
        &self,
        context: &mut Context,
        designs: &'d Designs<'d>,
        faces: &Faces<'_>,
    ) -> Result<Vec<Wanted<'d>>> {
        let of_kind = designs.all().filter(|design| self.allows(design.kind));
        let what = if self.rites {
            "Rite"
        } else if self.ingredients {
            "Ingredient"
        } else {
            "card"
        };
        let named = |typed: &String| {
            let found = find(what, typed, of_kind.clone().map(|it| (it.name, it)));
            found.map_err(|miss| {
                if Path::new(typed).is_file() { miss.with_hint(A_SETS_FILE) } else { miss }
            })
        };
        let chosen: Vec<&Design<'_>> = if self.names.is_empty() {
            of_kind.clone().collect()
        } else {
            self.names.iter().map(named).collect::<Result<_>>()?
        };
        let mut wanted: Vec<Wanted<'_>> =
            chosen.into_iter().map(|it| (it, self.count(it))).collect();
        if wanted.iter().all(|(_, count)| *count == 0) {
            refuse!(NotFound, "the set has no such cards", "See what it has with: coven set show");
        }
        if let Some(path) = &self.changed_since {
            let old = self.set.with_file(path.clone()).load(context)?;
            self.subtract_printed(&mut wanted, faces, &old);
            if Faces::new(&old, faces.theme).mark_of_backs() != faces.mark_of_backs() {
                let risk = "so new cards could be told from old ones face down";
                context.warnings.push(format!("the set's back has changed, {risk}"));
            }
            context.warnings.extend(self.gone(designs, &Designs::of(&old)));
        }
        wanted.retain(|(_, count)| *count > 0);
        Ok(wanted)
    }

    fn allows(&self, kind: Kind) -> bool {
        if kind == Kind::Rite { !self.ingredients } else { !self.rites }
    }

    fn count(&self, design: &Design<'_>) -> u32 {
        if self.copies { design.copies } else { 1 }
    }

    /// Of a card that is as it was, only copies that have been added are still wanted.
    fn subtract_printed(&self, wanted: &mut [Wanted<'_>], faces: &Faces<'_>, old: &Set) {
        let (old_designs, old_faces) = (Designs::of(old), Faces::new(old, faces.theme));
        let printed: HashMap<[u8; 32], u32> =
            old_designs.all().map(|it| (old_faces.digest(it), self.count(it))).collect();
        for (design, count) in wanted {
            *count = count.saturating_sub(printed.get(&faces.digest(design)).copied().unwrap_or(0));
        }
    }

    /// A reminder to take out of the box what the set no longer has.
    fn gone(&self, new: &Designs<'_>, old: &Designs<'_>) -> Option<String> {
        let kept: HashSet<_> = new.all().map(|it| (it.kind, fold(it.name))).collect();
        let gone = old
            .all()
            .filter(|it| self.allows(it.kind) && !kept.contains(&(it.kind, fold(it.name))));
        let gone: Vec<String> = gone.map(|it| format!("\"{}\"", shortened(it.name, 60))).collect();
        let (count, names) =
            (counted(gone.len(), "card"), listed(first_few(&gone, MOST_NAMED), "and"));
        (!gone.is_empty()).then(|| format!("the set has lost {count} since then: {names}"))
    }
}
