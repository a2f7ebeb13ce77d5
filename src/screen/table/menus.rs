//! The table's menus.

use super::deed::{Deed, Menu, Tab, may_begin};
use crate::campaign::Campaign;
use crate::form::{self, TownForm, cards, danger, game, people, prep, story, town};
use crate::screen::list::{List, Row, row};
use crate::screen::look::{FAINT, PLAIN};
use crate::store::locate;

/// What is printed, and the command that the GM is given to change or run. `#` is the month.
const PAPERS: [(&str, &str); 6] = [
    ("A handout for each player", "print handouts -o handouts-month-#.pdf"),
    ("The town's sheet, for the players", "print sheet --as table -o sheet-month-#.pdf"),
    ("The town's sheet, with its secrets", "print sheet -o gm-sheet-month-#.pdf"),
    ("The players' squares", "print squares --backs -o squares.pdf"),
    ("Blank squares", "print squares --blank 60 -o blanks.pdf"),
    ("A worksheet for making a character", "print worksheet -o worksheet.pdf"),
];

pub fn title(menu: Menu) -> String {
    match menu {
        Menu::More => "More".to_owned(),
        Menu::Paper => "On paper".to_owned(),
        Menu::Campaigns => "Campaigns".to_owned(),
        Menu::For(tab) => tab.to_string(),
    }
}

pub fn list(menu: Menu, campaign: Option<&Campaign>) -> List<Deed> {
    let forms = |forms: &[&'static TownForm]| -> Vec<Row<Deed>> {
        let is_open = |form| campaign.is_some_and(|town| may_begin(form, town).is_ok());
        let style = |form| if is_open(form) { PLAIN } else { FAINT };
        forms
            .iter()
            .map(|form| Row { style: style(form), ..row(form.title, "", Deed::fill(form)) })
            .collect()
    };
    List::new(match menu {
        Menu::More => {
            let others = [
                row("Import or type up cards from a file", "", Deed::Type("card import ".into())),
                row("Open or begin another campaign", "", Deed::Choose(Menu::Campaigns)),
            ];
            forms(form::ALL).into_iter().chain(others).collect()
        }
        Menu::Paper => {
            let month = campaign.map_or(0, |town| town.month).to_string();
            PAPERS
                .map(|(what, command)| row(what, "", Deed::Type(command.replace('#', &month))))
                .into()
        }
        Menu::Campaigns => {
            let files = locate::all::<Campaign>().into_iter().flatten();
            let files = files
                .map(|path| row(format!("Open {}", locate::stem(&path)), "", Deed::Open(path)));
            files.chain([row("Begin a new campaign", "", Deed::NewCampaign)]).collect()
        }
        Menu::For(tab) => forms(&forms_of(tab)),
    })
}

pub fn forms_of(tab: Tab) -> Vec<&'static TownForm> {
    match tab {
        Tab::Cards => vec![
            &cards::GIVE,
            &cards::WRITE,
            &cards::ALTER,
            &cards::ADD,
            &cards::REMOVE,
            &people::RENAME,
            &people::EDIT,
            &people::RETIRE,
        ],
        Tab::Pacts => vec![&story::PACT, &story::SETTLE_PACT, &story::EDIT_PACT],
        Tab::Rules => vec![&people::HOUSE_RULE, &game::STRIKE],
        Tab::Notes => vec![&story::NOTE, &story::EDIT_NOTE, &story::REMOVE_NOTE],
        Tab::Town => vec![
            &town::ADD,
            &town::INVENT,
            &town::RENAME,
            &town::EDIT,
            &town::REVEAL,
            &town::REMOVE,
            &danger::EDIT_CRISIS,
            &danger::CLOSE,
            &danger::REOPEN,
        ],
        Tab::Drawer => vec![&prep::ADD, &prep::EDIT, &prep::REMOVE],
        Tab::Forecast | Tab::Story | Tab::Brief | Tab::Log | Tab::Find => Vec::new(),
    }
}
