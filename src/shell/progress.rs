//! A bar on standard error that appears only in a terminal, once the wait can be noticed.

use crate::command::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::time::Duration;

const NOTICEABLE: Duration = Duration::from_millis(250);

pub fn bar(total: u64, of: &'static str) -> Progress {
    let style = ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(of)
        .with_finish(ProgressFinish::AndClear);
    Box::new(move |done| {
        if bar.is_hidden() && bar.elapsed() > NOTICEABLE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(done);
        // Some totals are only estimates.
        if Some(bar.position()) > bar.length() {
            bar.inc_length(total / 4 + done);
        }
    })
}
