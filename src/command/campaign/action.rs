//! `coven act`, `claim` and `learn`.

use crate::base::Result;
use crate::campaign::{
    Action, Campaign, Difficulty, Holder, Move, Name, Opposition, Outcome, Picker, RealDice,
};
use crate::command::arguments::{Asks, Pips, example, one_of};
use crate::command::{Context, Reply};
use crate::dice::Face;
use crate::form::scene;
use clap::ArgGroup;
use std::str::FromStr;

/// Roll a player's cards against a difficulty, a crisis or another player
#[derive(clap::Args)]
#[command(after_help = example(
    "act Agnes 2w 1r --crisis millpond
     act Agnes voice 20 -d tough --rolled 14:22
     act Bram 3w Agnes:1r --with Agnes --against Dan --their 2w"
))]
#[command(add = Asks(&scene::ACT))]
#[command(group(ArgGroup::new("facing").required(true)), group(ArgGroup::new("real")))]
pub struct Act {
    /// Who acts
    player: String,
    /// Which cards: numbers, ranges, words from a text, or counts like 2w 1r
    #[arg(required_unless_present_any = ["bonus", "whim_for"])]
    cards: Vec<String>,
    /// straightforward, tough, very-tough, or a number of dice
    #[arg(short, long, value_name = "HOW_HARD", group = "facing")]
    difficulty: Option<Difficulty>,
    /// Face this crisis
    #[arg(long, value_name = "CRISIS", group = "facing")]
    crisis: Option<String>,
    /// The Others' cards that the GM plays for the crisis
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["difficulty", "against"])]
    others: Vec<String>,
    /// Oppose this player
    #[arg(long, value_name = "PLAYER", group = "facing")]
    against: Option<String>,
    /// The cards that the opposing player uses
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["difficulty", "crisis"])]
    their: Vec<String>,
    /// A helper, whose cards may be used too
    #[arg(long, value_name = "PLAYER", value_delimiter = ',')]
    with: Vec<String>,
    /// It causes chaos: one more die in the pool
    #[arg(long)]
    chaos: bool,
    /// Dice from the pool for the actor (whims: at most 2 in all)
    #[arg(long, value_name = "N")]
    whim_for: Option<u32>,
    /// Dice from the pool for the opposition
    #[arg(long, value_name = "N")]
    whim_against: Option<u32>,
    /// More dice for the actor, which do not come from the pool
    #[arg(long, value_name = "N")]
    bonus: Option<u32>,
    /// What they are trying to do, for the story
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    /// Real dice: the two scores, the actor's first
    #[arg(long, value_name = "A:B", group = "real")]
    rolled: Option<Sides<u32>>,
    /// Real dice: every face
    #[arg(long, value_name = "1,2,3:4,5", group = "real")]
    faces: Option<Sides<Pips>>,
    /// Real dice: just the result
    #[arg(long, group = "real", ignore_case = true)]
    #[arg(value_parser = one_of::<Outcome>())]
    outcome: Option<Outcome>,
}

/// After a failure against a crisis, name the cards that the Others take
#[derive(clap::Args)]
#[command(after_help = example("claim 1w --text \"My voice\"\nclaim --waive"))]
#[command(add = Asks(&scene::CLAIM))]
pub struct Claim {
    /// Which cards: numbers, ranges, words from a text, or counts like 1w
    #[arg(required_unless_present = "waive")]
    cards: Vec<String>,
    /// Write this on the one blank card that is claimed
    #[arg(long, value_name = "TEXT")]
    text: Option<String>,
    /// The Others take nothing
    #[arg(long, conflicts_with_all = ["cards", "text"])]
    waive: bool,
}

/// Seek new magic: a red card that the Others hold, and a die in the pool
#[derive(clap::Args)]
#[command(after_help = example("learn Agnes \"Speak with crows\""))]
#[command(add = Asks(&scene::LEARN))]
pub struct Learn {
    /// Who seeks it
    player: String,
    /// What the red card says
    text: String,
}

/// The actor's and the opposition's, with a colon between.
#[derive(Clone)]
struct Sides<T>(T, T);

impl<T: FromStr> FromStr for Sides<T> {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let sides = typed.split_once(':').and_then(|(mine, theirs)| {
            Some(Self(mine.trim().parse().ok()?, theirs.trim().parse().ok()?))
        });
        sides.ok_or("write the actor's side, a colon, and the other side")
    }
}

impl Act {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|town| Ok(Move::Act { action: self.action(town)?, result: self.real_dice()? }))
    }

    fn action(&self, campaign: &Campaign) -> Result<Action> {
        // Before the names, so that what is pending is reported first.
        campaign.free_to_play()?;
        let pick = |holders: &[Holder], typed: &[String]| {
            Picker::held_by(campaign, holders).for_dice().pick(typed)
        };
        let (player, helpers) =
            (campaign.find_player(&self.player)?, campaign.find_players(&self.with)?);
        let side: Vec<Holder> = [&player].into_iter().chain(&helpers).map(Name::holder).collect();
        let opposition = match (&self.crisis, &self.against) {
            (Some(crisis), _) => Opposition::Crisis(
                campaign.find_crisis(crisis)?,
                pick(&[Holder::Others], &self.others)?,
            ),
            (_, Some(opponent)) => {
                let opponent = campaign.find_player(opponent)?;
                let cards = pick(&[opponent.holder()], &self.their)?;
                Opposition::Player(opponent, cards)
            }
            _ => Opposition::Task(self.difficulty.unwrap_or(Difficulty::Straightforward)),
        };
        Ok(Action {
            cards: pick(&side, &self.cards)?,
            player,
            helpers,
            opposition,
            chaos: self.chaos,
            whim_for: self.whim_for.unwrap_or(0),
            whim_against: self.whim_against.unwrap_or(0),
            bonus: self.bonus.unwrap_or(0),
            why: self.why.clone(),
        })
    }

    fn real_dice(&self) -> Result<Option<RealDice>> {
        Ok(match (&self.rolled, &self.faces) {
            (Some(Sides(mine, theirs)), _) => Some(RealDice::Scores(*mine, *theirs)),
            (_, Some(Sides(mine, theirs))) => {
                Some(RealDice::Faces(Face::read_all(&mine.0)?, Face::read_all(&theirs.0)?))
            }
            _ => self.outcome.map(RealDice::Outcome),
        })
    }
}

impl Claim {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|town| {
            if self.waive {
                return Ok(Move::WaiveClaim);
            }
            let cards = Picker::held_by(town, &town.claimed_from()?).pick(&self.cards)?;
            Ok(Move::Claim { cards, text: self.text })
        })
    }
}

impl Learn {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|town| {
            Ok(Move::Learn { player: town.find_player(&self.player)?, text: self.text })
        })
    }
}
