//! A match as it is kept: its set, its seed and its moves. Everything else comes from playing the
//! moves again, so a file cannot hold a position that the rules do not allow.

use super::bots::{Appraisal, Bot};
use super::{
    Deal, Dealer, Effect, Event, Pack, Phase, Record, RiteId, Rules, Scoreboard, Seat, Set,
    Standing, Table,
};
use crate::base::house_rules::HouseRules;
use crate::base::names::{all_different, fold, means_table};
use crate::base::{Faults, Numbered, Remedy, Result, append, is_default, limits, text};
use crate::dice::Key;
use serde::{Deserialize, Serialize};

/// Packs take the seed's low streams, as in `booster`; the rest of a match stays clear of them.
const SHUFFLES: u64 = 1 << 32;
const BOT_CHOICES: u64 = 2 << 32;

/// The card language in which a new match's set is read.
const LANGUAGE: u32 = 2;
/// Of a set with more Rites, a match keeps only those that were dealt.
const MOST_KEPT: usize = 400;

number!(SeatId);
number!(MoveId);
number!(PackId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    pub name: String,
    pub seed: String,
    #[serde(default)]
    pub score_pad: bool,
    /// Release 1 wrote none, and its reading of phrases is kept: see `language::release_1`.
    #[serde(default, skip_serializing_if = "is_default")]
    language: u32,
    #[serde(default)]
    pub rules: Rules,
    pub players: Numbered<SeatId, Player>,
    #[serde(default)]
    pub moves: Numbered<MoveId, Record>,
    /// Each pack's Rites, where the seed and the set as it is kept would not deal them.
    #[serde(default, skip_serializing_if = "is_default")]
    packs: Numbered<PackId, Vec<String>>,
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

pub struct NewMatch<'a> {
    pub name: &'a str,
    pub seed: &'a str,
    pub rules: Rules,
    pub set: Set,
    pub people: &'a [String],
    pub bots: Vec<Bot>,
    pub score_pad: bool,
    /// The packs use no design more often than its copies.
    pub from_box: bool,
}

impl Match {
    pub fn new(new: NewMatch<'_>) -> Result<Self> {
        let NewMatch { name, seed, rules, mut set, people, bots, score_pad, from_box } = new;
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
        let mut packs = Numbered::new();
        if !score_pad && (from_box || set.rites.len() > MOST_KEPT) {
            let count = 2 * players.len() as u32;
            let deal = if from_box {
                Deal::from_box(&set, seed, count)
            } else {
                Deal::unlimited(&set, seed)
            }?;
            for pack in (1..=count).filter_map(|number| deal.pack(number)) {
                append(&mut packs, set.names(&pack));
            }
            if set.rites.len() > MOST_KEPT {
                set.rites.retain(|rite| packs.values().flatten().any(|name| *name == rite.name));
            }
        }
        let (name, seed) = (text::one_line(name, "the match's name")?, seed.to_owned());
        let mut new = Self {
            name,
            seed,
            score_pad,
            language: LANGUAGE,
            packs,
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
        faults.check("packs", self.kept_packs());
        if ![0, LANGUAGE].contains(&self.language) {
            faults.add("language", format!("the language should be {LANGUAGE}"));
        }
        if faults.0.is_empty() {
            let mut place = "set".to_owned();
            let replayed = self.replay(|id| place = format!("moves.{id}")).map(drop);
            faults.check(place, replayed);
        }
    }

    pub fn standing(&self) -> Result<Standing<'_>> {
        self.replay(|_| {})
    }

    fn kept_packs(&self) -> Result<Vec<Pack>> {
        let rite = |name: &String| self.set.rite_ids().find(|id| self.set[*id].name == *name);
        let pack = |names: &Vec<String>| {
            names.iter().map(rite).collect::<Option<Vec<RiteId>>>()?.try_into().ok()
        };
        let packs: Option<Vec<Pack>> = self.packs.values().map(pack).collect();
        packs.filter(|packs| [0, 2 * self.players.len()].contains(&packs.len())).ok_or_else(|| {
            error!(
                Invalid,
                "there should be two packs a player, each of ten Rites of the set",
                "Mend the packs."
            )
        })
    }

    fn replay(&self, mut reached: impl FnMut(MoveId)) -> Result<Standing<'_>> {
        let board = Scoreboard::new(&self.names, self.rules)?;
        let mut standing = if self.score_pad {
            Standing::Pad(board)
        } else {
            let (dealer, key) = (Dealer::new(&self.set)?, Key::new(&self.seed));
            let mut kept = self.kept_packs()?.into_iter();
            let pack = |number: u32| {
                kept.next().unwrap_or_else(|| dealer.pack(&mut key.stream(number.into())))
            };
            Standing::Table(Box::new(Table::new(&self.set, board, pack, key.stream(SHUFFLES))?))
        };
        for (id, record) in &self.moves {
            reached(*id);
            standing.apply(&self.set, record)?;
        }
        Ok(standing)
    }

    /// Moves go by name, so each is written again.
    fn rename(&mut self, typed: &str, to: &str) -> Result<Event> {
        let (to, moves) = (text::one_line(to, "a player's name")?, std::mem::take(&mut self.moves));
        let before = self.clone();
        let mut was = before.standing()?;
        let player = was.board().name(was.board().find(typed)?).to_owned();
        if player == to {
            refuse!(Invalid, "{player} has that name already", "Give the new name last.");
        }
        self.players
            .values_mut()
            .filter(|it| it.name == player)
            .for_each(|it| it.name = to.clone());
        self.seat_players()?;
        let mut is = self.standing()?;
        let again = |(id, mut record): (MoveId, Record)| {
            let step = was.table().map(|table| record.to_move(table)).transpose()?;
            was.apply(&before.set, &record)?;
            match is.table().zip(step) {
                Some((table, step)) => record = Record::of(table, &step),
                None => record
                    .marked()
                    .filter(|name| **name == player)
                    .for_each(|name| name.clone_from(&to)),
            }
            Ok((id, is.apply(&self.set, &record)?))
        };
        self.moves = moves.into_iter().map(again).collect::<Result<_>>()?;
        Ok(Event::PlayerRenamed { player, to })
    }

    /// The pad is added up again, so a win may be called or taken back.
    fn set_house_rules(&mut self, settings: &[String]) -> Result<Vec<Event>> {
        let before = self.clone();
        self.rules.set_all(settings)?;
        if !self.score_pad {
            let why =
                error!(Illegal, "a match with dealt cards keeps the rules that it began with");
            return Err(why.with([Remedy::MakeMatchUnder(settings.to_vec())]));
        }
        let mut board = Scoreboard::new(&self.names, self.rules)?;
        let news =
            board.add_up_again(&self.set, self.moves.values(), before.standing()?.board())?;
        let changes = self.rules.changes_from(&before.rules);
        let changes = changes.map(|(key, from, to)| Event::HouseRuleSet { key, from, to });
        Ok(changes.chain(news).collect())
    }

    pub fn bot_at(&self, seat: Seat) -> Option<&Bot> {
        self.players.values().nth(seat.place())?.bot.as_ref()
    }

    /// What the bots, and a person's ready-made rituals, take the cards to be worth.
    pub fn appraisal(&self) -> Result<Appraisal> {
        Appraisal::of(&self.set, Dealer::new(&self.set)?, self.names.len(), self.rules)
    }

    /// Makes a person's move and then, unless it is a dry run, the bots' until a person is to move.
    pub fn play(&mut self, record: &Record, dry_run: bool) -> Result<Vec<Event>> {
        match record {
            Record::Rename { player, to } => return self.rename(player, to).map(|it| vec![it]),
            Record::HouseRules { settings } => return self.set_house_rules(settings),
            _ => {}
        }
        let mut standing = self.standing()?;
        standing.board_mut().journal.listen();
        if let (Standing::Table(table), true) = (&mut standing, dry_run) {
            table.overlook_reactions();
        }
        let mut records = vec![standing.apply(&self.set, record)?];
        let next_bot =
            |table: &Table<'_>| self.bot_at(table.mover()).filter(|_| table.phase() != Phase::Over);
        if let Standing::Table(table) = &mut standing
            && !dry_run
            && next_bot(table).is_some()
        {
            let appraisal = self.appraisal()?;
            let mut stream = Key::new(&self.seed).stream(BOT_CHOICES + self.moves.len() as u64);
            while let Some(bot) = next_bot(table) {
                let step = bot.choose(&table.sight(table.mover()), &appraisal, &mut stream);
                records.push(Record::of(table, &step));
                table.play(&step)?;
            }
        }
        let mut events = standing.board_mut().journal.take();
        // Only the first pick is the mover's own to know.
        events.iter_mut().skip(1).for_each(Event::hide_pick);
        if dry_run {
            let looks_back =
                self.set.cards().flat_map(|card| self.set.effects(card)).any(Effect::looks_back);
            let is_a_peek = |event: &Event| {
                event.reveals_chance() || (looks_back && event.handles_hidden_cards())
            };
            let peek = events.iter().position(is_a_peek);
            let unsaid = events.split_off(peek.unwrap_or(events.len()));
            if unsaid.first().is_some_and(|next| !next.begins_a_turn()) {
                events.push(Event::DryRunStopped {});
            }
            // Where the match would stand tells as much.
            if (looks_back && peek.is_some()) || self.set.has_reactions() {
                return Ok(events);
            }
        }
        for record in records {
            append(&mut self.moves, record);
        }
        Ok(events)
    }
}
