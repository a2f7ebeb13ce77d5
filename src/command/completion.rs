//! What could come next on a line: commands, flags, files, and the campaign's own names.

use super::grammar::Grammar;
use super::parser::fully_built;
use super::{Context, Options, Parser, Surroundings};
use crate::base::text::harmless;
use crate::campaign::ideas::Tables;
use crate::campaign::{Campaign, Difficulty, TownKind};
use crate::store::locate;
use clap::CommandFactory;
use clap_complete::engine::{ArgValueCandidates, CompletionCandidate};
use std::sync::Arc;

/// The grammar, with names from the campaign that `words` mean, or else the `usual` options.
pub fn grammar_for(words: &[String], usual: Options) -> clap::Command {
    let options = Parser::so_far(words).map_or(usual.clone(), |so_far| so_far.options.or(usual));
    let town = Context::new(options, Surroundings::Screen).campaign().unwrap_or_default();
    with_names(fully_built(Grammar::command()), &Arc::new(town))
}

/// Whole words that could stand in place of the last of `words`, which is being typed.
pub fn candidates(words: &[String], usual: Options) -> Vec<String> {
    // What follows the step of an amendment is a command of its own.
    let words = match words {
        [amend, _, inner @ ..] if amend == "amend" && !inner.is_empty() => inner,
        _ => words,
    };
    let mut grammar = grammar_for(words.split_last().map_or(&[], |(_, before)| before), usual);
    let line = ["coven"].into_iter().chain(words.iter().map(String::as_str)).map(Into::into);
    let folder = std::env::current_dir().ok();
    let found = clap_complete::engine::complete(
        &mut grammar,
        line.collect(),
        words.len(),
        folder.as_deref(),
    );
    let found = found.unwrap_or_default();
    found.iter().map(|word| word.get_value().to_string_lossy().into_owned()).collect()
}

fn with_names(command: clap::Command, town: &Arc<Campaign>) -> clap::Command {
    let command = command.mut_args(|arg| {
        let kind = match arg.get_value_names().and_then(<[_]>::first) {
            Some(name) => name.to_string(),
            None => arg.get_id().as_str().to_uppercase(),
        };
        let names: fn(&Campaign) -> Vec<String> = match kind.as_str() {
            "PLAYER" | "PLAYER|table" | "A,B" => {
                |town| town.unretired().map(|player| player.name.to_string()).collect()
            }
            "HOLDER" => |town| town.holders().map(String::from).collect(),
            "CRISIS" => |town| town.open_crises().map(|(_, crisis)| crisis.name.clone()).collect(),
            "RESOLVED_CRISIS" => {
                |town| town.crises.values().filter(|c| c.resolved).map(|c| c.name.clone()).collect()
            }
            "PLACE" => |town| town.town_of(TownKind::Place).map(|(_, p)| p.name.clone()).collect(),
            "PLACE|PERSON" => |town| town.town.values().map(|entry| entry.name.clone()).collect(),
            "IDEA" => |_| {
                Tables::built_in()
                    .iter()
                    .flat_map(|tables| tables.kinds())
                    .map(|k| k.kind)
                    .collect()
            },
            "HOW_HARD" => |_| Difficulty::NAMED.map(Difficulty::word).into(),
            _ if arg.get_id() == "campaign" => |_| {
                locate::all::<Campaign>().iter().flatten().map(|path| locate::stem(path)).collect()
            },
            _ => return arg,
        };
        let town = Arc::clone(town);
        let candidate = |name: &String| CompletionCandidate::new(&*harmless(name));
        arg.add(ArgValueCandidates::new(move || names(&town).iter().map(candidate).collect()))
    });
    command.mut_subcommands(|command| with_names(command, town))
}
