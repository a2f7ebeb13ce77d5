//! The table's keys. The footer, the help and the keyboard all read these lists, and a key is
//! never used for two things. Small letters do; capitals only look.

use super::deed::{Deed, Menu, Tab};
use super::sequels::unsettled;
use crate::base::Next;
use crate::campaign::Campaign;
use crate::campaign::game::Phase;
use crate::form::{cards, danger, game, people, scene, stakes, story};
use crate::view::{Grid, Page, Tone};

/// Ends the proposals, and the bargains.
pub const NO_MORE: char = 'k';
pub const WORSEN: char = 'w';

pub struct Key {
    pub key: char,
    pub label: &'static str,
    pub deed: Deed,
    help: &'static str,
}

fn key(key: char, label: &'static str, deed: Deed, help: &'static str) -> Key {
    Key { key, label, deed, help }
}

/// Always in the footer, and dimmed when they cannot be done.
pub fn doing(town: &Campaign) -> Vec<Key> {
    let the_game = town.game.as_ref().and_then(|_| likeliest(town)).map(|(_, deed)| deed);
    vec![
        key('s', "scene", Deed::fill(&scene::ACT), "A player acts, with the odds in view"),
        key('d', "danger", Deed::fill(&danger::ROLL), "Roll the danger pool"),
        key(
            'g',
            "Game",
            the_game.unwrap_or(Deed::fill(&game::START)),
            "Play The Game, or go on with it",
        ),
        key('e', "end month", Deed::fill(&danger::END_MONTH), "Add the month's dice to the pool"),
        key('l', "learn", Deed::fill(&scene::LEARN), "A player seeks new magic"),
        key('p', "pact", Deed::fill(&story::PACT), "Write down a deal"),
        key('n', "note", Deed::fill(&story::NOTE), "Write a note, secret or not"),
        key('m', "more", Deed::Choose(Menu::More), "Everything else: give cards, rename, prepare"),
    ]
}

pub fn looking() -> Vec<Key> {
    let look = |letter: char, label: &'static str, tab: Tab, help: &'static str| {
        key(letter, label, Deed::Look(tab), help)
    };
    vec![
        look('C', "Cards", Tab::Cards, "Each player's cards, and the Others'"),
        look('P', "Pacts", Tab::Pacts, "Pacts and favours"),
        look('R', "Rules", Tab::Rules, "The Game's standing rules, and the house rules"),
        look('N', "Notes", Tab::Notes, "Your notes"),
        look('T', "Town", Tab::Town, "Crises with their secrets, places and people"),
        look('D', "Drawer", Tab::Drawer, "The crises and red cards that you have prepared"),
        look('F', "Forecast", Tab::Forecast, "The chance of the fall, month by month"),
        look('S', "Story", Tab::Story, "The story so far, to read aloud"),
        look('B', "Brief", Tab::Brief, "What to know before an evening"),
        look('L', "Log", Tab::Log, "Every step; amend or drop any of them"),
        key(
            'O',
            "On paper",
            Deed::Choose(Menu::Paper),
            "Print handouts, squares or the town's sheet",
        ),
    ]
}

pub fn general() -> Vec<Key> {
    vec![
        key(':', "command", Deed::Type(String::new()), "Type any command"),
        key('/', "find", Deed::Look(Tab::Find), "Find anything that has a text"),
        key('-', "undo", Deed::Undo, "Take back the last step, or all that one form made"),
        key('+', "redo", Deed::Redo, "Make it again"),
        key(
            'h',
            "hide secrets",
            Deed::Hide,
            "Show only what the players may see; in a field, Ctrl-X",
        ),
        key('?', "help", Deed::Help, "This page; in an empty text field, three ideas"),
        key('q', "quit", Deed::Quit, "Leave; every step is saved already"),
    ]
}

/// A key, with the move that has to be open for it to be shown.
type Occasional = (Key, fn(&Next) -> bool);

fn occasional() -> Vec<Occasional> {
    vec![
        (
            key(
                'a',
                "add a character",
                Deed::fill(&people::CHARACTER),
                "Before play starts; later, under m",
            ),
            |next| *next == Next::AddPlayer,
        ),
        (
            key(
                'i',
                "import a file",
                Deed::Type("card import ".into()),
                "Characters from a spreadsheet or a list",
            ),
            |next| *next == Next::AddPlayer,
        ),
        (
            key(
                'r',
                "ready: start play",
                Deed::fill(&people::START),
                "Seat those whose hands are whole",
            ),
            |next| *next == Next::Start,
        ),
        (
            key(
                WORSEN,
                "worsen a crisis",
                Deed::fill(&danger::PLACE),
                "Put sixes on an open crisis",
            ),
            |next| *next == Next::PlaceDice,
        ),
        (key('x', "take nothing", Deed::fill(&scene::WAIVE), "Waive the Others' claim"), |next| {
            *next == Next::Waive
        }),
        (key('f', "fold", Deed::fill(&stakes::FOLD), "Whoever's bid it is folds"), |next| {
            matches!(next, Next::Fold(_))
        }),
        (
            key(NO_MORE, "no more rules: deal", Deed::fill(&game::DEAL), "End the proposals"),
            |next| *next == Next::Deal,
        ),
        (
            key(
                NO_MORE,
                "no more bargains",
                Deed::fill(&game::END_NEGOTIATION),
                "End the negotiation",
            ),
            |next| *next == Next::EndNegotiation,
        ),
        (
            key(
                'b',
                "bargain",
                Deed::fill(&game::BARGAIN),
                "A practitioner bargains with the Others",
            ),
            |next| *next == Next::Bargain,
        ),
        (
            key(
                'j',
                "just say who won",
                Deed::fill(&stakes::SETTLE),
                "For a Game played without the tool",
            ),
            |next| *next == Next::RecordGame,
        ),
    ]
}

/// The keys that are only there while they can be used.
pub fn of_the_moment(town: &Campaign) -> Vec<Key> {
    let open = town.open_moves();
    occasional()
        .into_iter()
        .filter(|(_, is_for)| open.iter().any(is_for))
        .map(|(key, _)| key)
        .collect()
}

pub fn deed_of(letter: char, town: &Campaign) -> Option<Deed> {
    let mut all = [doing(town), looking(), general(), of_the_moment(town)].into_iter().flatten();
    all.find(|key| key.key == letter).map(|key| key.deed)
}

/// The keys that work on a page too, and not only at home.
pub fn anywhere(letter: char) -> Option<Deed> {
    looking().into_iter().chain(general()).find(|key| key.key == letter).map(|key| key.deed)
}

/// The move that everything waits for, which opens by itself: a turn of The Game, a claim, a crisis.
pub fn turn(town: &Campaign) -> Option<Next> {
    let Some(game) = &town.game else { return unsettled(town) };
    let first = town.open_moves().into_iter().next()?;
    match (game.phase, first) {
        (_, first @ Next::Vote(_)) => Some(first),
        (Phase::Rules, _) => {
            let proposer = game.yet_to_propose().next();
            Some(proposer.map_or(Next::Deal, |name| Next::Propose(name.to_string())))
        }
        (Phase::Negotiation, _) => Some(Next::Bargain),
        (_, first) => Some(first),
    }
}

/// What Enter does, and says that it does.
pub fn likeliest(town: &Campaign) -> Option<(String, Deed)> {
    if town.is_over() {
        return Some(("Read the epilogue".to_owned(), Deed::Look(Tab::Story)));
    }
    let next = turn(town).or_else(|| town.open_moves().into_iter().next())?;
    let label = match &next {
        Next::Bid(who) | Next::Stay(who) | Next::GoAllIn(who) => format!("The bid of {who}"),
        Next::Propose(who) => format!("{who} proposes a rule"),
        Next::AddCards => return Some(("Finish a hand".to_owned(), finish_a_hand(town))),
        next => crate::form::for_next(next).0.title.to_owned(),
    };
    Some((label, Deed::next(&next)))
}

fn finish_a_hand(town: &Campaign) -> Deed {
    let hand = u32::from(town.rules.hand.get());
    let mut waiting = town.unretired().filter(|player| !player.in_play());
    let has_too_many = waiting.any(|player| town.count_held(&player.name.holder()).total() > hand);
    Deed::fill(if has_too_many { &cards::REMOVE } else { &cards::ADD })
}

pub fn help() -> Page {
    let mut page = Page::default();
    page.line("Enter does the likeliest next thing. Small letters do things, and capitals only look. Esc goes back, and every step can be undone.");
    let occasional = occasional().into_iter().map(|(key, _)| key).collect();
    let groups = [
        ("Doing", doing(&Campaign::default())),
        ("When they apply", occasional),
        ("Looking", looking()),
        ("Always", general()),
    ];
    for (title, keys) in groups {
        page.blank();
        page.toned(Tone::Title, title);
        let mut grid = Grid::new(&["", "", "~"]);
        for Key { key, label, help, .. } in keys {
            grid.row([format!(" {key}"), label.to_owned(), help.to_owned()]);
        }
        page.grid(grid);
    }
    page.blank();
    page.toned(Tone::Title, "The figures");
    page.line("The town falls when its crises have more dice than the players have their own white cards. The town's risk is the chance that the next danger roll topples it. Once there is one, each crisis says what it would be if the players beat that crisis first.");
    page.blank();
    page.toned(Tone::Title, "In a form");
    page.line("Enter goes to the next field that needs an answer, and after the last it makes the move. Tab reaches the others. Cards are typed (voice 2r, 12-14, Bram:1w), or ticked with ↓ and Space.");
    page.blank();
    page.toned(Tone::Title, "For the players");
    page.line("In another window, `coven watch` shows what everybody may know. `coven watch --as NAME` adds that player's cards, and the hand that the tool dealt them.");
    page
}
