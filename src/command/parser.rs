//! Words into a command, once, whether they come from a shell, a script or a screen.

use super::arguments::Asks;
use super::grammar::Grammar;
use super::words::{AND_THEN, Words, amendment, without_name};
use super::{Command, Options, guesses, strays};
use crate::base::text::{capitalised, join};
use crate::base::{Error, Result};
use crate::form::{Answers, TownForm};
use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches};
use std::num::{IntErrorKind, ParseIntError};

/// Built once, and used for every line of a script or an evening.
pub struct Parser(clap::Command);

pub enum Parsed {
    Line(Line),
    Help(StyledStr),
    /// An argument is missing, which could be asked for.
    Incomplete(Error),
}

pub struct Line {
    pub options: Options,
    pub command: Command,
    /// As the log has it: without the options, which say only where and how to answer.
    pub words: String,
    /// The commands inside `amend`.
    pub instead: Vec<Line>,
}

/// What a line that may lack arguments does say.
pub struct SoFar {
    pub options: Options,
    pub form: Option<&'static TownForm>,
    pub answers: Answers,
    pub missing: Vec<Missing>,
    /// It has no form, and is about a campaign all the same.
    pub amends: bool,
}

/// An argument to ask for, where a command has no form.
pub struct Missing {
    id: String,
    pub question: String,
    /// It takes several words.
    pub is_list: bool,
    /// How the name of such a file ends, as its `FILE.pdf` says.
    extension: Option<String>,
}

/// By clap's `defer`, a command's arguments and description are built only once it is named.
fn grammar() -> clap::Command {
    Grammar::command().no_binary_name(true).bin_name("coven")
}

/// With the arguments of every command, for looking at them or changing them.
pub(super) fn fully_built(mut grammar: clap::Command) -> clap::Command {
    grammar.build();
    grammar
}

impl Parser {
    pub fn new() -> Self {
        Self(grammar())
    }

    /// For a screen, whose boxes are narrower than the terminal.
    pub fn with_narrow_help() -> Self {
        Self(grammar().term_width(72))
    }

    pub fn parse(&mut self, words: &[String]) -> Result<Parsed> {
        let matches = self.0.try_get_matches_from_mut(words).or_else(|error| {
            if error.kind() == ErrorKind::DisplayVersion {
                return Err(error);
            }
            // Help and tips speak of commands that were not named, so they need the whole grammar.
            self.0.build();
            self.0.try_get_matches_from_mut(words)
        });
        let error = match matches {
            Ok(matches) => return self.line(&matches, words, &[]),
            Err(error) => error,
        };
        match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Ok(Parsed::Help(error.render())),
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                let help = error.render();
                Err(error!(Usage, "a command is missing", "{help}"))
            }
            ErrorKind::MissingRequiredArgument
            | ErrorKind::InvalidSubcommand
            | ErrorKind::InvalidValue
                if let Some(tip) = guesses::meant_instead(&self.0, words) =>
            {
                Err(usage_error(&error).with_hint(tip))
            }
            ErrorKind::MissingRequiredArgument => {
                let (error, (root, matches)) = (usage_error(&error), leniently(words)?);
                let example = leaf(&root, &matches).1.get_after_help().map(ToString::to_string);
                let hint = example.unwrap_or(error.hint.clone());
                Ok(Parsed::Incomplete(error.with_hint(hint)))
            }
            // Most often the word was left out, as in `prep add Fog`.
            ErrorKind::InvalidValue
                if join(error.get(ContextKind::InvalidArg), "").starts_with('<') =>
            {
                let example = self.named_by(words).get_after_help().map(ToString::to_string);
                Err(with_tip(&error, example.as_deref()))
            }
            ErrorKind::InvalidSubcommand => {
                let (typed, command) =
                    (join(error.get(ContextKind::InvalidSubcommand), ""), self.named_by(words));
                // clap's own measure misses two swapped letters in a short name.
                let is_missed = error.get(ContextKind::SuggestedSubcommand).is_none();
                Err(match guesses::our_word_for(command, &typed) {
                    Some(ours) => usage_error(&error).with_hint(format!("Did you mean '{ours}'?")),
                    None if is_missed => {
                        with_tip(&error, guesses::commands_for(command, &typed).as_deref())
                    }
                    None => usage_error(&error),
                })
            }
            ErrorKind::UnknownArgument => {
                let (stray, command) =
                    (join(error.get(ContextKind::InvalidArg), ""), self.named_by(words));
                let other =
                    guesses::meant_instead(&self.0, words).filter(|_| !stray.starts_with('-'));
                match guesses::mended(&self.0, words).or(strays::mended(command, words, &stray)) {
                    Some(mended) => self.parse(&mended),
                    None => Err(with_tip(&error, other.or(strays::tip(command, words, &stray)))),
                }
            }
            _ => Err(usage_error(&error)),
        }
    }

    /// The innermost command that `words` name.
    fn named_by(&self, words: &[String]) -> &clap::Command {
        words.iter().fold(&self.0, |command, word| command.find_subcommand(word).unwrap_or(command))
    }

    /// As [`Self::parse`], for a line that must be a whole command.
    pub fn whole(&mut self, words: &[String]) -> Result<Line> {
        match self.parse(words)? {
            Parsed::Line(line) => Ok(line),
            Parsed::Incomplete(error) => Err(error),
            Parsed::Help(_) => refuse!(Usage, "help cannot be asked for here", "Leave it out."),
        }
    }

    /// Parses `words` with values for the arguments that they lack.
    pub fn supplied(words: &[String], values: &[(Missing, Vec<String>)]) -> Result<Parsed> {
        let (mut parser, matches) = Self::with_values(words, values)?;
        let ids: Vec<&str> = values.iter().map(|(missing, _)| missing.id.as_str()).collect();
        parser.line(&matches, words, &ids)
    }

    /// Refuses a value that its argument cannot take, though others may still be missing.
    pub fn check(words: &[String], value: &(Missing, Vec<String>)) -> Result<()> {
        Self::with_values(words, std::slice::from_ref(value)).map(drop)
    }

    fn with_values(
        words: &[String],
        values: &[(Missing, Vec<String>)],
    ) -> Result<(Self, ArgMatches)> {
        fn supply(
            command: clap::Command,
            path: &[&str],
            values: &[(Missing, Vec<String>)],
        ) -> clap::Command {
            if let [name, rest @ ..] = path {
                return command.mut_subcommand(*name, |inner| supply(inner, rest, values));
            }
            let groups: Vec<_> = command.get_groups().map(|group| group.get_id().clone()).collect();
            let command = groups
                .iter()
                .fold(command, |command, id| command.mut_group(id, |group| group.required(false)));
            command.mut_args(|arg| {
                let value = values.iter().find(|(missing, _)| arg.get_id() == &missing.id);

                // Optional positionals may not come before required ones, so all become optional.
                let arg = arg.required(false);
                match value {
                    Some((_, value)) => arg.default_values(value.clone()),
                    None => arg,
                }
            })
        }
        let (root, matches) = leniently(words)?;
        let mut parser = Self(supply(fully_built(grammar()), &leaf(&root, &matches).0, values));
        let matches = parser.0.try_get_matches_from_mut(words).map_err(|e| usage_error(&e))?;
        Ok((parser, matches))
    }

    pub fn so_far(words: &[String]) -> Result<SoFar> {
        let (root, all) = leniently(words)?;
        let (_, command, matches) = leaf(&root, &all);
        let mut answers = Answers::default();
        for arg in given(command, matches, &[]) {
            answers.set(arg.get_id().as_str(), values(arg, matches).concat());
        }
        let is_absent = |arg: &&Arg| !answers.has(arg.get_id().as_str());
        let member = |id| command.get_arguments().find(|arg| arg.get_id() == id);
        let groups = command.get_groups().filter(|group| group.is_required_set());
        let groups = groups.map(|group| group.get_args().filter_map(member).collect::<Vec<_>>());
        let firsts = groups
            .filter(|args| args.iter().all(is_absent))
            .filter_map(|args| args.first().copied());
        let required =
            command.get_arguments().filter(|arg| arg.is_required_set()).filter(is_absent);
        let missing = required.chain(firsts).map(Missing::of).collect();
        let option = |id: &str| all.try_get_one::<String>(id).ok().flatten().cloned();
        let flag = |id: &str| all.value_source(id) == Some(ValueSource::CommandLine);
        let options = Options {
            campaign: option("campaign"),
            which_match: option("which_match"),
            json: flag("json"),
            dry_run: flag("dry_run"),
            color: all.try_get_one("color").ok().flatten().copied(),
        };
        let (form, amends) =
            (command.get::<Asks>().map(|asks| asks.0), command.get_name() == "amend");
        Ok(SoFar { options, form, answers, missing, amends })
    }

    fn line(&mut self, all: &ArgMatches, typed: &[String], supplied: &[&str]) -> Result<Parsed> {
        let Grammar { mut options, command } =
            Grammar::from_arg_matches(all).map_err(|error| usage_error(&error))?;
        let mut words = logged(&self.0, all, typed, supplied);
        let mut inner = Vec::new();
        match &command {
            Command::Match(line) => {
                options.which_match = line.which.clone().or(options.which_match)
            }
            Command::Amend { step, instead, drop: false } => {
                for typed in instead.split(|word| word == AND_THEN).filter(|it| !it.is_empty()) {
                    let line = match self.parse(without_name(typed))? {
                        Parsed::Line(line) => line,
                        Parsed::Incomplete(error) => return Err(error),
                        help => return Ok(help),
                    };
                    options = line.options.clone().or(options);
                    inner.push(line);
                }
                if inner.is_empty() {
                    refuse!(Usage, "a command is missing", "Give one, or --drop.");
                }
                words = amendment(step, inner.iter().map(|line| &line.words));
            }
            _ => {}
        }
        Ok(Parsed::Line(Line { options, command, words, instead: inner }))
    }
}

impl Missing {
    fn of(arg: &Arg) -> Self {
        // The help, up to where it starts to explain.
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        let question = help.split([';', ':']).next().unwrap_or_default().to_owned();
        let is_list = arg.is_positional() && matches!(arg.get_action(), clap::ArgAction::Append);
        let mut names = arg.get_value_names().into_iter().flatten();
        let extension = names.find_map(|name| name.strip_prefix("FILE.")).map(str::to_owned);
        Self { id: arg.get_id().to_string(), question, is_list, extension }
    }

    /// A file's name gets its extension if it was typed with none.
    pub fn completed(&self, typed: String) -> String {
        let name = typed.rsplit(std::path::is_separator).next().unwrap_or_default();
        let lacks_one = |_: &&String| !name.is_empty() && !name.contains('.');
        let extension = self.extension.as_ref().filter(lacks_one);
        extension.map(|extension| format!("{typed}.{extension}")).unwrap_or(typed)
    }
}

fn leniently(words: &[String]) -> Result<(clap::Command, ArgMatches)> {
    let mut root = grammar().ignore_errors(true);
    let matches = root.try_get_matches_from_mut(words).map_err(|error| usage_error(&error))?;
    Ok((root, matches))
}

/// The names that lead to the innermost command, that command, and its arguments.
fn leaf<'a>(
    mut command: &'a clap::Command,
    mut matches: &'a ArgMatches,
) -> (Vec<&'a str>, &'a clap::Command, &'a ArgMatches) {
    let mut names = Vec::new();
    while let Some((name, inner)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        (command, matches) = (subcommand, inner);
        names.push(name);
    }
    (names, command, matches)
}

/// The command's own arguments that were typed or `supplied`, in the order in which they came.
fn given<'a>(command: &'a clap::Command, matches: &ArgMatches, supplied: &[&str]) -> Vec<&'a Arg> {
    let is_given = |id: &str| {
        supplied.contains(&id) || matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let own = command.get_arguments().filter(|arg| !arg.is_global_set() && arg.get_id() != "help");
    let mut given: Vec<&Arg> = own
        .filter(|arg| {
            matches.try_contains_id(arg.get_id().as_str()).is_ok()
                && is_given(arg.get_id().as_str())
        })
        .collect();
    given.sort_by_key(|arg| matches.index_of(arg.get_id().as_str()));
    given
}

/// As they were typed, for each time that the argument came.
fn values(arg: &Arg, matches: &ArgMatches) -> Vec<Vec<String>> {
    let occurrences = matches.get_raw_occurrences(arg.get_id().as_str()).into_iter().flatten();
    occurrences.map(|values| values.map(|v| v.to_string_lossy().into_owned()).collect()).collect()
}

fn logged(root: &clap::Command, all: &ArgMatches, typed: &[String], supplied: &[&str]) -> String {
    let (names, command, matches) = leaf(root, all);
    let mut words = Words::of(&names.join(" "));
    for arg in given(command, matches, supplied) {
        let values = values(arg, matches);
        let lists = values.iter().map(|values| values.join(","));
        let is_spelt_out = |long: &str| {
            typed
                .iter()
                .any(|word| word.strip_prefix("--").is_some_and(|word| word.starts_with(long)))
        };
        words = match (arg.get_long(), arg.get_short()) {
            (None, _) if arg.is_allow_negative_numbers_set() => {
                words.values_or_numbers(values.concat())
            }
            (None, _) => words.values(values.concat()),
            (Some(long), _) if !arg.get_action().takes_values() => words.flag(long, true),
            (Some(long), Some(short)) if !is_spelt_out(long) => {
                words.options(&short.to_string(), lists)
            }
            (Some(long), _) => words.options(long, lists),
        };
    }
    words.line()
}

fn with_tip(error: &clap::Error, tip: Option<&str>) -> Error {
    let error = usage_error(error);
    let hint = join(tip.into_iter().chain([error.hint.as_str()]), "\n");
    error.with_hint(hint)
}

/// clap's first paragraph is the cause; its tips and usage are the hint.
fn usage_error(error: &clap::Error) -> Error {
    let text = error.render().to_string();
    let (cause, rest) = text.split_once("\n\n").unwrap_or((&text, ""));
    let mut cause = join(cause.trim_start_matches("error: ").split_whitespace(), " ");
    let reason = std::error::Error::source(error);
    let number = reason.and_then(|reason| reason.downcast_ref::<ParseIntError>());
    if let Some(number) = number {
        cause.truncate(cause.len().saturating_sub(number.to_string().len()));
        cause += match number.kind() {
            IntErrorKind::Zero => "it must be 1 or more",
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "it is too large",
            _ => "it must be a whole number, in digits",
        };
    }
    let lines = rest.lines().map(|line| capitalised(line.trim().trim_start_matches("tip: ")));
    let hint = join(lines.filter(|line| !line.is_empty()), "\n");
    error!(Usage, "{cause}", "{hint}")
}
