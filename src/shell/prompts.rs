//! Asking for what a command lacks, a question at a time.
//!
//! Choices are listed and typed by name, as in a command. dialoguer's lists would take letters for
//! commands, and cannot tell two items apart that read alike.

use super::output::Output;
use crate::base::text::{capitalised, harmless, shortened};
use crate::base::{Code, Error, Result};
use crate::campaign::ideas::IdeaSource;
use crate::campaign::{Campaign, Move};
use crate::command::{Context, Missing, Parsed, Parser, Reply, execute, spelled, words};
use crate::dice::fresh_seed;
use crate::form::{Answers, Choice, Field, Kind, Need, Offer, TownForm};
use crate::import;
use crate::view::campaign::card_grid;
use crate::view::{Grid, Narrated, Page, Tone, refusal};
use crate::workspace::preview;
use dialoguer::Input;
use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};

/// Rows of cards to show above a question.
const CARD_ROWS: usize = 9;

pub struct Prompts<'a> {
    output: &'a Output,
    theme: Box<dyn Theme>,
}

pub(super) fn cancelled() -> Error {
    error!(Cancelled, "cancelled", "Nothing was changed.")
}

impl<'a> Prompts<'a> {
    pub fn new(output: &'a Output) -> Self {
        // Nothing is saved until the last answer, so Ctrl-C may simply leave.
        ctrlc::set_handler(|| {
            console::Term::stderr().write_line("").ok();
            std::process::exit(1);
        })
        .ok();
        console::set_colors_enabled_stderr(output.side.colour);
        let theme: Box<dyn Theme> = if output.side.colour {
            Box::new(ColorfulTheme::default())
        } else {
            Box::new(SimpleTheme)
        };
        Self { output, theme }
    }

    /// Asks for the rest of `words`, and runs them. `error` stands if there is nothing to ask.
    pub fn complete(&self, words: &[String], error: Error, context: &mut Context) -> Result<Reply> {
        let so_far = Parser::so_far(words)?;
        context.options = so_far.options;
        if let Some(form) = so_far.form {
            context.options =
                context.options.clone().pinned::<Campaign>(&context.path::<Campaign>()?);
            let town = context.campaign()?;
            let filled = form.fill(&town, &so_far.answers);
            // A missing flag can make its value look like a mistaken card, so both are told.
            if filled.fields.iter().any(|field| field.problem.is_some())
                && !so_far.missing.is_empty()
            {
                let text = format!("{}. Enter alone leaves.", capitalised(&error.message));
                self.output.aside(&Page::of(|page| page.toned(Tone::Notice, text)));
            }
            if filled.reads_all(&so_far.answers) {
                return self.run_form(form, &town, so_far.answers, context);
            }
            // It stopped short of an argument that was given, which must not be dropped.
            let problems = filled.fields.into_iter().filter_map(|field| field.problem);
            filled.refusal.into_iter().chain(problems).next().map_or(Ok(()), Err)?;
        }
        if so_far.missing.is_empty() {
            return Err(error);
        }
        if so_far.amends {
            context.path::<Campaign>()?;
        }
        let values = so_far.missing.into_iter().map(|missing| self.argument(words, missing));
        match Parser::supplied(words, &values.collect::<Result<Vec<_>>>()?)? {
            Parsed::Line(line) => execute(line, context),
            _ => Err(error),
        }
    }

    /// Asks until the answer is one that the argument takes.
    fn argument(&self, words: &[String], mut missing: Missing) -> Result<(Missing, Vec<String>)> {
        loop {
            let typed = missing.completed(self.line(&missing.question)?);
            let values = if missing.is_list { words::split(&typed)? } else { vec![typed] };
            if values.concat().is_empty() {
                return Err(cancelled());
            }
            let answer = (missing, values);
            match Parser::check(words, &answer) {
                Ok(()) => return Ok(answer),
                Err(error) => self.output.aside(&refusal(&error.with_hint("Enter alone leaves."))),
            }
            missing = answer.0;
        }
    }

    fn run_form(
        &self,
        form: &TownForm,
        town: &Campaign,
        answers: Answers,
        context: &mut Context,
    ) -> Result<Reply> {
        let mut page = Page::default();
        let moves = self.moves(form, town, answers)?;
        if context.options.dry_run {
            Campaign::narrate(&preview(town, &moves)?.1, &mut page);
            page.dry_run();
            return Ok(Reply::Page(page));
        }
        for (at, chosen) in moves.iter().enumerate() {
            context.words = spelled(chosen).line();
            page.command("$ ", spelled(chosen).command());
            let reply = context.make_and_report(
                |_| Ok(chosen.clone()),
                |context, mut changed| {
                    changed.outlook &= at + 1 == moves.len();
                    context.changed(&changed)
                },
            );
            page.append(reply?.kept()?.0);
        }
        Ok(Reply::Page(page))
    }

    /// Asks until the rules would take the form's moves.
    fn moves(&self, form: &TownForm, town: &Campaign, mut answers: Answers) -> Result<Vec<Move>> {
        let (mut last_asked, mut notes_shown) = (None::<String>, Vec::new());
        loop {
            let filled = form.fill(town, &answers);
            if let Some(refusal) = filled.refusal {
                return Err(refusal);
            }
            let previewed = filled.outcome.as_ref().map(|moves| preview(town, moves));
            let is_due =
                |f: &&Field| f.is_wanting() || (f.need != Need::Extra && !answers.has(&f.key));
            let due = filled.fields.iter().find(is_due);
            let mut page = Page::default();
            let field = match (due, previewed) {
                (None, Some(Ok(_))) => return filled.outcome.ok_or_else(cancelled),
                (None, None) => return Err(cancelled()),
                (Some(field), Some(Ok((_, events)))) if field.follows_preview => {
                    Campaign::narrate(&events, &mut page);
                    field
                }
                (Some(field), _) if !field.follows_preview || field.problem.is_some() => field,
                (_, Some(Err(error))) => {
                    // The last answer is the likeliest to be at fault, so it is asked for again.
                    let Some(key) = &last_asked else { return Err(error) };
                    if matches!(error.code, Code::Pending | Code::Over | Code::NotStarted) {
                        return Err(error);
                    }
                    self.output.aside(&refusal(&error));
                    answers.forget(key);
                    last_asked = None;
                    continue;
                }
                (Some(field), _) => field,
            };
            for note in filled.notes.iter().filter(|note| !notes_shown.contains(*note)) {
                page.toned(Tone::Notice, note);
            }
            notes_shown.clone_from(&filled.notes);
            self.output.aside(&page);
            let mut answer = self.ask(field, town)?;
            if offers_ideas(field) && answer == ["?"] {
                answer = vec![self.idea(field, town, &mut answers)?];
            }
            answers.set(&field.key, answer);
            last_asked = Some(field.key.clone());
        }
    }

    fn ask(&self, field: &Field, town: &Campaign) -> Result<Vec<String>> {
        let mut page = Page::default();
        match &field.kind {
            _ if field.problem.is_some() => {
                page = field.problem.as_ref().map(refusal).unwrap_or_default()
            }
            Kind::One(choices) | Kind::Several(choices) => page.grid(listing(choices)),
            Kind::Cards { among, .. } => {
                let cards: Vec<_> =
                    among.iter().filter_map(|id| Some((*id, town.cards.get(id)?))).collect();
                page.grid(card_grid(&cards, CARD_ROWS));
                page.toned(Tone::Faint, "Type a count (2w 1r), numbers, or words from a card.");
            }
            _ => {}
        }
        if offers_ideas(field) {
            page.toned(Tone::Faint, "Type ? for ideas.");
        }
        if !field.help.is_empty() {
            page.toned(Tone::Faint, &field.help);
        }
        self.output.aside(&page);

        let on_enter = match (&field.kind, field.need) {
            // The first of several is no likelier to be meant than the others.
            (Kind::One(choices), _) if field.problem.is_none() && choices.len() == 1 => {
                shortened(&field.value, 30)
            }
            _ if !field.present.is_empty() => shortened(&field.present, 30),
            _ if field.usual.is_some() => field.usual.clone().unwrap_or_default(),
            (_, Need::Required) => String::new(),
            _ => "none".to_owned(),
        };
        let commas = if matches!(field.kind, Kind::Several(_)) { ", with commas" } else { "" };
        let prompt = match on_enter.as_str() {
            "" => format!("{}{commas}", field.label),
            usual => format!("{}{commas} [{usual}]", field.label),
        };
        let typed = self.line(&prompt)?;
        if typed.is_empty() && on_enter.is_empty() {
            return Err(cancelled());
        }
        Ok(match &field.kind {
            Kind::One(choices) => vec![by_place(choices, &typed)],
            Kind::Several(choices) => typed.split(',').map(|one| by_place(choices, one)).collect(),
            Kind::Lines => self.more_lines(&field.label, typed)?,
            _ if typed.is_empty() => Vec::new(),
            _ => vec![typed],
        })
    }

    /// Offers ideas until one is chosen, or something else is typed.
    fn idea(&self, field: &Field, town: &Campaign, answers: &mut Answers) -> Result<String> {
        let tables = import::tables::usual()?;
        loop {
            let offers = field.offers(&IdeaSource {
                tables: &tables,
                campaign: Some(town),
                seed: &fresh_seed(),
            });
            let mut grid = Grid::new(&[">", "~", ""]);
            for (place, offer) in (1..).zip(&offers) {
                let note = if offer.is_prepared { "prepared" } else { "" };
                grid.row([format!("  {place}"), offer.label.clone(), note.to_owned()]);
            }
            self.output.aside(&Page::of(|page| page.grid(grid)));
            let typed =
                self.line(&format!("{} [a number, your own, or ? for more]", field.label))?;
            let place = typed.parse::<usize>().ok().and_then(|place| place.checked_sub(1));
            if let Some(Offer { text, others, .. }) = place.and_then(|at| offers.get(at)) {
                for (key, answer) in others {
                    if !answers.has(key) {
                        answers.set(key, vec![answer.clone()]);
                    }
                }
                return Ok(text.clone());
            }
            if typed != "?" {
                return Ok(typed);
            }
        }
    }

    fn more_lines(&self, label: &str, mut typed: String) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        while !typed.is_empty() {
            lines.push(typed);
            typed = self.line(&format!("{label} [no more]"))?;
        }
        Ok(lines)
    }

    fn line(&self, prompt: &str) -> Result<String> {
        let input = Input::<String>::with_theme(&*self.theme).with_prompt(harmless(prompt));
        let typed = input.allow_empty(true).interact_text().map_err(|_| cancelled())?;
        Ok(typed.trim().to_owned())
    }
}

fn offers_ideas(field: &Field) -> bool {
    field.kind == Kind::Text && field.ideas.is_some()
}

fn listing(choices: &[Choice]) -> Grid {
    let mut grid = Grid::new(&[">", "~", "~"]);
    for (place, choice) in (1..).zip(choices) {
        grid.row([format!("  {place}"), choice.label.clone(), choice.note.clone()]);
    }
    grid
}

/// A number is a place in the listing.
fn by_place(choices: &[Choice], typed: &str) -> String {
    let place = typed.trim().parse::<usize>().ok().and_then(|place| place.checked_sub(1));
    place.and_then(|at| choices.get(at)).map_or(typed, |choice| &choice.id).to_owned()
}
