//! The Game as it stands.

use super::squares::card_numbers;
use crate::base::text::{join, listed};
use crate::campaign::game::{Bargain, Game, GameRule, Governs, Hand, Phase, RuleId, Stance};
use crate::campaign::{Campaign, CardId, Cards, Count, Holder, Name};
use crate::view::{Grid, Narrated, Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub struct GameReport<'a> {
    #[serde(flatten)]
    turn: Turn<'a>,
    pot: Vec<&'a CardId>,
    #[serde(rename = "in")]
    still_in: Vec<&'a Name>,
    all_in: Vec<&'a Holder>,
    order: Vec<&'a Name>,
    rules: Vec<RuleRow<'a>>,
    proposals: Vec<RuleRow<'a>>,
    hands: Vec<HandRow<'a>>,
    bargains: Vec<&'a Bargain>,
    #[serde(skip)]
    town: &'a Campaign,
}

#[derive(Serialize)]
pub(super) struct Turn<'a> {
    phase: Option<Phase>,
    turn: Option<&'a Holder>,
    standing: Count,
    owed: Count,
    ways_to_pay: Vec<Count>,
}

#[derive(Serialize)]
pub(super) struct RuleRow<'a> {
    pub id: RuleId,
    pub text: &'a str,
    pub governs: &'a [Governs],
    by: &'a Name,
}

#[derive(Serialize)]
struct HandRow<'a> {
    holder: &'a Holder,
    count: usize,
    cards: Option<&'a [String]>,
}

pub(super) fn governing(governs: &[Governs]) -> String {
    let what = listed(governs.iter().map(|what| format!("the {what}")), "and");
    if what.is_empty() { what } else { format!(" (governs {what})") }
}

pub fn hand_line(hand: &Hand) -> String {
    format!("{}: {}", hand.holder.as_str(), hand.cards.join(" "))
}

pub(super) fn bargain_line(bargain: &Bargain) -> String {
    let win = if bargain.governs_win { governing(&[Governs::Win]) } else { String::new() };
    let terms = [
        bargain.bind.as_ref().map(|rule| format!("binds them to \"{rule}\"{win}")),
        bargain.promise.as_ref().map(|rule| format!("promises \"{rule}\"")),
        bargain.favour.as_ref().map(|favour| format!("owes the favour \"{favour}\"")),
        (!bargain.gave.is_empty())
            .then(|| format!("gives {}", card_numbers(bargain.gave.iter().copied()))),
    ];
    format!(
        "{} bargains with the Others: {}.",
        bargain.player,
        listed(terms.iter().flatten(), "and")
    )
}

impl<'a> RuleRow<'a> {
    pub fn new((id, rule): (RuleId, &'a GameRule)) -> Self {
        Self { id, text: &rule.text, governs: &rule.governs, by: &rule.by }
    }
}

impl<'a> Turn<'a> {
    pub fn of(town: &'a Campaign) -> Self {
        let game = town.game.as_ref();
        Self {
            phase: game.map(|game| game.phase),
            turn: game.and_then(Game::turn).map(|seat| &seat.player),
            standing: game.map(|game| game.standing).unwrap_or_default(),
            owed: game.map(Game::owed).unwrap_or_default(),
            ways_to_pay: town.ways_to_pay(),
        }
    }
}

impl<'a> GameReport<'a> {
    pub fn new(town: &'a View) -> Self {
        let game = || town.game.iter();
        let hand = |hand: &'a Hand| HandRow {
            holder: &hand.holder,
            count: hand.cards.len(),
            cards: town.sees(&hand.holder).then_some(&hand.cards),
        };
        let all_in = game().flat_map(|game| &game.seats).filter(|s| s.stance == Stance::AllIn);
        Self {
            turn: Turn::of(town),
            pot: game().flat_map(|game| &game.pot).collect(),
            still_in: game().flat_map(Game::still_in).collect(),
            all_in: all_in.map(|seat| &seat.player).collect(),
            order: game().flat_map(Game::practitioners).collect(),
            rules: town.standing_rules().map(RuleRow::new).collect(),
            proposals: town.open_proposals().map(RuleRow::new).collect(),
            hands: game().flat_map(|game| &game.hands).map(hand).collect(),
            bargains: game().flat_map(|game| &game.bargains).collect(),
            town,
        }
    }
}

impl Report for GameReport<'_> {
    fn write(&self, page: &mut Page) {
        let town = self.town;
        match &town.game {
            None => page.line("The Game is not being played."),
            Some(game) => seats(town, game, page),
        }
        for (kind, (id, rule)) in town
            .standing_rules()
            .map(|rule| ("Rule", rule))
            .chain(town.open_proposals().map(|rule| ("Proposal", rule)))
        {
            page.line(format!("{kind} {id}: {}{}", rule.text, governing(&rule.governs)));
        }
        if let Some(game) = &town.game {
            game.bargains.iter().for_each(|bargain| page.line(bargain_line(bargain)));
            game.hands.iter().for_each(|hand| page.line(format!("Dealt to {}", hand_line(hand))));
            town.outlook(page);
        }
    }
}

fn heading(town: &Campaign, game: &Game) -> String {
    let stakes = [("pot", town.count(&game.pot)), ("standing bid", game.standing)];
    let stakes = stakes.iter().filter(|(_, count)| count.total() > 0);
    let stakes = join(stakes.map(|(what, count)| format!(" · {what} {count}")), "");
    format!("The Game: {}{stakes}", game.phase.title())
}

fn seats(town: &Campaign, game: &Game, page: &mut Page) {
    page.toned(Tone::Title, heading(town, game));
    let mut grid = Grid::new(&["Seat~", "", "In hand", "In the pot~"]);
    for seat in &game.seats {
        let stance = match seat.stance {
            Stance::In if game.turn() == Some(seat) => "to bid",
            Stance::In => "in",
            Stance::AllIn => "all in",
            Stance::Out => "out",
        };
        let staked: Cards = town
            .held_by(&seat.player)
            .map(|(id, _)| id)
            .filter(|id| game.pot.contains(id))
            .collect();
        let staked = (!staked.is_empty())
            .then(|| format!("{} ({})", town.count(&staked), card_numbers(staked)));
        let free = town.count(&town.free_cards(&seat.player));
        grid.row([
            seat.player.title().to_owned(),
            stance.into(),
            free.to_string(),
            join(staked, ""),
        ]);
    }
    page.grid(grid);
}
