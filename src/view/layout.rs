//! A page into lines. Everything that a person reads goes through here, so this is where users'
//! text is made harmless.

use super::page::Block;
use super::{Grid, Page, Tone};
use crate::base::Remedy;
use crate::base::text::{counted, harmless, shortened};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Row, Table};
use textwrap::{Options, WordSplitter};

/// For what must fit a screen, where there is none to measure.
const USUAL_WIDTH: usize = 80;

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
}

/// A remedy in words.
pub enum Advice {
    /// What it is for, and a whole command. Capitals stand for what is left to fill in.
    Command(&'static str, String),
    Sentence(String),
}

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    /// `None` for a pipe, where a line is best left whole.
    pub width: Option<usize>,
    /// A screen has no lines longer than itself, and is not pasted from.
    pub wraps_commands: bool,
    /// How remedies are worded here, if they are.
    pub advice: &'a dyn Fn(&Remedy) -> Option<Advice>,
}

impl Layout<'_> {
    pub fn lines(self, page: &Page) -> Vec<Line> {
        let width = self.width.or(page.fits_screen.then_some(USUAL_WIDTH));
        page.blocks.iter().flat_map(|block| Self { width, ..self }.block(block)).collect()
    }

    fn block(self, block: &Block) -> Vec<Line> {
        match block {
            Block::Text { tone, label, indent, text } => self.wrapped(*tone, label, *indent, text),
            Block::Cut(tone, text) => {
                as_lines(*tone, &shortened(text, self.width.unwrap_or(USUAL_WIDTH)))
            }
            Block::Command { label, command } => self.command(Tone::Command, label, command),
            Block::Verbatim(text) => as_lines(Tone::Plain, text.trim_end_matches('\n')),
            Block::Grid(grid) => self.grid(grid),
            Block::Inset { mark, most_lines, page } => self.inset(mark, *most_lines, page),
            Block::Next(moves) => {
                let each = moves.iter().filter_map(self.advice).zip(next_labels());
                each.flat_map(|(advice, label)| match advice {
                    Advice::Command(_, command) => self.command(Tone::Command, label, &command),
                    Advice::Sentence(text) => self.wrapped(Tone::Command, label, 9, &text),
                })
                .collect()
            }
            Block::Hint(tone, label, remedy) => match (self.advice)(remedy) {
                Some(Advice::Command(lead, command)) => {
                    self.command(*tone, label, &format!("{lead}: {command}"))
                }
                Some(Advice::Sentence(text)) => self.wrapped(*tone, label, label.len(), &text),
                None => Vec::new(),
            },
        }
    }

    fn wrapped(self, tone: Tone, label: &str, indent: usize, text: &str) -> Vec<Line> {
        let (indent, text) = (" ".repeat(indent), printable(text));
        let mut lines = Vec::new();
        for line in text.split('\n') {
            // An item of a list hangs, so that it is seen where the next begins.
            let hanging =
                if line.starts_with("  ") { format!("{indent}    ") } else { indent.clone() };
            let options = Options::new(self.width.unwrap_or(usize::MAX))
                .initial_indent(if lines.is_empty() { label } else { &indent })
                .subsequent_indent(&hanging)
                .word_splitter(WordSplitter::NoHyphenation);
            let wrapped = textwrap::wrap(line, options).into_iter();
            lines.extend(wrapped.map(|text| Line { tone, text: text.into_owned() }));
        }
        lines
    }

    fn command(self, tone: Tone, label: &str, command: &str) -> Vec<Line> {
        if self.wraps_commands {
            self.wrapped(tone, label, label.chars().count(), command)
        } else {
            as_lines(tone, &format!("{label}{command}"))
        }
    }

    fn inset(self, mark: &str, most_lines: usize, page: &Page) -> Vec<Line> {
        let width = self.width.map(|width| width.saturating_sub(mark.chars().count()));
        let mut lines = Self { width, ..self }.lines(page);
        if lines.len() > most_lines {
            let more = counted(lines.split_off(most_lines).len(), "more line");
            lines.push(Line { tone: Tone::Faint, text: more });
        }
        let marked = lines.iter_mut().filter(|line| !line.text.is_empty());
        marked.for_each(|line| line.text.insert_str(0, mark));
        lines
    }

    fn grid(self, grid: &Grid) -> Vec<Line> {
        let titles = grid.headings.iter().map(|heading| heading.trim_end_matches(['>', '~']));
        let titles = (Tone::Faint, titles.map(str::to_owned).collect::<Vec<_>>());
        let has_titles = titles.1.iter().any(|title| !title.is_empty());
        let rows = has_titles.then_some(&titles).into_iter().chain(&grid.rows);

        let mut table = Table::new();
        table.load_style(comfy_table::presets::NOTHING).set_truncation_indicator("…");
        if let Some(width) = self.width {
            let width = u16::try_from(width.saturating_add(1)).unwrap_or(u16::MAX);
            table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
        }
        // A first column marks the line on which each row begins, so that it can be given its tone.
        for (_, cells) in rows.clone() {
            let mut row = Row::from(
                [">".to_owned()].into_iter().chain(cells.iter().map(|cell| printable(cell))),
            );
            if !grid.wraps {
                row.max_height(1);
            }
            table.add_row(row);
        }
        let headings = [""].iter().chain(&grid.headings);
        for (at, (column, heading)) in table.column_iter_mut().zip(headings).enumerate() {
            column.set_padding((0, if at == 0 || at == grid.headings.len() { 0 } else { 2 }));
            if heading.ends_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
            if !heading.ends_with('~') {
                column.set_constraint(ColumnConstraint::ContentWidth);
            }
        }
        let (mut tones, mut tone) = (rows.map(|(tone, _)| *tone), Tone::Plain);
        let line = |line: String| {
            if line.starts_with('>') {
                tone = tones.next().unwrap_or(Tone::Plain);
            }
            Line { tone, text: line.get(1..).unwrap_or_default().trim_end().to_owned() }
        };
        table.lines().map(line).collect()
    }
}

/// What stands before the likeliest thing to do next, and before each other.
pub fn next_labels() -> impl Iterator<Item = &'static str> {
    ["Next:    "].into_iter().chain(std::iter::repeat("  or:    "))
}

fn printable(text: &str) -> String {
    harmless(text).replace('\t', " ")
}

fn as_lines(tone: Tone, text: &str) -> Vec<Line> {
    harmless(text).split('\n').map(|text| Line { tone, text: text.to_owned() }).collect()
}
