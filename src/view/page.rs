//! What a person reads, as styled blocks. It is laid out last, for a shell or for a screen.

use crate::base::Remedy;

/// Only ever a stress on what the words already say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Title,
    Faint,
    Good,
    Bad,
    Notice,
    Command,
}

#[derive(Clone, Default, PartialEq)]
pub struct Page {
    pub(super) blocks: Vec<Block>,
    pub(super) fits_screen: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Block {
    /// Wrapped, with `label` before the first line and `indent` spaces before the rest.
    Text {
        tone: Tone,
        label: String,
        indent: usize,
        text: String,
    },
    Cut(Tone, String),
    Command {
        label: String,
        command: String,
    },
    Verbatim(String),
    Grid(Grid),
    Inset {
        mark: &'static str,
        most_lines: usize,
        page: Page,
    },
    Next(Vec<Remedy>),
    Hint(Tone, &'static str, Remedy),
}

/// Aligned columns. A heading that ends in `>` is over numbers, one that ends in `~` over text
/// that may wrap.
#[derive(Clone, PartialEq)]
pub struct Grid {
    pub(super) headings: Vec<&'static str>,
    pub(super) rows: Vec<(Tone, Vec<String>)>,
    pub(super) wraps: bool,
}

impl Grid {
    pub fn new(headings: &[&'static str]) -> Self {
        Self { headings: headings.to_vec(), rows: Vec::new(), wraps: true }
    }

    /// Text that would wrap is cut instead, so that a row is a line.
    pub fn a_line_a_row(self) -> Self {
        Self { wraps: false, ..self }
    }

    pub fn row(&mut self, cells: impl Into<Vec<String>>) {
        self.toned_row(Tone::Plain, cells);
    }

    pub fn toned_row(&mut self, tone: Tone, cells: impl Into<Vec<String>>) {
        self.rows.push((tone, cells.into()));
    }
}

impl Page {
    pub fn of(write: impl FnOnce(&mut Self)) -> Self {
        let mut page = Self::default();
        write(&mut page);
        page
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Keeps the page to a screen's width, even in a pipe.
    pub fn fit_screen(&mut self) {
        self.fits_screen = true;
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.toned(Tone::Plain, text);
    }

    pub fn blank(&mut self) {
        self.line("");
    }

    pub fn toned(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.text(tone, "", 2, text.as_ref());
    }

    /// A line that belongs to the one above.
    pub fn item(&mut self, text: impl AsRef<str>) {
        self.text(Tone::Plain, "  ", 4, text.as_ref());
    }

    /// `text` beside a label, and lined up under itself.
    pub fn labelled(&mut self, tone: Tone, label: &str, text: impl AsRef<str>) {
        self.text(tone, label, label.chars().count(), text.as_ref());
    }

    fn text(&mut self, tone: Tone, label: &str, indent: usize, text: &str) {
        self.blocks.push(Block::Text { tone, label: label.into(), indent, text: text.into() });
    }

    /// Exactly one line of the screen.
    pub fn cut(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.blocks.push(Block::Cut(tone, text.as_ref().into()));
    }

    /// A shell never wraps it, so that it can be pasted.
    pub fn command(&mut self, label: impl Into<String>, command: impl Into<String>) {
        self.blocks.push(Block::Command { label: label.into(), command: command.into() });
    }

    /// Text that has a layout of its own.
    pub fn verbatim(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Verbatim(text.into()));
    }

    pub fn grid(&mut self, grid: Grid) {
        self.blocks.push(Block::Grid(grid));
    }

    pub fn append(&mut self, page: Self) {
        self.inset("", usize::MAX, page);
    }

    /// At most so many lines of another page, each after `mark`.
    pub fn inset(&mut self, mark: &'static str, most_lines: usize, page: Self) {
        self.blocks.push(Block::Inset { mark, most_lines, page });
    }

    pub fn notes(&mut self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.labelled(Tone::Notice, "note: ", warning));
    }

    /// Each block as a page of its own, so that some can be left out whole.
    pub fn paragraphs(self) -> impl Iterator<Item = Self> {
        self.blocks.into_iter().map(|block| Self { blocks: vec![block], ..Self::default() })
    }

    pub fn dry_run(&mut self) {
        self.toned(Tone::Notice, "Dry run: nothing was changed.");
    }

    /// What could be done next, likeliest first.
    pub fn next(&mut self, moves: impl IntoIterator<Item = impl Into<Remedy>>) {
        self.blocks.push(Block::Next(moves.into_iter().map(Into::into).collect()));
    }

    /// Something else that may help, and how to do it.
    pub fn hint(&mut self, remedy: impl Into<Remedy>) {
        self.remedy(Tone::Faint, "", remedy.into());
    }

    pub(super) fn remedy(&mut self, tone: Tone, label: &'static str, remedy: Remedy) {
        self.blocks.push(Block::Hint(tone, label, remedy));
    }
}
