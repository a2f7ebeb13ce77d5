//! The story so far, as prose to read aloud or Markdown to paste.

use super::markdown::Markdown;
use super::prose::{self, quoted};
use crate::base::text::{counted, listed};
use crate::campaign::Moment;
use crate::view::{Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Recap<'a> {
    name: &'a str,
    pub months: Vec<Chapter>,
    /// Where things stand, unless only one month is asked for.
    pub now: Option<String>,
}

#[derive(Serialize)]
pub struct Chapter {
    pub month: u32,
    pub paragraphs: Vec<String>,
}

impl Chapter {
    pub fn title(&self) -> String {
        match self.month {
            0 => "Before the first month".to_owned(),
            month => format!("Month {month}"),
        }
    }

    fn of(view: &View, month: u32, moments: &[&Moment]) -> Self {
        let mut paragraphs = prose::paragraphs(view, moments);
        if paragraphs.is_empty() {
            paragraphs.push("Nothing happened that the town will remember.".to_owned());
        }
        Self { month, paragraphs }
    }

    /// One for each of the `wanted` months in which anything happened.
    pub(super) fn all(view: &View, wanted: impl Fn(u32) -> bool) -> Vec<Self> {
        let mut moments = BTreeMap::<u32, Vec<&Moment>>::new();
        for entry in view.story.values().filter(|entry| wanted(entry.month)) {
            moments.entry(entry.month).or_default().push(&entry.moment);
        }
        moments.into_iter().map(|(month, moments)| Self::of(view, month, &moments)).collect()
    }

    pub(super) fn write(&self, page: &mut Page) {
        page.blank();
        page.toned(Tone::Title, self.title());
        self.paragraphs.iter().for_each(|paragraph| page.line(paragraph));
    }
}

impl<'a> Recap<'a> {
    /// Every month, or only the one given.
    pub fn new(view: &'a View, only: Option<u32>) -> Self {
        let mut months = Chapter::all(view, |month| only.is_none_or(|only| only == month));
        if months.is_empty() {
            months.extend(only.map(|month| Chapter::of(view, month, &[])));
        }
        let now = (only.is_none() && !view.is_over()).then(|| the_present(view));
        Self { name: &view.name, months, now }
    }

    pub fn markdown(&self) -> String {
        let mut text = Markdown::default();
        text.heading(1, self.name);
        for chapter in &self.months {
            text.heading(2, &chapter.title());
            chapter.paragraphs.iter().for_each(|paragraph| text.paragraph(paragraph));
        }
        self.now.iter().for_each(|now| text.paragraph(now));
        text.finish()
    }
}

fn the_present(town: &View) -> String {
    if !town.started() {
        return "The story has not begun.".to_owned();
    }
    let open = match listed(town.open_crises().map(|(_, crisis)| quoted(&crisis.name)), "and") {
        open if open.is_empty() => "No crisis is open.".to_owned(),
        open => prose::finished(&format!("Still unresolved: {open}")),
    };
    let (month, pool) = (town.month, counted(town.pool, "die"));
    format!("It is now month {month}, with {pool} in the danger pool. {open}")
}

impl Report for Recap<'_> {
    fn write(&self, page: &mut Page) {
        page.toned(Tone::Title, self.name);
        self.months.iter().for_each(|chapter| chapter.write(page));
        if let Some(now) = &self.now {
            page.blank();
            page.line(now);
        }
    }
}
