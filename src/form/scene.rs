//! A scene: the action, the claim that may follow, and new magic.

use super::choices::{noted, players};
use super::danger::need_of_real_dice;
use super::{Form, Need, Questions, TownForm};
use crate::base::Result;
use crate::base::text::{capitalised, counted};
use crate::campaign::ideas::Topic;
use crate::campaign::{
    Action, Campaign, Cards, CrisisId, Difficulty, Holder, Move, Name, Opposition, Outcome, Picker,
    RealDice,
};
use crate::dice::Face;

pub static ACT: TownForm = Form { title: "A scene", ask: act };
pub static CLAIM: TownForm = Form { title: "The Others claim cards", ask: claim };
pub static WAIVE: TownForm =
    Form { title: "The Others take nothing", ask: |_, _| Some(vec![Move::WaiveClaim]) };
pub static LEARN: TownForm = Form { title: "Seek new magic", ask: learn };

enum Facing {
    Crisis(CrisisId),
    Task(Difficulty),
    /// A task of so many dice, which are yet to be said.
    Dice,
    Player(Name),
}

fn act(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.free_to_play())?;
    let player = ask.field("player", "Who").one(players(town, town.practitioners()))?;
    let facing = facing(town, &player, ask)?;
    let for_dice = |holders: &[Holder]| Picker::held_by(town, holders).for_dice();

    let is_free = |name: &&Name| {
        **name != player && !matches!(&facing, Facing::Player(opponent) if opponent == *name)
    };
    let could_help = players(town, town.practitioners().filter(is_free));
    let helpers = ask.field("with", "Helpers").extra().several(could_help);
    let side: Vec<Holder> = [&player].into_iter().chain(&helpers).map(Name::holder).collect();
    let help = "A white card is one die. A red card is three, and feeds the pool.";
    let mut cards = ask.field("cards", "Cards").help(help).cards(&for_dice(&side));
    for helper in &helpers {
        let field = ask.field(&cards_of(helper), format!("Cards of {helper}"));
        cards.extend(field.optional().beside("with").cards(&for_dice(&[helper.holder()])));
    }

    let opposition = match facing {
        Facing::Task(difficulty) => Some(Opposition::Task(difficulty)),
        Facing::Dice => {
            ask.field("dice", "Opposing dice").number().map(Difficulty::Dice).map(Opposition::Task)
        }
        Facing::Crisis(id) => {
            let secret = town.crises.get(&id).map(|crisis| &crisis.secret);
            if let Some(secret) = secret.filter(|secret| !secret.is_empty()) {
                ask.note(format!("Secret: {secret}"));
            }
            let theirs = ask.field("others", "The Others' cards").extra();
            Some(Opposition::Crisis(id, theirs.cards(&for_dice(&[Holder::Others]))))
        }
        Facing::Player(name) => {
            let theirs = ask.field("their", format!("Cards of {name}")).optional();
            let cards = theirs.cards(&for_dice(&[name.holder()]));
            Some(Opposition::Player(name, cards))
        }
    };
    let why = ask
        .field("why", "Attempting")
        .ideas_for(Topic::Scene, Some(&player))
        .extra()
        .help("What they try, for the story, as in: to ring the bell")
        .text();
    if why.is_none() && matches!(opposition, Some(Opposition::Task(_))) {
        ask.note("To have it in the recap, Tab to Attempting and say what it is.");
    }
    let chaos = ask.field("chaos", "Chaos").help("One more die in the pool.").switch();
    let mut dice = |key: &str, label: &str, help: &str| {
        ask.field(key, label).extra().help(help).number().unwrap_or(0)
    };
    let whims = "Dice from the pool: at most two in all.";
    let (whim_for, whim_against) =
        (dice("whim_for", "Whims for", whims), dice("whim_against", "Whims against", whims));
    let bonus = dice("bonus", "Bonus dice", "For the actor, from nowhere.");
    let result = result(town, ask)?;
    let opposition = opposition?;
    let action =
        Action { player, helpers, cards, opposition, chaos, whim_for, whim_against, bonus, why };
    (action.has_dice()).then_some(vec![Move::Act { action, result }])
}

/// The key of a helper's own field.
pub(super) fn cards_of(helper: &Name) -> String {
    format!("cards of {helper}")
}

fn facing(town: &Campaign, player: &Name, ask: &mut Questions<'_>) -> Option<Facing> {
    let given = [
        ask.given("crisis").map(|typed| town.find_crisis(typed).map(Facing::Crisis)),
        ask.given("against").map(|typed| town.find_player(typed).map(Facing::Player)),
        ask.given("difficulty").and_then(|typed| typed.parse().ok()).map(Facing::Task).map(Ok),
    ];
    if let Some(given) = given.into_iter().flatten().next() {
        return ask.check(given);
    }
    let each = town.players_counted(1);
    let crises = town.open_crises().map(|(id, crisis)| {
        let dice = format!("{} + {each}", counted(crisis.dice, "die"));
        noted(format!("crisis {id}"), &crisis.name, dice, Facing::Crisis(id))
    });
    let tasks = Difficulty::NAMED.map(|task| {
        let label = format!("{} task", capitalised(&task.word().replace('-', " ")));
        noted(task.word(), label, counted(task.dice(each), "die"), Facing::Task(task))
    });
    let opponents = town.practitioners().filter(|name| *name != player).map(|name| {
        noted(format!("player {name}"), name, "their cards", Facing::Player(name.clone()))
    });
    let any_dice = noted("dice", "Any number of dice", "", Facing::Dice);
    ask.field("facing", "Against").one(crises.chain(tasks).chain(opponents).chain([any_dice]))
}

/// What real dice gave, if they were rolled.
fn result(town: &Campaign, ask: &mut Questions<'_>) -> Option<Option<RealDice>> {
    let faces = ask.given("faces").map(read_faces);
    let given = [ask.given("rolled"), ask.given("outcome")].into_iter().flatten().map(read_result);
    if let Some(given) = given.chain(faces).next() {
        return ask.check(given).map(Some);
    }
    let field = ask.field("result", "Real dice").need(need_of_real_dice(town)).after_preview();
    Some(field.help("Both scores, the actor's first (25 27); or won, or lost.").figure(read_result))
}

fn read_result(typed: &str) -> Result<RealDice> {
    let word = typed.to_lowercase();
    let outcomes = [
        ("won", Outcome::Won),
        ("win", Outcome::Won),
        ("lost", Outcome::Lost),
        ("lose", Outcome::Lost),
        ("tied", Outcome::Tied),
    ];
    if let Some((_, outcome)) = outcomes.iter().find(|(whole, _)| whole.starts_with(&word)) {
        return Ok(RealDice::Outcome(*outcome));
    }
    let scores =
        word.split([' ', ':', '-', '/', ',']).filter(|score| !["", "to", "vs"].contains(score));
    match scores.map(str::parse).collect::<Result<Vec<u32>, _>>().as_deref() {
        Ok(&[mine, theirs]) => Ok(RealDice::Scores(mine, theirs)),
        Ok(_) if word.contains(':') => read_faces(&word),
        _ => refuse!(
            Invalid,
            "\"{typed}\" is not a result",
            "Type two scores, as in 25 27; or won, or lost."
        ),
    }
}

fn read_faces(typed: &str) -> Result<RealDice> {
    let (mine, theirs) = typed.split_once(':').unwrap_or((typed, ""));
    Ok(RealDice::Faces(Face::read_all(mine)?, Face::read_all(theirs)?))
}

fn claim(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let from = ask.check(town.claimed_from())?;
    let (mut cards, mut waives) = (Cards::new(), false);
    for holder in &from {
        let field = ask.field(&format!("from {holder}"), format!("From {holder}"));
        let field = if from.len() > 1 { field.optional() } else { field };
        let field = field.help("As many as you choose, usually one; or type: none");
        let held = Picker::held_by(town, std::slice::from_ref(holder));
        let (taken, none) = field.cards_or(&held, &[("none", Cards::new())]).unwrap_or_default();
        cards.extend(taken);
        waives |= none.is_some();
    }
    // It is there whichever cards are named, so that the form does not grow under the hand.
    let mut held = from.iter().flat_map(|holder| town.held_by(holder));
    let mut text = None;
    if held.any(|(_, card)| card.text.is_empty()) || ask.given("text").is_some() {
        let help =
            "For one card that is blank here, so that the GM's recap and its owner's can name it.";
        let blanks = town.squares(&cards).iter().filter(|card| card.text.is_empty()).count();
        let is_needless = waives || (blanks != 1 && !cards.is_empty());
        let need = if is_needless { Need::Extra } else { Need::Optional };
        text =
            ask.field("text", "That square says").ideas(Topic::White).need(need).help(help).text();
    }
    if cards.is_empty() {
        return (waives && text.is_none()).then_some(vec![Move::WaiveClaim]);
    }
    Some(vec![Move::Claim { cards, text }])
}

fn learn(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.free_to_play())?;
    ask.note("The Others hold the new card, until it is won in The Game or you give it.");
    let player = ask.field("player", "Who seeks it").one(players(town, town.practitioners()));
    let text = ask.field("text", "The red card says").ideas_for(Topic::Red, player.as_ref()).text();
    Some(vec![Move::Learn { player: player?, text: text? }])
}
