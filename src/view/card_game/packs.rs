//! Boosters, written a pack at a time so that ten million take no more memory than one.

use super::sets::RiteFace;
use crate::base::text::{harmless, shortened};
use crate::card_game::{Deal, Pack, Rite, Set};
use crate::view::{json_text, spreadsheet};

use std::io::{self, Write};
use std::ops::RangeInclusive;
use unicode_width::UnicodeWidthStr;

/// Longer names push their own line out, and no other.
const WIDEST_NAME: usize = 36;

#[derive(Clone, Copy, PartialEq)]
pub enum PackFormat {
    List,
    Csv,
    Json,
}

/// The packs that were asked for, and who gets them.
pub struct Packs {
    pub set: Set,
    pub seed: String,
    pub deal: Deal,
    pub numbers: RangeInclusive<u32>,
    pub players: Vec<String>,
}

impl Packs {
    pub fn each(&self) -> impl Iterator<Item = (u32, Option<&str>, Pack)> {
        let player = |number: u32| self.players.get((number as usize - 1) / 2).map(String::as_str);
        self.numbers
            .clone()
            .filter_map(move |number| Some((number, player(number), self.deal.pack(number)?)))
    }

    /// JSON also gives the `warnings`, which it has no other way to tell.
    pub fn write(
        &self,
        format: PackFormat,
        warnings: &[String],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        // Each design is formatted once, however often it is dealt.
        let width =
            self.set.rites.iter().map(|rite| rite.name.width()).max().unwrap_or(0).min(WIDEST_NAME);
        let mut lines: Vec<Option<String>> = vec![None; self.set.rites.len()];
        let (seed, name) = (&self.seed, &self.set.name);
        match format {
            PackFormat::List => {
                writeln!(out, "{}", shortened(&format!("{name} · seed {seed}"), usize::MAX))?
            }
            PackFormat::Csv => writeln!(out, "pack,player,name,rarity,types,points,text")?,
            PackFormat::Json => {
                let (seed, name, warnings) =
                    (json_text(seed), json_text(name), json_text(&warnings));
                write!(out, r#"{{"seed":{seed},"set":{name},"warnings":{warnings},"packs":["#)?;
            }
        }
        let mut text = String::new();
        for (at, (number, player, pack)) in self.each().enumerate() {
            text.clear();
            let (head, before_each, between, tail) = frame(format, at == 0, number, player);
            text += &head;
            for (slot, id) in pack.into_iter().enumerate() {
                let line = lines
                    .get_mut(id.place())
                    .map(|line| line.get_or_insert_with(|| card(format, &self.set[id], width)));
                text.extend([
                    if slot == 0 { "" } else { between },
                    &before_each,
                    line.map_or("", |line| line),
                ]);
            }
            text += tail;
            out.write_all(text.as_bytes())?;
        }
        if format == PackFormat::Json { writeln!(out, "]}}") } else { Ok(()) }
    }
}

/// What goes before a pack, before each of its cards, between two of them, and after it.
fn frame(
    format: PackFormat,
    first: bool,
    number: u32,
    player: Option<&str>,
) -> (String, String, &'static str, &'static str) {
    match format {
        PackFormat::List => {
            let player =
                player.map(|player| format!(" · {}", harmless(player))).unwrap_or_default();
            (format!("\nPack {number}{player}\n"), "  ".to_owned(), "", "")
        }
        PackFormat::Csv => {
            let player = player.map(|player| spreadsheet::csv([[player]])).unwrap_or_default();
            (String::new(), format!("{number},{},", player.trim_end_matches('\n')), "", "")
        }
        PackFormat::Json => {
            let (comma, player) = (if first { "" } else { "," }, json_text(&player));
            (
                format!(r#"{comma}{{"number":{number},"player":{player},"cards":["#),
                String::new(),
                ",",
                "]}",
            )
        }
    }
}

fn card(format: PackFormat, rite: &Rite, width: usize) -> String {
    match format {
        PackFormat::List => {
            let (name, types) =
                (shortened(&rite.name, usize::MAX), shortened(&rite.type_line(), 20));
            let (gap, points) = (" ".repeat(width.saturating_sub(name.width())), rite.points);
            let line = format!(
                "{:<10}  {name}{gap}  {points:>2} {}  {types}",
                rite.rarity.label(),
                if points == 1 { "pt " } else { "pts" }
            );
            format!("{}\n", line.trim_end())
        }
        PackFormat::Csv => spreadsheet::csv([[
            rite.name.clone(),
            rite.rarity.word().to_lowercase(),
            rite.type_line(),
            rite.points.to_string(),
            rite.rules_text(),
        ]]),
        PackFormat::Json => json_text(&RiteFace::of(rite)),
    }
}
