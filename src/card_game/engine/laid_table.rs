//! A table that a test lays by hand, and plays by the cards' names.

use super::tests::table;
use super::*;
use crate::base::Faults;
use crate::card_game::language::Zone;
use crate::card_game::{Record, Rules};
use serde_json::json;

/// Ann is to play, with "It" (a Common Hex of 1 point with these `effects`) and three more in hand.
/// Everybody else holds Bone, Omen and Rare, and every deck has Bone on Omen on Rare on more Bone.
/// The Cauldron is Pot, with these `bonuses`, and two of Pan.
pub fn play(effects: &str, bonuses: &str, test: impl FnOnce(&mut Game<'_>)) {
    let phrases = |text: &str| -> Vec<String> {
        text.split("; ").filter(|it| !it.is_empty()).map(Into::into).collect()
    };
    let rite = |name: &str, rarity: &str, kind: &str, points: u32| json!({ "name": name, "rarity": rarity, "types": [kind], "points": points });
    let mut it = rite("It", "common", "Hex", 1);
    it["effects"] = json!(phrases(effects));
    let mut rites = vec![
        it,
        rite("Bone", "common", "Bone", 2),
        rite("Omen", "common", "Omen", 3),
        rite("Rare", "rare", "Hex", 5),
    ];
    rites.push(json!({ "name": "Seer", "rarity": "common", "effects": ["gain 7", "draw 1"] }));
    rites.extend(
        [
            ("R", "rare"),
            ("U1", "uncommon"),
            ("U2", "uncommon"),
            ("U3", "uncommon"),
            ("Q", "unique"),
        ]
        .map(|(name, rarity)| rite(name, rarity, "Hex", 0)),
    );
    let (bonuses, restrictions): (Vec<_>, Vec<_>) =
        phrases(bonuses).into_iter().partition(|it| it.parse::<crate::card_game::Bonus>().is_ok());
    let pot = json!({ "name": "Pot", "rarity": "common", "bonuses": bonuses, "restrictions": restrictions });
    let pan = json!({ "name": "Pan", "rarity": "common", "copies": 9 });
    let mut set: Set =
        serde_json::from_value(json!({ "rites": rites, "ingredients": [pot, pan] })).unwrap();
    let mut faults = Faults::default();
    set.check("", &mut faults);
    assert!(faults.0.is_empty(), "{faults:?}");
    let names = ["Ann", "Ben", "Cy"].map(str::to_owned);
    let mut game = Game(table(&set, &names, Rules::default(), 1));
    for seat in game.0.board.seats() {
        let mut deck = game.rites(&("Bone ".repeat(8) + "Rare Omen Bone"));
        let hand = game.rites(if seat.place() == 0 { "It Omen Rare" } else { "Bone Omen Rare" });
        deck.extend(game.rites("Bone").into_iter().filter(|_| seat.place() == 0));
        game.0.seats[seat] = Holding { deck, hand, ..Holding::default() };
    }
    game.0.pool.sort_unstable();
    (game.0.round, game.0.has_reactions) = (1, set.has_reactions());
    game.0.fill_cauldron();
    game.0.begin_turn();
    game.0.work().unwrap();
    test(&mut game);
}

pub struct Game<'a>(pub Table<'a>);

impl Game<'_> {
    pub fn rites(&self, names: &str) -> Vec<RiteId> {
        let set = self.0.set;
        names
            .split_whitespace()
            .map(|name| set.rite_ids().find(|id| set[*id].name == name).unwrap())
            .collect()
    }

    pub fn try_moves(&mut self, moves: &str) -> Result<()> {
        moves.split("; ").try_for_each(|step| {
            let words: Vec<String> = step.split(' ').map(str::to_owned).collect();
            let (on, rest) = (words.get(1).cloned(), words.get(2..).unwrap_or_default().to_vec());
            let record = match words[0].as_str() {
                "place" => Record::Place { on, rite: rest.concat(), target: None },
                "cast" => Record::Cast { on, rites: rest, target: None },
                "choose" => Record::Choose { options: words[1..].to_vec() },
                _ => Record::Pass {},
            };
            self.0.play(&record.to_move(&self.0)?)
        })
    }

    pub fn moves(&mut self, moves: &str) -> &mut Self {
        self.try_moves(moves).unwrap_or_else(|error| panic!("{moves}: {error}"));
        self
    }

    pub fn refusal(&self, moves: &str) -> String {
        Game(self.0.clone()).try_moves(moves).unwrap_err().message
    }

    pub fn scores(&self) -> [u32; 3] {
        Vec::from_iter(self.0.board.seats().map(|seat| self.0.board.points[seat]))
            .try_into()
            .unwrap()
    }

    /// A deck is from the top down, and only its first four.
    pub fn pile(&self, seat: usize, zone: Zone) -> String {
        let mut rites = self.0.rites_in(self.0.board.seats().nth(seat).unwrap(), zone);
        if zone.is_deck() {
            rites.truncate(4)
        } else {
            rites.sort_unstable()
        }
        self.0.set.names(&rites).join(" ")
    }
}
