//! A command that is being filled in, question by question.

use super::ask::{Ask, labelled, options};
use crate::base::text::capitalised;
use crate::base::{Code, Result};
use crate::campaign::{Campaign, Cards, Holder, Name, Picker};
use crate::cli::{Context, Reply, execute};
use crate::command::words;
use crate::view::Tone;
use crate::view::campaign::{card_grid, card_line, numbers};
use clap::ArgMatches;

/// Rows of cards to show above the question. The list to tick has all of them.
const CARD_ROWS: usize = 9;

pub struct Form<'a> {
    pub ask: &'a mut Ask,
    pub context: &'a mut Context,
    /// The command's arguments, and those that came with it.
    pub command: &'a clap::Command,
    pub given: &'a ArgMatches,
    /// From a menu: offer what is optional too, and show a roll before making it.
    pub guided: bool,
    head: &'a [String],
    values: Vec<String>,
    options: Vec<String>,
}

/// Asks for the rest of `head`, and runs it. Gives the whole command, and its reply.
pub fn perform(
    ask: &mut Ask,
    context: &mut Context,
    head: &[String],
    guided: bool,
) -> Result<(Vec<String>, Reply)> {
    let Some((name, command, given)) = context.parser.so_far(head) else {
        return Ok((head.to_vec(), execute(context, head)?));
    };
    let outer = context.campaign.clone();
    context.campaign =
        given.try_get_one::<String>("campaign").ok().flatten().cloned().or(outer.clone());
    let done = ask.form(|ask| {
        let mut form = Form {
            ask,
            context,
            command: &command,
            given: &given,
            guided,
            head,
            values: Vec::new(),
            options: Vec::new(),
        };
        form.fill(&name)?;
        form.run(&name)
    });
    context.campaign = outer;
    done
}

impl Form<'_> {
    fn fill(&mut self, name: &str) -> Result<()> {
        match name {
            "act" => self.action(),
            "claim" => self.claim(),
            "match score" => self.pad_score(),
            "card import" => {
                self.ask.say(
                    "A table with columns for player, colour and text; a table with a White and a \
                     Red column; or a list under White: and Red:.",
                );
                self.missing(name)
            }
            "game vote" if ["ayes", "noes", "tie"].iter().all(|id| self.given(id).is_empty()) => {
                self.missing(name)?;
                self.game(name)
            }
            _ if !self.guided => self.missing(name),
            "danger roll" => self.danger_roll(),
            "crisis add" | "crisis place" => self.placing(name),
            "pact add" => self.pact(),
            _ if name.starts_with("game ") => self.game(name),
            _ => self.missing(name),
        }
    }

    fn run(&mut self, name: &str) -> Result<(Vec<String>, Reply)> {
        match execute(self.context, &self.words()) {
            Err(error) if error.code == Code::RollNeeded && name != "run" => {
                self.real_dice(name)?
            }
            Err(error) if error.code == Code::VoteTied && name != "run" => {
                self.ask.say(&format!("{}.", capitalised(&error.message)));
                let decisions = options([("It passes", "pass"), ("It fails", "fail")]);
                let decision = self.ask.choose("Their word", decisions)?;
                self.option("tie", decision);
            }
            Err(error) if self.head.iter().any(|word| error.quotes(word)) => {
                self.ask.give_up();
                return Err(error);
            }
            done => return Ok((self.words(), done?)),
        }
        Ok((self.words(), execute(self.context, &self.words())?))
    }

    pub fn value(&mut self, value: impl ToString) {
        self.values.push(value.to_string());
    }

    pub fn flag(&mut self, name: &str) {
        self.options.push(format!("--{name}"));
    }

    pub fn option(&mut self, name: &str, value: impl ToString) {
        self.options.extend(words::option(name, value));
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.contains(&format!("--{name}"))
    }

    fn words(&self) -> Vec<String> {
        let (head, escaped) = self
            .head
            .split_at(self.head.iter().position(|word| word == "--").unwrap_or(self.head.len()));
        let values = [escaped.get(1..).unwrap_or_default(), &self.values].concat();
        words::assembled(head, &values, &self.options)
    }

    /// What came with the command for the argument `id`.
    pub fn given(&self, id: &str) -> Vec<String> {
        let values = self.given.try_get_raw(id).ok().flatten().into_iter().flatten();
        values.map(|value| value.to_string_lossy().into_owned()).collect()
    }

    /// The command's first value, which is the argument `id`, whether it came with it or was asked.
    pub fn named_so_far(&self, id: &str) -> Option<String> {
        let is_first = self.command.get_positionals().next().is_some_and(|arg| arg.get_id() == id);
        self.given(id).pop().or_else(|| self.values.first().filter(|_| is_first).cloned())
    }

    /// Shows, with the next question, what the command so far would do.
    pub fn preview(&mut self) -> Result<()> {
        if let Reply::Text(text) = self.context.rehearse(&self.words())? {
            self.ask.about(text);
        }
        Ok(())
    }

    pub fn town(&self) -> Result<Campaign> {
        self.context.campaign()
    }

    /// The player who came with the command, or else one of `among`.
    pub fn player(&mut self, town: &Campaign, prompt: &str, among: Vec<Name>) -> Result<Name> {
        if let Some(typed) = self.given("player").first() {
            return town.find_player(typed);
        }
        let player = self.ask.choose(prompt, labelled(among))?;
        self.value(&player);
        Ok(player)
    }

    /// Cards by count, number or word, or from a list. It may be none.
    pub fn cards(&mut self, picker: &Picker<'_>, prompt: &str) -> Result<Cards> {
        let choices = picker.choices();
        if choices.is_empty() {
            return Ok(Cards::new());
        }
        let mut page = self.ask.page();
        card_grid(choices, CARD_ROWS, &mut page);
        page.cut(
            Tone::Faint,
            "Type a count (2w 1r), numbers or words; 0 for none; or Enter for a list.",
        );
        self.ask.about(page.finish());
        let typed = self.ask.text(prompt)?;
        if matches!(typed.as_str(), "0" | "none") {
            return Ok(Cards::new());
        }
        if typed.is_empty() {
            let items =
                choices.iter().map(|(id, card)| (card_line(id, card.colour, &card.text), *id));
            return Ok(self.ask.tick(prompt, items.collect())?.into_iter().collect());
        }
        // "my voice" is one card, and "voice 20" is two.
        picker.pick(std::slice::from_ref(&typed)).or_else(|miss| {
            if miss.code == Code::NotFound {
                picker.pick(&words::split(&typed)?).map_err(|_| miss)
            } else {
                Err(miss)
            }
        })
    }

    /// As [`Self::cards`], but at least one, and written as an argument.
    pub fn some_cards(&mut self, picker: &Picker<'_>, prompt: &str) -> Result<String> {
        written(&self.cards(picker, prompt)?).ok_or_else(|| {
            error!(Invalid, "no card was chosen", "In the list, Space ticks a card.")
        })
    }

    pub fn cards_of(&mut self, town: &Campaign, holder: &Holder, prompt: &str) -> Result<String> {
        self.some_cards(&Picker::held_by(town, std::slice::from_ref(holder)), prompt)
    }
}

/// `cards` as one argument, if there are any.
pub fn written(cards: &Cards) -> Option<String> {
    (!cards.is_empty()).then(|| numbers(cards.iter().copied()).replace(' ', ""))
}
