//! Completions and the manual page.

use super::command::{Line, example};
use super::{Context, Reply};
use crate::base::Result;
use crate::base::text::harmless;
use crate::campaign::{Campaign, Difficulty};
use crate::store::locate;
use clap::CommandFactory;
use clap_complete::engine::{ArgValueCandidates, CompletionCandidate};
use clap_complete::env::{CompleteEnv, Shells};

/// Set by the shell's hook when it calls back for candidates.
const ASKING: &str = "COVEN_COMPLETE";

/// Print a script that completes commands, flags, players and crises
#[derive(clap::Args)]
#[command(after_help = example("completions bash"))]
pub struct Completions {
    /// Which shell. Load the script from its start-up file: source <(coven completions bash)
    #[arg(value_parser = ["bash", "zsh", "fish", "powershell", "elvish"])]
    shell: String,
}

/// Print the manual page, in roff
#[derive(clap::Args)]
#[command(after_help = example("man"))]
pub struct Man {}

impl Completions {
    pub fn run(self, context: &Context) -> Result<Reply> {
        context.not_json("completions")?;
        context.output.stream(|out| match Shells::builtins().completer(&self.shell) {
            Some(shell) => shell.write_registration(ASKING, "coven", "coven", "coven", out),
            None => Ok(()),
        })
    }
}

impl Man {
    pub fn run(self, context: &Context) -> Result<Reply> {
        context.not_json("man")?;
        let mut root = Line::command().disable_help_subcommand(true);
        root.build();
        context.output.stream(|out| {
            let page = clap_mangen::Man::new(root.clone());
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_options_section(out)?;
            writeln!(out, ".SH COMMANDS")?;
            for (name, help) in helps(&root) {
                // As plain text, in which neither a backslash nor a leading dot is roff's.
                let lines: String =
                    help.replace('\\', "\\e").lines().map(|line| format!("\\&{line}\n")).collect();
                write!(out, ".SS {name}\n.nf\n{lines}.fi\n")?;
            }
            page.render_version_section(out)
        })
    }
}

/// Each command that does something, with its help, less the options that hold everywhere.
pub fn helps(command: &clap::Command) -> Vec<(String, String)> {
    if command.has_subcommands() {
        return command.get_subcommands().flat_map(helps).collect();
    }
    let everywhere = |arg: &clap::Arg| arg.is_global_set() || arg.get_id() == "help";
    let mut plain = command
        .clone()
        .term_width(72)
        .mut_args(|arg| if everywhere(&arg) { arg.hide(true) } else { arg });
    vec![(command.get_bin_name().unwrap_or_default().to_owned(), plain.render_help().to_string())]
}

/// Answers the shell, if it is the shell that is asking.
pub fn complete() -> bool {
    // Read here, because clap takes it out of the environment before it asks for candidates.
    let Some(shell) = std::env::var_os(ASKING) else { return false };
    let hook = CompleteEnv::with_factory(|| with_names(Line::command(), shell == "bash"));
    let folder = std::env::current_dir().ok();
    hook.var(ASKING).try_complete(std::env::args_os(), folder.as_deref()).unwrap_or(true)
}

fn with_names(command: clap::Command, bash: bool) -> clap::Command {
    let command = command.mut_args(|arg| {
        let kind = arg.get_value_names().and_then(<[_]>::first).map(clap::builder::Str::as_str);
        let names: fn() -> Vec<String> = match kind.unwrap_or_default() {
            "PLAYER" | "PLAYER|table" | "A,B" => {
                || in_town(|town| town.listed().map(|p| p.name.to_string()).collect())
            }
            "HOLDER" => || in_town(|town| town.holders().map(String::from).collect()),
            "CRISIS" => {
                || in_town(|town| town.open_crises().map(|(_, c)| c.name.clone()).collect())
            }
            "HOW_HARD" => || Difficulty::NAMED.map(Difficulty::word).into(),
            _ if arg.get_id() == "campaign" => {
                || locate::all::<Campaign>().iter().map(|path| locate::stem(path)).collect()
            }
            _ => return arg,
        };
        let candidates = move || names().iter().map(|name| candidate(name, bash)).collect();
        arg.add(ArgValueCandidates::new(candidates))
    });
    command.mut_subcommands(|command| with_names(command, bash))
}

/// From the campaign that the line being completed means.
fn in_town(names: fn(&Campaign) -> Vec<String>) -> Vec<String> {
    let mut words = std::env::args_os().skip_while(|word| word != "-c" && word != "--campaign");
    let mut context = Context::for_line(&[]);
    context.campaign = words.nth(1).and_then(|name| name.into_string().ok()).or(context.campaign);
    context.campaign().iter().flat_map(names).collect()
}

/// Bash puts a candidate on the line as it is; the other shells quote it themselves.
fn candidate(name: &str, bash: bool) -> CompletionCandidate {
    let mut typed = String::new();
    for c in harmless(name).chars() {
        let is_special = c.is_ascii() && !c.is_alphanumeric() && c != '-';
        typed.extend((bash && is_special).then_some('\\').into_iter().chain([c]));
    }
    CompletionCandidate::new(typed)
}
