//! From the process's arguments to its exit status.

use super::output::Output;
use super::prompts::Prompts;
use super::{completion, progress};
use crate::base::{Code, Result};
use crate::command::{
    Command, Context, Line, Options, Parsed, Parser, Reply, Screen, Surroundings, execute,
};
use std::io::IsTerminal;
use std::process::ExitCode;

/// Runs the command on the process's command line, and gives its exit status.
pub fn run() -> ExitCode {
    if completion::answer_the_shell() {
        return ExitCode::SUCCESS;
    }
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let words: Vec<String> = arguments.iter().map(|word| word.to_string_lossy().into()).collect();
    let parsed = match arguments.iter().position(|word| word.to_str().is_none()).map(|at| at + 1) {
        Some(at) => {
            Err(error!(Usage, "argument {at} is not UTF-8 text", "Check the terminal's encoding."))
        }
        None => Parser::new().parse(&words),
    };
    let options = match &parsed {
        Ok(Parsed::Line(line)) => line.options.clone(),
        _ => options_of_unparsed(&words),
    };
    let output = Output::new(&options);
    let mut context = Context::new(options, Surroundings::Shell(progress::bar));
    let reply = parsed.and_then(|parsed| reply(parsed, &words, &output, &mut context));
    match reply.and_then(|reply| output.deliver(reply, &context)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output.complain(&error);
            ExitCode::from(if error.code == Code::Usage { 2 } else { 1 })
        }
    }
}

/// A line that clap refuses is still answered as JSON, or in colour, if it asks to be.
fn options_of_unparsed(words: &[String]) -> Options {
    let words = words.iter().take_while(|word| *word != "--");
    let mut parts = words.clone().flat_map(|word| word.splitn(2, '='));
    let color = parts.find(|part| *part == "--color").and_then(|_| parts.next()?.parse().ok());
    Options { json: words.clone().any(|word| word == "--json"), color, ..Options::default() }
}

fn reply(
    parsed: Parsed,
    words: &[String],
    output: &Output,
    context: &mut Context,
) -> Result<Reply> {
    let may_ask =
        !context.options.json && std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    context.ask = may_ask.then_some(super::unseen::ask);
    let error = match parsed {
        Parsed::Help(help) => return Ok(Reply::Text(output.help(&help))),
        Parsed::Incomplete(error) => error,
        Parsed::Line(line) => match run_line(line, may_ask, output, context) {
            Err(error) if error.wants_an_answer() => error,
            done => return done,
        },
    };
    if !may_ask {
        return Err(error);
    }
    Prompts::new(output).complete(words, error, context)
}

fn run_line(line: Line, may_ask: bool, output: &Output, context: &mut Context) -> Result<Reply> {
    if let Some(screen) = line.command.screen() {
        let words = &line.words;
        context.not_json(&format!("coven {words}"))?;
        let is_dumb = std::env::var("TERM").is_ok_and(|name| name == "dumb");
        if !may_ask || !std::io::stdout().is_terminal() || is_dumb || context.options.dry_run {
            let commands = match screen {
                Screen::Table => "`coven status` says what to type next",
                Screen::Watch(_) => "`coven status --as table` shows the players the town",
                Screen::Match => "`coven match show` says what to type next",
            };
            refuse!(
                Illegal,
                "`coven {words}` needs a terminal, and has no dry run",
                "Every step is also a command: {commands}."
            );
        }
        crate::screen::run(&screen, context.options.clone(), output.side.colour)?;
        return Ok(Reply::Text(String::new()));
    }
    match &line.command {
        Command::Completions { shell } => completion::script(shell, context),
        _ => execute(line, context),
    }
}
