//! `undo`, `redo` and `log`, for campaigns and matches alike.

use super::{Context, Reply};
use crate::base::Result;
use crate::view::{Narrated, history};
use crate::workspace::{Mode, Past};
use std::num::NonZeroUsize;

#[derive(clap::Args)]
pub struct Steps {
    /// How many steps
    #[arg(value_name = "N", default_value = "1")]
    count: NonZeroUsize,
}

#[derive(clap::Args)]
pub struct Log {
    /// Only the last N steps
    #[arg(long, value_name = "N")]
    last: Option<usize>,
}

impl Steps {
    pub fn undo<G: Narrated>(self, context: &mut Context) -> Result<Reply> {
        self.undo_or_redo::<G>(context, true)
    }

    pub fn redo<G: Narrated>(self, context: &mut Context) -> Result<Reply> {
        self.undo_or_redo::<G>(context, false)
    }

    fn undo_or_redo<G: Narrated>(self, context: &mut Context, back: bool) -> Result<Reply> {
        let past = Past::<G>::open(&context.path::<G>()?, context.mode())?;
        let moved = if back { past.undo(self.count.get()) } else { past.redo(self.count.get()) }?;
        context.warnings.extend(moved.warnings);
        let outlook = context.shows_outlook();
        Ok(context.changed(&history::undo_or_redo(back, &moved.steps, &moved.document, outlook)))
    }
}

impl Log {
    pub fn run<G: Narrated>(self, context: &mut Context) -> Result<Reply> {
        let past = Past::<G>::open(&context.path::<G>()?, Mode::DryRun)?;
        let (steps, undone) = (past.log(self.last.unwrap_or(usize::MAX)), past.undone());
        context.warnings.extend(past.warnings(&steps));
        Ok(context.show(&history::Log::new(&steps, undone.as_ref())))
    }
}
