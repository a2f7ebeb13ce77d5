//! The top of the grammar. Each group of commands has its arguments in a file of its own.

use super::arguments::example;
use super::card_game::matches::MatchLine;
use super::input::EncodingArg;
use super::scriptable::Scriptable;
use super::{Options, files, history, printing};
use crate::base::Stored;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Written out, because clap cannot group commands. A test holds it to the list below.
pub const OVERVIEW: &str = "\
A game master's companion for the two tabletop games called Coven.

Usage: coven [OPTIONS] COMMAND …      coven COMMAND --help has an example

Begin here      demo (see a month) · table (run the evening) · watch (players')
Set up          new · list · use · rename · house-rules · player · card · start
Prepare         idea · town · prep · brief
Play a month    game · danger · crisis · act · claim · learn · month
Look            status · odds · forecast · find
The story       pact · note · notes · recap · end · epilogue
Put it right    undo · redo · log · amend · check · recover
Card game       booster · match · score · set · simulate
On paper        print · export
Script it       run · completions · man

Options:
{options}";

#[derive(clap::Parser)]
#[command(name = "coven", version)]
#[command(about = "A game master's companion for the two tabletop games called Coven")]
#[command(help_template = OVERVIEW, max_term_width = 100, args_override_self = false)]
pub struct Grammar {
    #[command(flatten)]
    pub options: Options,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play the example month in a new campaign, then deal boosters
    #[command(after_help = example("demo"))]
    Demo,
    /// Run the whole evening on one screen
    #[command(after_help = example("table"))]
    Table,
    /// Show the players' screen, which follows the campaign and has no secrets
    #[command(after_help = example("watch\nwatch --as Agnes"))]
    Watch {
        /// Also show this player's own cards
        #[arg(long = "as", value_name = "PLAYER|table", default_value = "table")]
        viewer: String,
    },
    #[command(flatten)]
    Scriptable(Box<Scriptable>),
    /// Choose the campaign that commands in this folder mean
    #[command(after_help = example("use \"Harrow's End\""))]
    Use(files::Use),
    /// Take back the last change, dice and all
    #[command(after_help = example("undo 2"))]
    Undo(history::Steps),
    /// Make an undone change again
    #[command(after_help = example("redo"))]
    Redo(history::Steps),
    /// List the steps so far with their numbers, oldest first
    #[command(after_help = example("log --last 5"))]
    Log(history::Log),
    /// Replace or drop a step of the past, and play the later ones again as their dice fell
    #[command(after_help = example(
        "amend 12 act Agnes 2w --crisis weir --outcome won
         amend 14 --drop
         amend 20-21 act Bram 1r --crisis fog --outcome won
         amend 8-9 danger roll --sixes 3 \";\" crisis add Fog --dice 3"
    ))]
    #[command(group(clap::ArgGroup::new("with").required(true)))]
    Amend {
        /// The step's number; `coven log` has them. Or a range, as in 20-21, for steps that go together
        #[arg(value_parser = steps)]
        step: RangeInclusive<u32>,
        /// The command to do in its place; several have ";" between them. The tool rolls the same dice, unless you give a result
        #[arg(value_name = "COMMAND", group = "with", trailing_var_arg = true)]
        instead: Vec<String>,
        /// Do nothing in its place
        #[arg(long, group = "with")]
        drop: bool,
    },
    /// List the faults of the campaign's file, each with its line
    #[command(after_help = example("check"))]
    Check,
    /// Bring back the last save, and keep the broken file beside it
    #[command(after_help = example("recover"))]
    Recover,
    Match(Box<MatchLine>),
    #[command(subcommand)]
    Print(Box<printing::Print>),
    #[command(subcommand)]
    Export(Box<printing::Export>),
    /// Run a script: a command a line, all or nothing, and one step of undo
    #[command(after_help = example("run campaigns/harrows-end.txt -c mine.toml"))]
    Run {
        /// The script, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        encoding: EncodingArg,
    },
    /// Print a script that completes commands, flags, players and crises
    #[command(after_help = example("completions bash"))]
    Completions {
        /// Which shell; its start-up file should load the script, as the manual's page on scripting shows
        #[arg(value_parser = ["bash", "zsh", "fish", "powershell", "elvish"])]
        shell: String,
    },
    /// Print the manual page, in roff
    #[command(after_help = example("man"))]
    Man,
}

fn steps(typed: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
    let range = first
        .parse()
        .ok()
        .zip(last.parse().ok())
        .filter(|(first, last)| (1..=*last).contains(first));
    range.map(|(first, last)| first..=last).ok_or("write a number from 1, or a range as in 20-21")
}

/// The commands that take over the terminal.
pub enum Screen {
    Table,
    /// With who is looking.
    Watch(String),
    Match,
}

impl Command {
    /// The kind of file of which it makes another the one in use, if it does.
    pub fn chooses(&self) -> Option<Stored> {
        match self {
            Self::Demo | Self::Use(_) => Some(Stored::Campaign),
            Self::Scriptable(command) if matches!(**command, Scriptable::New(_)) => {
                Some(Stored::Campaign)
            }
            Self::Match(line) if line.chooses() => Some(Stored::Match),
            _ => None,
        }
    }

    /// The player of a match whose cards it asks to see by name.
    pub fn match_viewer(&self) -> Option<&str> {
        if let Self::Match(line) = self { line.viewer() } else { None }
    }

    pub fn screen(&self) -> Option<Screen> {
        match self {
            Self::Table => Some(Screen::Table),
            Self::Watch { viewer } => Some(Screen::Watch(viewer.clone())),
            Self::Match(line) if line.is_play() => Some(Screen::Match),
            _ => None,
        }
    }
}
