//! The fuzzer's ways in, for `tests/fuzz`. Each panics if it finds a fault.

use super::{Context, Options, Parser, Surroundings, execute};
use crate::base::{Code, Result};
use crate::card_game::{Bonus, Effect, Restriction};
use crate::view::Layout;
use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::str::FromStr;

pub use crate::print::read_picture as picture;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
}

/// Makes a dry run of a command, and lays out its reply. It may be refused, but not because it led
/// to a file that could not be saved.
pub fn command(words: &[String]) -> Result<usize, String> {
    dry_run(words).map_err(|error| {
        let unsaveable = error.code == Code::BadFile && error.hint.starts_with("Nothing was saved");
        assert!(!unsaveable, "{words:?}: {error}");
        error.message
    })
}

/// Gives the number of lines in the reply.
fn dry_run(words: &[String]) -> Result<usize> {
    let line = PARSER.with_borrow_mut(|parser| parser.whole(words))?;
    let options = Options { dry_run: true, ..line.options.clone() };
    let (page, _) = execute(line, &mut Context::new(options, Surroundings::Screen))?.kept()?;
    let advice = |remedy: &_| Some(super::remedy::advice(remedy, &Options::default()));
    Ok(Layout { width: Some(60), wraps_commands: true, advice: &advice }.lines(&page).len())
}

/// Whatever the card language reads must give a phrase and a sentence that read back the same.
/// Gives how many kinds of phrase `text` can be.
pub fn phrase(text: &str) -> usize {
    usize::from(reads_back(text, Effect::sentence))
        + usize::from(reads_back(text, Bonus::sentence))
        + usize::from(reads_back(text, Restriction::sentence))
}

fn reads_back<T>(text: &str, sentence: fn(&T) -> String) -> bool
where
    T: FromStr<Err = String> + Display + PartialEq + Debug,
{
    let Ok(read) = text.parse::<T>() else { return false };
    for written in [read.to_string(), sentence(&read)] {
        assert_eq!(written.parse().as_ref(), Ok(&read), "{text:?} became {written:?}");
    }
    true
}

#[test]
fn each_way_in_reaches_its_reader() {
    let words = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
    assert!(command(&words("set show --set first")).unwrap() > 50);
    assert!(command(&words("set show --set absent.csv")).unwrap_err().contains("no such file"));
    assert_eq!((phrase("gain 2"), phrase("gian 2")), (2, 0));
    assert!(picture(include_bytes!("../../docs/table.png")) && !picture(b"\xff\xd8"));
}
