//! Each limit, at it and just past it.

use crate::harness::{Folder, card_list, has};
use std::process::Stdio;

/// `line` has N where the number goes.
#[track_caller]
fn holds(folder: &Folder, line: &str, most: u64, named: &str) {
    has(&folder.refused(&line.replace('N', &(most + 1).to_string()), "limit"), &[named]);
    folder.ok(&line.replace('N', &most.to_string()));
}

#[test]
fn dice_and_months() {
    let town = Folder::town();
    holds(&town, "odds 1 N", 10_000, "10,000 dice on a side");
    holds(&town, "act Agnes 1w -d N", 10_000, "10,000 dice on a side");
    holds(&town, "act Agnes 1w -d 1 --bonus N", 9_999, "10,000 dice on a side");
    holds(&town, "danger adjust N", 100_000 - 41, "100,000 dice in the pool");
    town.refused("month end", "limit");
    holds(&town, "forecast --months N", 120, "120 months");
}

#[test]
fn players_cards_and_texts() {
    let town = Folder::town();
    town.script(&(4..=100).map(|n| format!("player add P{n}\n")).collect::<String>());
    has(&town.refused("player add More", "limit"), &["100 players"]);
    has(&town.refused(&format!("note {}", "é".repeat(2001)), "limit"), &["2,000 characters"]);
    town.ok(&format!("note {}", "é".repeat(2000)));
    holds(&Folder::town(), "player add Many --white N", 20_000 - 75, "20,000 cards");
}

#[test]
fn designs_and_packs() {
    let folder = Folder::new();
    folder.write("20000.csv", card_list([5000; 4], 1));
    folder.write("20001.csv", card_list([5001, 5000, 5000, 5000], 1));
    holds(&folder, "booster --set N.csv", 20_000, "20,000 designs");
    holds(&folder, "booster --only N", 10_000_000, "10,000,000 packs");
    folder.refused("booster --packs 10000001", "limit");
    folder.write("box.csv", card_list([1, 2, 3, 4], 5000));
    holds(&folder, "booster --set box.csv --box --packs N", 1_000, "1,000 packs from a box");
    has(&folder.refused("print boosters --packs 2001 -o p.pdf", "limit"), &["20,000 printed"]);
}

#[test]
fn a_file_or_a_pipe_past_32_mib_is_not_read_whole() {
    let town = Folder::town();
    let padded = |size: usize| format!("note Hello\n#{}", "x".repeat(size - 12));
    town.write("s.txt", padded(32 << 20));
    town.ok("run s.txt");
    town.write("s.txt", padded((32 << 20) + 1));
    has(&town.refused("run s.txt", "limit"), &["32 MiB"]);

    let mut command = town.command("card import -");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    std::io::copy(&mut std::io::repeat(b'x'), child.stdin.as_mut().unwrap()).unwrap_err();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn no_number_is_too_big_to_be_refused() {
    let town = Folder::town();
    for line in [
        "player add X --white N --red N",
        "act Agnes 1w -d N --whim-for N --whim-against N",
        "act Agnes Nw -d 1",
        "act Agnes 1w -d 1 --bonus N",
        "act Agnes 1w -d 1 --rolled N:N",
        "danger roll --sixes N",
        "danger adjust N",
        "forecast --danger N",
        "undo N",
        "recap --month N",
        "booster --players N",
        "simulate --games N",
        "simulate --players N",
        "print squares --blank N -o p.pdf",
    ] {
        for number in [u32::MAX.into(), i64::MAX as u64, u64::MAX] {
            let ran = town.run(&line.replace('N', &number.to_string()));
            assert!(matches!(ran.status, 1 | 2), "{line}, {number}: {}", ran.err);
        }
    }
}

#[test]
fn toml_that_would_fill_the_memory_is_refused_before_it_is_parsed() {
    let folder = Folder::new();
    folder.write("set.toml", format!("x = [{}]", "1,".repeat(2_000_000)));
    has(&folder.refused("set show --set set.toml", "limit"), &["4,000,000"]);
}
