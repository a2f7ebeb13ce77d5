//! The options of every `print` command, and the writing of its file.

use crate::base::Result;
use crate::command::output::check_file;
use crate::command::{Context, Reply};
use crate::print::{Paper, Press, Theme};
use crate::store::files::Staged;
use crate::view::printing::Printed;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

/// In millimetres. A printer that is further off has another fault.
const MOST_OFFSET: f32 = 10.0;

#[derive(clap::Args)]
pub struct PdfFile {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE.pdf")]
    output: PathBuf,
    /// Black lines that spare ink, or full colour
    #[arg(long, default_value = "ink", ignore_case = true, value_parser = theme())]
    pub theme: Theme,
    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["a4", "letter"]).map(paper))]
    paper: Paper,
    /// Add a page of backs after each, to print two-sided on the long edge
    #[arg(long)]
    backs: bool,
    /// Move the backs so many millimetres right and down, as in 0.5,-1
    #[arg(long, value_name = "X,Y", requires = "backs", allow_hyphen_values = true)]
    #[arg(value_parser = offset)]
    back_offset: Option<(f32, f32)>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

/// What a PDF holds, for its title and for the reply.
pub struct Contents<'a> {
    pub title: &'a str,
    pub cards: u32,
    pub seed: Option<&'a str>,
}

impl<'a> Contents<'a> {
    pub fn without_cards(title: &'a str) -> Self {
        Self { title, cards: 0, seed: None }
    }
}

pub fn theme() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new([
        PossibleValue::new("ink"),
        PossibleValue::new("colour").alias("color"),
    ])
    .map(|typed| if typed.eq_ignore_ascii_case("ink") { Theme::Ink } else { Theme::Colour })
}

fn paper(typed: String) -> Paper {
    if typed.eq_ignore_ascii_case("letter") { Paper::Letter } else { Paper::A4 }
}

fn offset(typed: &str) -> Result<(f32, f32), String> {
    let read = |millimetres: &str| {
        millimetres.trim().parse::<f32>().ok().filter(|by| by.abs() <= MOST_OFFSET)
    };
    let pair = typed.split_once(',').and_then(|(right, down)| read(right).zip(read(down)));
    pair.ok_or(format!("write two numbers from -{MOST_OFFSET} to {MOST_OFFSET}, as in 0.5,-1"))
}

impl PdfFile {
    pub fn one_sided(mut self, context: &mut Context) -> Self {
        if std::mem::take(&mut self.backs) {
            context.warnings.push("these pages have no backs".to_owned());
        }
        self
    }

    pub fn write(
        &self,
        context: &mut Context,
        Contents { title, cards, seed }: Contents<'_>,
        draw: impl FnOnce(&mut Press<'_>),
    ) -> Result<Reply> {
        check_file(&self.output, "pdf", self.force)?;
        let bar = context.progress(cards.into(), "cards");
        let progress = |done: usize| bar(done as u64);
        let backs = self.backs.then(|| self.back_offset.unwrap_or_default());
        let mut press = Press::new(title, self.paper, self.theme, backs, &progress)?;
        draw(&mut press);
        let printed = press.finish()?;
        if !context.options.dry_run {
            Staged::new(&self.output, &printed.bytes)?.replace()?;
        }
        context.warnings.extend(printed.warnings);
        if self.output.extension().is_none() {
            context
                .warnings
                .push("its name lacks .pdf, so a double click may not open it".to_owned());
        }
        let (file, pages) = (Some(self.output.display().to_string()), printed.pages);
        Ok(context.changed(&Printed { file, pages, cards, seed, two_sided: self.backs }))
    }
}
