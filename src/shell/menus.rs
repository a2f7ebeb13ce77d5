//! `coven table` and `coven match play`, as menus over the shell's prompts.

use super::prompts::{Prompts, cancelled};
use crate::base::{Code, Result};
use crate::command::{Context, Parsed, Parser, Reply, Screen, execute, words};
use crate::form::{self, Answers};
use crate::view::refusal;
use dialoguer::Select;

pub fn run(screen: Screen, prompts: &Prompts<'_>, context: &mut Context) -> Result<Reply> {
    loop {
        let turn = match screen {
            Screen::Table => table_turn(prompts, context),
            Screen::Match => typed(prompts, context, "match "),
        };
        match turn.and_then(|reply| reply.map(Reply::kept).transpose()) {
            Ok(Some((page, _))) => prompts.output.aside(&page),
            Ok(None) => return Ok(Reply::Text("Everything is saved.\n".to_owned())),
            Err(error) if error.code == Code::Cancelled => {}
            Err(error) => prompts.output.aside(&refusal(&error)),
        }
    }
}

fn table_turn(prompts: &Prompts<'_>, context: &mut Context) -> Result<Option<Reply>> {
    let Ok(town) = context.campaign() else { return typed(prompts, context, "") };
    let mut forms: Vec<_> = town.open_moves().iter().map(form::for_next).collect();
    forms.extend(form::ALL.iter().map(|form| (*form, Answers::default())));
    let titles = forms.iter().map(|(form, _)| form.title).chain(["Type a command"]);
    let menu = Select::with_theme(&*prompts.theme).items(titles).default(0).max_length(10);
    let Some(at) = menu.interact_opt().ok().flatten() else { return Ok(None) };
    match forms.into_iter().nth(at) {
        Some((form, answers)) => prompts.run_form(form, &town, answers, context).map(Some),
        None => typed(prompts, context, ""),
    }
}

fn typed(prompts: &Prompts<'_>, context: &mut Context, group: &str) -> Result<Option<Reply>> {
    let line = prompts.line(&format!("coven {group}(help, or Enter to quit)")).unwrap_or_default();
    if line.is_empty() {
        return Ok(None);
    }
    let words = words::command(&format!("{group}{line}"))?;
    match Parser::new().parse(&words)? {
        Parsed::Line(line) => execute(line, context),
        Parsed::Help(help) => Ok(Reply::Text(help.to_string())),
        Parsed::Incomplete(error) if error.code == Code::Usage => {
            prompts.complete(&words, error, context)
        }
        Parsed::Incomplete(_) => Err(cancelled()),
    }
    .map(Some)
}
