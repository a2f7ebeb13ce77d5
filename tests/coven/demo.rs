//! The example month.

use crate::harness::{Folder, ROOT, has};

#[test]
fn the_example_script_makes_the_example_campaign() {
    let folder = Folder::new();
    folder.ok_with("run", &[&format!("{ROOT}/campaigns/harrows-end.txt")]);
    let example = std::fs::read_to_string(format!("{ROOT}/campaigns/harrows-end.toml")).unwrap();
    assert_eq!(folder.read("campaigns/harrows-end.toml"), example);
}

#[test]
fn the_demo_can_be_run_again_and_never_overwrites_play() {
    let folder = Folder::new();
    let first = folder.ok("demo");
    has(&first, &["$ coven game start", "Month 2 begins", "Pack 2", "campaigns/demo.toml"]);
    assert_eq!(folder.ok("demo"), first);
    folder.ok("note Mine");
    has(&folder.ok("demo"), &["campaigns/demo-2.toml"]);
    has(&folder.read("campaigns/demo.toml"), &["Mine"]);
}
