//! `coven note` and `coven notes`.

use crate::base::Result;
use crate::campaign::Move;
use crate::command::arguments::{Asks, ViewArg, example};
use crate::command::{Context, Reply};
use crate::form::story;
use crate::view::Tone;
use crate::view::campaign as view;
use clap::ArgGroup;

/// Write a note into the story
#[derive(clap::Args)]
#[command(after_help = example("note \"The vicar knows\" --secret"))]
#[command(add = Asks(&story::NOTE))]
pub struct Note {
    /// What to remember
    text: String,
    /// Keep it out of the players' views
    #[arg(long)]
    secret: bool,
}

/// List the notes, or change one
#[derive(clap::Args)]
#[command(after_help = example("notes"))]
pub struct Notes {
    #[command(subcommand)]
    command: Option<NoteCommand>,
    #[command(flatten)]
    view: ViewArg,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum NoteCommand {
    /// List the notes, as `notes` alone does
    #[command(after_help = example("notes list"))]
    List(ViewArg),
    /// Change a note
    #[command(after_help = example("notes edit 1 --text \"The verger knows\""))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    #[command(add = Asks(&story::EDIT_NOTE))]
    Edit {
        /// Which note: its number, or words from it
        note: String,
        /// What it says now
        #[arg(long, value_name = "TEXT", group = "change")]
        text: Option<String>,
        /// Keep it out of the players' views
        #[arg(long, group = "change", conflicts_with = "public")]
        secret: bool,
        /// Let the players see it
        #[arg(long, group = "change")]
        public: bool,
    },
    /// Take a note out of the story
    #[command(after_help = example("notes remove 1"))]
    #[command(add = Asks(&story::REMOVE_NOTE))]
    Remove {
        /// Which note: its number, or words from it
        note: String,
    },
}

impl Note {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        if ["list", "show", "edit", "remove"].contains(&self.text.as_str()) {
            let word = &self.text;
            context.warnings.push(format!(
                "\"{word}\" is written as a note; to list or change notes, use `coven notes`"
            ));
        }
        let mut reply =
            context.make(|_| Ok(Move::Note { text: self.text, secret: self.secret }))?;
        if let (Reply::Page(page), true) = (&mut reply, !self.secret && context.shows_outlook()) {
            page.toned(Tone::Faint, "The players can read it. --secret keeps a note from them.");
        }
        Ok(reply)
    }
}

impl Notes {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let command = match self.command {
            None => NoteCommand::List(self.view),
            Some(NoteCommand::List(view)) => NoteCommand::List(view.or(self.view)),
            Some(change) => self.view.must_be_absent().map(|()| change)?,
        };
        match command {
            NoteCommand::List(view) => Ok(context.show(&view::Notes::new(&context.view(&view)?))),
            NoteCommand::Edit { note, text, secret, public } => context.make(|town| {
                let secret = (secret || public).then_some(secret);
                Ok(Move::EditNote { note: town.find_note(&note)?, text, secret })
            }),
            NoteCommand::Remove { note } => {
                context.make(|town| Ok(Move::RemoveNote { note: town.find_note(&note)? }))
            }
        }
    }
}
