//! What a command runs in: the options that hold everywhere, and the way to the campaign.

use super::command::Line;
use super::output::{Output, aside};
use super::{Parser, Reply, execute};
use crate::base::Result;
use crate::campaign::{Campaign, Event, Play};
use crate::card_game::Match;
use crate::command::words;
use crate::import;
use crate::store::{Document, Store, locate};
use crate::view::campaign::{View, Viewer};
use crate::view::{Change, Report, Told};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

pub struct Context {
    pub parser: Parser,
    pub output: Output,
    pub dry_run: bool,
    /// From `-c`, or the environment.
    pub campaign: Option<String>,
    /// From `-m`, or the environment.
    pub which_match: Option<String>,
    /// The line being run, as history records it.
    pub command: String,
    pub script: Option<Script>,
    pub warnings: Vec<String>,
    /// `table` or `match play` has the keyboard.
    pub on_screen: bool,
    /// The reply tells of a change, which stands even if the reply cannot be written.
    made_a_change: bool,
}

/// The campaign while a script works on it, in memory until the last line is done.
#[derive(Default)]
pub struct Script {
    pub campaign: Option<Campaign>,
    /// Where its first command made the campaign, and as what.
    pub created: Option<(PathBuf, Campaign)>,
    pub events: Vec<Event>,
    pub stopped: bool,
}

/// `--as`, for the commands that show the campaign.
#[derive(clap::Args)]
pub struct ViewArg {
    /// Show only what this player, or the whole `table`, may see
    #[arg(long = "as", value_name = "PLAYER|table")]
    pub viewer: Option<String>,
}

impl Context {
    pub fn for_line(words: &[String]) -> Self {
        Self {
            parser: Parser::new(),
            output: Output::for_line(words),
            dry_run: false,
            campaign: from_environment::<Campaign>(),
            which_match: from_environment::<Match>(),
            command: String::new(),
            script: None,
            warnings: Vec::new(),
            on_screen: false,
            made_a_change: false,
        }
    }

    pub fn may_ask(&self) -> bool {
        !self.output.json && std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
    }

    /// Runs a parsed line. Its options hold for that line only.
    pub fn run(&mut self, line: Line, words: &[String]) -> Result<Reply> {
        let outer = (self.dry_run, self.output.json);
        let files = (self.campaign.clone(), self.which_match.clone());
        self.dry_run |= line.dry_run;
        self.output.json |= line.json;
        self.campaign = line.campaign.or(self.campaign.take());
        self.which_match = line.which_match.or(self.which_match.take());
        self.command = words::line(&without_options(words));
        let reply = line.command.run(self);
        ((self.dry_run, self.output.json), (self.campaign, self.which_match)) = (outer, files);
        reply
    }

    /// What `words` would say as a dry run, less the line that says it is one.
    pub fn rehearse(&mut self, words: &[String]) -> Result<Reply> {
        self.script = Some(Script { campaign: Some(self.campaign()?), ..Script::default() });
        let outer = std::mem::replace(&mut self.dry_run, true);
        let reply = execute(self, words);
        (self.dry_run, self.script) = (outer, None);
        reply
    }

    pub fn campaign_store(&self) -> Result<Store<Campaign>> {
        locate::existing::<Campaign>(self.campaign.as_deref()).map(Store::at)
    }

    pub fn match_store(&self) -> Result<Store<Match>> {
        locate::existing::<Match>(self.which_match.as_deref()).map(Store::at)
    }

    pub fn campaign(&self) -> Result<Campaign> {
        match self.script.as_ref().and_then(|script| script.campaign.clone()) {
            Some(campaign) => Ok(campaign),
            None => Ok(self.campaign_store()?.load()?.document),
        }
    }

    pub fn view(&self, shown_to: &ViewArg) -> Result<View> {
        let campaign = self.campaign()?;
        let viewer = Viewer::named(&campaign, shown_to.viewer.as_deref())?;
        Ok(View::new(campaign, viewer))
    }

    /// The one way in which a command changes a campaign.
    pub fn change(&mut self, change: impl FnOnce(&mut Play) -> Result<()>) -> Result<Reply> {
        if let Some(campaign) = self.script.as_mut().and_then(|script| script.campaign.take()) {
            let played = campaign.play(self.dry_run, change)?;
            let reply = self.told(&played.campaign, &played.events);
            let script = self.script.get_or_insert_default();
            (script.campaign, script.stopped) = (Some(played.campaign), played.stopped);
            script.events.extend(played.events);
            return Ok(reply);
        }
        let store = self.campaign_store()?;
        let locked = store.lock(self.dry_run)?;
        let played = locked.draft.document.clone().play(self.dry_run, change)?;
        let reply = self.told(&played.campaign, &played.events);
        self.warnings.extend(locked.save(played.campaign, &self.command, played.events)?);
        Ok(reply)
    }

    pub fn told<D: Told>(&mut self, after: &D, events: &[D::Event]) -> Reply {
        self.changed(&Change { after, events, outlook: self.shows_outlook() })
    }

    /// A file that the user named, or standard input for `-`, as text.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        import::decode(&self.read_bytes(path)?).map_err(|error| error.at(source_name(path)))
    }

    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if path != Path::new("-") {
            return import::read_file(path);
        }
        if self.on_screen {
            refuse!(Illegal, "standard input is the keyboard here", "Name a file instead of -.");
        }
        import::read_all(std::io::stdin())
    }

    /// Passes on what a reader guessed or skipped in the file called `source`.
    pub fn remark(&mut self, source: &str, remarks: &[import::Remark]) {
        self.warnings.extend(remarks.iter().map(|remark| format!("{source}: {remark}")));
    }

    pub fn shows_outlook(&self) -> bool {
        !self.output.captured && !self.dry_run
    }

    /// The report of a change, marked if it was a dry run.
    pub fn changed(&mut self, report: &impl Report) -> Reply {
        self.made_a_change = !self.dry_run;
        let reply = self.show(report);
        if self.script.is_some() { reply } else { self.output.marked(reply, self.dry_run) }
    }

    pub fn show(&self, report: &impl Report) -> Reply {
        self.output.render(report)
    }

    /// Text in a format of its own, which `flag` asked for.
    pub fn raw(&self, flag: &str, text: impl FnOnce() -> String) -> Result<Reply> {
        self.not_json(flag)?;
        Ok(Reply::Text(text()))
    }

    pub fn not_json(&self, what: &str) -> Result<()> {
        if self.output.json {
            refuse!(Usage, "--json cannot be used with {what}", "Leave one of them out.");
        }
        Ok(())
    }

    pub fn help(&self, help: &clap::builder::StyledStr) -> Reply {
        Reply::Text(if self.output.look.colour {
            help.ansi().to_string()
        } else {
            help.to_string()
        })
    }

    pub fn deliver(&mut self, reply: Reply) -> Result<()> {
        match self.output.deliver(reply, &self.warnings) {
            Err(error) if self.made_a_change => {
                aside(&self.output.warning_text(&[format!("it is done, but {error}")]));
                Ok(())
            }
            delivered => delivered,
        }
    }

    pub fn complain(&self, error: &crate::base::Error) {
        self.output.complain(error);
    }
}

/// The campaign or the match that the environment names.
pub fn from_environment<D: Document>() -> Option<String> {
    std::env::var(D::VARIABLE).ok().filter(|name| !name.is_empty())
}

pub fn source_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// `words` without the options that say where and how to answer, which are no part of the story.
fn without_options(words: &[String]) -> Vec<String> {
    let (mut kept, mut words) = (Vec::new(), words.iter());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--" => kept.extend([word].into_iter().chain(words.by_ref()).cloned()),
            "--json" => {}
            "-c" | "--campaign" | "-m" | "--match" | "--color" => drop(words.next()),
            _ => kept.push(word.clone()),
        }
    }
    kept
}
