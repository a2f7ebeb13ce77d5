//! The product as its users meet it: through the binary, a file for each feature.

mod actions;
mod amending;
mod boosters;
mod card_lists;
mod cards;
mod chances;
mod danger;
mod demo;
mod docs;
mod exports;
mod faults;
mod fixtures;
mod hand_edits;
mod harness;
mod history;
mod layers;
mod limits;
mod matches;
mod pictures;
mod players;
mod printing;
mod random_play;
mod release_1;
mod reprints;
mod rituals;
mod rosters;
mod scripting;
mod seeds;
mod shown_commands;
mod simulation;
#[cfg(unix)]
mod terminal;
mod texts;
mod the_game;
mod views;
mod workbooks;
