//! A match as it is kept: its set, its seed and its moves. Everything else comes from playing the
//! moves again, so a file cannot hold a position that the rules do not allow.

use super::bots::{Appraisal, Bot};
use super::{
    Dealer, Event, IngredientId, Move, Phase, RiteId, Ritual, Rules, Scoreboard, Seat, Set, Table,
};
use crate::base::names::{find, fold};
use crate::base::{Faults, Numbered, Result, append, is_default, text};
use crate::dice::Key;
use serde::{Deserialize, Serialize};

/// Packs take the seed's low streams, as in `booster`; the rest of a match stays clear of them.
const SHUFFLES: u64 = 1 << 32;
const BOT_CHOICES: u64 = 2 << 32;

number!(SeatId);
number!(MoveId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    pub name: String,
    pub seed: String,
    #[serde(default)]
    pub score_pad: bool,
    #[serde(default)]
    pub rules: Rules,
    pub players: Numbered<SeatId, Player>,
    #[serde(default)]
    pub moves: Numbered<MoveId, Record>,
    pub set: Set,
    /// The players' names in order, for the scoreboard to borrow.
    #[serde(skip)]
    names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: Option<Bot>,
}

/// A move by name: as it is typed, and, with the names made whole, as it is kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Record {
    Pick {
        rite: String,
    },
    Cast {
        on: String,
        rites: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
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
    },
    Out {
        player: String,
    },
    Finish {},
}

/// Where a match stands.
pub enum Standing<'a> {
    Table(Box<Table<'a>>),
    Pad(Scoreboard<'a>),
}

impl<'a> Standing<'a> {
    pub fn board(&self) -> &Scoreboard<'a> {
        match self {
            Self::Table(table) => &table.board,
            Self::Pad(board) => board,
        }
    }

    fn board_mut(&mut self) -> &mut Scoreboard<'a> {
        match self {
            Self::Table(table) => &mut table.board,
            Self::Pad(board) => board,
        }
    }

    pub fn table(&self) -> Option<&Table<'a>> {
        match self {
            Self::Table(table) => Some(table),
            Self::Pad(_) => None,
        }
    }

    /// Whose turn it is, if it is anybody's.
    pub fn turn(&self) -> Option<Seat> {
        self.table().filter(|table| table.phase() != Phase::Over).map(|table| table.turn)
    }

    /// Gives the record back with whole names.
    fn apply(&mut self, set: &Set, record: &Record) -> Result<Record> {
        match self {
            Self::Table(table) => {
                let step = read_move(table, record)?;
                table.play(&step)?;
                Ok(write_move(table, &step))
            }
            Self::Pad(board) => mark_pad(board, set, record),
        }
    }
}

impl Scoreboard<'_> {
    pub fn find(&self, typed: &str) -> Result<Seat> {
        find("player", typed, self.seats().map(|seat| (self.name(seat), seat)))
    }
}

impl Set {
    /// The cards of a ritual by name, among all of the set's.
    pub fn find_ritual(&self, on: &str, rites: &[String]) -> Result<(IngredientId, Vec<RiteId>)> {
        let rites = rites.iter().map(|rite| self.find_rite("Rite", rite, self.rite_ids()));
        Ok((
            self.find_ingredient("Ingredient", on, self.ingredient_ids())?,
            rites.collect::<Result<_>>()?,
        ))
    }

    fn names(&self, rites: &[RiteId]) -> Vec<String> {
        rites.iter().map(|id| self[*id].name.clone()).collect()
    }
}

fn read_move(table: &Table<'_>, record: &Record) -> Result<Move> {
    let (set, sight) = (table.set, table.sight(table.turn));
    let in_hand = |rites: &[String]| -> Result<Vec<RiteId>> {
        rites
            .iter()
            .map(|rite| set.find_rite("Rite in the hand", rite, sight.hand.iter().copied()))
            .collect()
    };
    // A move at the wrong time is refused for that, not for a name that is not on the table yet.
    let at_this_time = |kind: Move| table.check_timing(&kind);
    Ok(match record {
        Record::Pick { rite } => {
            at_this_time(Move::Pick(RiteId::default()))?;
            Move::Pick(set.find_rite("Rite in the pack", rite, sight.pack.iter().copied())?)
        }
        Record::Cast { on, rites, target } => {
            at_this_time(Move::Pass)?;
            Move::Cast {
                on: set.find_ingredient(
                    "Ingredient in the Cauldron",
                    on,
                    sight.cauldron.iter().copied(),
                )?,
                rites: in_hand(rites)?,
                target: target.as_ref().map(|name| table.board.find(name)).transpose()?,
            }
        }
        Record::Discard { rites } => {
            at_this_time(Move::Discard(Vec::new()))?;
            Move::Discard(in_hand(rites)?)
        }
        Record::Pass {} => Move::Pass,
        _ => refuse!(
            Illegal,
            "this match keeps its own score",
            "For real cards, make one with: coven match new NAME --players A,B --score-pad"
        ),
    })
}

fn write_move(table: &Table<'_>, step: &Move) -> Record {
    let set = table.set;
    match step {
        Move::Pick(rite) => Record::Pick { rite: set[*rite].name.clone() },
        Move::Cast { on, rites, target } => Record::Cast {
            on: set[*on].name.clone(),
            rites: set.names(rites),
            target: target.map(|seat| table.board.name(seat).to_owned()),
        },
        Move::Discard(rites) => Record::Discard { rites: set.names(rites) },
        Move::Pass => Record::Pass {},
    }
}

fn mark_pad(board: &mut Scoreboard<'_>, set: &Set, record: &Record) -> Result<Record> {
    let playing = |board: &Scoreboard<'_>, typed: &str| -> Result<(Seat, String)> {
        let seat = board.find(typed)?;
        board.may_play(seat)?;
        Ok((seat, board.name(seat).to_owned()))
    };
    Ok(match record {
        Record::Points { player, points } => {
            let (seat, player) = playing(board, player)?;
            board.score(seat, *points);
            Record::Points { player, points: *points }
        }
        Record::Ritual { player, on, rites, target } => {
            let (seat, player) = playing(board, player)?;
            let (on, rites) = set.find_ritual(on, rites)?;
            let target = target.as_ref().map(|name| board.find(name)).transpose()?;
            board.score_ritual(seat, Ritual { set, on, rites: &rites }, target)?;
            let target = target.map(|seat| board.name(seat).to_owned());
            Record::Ritual { player, on: set[on].name.clone(), rites: set.names(&rites), target }
        }
        Record::Out { player } => {
            let (seat, player) = playing(board, player)?;
            board.run_out(seat);
            Record::Out { player }
        }
        Record::Finish {} => {
            board.may_play(board.still_in().next().unwrap_or_default())?;
            board.end_round();
            if board.end.is_none() {
                let why = if board.closing {
                    "the highest score is shared"
                } else {
                    "nobody has reached the target"
                };
                refuse!(Illegal, "there is no winner yet: {why}", "Play another round.");
            }
            Record::Finish {}
        }
        _ => refuse!(
            Illegal,
            "a score pad tracks no turns or hands",
            "Write down a score with: coven match score PLAYER --points N"
        ),
    })
}

impl Match {
    pub fn new(
        name: &str,
        seed: &str,
        rules: Rules,
        set: Set,
        people: &[String],
        bots: Vec<Bot>,
        score_pad: bool,
    ) -> Result<Self> {
        Scoreboard::seats_for(people.len() + bots.len())?;
        text::within_limit(seed)?;
        let mut players = Numbered::new();
        for name in people {
            append(
                &mut players,
                Player { name: text::one_line(name, "a player's name")?, bot: None },
            );
        }
        let free = (1..)
            .map(|number| format!("Bot {number}"))
            .filter(|name| !people.iter().any(|person| fold(person) == fold(name)));
        for (bot, name) in bots.into_iter().zip(free) {
            append(&mut players, Player { name, bot: Some(bot) });
        }
        let (name, seed) = (text::one_line(name, "the match's name")?, seed.to_owned());
        let mut new = Self {
            name,
            seed,
            score_pad,
            rules,
            players,
            moves: Numbered::new(),
            set,
            names: Vec::new(),
        };
        new.seat_players()?;
        new.standing()?;
        Ok(new)
    }

    fn seat_players(&mut self) -> Result<()> {
        self.names = self.players.values().map(|player| player.name.clone()).collect();
        Scoreboard::seats_for(self.names.len())?;
        for (at, name) in self.names.iter().enumerate() {
            text::required(name, "a player's name")?;
            if fold(name) == "table"
                || self.names.iter().take(at).any(|earlier| fold(earlier) == fold(name))
            {
                refuse!(
                    Invalid,
                    "the name \"{name}\" is taken",
                    "Give each player a name of their own."
                );
            }
        }
        Ok(())
    }

    pub fn check(&mut self, faults: &mut Faults) {
        self.set.check("set.", faults);
        faults.check("players", self.seat_players());
        if faults.0.is_empty() {
            let mut place = "set".to_owned();
            let replayed = self.replay(|id| place = format!("moves.{id}")).map(drop);
            faults.check(place, replayed);
        }
    }

    pub fn standing(&self) -> Result<Standing<'_>> {
        self.replay(|_| {})
    }

    fn replay(&self, mut reached: impl FnMut(MoveId)) -> Result<Standing<'_>> {
        let board = Scoreboard::new(&self.names, self.rules)?;
        let mut standing = if self.score_pad {
            Standing::Pad(board)
        } else {
            let (dealer, key) = (Dealer::new(&self.set)?, Key::new(&self.seed));
            let pack = |number: u32| dealer.pack(&mut key.stream(number.into()));
            Standing::Table(Box::new(Table::new(&self.set, board, pack, key.stream(SHUFFLES))?))
        };
        for (id, record) in &self.moves {
            reached(*id);
            standing.apply(&self.set, record)?;
        }
        Ok(standing)
    }

    pub fn bot_at(&self, seat: Seat) -> Option<&Bot> {
        self.players.values().nth(seat.place())?.bot.as_ref()
    }

    /// Makes a person's move and then, unless it is a dry run, the bots' until a person is to play.
    pub fn play(&mut self, record: &Record, dry_run: bool) -> Result<Vec<Event>> {
        let mut standing = self.standing()?;
        standing.board_mut().teller.listen();
        let mut records = vec![standing.apply(&self.set, record)?];
        if let (Standing::Table(table), false) = (&mut standing, dry_run) {
            let appraisal = Appraisal::of(&self.set);
            let mut stream = Key::new(&self.seed).stream(BOT_CHOICES + self.moves.len() as u64);
            while let Some(bot) = self.bot_at(table.turn).filter(|_| table.phase() != Phase::Over) {
                let step = bot.choose(&table.sight(table.turn), &appraisal, &mut stream);
                table.play(&step)?;
                records.push(write_move(table, &step));
            }
        }
        let mut events = standing.board_mut().teller.told();
        // Only the first pick is the mover's own to know.
        for event in events.iter_mut().skip(1) {
            if let Event::RitePicked { rite, .. } = event {
                *rite = None;
            }
        }
        if dry_run {
            let chance = |event: &Event| {
                matches!(
                    event,
                    Event::PlayBegan { .. }
                        | Event::CauldronRefilled { .. }
                        | Event::CauldronReplaced { .. }
                )
            };
            events.truncate(events.iter().position(chance).unwrap_or(events.len()));
        }
        for record in records {
            append(&mut self.moves, record);
        }
        Ok(events)
    }
}
