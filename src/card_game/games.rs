//! Numbered games between bots. Each has its own streams of the seed, so it goes the same way on
//! whichever thread it is played.

use super::bots::{Appraisal, Bot};
use super::{Deal, Dealer, Move, Phase, Rules, Scoreboard, Set, Table};
use crate::base::Result;
use crate::dice::{Key, Stream};

pub(super) struct Games<'a> {
    pub set: &'a Set,
    dealer: Dealer,
    appraisal: Appraisal,
    names: Vec<String>,
    rules: Rules,
    key: Key,
    from_box: bool,
}

impl<'a> Games<'a> {
    pub fn new(set: &'a Set, players: usize, rules: Rules, seed: &str) -> Result<Self> {
        Self::dealt_by(Dealer::new(set)?, set, players, rules, seed)
    }

    /// For a `set` with further designs at its end, which the `dealer` never deals.
    pub fn dealt_by(
        dealer: Dealer,
        set: &'a Set,
        players: usize,
        rules: Rules,
        seed: &str,
    ) -> Result<Self> {
        let appraisal = Appraisal::of(set, dealer.clone(), players, rules)?;
        let (names, key) = ((1..=players).map(|seat| seat.to_string()).collect(), Key::new(seed));
        Ok(Self { set, dealer, appraisal, names, rules, key, from_box: false })
    }

    pub fn with_box(self, from_box: bool) -> Self {
        Self { from_box, ..self }
    }

    /// The table before the first pick, and the stream for the bots' own chance.
    pub fn deal(&self, game: u32) -> Result<(Table<'_>, Stream)> {
        let [mut chance, shuffles] = [0, 1].map(|side| self.key.stream(u64::from(game) * 2 + side));
        let packs = 2 * self.names.len() as u32;
        let boxed =
            self.from_box.then(|| Deal::from_box_by(self.set, &mut chance, packs)).transpose()?;
        let pack = |number: u32| {
            boxed
                .as_ref()
                .and_then(|boxed| boxed.pack(number))
                .unwrap_or_else(|| self.dealer.pack(&mut chance))
        };
        let table =
            Table::new(self.set, Scoreboard::new(&self.names, self.rules)?, pack, shuffles)?;
        Ok((table, chance))
    }

    /// For bots that leave nothing to chance.
    pub fn spare_chance(&self) -> Stream {
        self.key.stream(u64::MAX)
    }

    /// Plays to the end with one of `bots` a seat. `watch` sees each move before it is made.
    pub fn play_out<'t>(
        &self,
        table: &mut Table<'t>,
        bots: &[Bot],
        chance: &mut Stream,
        mut watch: impl FnMut(&Table<'t>, &Move) -> Result<()>,
    ) -> Result<()> {
        while let Some(bot) =
            bots.get(table.mover().place()).filter(|_| table.phase() != Phase::Over)
        {
            let step = bot.choose(&table.sight(table.mover()), &self.appraisal, chance);
            watch(table, &step)?;
            table.play(&step)?;
        }
        Ok(())
    }
}
