//! Every kind of move goes to words and comes back the same, through a script and through `sh`.

use super::words::{self, Entry};
use super::{Command, Context, Options, Parser, Surroundings, spelled};
use crate::campaign::{Campaign, Event, Move};
use crate::dice::Dice;
use crate::form::random::{empty_town, played};
use crate::workspace::{Mode, Workspace};
use std::collections::BTreeSet;
use strum::EnumCount;

fn read_back(parser: &mut Parser, town: &Campaign, words: &[String]) -> Move {
    let line = parser.whole(words).unwrap_or_else(|error| panic!("{words:?}: {error}"));
    let Command::Scriptable(command) = line.command else { panic!("{words:?} is no move") };
    let made = Event::CampaignCreated { name: String::new() };
    let workspace =
        Workspace::create("never-saved.toml".into(), town.clone(), "", made, Mode::DryRun);
    let mut context = Context::new(Options::default(), Surroundings::Screen).batch(workspace.ok());
    command.run(&mut context).unwrap_or_else(|error| panic!("{words:?}: {error}"));
    // What the log has of a typed command is the same command.
    assert_eq!(words::command(&line.words).unwrap(), words);
    context.batched().unwrap().moves()[0].chosen.clone()
}

/// The words that `sh` makes of each line, where `coven` only prints its arguments.
#[cfg(unix)]
fn through_sh(script: &str) -> Vec<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let echo = "coven() { for word; do printf '%s\\001' \"$word\"; done; printf '\\002'; }";
    std::fs::write(folder.path().join("s"), format!("{echo}\n{script}")).unwrap();
    let output = std::process::Command::new("sh").arg("s").current_dir(&folder).output().unwrap();
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1, "a name was run as a command");
    let lines = String::from_utf8(output.stdout).unwrap();
    lines
        .split_terminator('\x02')
        .map(|line| line.split_terminator('\x01').map(Into::into).collect())
        .collect()
}

#[test]
fn every_kind_of_move_comes_back_from_its_words() {
    let mut moves: Vec<(Campaign, Move)> = (0..6).flat_map(played).collect();
    let roster = tempfile::Builder::new().suffix(" it's $5.txt").tempfile().unwrap();
    std::fs::write(&roster, "White:\n- My voice\n").unwrap();
    let mut parser = Parser::new();
    let import =
        ["card", "import", roster.path().to_str().unwrap(), "--player=-Ash-"].map(String::from);
    moves.push((empty_town(), read_back(&mut parser, &empty_town(), &import)));
    // Random play seldom ends a campaign by choice.
    let end = Move::End { why: Some("It's $over".to_owned()) };
    let may_end = moves.iter().find(|(town, _)| town.clone().apply(&end, Dice::Seeded).is_ok());
    moves.push((may_end.unwrap().0.clone(), end));
    let kind = |chosen: &Move| format!("{chosen:?}").split([' ', '(']).next().unwrap().to_owned();
    let mut kinds: BTreeSet<String> = moves.iter().map(|(_, chosen)| kind(chosen)).collect();
    // More play, only for the kinds that are rare.
    for seed in 6..100 {
        if kinds.len() < Move::COUNT {
            moves.extend(played(seed).into_iter().filter(|(_, chosen)| kinds.insert(kind(chosen))));
        }
    }
    assert_eq!(kinds.len(), Move::COUNT, "only these kinds of move were made: {kinds:?}");

    let script: String = moves.iter().map(|(_, chosen)| spelled(chosen).command() + "\n").collect();
    let words = |(_, entry)| match entry {
        Entry::Command(words) => words.unwrap(),
        Entry::Comment(comment) => panic!("{comment} is no comment"),
    };
    let lines: Vec<Vec<String>> = words::entries(&script).map(words).collect();
    assert_eq!(lines.len(), moves.len());
    #[cfg(unix)]
    assert_eq!(through_sh(&script), lines);
    for ((town, chosen), words) in moves.iter().zip(&lines) {
        assert_eq!(read_back(&mut parser, town, words), *chosen, "{words:?}");
    }
}
