//! The moves of The Game that move cards: antes, bids, and handing over the pot.

use super::choices::{choice, holders, players};
use super::{Form, Need, Questions, TownForm};
use crate::base::text::capitalised;
use crate::campaign::game::{Game, Governs, Payment, Phase};
use crate::campaign::{Campaign, Cards, Holder, Move, Picker};

pub static ANTES: TownForm = Form { title: "The antes", ask: antes };
pub static ANTE: TownForm = Form { title: "One ante", ask: ante };
pub static BID: TownForm = Form { title: "Bid", ask: bid };
pub static FOLD: TownForm = Form { title: "Fold", ask: fold };
pub static SETTLE: TownForm = Form { title: "Name the winner of The Game", ask: settle };

/// Typed in place of a bid's cards.
pub const EVERY_CARD: &str = "all";
const FOLDING: &str = "fold";
const CALLING: &str = "call";
const RAISING: [&str; 2] = ["raise by ", "raise "];
const STAYING: [&str; 3] = ["stay", "check", "pass"];

fn own_cards<'a>(town: &'a Campaign, holder: &Holder) -> Picker<'a> {
    Picker::held_by(town, std::slice::from_ref(holder))
}

fn antes(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.game_in(Phase::Ante))?;
    let mut antes = Vec::new();
    for player in game.yet_to_ante() {
        let field = ask.field(&format!("ante {player}"), player.as_str()).help("One card.");
        let card = field.card(&own_cards(town, &player.holder()));
        antes.push(card.map(|card| Move::Ante { player: player.clone(), card }));
    }
    antes.into_iter().collect()
}

fn ante(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.game_in(Phase::Ante))?;
    let player = ask.field("player", "Who antes").one(players(town, game.yet_to_ante()))?;
    let card = ask.field("card", "Which card").card(&own_cards(town, &player.holder()))?;
    Some(vec![Move::Ante { player, card }])
}

fn bidder<'a>(town: &'a Campaign, ask: &mut Questions<'_>) -> Option<(&'a Game, Holder)> {
    let game = ask.check(town.bidding())?;
    Some((game, game.turn()?.player.clone()))
}

fn bid(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let (game, holder) = bidder(town, ask)?;
    if let Some(typed) = ask.given("holder") {
        ask.check(town.find_holder(typed).and_then(|named| town.not_out_of_turn(&named)))?;
    }
    let free = town.free_cards(&holder);
    let may_fold = holder.name().filter(|_| !game.is_opening());
    ask.note(format!("{}.", capitalised(&town.terms()?)));
    let plain = plain_payment(town, &holder);
    let help = match may_fold {
        _ if game.is_opening() => "One card.",
        Some(_) if game.costs_nothing() => "Nothing, to stay; or cards to raise by, all, or fold.",
        Some(_) if plain.is_none() => "Every card that they put in, with any raise; all, or fold.",
        Some(_) => "Every card that they put in; or call, raise CARDS, all, or fold.",
        None if plain.is_none() => "What they put in; or all.",
        None => "What they put in; or call, or all.",
    };
    let or_call = if plain.is_some() { ", or type call" } else { "" };
    let mut words = vec![(EVERY_CARD, free.clone()), (FOLDING, Cards::new())];
    if !game.is_opening() {
        words.push((CALLING, plain.clone().unwrap_or_default()));
        words.extend(STAYING.map(|word| (word, Cards::new())));
    }
    let paid = plain.or(game.costs_nothing().then(Cards::new));
    let paid = match paid {
        Some(cards) => Ok(town.count(&cards)),
        None if town.ways_to_pay().is_empty() => {
            Err(error!(Invalid, "they cannot pay what is owed, let alone raise", "Type all."))
        }
        None => Err(error!(
            Invalid,
            "it matters which cards they pay with",
            "Leave out raise, and name every card that goes in: what is owed, and more."
        )),
    };
    let (staked, word) = ask
        .field(
            "cards",
            format!("{} bid", holder.title()) + if holder.name().is_some() { "s" } else { "" },
        )
        .need(if game.costs_nothing() { Need::Optional } else { Need::Required })
        .help(help)
        .adding_after(&RAISING, paid)
        .cards_or(&own_cards(town, &holder), &words)?;
    if word == Some(FOLDING) {
        if holder.name().is_none() {
            ask.note("The Others never fold.");
        }
        return Some(vec![Move::Fold { player: holder.name()?.clone() }]);
    }
    if staked.is_empty() && !game.costs_nothing() {
        let or_fold = if may_fold.is_some() { ", or fold" } else { "" };
        match word {
            Some(_) if town.ways_to_pay().is_empty() => {
                ask.note(format!("They cannot pay that: type all{or_fold}."))
            }
            Some(CALLING) => {
                ask.note("It matters which cards they pay with: name them in place of call.")
            }
            Some(_) => ask.note(format!("Staying is not free: name the cards{or_call}{or_fold}.")),
            None => {}
        }
        return None;
    }
    let payment = payment(town, &holder, staked == free && !game.is_opening(), staked, ask)?;
    Some(vec![Move::Bid { holder, payment }])
}

/// The only payment that there is, or else the plainest that takes only blank cards.
fn plain_payment(town: &Campaign, holder: &Holder) -> Option<Cards> {
    if let [way] = town.ways_to_pay().as_slice() {
        let free = town.squares(&town.free_cards(holder)).into_iter();
        let of_its_colours: Cards =
            free.filter(|it| way.of(it.colour) > 0).map(|it| it.id).collect();
        if town.count(&of_its_colours) == *way {
            return Some(of_its_colours);
        }
    }
    let own = own_cards(town, holder);
    let ways = town.ways_to_pay().into_iter().filter(|way| way.total() > 0);
    let mut payments = ways.filter_map(|way| own.pick_among(&[way.to_string()]).ok());
    payments.find(|cards| town.squares(cards).iter().all(|card| card.text.is_empty()))
}

/// Asks only if the `staked` cards can be read in two ways.
fn payment(
    town: &Campaign,
    holder: &Holder,
    is_all: bool,
    staked: Cards,
    ask: &mut Questions<'_>,
) -> Option<Payment> {
    let readings = town.readings(holder, &staked).into_iter().enumerate();
    let readings = readings.filter(|(_, (_, raise))| !(is_all && raise.is_empty()));
    let readings = readings.map(|(at, (paid, raise))| {
        let (pays, raises) = (town.count(&paid), town.count(&raise));
        let payment =
            if is_all && at == 0 { Payment::RaiseAll } else { Payment::Cards { paid, raise } };
        choice(format!("pay {pays}"), format!("Pay {pays}, and raise by {raises}"), payment)
    });
    let all_in = is_all.then(|| choice("no raise", "All in, with no raise", Payment::All));
    let mut payments: Vec<_> = all_in.into_iter().chain(readings).collect();
    if payments.len() > 1 {
        return ask.field("reading", "As").one(payments);
    }
    // If there is no way to read them, it is for the rule to say why.
    let as_it_is = Payment::Cards { paid: staked, raise: Cards::new() };
    Some(payments.pop().map_or(as_it_is, |(_, payment)| payment))
}

fn fold(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let (_, holder) = bidder(town, ask)?;
    let player = ask.field("player", "Who folds").one(players(town, holder.name()))?;
    Some(vec![Move::Fold { player }])
}

fn settle(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.running_game())?;
    // The showdown follows a row of bare Enters, and one too many must not hand over the pot.
    ask.manner().caution = Some("Choose the winner, or press Enter again for the one shown.");
    if game.phase != Phase::Showdown {
        return record(town, game, ask);
    }
    if !town.is_governed(Governs::Win) {
        return Some(vec![Move::NameWinner { winner: Holder::Others, splits: Vec::new() }]);
    }
    let mut contenders = holders(town, game.contenders());
    for (choice, holder) in &mut contenders {
        choice.note = game.hand_of(holder).map(|hand| hand.cards.join(" ")).unwrap_or_default();
    }
    let winner = ask.field("winner", "Who wins").one(contenders)?;
    let (mut left, mut splits) = (game.pot.clone(), Vec::new());
    for taker in game.parties().filter(|holder| *holder != winner) {
        let field = ask.field(&format!("share {taker}"), format!("Share of {taker}")).extra();
        let share = field.cards(&Picker::among(town, |id, _| left.contains(&id)));
        left = &left - &share;
        splits.extend((!share.is_empty()).then_some((taker, share)));
    }
    Some(vec![Move::NameWinner { winner, splits }])
}

fn record(town: &Campaign, game: &Game, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let has_stakes = game.phase != Phase::Ante;
    ask.note(if has_stakes {
        "The winner takes the pot as it stands. Name only what was staked without the tool."
    } else {
        "For a Game played without the tool: just say who won what."
    });
    let winner = ask.field("winner", "Who won").one(holders(town, game.parties()))?;
    let mut pot = Cards::new();
    for loser in game.parties().filter(|holder| *holder != winner) {
        let lost = if has_stakes { "Also lost" } else { "Lost" };
        let field = ask.field(&format!("lost {loser}"), format!("{lost} by {loser}"));
        pot.extend(field.optional().cards(&own_cards(town, &loser)));
    }
    Some(vec![Move::RecordGame { winner, pot, splits: Vec::new() }])
}
