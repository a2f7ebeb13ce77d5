//! What the seat that is to move can choose from, and where its cursor is.

use crate::base::text::counted;
use crate::base::{Error, Result};
use crate::card_game::bots::ready_made::ReadyMade;
use crate::card_game::{IngredientId, Match, Move, RiteId, Seat, Sight, Table};
use crate::screen::input::Input;
use crate::screen::list::PAGE;

const READY_MADE: usize = 3;

/// A row that the cursor can be on.
#[derive(Clone, PartialEq)]
pub enum Entry {
    Pick(RiteId),
    Discard(RiteId),
    Place(RiteId),
    Ritual(ReadyMade),
    EndTurn,
    /// By its place among the pending choice's options.
    Option(usize),
    /// This cast, aimed at that opponent.
    Target(Move, Seat),
}

pub struct Turn {
    pub seat: Seat,
    pub entries: Vec<Entry>,
    pub at: usize,
    /// The place in the Cauldron of the Ingredient that a Rite would go on.
    pub on: usize,
    /// Places among the options, in the order in which they were ticked.
    pub ticked: Vec<usize>,
    /// Those that the last move brought to the hand.
    pub new_cards: Vec<RiteId>,
}

impl Entry {
    /// Whether it is listed above the hand.
    pub fn is_ready_made(&self) -> bool {
        matches!(self, Self::Ritual(_) | Self::EndTurn)
    }

    pub fn rite(&self) -> Option<RiteId> {
        match self {
            Self::Pick(rite) | Self::Discard(rite) | Self::Place(rite) => Some(*rite),
            _ => None,
        }
    }
}

impl Turn {
    pub fn new(game: &Match, table: &Table<'_>) -> Self {
        let sight = table.sight(table.mover());
        let in_order = |rites: &[RiteId], entry: fn(RiteId) -> Entry| -> Vec<Entry> {
            let mut rites = rites.to_vec();
            rites.sort_unstable();
            rites.into_iter().map(entry).collect()
        };
        let entries = match sight.choice() {
            Some(choice) => (0..choice.options.len()).map(Entry::Option).collect(),
            None if !sight.pack.is_empty() => in_order(sight.pack, Entry::Pick),
            None if sight.must_discard() > 0 => in_order(sight.hand, Entry::Discard),
            None => [ready_made(game, &sight), in_order(sight.hand, Entry::Place)].concat(),
        };
        let mut turn = Self {
            seat: sight.seat,
            entries,
            at: 0,
            on: 0,
            ticked: Vec::new(),
            new_cards: Vec::new(),
        };
        turn.go_to(0, &sight);
        turn
    }

    pub fn current(&self) -> Option<&Entry> {
        self.entries.get(self.at)
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.current(), Some(Entry::Target(..)))
    }

    /// That of the open ritual, or else the one that is marked in the Cauldron.
    pub fn ingredient(&self, sight: &Sight<'_>) -> Option<IngredientId> {
        let marked = || sight.cauldron.get(self.on).map(|waiting| waiting.id);
        sight.open_ritual().map(|open| open.on).or_else(marked)
    }

    /// Whether the entry in that place came with the last move. Of copies, the later ones did.
    pub fn is_new(&self, at: usize) -> bool {
        let Some([this @ Entry::Place(rite), later @ ..]) = self.entries.get(at..) else {
            return false;
        };
        let copies_below = later.iter().filter(|entry| *entry == this).count();
        copies_below < self.new_cards.iter().filter(|new| *new == rite).count()
    }

    /// The mark in the Cauldron follows to the Ingredient that suits the entry best.
    pub fn go_to(&mut self, at: usize, sight: &Sight<'_>) {
        self.at = at.min(self.entries.len().saturating_sub(1));
        let suits = |on: IngredientId| match self.current() {
            Some(Entry::Ritual(ritual)) if ritual.on == on => Fit::Takes,
            Some(Entry::Place(rite)) => fit(sight, on, *rite),
            _ => Fit::None,
        };
        let places = sight.cauldron.iter().enumerate().rev();
        let best = places.max_by_key(|(place, waiting)| (suits(waiting.id), *place == self.on));
        self.on = best.map_or(0, |(place, _)| place);
    }

    /// The keys that only move the cursor, or tick.
    pub fn browse(&mut self, input: &Input, sight: &Sight<'_>) {
        let ingredients = sight.cauldron.len().max(1);
        match input {
            Input::Up => self.go_to(self.at.saturating_sub(1), sight),
            Input::Down => self.go_to(self.at + 1, sight),
            Input::PageUp => self.go_to(self.at.saturating_sub(PAGE), sight),
            Input::PageDown => self.go_to(self.at + PAGE, sight),
            Input::Home => self.go_to(0, sight),
            Input::End => self.go_to(usize::MAX, sight),
            Input::Left => self.on = (self.on + ingredients - 1) % ingredients,
            Input::Right => self.on = (self.on + 1) % ingredients,
            Input::Char(' ') if takes_ticks(sight) => {
                match self.ticked.iter().position(|place| *place == self.at) {
                    Some(at) => drop(self.ticked.remove(at)),
                    None => self.ticked.push(self.at),
                }
            }
            _ => {}
        }
    }

    /// Why the Rite under the cursor cannot be placed, if it cannot.
    pub fn objection(&self, sight: &Sight<'_>) -> Option<Error> {
        let Entry::Place(rite) = self.current()? else { return None };
        match self.ingredient(sight) {
            Some(on) => sight.why_not(on, *rite),
            None => {
                Some(error!(Illegal, "the Cauldron is empty", "It is filled for the next turn."))
            }
        }
    }

    /// The move that Enter makes, unless it has first to ask at whom.
    pub fn enter(&mut self, sight: &Sight<'_>) -> Result<Option<Move>> {
        if let Some(objection) = self.objection(sight) {
            return Err(objection);
        }
        let Some(entry) = self.current().cloned() else { return Ok(None) };
        Ok(match entry {
            Entry::Pick(rite) => Some(Move::Pick(rite)),
            Entry::Discard(rite) => Some(Move::Discard(vec![rite])),
            Entry::Place(rite) => {
                self.ingredient(sight).map(|on| Move::Place { on, rite, target: None })
            }
            Entry::Ritual(ritual) if let Some(rite) = opening_of(&ritual, sight) => {
                Some(Move::Place { on: ritual.on, rite, target: None })
            }
            Entry::Ritual(ritual) => self.cast(ritual.on, ritual.rites, ritual.is_aimed, sight),
            Entry::EndTurn => Some(Move::Pass),
            Entry::Option(_) if self.lacks_ticks(sight) => {
                self.browse(&Input::Char(' '), sight);
                None
            }
            Entry::Option(_) if takes_ticks(sight) || only_shows(sight) => {
                Some(Move::Choose(self.ticked.clone()))
            }
            Entry::Option(place) => Some(Move::Choose(vec![place])),
            Entry::Target(cast, _) => Some(cast),
        })
    }

    /// As [`Self::enter`], for scoring the open ritual as it is.
    pub fn cast_open(&mut self, sight: &Sight<'_>) -> Result<Option<Move>> {
        let Some(open) = sight.open_ritual() else {
            refuse!(Illegal, "no ritual is open", "Enter on a Rite of the hand begins one.");
        };
        let is_free = sight.choice().is_none() && sight.may_cast();
        Ok(self.cast(open.on, Vec::new(), is_free && open.is_aimed, sight))
    }

    fn cast(
        &mut self,
        on: IngredientId,
        rites: Vec<RiteId>,
        is_aimed: bool,
        sight: &Sight<'_>,
    ) -> Option<Move> {
        let targets = sight.board.targets(self.seat);
        let aimed = |target: Option<Seat>| Move::Cast { on, rites: rites.clone(), target };
        if !is_aimed || targets.len() < 2 {
            return Some(aimed(None));
        }
        let entries = targets.into_iter().map(|seat| Entry::Target(aimed(Some(seat)), seat));
        (self.entries, self.at) = (entries.collect(), 0);
        None
    }

    fn lacks_ticks(&self, sight: &Sight<'_>) -> bool {
        takes_ticks(sight) && sight.choice().is_some_and(|choice| self.ticked.len() < choice.least)
    }

    /// What Enter would do.
    pub fn enter_does(&self, sight: &Sight<'_>) -> String {
        match self.current() {
            Some(Entry::Pick(_)) => "pick it".to_owned(),
            Some(Entry::Discard(_)) => "discard it".to_owned(),
            Some(Entry::Place(_)) if self.objection(sight).is_some() => "why not?".to_owned(),
            Some(Entry::Place(_)) => "place it".to_owned(),
            Some(Entry::Ritual(ritual)) if opening_of(ritual, sight).is_some() => {
                "place the first".to_owned()
            }
            Some(Entry::Ritual(ritual)) => format!("cast for {}", counted(ritual.points, "point")),
            Some(Entry::EndTurn) => "end the turn".to_owned(),
            Some(Entry::Option(_)) if only_shows(sight) => "go on".to_owned(),
            Some(Entry::Option(_)) if self.lacks_ticks(sight) => {
                if self.ticked.contains(&self.at) { "untick it" } else { "tick it" }.to_owned()
            }
            Some(Entry::Option(_)) if takes_ticks(sight) => match self.ticked.len() {
                0 => "choose none".to_owned(),
                count => format!("choose the {count} ticked"),
            },
            Some(Entry::Option(_)) | None => "choose it".to_owned(),
            Some(Entry::Target(_, seat)) => format!("cast at {}", sight.board.name(*seat)),
        }
    }
}

/// How well an Ingredient suits a Rite, from the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// Its refusal says more than that of another rarity.
    ByRarity,
    Takes,
}

pub fn fit(sight: &Sight<'_>, on: IngredientId, rite: RiteId) -> Fit {
    match sight.why_not(on, rite) {
        None => Fit::Takes,
        Some(_) if sight.set.rarities_fit(on, rite) => Fit::ByRarity,
        Some(_) => Fit::None,
    }
}

/// Its first Rite, if one of them brings cards. Those may join it, so it is not cast at once.
fn opening_of(ritual: &ReadyMade, sight: &Sight<'_>) -> Option<RiteId> {
    let mut effects = ritual.rites.iter().flat_map(|rite| &sight.set[*rite].effects);
    let brings_cards =
        ritual.draws > 0 || effects.any(|it| it.is_now() && it.action.verb.fills_your_hand());
    ritual.rites.first().copied().filter(|_| brings_cards)
}

/// Whether a choice is pending whose answer need not be exactly one option.
pub fn takes_ticks(sight: &Sight<'_>) -> bool {
    sight.choice().is_some_and(|choice| choice.most > 0 && (choice.least, choice.most) != (1, 1))
}

/// Whether the pending choice has cards to see, and none to take.
fn only_shows(sight: &Sight<'_>) -> bool {
    sight.choice().is_some_and(|choice| choice.most == 0)
}

/// The best rituals or, where there is none, the end of the turn.
fn ready_made(game: &Match, sight: &Sight<'_>) -> Vec<Entry> {
    let appraisal = sight.can_place().then(|| game.appraisal().ok()).flatten();
    let mut rituals =
        appraisal.map(|worth| worth.ready_made(sight, READY_MADE)).unwrap_or_default();
    if let Some(open) = sight.open_ritual().filter(|_| rituals.is_empty() && sight.may_cast()) {
        let (on, points, opponent_loses) = (open.on, open.points, open.opponent_loses);
        let rites = Vec::new();
        rituals.push(ReadyMade {
            on,
            rites,
            points,
            draws: 0,
            opponent_loses,
            is_aimed: open.is_aimed,
            runs_out: false,
        });
    }
    let end = rituals.is_empty().then_some(Entry::EndTurn);
    rituals.into_iter().map(Entry::Ritual).chain(end).collect()
}
