//! The rest of The Game: its start, its rules, the deal and the bargains.

use super::choices::{choice, none, noted, players};
use super::{Form, Need, Questions, TownForm};
use crate::base::names::{as_number, fold};
use crate::base::next_number;
use crate::base::text::{first_few, listed};
use crate::campaign::game::{Bargain, Game, GameRule, Governs, Phase, RuleId};
use crate::campaign::ideas::Topic;
use crate::campaign::{Campaign, Card, CardId, Move, Name, Picker, PrepKind};

pub static START: TownForm = Form { title: "Play The Game", ask: start };
pub static PROPOSE: TownForm = Form { title: "Propose a rule", ask: propose };
pub static VOTE: TownForm = Form { title: "Vote on a rule", ask: vote };
pub static STRIKE: TownForm = Form { title: "Strike a rule", ask: strike };
pub static DEAL: TownForm = Form { title: "No more rules: deal", ask: deal };
pub static BARGAIN: TownForm = Form { title: "Bargain with the Others", ask: bargain };
pub static END_NEGOTIATION: TownForm =
    Form { title: "No more bargains", ask: |_, _| Some(vec![Move::EndNegotiation]) };
pub static ABANDON: TownForm =
    Form { title: "Abandon The Game", ask: |_, _| Some(vec![Move::AbandonGame]) };

const SOUGHT: &str = "It is won if a bargain binds the Others to play, and they pay with it.";

fn start(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.free_to_play())?;
    ask.note("The Others choose the order, and write a red card for each player.");
    let help = "Name who goes first, or several in order. The rest follow as they joined.";
    let field = ask.field("order", "Order of play").optional().help(help);
    let mut order = field.several(players(town, town.practitioners()));
    let rest: Vec<Name> = town.practitioners().filter(|n| !order.contains(n)).cloned().collect();
    order.extend(rest);
    let mut reds = Vec::<String>::new();
    let sought = Vec::from_iter(order.iter().flat_map(|name| town.sought_by(name)));
    for name in &order {
        // Whoever types one red means to type the rest, so Enter then goes on to the next.
        let need = if reds.iter().all(String::is_empty) { Need::Extra } else { Need::Optional };
        let field = ask.field(&format!("red {name}"), format!("Red for {name}")).beside("order");
        let field = field.need(need).help("Leave it blank, if it is written by pen.");
        let text = field.ideas_for(Topic::Red, Some(name)).text().unwrap_or_default();
        let is_it =
            |id: CardId, card: &Card| fold(&card.text) == fold(&text) || id.to_string() == text;
        if let Some((id, _)) = sought.iter().find(|(id, card)| !text.is_empty() && is_it(*id, card))
        {
            let error = error!(Invalid, "the Others hold that already, as card {id}", "{SOUGHT}");
            ask.check::<()>(Err(error));
        }
        reds.push(text);
    }
    if !sought.is_empty() {
        let cards = listed(
            first_few(sought.iter().map(|(id, card)| format!("#{id} {}", card.text)), 3),
            "and",
        );
        ask.note(format!("Sought: {cards}. {SOUGHT}"));
    }
    reds.truncate(reds.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
    if town.practitioners().eq(&order) {
        order.clear();
    }
    let has_reds = !town.prepared_for(PrepKind::Red, None).is_empty();
    let prep = has_reds && {
        let ways = [
            choice("true", "Take them from the drawer", true),
            choice("blank", "Leave them blank", false),
        ];
        ask.note("The drawer has red cards. To keep them there, Tab to \"Reds not typed\".");
        ask.field("prep", "Reds not typed").extra().one(ways)?
    };
    Some(vec![Move::StartGame { order, reds, prep }])
}

fn propose(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.game_in(Phase::Rules))?;
    ask.manner().repeats_until = Some("no more rules");
    let player = ask.field("player", "Who").one(players(town, game.yet_to_propose()));
    let text = ask.field("text", "The rule").ideas(Topic::Rule).text();

    let lacking = [Governs::Deal, Governs::Win].into_iter().filter(|what| !town.is_governed(*what));
    let lacking: Vec<Governs> = lacking.collect();
    for what in &lacking {
        ask.note(format!("Unless a rule governs the {what}, the Others take the pot."));
    }
    let kinds = [
        choice("deal", "The deal", vec![Governs::Deal]),
        choice("win", "The win", vec![Governs::Win]),
        choice("both", "Both", vec![Governs::Deal, Governs::Win]),
        choice("neither", "Neither", Vec::new()),
    ];
    let usual = lacking.first().map_or("neither".to_owned(), ToString::to_string);
    let governs = ask.field("governing", "It governs").usual(usual).one(kinds);
    let vote = ballot(town, game, next_number(&town.game_rules).into(), ask);
    Some(vec![
        Move::Propose { player: player?, text: text?, governs: governs?, passed: None },
        vote?,
    ])
}

fn vote(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.game_in(Phase::Rules))?;
    let proposals = town.open_proposals().map(|(id, rule)| noted(id, &rule.text, &rule.by, id));
    let rule = ask.field("rule", "Which rule").one(proposals)?;
    if ask.given("ayes").or(ask.given("noes")).is_none() {
        return Some(vec![ballot(town, game, rule, ask)?]);
    }
    // A command names both sides, and whoever it leaves out abstains.
    let voters = || players(town, game.practitioners());
    let ayes = ask.field("ayes", "For it").optional().several(voters());
    let noes = ask.field("noes", "Against it").optional().several(voters());
    Some(vec![counted_vote(rule, ayes, noes, ask)?])
}

fn ballot(town: &Campaign, game: &Game, rule: RuleId, ask: &mut Questions<'_>) -> Option<Move> {
    // Not the flag's key, `noes`, since here those who are left out vote for it.
    let field =
        ask.field("objectors", "Against it").optional().help("Everybody else votes for it.");
    let noes = field.several(players(town, game.practitioners()));
    let rest = || game.practitioners().filter(|name| !noes.contains(name));
    let silent = ask.field("abstaining", "Abstaining").extra().several(players(town, rest()));
    let ayes: Vec<Name> = rest().filter(|name| !silent.contains(name)).cloned().collect();
    counted_vote(rule, ayes, noes, ask)
}

fn counted_vote(
    rule: RuleId,
    ayes: Vec<Name>,
    noes: Vec<Name>,
    ask: &mut Questions<'_>,
) -> Option<Move> {
    let mut on_tie = None;
    if ayes.len() == noes.len() || ask.given("tie").is_some() {
        let words = [choice("pass", "It passes", true), choice("fail", "It fails", false)];
        on_tie = Some(ask.field("tie", "A tie").help("The Others decide.").one(words)?);
    }
    Some(Move::Vote { rule, ayes, noes, on_tie })
}

fn strike(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let live = town.open_proposals().chain(town.standing_rules());
    let rules = live.map(|(id, rule)| noted(id, &rule.text, &rule.by, id));
    Some(vec![Move::Strike { rule: ask.field("rule", "Which rule").one(rules)? }])
}

fn deal(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.game_in(Phase::Rules))?;
    if !town.is_governed(Governs::Deal) {
        return Some(vec![Move::Deal { each: None, to_others: false }]);
    }
    let help = "The tool deals once. If the rule has drawing, swapping or open cards, leave this \
                empty and deal a real deck.";
    let each: Option<u32> = ask.field("each", "Cards each").optional().help(help).number();
    if each.is_some() {
        ask.note(
            "You will see every hand. The help says how to give a player a screen of their own.",
        );
    }
    // Whether a bargain will bind the Others to play is not known until after the deal.
    let ways = [
        choice("true", "The players and the Others", true),
        choice("players", "The players alone", false),
    ];
    let is_enough = each.is_none_or(|each| each as usize <= game.most_each(true));
    let field =
        ask.field("others", "Dealt to").extra().usual(if is_enough { "true" } else { "players" });
    let to_others =
        field.help("The Others need a hand if a bargain binds them to play.").one(ways)?
            && each.is_some();
    Some(vec![Move::Deal { each, to_others }])
}

/// The one that has this number, or alone begins with these words.
fn standing_rule<'a>(town: &'a Campaign, typed: &str) -> Option<&'a GameRule> {
    let mut meant = town.standing_rules().filter(|(id, rule)| {
        as_number(typed) == Some(id.0) || fold(&rule.text).starts_with(&fold(typed))
    });
    meant.next().filter(|_| meant.next().is_none()).map(|(_, rule)| rule)
}

fn bargain(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let game = ask.check(town.game_in(Phase::Negotiation))?;
    ask.manner().repeats_until = Some("no more bargains");
    let each = players(town, game.practitioners()).into_iter().map(|(it, name)| (it, Some(name)));
    let nobody = none("Nobody: no more bargains");
    let field =
        ask.field("player", "Who bargains").help("When there are no more bargains, type: nobody");
    let Some(player) = field.one(each.chain([nobody]))? else {
        return Some(vec![Move::EndNegotiation]);
    };
    let help =
        "A rule that stands, by its number or first words, or a new one. They must then bid.";
    let bind =
        ask.field("bind", "Binds Others to").ideas(Topic::Binding).optional().help(help).text();
    let standing = bind.as_deref().and_then(|typed| standing_rule(town, typed));
    let governs_win = (ask.field("governs", "Governs the win").switch() && bind.is_some())
        || standing.is_some_and(|rule| rule.governs.contains(&Governs::Win));
    let bind = standing.map(|rule| rule.text.clone()).or(bind);
    let own = Picker::held_by(town, &[player.holder()]);
    let gave = ask.field("give", "Hands over").optional().cards(&own);
    let help = "A rule that the player will follow.";
    let promise = ask.field("promise", "Promises").ideas(Topic::Promise).extra().help(help).text();
    let help = "In the outside world. It becomes a pact.";
    let favour = ask
        .field("favour", "Owes the favour")
        .ideas_for(Topic::Favour, Some(&player))
        .optional()
        .help(help)
        .text();
    let any = bind.is_some() || promise.is_some() || favour.is_some() || !gave.is_empty();
    any.then_some(vec![Move::Bargain(Bargain { player, gave, bind, governs_win, promise, favour })])
}
