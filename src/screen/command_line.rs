//! `:`, which takes any command, with history and completion.

use super::editor::Editor;
use super::input::Input;
use super::look::{self, FAINT, KEY};
use crate::base::text::join;
use crate::base::{Code, Error, Result};
use crate::command::{Options, completion, words};
use crate::view::{Page, refusal};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

#[derive(Default)]
pub struct CommandLine {
    editor: Editor,
    /// What was typed before, oldest first.
    history: Vec<String>,
    /// How far back Up has gone.
    recalled: usize,
    /// Under the line: what went wrong, or what could come next.
    below: Page,
    /// Under the line while there is nothing else.
    advice: Option<String>,
    /// It was refused, and what is typed next replaces it.
    is_selected: bool,
}

pub enum Typed {
    Nothing,
    Close,
    Run(Vec<String>),
}

impl CommandLine {
    /// Opens the line with `start` typed already.
    pub fn begin(&mut self, start: &str) {
        (self.editor, self.recalled, self.below) =
            (Editor::with(after_the_prompt(start)), 0, Page::default());
        (self.advice, self.is_selected) = (None, false);
    }

    pub fn advise(&mut self, advice: &str) {
        self.advice = Some(advice.to_owned());
    }

    /// The line stays, to be mended.
    pub fn fail(&mut self, error: &Error) {
        self.below = refusal(error);
    }

    /// As [`Self::fail`], where lines are short. One that only lacks letters is typed on.
    pub fn refuse(&mut self, error: &Error) {
        self.fail(error);
        self.is_selected = error.code != Code::Ambiguous;
    }

    pub fn take(&mut self, input: &Input, options: impl FnOnce() -> Options) -> Typed {
        self.below = Page::default();
        if std::mem::take(&mut self.is_selected) && input.begins_a_text() {
            self.editor = Editor::default();
        }
        match input {
            Input::Esc => return Typed::Close,
            Input::Enter => match self.words() {
                Ok(words) if words.is_empty() => return Typed::Close,
                Ok(words) => return Typed::Run(words),
                Err(error) => self.fail(&error),
            },
            Input::Up => self.recall(self.recalled + 1),
            Input::Down => self.recall(self.recalled.saturating_sub(1)),
            Input::Tab => self.complete(options()),
            Input::Paste(text) if self.editor.text().is_empty() => {
                self.editor.take(&Input::Paste(after_the_prompt(text).into()));
            }
            Input::Char(' ') if self.editor.text() == "coven" => self.editor = Editor::default(),
            input => drop(self.editor.take(input)),
        }
        Typed::Nothing
    }

    fn words(&mut self) -> Result<Vec<String>> {
        let line = self.editor.text().trim().to_owned();
        self.history.retain(|earlier| *earlier != line);
        self.history.extend((!line.is_empty()).then(|| line.clone()));
        if words::entries(&line).count() > 1 {
            refuse!(
                Usage,
                "this is more than one line",
                "Run one at a time. A campaign's commands can also go in a file, for: run FILE"
            );
        }
        words::command(&line)
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back.min(self.history.len());
        let line = self.history.get(self.history.len() - self.recalled);
        self.editor = Editor::with(line.cloned().unwrap_or_default());
    }

    fn complete(&mut self, options: Options) {
        let text = self.editor.text();
        let closed = words::command(text).map(|words| (words, text.ends_with(' ')));
        let Ok((mut typed, is_between)) =
            closed.or_else(|_| words::command(&format!("{text}\"")).map(|words| (words, false)))
        else {
            return;
        };
        typed.extend((is_between || typed.is_empty()).then(String::new));
        let candidates = completion::candidates(&typed, options);
        let shared = |a: String, b: &String| {
            a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
        };
        let Some(first) = candidates.first() else { return };
        let start: String = candidates.iter().fold(first.clone(), shared);
        if candidates.len() > 1 {
            self.below.line(join(&candidates, "  "));
        }
        if typed.pop().is_some_and(|last| last.len() < start.len() || candidates.len() == 1) {
            let is_whole = candidates.len() == 1 && !start.ends_with('/');
            typed.push(start);
            let line = join(typed.iter().map(|word| words::quoted(word)), " ");
            self.editor = Editor::with(if is_whole { line + " " } else { line });
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let inner = look::panel(frame, area, "Command", "");
        let [prompt, field] =
            inner.layout(&Layout::horizontal([Constraint::Length(8), Constraint::Fill(1)]));
        let rows = look::cells(self.editor.rows(field.width).0.len()).min(inner.height / 2 + 1);
        look::show(frame, prompt, vec![Line::styled("$ coven", KEY)]);
        self.editor.draw(frame, Rect { height: rows.min(field.height), ..field });
        if self.is_selected {
            self.editor.highlight(frame, Rect { height: 1, ..field });
        }
        let [_, below] =
            inner.layout(&Layout::vertical([Constraint::Length(rows + 1), Constraint::Fill(1)]));
        let mut lines = look::lines(&self.below, below.width);
        if lines.is_empty() {
            let advice =
                self.advice.as_deref().unwrap_or("Any command, as in a shell. `help` lists them.");
            lines.extend(advice.lines().map(|line| Line::styled(line.to_owned(), FAINT)));
        }
        look::show(frame, below, look::at_most(lines, below.height));
    }

    pub fn keys() -> Vec<look::KeyHint> {
        let keys = [("Enter", "run"), ("Tab", "complete"), ("↑↓", "earlier ones"), ("Esc", "back")];
        keys.map(|(key, does)| look::key(key, does)).into()
    }
}

/// The prompt has the program's name already.
fn after_the_prompt(line: &str) -> &str {
    let line = line.trim_start();
    let line = line.strip_prefix("$ ").unwrap_or(line);
    line.strip_prefix("coven ").unwrap_or(line)
}
