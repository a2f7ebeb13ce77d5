//! The terminal itself: keys in, and leaving it as it was found.

use crate::base::text::shortened;
use crate::base::{Error, Result};
use crate::view::Look;
use console::{Key, Term};
use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};
use dialoguer::{BasicHistory, FuzzySelect, MultiSelect};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// While dialoguer reads a key, Ctrl-C comes back to it as an error, and is dealt with there.
static IN_DIALOGUER: AtomicBool = AtomicBool::new(false);

/// Too soon for anybody to have read a question.
const REFLEX: Duration = Duration::from_millis(400);

pub struct Terminal {
    pub term: Term,
    pub look: Look,
    pub theme: Box<dyn Theme>,
    /// Of every line typed, for the Up key.
    pub history: BasicHistory,
    /// Ctrl-C or Ctrl-D was pressed, or the terminal is gone.
    pub leaving: bool,
    /// A key has chosen an item, and a habitual Enter after it must not answer the next question.
    pub enter_may_follow: bool,
}

/// Esc, or leaving.
pub fn cancelled() -> Error {
    error!(Cancelled, "cancelled", "Nothing was changed.")
}

impl Terminal {
    pub fn new(look: Look) -> Self {
        // A save is atomic, so stopping is safe at any moment. A second handler is not needed.
        ctrlc::set_handler(|| {
            if !IN_DIALOGUER.load(Ordering::SeqCst) {
                Term::stderr().show_cursor().ok();
                std::process::exit(1);
            }
        })
        .ok();
        console::set_colors_enabled_stderr(look.colour);
        let theme: Box<dyn Theme> =
            if look.colour { Box::new(ColorfulTheme::default()) } else { Box::new(SimpleTheme) };
        Self {
            term: Term::stderr(),
            look,
            theme,
            history: BasicHistory::new().no_duplicates(true),
            leaving: false,
            enter_may_follow: false,
        }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        let (rows, columns) = self.term.size();
        (usize::from(rows).max(8), usize::from(columns).max(20))
    }

    pub fn write(&self, text: &str) {
        self.term.write_str(text).ok();
    }

    pub fn clear(&self) {
        self.term.clear_screen().ok();
    }

    /// Empties the scrollback too, where a hand could be found again.
    pub fn wipe(&self) {
        self.write("\x1b[H\x1b[2J\x1b[3J");
    }

    pub fn key(&mut self) -> Result<Key> {
        let (asked, may_be_habit) = (Instant::now(), std::mem::take(&mut self.enter_may_follow));
        match self.term.read_key_raw() {
            Ok(Key::Enter) if may_be_habit && asked.elapsed() < REFLEX => self.key(),
            Ok(Key::CtrlC | Key::Char('\x03' | '\x04')) => Err(self.leave()),
            Ok(key) => Ok(key),
            Err(_) => Err(self.leave()),
        }
    }

    pub fn leave(&mut self) -> Error {
        self.leaving = true;
        self.write("\n");
        cancelled()
    }

    /// One of `items`, by arrows or by typing part of it, within `rows`.
    pub fn search(&mut self, prompt: &str, items: &[String], rows: usize) -> Result<usize> {
        IN_DIALOGUER.store(true, Ordering::SeqCst);
        let prompt = shortened(prompt, self.size().1.saturating_sub(36).max(12));
        let list = FuzzySelect::with_theme(&*self.theme)
            .with_prompt(format!("{prompt} (↑↓ Enter, or type to narrow)"))
            .items(items)
            .default(0);
        let chosen = list.max_length(rows).report(false).interact_on_opt(&self.term);
        self.answered(chosen)
    }

    /// Any of `items`, ticked with the space bar.
    pub fn tick(&mut self, prompt: &str, items: &[String], rows: usize) -> Result<Vec<usize>> {
        IN_DIALOGUER.store(true, Ordering::SeqCst);
        // The coloured theme marks the current row by colour alone.
        let list = MultiSelect::with_theme(&SimpleTheme)
            .with_prompt(format!("{prompt} (Space ticks, Enter ends)"))
            .items(items);
        let ticked = list.max_length(rows).report(false).interact_on_opt(&self.term);
        self.answered(ticked)
    }

    fn answered<T>(&mut self, answer: dialoguer::Result<Option<T>>) -> Result<T> {
        let answer = answer.map_err(|_| self.leave())?;
        IN_DIALOGUER.store(false, Ordering::SeqCst);
        self.enter_may_follow = false;
        answer.ok_or_else(cancelled)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.term.show_cursor().ok();
    }
}
