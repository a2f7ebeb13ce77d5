//! The code has the shape that `docs/architecture.md` draws.

use crate::harness::{ROOT, files_under};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const RULES: [&str; 4] = ["campaign", "card_game", "dice", "base"];

/// Each source file of a module but its tests, by its path of modules, without its comments.
fn sources(module: &str) -> BTreeMap<String, String> {
    let root = Path::new(ROOT).join("src");
    let files = files_under(&root.join(module)).into_iter();
    let files = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    let each = files.map(|file| {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        (name.to_str().unwrap().replace(['/', '\\'], "::"), code.collect::<Vec<_>>().join("\n"))
    });
    each.filter(|(name, _)| !name.contains("tests")).collect()
}

fn layers() -> Vec<String> {
    let page = fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    page.lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next())
        .map(Into::into)
        .collect()
}

#[test]
fn imports_point_down_the_table() {
    let layers = layers();
    let folders = fs::read_dir(format!("{ROOT}/src"))
        .unwrap()
        .filter(|e| e.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count());
    for (at, layer) in layers.iter().enumerate() {
        for (name, code) in sources(layer) {
            assert!(!code.contains("crate::{"), "{name} should name one module a line");
            for above in &layers[..at] {
                assert!(!code.contains(&format!("crate::{above}")), "{name} imports {above}");
            }
        }
    }
}

#[test]
fn only_the_edge_knows_of_command_lines_and_terminals() {
    for layer in layers() {
        let banned: &[&str] = match layer.as_str() {
            "shell" | "screen" => &[],
            "command" => &["dialoguer::", "console::", "ratatui::", "indicatif::"],
            _ => &["clap::", "dialoguer::", "console::", "ratatui::", "indicatif::"],
        };
        for (name, code) in sources(&layer) {
            assert!(!banned.iter().any(|word| code.contains(word)), "{name} is too near the edge");
        }
    }
}

#[test]
fn no_rule_names_a_command_or_a_flag() {
    for (name, code) in RULES.into_iter().chain(["form", "workspace"]).flat_map(sources) {
        let is_a_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        let has_a_flag = code.split(" --").skip(1).any(is_a_flag);
        assert!(!has_a_flag && !code.contains("coven "), "{name} names a command or a flag");
    }
}

/// The files of `layer` whose items `code` uses, directly or as the layer hands them on.
fn used<'a>(name: &str, code: &str, files: &'a BTreeMap<String, String>) -> Vec<&'a str> {
    let imports = code.split("use ").skip(1).filter_map(|rest| rest.split(';').next());
    let (folder, _) = name.rsplit_once("::").unwrap();
    let mut found = Vec::new();
    for import in imports {
        let import = import.replacen("super", folder, 1).replacen("crate::", "", 1);
        let (path, items) =
            import.split_once("::{").or(import.rsplit_once("::")).unwrap_or_default();
        let handed_on = files.get(&format!("{path}::mod")).map_or("", String::as_str);
        for item in items.split([',', '}', ' ', '\n']).filter(|item| !item.is_empty()) {
            let has_item = |line: &&str| {
                line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == item)
            };
            let source = handed_on
                .split("pub use ")
                .skip(1)
                .find(has_item)
                .and_then(|line| line.split("::").next());
            let candidates = [path.to_owned(), format!("{path}::{}", source.unwrap_or(item))];
            found.extend(
                candidates.iter().filter_map(|file| Some(files.get_key_value(file)?.0.as_str())),
            );
        }
    }
    found
}

#[test]
fn no_files_of_the_front_half_import_each_other_in_a_circle() {
    for layer in ["shell", "screen", "command", "view", "workspace", "form"] {
        let files = sources(layer);
        let mut left: BTreeMap<&str, Vec<&str>> =
            files.iter().map(|(name, code)| (name.as_str(), used(name, code, &files))).collect();
        while let Some(free) =
            left.iter().find(|(_, uses)| uses.iter().all(|file| !left.contains_key(file)))
        {
            left.remove(*free.0);
        }
        assert!(left.is_empty(), "a circle runs through some of {:?}", left.keys());
    }
}
