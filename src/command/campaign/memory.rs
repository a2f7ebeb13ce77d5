//! Looking back: `coven brief`, `find`, `notes` and `epilogue`.

use crate::base::Result;
use crate::campaign::Move;
use crate::command::arguments::{Asks, ViewArg, example};
use crate::command::{Context, Reply};
use crate::form::story;
use crate::view::campaign as view;
use clap::ArgGroup;

/// Show what the GM needs before an evening: last month, pacts, rules, secrets and prep
#[derive(clap::Args)]
#[command(after_help = example("brief"))]
pub struct Brief {
    #[command(flatten)]
    view: ViewArg,
}

/// Search everything that has a text: cards, crises, the town, pacts, rules, notes and prep
#[derive(clap::Args)]
#[command(after_help = example("find my voice"))]
pub struct Find {
    /// What to look for: words, or their beginnings
    #[arg(required = true)]
    words: Vec<String>,
    #[command(flatten)]
    view: ViewArg,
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

/// Tell what each character kept, gained and lost, and still owes
#[derive(clap::Args)]
#[command(after_help = example("epilogue Agnes --markdown"))]
pub struct Epilogue {
    /// Only this player
    player: Option<String>,
    /// As Markdown, to paste into a chat
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    view: ViewArg,
}

impl Brief {
    pub fn run(self, context: &Context) -> Result<Reply> {
        Ok(context.show(&view::Brief::new(&context.view(&self.view)?)))
    }
}

impl Find {
    pub fn run(self, context: &Context) -> Result<Reply> {
        Ok(context.show(&view::Found::new(&context.view(&self.view)?, &self.words.join(" "))))
    }
}

impl Notes {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self.command {
            None => Ok(context.show(&view::Notes::new(&context.view(&self.view)?))),
            Some(NoteCommand::List(view)) => {
                let view = ViewArg { viewer: view.viewer.or(self.view.viewer) };
                Ok(context.show(&view::Notes::new(&context.view(&view)?)))
            }
            Some(_) if self.view.viewer.is_some() => {
                refuse!(Usage, "--as only lists notes, and changes none", "Leave it out.")
            }
            Some(NoteCommand::Edit { note, text, secret, public }) => context.make(|town| {
                let secret = (secret || public).then_some(secret);
                Ok(Move::EditNote { note: town.find_note(&note)?, text, secret })
            }),
            Some(NoteCommand::Remove { note }) => {
                context.make(|town| Ok(Move::RemoveNote { note: town.find_note(&note)? }))
            }
        }
    }
}

impl Epilogue {
    pub fn run(self, context: &Context) -> Result<Reply> {
        let view = context.view(&self.view)?;
        view.has_started()?;
        let player = self.player.map(|typed| view.find_player(&typed)).transpose()?;
        let epilogue = view::Epilogue::new(&view, player.as_ref());
        if self.markdown {
            context.raw("--markdown", || epilogue.markdown())
        } else {
            Ok(context.show(&epilogue))
        }
    }
}
