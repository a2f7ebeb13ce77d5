//! Whatever is pressed, the table stands, and the log has all that it did.

use super::table::{open, paste, troubled_town};
use crate::harness::TOWN;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::collections::BTreeSet;

/// No `q`, which leaves, and no `O`, since PDFs are slow to make.
const KEYS: &str =
    "sdgelpnmairwxfkbjyCPRNTDFSBL:/-+h?  112wwr3é字\t\t\r\r\r\r\r\r\r\r\r\r\r\r\x7f\x15";
const CODES: [&str; 8] =
    ["\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[Z", "\x1b[6~", "\x1b[3~", "\x1b[1;6C"];
const PASTES: [&str; 4] = ["1w", "- one\n- two\n6", "\u{202e}\t\"🕯️", "99999999999999999999w"];

/// Keys alone seldom get to the end of a form.
const HABITS: [&str; 8] = ["s\r\r1w\r", "d\r", "g\r", "1w\r", "2r\r", "ey", "Fog\r\r", "nHush\r"];

#[test]
fn thousands_of_random_keys_pastes_and_resizes_leave_a_sound_file() {
    let town = troubled_town();
    let (mut files, mut table) = (BTreeSet::new(), open(&town));
    let mut random = rand::rngs::StdRng::seed_from_u64(11);
    let keys: Vec<char> = KEYS.chars().collect();
    for _ in 0..1_300 {
        match random.random_range(0..100) {
            0 => table
                .resize(random.random_range(1..140), random.random_range(1..50))
                .key(" ")
                .resize(random.random_range(60..140), random.random_range(20..50)),
            1..=3 => table.key(&paste(PASTES.choose(&mut random).unwrap())),
            4..=12 => table.key(CODES.choose(&mut random).unwrap()),
            13..=20 => table.key("\x1b"),
            21..=30 => {
                table.type_keys("\x1b\x1b\x1b").type_keys(HABITS.choose(&mut random).unwrap())
            }
            _ => table.key(&keys.choose(&mut random).unwrap().to_string()),
        };
        files.insert(town.read(TOWN));
    }
    table.press("\x03").ends_with(0);

    town.ok("check -c town");
    let log = town.json("log -c town --last 1000");
    let steps = log["steps"].as_array().unwrap();
    assert!(files.len() > 20, "only {} moves were made", files.len());
    assert!(steps.iter().all(|step| step["kind"] == "command"), "{log}");
    town.ok(&format!("undo {} -c town", steps.len() - 1));
    let fresh = crate::harness::Folder::new();
    fresh.ok("new Town --seed 1");
    assert_eq!(town.read(TOWN), fresh.read(TOWN));
}
