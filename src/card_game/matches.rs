//! A match as it is kept: its set, its seed and its moves. Everything else comes from playing the
//! moves again, so a file cannot hold a position that the rules do not allow.

use super::bots::{Appraisal, Bot};
use super::standing::write_move;
use super::{Dealer, Event, Phase, Record, Rules, Scoreboard, Seat, Set, Standing, Table};
use crate::base::names::{all_different, fold, means_table};
use crate::base::{Faults, Numbered, Result, append, is_default, limits, text};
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
        limits::DESIGNS.check(set.rites.len() + set.ingredients.len())?;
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
        Self::may_seat(&self.names)
    }

    /// Whether players can go by these `names`.
    pub fn may_seat(names: &[String]) -> Result<()> {
        for name in names {
            if means_table(&text::required(name, "a player's name")?) {
                refuse!(Invalid, "a player cannot be called \"{name}\"", "Choose another name.");
            }
        }
        all_different(names)
    }

    /// Whether there is more than one person, with cards to keep from the others.
    pub fn is_shared(&self) -> bool {
        self.players.values().filter(|player| player.bot.is_none()).count() > 1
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
        events.iter_mut().skip(1).for_each(Event::hide_pick);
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
