//! Asking for any command's missing arguments, from what its help says of them.

use super::ask::labelled;
use super::form::Form;
use crate::base::Result;
use crate::base::text::{counted, join};
use crate::campaign::{Campaign, Holder, Name};
use clap::Arg;
use clap::parser::ValueSource;

impl Form<'_> {
    pub fn missing(&mut self, name: &str) -> Result<()> {
        let (command, given) = (self.command, self.given);
        let absent = |arg: &&Arg| {
            given.value_source(arg.get_id().as_str()) != Some(ValueSource::CommandLine)
        };
        for arg in command.get_arguments().filter(|arg| arg.is_required_set()).filter(absent) {
            self.argument(name, arg)?;
        }
        for group in command.get_groups().filter(|group| group.is_required_set()) {
            let members: Vec<&Arg> = command
                .get_arguments()
                .filter(|arg| group.get_args().any(|id| id == arg.get_id()))
                .collect();
            if members.iter().all(absent) {
                let arg = self.ask.choose(
                    "Which",
                    members.into_iter().map(|arg| (question(arg), arg)).collect(),
                )?;
                self.argument(name, arg)?;
            }
        }
        Ok(())
    }

    fn argument(&mut self, name: &str, arg: &Arg) -> Result<()> {
        let answers =
            if arg.get_action().takes_values() { self.answers(name, arg)? } else { Vec::new() };
        match arg.get_long() {
            Some(long) if answers.is_empty() => self.flag(long),
            Some(long) => self.option(long, join(answers, ",")),
            None => answers.into_iter().for_each(|answer| self.value(answer)),
        }
        Ok(())
    }

    fn answers(&mut self, name: &str, arg: &Arg) -> Result<Vec<String>> {
        let prompt = &question(arg);
        let kind = arg.get_value_names().and_then(<[_]>::first).map_or("", |kind| kind.as_str());
        let answer = match kind {
            "PLAYER" => {
                self.ask.choose(prompt, labelled(players(&self.town()?, name)))?.to_string()
            }
            "HOLDER" => self.holder(&self.town()?, prompt, |_| true)?.as_str().to_owned(),
            "CRISIS" => self.crisis(&self.town()?)?,
            "PACT" => self.ask.choose(
                prompt,
                self.town()?
                    .open_pacts()
                    .map(|(id, pact)| (pact.text.clone(), id.to_string()))
                    .collect(),
            )?,
            "RULE" => {
                let town = self.town()?;
                let rules = town
                    .open_proposals()
                    .chain(town.standing_rules().filter(|_| name != "game vote"));
                self.ask.choose(
                    prompt,
                    rules.map(|(id, rule)| (rule.text.clone(), id.to_string())).collect(),
                )?
            }
            "CARD" | "CARDS" => {
                let town = self.town()?;
                let holder = match self.named_so_far("player") {
                    Some(player) => town.find_holder(&player)?,
                    None => {
                        self.holder(&town, "Whose", |holder| !town.free_cards(holder).is_empty())?
                    }
                };
                self.cards_of(&town, &holder, &format!("{prompt} of {holder}"))?
            }
            "RITE" if arg.get_id() == "rites" => {
                return self.rites();
            }
            _ if !arg.get_possible_values().is_empty() => self.ask.choose(
                prompt,
                labelled(arg.get_possible_values().iter().map(|value| value.get_name().to_owned())),
            )?,
            _ => self.typed(prompt)?,
        };
        Ok(vec![answer])
    }

    /// A name may have spaces and commas in it.
    fn rites(&mut self) -> Result<Vec<String>> {
        let typed = self.typed("The Rites, in order, with + between")?;
        Ok(typed.split(['+', ';']).map(|rite| rite.trim().to_owned()).collect())
    }

    /// One question takes the points or the Ingredient, so that no digit is taken for a menu's.
    pub fn pad_score(&mut self) -> Result<()> {
        if self.given("player").is_empty() {
            let player = self.typed("Who scores")?;
            self.value(player);
        }
        if self.given("on").is_empty() && self.given("points").is_empty() {
            if !self.given("rites").is_empty() {
                refuse!(
                    Usage,
                    "a score needs --points or --on",
                    "As in: match score Ann --points 6"
                );
            }
            let typed = self.typed("The points, or the Ingredient of a ritual")?;
            if typed.parse::<i64>().is_ok() {
                self.option("points", typed);
                return Ok(());
            }
            self.option("on", typed);
        }
        if self.given("points").is_empty() && self.given("rites").is_empty() {
            self.rites()?.into_iter().for_each(|rite| self.value(rite));
        }
        Ok(())
    }

    pub fn typed(&mut self, prompt: &str) -> Result<String> {
        let text = self.ask.text(prompt)?;
        if text.is_empty() {
            refuse!(Invalid, "this needs an answer", "Type one, or go back with Esc.");
        }
        Ok(text)
    }

    pub fn holder(
        &mut self,
        town: &Campaign,
        prompt: &str,
        offered: impl Fn(&Holder) -> bool,
    ) -> Result<Holder> {
        self.ask.choose(prompt, labelled(town.holders().filter(offered)))
    }

    pub fn crisis(&mut self, town: &Campaign) -> Result<String> {
        let crises = town.open_crises().map(|(id, crisis)| {
            (format!("{} ({})", crisis.name, counted(crisis.dice, "die")), id.to_string())
        });
        self.ask.choose("Which crisis", crises.collect())
    }
}

/// An argument's help, up to where it starts to explain.
fn question(arg: &Arg) -> String {
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let explains =
        if arg.is_positional() || arg.is_required_set() { [';', ':'].as_slice() } else { &[';'] };
    help.split(explains).next().unwrap_or_default().to_owned()
}

/// Those who could be meant by the command called `name`.
fn players(town: &Campaign, name: &str) -> Vec<Name> {
    match &town.game {
        Some(game) if name == "game ante" => game.yet_to_ante().cloned().collect(),
        Some(game) if name == "game propose" => game.yet_to_propose().cloned().collect(),
        Some(game) if name.starts_with("game") => game.practitioners().cloned().collect(),
        _ if name == "learn" => town.practitioners().cloned().collect(),
        _ => town.listed().map(|player| player.name.clone()).collect(),
    }
}
