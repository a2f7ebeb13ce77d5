//! The moves of a match, and the marks on a score pad.

use super::score::{Given, reckon};
use crate::base::{Code, Error, Remedy, Result, Stored};
use crate::card_game::{Card, Match, Record, Standing};
use crate::command::arguments::example;
use crate::command::{Context, Reply};
use crate::form::typed_scores::scores;
use crate::store::locate;
use crate::view::{Changed, HouseRuleList};
use crate::workspace;
use clap::ArgGroup;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum MoveArgs {
    /// Take a Rite from the pack
    #[command(after_help = example("match pick \"Salt the Sill\""))]
    Pick {
        /// Which Rite
        #[arg(required = true, value_name = "RITE")]
        name: Vec<String>,
    },
    /// Place one Rite on an Ingredient of its rarity; the ritual stays open
    #[command(after_help = example("match place --on soot \"Tea Leaves\""))]
    Place {
        /// Which Ingredient [default: that of the open ritual]
        #[arg(long, value_name = "INGREDIENT")]
        on: Option<String>,
        /// Which Rite
        #[arg(required = true, value_name = "RITE")]
        name: Vec<String>,
        /// Who "an opponent" is, if the Rite speaks of one
        #[arg(long, value_name = "NAME")]
        target: Option<String>,
    },
    /// Place these Rites, if any, and score the ritual
    #[command(after_help = example(
        "match cast --on soot salt sunwise
         match cast"
    ))]
    Cast {
        /// Which Ingredient [default: that of the open ritual]
        #[arg(long, value_name = "INGREDIENT")]
        on: Option<String>,
        /// The Rites, in the order in which they are placed
        #[arg(value_name = "RITE")]
        rites: Vec<String>,
        /// Who "an opponent" is [default: for points, the leader]
        #[arg(long, value_name = "NAME")]
        target: Option<String>,
    },
    /// Answer the choice that a card puts to you
    #[command(after_help = example("match choose 1 \"Tea Leaves\""))]
    Choose {
        /// Each by its name or its number; none, where that is allowed
        #[arg(value_name = "OPTION")]
        options: Vec<String>,
    },
    /// Discard down to ten cards
    #[command(after_help = example("match discard \"Tea Leaves\""))]
    Discard {
        /// Which Rites
        #[arg(required = true, value_name = "RITE")]
        rites: Vec<String>,
    },
    /// Score any open ritual, and end the turn
    #[command(after_help = example("match pass"))]
    Pass,
    /// Score pad: write down points, or a ritual
    #[command(after_help = example(
        "match score Ann 6
         match score Ben --on nettles rowan"
    ))]
    #[command(group(ArgGroup::new("what").required(true).multiple(true)))]
    Score {
        /// Who scores
        #[arg(value_name = "NAME")]
        player: String,
        /// How many points; with a ritual, they are added to it. Negative to take away
        #[arg(long, value_name = "N", group = "what", allow_negative_numbers = true)]
        points: Option<i32>,
        /// The Ingredient of a ritual to work out
        #[arg(long, value_name = "INGREDIENT", group = "what", requires = "rites")]
        on: Option<String>,
        /// Its Rites, in the order in which they are placed; or, alone, a number of points
        #[arg(value_name = "RITE", group = "what", allow_negative_numbers = true)]
        rites: Vec<String>,
        /// The opponent who loses points, if any does [default: the leader]
        #[arg(long, value_name = "NAME", requires = "on")]
        target: Option<String>,
        #[command(flatten)]
        given: Given,
    },
    /// Score pad: a player had to draw from an empty deck
    #[command(after_help = example("match out Cy"))]
    Out {
        /// Whose deck ran out
        #[arg(value_name = "NAME")]
        player: String,
    },
    /// Score pad, with finish_round: the last round is played out, so call the winner
    #[command(after_help = example("match finish"))]
    Finish,
    /// Give a player another name
    #[command(after_help = example("match rename Ann Anna"))]
    Rename {
        /// Who it is
        #[arg(value_name = "NAME")]
        player: String,
        /// Their new name
        #[arg(value_name = "NEW")]
        to: String,
    },
    /// List the house rules; on a score pad, change them
    #[command(after_help = example("match house-rules finish_round=true"))]
    HouseRules {
        /// target=N, finish_round=true, deckout=score
        #[arg(value_name = "KEY=VALUE")]
        settings: Vec<String>,
    },
}

impl From<MoveArgs> for Record {
    fn from(step: MoveArgs) -> Self {
        match step {
            MoveArgs::Pick { name } => Self::Pick { rite: name.join(" ") },
            MoveArgs::Place { on, name, target } => {
                Self::Place { on, rite: name.join(" "), target }
            }
            MoveArgs::Choose { options } => Self::Choose { options },
            MoveArgs::Cast { on, rites, target } => Self::Cast { on, rites, target },
            MoveArgs::Discard { rites } => Self::Discard { rites },
            MoveArgs::Pass => Self::Pass {},
            MoveArgs::Score { player, on: Some(on), rites, target, given, points } => {
                let (given, points) = (given.answers(), points.unwrap_or(0).into());
                Self::Ritual { player, on, rites, target, given, points }
            }
            MoveArgs::Score { player, points, .. } => {
                Self::Points { player, points: points.unwrap_or(0).into() }
            }
            MoveArgs::Out { player } => Self::Out { player },
            MoveArgs::Finish => Self::Finish {},
            MoveArgs::Rename { player, to } => Self::Rename { player, to },
            MoveArgs::HouseRules { settings } => Self::HouseRules { settings },
        }
    }
}

impl MoveArgs {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let mut record = match self {
            Self::Score { on: None, player, points, rites, .. } if !rites.is_empty() => {
                typed_score(player, &rites.join(" "), points, context)?
            }
            Self::HouseRules { settings } if settings.is_empty() => {
                let game = workspace::read::<Match>(&context.path::<Match>()?)?;
                let of = game.score_pad.then_some(Stored::Match);
                return Ok(context.show(&HouseRuleList { rules: game.rules, of }));
            }
            other => other.into(),
        };
        if let Record::Ritual { player, on, rites, given, target, .. } = &mut record {
            // Asked before the file is locked, since the answers may be slow to come.
            let game = workspace::read::<Match>(&context.path::<Match>()?)?;
            if let Standing::Pad(board) = game.standing()? {
                let (seat, (on, rites)) =
                    (board.find_playing(player)?.0, game.set.find_ritual(on, rites)?);
                let found = reckon(given, context, |given| {
                    board.reckon(&game.set, seat, (on, &rites), given)
                })?;
                if !found.questions.is_empty() && !context.options.dry_run {
                    context
                        .warnings
                        .push("to say it, first undo this: it is written down as it is".to_owned());
                }
                if found.is_aimed && target.is_none() && board.still_in().count() > 2 {
                    let advice = "the leader was taken for \"an opponent\"; --target NAME says who";
                    context.warnings.push(advice.to_owned());
                }
                let cards = rites.iter().copied().map(Card::Rite).chain([Card::Ingredient(on)]);
                for card in
                    cards.filter(|card| game.set.effects(*card).any(|effect| !effect.is_now()))
                {
                    let name = game.set.name_of(card);
                    context.warnings.push(format!(
                        "{name} has more to do: write its later points down with --points"
                    ));
                }
            }
        }
        let applied = context.open::<Match>()?.apply(&record);
        let workspace = applied.map_err(|error| with_the_pad_named(error, context))?;
        let (after, events) = (workspace.state(), workspace.events());
        let reply = context.changed(&Changed { after, events, outlook: context.shows_outlook() });
        context.save(workspace).map(|()| reply)
    }
}

/// What comes `after` the player is a number, or else the two are read as the pad reads a score.
fn typed_score(
    player: String,
    after: &str,
    points: Option<i32>,
    context: &Context,
) -> Result<Record> {
    if let (Ok(points), None) = (after.parse::<i32>(), points) {
        return Ok(Record::Points { player, points: points.into() });
    }
    // Release 1 refused these words as bad usage, with or without a match.
    let as_usage = |error: Error| Error { code: Code::Usage, ..error };
    let game = context.path::<Match>().and_then(|path| workspace::read::<Match>(&path));
    let game = game.map_err(as_usage)?;
    let standing = game.standing()?;
    let (board, whole) = (standing.board(), format!("{player} {after}"));
    match points {
        // A name of several words, without its quotes.
        Some(points) if board.find(&whole).is_ok() => {
            return Ok(Record::Points { player: whole, points: points.into() });
        }
        Some(_) => {}
        None => {
            let may_be_rites = after.starts_with(char::is_alphabetic)
                && (board.find(&player).is_ok() || !after.contains(char::is_numeric));
            match scores(&whole, board) {
                Ok(records) => return the_only_score(records),
                Err(error) if !may_be_rites => return Err(as_usage(error)),
                Err(_) => {}
            }
        }
    }
    refuse!(
        Usage,
        "\"{after}\" after the name is no number of points, and a ritual needs its Ingredient",
        "Type digits for points, and a name of several words in quotes. For a ritual, add --on INGREDIENT."
    )
}

fn the_only_score(records: Vec<Record>) -> Result<Record> {
    let Ok([only]) = <[Record; 1]>::try_from(records) else {
        let error = error!(Usage, "a command takes one score, so nothing was written down");
        return Err(error.with([Remedy::WriteScore, Remedy::OpenMatchScreen]));
    };
    Ok(only)
}

/// A mark for a pad goes astray once another match has been begun beside it.
fn with_the_pad_named(mut error: Error, context: &Context) -> Error {
    let (Ok(path), [remedy @ Remedy::MakeScorePad]) =
        (context.path::<Match>(), error.remedies.as_mut_slice())
    else {
        return error;
    };
    let goes_on =
        |pad: Match| pad.score_pad && pad.standing().is_ok_and(|it| it.board().end.is_none());
    let pads = locate::all::<Match>().into_iter().flatten();
    let pads = pads.filter(|path| workspace::read::<Match>(path).is_ok_and(goes_on));
    if let Some(pad) = pads.max_by_key(|pad| pad.metadata().and_then(|it| it.modified()).ok()) {
        *remedy = Remedy::UseScorePad(locate::stem(&pad));
    }
    error.at(locate::stem(&path))
}
