//! A campaign outlives kills, full disks and crowds.

use crate::harness::{Folder, TOWN, each};
use serde_json::json;
use std::process::Stdio;

#[test]
fn forty_commands_at_once_all_take_effect() {
    let town = Folder::town();
    let start = |_| town.command("danger adjust 1").stdout(Stdio::null()).spawn().unwrap();
    for mut child in (0..40).map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(town.figures("pool"), json!([81]));
    assert_eq!(town.json("undo 40")["pool"], 41);
}

/// A save is four writes in order, so a kill leaves some whole, and perhaps one half done.
#[test]
fn a_kill_at_any_point_of_a_save_leaves_before_or_after_with_its_history() {
    let whole = Folder::town();
    whole.ok("month end");
    let (step, last) = ("campaigns/town.history/000003.json", "campaigns/town.history/last.toml");
    let writes = [
        (step, whole.read(step)),
        ("campaigns/town.history/next.toml", whole.read(last)),
        (TOWN, whole.read(TOWN)),
    ];
    for (done, torn) in [(0, true), (1, false), (1, true), (2, false), (3, false)] {
        let town = Folder::town();
        let before = town.read(TOWN);
        writes[..done].iter().for_each(|(file, text)| town.write(file, text));
        if let Some((file, text)) = writes.get(done).filter(|_| torn) {
            town.write(file, &text.as_bytes()[..text.len() / 2]);
        }
        let committed = done == 3;
        assert_eq!(town.figures("month"), json!([1 + u8::from(committed)]));
        town.ok("note After");
        let steps = each(&town.json("log")["steps"], "kind");
        assert_eq!(steps, json!(vec!["command"; 3 + usize::from(committed)]));
        town.ok(if committed { "undo 2" } else { "undo" });
        assert_eq!(town.read(TOWN), before);
    }
}

#[test]
fn real_kills_leave_a_history_that_agrees_with_the_file() {
    let town = Folder::town();
    let started = std::time::Instant::now();
    town.ok("danger adjust 1");
    let whole_command = started.elapsed();
    for part in 0..40 {
        let mut child = town.command("danger adjust 1").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_command * part / 32);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let steps = town.json("log")["steps"].as_array().unwrap().len() - 2;
    assert_eq!(town.figures("pool"), json!([41 + steps]));
    assert_eq!(town.json(&format!("undo {steps}"))["pool"], 41);
}

#[cfg(unix)]
mod unix {
    use crate::harness::{BINARY, Folder, Ran, TOWN, has};
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    /// Runs `line` where no file can grow past so many `blocks`.
    fn on_a_full_disk(folder: &Folder, blocks: u32, line: &str) -> Ran {
        let mut shell = folder.program("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}"),
            BINARY,
        ]);
        Ran::of(shell, "")
    }

    #[test]
    fn a_full_disk_is_an_error_that_changes_nothing() {
        let town = Folder::town();
        town.ok("note Undone");
        let before = town.snapshot();
        for blocks in [0, 4] {
            for line in ["month end", "undo", "print set -o set.pdf"] {
                let ran = on_a_full_disk(&town, blocks, line);
                assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{line}");
                has(&ran.err, &["cannot write", "Nothing was changed"]);
                assert!(town.snapshot() == before, "{line}");
            }
        }
    }

    #[test]
    fn a_change_that_cannot_be_reported_is_still_a_success() {
        let town = Folder::town();
        town.write("full.txt", vec![b'x'; 200_000]);
        let ran = on_a_full_disk(&town, 100, "month end >> full.txt");
        assert_eq!((ran.status, town.figures("month")), (0, serde_json::json!([2])));
        has(&ran.err, &["cannot write the output"]);
        assert_eq!(on_a_full_disk(&town, 100, "status >> full.txt").status, 1);
    }

    #[test]
    fn a_save_keeps_the_mode_and_follows_a_symlink() {
        let town = Folder::town();
        fs::set_permissions(town.path(TOWN), Permissions::from_mode(0o640)).unwrap();
        symlink(town.path(TOWN), town.path("link.toml")).unwrap();
        town.ok("-c link.toml month end");
        assert!(town.path("link.toml").is_symlink());
        // The history holds the same secrets.
        for file in [TOWN, "campaigns/town.history/last.toml", "campaigns/town.history/000003.json"]
        {
            assert_eq!(fs::metadata(town.path(file)).unwrap().permissions().mode() & 0o777, 0o640);
        }
        has(&town.ok("undo"), &["Undid: month end"]);
    }
}

#[test]
fn reading_writes_nothing() {
    let (town, copy) = (Folder::town(), Folder::new());
    copy.write(TOWN, town.read(TOWN));
    for line in ["status", "log", "check", "recap", "card list", "list", "month end -n"] {
        copy.ok(line);
    }
    assert_eq!(std::fs::read_dir(copy.path("campaigns")).unwrap().count(), 1);
}
