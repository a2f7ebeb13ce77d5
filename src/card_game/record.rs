//! A move by name: as it is typed and, with the names made whole, as it is kept.

use super::{Answers, Choice, IngredientId, Move, Offer, Purpose, RiteId, Sight, Table};
use crate::base::names::{find, fold, rejoined};
use crate::base::{Remedy, Result, is_default};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Record {
    Pick {
        rite: String,
    },
    Place {
        /// Left out, it is the open ritual's.
        on: Option<String>,
        rite: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    Cast {
        on: Option<String>,
        rites: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    /// Each by name, or by its number in the list.
    Choose {
        options: Vec<String>,
    },
    Discard {
        rites: Vec<String>,
    },
    Pass {},
    Points {
        player: String,
        points: i64,
    },
    Ritual {
        player: String,
        on: String,
        rites: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
        /// What the pad cannot see.
        #[serde(default, skip_serializing_if = "is_default")]
        given: Answers,
        /// What the players add to the ritual, or take from it, for free text.
        #[serde(default, skip_serializing_if = "is_default")]
        points: i64,
    },
    Out {
        player: String,
    },
    Finish {},
    /// Only the history keeps this: the match has the new name throughout.
    Rename {
        player: String,
        to: String,
    },
    /// Each `KEY=VALUE`. Only the history keeps this too: a pad has its rules from the start.
    HouseRules {
        settings: Vec<String>,
    },
}

impl Record {
    /// The names of the players whom a mark on a score pad is about.
    pub(super) fn marked(&mut self) -> impl Iterator<Item = &mut String> {
        let names = match self {
            Self::Points { player, .. } | Self::Out { player } => [Some(player), None],
            Self::Ritual { player, target, .. } => [Some(player), target.as_mut()],
            _ => [None, None],
        };
        names.into_iter().flatten()
    }

    /// The move that it names, for whoever is to move.
    pub fn to_move(&self, table: &Table<'_>) -> Result<Move> {
        let (set, sight) = (table.set, table.sight(table.mover()));
        let in_hand =
            |rite: &String| set.find_rite("Rite in the hand", rite, sight.hand.iter().copied());
        let all_in_hand = |rites: &[String]| {
            let names = sight.hand.iter().map(|id| set[*id].name.as_str());
            rejoined(rites, names).iter().map(in_hand).collect::<Result<Vec<RiteId>>>()
        };
        let aimed = |target: &Option<String>| {
            target.as_ref().map(|name| table.board.find(name)).transpose()
        };
        // A move at the wrong time is refused for that, not for a name that is not on the table yet.
        let at_this_time = |kind: Move| table.check_timing(&kind);
        Ok(match (self, sight.choice()) {
            (Self::Pick { rite }, _) => {
                at_this_time(Move::Pick(RiteId::default()))?;
                Move::Pick(set.find_rite("Rite in the pack", rite, sight.pack.iter().copied())?)
            }
            (Self::Place { on, rite, target }, _) => {
                at_this_time(Move::Pass)?;
                Move::Place {
                    on: ingredient(&sight, on.as_deref())?,
                    rite: in_hand(rite)?,
                    target: aimed(target)?,
                }
            }
            (Self::Cast { on, rites, target }, _) => {
                at_this_time(Move::Pass)?;
                Move::Cast {
                    on: ingredient(&sight, on.as_deref())?,
                    rites: all_in_hand(rites)?,
                    target: aimed(target)?,
                }
            }
            (Self::Choose { options }, Some(choice)) => {
                Move::Choose(places(&sight, choice, options)?)
            }
            (Self::Discard { rites }, Some(choice))
                if matches!(choice.purpose, Purpose::Discard) =>
            {
                Move::Choose(places(&sight, choice, rites)?)
            }
            (Self::Choose { options: rites }, None) if sight.must_discard() > 0 => {
                Move::Discard(all_in_hand(rites)?)
            }
            (Self::Choose { .. }, None) => Move::Choose(Vec::new()),
            (Self::Discard { rites }, _) => {
                at_this_time(Move::Discard(Vec::new()))?;
                Move::Discard(all_in_hand(rites)?)
            }
            (Self::Pass {}, _) => Move::Pass,
            _ => refuse!(Illegal, "this match keeps its own score", Remedy::MakeScorePad),
        })
    }

    /// `step` by name, before it is made at this `table`.
    pub fn of(table: &Table<'_>, step: &Move) -> Self {
        let set = table.set;
        let named = |target: &Option<_>| target.map(|seat| table.board.name(seat).to_owned());
        match step {
            Move::Pick(rite) => Self::Pick { rite: set[*rite].name.clone() },
            Move::Place { on, rite, target } => Self::Place {
                on: Some(set[*on].name.clone()),
                rite: set[*rite].name.clone(),
                target: named(target),
            },
            Move::Cast { on, rites, target } => Self::Cast {
                on: Some(set[*on].name.clone()),
                rites: set.names(rites),
                target: named(target),
            },
            Move::Choose(places) => {
                let sight = table.sight(table.mover());
                let labels = sight
                    .choice()
                    .map(|choice| choice.labels(set, &table.board))
                    .unwrap_or_default();
                // Of two alike, only its number says which.
                let is_clear =
                    |label: &&String| labels.iter().filter(|other| other == label).count() == 1;
                let is_numbered = labels.iter().any(|label| label.starts_with('#'));
                let option = |place: &usize| {
                    labels
                        .get(*place)
                        .filter(|label| is_clear(label) && !is_numbered)
                        .cloned()
                        .unwrap_or(format!("#{}", place + 1))
                };
                Self::Choose { options: places.iter().map(option).collect() }
            }
            Move::Discard(rites) => Self::Discard { rites: set.names(rites) },
            Move::Pass => Self::Pass {},
        }
    }
}

fn ingredient(sight: &Sight<'_>, typed: Option<&str>) -> Result<IngredientId> {
    let cauldron = sight.cauldron.iter().map(|waiting| waiting.id);
    match (typed, sight.ritual()) {
        (Some(typed), _) => {
            sight.set.find_ingredient("Ingredient in the Cauldron", typed, cauldron)
        }
        (None, Some(open)) => Ok(open.on),
        (None, None) => {
            refuse!(
                Illegal,
                "no ritual is open, and no Ingredient is named",
                Remedy::PlaceRite,
                Remedy::CastRitual
            )
        }
    }
}

/// The places of the options that are `typed`. A name that is given twice takes both copies.
fn places(sight: &Sight<'_>, choice: &Choice<'_>, typed: &[String]) -> Result<Vec<usize>> {
    let labels = choice.labels(sight.set, sight.board);
    let is_label = |typed: &str| labels.iter().any(|label| fold(label) == fold(typed));
    if matches!(typed, [only] if fold(only) == "none" && !is_label(only)) {
        return Ok(Vec::new());
    }
    let mut places = Vec::new();
    for typed in typed {
        let number = typed.strip_prefix('#').or((!is_label(typed)).then_some(typed));
        let number = number.and_then(|digits| digits.trim().parse::<usize>().ok());
        let numbered =
            number.and_then(|number| number.checked_sub(1)).filter(|place| *place < labels.len());
        let named = || -> Result<usize> {
            let clause = |offer: &Offer<'_>| match offer {
                Offer::Action(_, action) => Some(action.clause(choice.pending.card.bearer())),
                _ => None,
            };
            let printed = choice
                .options
                .iter()
                .position(|offer| clause(offer).is_some_and(|clause| fold(&clause) == fold(typed)));
            let label = match printed.and_then(|place| labels.get(place)) {
                Some(label) => label,
                None => find("option", typed, labels.iter().map(|label| (label.as_str(), label)))?,
            };
            let free = labels
                .iter()
                .enumerate()
                .find(|(place, other)| *other == label && !places.contains(place));
            free.map(|(place, _)| place).ok_or_else(|| {
                error!(
                    Illegal,
                    "{label} is chosen more often than it is offered",
                    Remedy::MakeChoice
                )
            })
        };
        let place = numbered.map_or_else(named, Ok)?;
        places.push(place);
    }
    Ok(places)
}
