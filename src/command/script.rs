//! `coven run`: many commands as one change.

use super::context::source_name;
use super::input::EncodingArg;
use super::scriptable::Scriptable;
use super::words::{self, Entry};
use super::{Command, Context, Line, Parser, Reply};
use crate::base::Result;
use crate::base::text::counted;
use crate::campaign::Event;
use crate::view::campaign::{ScriptLine, Transcript};
use crate::view::{Narrated, Page, Tone};
use std::path::Path;

pub fn run(file: &Path, encoding: &EncodingArg, context: &mut Context) -> Result<Reply> {
    let script =
        Script { text: &encoding.text(file, context)?, source: &source_name(file), closing: None };
    script.play(context)
}

pub struct Script<'a> {
    pub text: &'a str,
    pub source: &'a str,
    /// For a script that is there to be read: its comments are shown, and it ends with this.
    pub closing: Option<Page>,
}

impl Script<'_> {
    /// Runs every line in memory, and only then saves.
    pub fn play(self, context: &mut Context) -> Result<Reply> {
        let mut batch = context.batch(None);
        let mut lines = Lines { parser: Parser::new(), outer: context, batch: &mut batch };
        let (mut steps, mut comments, mut stopped_at) = (Vec::new(), Vec::new(), None);
        for (number, entry) in words::entries(self.text) {
            let words = match entry {
                Entry::Command(words) => words,
                Entry::Comment(comment) => {
                    comments.extend(self.closing.is_some().then(|| comment.to_owned()));
                    continue;
                }
            };
            let (command, reply, rolled) =
                words.and_then(|words| lines.run(&words)).map_err(|error| {
                    let hint = format!("{}\nNo line of the script has taken effect.", error.hint);
                    error.at(format!("{}, line {number}", self.source)).with_hint(hint.trim_start())
                })?;
            let ((page, result), comments) = (reply.kept()?, std::mem::take(&mut comments));
            steps.push(ScriptLine { line: number, command, result, page, comments });
            if rolled && lines.outer.options.dry_run {
                stopped_at = Some(number);
                break;
            }
        }
        if steps.is_empty() {
            let source = self.source;
            refuse!(
                BadFile,
                "{source}: there is no command in it",
                "Write a command a line, as in: danger roll"
            );
        }

        let workspace = context.end_batch(batch)?;
        let (after, events) = (workspace.state(), workspace.all_events());
        let outlook = (self.closing.is_none() && context.shows_outlook()).then_some(after);
        let closing = self.closing.unwrap_or_else(|| {
            let text = match stopped_at {
                Some(line) => format!("Stopped at the roll on line {line}."),
                None => format!("Ran {}, as one step of undo.", counted(steps.len(), "command")),
            };
            Page::of(|page| page.toned(Tone::Title, text))
        });
        let (summary, steps) = (after.summary(&[]), &steps);
        let reply = context.changed(&Transcript {
            summary,
            events: &events,
            steps,
            stopped_at,
            closing,
            outlook,
        });
        context.keep(workspace).map(|()| reply)
    }
}

struct Lines<'a> {
    parser: Parser,
    outer: &'a mut Context,
    batch: &'a mut Context,
}

impl Lines<'_> {
    /// Gives the command as it is shown, its reply, and whether it came to a roll.
    fn run(&mut self, words: &[String]) -> Result<(String, Reply, bool)> {
        let Line { options, command, words, .. } = self.parser.whole(words)?;
        let is_first = self.batch.batched().is_none();
        let may_create = is_first && self.outer.batched().is_none();
        let command = match command {
            Command::Scriptable(command)
                if may_create || !matches!(*command, Scriptable::New(_)) =>
            {
                command
            }
            _ => {
                let name = words.split(' ').next().unwrap_or_default();
                refuse!(
                    Illegal,
                    "`{name}` cannot be used here: a script is one change to one campaign",
                    "Run it as a command of its own."
                )
            }
        };
        let creates = matches!(*command, Scriptable::New(_));
        if options.json || options.dry_run || (options.campaign.is_some() && !creates) {
            refuse!(
                Illegal,
                "--json, --dry-run and --campaign are for the whole script",
                "Give them to `coven run`."
            );
        }
        if creates {
            self.batch.options = options.or(self.batch.options.clone());
        } else if is_first {
            self.batch.keep(self.outer.take_batched().map_or_else(|| self.outer.open(), Ok)?)?;
        }
        let earlier = self.batch.batched().map_or(0, |workspace| workspace.events().len());
        self.batch.words.clone_from(&words);
        let reply = command.run(self.batch)?;
        let events = self.batch.batched().and_then(|workspace| workspace.events().get(earlier..));
        Ok((words, reply, events.unwrap_or_default().iter().any(Event::is_chance)))
    }
}
