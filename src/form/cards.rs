//! Adding, writing on, giving and removing cards.

use super::choices::{choice, holders, noted};
use super::{Form, Questions, TownForm};
use crate::campaign::ideas::Topic;
use crate::campaign::{Campaign, Cards, Colour, Holder, Move, Picker};

pub static ADD: TownForm = Form { title: "Add cards", ask: add };
pub static WRITE: TownForm = Form { title: "Write on a card", ask: write };
pub static ALTER: TownForm = Form { title: "Say how a card is altered", ask: alter };
pub static GIVE: TownForm = Form { title: "Give cards", ask: give };
pub static REMOVE: TownForm = Form { title: "Take cards out of play", ask: remove };

fn add(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let mut takers: Vec<Holder> = town.holders().collect();
    // Whoever cannot enter play yet is likeliest to be meant.
    takers.sort_by_key(|holder| {
        town.is_in_play(holder) || holder.name().and_then(|name| town.wrong_hand(name)).is_none()
    });
    let holder = ask.field("holder", "For whom").one(holders(town, takers));
    let waiting = holder.as_ref().filter(|holder| !town.is_in_play(holder)).and_then(Holder::name);
    if let Some(wrong) = waiting.and_then(|name| town.wrong_hand(name)) {
        ask.note(format!("{wrong}."));
    }
    let colour = ask.field("colour", "Colour").one(Colour::BOTH.map(|c| choice(c, c, c)));
    let texts = ask.field("texts", "What they say").optional().help("One a line.");
    let texts = texts.ideas_for(topic(colour?), holder.as_ref().and_then(Holder::name)).lines();
    let blanks = ask.field("blank", "Blank ones").optional().number().unwrap_or(0);
    let any = !texts.is_empty() || blanks > 0;
    any.then_some(vec![Move::AddCards { holder: holder?, colour: colour?, texts, blanks }])
}

fn write(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let id = ask.field("card", "Which card").card(&Picker::among(town, |_, _| true).for_dice());
    let card = id.and_then(|id| town.cards.get(&id));
    let (colour, player) =
        card.map_or((Colour::White, None), |card| (card.colour, card.origin.name()));
    let field = ask.field("text", "It says").ideas_for(topic(colour), player);
    let text = field.rewritten(card.map_or("", |card| &card.text));
    Some(vec![Move::WriteCard { card: id?, text: Some(text?), altered: None }])
}

fn alter(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let mut altered: Vec<_> = town.cards.iter().filter(|(_, card)| card.altered).collect();
    altered.sort_by_key(|(_, card)| !card.alteration.is_empty());
    let each = altered.into_iter().map(|(id, card)| {
        noted(id, format!("{id} {}", card.text), &card.holder, (*id, &card.alteration))
    });
    let (card, was) = ask.field("card", "Which altered card").one(each)?;
    let help = "What being away did to it. Esc leaves it for later.";
    let field = ask.field("altered", "How it has changed").help(help).ideas(Topic::Alteration);
    let how = field.rewritten(was);
    Some(vec![Move::WriteCard { card, text: None, altered: Some(how?) }])
}

fn topic(colour: Colour) -> Topic {
    match colour {
        Colour::White => Topic::White,
        Colour::Red => Topic::Red,
    }
}

/// Cards outside the pot: those that came with the form, or else some of one holder's.
fn free_cards(town: &Campaign, ask: &mut Questions<'_>) -> Option<Cards> {
    let picker = if ask.given("cards").is_some() && ask.given("from").is_none() {
        Picker::among(town, |id, _| !town.in_pot(id))
    } else {
        let has_some = town.holders().filter(|holder| !town.free_cards(holder).is_empty());
        Picker::held_by(town, &[ask.field("from", "Whose").one(holders(town, has_some))?])
    };
    Some(ask.field("cards", "Which cards").cards(&picker))
}

fn give(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let cards = free_cards(town, ask)?;
    let holds_one = |holder: &Holder| town.held_by(holder).any(|(id, _)| cards.contains(&id));
    let takers = town.holders().filter(|holder| !holds_one(holder));
    let to = ask.field("to", "To whom").one(holders(town, takers));
    let help = "It mends a mistake: a white that comes home is not altered.";
    let correction = ask.field("correction", "A correction").help(help).switch();
    (!cards.is_empty()).then_some(vec![Move::GiveCards { cards, to: to?, correction }])
}

fn remove(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let cards = free_cards(town, ask)?;
    (!cards.is_empty()).then_some(vec![Move::RemoveCards { cards }])
}
