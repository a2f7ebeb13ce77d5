//! Taking action: the dice on each side, the roll, and what it costs.

use super::claim::Claim;
use super::{Campaign, Cards, Cause, CrisisId, Event, Holder, Name, PerPlayer, Play, Square};
use crate::base::text::{self, counted};
use crate::base::{Remedy, Result, first_repeat, limits};
use crate::dice::{Compare, Face};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::str::FromStr;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub player: Name,
    pub helpers: Vec<Name>,
    pub cards: Cards,
    pub opposition: Opposition,
    pub chaos: bool,
    pub whim_for: u32,
    pub whim_against: u32,
    pub bonus: u32,
    pub why: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opposition {
    Task(Difficulty),
    Crisis(CrisisId, Cards),
    Player(Name, Cards),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Straightforward,
    Tough,
    VeryTough,
    Dice(u32),
}

/// What the table's own dice gave: the actor's side first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RealDice {
    Scores(u32, u32),
    Faces(Vec<Face>, Vec<Face>),
    Outcome(Outcome),
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Won,
    Lost,
    Tied,
}

/// An action as it was rolled. What is not known, as on a dry run, is `None`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub player: Name,
    pub helpers: Vec<Name>,
    pub why: Option<String>,
    pub cards: Vec<Square>,
    pub against_cards: Vec<Square>,
    /// The crisis's name, the opponent's, or the difficulty.
    pub facing: String,
    pub crisis: Option<CrisisId>,
    pub opponent: Option<Name>,
    pub whim_for: u32,
    pub whim_against: u32,
    pub bonus: u32,
    pub compare: Compare,
    pub dice: u32,
    pub against: u32,
    /// The number of players that `against` depends on, if it does. Release 1 did not say.
    pub players_counted: Option<u32>,
    pub chance: f64,
    pub real: bool,
    pub faces: Option<Vec<Face>>,
    pub against_faces: Option<Vec<Face>>,
    pub total: Option<u32>,
    pub against_total: Option<u32>,
    pub won: Option<bool>,
    pub tie: Option<bool>,
}

impl Opposition {
    fn grows_with_players(&self) -> bool {
        !matches!(self, Self::Player(..) | Self::Task(Difficulty::Dice(_)))
    }
}

impl Difficulty {
    pub const NAMED: [Self; 3] = [Self::Straightforward, Self::Tough, Self::VeryTough];

    pub fn dice(self, players: u32) -> u32 {
        match self {
            Self::Straightforward => 1 + players,
            Self::Tough => 2 + 2 * players,
            Self::VeryTough => 3 + 3 * players,
            Self::Dice(dice) => dice,
        }
    }

    pub fn word(self) -> String {
        match self {
            Self::Straightforward => "straightforward".to_owned(),
            Self::Tough => "tough".to_owned(),
            Self::VeryTough => "very-tough".to_owned(),
            Self::Dice(dice) => dice.to_string(),
        }
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let word = typed.trim().to_lowercase().replace([' ', '_'], "-");
        let named = Self::NAMED
            .into_iter()
            .find(|named| !word.is_empty() && named.word().starts_with(&word));
        let found = named.or_else(|| word.parse().ok().map(Self::Dice));
        found.ok_or("write straightforward, tough, very-tough or a number of dice")
    }
}

impl Attempt {
    fn record(&mut self, given: RealDice) -> Result<Outcome> {
        let outcome = match given {
            RealDice::Outcome(outcome) => outcome,
            RealDice::Faces(mine, theirs) => {
                let (dice, against, got, got_against) =
                    (self.dice, self.against, mine.len(), theirs.len());
                if (dice as usize, against as usize) != (got, got_against) {
                    refuse!(
                        Invalid,
                        "the faces are {got} against {got_against}, not {dice} against {against}",
                        "Give every face, or just the scores.",
                        Remedy::GiveResult { dice, against }
                    );
                }
                let scores =
                    RealDice::Scores(self.compare.score(&mine), self.compare.score(&theirs));
                (self.faces, self.against_faces) = (Some(mine), Some(theirs));
                return self.record(scores);
            }
            RealDice::Scores(mine, theirs) => {
                self.total = Some(self.possible(self.dice, mine)?);
                self.against_total = Some(self.possible(self.against, theirs)?);
                match mine.cmp(&theirs) {
                    Ordering::Greater => Outcome::Won,
                    Ordering::Equal => Outcome::Tied,
                    Ordering::Less => Outcome::Lost,
                }
            }
        };
        (self.won, self.tie) = (Some(outcome == Outcome::Won), Some(outcome == Outcome::Tied));
        Ok(outcome)
    }

    /// Of a roll made before an amendment, the faces and scores stay only while they still fit.
    fn as_it_fell(&self, outcome: Outcome, fell: RealDice) -> RealDice {
        let still_fits = self.clone().record(fell.clone()).is_ok_and(|now| now == outcome);
        if still_fits { fell } else { RealDice::Outcome(outcome) }
    }

    fn possible(&self, dice: u32, score: u32) -> Result<u32> {
        let (least, most) = self.compare.possible(dice).into_inner();
        if !(least..=most).contains(&score) {
            let (side, measure) = (counted(dice, "die"), self.compare.measure());
            let (mine, against) = (self.dice, self.against);
            refuse!(
                Invalid,
                "{side} cannot score {score}: {measure} is from {least} to {most}",
                "The roll is {mine} against {against}; the actor's score comes first."
            );
        }
        Ok(score)
    }
}

impl Action {
    pub fn has_dice(&self) -> bool {
        !self.cards.is_empty() || self.whim_for > 0 || self.bonus > 0
    }

    fn side(&self) -> Vec<Name> {
        [&self.player].into_iter().chain(&self.helpers).cloned().collect()
    }
}

impl Campaign {
    /// The number of players that the opposition's dice depend on, when `acting` of them act.
    pub fn players_counted(&self, acting: usize) -> u32 {
        match self.rules.per_player {
            PerPlayer::Present => self.practitioners().count() as u32,
            PerPlayer::Acting => acting as u32,
        }
    }

    fn check_action(&self, action: &Action) -> Result<()> {
        self.free_to_play()?;
        let mut everybody = action.side();
        if let Opposition::Player(opponent, _) = &action.opposition {
            everybody.push(opponent.clone());
        }
        everybody.iter().try_for_each(|name| self.at_the_table(name))?;
        if let Some(name) = first_repeat(&everybody) {
            refuse!(Illegal, "{name} is in this action twice", "A player acts, helps or opposes.");
        }
        if !action.has_dice() {
            refuse!(
                Illegal,
                "an action takes at least one die",
                "Name cards, or a count like 2w 1r. A player with none can use a helper's, a whim or a bonus.",
                Remedy::AddHelper,
                Remedy::AddBonus
            );
        }
        let holders: Vec<Holder> = action.side().iter().map(Name::holder).collect();
        self.all_held_by(&action.cards, &holders)
            .map_err(|error| error.with([Remedy::AddHelper]))?;
        let whims = action.whim_for.saturating_add(action.whim_against);
        if whims > 2 {
            refuse!(Illegal, "whims move at most 2 dice in all, not {whims}", Remedy::AddBonus);
        }
        if whims > self.pool {
            let pool = counted(self.pool, "die");
            refuse!(
                Illegal,
                "whims come from the danger pool, which has {pool}",
                "Use fewer whims."
            );
        }
        Ok(())
    }

    /// Counts the dice on each side, and the odds.
    fn attempt(&self, action: &Action) -> Result<Attempt> {
        let players = self.players_counted(action.side().len());
        let none = Cards::new();
        let (base, cards, facing, crisis, opponent) = match &action.opposition {
            Opposition::Task(difficulty) => {
                (difficulty.dice(players), &none, difficulty.word(), None, None)
            }
            Opposition::Crisis(id, cards) => {
                let crisis = self.open_crisis(*id)?;
                self.all_held_by(cards, &[Holder::Others])?;
                (crisis.dice + players, cards, crisis.name.clone(), Some(*id), None)
            }
            Opposition::Player(name, cards) => {
                self.all_held_by(cards, &[name.holder()])?;
                (0, cards, name.to_string(), None, Some(name.clone()))
            }
        };
        let side = |parts: [u32; 3]| limits::SIDE.check(parts.map(u64::from).iter().sum::<u64>());
        let dice = side([self.count(&action.cards).dice(), action.whim_for, action.bonus])?;
        let against = side([self.count(cards).dice(), action.whim_against, base])?;
        Ok(Attempt {
            player: action.player.clone(),
            helpers: action.helpers.clone(),
            why: action.why.as_deref().map(text::clean).transpose()?,
            cards: self.squares(&action.cards),
            against_cards: self.squares(cards),
            facing,
            crisis,
            opponent,
            whim_for: action.whim_for,
            whim_against: action.whim_against,
            bonus: action.bonus,
            compare: self.rules.compare,
            dice,
            against,
            players_counted: action.opposition.grows_with_players().then_some(players),
            chance: self.rules.compare.odds(dice, against).win,
            real: false,
            faces: None,
            against_faces: None,
            total: None,
            against_total: None,
            won: None,
            tie: None,
        })
    }
}

impl Play {
    pub fn act(&mut self, action: &Action, mut given: Option<RealDice>) -> Result<()> {
        self.check_action(action)?;
        let mut attempt = self.attempt(action)?;
        if let Opposition::Crisis(_, cards) = &action.opposition {
            self.show_cards(cards);
        }
        let (dice, against) = (attempt.dice, attempt.against);
        attempt.real = given.is_some();
        if let Some((outcome, fell)) = self.earlier.action.take() {
            given = Some(attempt.as_it_fell(outcome, fell));
            self.pass_over_earlier_roll();
        } else if given.is_none()
            && let Some(faces) = self.campaign.numbering.take_faces(dice, against)
        {
            given = Some(faces);
            // Their stream is used up all the same.
            self.chance();
        }
        if given.is_none() && self.awaits_real_dice() {
            let mine = counted(dice, "die");
            refuse!(
                RollNeeded,
                "this table rolls real dice: pick up {mine} against {against}",
                Remedy::GiveResult { dice, against }
            );
        }
        let rolled = || self.chance().map(|mut s| RealDice::Faces(s.roll(dice), s.roll(against)));
        if let Some(result) = given.or_else(rolled) {
            self.seen.action = Some((attempt.record(result.clone())?, result));
        }
        let won = attempt.won;
        self.emit(Event::ActionRolled(Box::new(attempt)));

        let mut reds = self.count(&action.cards).red;
        if let Opposition::Player(_, cards) = &action.opposition {
            reds += self.count(cards).red;
        }
        let whims = if self.rules.whims_spent { action.whim_for + action.whim_against } else { 0 };
        self.change_pool(&[
            Cause::Whims.of(whims),
            Cause::RedCards.of(reds),
            Cause::Chaos.of(action.chaos.into()),
        ])?;

        match (&action.opposition, won) {
            (&Opposition::Crisis(crisis, _), Some(true)) => {
                self.resolve_crisis(crisis, action.side())?
            }
            (&Opposition::Crisis(crisis, _), Some(false)) => {
                self.campaign.claim = Some(Claim { from: action.side() });
                self.emit(Event::ClaimOpened { crisis, from: action.side() });
            }
            _ => {}
        }
        Ok(())
    }
}
