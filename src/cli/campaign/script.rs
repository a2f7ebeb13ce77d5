//! `coven run`: many commands as one change.

use super::transcript::{Entry, Transcript};
use crate::base::Result;
use crate::base::text::{counted, join};
use crate::campaign::Campaign;
use crate::cli::command::{Line, example};
use crate::cli::context::{Script, source_name};
use crate::cli::{Command, Context, Parsed, Reply, documents};
use crate::command::words;
use crate::store::Store;
use std::path::PathBuf;

/// Run a script: a command a line, all or nothing, and one step of undo
#[derive(clap::Args)]
#[command(after_help = example("run campaigns/harrows-end.txt -c mine.toml"))]
pub struct Run {
    /// The script, or - for standard input
    file: PathBuf,
}

impl Run {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let mut transcript =
            play(context, &context.read_text(&self.file)?, &source_name(&self.file))?;
        let commands = transcript
            .entries
            .iter()
            .filter(|entry| matches!(entry, Entry::Command { .. }))
            .count();
        transcript.closing.push(match transcript.stopped_at {
            Some(line) => format!("Stopped at the roll on line {line}."),
            None => format!("Ran {}, as one step of undo.", counted(commands, "command")),
        });
        Ok(context.changed(&transcript))
    }
}

pub(super) fn captured<T>(context: &mut Context, run: impl FnOnce(&mut Context) -> T) -> T {
    let outer = std::mem::replace(&mut context.output.captured, true);
    let result = run(context);
    context.output.captured = outer;
    result
}

/// Runs every line in memory, and only then saves.
pub(super) fn play(context: &mut Context, text: &str, source: &str) -> Result<Transcript> {
    let command = context.command.clone();
    let mut lines = (1..).zip(text.lines().map(str::trim));
    let Some((number, first)) = lines.find(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    else {
        refuse!(
            BadFile,
            "{source}: there is no command in it",
            "Write a command a line, as in: danger roll"
        );
    };
    let (line, words) = parse(context, first, true)
        .map_err(|error| error.at(format!("{source}, line {number}")))?;
    let store: Option<Store<Campaign>> = if matches!(line.command, Command::New(_)) {
        None
    } else {
        Some(context.campaign_store()?)
    };
    let locked = store.as_ref().map(|store| store.lock(context.dry_run)).transpose()?;

    context.script = Some(Script {
        campaign: locked.as_ref().map(|locked| locked.draft.document.clone()),
        ..Script::default()
    });
    let entries = captured(context, |context| run_lines(context, text, source));
    let Script { campaign, created, events, stopped } = context.script.take().unwrap_or_default();
    let (entries, after) = (entries?, campaign.unwrap_or_default());

    if let Some(locked) = locked {
        context.warnings.extend(locked.save(after.clone(), &command, events.clone())?);
    } else if let Some((path, empty)) = created {
        let (made, rest) = events.split_at(events.len().min(1));
        let mut steps = vec![(words::line(&words), made.to_vec(), empty)];
        steps.extend((!rest.is_empty()).then(|| (command, rest.to_vec(), after.clone())));
        documents::create(context, &path, steps)?;
    }
    let stopped_at = entries
        .last()
        .and_then(|entry| if let Entry::Command { line, .. } = entry { Some(*line) } else { None })
        .filter(|_| stopped);
    Ok(Transcript { entries, events, after, stopped_at, comments: false, closing: Vec::new() })
}

fn run_lines(context: &mut Context, text: &str, source: &str) -> Result<Vec<Entry>> {
    let (mut entries, mut first) = (Vec::new(), true);
    for (number, line) in
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        if let Some(comment) = line.strip_prefix('#') {
            entries.push(Entry::Comment(comment.trim().to_owned()));
            continue;
        }
        let ran = parse(context, line, std::mem::take(&mut first))
            .and_then(|(line, words)| Ok((context.run(line, &words)?, words)));
        let (reply, words) = ran.map_err(|error| {
            let hint = format!("{}\nNo line of the script has taken effect.", error.hint);
            error.at(format!("{source}, line {number}")).with_hint(hint)
        })?;
        entries.push(Entry::Command { line: number, command: words::line(&words), reply });
        if context.script.as_ref().is_some_and(|script| script.stopped) {
            break;
        }
    }
    Ok(entries)
}

fn parse(context: &mut Context, text: &str, first: bool) -> Result<(Line, Vec<String>)> {
    let words = words::command(text)?;
    let line = match context.parser.parse(&words)? {
        Parsed::Line(line) => *line,
        Parsed::Incomplete(error) => return Err(error),
        Parsed::Help(_) => refuse!(Usage, "a script cannot ask for help", "Take the line out."),
    };
    let creates = matches!(line.command, Command::New(_));
    if line.command.reaches_outside_a_script() || (creates && !first) {
        let command = join(words.iter().take(1), "");
        refuse!(
            Illegal,
            "`{command}` cannot be used here: a script is one change to one campaign",
            "Run it as a command of its own."
        );
    }
    if line.json || line.dry_run || (line.campaign.is_some() && !creates) {
        refuse!(
            Illegal,
            "--json, --dry-run and --campaign are for the whole script",
            "Give them to `coven run`."
        );
    }
    Ok((line, words))
}
