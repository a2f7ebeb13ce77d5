//! The questions for each move of The Game.

use super::ask::{labelled, options};
use super::form::{Form, written};
use crate::base::Result;
use crate::base::text::{join, keyword};
use crate::campaign::game::{Game, Governs, Phase};
use crate::campaign::{Campaign, Cards, Count, Holder, Name, Picker};
use crate::view::campaign::hand_line;

enum Bid {
    Pay(Count),
    Raise,
    All,
}

impl Form<'_> {
    pub fn game(&mut self, name: &str) -> Result<()> {
        let town = self.town()?;
        match (name, &town.game) {
            ("game start", _) => self.start_game(&town),
            ("game bid", Some(game)) => self.bid(&town, game),
            ("game propose", _) => self.propose(&town),
            ("game vote", Some(game)) => self.vote(game),
            ("game deal", _) => self.deal(&town),
            ("game bargain", Some(game)) => self.bargain(&town, game),
            ("game settle", Some(game)) => self.settle(&town, game),
            _ => self.missing(name),
        }
    }

    fn start_game(&mut self, town: &Campaign) -> Result<()> {
        let mut waiting: Vec<Name> = town.practitioners().cloned().collect();
        self.ask.say("The Others write a red card for each practitioner, and choose the order.");
        self.ask.say(&format!("As they joined: {}.", join(&waiting, ", ")));
        let choices = [
            ("In that order, with the red cards by pen", (false, false)),
            ("Type the red cards", (false, true)),
            ("Choose the order", (true, false)),
            ("Do both", (true, true)),
        ];
        let (choose_order, type_reds) = self.ask.choose("Begin", options(choices))?;
        let mut order = if choose_order { Vec::new() } else { std::mem::take(&mut waiting) };
        while !waiting.is_empty() {
            let next = self.ask.choose(
                if order.is_empty() { "First" } else { "Then" },
                labelled(waiting.clone()),
            )?;
            waiting.retain(|name| *name != next);
            order.push(next);
        }
        if choose_order {
            self.option("order", join(&order, ","));
        }
        for name in order.iter().filter(|_| type_reds) {
            let text = self.ask.text(&format!("The red card for {name}"))?;
            self.option("red", text);
        }
        Ok(())
    }

    fn bid(&mut self, town: &Campaign, game: &Game) -> Result<()> {
        let Some(bidder) = game.turn().map(|seat| &seat.player) else { return Ok(()) };
        if game.is_opening() {
            let card = self.cards_of(town, bidder, "Which one card")?;
            self.value(card);
            return Ok(());
        }
        let (ways, free) = (town.ways_to_pay(), town.count(&town.free_cards(bidder)));
        let label =
            |way: Count| if way.total() == 0 { "Stay".to_owned() } else { format!("Pay {way}") };
        // A way that takes every card is going all in.
        let leaving_some: Vec<_> =
            ways.iter().filter(|way| **way != free).map(|way| (label(*way), *way)).collect();
        let mut choices: Vec<(String, Bid)> =
            leaving_some.iter().map(|(label, way)| (label.clone(), Bid::Pay(*way))).collect();
        if town.may_raise(bidder).is_ok() && !leaving_some.is_empty() {
            choices.push(("Raise".to_owned(), Bid::Raise));
        }
        choices.push((format!("All in ({free})"), Bid::All));
        if choices.len() == 1 {
            // Going all in should never be the result of a key that asked no question.
            self.ask.text(&format!("Only all in ({free}) will do. Enter, or Esc"))?;
        }
        match self.ask.choose_by_typing("The bid", choices)? {
            Bid::All => self.flag("all"),
            Bid::Pay(way) => drop(self.pay(town, bidder, way)?),
            Bid::Raise => {
                let way = self.ask.choose_by_typing("First, pay what is owed", leaving_some)?;
                let paid = self.pay(town, bidder, way)?;
                let left = Picker::among(town, |id, card| {
                    card.holder == *bidder && !town.in_pot(id) && !paid.contains(&id)
                });
                let raise = self.some_cards(&left, "Raise by")?;
                self.option("raise", raise);
            }
        }
        Ok(())
    }

    /// Asks which cards only if a count cannot say.
    fn pay(&mut self, town: &Campaign, bidder: &Holder, way: Count) -> Result<Cards> {
        let picker = Picker::held_by(town, std::slice::from_ref(bidder));
        let cards = picker.pick(&[format!("{}w,{}r", way.white, way.red)]).or_else(|_| {
            let in_those_colours = Picker::among(town, |id, card| {
                card.holder == *bidder && !town.in_pot(id) && way.of(card.colour) > 0
            });
            self.cards(&in_those_colours, &format!("Which cards for {way}"))
        })?;
        written(&cards).into_iter().for_each(|cards| self.value(cards));
        Ok(cards)
    }

    fn propose(&mut self, town: &Campaign) -> Result<()> {
        for what in
            [Governs::Deal, Governs::Win].into_iter().filter(|what| !town.is_governed(*what))
        {
            let what = keyword(what);
            self.ask.say(&format!("Unless a rule governs the {what}, the Others take the pot."));
        }
        let text = self.typed("The rule")?;
        self.value(text);
        let kinds =
            [("The deal", "deal"), ("The win", "win"), ("Both", "deal,win"), ("Neither", "")];
        let governs = self.ask.choose("It governs", options(kinds))?;
        if !governs.is_empty() {
            self.option("governs", governs);
        }
        let result = self.ask.choose(
            "The vote",
            options([
                ("It passes", Some("passed")),
                ("It fails", Some("failed")),
                ("Count the votes by name", None),
            ]),
        )?;
        result.into_iter().for_each(|result| self.flag(result));
        Ok(())
    }

    fn vote(&mut self, game: &Game) -> Result<()> {
        let mut voters: Vec<&Name> = game.practitioners().collect();
        for (option, prompt) in [("for", "For it"), ("against", "Against it")] {
            let ticked = self.ask.tick(prompt, labelled(voters.clone()))?;
            voters.retain(|voter| !ticked.contains(voter));
            if !ticked.is_empty() {
                self.option(option, join(ticked, ","));
            }
        }
        Ok(())
    }

    fn deal(&mut self, town: &Campaign) -> Result<()> {
        if !town.is_governed(Governs::Deal) {
            return self
                .ask
                .text("No rule governs the deal: the Others win. Enter, or Esc")
                .map(drop);
        }
        self.recall_rules(town);
        let choices = [
            ("We deal a real deck", None),
            ("Deal for us", Some(false)),
            ("Deal for us, and to the Others", Some(true)),
        ];
        if let Some(to_others) = self.ask.choose("The deal", options(choices))? {
            let each = self.ask.number("How many cards each", 5)?;
            self.option("each", each);
            if to_others {
                self.flag("others");
            }
        }
        Ok(())
    }

    fn recall_rules(&mut self, town: &Campaign) {
        let rules = town.standing_rules().map(|(_, rule)| &rule.text);
        let binding = town
            .game
            .iter()
            .flat_map(|game| &game.bargains)
            .filter_map(|bargain| bargain.bind.as_ref());
        self.ask.say(&format!("Rules: {}", join(rules.chain(binding), " · ")));
        for hand in town.game.iter().flat_map(|game| &game.hands) {
            self.ask.say(&hand_line(hand));
        }
    }

    fn bargain(&mut self, town: &Campaign, game: &Game) -> Result<()> {
        let player = self.player(town, "Who bargains", game.practitioners().cloned().collect())?;
        if let Some(rule) = self.ask.optional("A rule that binds the Others")? {
            self.option("bind", rule);
            if self.ask.choose("Does it govern the win", options([("No", false), ("Yes", true)]))? {
                self.option("governs", "win");
            }
        }
        if !town.free_cards(&player.holder()).is_empty()
            && self.ask.choose(
                &format!("Does {player} hand over cards"),
                options([("No", false), ("Yes", true)]),
            )?
        {
            let cards = self.cards_of(town, &player.holder(), "Which cards")?;
            self.option("give", cards);
        }
        for (option, prompt) in [
            ("promise", format!("A rule that {player} promises to follow")),
            ("favour", format!("A favour that {player} will owe them")),
        ] {
            self.ask.optional(&prompt)?.into_iter().for_each(|text| self.option(option, text));
        }
        Ok(())
    }

    fn settle(&mut self, town: &Campaign, game: &Game) -> Result<()> {
        if game.phase != Phase::Showdown {
            let winner = self.ask.choose("Who won", labelled(game.parties()))?;
            self.option("winner", winner.as_str());
            for loser in game.parties().filter(|holder| *holder != winner) {
                let cards = self.cards(
                    &Picker::held_by(town, std::slice::from_ref(&loser)),
                    &format!("Lost by {loser}"),
                )?;
                written(&cards).into_iter().for_each(|cards| self.option("pot", cards));
            }
            if !self.has_option("pot") {
                // Only --pot says that the table played without the tool.
                self.option("pot", "0w");
            }
            return Ok(());
        }
        if !town.is_governed(Governs::Win) {
            self.option("winner", "Others");
            return self
                .ask
                .text("No rule governs the win: the Others win. Enter, or Esc")
                .map(drop);
        }
        self.recall_rules(town);
        let winner = self.ask.choose("Who wins", labelled(game.contenders()))?;
        self.option("winner", winner.as_str());
        let mut left = game.pot.clone();
        while !left.is_empty() {
            let shares = game
                .parties()
                .filter(|holder| *holder != winner)
                .map(|holder| (format!("A share goes to {holder}"), Some(holder)));
            let part = if left == game.pot { "All of it" } else { "The rest" };
            let choices = [(format!("{part} to {winner} ({})", town.count(&left)), None)]
                .into_iter()
                .chain(shares);
            let Some(taker) = self.ask.choose("The pot", choices.collect())? else { break };
            let cards =
                self.cards(&Picker::among(town, |id, _| left.contains(&id)), "Which cards")?;
            written(&cards)
                .into_iter()
                .for_each(|cards| self.option("split", format!("{}={cards}", taker.as_str())));
            left.retain(|id| !cards.contains(id));
        }
        Ok(())
    }
}
