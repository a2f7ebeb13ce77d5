//! Completions and the manual page.

use super::command::{Line, example};
use super::{Context, Reply};
use crate::base::Result;
use crate::base::text::harmless;
use crate::campaign::Campaign;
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
    let hook = CompleteEnv::with_factory(|| with_names(Line::command())).var(ASKING);
    std::env::var_os(ASKING).is_some()
        && hook
            .try_complete(std::env::args_os(), std::env::current_dir().ok().as_deref())
            .unwrap_or(true)
}

fn with_names(command: clap::Command) -> clap::Command {
    let command = command.mut_args(|arg| {
        let names: fn(&Campaign) -> Vec<String> =
            match arg.get_value_names().and_then(<[_]>::first).map(clap::builder::Str::as_str) {
                Some("PLAYER" | "PLAYER|table" | "A,B") => {
                    |town| town.listed().map(|player| player.name.to_string()).collect()
                }
                Some("HOLDER") => |town| {
                    town.listed()
                        .map(|player| player.name.to_string())
                        .chain(["Others".to_owned()])
                        .collect()
                },
                Some("CRISIS") => {
                    |town| town.open_crises().map(|(_, crisis)| crisis.name.clone()).collect()
                }
                _ => return arg,
            };
        arg.add(ArgValueCandidates::new(move || candidates(names)))
    });
    command.mut_subcommands(with_names)
}

fn candidates(names: fn(&Campaign) -> Vec<String>) -> Vec<CompletionCandidate> {
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let given = words.windows(2).find_map(|pair| {
        if let [flag, name] = pair {
            ["-c", "--campaign"].contains(&flag.as_str()).then(|| name.clone())
        } else {
            None
        }
    });
    let mut context = Context::for_line(&[]);
    context.campaign = given.or(context.campaign);
    // Bash puts a candidate on the line as it is; the other shells quote it themselves.
    let bash = std::env::var(ASKING).is_ok_and(|shell| shell == "bash");
    let typed = |name: &str| {
        harmless(name)
            .chars()
            .map(|c| {
                if bash && c.is_ascii() && !c.is_alphanumeric() {
                    format!("\\{c}")
                } else {
                    c.to_string()
                }
            })
            .collect::<String>()
    };
    context
        .campaign()
        .iter()
        .flat_map(names)
        .map(|name| CompletionCandidate::new(typed(&name)))
        .collect()
}
