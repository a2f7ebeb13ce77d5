//! Making characters at the table: counting squares written by pen, or typing each card.

use super::ask::{Ask, labelled, options};
use super::screen::{Screen, command};
use crate::base::Result;
use crate::campaign::{Campaign, Colour, Count, Name, Status};
use crate::command::words;
use crate::view::campaign::banner;

impl Screen<'_> {
    pub(super) fn new_character(&mut self, town: &Campaign) -> Result<()> {
        let (name, by_pen) = self.ask.form(|ask| {
            let name = Name::new(&ask.text("The character's name")?)?;
            town.free_name(&name, None)?;
            Ok((name, count_by_pen(ask, town, Count::default())?))
        })?;
        let counts = by_pen.iter().flat_map(|count| {
            Colour::BOTH.map(|colour| words::option(colour.word(), count.of(colour))).concat()
        });
        let (head, counts) = (command("player add", []), counts.collect::<Vec<_>>());
        let added = self.run(&words::assembled(&head, &[name.to_string()], &counts), false)?;
        if added && by_pen.is_none() { self.type_cards(&name) } else { Ok(()) }
    }

    pub(super) fn finish_hand(&mut self, town: &Campaign) -> Result<()> {
        let waiting = town.with_status(Status::Waiting).map(|player| &player.name);
        let unready: Vec<&Name> = waiting.filter(|name| town.wrong_hand(name).is_some()).collect();
        let name = self.ask.form(|ask| ask.choose("Whose", labelled(unready.clone())))?;
        let held = town.count_held(&name.holder());
        if held.total() >= town.rules.hand.get().into() {
            return self.run(&command("card remove", []), true).map(drop);
        }
        let Some(count) = self.ask.form(|ask| count_by_pen(ask, town, held))? else {
            return self.type_cards(name);
        };
        for colour in Colour::BOTH.into_iter().filter(|colour| count.of(*colour) > 0) {
            self.add_cards(name, colour, None, &words::option("blank", count.of(colour)))?;
        }
        Ok(())
    }

    /// A card a line, each saved as it is typed.
    fn type_cards(&mut self, name: &Name) -> Result<()> {
        let (mut colour, mut typed) = (Colour::White, Vec::new());
        loop {
            let town = self.context.campaign()?;
            let (held, hand) = (town.count_held(&name.holder()).total(), town.rules.hand.get());
            if held >= hand.into() {
                return Ok(());
            }
            self.banner(|page| banner(&town, page));
            let news = &self.news;
            let text = self.ask.form(|ask| {
                ask.about(news.clone());
                advice(colour).into_iter().for_each(|line| ask.say(line));
                ask.text(&format!("Card {} of {hand}, {colour}", held + 1))
            })?;
            match (text.as_str(), colour) {
                ("", Colour::White) => colour = Colour::Red,
                ("", Colour::Red) => return Ok(()),
                ("undo", _) => {
                    // Another terminal may have made a step since.
                    let steps = self.context.campaign_store()?.lock(true)?.log(1);
                    let is_a_card = steps.iter().all(|step| step.command.starts_with("card add"));
                    if let Some(last) = typed.pop_if(|_| is_a_card) {
                        colour = last;
                        self.run(&command("undo", []), false)?;
                    }
                }
                _ => typed.extend(self.add_cards(name, colour, Some(text), &[])?.then_some(colour)),
            }
        }
    }

    fn add_cards(
        &mut self,
        name: &Name,
        colour: Colour,
        text: Option<String>,
        options: &[String],
    ) -> Result<bool> {
        let values: Vec<String> =
            [name.to_string(), colour.to_string()].into_iter().chain(text).collect();
        self.run(&words::assembled(&command("card add", []), &values, options), false)
    }
}

/// The blank cards that fill up a hand of `held`, unless they are to be typed.
fn count_by_pen(ask: &mut Ask, town: &Campaign, held: Count) -> Result<Option<Count>> {
    let ways = [("Written by pen: just count them", true), ("Type each one now", false)];
    if !ask.choose("Their cards", options(ways))? {
        return Ok(None);
    }
    let hand = u32::from(town.rules.hand.get());
    let (left, least) = (hand.saturating_sub(held.total()), u32::from(held.white == 0));
    let usual = (hand * 3).div_ceil(5).saturating_sub(held.white).min(left);
    let other = if left < hand { "other " } else { "" };
    let white = ask.number(&format!("How many of the {other}{left} are white"), usual)?;
    if !(least..=left).contains(&white) {
        refuse!(Invalid, "{white} of {left} cannot be white", "Type from {least} to {left}.");
    }
    Ok(Some(Count { white, red: left - white }))
}

fn advice(colour: Colour) -> [&'static str; 2] {
    match colour {
        Colour::White => [
            "A skill, a memory, a person, a limb, their name: what keeps them human.",
            "Enter alone goes on to the red ones; `undo` takes back the last card.",
        ],
        Colour::Red => [
            "A spell, a secret, a contact: what the practice gave them.",
            "Enter alone stops for now; `undo` takes back the last card.",
        ],
    }
}
