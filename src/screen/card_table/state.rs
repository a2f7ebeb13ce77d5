//! The match on the screen, what is open over it, and who has the keyboard.

use super::forms::NewMatch;
use super::keys::{Deed, Stage};
use super::news::News;
use super::turn::Turn;
use crate::card_game::{Match, Record, Seat, Standing};
use crate::command::{Options, Parser};
use crate::screen::command_line::CommandLine;
use crate::screen::desk::Desk;
use crate::screen::form_pane::FormPane;
use crate::screen::list::List;
use crate::screen::reader::Reader;
use crate::store::locate;
use crate::view::Page;
use std::path::PathBuf;

pub struct CardTable {
    pub(super) desk: Desk<Match>,
    pub(super) own: Own,
    pub(super) news: News,
    /// On a score pad, the place of the marked player among those who are still in.
    pub(super) marked: usize,
    pub(super) half_typed: Option<HalfTyped>,
    /// The match that commands in this folder meant, when last looked.
    pub(super) in_use: Option<PathBuf>,
    pub(super) parser: Parser,
    pub(super) is_done: bool,
}

/// All that belongs to whoever has the keyboard. A hand-over replaces the whole of it.
#[derive(Default)]
pub(super) struct Own {
    /// Whose it is, in a match that people share.
    seat: Option<(PathBuf, Seat)>,
    /// They have yet to say that the keyboard has reached them.
    is_awaited: bool,
    pub turn: Option<Turn>,
    pub pane: Pane,
    pub command_line: CommandLine,
}

#[derive(Default)]
pub(super) enum Pane {
    #[default]
    Home,
    NewMatch(Box<NewMatch>),
    /// With whether the file has changed under it, so that its next Enter only says so.
    Mark(Box<FormPane<Match, Vec<Record>>>, bool),
    Matches(List<Option<PathBuf>>),
    /// The places of the turn's entries.
    Find(List<usize>),
    Command,
    Reader(String, Reader),
}

pub(super) enum HalfTyped {
    /// A key that would change something, or that begins a name. The next input says which it was.
    Held(char, Deed),
    /// A key has opened a page, and may yet prove to begin a card's name.
    Opened(char),
    /// On a pad, `r` has opened its form, and what is left of "redo" may follow.
    Redo(&'static str),
}

impl CardTable {
    pub fn new(options: Options) -> Self {
        let mut screen = Self {
            desk: Desk::new(options),
            own: Own::default(),
            news: News::default(),
            marked: 0,
            half_typed: None,
            in_use: locate::chosen::<Match>().ok().flatten(),
            parser: Parser::new(),
            is_done: false,
        };
        screen.follow_the_file();
        let is_the_first = locate::all::<Match>().unwrap_or_default().is_empty();
        if screen.stage() == Stage::NoMatch && is_the_first {
            screen.own.pane = Pane::NewMatch(Box::new(NewMatch::after(None)));
        }
        screen
    }

    pub(super) fn game(&self) -> Option<&Match> {
        self.desk.picture.state()
    }

    pub(super) fn standing(&self) -> Option<Standing<'_>> {
        self.game()?.standing().ok()
    }

    pub(super) fn stage(&self) -> Stage {
        match self.standing() {
            None if self.desk.picture.path.is_none() => Stage::NoMatch,
            None => Stage::Unreadable,
            Some(standing) if standing.board().end.is_some() => Stage::Over,
            Some(Standing::Pad(_)) => Stage::Pad,
            Some(Standing::Table(_)) if self.own.is_awaited => Stage::HandOver,
            Some(Standing::Table(table)) if table.round == 0 => Stage::Draft,
            Some(Standing::Table(_)) => Stage::Play,
        }
    }

    /// Whether or not it has been won.
    pub(super) fn is_a_pad(&self) -> bool {
        matches!(self.standing(), Some(Standing::Pad(_)))
    }

    /// On a score pad.
    pub(super) fn marked_seat(&self) -> Option<Seat> {
        self.standing()?.board().still_in().take(self.marked + 1).last()
    }

    pub(super) fn take_the_seat(&mut self) {
        self.own.is_awaited = false;
        self.follow_the_file();
    }

    /// Starts afresh from the file as it now is, with a hand-over if it is another person's move.
    pub(super) fn follow_the_file(&mut self) {
        let picture = &self.desk.picture;
        let game = picture.state();
        let standing = game.and_then(|game| game.standing().ok());
        let mover = standing.as_ref().and_then(Standing::turn);
        let is_shared = game.is_some_and(Match::is_shared);
        let seat = picture.path.clone().zip(mover).filter(|_| is_shared);
        if seat != self.own.seat {
            self.own = Own { is_awaited: seat.is_some(), seat, ..Own::default() };
            self.desk.notice = Page::default();
        }
        let table = standing.as_ref().and_then(Standing::table);
        let table = table.filter(|_| mover.is_some() && !self.own.is_awaited);
        self.own.turn = game.zip(table).map(|(game, table)| Turn::new(game, table));
        let reader = standing.as_ref().zip(mover).map(|(at, seat)| at.board().name(seat));
        self.news = picture.past.as_ref().map(|past| News::of(past, reader)).unwrap_or_default();
    }

    /// Says whether another terminal has begun or chosen another match. The screen goes on to that
    /// only if its own is over and it has nothing open, so that no key lands in the wrong match.
    pub(super) fn notice_another_match(&mut self) -> bool {
        let in_use = locate::chosen::<Match>().ok().flatten();
        let was = std::mem::replace(&mut self.in_use, in_use.clone());
        let is_news = in_use != was && in_use != self.desk.picture.path;
        let Some(path) = in_use.filter(|_| is_news) else { return false };
        let name = locate::stem(&path);
        let is_idle = self.stage() == Stage::Over && matches!(self.own.pane, Pane::Home);
        if is_idle && was == self.desk.picture.path {
            self.desk.open(path);
            self.follow_the_file();
            self.desk.say(format!("This is now {name}, which was opened elsewhere."));
        } else {
            self.desk.say(format!("Another match, {name}, was opened elsewhere: m lists it."));
        }
        true
    }

    /// Nothing that was chosen on the older picture may be made on the new one unseen.
    pub(super) fn after_a_change_elsewhere(&mut self) {
        self.half_typed.take_if(|half| matches!(half, HalfTyped::Held(..)));
        self.follow_the_file();
        match (&mut self.own.pane, self.desk.picture.state()) {
            (Pane::Mark(form, is_stale), Some(game)) => {
                let foreseen =
                    |form: &FormPane<Match, _>| form.preview.clone().and_then(Result::ok);
                let before = foreseen(form);
                form.refill(game);
                *is_stale |= foreseen(form) != before;
            }
            (pane @ (Pane::Mark(..) | Pane::Find(_)), _) => *pane = Pane::Home,
            _ => {}
        }
    }
}
