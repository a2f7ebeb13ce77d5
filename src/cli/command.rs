//! The commands, and parsing words into one.

use super::campaign::{action, cards, danger, demo, game, players, reading, script, setup, story};
use super::card_game::{boosters, matches, sets, simulate};
use super::{Context, Reply, documents, interactive, printing, shell};
use crate::base::text::{capitalised, join};
use crate::base::{Error, Result};
use crate::campaign::Campaign;
use clap::builder::StyledStr;
use clap::error::ErrorKind;
use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches, Subcommand};

/// Written out, because clap cannot group commands. A test holds it to the list below.
const OVERVIEW: &str = "\
A game master's companion for the two tabletop games called Coven.

Usage: coven [OPTIONS] COMMAND …      coven COMMAND --help has an example

Begin here      demo (watch a month) · table (run the evening from menus)
Set up          new · list · use · house-rules · player · card · start
Play a month    game · danger · crisis · act · claim · learn · month
Look            status · odds · forecast · recap
Remember        pact · note
Put it right    undo · redo · log · check · recover
Card game       booster · match · score · set · simulate
On paper        print
Script it       run · completions · man

Options:
{options}";

#[derive(clap::Parser)]
#[command(
    name = "coven",
    version,
    about = "A game master's companion for the two tabletop games called Coven"
)]
#[command(help_template = OVERVIEW, max_term_width = 100, args_override_self = false)]
pub struct Line {
    /// The campaign, by name or path [env: COVEN_CAMPAIGN]
    #[arg(short, long, global = true, value_name = "NAME", display_order = 100)]
    pub campaign: Option<String>,
    /// For `-m` before the word `match`, whose own help tells of it.
    #[arg(short = 'm', long = "match", hide = true)]
    pub which_match: Option<String>,
    /// Answer with one JSON object
    #[arg(long, global = true, display_order = 101)]
    pub json: bool,
    /// Say what would happen, and change nothing
    #[arg(short = 'n', long, global = true, display_order = 102)]
    pub dry_run: bool,
    /// Use colour: auto, always or never
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        hide_possible_values = true,
        display_order = 103
    )]
    pub color: Option<ColorChoice>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Demo(demo::Demo),
    Table(interactive::Table),
    New(setup::New),
    List(setup::List),
    /// Choose the campaign that commands in this folder mean
    #[command(after_help = example("use \"Harrow's End\""))]
    Use(documents::Use),
    HouseRules(setup::HouseRules),
    #[command(subcommand)]
    Player(players::Player),
    #[command(subcommand)]
    Card(cards::Card),
    Start(setup::Start),
    #[command(subcommand)]
    Game(game::Game),
    #[command(subcommand)]
    Danger(danger::Danger),
    #[command(subcommand)]
    Crisis(danger::Crisis),
    Act(action::Act),
    Claim(action::Claim),
    Learn(action::Learn),
    #[command(subcommand)]
    Month(story::Month),
    Status(reading::Status),
    Odds(reading::Odds),
    Forecast(reading::Forecast),
    Recap(reading::Recap),
    #[command(subcommand)]
    Pact(story::Pact),
    Note(story::Note),
    /// Take back the last change, dice and all
    #[command(after_help = example("undo 2"))]
    Undo(documents::Steps),
    /// Make an undone change again
    #[command(after_help = example("redo"))]
    Redo(documents::Steps),
    /// List the changes so far, oldest first
    #[command(after_help = example("log --last 5"))]
    Log(documents::Log),
    /// List the faults of the campaign's file, each with its line
    #[command(after_help = example("check"))]
    Check,
    /// Bring back the last save, and keep the broken file beside it
    #[command(after_help = example("recover"))]
    Recover,
    Booster(boosters::Booster),
    Match(matches::MatchLine),
    Score(sets::Score),
    #[command(subcommand)]
    Set(sets::SetCommand),
    Simulate(simulate::Simulate),
    #[command(subcommand)]
    Print(printing::Print),
    Run(script::Run),
    Completions(shell::Completions),
    Man(shell::Man),
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Demo(command) => command.run(context),
            Self::Table(command) => command.run(context),
            Self::New(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Use(command) => command.run::<Campaign>(context),
            Self::HouseRules(command) => command.run(context),
            Self::Player(command) => command.run(context),
            Self::Card(command) => command.run(context),
            Self::Start(command) => command.run(context),
            Self::Game(command) => command.run(context),
            Self::Danger(command) => command.run(context),
            Self::Crisis(command) => command.run(context),
            Self::Act(command) => command.run(context),
            Self::Claim(command) => command.run(context),
            Self::Learn(command) => command.run(context),
            Self::Month(command) => command.run(context),
            Self::Status(command) => command.run(context),
            Self::Odds(command) => command.run(context),
            Self::Forecast(command) => command.run(context),
            Self::Recap(command) => command.run(context),
            Self::Pact(command) => command.run(context),
            Self::Note(command) => command.run(context),
            Self::Undo(steps) => steps.undo(context, &context.campaign_store()?),
            Self::Redo(steps) => steps.redo(context, &context.campaign_store()?),
            Self::Log(command) => command.run(context, &context.campaign_store()?),
            Self::Check => documents::check(context, &context.campaign_store()?),
            Self::Recover => documents::recover(context, &context.campaign_store()?),
            Self::Booster(command) => command.run(context),
            Self::Match(command) => command.run(context),
            Self::Score(command) => command.run(context),
            Self::Set(command) => command.run(context),
            Self::Simulate(command) => command.run(context),
            Self::Print(command) => command.run(context),
            Self::Run(command) => command.run(context),
            Self::Completions(command) => command.run(context),
            Self::Man(command) => command.run(context),
        }
    }

    /// Whether it reads or changes anything that a script could not take back with the rest.
    pub fn reaches_outside_a_script(&self) -> bool {
        matches!(
            self,
            Self::Demo(_)
                | Self::Table(_)
                | Self::Use(_)
                | Self::Undo(_)
                | Self::Redo(_)
                | Self::Log(_)
                | Self::Check
                | Self::Recover
                | Self::Match(_)
                | Self::Print(_)
                | Self::Run(_)
                | Self::Completions(_)
                | Self::Man(_)
        )
    }
}

/// The end of a command's help. Each line of `lines` is an example.
pub fn example(lines: &str) -> String {
    format!(
        "Example:\n{}",
        join(lines.lines().map(|line| format!("  coven {}", line.trim())), "\n")
    )
}

/// Built once, and used for every line of a script or an evening.
pub struct Parser(pub clap::Command);

pub enum Parsed {
    Line(Box<Line>),
    Help(StyledStr),
    /// An argument is missing, which could be asked for.
    Incomplete(Error),
}

impl Parser {
    pub fn new() -> Self {
        Self(Line::command().no_binary_name(true).bin_name("coven"))
    }

    pub fn parse(&mut self, words: &[String]) -> Result<Parsed> {
        let parsed = self
            .0
            .try_get_matches_from_mut(words)
            .and_then(|mut matches| Line::from_arg_matches_mut(&mut matches));
        let error = match parsed {
            Ok(line) => return Ok(Parsed::Line(Box::new(line))),
            Err(error) => error,
        };
        match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Ok(Parsed::Help(error.render())),
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                let help = error.render();
                Err(error!(Usage, "a command is missing", "{help}"))
            }
            ErrorKind::MissingRequiredArgument => {
                let (error, command) = (usage_error(&error), self.so_far(words));
                let example = command.and_then(|(_, command, _)| command.get_after_help().cloned());
                let hint = example.map_or(error.hint.clone(), |example| example.to_string());
                Ok(Parsed::Incomplete(error.with_hint(hint)))
            }
            _ => Err(usage_error(&error)),
        }
    }

    /// The names of the command in `words`, its arguments, and those that have been given.
    pub fn so_far(&self, words: &[String]) -> Option<(String, clap::Command, ArgMatches)> {
        let mut command = Self::new().0.ignore_errors(true);
        let mut matches = command.try_get_matches_from_mut(words).ok()?;
        let mut names = Vec::new();
        while let Some((name, inner)) = matches.remove_subcommand() {
            (command, matches) = (command.find_subcommand(&name)?.clone(), inner);
            names.push(name);
        }
        Some((names.join(" "), command, matches))
    }
}

/// clap's first paragraph is the cause; its tips and usage are the hint.
fn usage_error(error: &clap::Error) -> Error {
    let text = error.render().to_string();
    let (cause, rest) = text.split_once("\n\n").unwrap_or((&text, ""));
    let cause = join(cause.trim_start_matches("error: ").split_whitespace(), " ");
    let cause = cause.replace("number would be zero for non-zero type", "it must be 1 or more");
    let lines = rest.lines().map(|line| capitalised(line.trim().trim_start_matches("tip: ")));
    let hint = join(lines.filter(|line| !line.is_empty()), "\n");
    error!(Usage, "{cause}", "{hint}")
}

#[cfg(test)]
mod tests;
