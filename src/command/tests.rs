use super::grammar::{Grammar, OVERVIEW};
use super::{Parsed, Parser, manual, words};
use clap::CommandFactory;

fn all_helps() -> Vec<(String, String)> {
    manual::helps(&manual::built())
}

#[test]
fn the_overview_names_every_command() {
    let words: Vec<&str> = OVERVIEW.split_whitespace().collect();
    for command in Grammar::command().get_subcommands() {
        assert!(words.contains(&command.get_name()), "{} is missing", command.get_name());
    }
}

#[test]
fn every_command_has_an_example_of_itself_that_parses() {
    let mut parser = Parser::new();
    for (name, help) in all_helps() {
        let (_, examples) = help.split_once("Example:\n").unwrap_or_else(|| panic!("{name}"));
        for example in examples.split("  coven ").skip(1) {
            let line = format!("coven {}", example.replace('\n', " "));
            assert!(line.starts_with(&name), "{line} is not an example of {name}");
            let parsed = parser.parse(&words::command(&line).unwrap());
            assert!(matches!(parsed, Ok(Parsed::Line(_))), "{line}");
        }
    }
}

#[test]
fn the_command_reference_is_current() {
    let mut page = format!(
        "# Command reference\n\nGenerated from the code by `UPDATE_DOCS=1 cargo test`. The `match` \
         commands also take `-m NAME|PATH`, or\n\
         `COVEN_MATCH`, as the others take `-c`.\n\n```text\n{}```\n",
        Grammar::command().term_width(80).render_help()
    );
    for (name, help) in all_helps() {
        let lines: Vec<&str> = help.trim_end().lines().map(str::trim_end).collect();
        page += &format!("\n## {name}\n\n```text\n{}\n```\n", lines.join("\n"));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run UPDATE_DOCS=1 cargo test");
}
