//! The manual says what the product does.

use crate::harness::{Folder, ROOT, Ran, has};
use std::fs;

fn page(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{name}")).unwrap()
}

/// Runs a page's `console` blocks in order, in one folder, and gives the page with their real
/// output. `…` stands for output that is not shown, and a block under `<!-- file: NAME -->` is
/// written to that file.
fn replayed(text: &str) -> String {
    let (folder, mut lines, mut page) = (Folder::new(), text.lines().peekable(), String::new());
    let mut in_console = false;
    while let Some(line) = lines.next() {
        page += &format!("{line}\n");
        if line.starts_with("```") {
            in_console = line == "```console";
        } else if let Some(name) = line.strip_prefix("<!-- file: ") {
            let contents: Vec<&str> =
                lines.clone().skip(1).take_while(|line| *line != "```").collect();
            folder.write(name.trim_end_matches(" -->"), contents.join("\n"));
        } else if let Some(command) = line.strip_prefix("$ coven ").filter(|_| in_console) {
            let mut command = folder.command(command);
            command.env("COLUMNS", "80");
            let ran = Ran::of(command, "");
            if lines.peek() == Some(&"…") {
                ran.ok();
                continue;
            }
            page += &(ran.out + &ran.err);
            while lines.next_if(|line| !line.starts_with("$ coven") && *line != "```").is_some() {}
        }
    }
    page
}

#[test]
fn every_example_gives_the_output_shown() {
    for name in [
        "README.md",
        "docs/guide.md",
        "docs/cards.md",
        "docs/card-language.md",
        "docs/scripting.md",
        "docs/formats.md",
        "docs/files.md",
    ] {
        is_current(name, &replayed(&page(name)));
    }
}

/// With `UPDATE_DOCS` set, the page is made so.
pub fn is_current(name: &str, real: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(format!("{ROOT}/{name}"), real).unwrap();
    }
    assert!(page(name) == real, "{name} should read:\n{real}");
}

/// The variants of the enum `name` in a source file, as JSON spells them.
fn variants(file: &str, name: &str) -> Vec<String> {
    let source = page(file);
    let (_, body) = source.split_once(&format!("pub enum {name} {{\n")).unwrap();
    let lines =
        body.lines().take_while(|line| *line != "}").filter_map(|line| line.strip_prefix("    "));
    let names = lines.filter(|line| line.starts_with(char::is_uppercase));
    let kebab = |line: &str| {
        let letters = line.chars().take_while(char::is_ascii_alphabetic);
        letters
            .map(|c| {
                if c.is_uppercase() {
                    format!("-{}", c.to_ascii_lowercase())
                } else {
                    c.to_string()
                }
            })
            .collect::<String>()
    };
    names.map(|line| kebab(line)[1..].to_owned()).collect()
}

#[test]
fn every_event_type_and_error_code_is_listed() {
    let enums = [
        ("src/campaign/event.rs", "Event"),
        ("src/card_game/event.rs", "Event"),
        ("src/base/error.rs", "Code"),
    ];
    for (file, name) in enums {
        let variants = variants(file, name);
        assert!(variants.len() > 10);
        variants
            .iter()
            .for_each(|variant| has(&page("docs/scripting.md"), &[&format!("`{variant}`")]));
    }
}

#[test]
fn the_overview_fits_one_screen() {
    let help = Folder::new().ok("--help");
    assert!(
        help.lines().count() <= 23 && help.lines().all(|line| line.chars().count() <= 80),
        "{help}"
    );
}
