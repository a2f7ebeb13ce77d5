//! A new match, and the marks on a score pad.

use super::choices::{choice, none, noted};
use super::typed_scores::{beginning_with_points, scores};
use super::{Choice, Form, Questions};
use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::base::names::doubt_of_a_pair;
use crate::base::text::{capitalised, counted, join, one_line};
use crate::card_game::{
    Answers, IngredientId, Match, Question, Reckoning, Record, RiteId, Rules, Scoreboard, Seat,
    Set, Shipped,
};
use std::num::NonZeroU16;

/// Bots fill the table up to so many, unless another number is given.
const USUAL_SEATS: usize = 4;

/// What a new match starts from.
pub struct Usual {
    pub name: String,
    /// Those who played the last match, with commas between.
    pub people: String,
    /// The last match was played with real cards.
    pub score_pad: bool,
    /// The user's default, or else that of the last match.
    pub set: UsualSet,
    /// Those of the last match.
    pub rules: Rules,
}

pub enum UsualSet {
    Shipped(Shipped),
    /// A match keeps its set, but not the name of the file.
    Own {
        file: Option<String>,
    },
}

#[derive(Clone)]
pub struct Seating {
    pub name: String,
    pub people: Vec<String>,
    pub bots: u8,
    pub score_pad: bool,
    /// A shipped set's key, or a file.
    pub set: String,
    pub rules: Rules,
    pub seed: Option<String>,
}

pub type PadForm = Form<Match, Vec<Record>>;

pub static NEW_MATCH: Form<Usual, Seating> = Form { title: "A new match", ask: new_match };
pub static BY_NAME: PadForm = Form { title: "Write down a score", ask: by_name };
pub static POINTS: PadForm = Form { title: "Write down points", ask: points };
pub static RITUAL: PadForm = Form { title: "Work out a ritual", ask: ritual };
pub static OUT: PadForm = Form { title: "No card left to draw", ask: out };

/// The row on which a list of cards opens, so that a stray Enter chooses none.
const NO_CARD_YET: &str = "(type its name)";

fn new_match(usual: &Usual, ask: &mut Questions<'_>) -> Option<Seating> {
    let help = "The people, with commas between. They share this keyboard.";
    let people = ask.field("players", "Who plays").help(help).usual(&usual.people).figure(names);
    if let Some(doubt) = people.as_deref().and_then(doubt_of_a_pair) {
        ask.note(format!("{doubt}."));
    }
    let count = people.as_ref().map_or(1, Vec::len);
    let ways = [
        choice("screen", "On the screen", false),
        choice("pad", "With real cards: keep the score", true),
    ];
    let score_pad = count > 1
        && ask.field("how", "How").usual(if usual.score_pad { "pad" } else { "" }).one(ways)?;
    let bots = if score_pad {
        Some(0)
    } else {
        ask.field("bots", "How many bots").usual(USUAL_SEATS.saturating_sub(count)).number::<u8>()
    };
    let set = cards(usual, ask);
    let name = ask.field("name", "Name").extra().usual(&usual.name);
    let name = name.figure(|typed| one_line(typed, "the match's name"));
    let target = ask.field("target", "Points to win").extra().usual(usual.rules.target).number();
    let rules = house_rules(usual.rules, target, ask);
    let seed = ask.field("seed", "Seed").extra().figure(|typed| one_line(typed, "the seed"));
    let (people, bots) = (people?, bots?);
    ask.check(Scoreboard::seats_for(people.len() + usize::from(bots)))?;
    Some(Seating { name: name?, people, bots, score_pad, set: set?, rules: rules?, seed })
}

fn cards(usual: &Usual, ask: &mut Questions<'_>) -> Option<String> {
    let shipped = Shipped::ALL
        .map(|set| choice(set.key(), format!("{} set", capitalised(set.key())), Some(set)));
    let (key, file) = match &usual.set {
        UsualSet::Shipped(set) => (set.key(), None),
        UsualSet::Own { file } => (Choice::NONE, file.as_ref()),
    };
    let field = ask.field("set", "Cards").usual(key);
    if let Some(set) = field.one(shipped.into_iter().chain([none("A set of your own")]))? {
        ask.note(format!("{}.", set.about()));
        return Some(set.key().to_owned());
    }
    let field =
        ask.field("file", "Its file").help("A workbook, a table or TOML, as in my-set.xlsx.");
    // A file that is dragged into a terminal comes in quotes, or with its spaces escaped.
    field
        .usual(join(file, ""))
        .figure(|typed| Ok(typed.trim().trim_matches(['\'', '"']).replace("\\ ", " ")))
}

/// The `target` has a field of its own, but may be given among the rest too.
fn house_rules(usual: Rules, target: Option<NonZeroU16>, ask: &mut Questions<'_>) -> Option<Rules> {
    let others = Rules { target: Rules::default().target, ..usual }.unusual();
    let field = ask.field("rules", "House rules").extra().usual(others.join(" "));
    let rest = Rules::ALL.iter().filter(|rule| rule.key != "target");
    let field =
        field.help(join(rest.map(|rule| format!("{}={}", rule.key, rule.values)), "; ") + ".");
    let plain = Rules { target: target.unwrap_or(usual.target), ..Rules::default() };
    let typed = field.figure(|typed| {
        let typed = join(typed.split('=').map(str::trim), "=");
        let mut rules = plain;
        rules.set_all(typed.split([' ', ',']).filter(|it| !it.is_empty())).map(|()| rules)
    });
    target.and(typed.or(Some(plain)))
}

fn names(typed: &str) -> Result<Vec<String>> {
    let names = typed.split([',', '\n']).map(str::trim).filter(|name| !name.is_empty());
    let names: Vec<String> = names.map(Into::into).collect();
    if names.is_empty() {
        refuse!(Invalid, "nobody is named", "Type a name.");
    }
    Match::may_seat(&names).map(|()| names)
}

fn seat(
    ask: &mut Questions<'_>,
    (key, label): (&str, &str),
    board: &Scoreboard<'_>,
    among: impl IntoIterator<Item = Seat>,
) -> Option<Seat> {
    let each = |seat: Seat| {
        noted(board.name(seat), board.name(seat), counted(board.points[seat], "point"), seat)
    };
    ask.field(key, label).one(among.into_iter().map(each))
}

fn who(board: &Scoreboard, ask: &mut Questions<'_>) -> Option<Seat> {
    note_a_win(board, ask);
    seat(ask, ("player", "Who"), board, board.still_in())
}

fn note_a_win(board: &Scoreboard, ask: &mut Questions<'_>) {
    if board.end.is_some() {
        ask.note("To correct the winning score, press Esc, and undo it.");
    }
    if board.was_cut_short() {
        ask.note("To play out the last round, press Esc, and type :house-rules finish_round=true");
    }
}

fn points(game: &Match, ask: &mut Questions<'_>) -> Option<Vec<Record>> {
    let standing = ask.check(game.standing())?;
    let (board, seat) = (standing.board(), who(standing.board(), ask)?);
    let points = ask.field("points", "Points").help("With a minus, to take away.");
    points.figure(|typed| beginning_with_points(typed, board, seat))
}

/// The key of the one field of [`BY_NAME`].
pub const SCORE: &str = "score";

fn by_name(game: &Match, ask: &mut Questions<'_>) -> Option<Vec<Record>> {
    let standing = ask.check(game.standing())?;
    note_a_win(standing.board(), ask);
    ask.field(SCORE, "Name and points").figure(|typed| scores(typed, standing.board()))
}

fn out(game: &Match, ask: &mut Questions<'_>) -> Option<Vec<Record>> {
    let standing = ask.check(game.standing())?;
    let board = standing.board();
    Some(vec![Record::Out { player: board.name(who(board, ask)?).to_owned() }])
}

fn ritual(game: &Match, ask: &mut Questions<'_>) -> Option<Vec<Record>> {
    let (set, standing) = (&game.set, ask.check(game.standing())?);
    let board = standing.board();
    let caster = seat(ask, ("player", "Who"), board, board.still_in())?;
    let each = |id: IngredientId| noted(&set[id].name, &set[id].name, set[id].rarity, Some(id));
    let ingredients = [none(NO_CARD_YET)].into_iter().chain(set.ingredient_ids().map(each));
    let on = ask.field("on", "Ingredient").one(ingredients)??;
    let rites = Some(rites(set, on, ask)).filter(|rites| !rites.is_empty())?;
    let reckon = |given: &Answers| board.reckon(set, caster, (on, &rites), given);
    let reckoning = ask_what_it_lacks(reckon, ask)?;
    for rule in &reckoning.unchecked {
        ask.note(format!("The Ingredient says \"{rule}\" That is for you to see to."));
    }
    let target = match reckoning.opponent_loses {
        0 => None,
        _ => Some(seat(ask, ("target", "Who loses points"), board, board.targets(caster))?),
    };
    let help = "For a card's free text; with a minus, to take away.";
    let points = ask.field("points", "More points").extra().help(help).number::<i32>();
    Some(vec![Record::Ritual {
        player: board.name(caster).to_owned(),
        on: set[on].name.clone(),
        rites: set.names(&rites),
        target: target.map(|seat| board.name(seat).to_owned()),
        given: reckoning.used,
        points: points.unwrap_or(0).into(),
    }])
}

/// A field for each, since their order counts and a design may be there twice.
fn rites(set: &Set, on: IngredientId, ask: &mut Questions<'_>) -> Vec<RiteId> {
    let mut all: Vec<RiteId> = set.rite_ids().collect();
    all.sort_by_key(|id| set[*id].rarity != set[on].rarity);
    let each = |id: &RiteId| noted(&set[*id].name, &set[*id].name, set[*id].rarity, Some(*id));
    let mut rites = Vec::new();
    loop {
        let (key, label) = (format!("rite {}", rites.len()), format!("Rite {}", rites.len() + 1));
        let none = none(if rites.is_empty() { NO_CARD_YET } else { "(no more)" });
        match ask.field(&key, label).one([none].into_iter().chain(all.iter().map(each))) {
            Some(Some(rite)) => rites.push(rite),
            _ => return rites,
        }
    }
}

/// An answer may raise a further question. One that is left open counts as nothing.
fn ask_what_it_lacks(
    reckon: impl Fn(&Answers) -> Result<Reckoning>,
    ask: &mut Questions<'_>,
) -> Option<Reckoning> {
    let (mut given, mut asked) = (Answers::new(), Vec::<String>::new());
    loop {
        let reckoning = ask.check(reckon(&given))?;
        let new = reckoning.questions.iter().find(|question| !asked.contains(&question.key));
        let Some(Question { key, text, options }) = new else { return Some(reckoning) };
        let field = ask.field(&format!("given {key}"), text).help(format!("{text}?"));
        let answer = if options.is_empty() {
            field.optional().number()
        } else {
            field.one(options.iter().map(|(label, answer)| choice(answer, label, *answer)))
        };
        given.extend(answer.map(|answer| (key.clone(), answer)));
        asked.push(key.clone());
    }
}
