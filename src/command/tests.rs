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

/// The heading under which the reference lists a command.
fn game_of(name: &str) -> &'static str {
    match name.split(' ').skip(1).collect::<Vec<_>>().as_slice() {
        ["completions" | "man"] => "Both games",
        ["print", "squares" | "sheet" | "handouts" | "worksheet"] => "The role-playing game",
        ["booster" | "score" | "set" | "simulate" | "match" | "print" | "export", ..] => {
            "The card game"
        }
        _ => "The role-playing game",
    }
}

#[test]
fn the_command_reference_is_current() {
    let mut page = format!(
        "# Command reference\n\nEach command's help, for [the role-playing game](#the-role-playing-game) \
         and [the card game](#the-card-game).\n`UPDATE_DOCS=1 cargo test` makes this page from the \
         code.\n\n```text\n{}```\n",
        Grammar::command().term_width(80).render_help()
    );
    let of_matches =
        "\nThe `match` commands take `-m NAME|PATH`, or `COVEN_MATCH`, to name the match.\n";
    let games = [("The role-playing game", ""), ("The card game", of_matches), ("Both games", "")];
    for (game, remark) in games {
        page += &format!("\n## {game}\n{remark}");
        for (name, help) in all_helps().into_iter().filter(|(name, _)| game_of(name) == game) {
            let lines: Vec<&str> = help.trim_end().lines().map(str::trim_end).collect();
            page += &format!("\n### {name}\n\n```text\n{}\n```\n", lines.join("\n"));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run UPDATE_DOCS=1 cargo test");
}
