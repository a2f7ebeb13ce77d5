//! A form says what it wants, what Enter will do, and starts from what is there.

use super::table::{DOWN, open};
use crate::harness::Folder;
use serde_json::json;

#[test]
fn notes_are_written_and_removed_after_the_end() {
    let town = Folder::town();
    town.ok("end");
    let mut table = open(&town);
    table.type_keys("nFarewell\r").sees(&["Note 1: Farewell"]);
    table.type_keys("mremove a note\r\r").sees(&["Note 1 is removed"]);
    table.key("p").sees(&["not now"]);
}
