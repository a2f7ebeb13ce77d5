//! Text for a terminal. Everything that a person reads goes through here, so this is where users'
//! text is made harmless, lines are wrapped and colour is added.

use crate::base::text::{harmless, shortened};
use comfy_table::{
    Attribute, Cell, CellAlignment, Color, ColumnConstraint, ContentArrangement, Table,
};
use console::Style;
use textwrap::{Options, WordSplitter};

#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    pub colour: bool,
    /// `None` for a pipe, where a line is best left whole.
    pub width: Option<usize>,
}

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

pub struct Page {
    look: Look,
    text: String,
}

/// Aligned columns. A heading that ends in `>` is over numbers, one that ends in `~` over text
/// that may wrap.
pub struct Grid {
    headings: Vec<&'static str>,
    rows: Vec<(Tone, Vec<String>)>,
}

impl Grid {
    pub fn new(headings: &[&'static str]) -> Self {
        Self { headings: headings.to_vec(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl Into<Vec<String>>) {
        self.toned_row(Tone::Plain, cells);
    }

    pub fn toned_row(&mut self, tone: Tone, cells: impl Into<Vec<String>>) {
        self.rows.push((tone, cells.into()));
    }
}

impl Tone {
    fn style(self) -> Style {
        let style = Style::new().force_styling(true);
        match self {
            Self::Plain => style,
            Self::Title => style.bold(),
            Self::Faint => style.dim(),
            Self::Good => style.green().bold(),
            Self::Bad => style.red(),
            Self::Notice => style.yellow(),
            Self::Command => style.cyan(),
        }
    }

    fn cell(self, text: &str) -> Cell {
        let cell = Cell::new(printable(text));
        match self {
            Self::Plain => cell,
            Self::Title => cell.add_attribute(Attribute::Bold),
            Self::Faint => cell.add_attribute(Attribute::Dim),
            Self::Good => cell.fg(Color::DarkGreen),
            Self::Bad => cell.fg(Color::DarkRed),
            Self::Notice => cell.fg(Color::DarkYellow),
            Self::Command => cell.fg(Color::DarkCyan),
        }
    }
}

fn printable(text: &str) -> String {
    harmless(text).replace('\t', " ")
}

impl Page {
    pub fn new(look: Look) -> Self {
        Self { look, text: String::new() }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Keeps the rest of the page to a screen's width, even in a pipe.
    pub fn fit_screen(&mut self) -> usize {
        *self.look.width.get_or_insert(80)
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.toned(Tone::Plain, text);
    }

    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    pub fn toned(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.write(tone, "", "  ", text.as_ref());
    }

    /// A line that belongs to the one above.
    pub fn item(&mut self, text: impl AsRef<str>) {
        self.write(Tone::Plain, "  ", "    ", text.as_ref());
    }

    /// `text` beside a label, and lined up under itself.
    pub fn labelled(&mut self, tone: Tone, label: &str, text: impl AsRef<str>) {
        self.write(tone, label, &" ".repeat(label.chars().count()), text.as_ref());
    }

    /// Exactly one line of the screen.
    pub fn cut(&mut self, tone: Tone, text: impl AsRef<str>) {
        let line = shortened(text.as_ref(), self.fit_screen());
        self.push(tone, &line);
    }

    /// Text that another page made.
    pub fn append(&mut self, page: &str, indent: &str) {
        page.lines().for_each(|line| {
            self.text.extend([if line.is_empty() { "" } else { indent }, line, "\n"])
        });
    }

    /// A page to be appended with so much `indent`.
    pub fn inset(&self, indent: usize) -> Self {
        Self::new(Look {
            width: self.look.width.map(|width| width.saturating_sub(indent)),
            ..self.look
        })
    }

    fn write(&mut self, tone: Tone, first: &str, rest: &str, text: &str) {
        let options = Options::new(self.look.width.unwrap_or(usize::MAX))
            .initial_indent(first)
            .subsequent_indent(rest);
        for line in
            textwrap::wrap(&printable(text), options.word_splitter(WordSplitter::NoHyphenation))
        {
            self.push(tone, &line);
        }
    }

    fn push(&mut self, tone: Tone, line: &str) {
        if self.look.colour && tone != Tone::Plain {
            self.text += &tone.style().apply_to(line).to_string();
        } else {
            self.text += line;
        }
        self.text.push('\n');
    }

    pub fn grid(&mut self, grid: &Grid) {
        let mut table = Table::new();
        table.load_style(comfy_table::presets::NOTHING).force_no_tty().style_text_only();
        if self.look.colour {
            table.enforce_styling();
        }
        if let Some(width) = self.look.width {
            table
                .set_content_arrangement(ContentArrangement::Dynamic)
                .set_width(width.try_into().unwrap_or(u16::MAX));
        }
        let titles: Vec<&str> =
            grid.headings.iter().map(|heading| heading.trim_end_matches(['>', '~'])).collect();
        if titles.iter().any(|title| !title.is_empty()) {
            table.set_header(titles.iter().map(|title| Tone::Faint.cell(title)));
        }
        table.add_rows(
            grid.rows.iter().map(|(tone, cells)| cells.iter().map(|cell| tone.cell(cell))),
        );
        let last = grid.headings.len().saturating_sub(1);
        for (at, (column, heading)) in table.column_iter_mut().zip(&grid.headings).enumerate() {
            column.set_padding((0, if at == last { 0 } else { 2 }));
            if heading.ends_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
            if !heading.ends_with('~') {
                column.set_constraint(ColumnConstraint::ContentWidth);
            }
        }
        table.lines().for_each(|line| self.text.extend([line.trim_end(), "\n"]));
    }
}
