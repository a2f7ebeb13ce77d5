//! What one player takes home: their cards, losses and pacts, and the story so far.

use super::draw::{Colour as Ink, Text};
use super::leaflet::{Corner, Leaflet, Sign, entry, section};
use super::press::Press;
use crate::base::text::{counted, listed};
use crate::campaign::{Campaign, Card, CardId, Colour, Holder, Player, numbers};

/// A heading, and its paragraphs.
pub type Chapter = (String, Vec<String>);

impl Press<'_> {
    /// `town` and `story` hold only what `player` may see.
    pub fn handout(&mut self, town: &Campaign, player: &Player, story: &[Chapter]) {
        let (name, me) = (&player.name, player.name.holder());
        let held = |colour: Colour| {
            let cards: Vec<_> = town.held_by(&me).filter(|(_, it)| it.colour == colour).collect();
            let heading = counted(cards.len(), &format!("{colour} card"));
            section(&format!("Your {heading}"), lines(&cards, &me))
        };
        let pacts = town.open_pacts().filter(|(_, pact)| pact.binds(name)).map(|(_, pact)| {
            let others = listed(pact.between.iter().filter(|party| **party != me), "and");
            let secret = if pact.secret { ", in secret" } else { "" };
            entry(None, &format!("With {others}{secret}:"), &format!(" {}", pact.text))
        });
        let mut sections = vec![
            held(Colour::White),
            held(Colour::Red),
            section("What you have lost", lines(&town.lost_by(name), &me)),
            section("What you seek", lines(&town.sought_by(name), &me)),
            section("Your pacts", pacts),
        ];
        sections.extend(story.iter().map(|(heading, paragraphs)| section(heading, paragraphs)));

        let facts = [town.name.clone(), super::sheet::when(town), player.condition()];
        let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        self.leaflet(&Leaflet {
            title: name.to_string(),
            subtitle: format!("{} · for your eyes only", facts.join(" · ")),
            corner: Corner::Mark(name.to_string()),
            sections,
            signs: vec![Sign::Square(Ink::WHITE), Sign::Square(Ink::RED)],
        });
    }
}

/// A line a card, or one for several that say nothing and are otherwise alike.
fn lines(cards: &[(CardId, &Card)], reader: &Holder) -> Vec<Text> {
    let alike = cards.chunk_by(|(_, one), (_, next)| one.text.is_empty() && one == next);
    let line = |run: &[(CardId, &Card)]| {
        let (_, card) = run.first()?;
        let altered = match card.alteration.as_str() {
            "" => card.altered.then(|| "altered".to_owned()),
            how => Some(format!("altered: {how}")),
        };
        let whose = if card.holder == *reader {
            (card.origin != *reader).then(|| format!("from {}", card.origin))
        } else {
            Some(format!("with {}", card.holder))
        };
        let notes: Vec<String> = whose.into_iter().chain(altered).collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        let by_pen = format!("written by pen: {}", counted(run.len(), "square"));
        let words = if card.text.is_empty() { &by_pen } else { &card.text };
        let sign = usize::from(card.colour == Colour::Red);
        Some(entry(
            Some(sign),
            &numbers(run.iter().map(|(id, _)| *id)),
            &format!("  {words}{notes}"),
        ))
    };
    alike.filter_map(line).collect()
}
