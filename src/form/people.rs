//! Making characters, changing them, and the house rules.

use super::choices::{choice, listed_players, noted};
use super::town::another_seed;
use super::{Form, Questions, TownForm};
use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::campaign::ideas::Topic;
use crate::campaign::{Campaign, Colour, Count, Move, Name, Rules};
use crate::import;

pub static CHARACTER: TownForm = Form { title: "Make a character", ask: character };
pub static START: TownForm =
    Form { title: "Seat the players", ask: |_, _| Some(vec![Move::Start]) };
pub static RENAME: TownForm = Form { title: "Rename a player", ask: rename };
pub static EDIT: TownForm = Form { title: "Mark a player absent, or back", ask: edit };
pub static RETIRE: TownForm = Form { title: "Retire a player", ask: retire };
pub static HOUSE_RULE: TownForm = Form { title: "Change a house rule", ask: house_rule };

#[derive(PartialEq)]
enum Writing {
    ByPen,
    Typed,
    Invented,
}

fn character(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let hand = u32::from(town.rules.hand.get());
    ask.note(format!(
        "A character is {hand} cards: white for what keeps them human, red for what the practice \
         gave them."
    ));
    let name = ask.field("name", "Name").ideas(Topic::Name).parsed(|typed| {
        let name = Name::new(typed)?;
        town.name_is_free(&name, None).map(|()| name)
    });
    let ways = [
        choice("pen", "Written by pen: just count them", Writing::ByPen),
        choice("typed", "Typed here, all or some", Writing::Typed),
        choice("invented", "Invented: a whole character", Writing::Invented),
    ];
    let writing = ask.field("how", "Their cards").one(ways)?;
    if writing == Writing::Invented {
        return invented(town, name, ask);
    }
    let mut texts = [Vec::new(), Vec::new()];
    if writing == Writing::Typed {
        let white = "A skill, a memory, a person, a limb, their name. One a line.";
        let red = "A spell, a secret, a contact. One a line.";
        texts = [
            ask.field("whites", "White cards").optional().help(white).ideas(Topic::White).lines(),
            ask.field("reds", "Red cards")
                .optional()
                .help(red)
                .new_ideas_for(Topic::Red, None)
                .lines(),
        ];
    }
    let [whites, reds] = texts.each_ref().map(|texts| texts.len() as u32);
    let (least, most) = (whites.max(1), hand.saturating_sub(reds));
    let white = ask
        .field("white", format!("Whites of the {hand}"))
        .help("The rest are red. Cards that are not typed are blank, and can be typed up later.")
        .usual((hand * 3).div_ceil(5).min(most).max(least))
        .figure(|typed| among(typed, least, most));
    let (name, white) = (name?, white?);
    let blanks = Count { white: white - whites, red: most - white };
    let written = Colour::BOTH.into_iter().zip(texts).filter(|(_, texts)| !texts.is_empty());
    let written = written.map(|(colour, texts)| Move::AddCards {
        holder: name.holder(),
        colour,
        texts,
        blanks: 0,
    });
    Some([Move::AddPlayer { name: name.clone(), blanks }].into_iter().chain(written).collect())
}

fn invented(town: &Campaign, name: Option<Name>, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let (tables, usual) =
        (ask.check(import::tables::usual())?, ask.check(town.hand_with(None, None))?);
    let hand = usual.total();
    let white = ask.field("white", format!("Whites of the {hand}")).help("The rest are red.");
    let white = white.usual(usual.white).figure(|typed| among(typed, 1, hand))?;
    let (count, seed) = (Count { white, red: hand - white }, another_seed(ask));
    Some(vec![town.invent_player(&tables, name?, count, seed)])
}

fn among(typed: &str, least: u32, most: u32) -> Result<u32> {
    if least > most {
        refuse!(Invalid, "more cards are typed than a hand has room for", "Take some out.");
    }
    let number = typed.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        error!(Invalid, "there cannot be {typed} whites", "Type from {least} to {most}.")
    })
}

fn new_name(player: &Name, ask: &mut Questions<'_>) -> Option<Name> {
    ask.field("name", "New name")
        .ideas(Topic::Name)
        .starting_from(player.as_str())
        .parsed(Name::new)
}

fn rename(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let player = ask.field("player", "Who").one(listed_players(town))?;
    let name = Some(new_name(&player, ask)?);
    Some(vec![Move::EditPlayer { player, name, present: None, human: false }])
}

fn edit(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    #[derive(PartialEq)]
    enum Edit {
        Attendance,
        Name,
        Human,
    }
    let player = ask.field("player", "Who").one(listed_players(town))?;
    let (absent, other) = town.player(&player).map(|player| (player.absent, player.other))?;
    let edits = [
        Some(choice(
            "here",
            if absent { "They are back" } else { "They are away" },
            Edit::Attendance,
        )),
        Some(choice("name", "They have a new name", Edit::Name)),
        other.then(|| choice("human", "They are human again", Edit::Human)),
    ];
    let edit = ask.field("edit", "What changes").one(edits.into_iter().flatten())?;
    let name = match edit {
        Edit::Name => Some(new_name(&player, ask)?),
        _ => None,
    };
    let present = (edit == Edit::Attendance).then_some(absent);
    Some(vec![Move::EditPlayer { player, name, present, human: edit == Edit::Human }])
}

fn retire(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let player = ask.field("player", "Who").one(listed_players(town));
    let to_others =
        ask.field("to_others", "Cards to the Others").help("Otherwise they leave play.").switch();
    Some(vec![Move::Retire { player: player?, to_others }])
}

fn house_rule(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let rules = Rules::ALL.iter().map(|rule| {
        noted(rule.key, format!("{}: {}", rule.key, rule.meaning), town.rules.value(rule.key), rule)
    });
    let rule = ask.field("rule", "Which").one(rules)?;
    let value = ask.field("value", "It becomes").help(format!("Type {}.", rule.values));
    let setting = value.figure(|value| {
        let setting = format!("{}={value}", rule.key);
        Rules::default().set(&setting).map(|_| setting)
    });
    Some(vec![Move::SetHouseRules { settings: vec![setting?] }])
}
