//! A set, shown and exported.

use crate::base::names::words_of;
use crate::base::text::{counted, first_few, join, listed};
use crate::card_game::{Bonus, Effect, Ingredient, Rarity, Restriction, Rite, Set, Type};
use crate::import::{ColumnUse, Notes};
use crate::view::{Grid, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct SetReport<'a> {
    name: &'a str,
    rites: Vec<RiteDesign<'a>>,
    ingredients: Vec<IngredientDesign<'a>>,
    #[serde(skip)]
    set: &'a Set,
}

/// What is printed on a Rite.
#[derive(Serialize)]
pub(super) struct RiteFace<'a> {
    name: &'a str,
    rarity: Rarity,
    types: &'a [Type],
    points: u32,
    text: String,
}

#[derive(Serialize)]
pub(super) struct IngredientFace<'a> {
    name: &'a str,
    rarity: Rarity,
    text: String,
}

#[derive(Serialize)]
struct RiteDesign<'a> {
    #[serde(flatten)]
    face: RiteFace<'a>,
    copies: u32,
    effects: &'a [Effect],
    flavour: &'a str,
}

#[derive(Serialize)]
struct IngredientDesign<'a> {
    #[serde(flatten)]
    face: IngredientFace<'a>,
    copies: u32,
    bonuses: &'a [Bonus],
    restrictions: &'a [Restriction],
    flavour: &'a str,
}

#[derive(Serialize)]
pub struct SetExport<'a> {
    #[serde(flatten)]
    pub set: SetReport<'a>,
    pub toml: String,
}

/// A set with faults never gets this far: reading it fails, with all of them.
#[derive(Serialize)]
pub struct SetCheck {
    name: String,
    faults: [String; 0],
    pub warnings: Vec<String>,
    columns: ColumnUse,
    #[serde(skip)]
    summary: Vec<String>,
    #[serde(skip)]
    has_wordings: bool,
    free_texts: usize,
    /// How many of those are in the card language already.
    #[serde(skip)]
    playable: usize,
    /// The first few of them, with the unreadable first.
    unplayed: Vec<Unplayed>,
}

#[derive(Serialize)]
struct Unplayed {
    card: String,
    /// `None` if it is the card language, in a place that is only printed.
    why: Option<String>,
}

/// Each reason is a search for the nearest phrase, and a cube has thousands of texts.
const MOST_READ: usize = 200;
const MOST_SHOWN: usize = 30;

impl<'a> RiteFace<'a> {
    pub fn of(rite: &'a Rite) -> Self {
        let (rarity, points, text) = (rite.rarity, rite.points, rite.rules_text());
        Self { name: &rite.name, rarity, types: &rite.types, points, text }
    }
}

impl<'a> IngredientFace<'a> {
    pub fn of(card: &'a Ingredient) -> Self {
        Self { name: &card.name, rarity: card.rarity, text: card.rules_text() }
    }
}

pub(super) fn rite_grid<'a>(rites: impl IntoIterator<Item = &'a Rite>) -> Grid {
    let mut grid = Grid::new(&["Rarity", "Rite~", "Types~", "Pts>", "Text~"]);
    for rite in rites {
        grid.row([
            rite.rarity.label(),
            rite.name.clone(),
            join(&rite.types, "/"),
            rite.points.to_string(),
            with_its_reading(
                rite.rules_text(),
                &rite.wording,
                rite.effects.iter().map(Effect::sentence),
            ),
        ]);
    }
    grid
}

pub(super) fn ingredient_grid<'a>(
    heading: &'static str,
    cards: impl IntoIterator<Item = &'a Ingredient>,
) -> Grid {
    let mut grid = Grid::new(&["Rarity", heading, "Text~"]);
    for card in cards {
        let restrictions = card.restrictions.iter().map(Restriction::sentence);
        let sentences = restrictions.chain(card.bonuses.iter().map(Bonus::sentence));
        let text = with_its_reading(card.rules_text(), &card.wording, sentences);
        grid.row([card.rarity.label(), card.name.clone(), text]);
    }
    grid
}

/// So that a designer can see whether their own words were taken as they were meant.
fn with_its_reading(text: String, wording: &str, played: impl Iterator<Item = String>) -> String {
    let played = join(played, " ");
    if wording.is_empty() || played.is_empty() || words_of(&played) == words_of(wording) {
        text
    } else {
        format!("{text}\nPlayed as: {played}")
    }
}

impl<'a> SetReport<'a> {
    pub fn new(set: &'a Set) -> Self {
        let rites = set.rites.iter().map(|rite| RiteDesign {
            face: RiteFace::of(rite),
            copies: rite.copies,
            effects: &rite.effects,
            flavour: &rite.flavour,
        });
        let ingredients = set.ingredients.iter().map(|card| IngredientDesign {
            face: IngredientFace::of(card),
            copies: card.copies,
            bonuses: &card.bonuses,
            restrictions: &card.restrictions,
            flavour: &card.flavour,
        });
        Self { name: &set.name, rites: rites.collect(), ingredients: ingredients.collect(), set }
    }
}

fn summary(set: &Set) -> String {
    let rites = counted(set.rites.len(), "Rite");
    format!("{}: {rites}, {}", set.name, counted(set.ingredients.len(), "Ingredient"))
}

fn how_to_have_text_played(columns: &ColumnUse) -> String {
    match columns.only_text() {
        Some(heading) => format!("rename the column {heading} to Effect"),
        None if columns.used.is_empty() => "list the phrases in `effects` or `bonuses`".to_owned(),
        None => "move the words to a column headed Effect".to_owned(),
    }
}

impl SetCheck {
    pub fn new(set: &Set, columns: ColumnUse) -> Self {
        let counts = Rarity::ALL.map(|rarity| {
            format!("{} {rarity}", set.rites.iter().filter(|rite| rite.rarity == rarity).count())
        });
        let mut summary = vec![summary(set), format!("Rites: {}", counts.join(", "))];
        let types = set.type_counts().into_iter().map(|(kind, count)| format!("{count} {kind}"));
        let mut types = first_few(types, MOST_SHOWN);
        if !types.is_empty() {
            let untyped = set.rites.iter().filter(|rite| rite.types.is_empty()).count();
            types.extend((untyped > 0).then(|| format!("{untyped} with none")));
            summary.push(format!("Types: {}", types.join(", ")));
        }
        let pool: u64 = set.ingredients.iter().map(|card| u64::from(card.copies)).sum();
        summary.extend((pool > 0).then(|| format!("Ingredient pool: {}", counted(pool, "card"))));
        let (warnings, free_texts) = (set.doubts(), set.free_texts());
        let texts = set.free_texts_explained().take(MOST_READ);
        let texts = texts.map(|(card, why)| Unplayed { card: card.to_owned(), why });
        let (playable, mut unplayed): (Vec<Unplayed>, Vec<Unplayed>) =
            texts.partition(|card| card.why.is_none());
        let all_playable = playable.len();
        unplayed.extend(playable);
        unplayed.truncate(MOST_SHOWN);
        Self {
            name: set.name.clone(),
            faults: [],
            warnings,
            columns,
            summary,
            has_wordings: set.has_wordings(),
            free_texts,
            playable: all_playable,
            unplayed,
        }
    }

    /// What looks wrong with single cards, whatever the rest of the set.
    pub fn slips(set: &Set, columns: &ColumnUse, notes: &Notes) -> Vec<String> {
        let texts = Vec::from_iter(set.free_texts_explained().take(MOST_READ));
        let playable = texts.iter().filter(|(_, why)| why.is_none()).count();
        let misplaced = (playable > 0).then(|| {
            let (cards, how) = (counted(playable, "card"), how_to_have_text_played(columns));
            let at_least = if set.free_texts() > MOST_READ { "at least " } else { "" };
            format!(
                "the text of {at_least}{cards} reads, but is only printed; to have it played, {how}"
            )
        });
        let points = notes.lost_points().map(|case| format!("no points can be read for {case}"));
        let texts = texts.into_iter().filter_map(|(card, why)| {
            Some(format!("the text of \"{card}\" is only printed: {}", why?))
        });
        let lost =
            notes.lacks().chain(notes.skipped_cards()).chain(notes.namesakes()).chain(points);
        first_few(
            misplaced.into_iter().chain(lost).chain(set.doubts_of_cards()).chain(texts),
            MOST_SHOWN,
        )
    }

    /// Some text would be played if it stood elsewhere, which changes every verdict.
    pub fn has_misplaced_text(&self) -> bool {
        self.playable > 0
    }

    pub fn explains_every_text(&self) -> bool {
        self.unplayed.len() == self.free_texts && self.playable == 0
    }

    fn write_unplayed(&self, page: &mut Page) {
        let cards = counted(self.free_texts, "card");
        page.line(format!("It has no faults, but the text of {cards} is printed and not played."));
        if self.playable > 0 {
            let at_least = if self.free_texts > MOST_READ { "at least " } else { "" };
            let how = how_to_have_text_played(&self.columns);
            page.toned(
                Tone::Notice,
                format!("To have {at_least}{} of those played, {how}.", self.playable),
            );
        }
        let faults = self.unplayed.iter().filter_map(|it| Some((&it.card, it.why.as_ref()?)));
        let shown = faults.clone().count();
        for (card, why) in faults {
            let stop = if why.ends_with(".\"") { "" } else { "." };
            page.item(format!("{card}: {why}{stop}"));
        }
        if let (1.., more @ 1..) = (shown, self.free_texts - self.playable - shown) {
            page.item(format!("And {more} more."));
        }
        if shown > 0 {
            page.line("Reword such a text by docs/card-language.md, or leave it to the players.");
        }
    }
}

impl Report for SetCheck {
    fn write(&self, page: &mut Page) {
        self.summary.iter().for_each(|line| page.line(line));
        let ColumnUse { used, unused, sheets, .. } = &self.columns;
        if sheets.len() > 1 {
            page.line(format!("Sheets read: {}", join(sheets, ", ")));
        }
        if !used.is_empty() {
            let used = self.columns.worth_telling();
            let used = used.map(|(field, headings)| match join(headings, " + ") {
                heading if heading.eq_ignore_ascii_case(field.name()) => heading,
                headings => format!("{} from {headings}", field.name()),
            });
            page.line(format!("Columns read: {}", join(used, "; ")));
        }
        if !unused.is_empty() {
            page.line(format!("Columns left: {}", join(unused, ", ")));
        }
        self.warnings.iter().for_each(|doubt| page.line(format!("Warning: {doubt}.")));
        if self.free_texts == 0 {
            let but = if self.warnings.is_empty() { "" } else { ", but mind the warnings" };
            page.line(format!("It has no faults{but}."))
        } else {
            self.write_unplayed(page)
        }
        if self.has_wordings {
            page.toned(Tone::Faint, "`set show` says how each card's own words are played.");
        }
    }
}

impl Report for SetExport<'_> {
    fn write(&self, page: &mut Page) {
        page.verbatim(&self.toml);
    }
}

impl Report for SetReport<'_> {
    fn write(&self, page: &mut Page) {
        page.toned(Tone::Title, summary(self.set));
        page.blank();
        page.grid(rite_grid(&self.set.rites));
        if !self.set.ingredients.is_empty() {
            page.blank();
            page.grid(ingredient_grid("Ingredient~", &self.set.ingredients));
        }
        let unplayed = self.set.cards().filter(|card| !self.set.free_text(*card).is_empty());
        let unplayed = listed(first_few(unplayed.map(|card| self.set.name_of(card)), 12), "and");
        if !unplayed.is_empty() && self.set.has_wordings() {
            page.blank();
            page.toned(
                Tone::Notice,
                format!("Printed, and not played: {unplayed}. `set check` says why."),
            );
        }
        if self.set.has_new_phrases() && !self.set.glossary().is_empty() {
            page.blank();
            let mut words = Grid::new(&["Word", "Means~"]);
            self.set
                .glossary()
                .into_iter()
                .for_each(|(word, means)| words.row([word, means].map(str::to_owned)));
            page.grid(words);
        }
    }
}
