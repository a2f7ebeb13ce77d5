//! What the table and the match share: the open file, moves and undo on it, and typed commands.

use super::look;
use super::picture::Picture;
use crate::base::{Code, Error, Result};
use crate::command::words::on_one_line;
use crate::command::{Context, Line, Options, Reply, Surroundings, execute};
use crate::store::{Draft, Logged, Moved, locate};
use crate::view::{Narrated, Page, Tone, json_text};
use crate::workspace::{Mode, Past};
use std::path::PathBuf;

pub struct Desk<G: Narrated> {
    /// As they were given when the screen was opened.
    options: Options,
    pub picture: Picture<G>,
    /// What the last key led to, shown until the next.
    pub notice: Page,
    /// The serials of the steps that each Enter here has made, which are undone and redone as one.
    made_together: Vec<Vec<u32>>,
}

impl<G: Narrated> Desk<G> {
    pub fn new(options: Options) -> Self {
        let picture = Picture::new(options.clone(), None);
        Self { picture, options, notice: Page::default(), made_together: Vec::new() }
    }

    pub fn open(&mut self, path: PathBuf) {
        self.picture = Picture::new(self.options.clone(), Some(path));
        self.made_together.clear();
    }

    pub fn say(&mut self, text: impl AsRef<str>) {
        self.notice = Page::of(|page| page.toned(Tone::Notice, text));
    }

    pub fn complain(&mut self, error: &Error) {
        self.notice = look::refused(error);
    }

    /// Says whether the file was changed elsewhere.
    pub fn refresh(&mut self) -> bool {
        let last = self.picture.recent.last().map(|step| step.number);
        let changed = self.picture.refresh();
        if changed && last.is_some() {
            self.say(format!("Changed elsewhere{}", self.what_changed(last)));
        }
        changed
    }

    fn what_changed(&self, last_seen: Option<u32>) -> String {
        match (self.picture.recent.last(), &self.picture.undone) {
            (Some(step), Some(undone)) if Some(step.number) < last_seen => {
                format!(": undid {}", on_one_line(undone.title()))
            }
            (Some(step), _) => format!(": {}", on_one_line(step.title())),
            _ => ".".to_owned(),
        }
    }

    /// Locks the file, if it is still as the screen shows it.
    fn lock(&self) -> Result<Past<G>> {
        let shown = self.picture.past.as_ref().map_err(Clone::clone)?;
        let path = self.picture.path.clone().unwrap_or_default();
        let now = Past::open_knowing(&path, Mode::Save, Some(shown.draft().clone()))?;
        if !now.is_same_as(shown) {
            refuse!(Conflict, "the file has changed");
        }
        Ok(now)
    }

    /// Saves each move as a step, with the words for the log. Says whether all were made.
    pub fn make(&mut self, moves: Vec<(G::Move, String)>) -> bool {
        let mut serials = Vec::new();
        let are_made = moves.into_iter().all(|(chosen, words)| {
            let saved = self.lock().and_then(|past| past.play_on().apply(&chosen)?.save(&words));
            let is_made = self.settle(saved.map(|saved| {
                let notes = Page::of(|page| page.notes(&saved.warnings));
                (Draft { document: saved.state, text: saved.text }, notes)
            }));
            serials.extend(self.picture.recent.last().map(|step| step.serial));
            is_made
        });
        if are_made && serials.len() > 1 {
            self.made_together.push(serials);
        }
        are_made
    }

    pub fn undo(&mut self) -> bool {
        let steps = self.steps_with(self.picture.recent.last(), <[u32]>::last);
        self.travel("Undid", |past| past.undo(steps))
    }

    pub fn redo(&mut self) -> bool {
        let steps = self.steps_to_redo();
        self.travel("Redid", |past| past.redo(steps))
    }

    pub fn steps_to_redo(&self) -> usize {
        self.steps_with(self.picture.undone.as_ref(), <[u32]>::first)
    }

    /// How many go with the `next` step: all that were made together, if it is at that `end` of them.
    fn steps_with(&self, next: Option<&Logged<G>>, end: fn(&[u32]) -> Option<&u32>) -> usize {
        let serial = next.map(|step| &step.serial);
        self.made_together.iter().find(|serials| end(serials) == serial).map_or(1, Vec::len)
    }

    fn travel(&mut self, did: &str, go: impl FnOnce(Past<G>) -> Result<Moved<G>>) -> bool {
        let moved = self.lock().and_then(go);
        self.settle(moved.map(|moved| {
            let mut page = Page::default();
            for step in &moved.steps {
                page.cut(
                    Tone::Notice,
                    format!("{did} step {}: {}", step.number, on_one_line(step.title())),
                );
            }
            page.notes(&moved.warnings);
            (Draft { document: moved.document, text: moved.text }, page)
        }))
    }

    /// Shows the file as a change has left it, and what there is to say of that.
    fn settle(&mut self, outcome: Result<(Draft<G>, Page)>) -> bool {
        let error = match outcome {
            Ok((saved, page)) => {
                self.picture.reload(Some(saved));
                self.notice = page;
                return true;
            }
            Err(error) => error,
        };
        let last = self.picture.recent.last().map(|step| step.number);
        self.picture.reload(None);
        if error.code == Code::Conflict {
            let what = self.what_changed(last);
            self.say(format!(
                "Nothing was done. Look, and try again: the file was changed elsewhere{what}"
            ));
        } else {
            self.complain(&error);
        }
        false
    }

    /// The options under which a command typed here means this screen's file.
    pub fn options(&self) -> Options {
        let options = self.options.clone();
        self.picture.path.iter().fold(options, |options, path| options.pinned::<G>(path))
    }

    /// Runs a typed command. Gives its reply, unless that is among the steps that are shown anyway.
    pub fn run(&mut self, line: Line) -> Result<Option<Page>> {
        let chooses = line.command.chooses() == Some(G::STORED) && !line.options.dry_run;
        let usual = if chooses && self.picture.path.is_some() {
            self.options.clone().naming::<G>(None)
        } else {
            self.options()
        };
        if self.refresh() {
            refuse!(
                Conflict,
                "the file was changed elsewhere just now",
                "Look, and press Enter again."
            );
        }
        let mut context = Context::new(line.options.clone().or(usual), Surroundings::Screen);
        let last_serial = self.picture.recent.last().map(|step| step.serial);
        let reply = execute(line, &mut context).and_then(|reply| match reply {
            Reply::Json(object) => Ok(Page::of(|page| page.line(json_text(&object)))),
            reply => reply.kept().map(|(page, _)| page),
        });
        match locate::chosen::<G>().ok().flatten().filter(|_| chooses && reply.is_ok()) {
            Some(path) => self.open(path),
            None => drop(self.picture.reload(None)),
        }
        let mut page = reply?;
        let is_new_step =
            |step: &&Logged<G>| Some(step.serial) > last_serial && step.change.amends.is_none();
        if chooses || self.picture.recent.last().filter(is_new_step).is_some() {
            self.notice = Page::of(|page| page.notes(&context.warnings));
            if !chooses {
                return Ok(None);
            }
        }
        page.notes(&context.warnings);
        Ok(Some(page))
    }
}
