//! The questions for a month's scenes: actions, rolls, sixes, claims and pacts.

use super::ask::{labelled, open_options, options};
use super::form::{Form, written};
use crate::base::Result;
use crate::base::text::{capitalised, counted, join};
use crate::campaign::{Campaign, Cards, Difficulty, Holder, Name, Picker, Roller};

#[derive(Clone)]
enum Facing {
    Crisis(String),
    Task(Difficulty),
    Player(Name),
}

#[derive(Clone, Copy)]
enum BeforeRoll {
    Roll,
    RealDice,
    Helper,
    OthersCards,
    Chaos,
    Dice(&'static str),
}

impl Form<'_> {
    pub fn action(&mut self) -> Result<()> {
        let town = self.town()?;
        town.free_to_play()?;
        let able = |name: &&Name| town.held_by(&name.holder()).next().is_some();
        let player =
            self.player(&town, "Who acts", town.practitioners().filter(able).cloned().collect())?;
        let is_given =
            ["crisis", "difficulty", "against"].iter().any(|id| !self.given(id).is_empty());
        let facing = if is_given { None } else { Some(self.facing(&town, &player)?) };
        if self.given("cards").is_empty() {
            let side: Vec<Holder> = [player.clone()]
                .iter()
                .chain(&town.find_players(&self.given("with"))?)
                .map(Name::holder)
                .collect();
            let cards =
                self.some_cards(&Picker::held_by(&town, &side).for_dice(), "With which cards")?;
            self.value(cards);
        }
        let mut taking_part = vec![player];
        if let Some(Facing::Player(opponent)) = &facing {
            self.dice_cards(&town, opponent.holder(), "their")?;
            taking_part.push(opponent.clone());
        }
        let in_crisis = matches!(facing, Some(Facing::Crisis(_)));
        while self.guided {
            let helpers: Vec<Name> = town
                .practitioners()
                .filter(able)
                .filter(|name| !taking_part.contains(name))
                .cloned()
                .collect();
            let others_can = in_crisis && town.held_by(&Holder::Others).next().is_some();
            match self.before_roll(&town, !helpers.is_empty(), others_can)? {
                BeforeRoll::Roll => break,
                BeforeRoll::RealDice => return self.real_dice("act"),
                BeforeRoll::Helper => {
                    let helper = self.ask.choose("Who helps", labelled(helpers))?;
                    let cards = self.cards(
                        &Picker::held_by(&town, &[helper.holder()]).for_dice(),
                        &format!("Cards of {helper}"),
                    )?;
                    written(&cards).into_iter().for_each(|cards| self.value(cards));
                    self.option("with", &helper);
                    taking_part.push(helper);
                }
                BeforeRoll::OthersCards => self.dice_cards(&town, Holder::Others, "others")?,
                BeforeRoll::Chaos => self.flag("chaos"),
                BeforeRoll::Dice(option) => {
                    let dice = self.ask.number("How many dice", 1)?;
                    self.option(option, dice);
                }
            }
        }
        Ok(())
    }

    fn facing(&mut self, town: &Campaign, player: &Name) -> Result<Facing> {
        let players = town.players_counted(1);
        let crises = town.open_crises().map(|(id, crisis)| {
            (
                format!("Crisis: {} ({} + {players} dice)", crisis.name, crisis.dice),
                Facing::Crisis(id.to_string()),
            )
        });
        let task = |task: Difficulty| {
            (
                format!(
                    "{} task ({})",
                    capitalised(&task.word().replace('-', " ")),
                    counted(task.dice(players), "die")
                ),
                Facing::Task(task),
            )
        };
        let opponents = town
            .practitioners()
            .filter(|name| *name != player)
            .map(|name| (format!("Oppose {name}"), Facing::Player(name.clone())));
        let facing = self.ask.choose(
            "Against what",
            crises.chain(Difficulty::NAMED.map(task)).chain(opponents).collect(),
        )?;
        match &facing {
            Facing::Crisis(id) => self.option("crisis", id),
            Facing::Task(task) => self.option("difficulty", task.word()),
            Facing::Player(name) => self.option("against", name),
        }
        Ok(facing)
    }

    fn dice_cards(&mut self, town: &Campaign, holder: Holder, option: &str) -> Result<()> {
        let prompt = format!("Cards of {holder}");
        let cards = self.cards(&Picker::held_by(town, &[holder]).for_dice(), &prompt)?;
        written(&cards).into_iter().for_each(|cards| self.option(option, cards));
        Ok(())
    }

    /// Shows the dice and the odds, and offers what could still change them.
    fn before_roll(
        &mut self,
        town: &Campaign,
        can_help: bool,
        others_can: bool,
    ) -> Result<BeforeRoll> {
        let mut choices = ways_to_roll(town);
        let more = [
            (can_help, "Add a helper", BeforeRoll::Helper),
            (
                others_can && !self.has_option("others"),
                "Play the Others' cards",
                BeforeRoll::OthersCards,
            ),
            (!self.has_option("chaos"), "It causes chaos", BeforeRoll::Chaos),
            (
                town.pool > 0 && !self.has_option("whim-for"),
                "A whim of the spirits, for",
                BeforeRoll::Dice("whim-for"),
            ),
            (
                town.pool > 0 && !self.has_option("whim-against"),
                "A whim of the spirits, against",
                BeforeRoll::Dice("whim-against"),
            ),
            (!self.has_option("bonus"), "Bonus dice", BeforeRoll::Dice("bonus")),
        ];
        choices.extend(open_options(more));
        self.preview()?;
        self.ask.choose("Ready", choices)
    }

    pub fn danger_roll(&mut self) -> Result<()> {
        let town = self.town()?;
        self.preview()?;
        match self.ask.choose("Ready", ways_to_roll(&town))? {
            BeforeRoll::RealDice if town.pool > 0 => self.real_dice("danger roll"),
            _ => Ok(()),
        }
    }

    /// Shows how many dice to pick up, and takes what they gave.
    pub fn real_dice(&mut self, name: &str) -> Result<()> {
        self.preview()?;
        if name == "danger roll" {
            let typed = self.typed("Roll them. How many sixes")?;
            self.option(if typed.contains([',', ' ']) { "faces" } else { "sixes" }, typed);
            return Ok(());
        }
        self.ask
            .say("Roll them, and type both scores, the actor's first (25 27); or won, or lost.");
        let typed = self.typed("Result")?.to_lowercase();
        let outcome = ["won", "lost", "tied"]
            .into_iter()
            .find(|word| word.starts_with(&typed) || (typed == "win" && *word == "won"));
        let scores: Vec<&str> =
            typed.split([' ', ':', '-', '/', ',']).filter(|score| !score.is_empty()).collect();
        match (outcome, scores.as_slice()) {
            (Some(outcome), _) => self.option("outcome", outcome),
            (_, [mine, theirs]) if scores.iter().all(|score| score.parse::<u32>().is_ok()) => {
                self.option("rolled", format!("{mine}:{theirs}"))
            }
            _ if typed.contains(':') && typed.contains(',') => self.option("faces", typed),
            _ => refuse!(
                Invalid,
                "\"{typed}\" is not a result",
                "Type two scores, as in 25 27; or won, or lost."
            ),
        }
        Ok(())
    }

    pub fn placing(&mut self, name: &str) -> Result<()> {
        let town = self.town()?;
        let crisis = if name == "crisis add" {
            self.typed("What is wrong in the town")?
        } else {
            self.crisis(&town)?
        };
        self.value(crisis);
        let dice = if town.unplaced == 1 {
            1
        } else {
            self.ask.number("How many of the sixes", town.unplaced)?
        };
        if name == "crisis add" {
            self.option("dice", dice)
        } else {
            self.value(dice)
        }
        Ok(())
    }

    pub fn claim(&mut self) -> Result<()> {
        let town = self.town()?;
        let from = town.claimed_from()?;
        let mut cards = Cards::new();
        for holder in from {
            let prompt = format!("The Others take from {holder}");
            cards.extend(self.cards(&Picker::held_by(&town, &[holder]), &prompt)?);
        }
        let Some(typed) = written(&cards) else {
            refuse!(Invalid, "no card was chosen", "To take none: coven claim --waive")
        };
        self.value(typed);
        let blanks = town.squares(&cards).iter().filter(|card| card.text.is_empty()).count();
        if self.guided
            && blanks == 1
            && let Some(text) = self.ask.optional("What does that square say")?
        {
            self.option("text", text);
        }
        Ok(())
    }

    pub fn pact(&mut self) -> Result<()> {
        let town = self.town()?;
        let text = self.typed("What is agreed")?;
        self.value(text);
        let parties = self.ask.tick("Between", labelled(town.holders()))?;
        if parties.is_empty() {
            refuse!(Invalid, "nobody was ticked", "Space ticks a name.");
        }
        self.option("between", join(parties.iter().map(Holder::as_str), ","));
        Ok(())
    }
}

fn ways_to_roll(town: &Campaign) -> Vec<(String, BeforeRoll)> {
    let mut ways = options([("Roll", BeforeRoll::Roll), ("Roll real dice", BeforeRoll::RealDice)]);
    if town.rules.dice == Roller::Real {
        ways.remove(0);
    }
    ways
}
