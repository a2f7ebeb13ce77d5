//! The manual page, made from each command's help.

use super::grammar::Grammar;
use super::parser::fully_built;
use super::{Context, Reply};
use crate::base::Result;
use clap::CommandFactory;

pub fn page(context: &Context) -> Result<Reply> {
    context.not_json("man")?;
    Ok(Reply::Stream(Box::new(|out| {
        let page = clap_mangen::Man::new(built());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        writeln!(out, ".SH COMMANDS")?;
        for (name, help) in helps(&built()) {
            // As plain text, in which neither a backslash nor a leading dot is roff's.
            let lines: String =
                help.replace('\\', "\\e").lines().map(|line| format!("\\&{line}\n")).collect();
            write!(out, ".SS {name}\n.nf\n{lines}.fi\n")?;
        }
        page.render_version_section(out)
    })))
}

pub(super) fn built() -> clap::Command {
    fully_built(Grammar::command().disable_help_subcommand(true))
}

/// Each command that does something, with its help, less the options that hold everywhere.
pub(super) fn helps(command: &clap::Command) -> Vec<(String, String)> {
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
