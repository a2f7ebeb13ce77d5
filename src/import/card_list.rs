//! A set from a spreadsheet.

use super::headers::{plain, whole_number};
use super::mapping::{FIELDS, Mapping, rarity};
use super::rows::{Row, find_table, widest_row};
use super::{MOST_FAULTS, Remark, faulty};
use crate::base::names::fold;
use crate::base::text::{counted, first_few, join, listed, shortened};
use crate::base::words::quoted;
use crate::base::{Faults, Result, limits};
use crate::card_game::{Ingredient, Rarity, Rite, Set, Type};
use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

/// Rows with one name are one design.
struct Design {
    line: usize,
    copies: u32,
    /// Of rows that differ, the greatest by [`Card::rank`]: the order of rows must not matter.
    card: Card,
    differs: bool,
}

enum Card {
    Rite(Rite),
    Ingredient(Ingredient),
}

impl Card {
    fn rank(&self) -> impl Ord + use<> {
        let (rarity, name, points, texts) = match self {
            Self::Rite(rite) => (
                rite.rarity,
                &rite.name,
                rite.points,
                [rite.rules_text(), rite.type_line(), rite.flavour.clone()],
            ),
            Self::Ingredient(card) => (
                card.rarity,
                &card.name,
                0,
                [card.rules_text(), String::new(), card.flavour.clone()],
            ),
        };
        std::cmp::Reverse((rarity, std::cmp::Reverse((points, texts)), name.clone()))
    }
}

#[derive(Default)]
struct Reader {
    columns: HashMap<&'static str, usize>,
    name: String,
    designs: BTreeMap<(bool, String), Design>,
    unknown_rarities: BTreeMap<String, usize>,
    /// Things done to many rows alike, with the lines of those rows.
    notes: BTreeMap<String, Vec<usize>>,
    warnings: Vec<Remark>,
    faults: Vec<Remark>,
}

/// The set, and what its owner should know about how it was read.
pub fn read(text: &str, mapping: &Mapping) -> Result<(Set, Vec<Remark>)> {
    let has_both = |row: &Row| mapping.column(row, "name").and(mapping.column(row, "rarity"));
    let Some(table) = find_table(text, has_both) else {
        let header = widest_row(text);
        let field = if mapping.column(&header, "name").is_none() { "name" } else { "rarity" };
        return Err(no_column(field, &header));
    };
    if let Some((field, _)) =
        mapping.columns.iter().find(|(field, _)| mapping.column(&table.header, field).is_none())
    {
        return Err(no_column(field, &table.header));
    }
    let columns = FIELDS
        .iter()
        .filter_map(|(field, _)| Some((*field, mapping.column(&table.header, field)?)));
    let mut reader = Reader { columns: columns.collect(), ..Reader::default() };
    if reader.columns.get("effects") == reader.columns.get("text") {
        reader.columns.remove("effects");
    }
    for row in table.rows {
        let fault = match row {
            Ok(row) if row.repeats(&table.header) => None,
            Ok(row) => {
                let fits = row.fits_under(&table.header).map_err(|error| {
                    format!("{error}; put quotes round a text with a separator in it")
                });
                let read = fits.and_then(|()| reader.read_row(&row, mapping));
                read.err().map(|fault| Remark::at(row.line, fault))
            }
            Err(unclosed) => Some(Remark { line: None, message: unclosed.message }),
        };
        reader.faults.extend(fault);
        limits::DESIGNS.check(reader.designs.len())?;
        if reader.faults.len() >= MOST_FAULTS {
            break;
        }
    }
    reader.finish()
}

fn no_column(field: &str, header: &Row) -> crate::base::Error {
    let headings =
        header.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| shortened(cell, 30));
    let headings = listed(first_few(headings, 20), "and");
    let seen = if headings.is_empty() {
        "it is empty".to_owned()
    } else {
        format!("its headings are {headings}")
    };
    error!(
        BadFile,
        "it has no {field} column: {seen}", "Say which it is with: --column {field}=HEADING"
    )
}

impl Reader {
    fn cell<'a>(&self, row: &'a Row, field: &str) -> &'a str {
        row.cell(self.columns.get(field).copied())
    }

    fn note(&mut self, row: &Row, note: String) {
        self.notes.entry(note).or_default().push(row.line);
    }

    fn read_row(&mut self, row: &Row, mapping: &Mapping) -> Result<(), String> {
        let (name, written) =
            (join(self.cell(row, "name").split_whitespace(), " "), self.cell(row, "rarity"));
        if name.is_empty() || written.is_empty() {
            let lacks = if name.is_empty() { "name" } else { "rarity" };
            match self.warnings.len() {
                ..MOST_FAULTS => self
                    .warnings
                    .push(Remark::at(row.line, format!("skipped, as it has no {lacks}"))),
                _ => self.note(row, "skipped too, for want of a name or a rarity".to_owned()),
            }
            return Ok(());
        }
        let rarity = match (mapping.rarities.get(&fold(written)), rarity(written)) {
            (Some(None), _) => return Ok(()),
            (Some(Some(rarity)), _) => *rarity,
            (None, Some(rarity)) => {
                if ["mythic", "legendary"].iter().any(|word| fold(written).starts_with(word)) {
                    self.note(row, format!("{} is read as Unique", fold(written)));
                }
                rarity
            }
            (None, None) => {
                if self.unknown_rarities.len() < MOST_FAULTS {
                    let known = self
                        .unknown_rarities
                        .keys()
                        .find(|known| fold(known) == fold(written))
                        .cloned();
                    *self
                        .unknown_rarities
                        .entry(known.unwrap_or(written.to_owned()))
                        .or_default() += 1;
                }
                return Ok(());
            }
        };
        self.name = self.name.as_str().max(self.cell(row, "set")).to_owned();
        let copies = match self.cell(row, "copies") {
            "" => 1,
            cell => whole_number(cell.trim_matches(['x', 'X', '×']))
                .ok_or(format!("\"{cell}\" is not a number of copies"))?,
        };
        let key = name.to_lowercase();
        let card = self.read_card(row, name, rarity)?;
        let key = (matches!(card, Card::Ingredient(_)), key);
        let Some(design) = self.designs.get_mut(&key) else {
            self.designs.insert(key, Design { line: row.line, copies, card, differs: false });
            return Ok(());
        };
        design.copies = design.copies.saturating_add(copies);
        design.differs |= card.rank() != design.card.rank();
        if card.rank() > design.card.rank() {
            (design.card, design.line) = (card, row.line);
        }
        Ok(())
    }

    fn read_card(&mut self, row: &Row, name: String, rarity: Rarity) -> Result<Card, String> {
        let (mut text, flavour) =
            (self.cell(row, "text").to_owned(), self.cell(row, "flavour").to_owned());
        let (kind, types) = (self.cell(row, "kind"), self.cell(row, "types"));
        let is_ingredient = match plain(kind).as_str() {
            "ingredient" | "ingredients" => true,
            "rite" | "rites" => false,
            "" => plain(types) == "ingredient",
            _ => return Err(format!("the kind \"{kind}\" is neither rite nor ingredient")),
        };
        let misplaced: &[&str] =
            if is_ingredient { &["effects"] } else { &["bonuses", "restrictions"] };
        for field in misplaced {
            let fault = format!("this kind of card has no {field}");
            self.keep_as_text(row, field, &mut text, fault)?;
        }
        if is_ingredient {
            let (bonuses, restrictions) = (
                self.phrases(row, "bonuses", &mut text)?,
                self.phrases(row, "restrictions", &mut text)?,
            );
            return Ok(Card::Ingredient(Ingredient {
                bonuses,
                restrictions,
                text,
                flavour,
                ..Ingredient::blank(name, rarity)
            }));
        }
        let effects = self.phrases(row, "effects", &mut text)?;
        let types = types.split(Type::SEPARATORS).map(str::trim).filter(|kind| !kind.is_empty());
        let types = types.map(|kind| Type::from(kind.to_owned())).collect();
        Ok(Card::Rite(Rite {
            types,
            points: self.points(row)?,
            effects,
            text,
            flavour,
            ..Rite::blank(name, rarity)
        }))
    }

    fn points(&mut self, row: &Row) -> Result<u32, String> {
        let cell = self.cell(row, "points");
        let figure = cell.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ' || c == '.');
        let unit = plain(cell.get(figure.len()..).unwrap_or_default());
        let is_figure = ["", "pt", "pts", "point", "points", "rp", "vp"].contains(&unit.as_str())
            && figure.contains(char::is_numeric)
            && !figure.contains(|c: char| c.is_alphabetic() && c != 'E' && c != 'e');
        if is_figure {
            let fault = || format!("\"{cell}\" is not a whole number of points, from 0 up");
            return whole_number(figure).ok_or_else(fault);
        }
        if !cell.is_empty() {
            self.note(row, "points that are not a number count as 0".to_owned());
        }
        Ok(0)
    }

    fn phrases<T: FromStr<Err = String>>(
        &mut self,
        row: &Row,
        field: &str,
        text: &mut String,
    ) -> Result<Vec<T>, String> {
        let cell = self.cell(row, field);
        let phrases = cell.split([';', '\n']).map(str::trim).filter(|phrase| !phrase.is_empty());
        let read: Result<Vec<T>, String> = phrases.map(str::parse).collect();
        read.or_else(|fault| self.keep_as_text(row, field, text, fault).map(|()| Vec::new()))
    }

    /// A heading like Effects may be over the designer's own words. In a table that `set export`
    /// began, it is over ours, and anything else is the `fault`.
    fn keep_as_text(
        &mut self,
        row: &Row,
        field: &str,
        text: &mut String,
        fault: String,
    ) -> Result<(), String> {
        let cell = self.cell(row, field);
        if cell.is_empty() {
            return Ok(());
        }
        if self.columns.contains_key("set") {
            return Err(fault);
        }
        *text = format!("{text} {cell}").trim().to_owned();
        self.note(
            row,
            format!("{field} that are not in the vocabulary are printed, but not played"),
        );
        Ok(())
    }

    fn finish(mut self) -> Result<(Set, Vec<Remark>)> {
        let mut set = Set { name: self.name, ..Set::default() };
        let mut lines = HashMap::new();
        for Design { line, copies, card, differs } in self.designs.into_values() {
            let place = match card {
                Card::Rite(rite) => {
                    set.rites.push(Rite { copies, ..rite });
                    format!("rites.{}", set.rites.len() - 1)
                }
                Card::Ingredient(ingredient) => {
                    set.ingredients.push(Ingredient { copies, ..ingredient });
                    format!("ingredients.{}", set.ingredients.len() - 1)
                }
            };
            lines.insert(place, line);
            if differs && self.warnings.len() < MOST_FAULTS {
                self.warnings.push(Remark::at(
                    line,
                    "another row with this name differs; this one is used for all its copies",
                ));
            }
        }
        let mut faults = Faults::default();
        set.check("", &mut faults);
        let faults = faults
            .0
            .into_iter()
            .map(|fault| Remark { line: lines.get(&fault.place).copied(), message: fault.message });
        self.faults.extend(
            faults.filter(|fault| fault.line.is_some() || self.unknown_rarities.is_empty()),
        );
        if !self.unknown_rarities.is_empty() {
            let counts = self
                .unknown_rarities
                .iter()
                .map(|(value, rows)| format!("\"{value}\" ({})", counted(*rows, "row")));
            self.faults.push(Remark {
                line: None,
                message: format!("unknown rarity: {}", join(counts, ", ")),
            });
            let flags = join(
                self.unknown_rarities
                    .keys()
                    .map(|value| format!("--rarity {}", quoted(&format!("{value}=skip")))),
                " ",
            );
            return Err(faulty(self.faults).with_hint(format!(
                "Say what each is (unique, rare, uncommon, common or skip): {flags}"
            )));
        }
        if !self.faults.is_empty() {
            return Err(faulty(self.faults));
        }
        let notes = self.notes.into_iter().map(|(note, lines)| {
            let noun = if lines.len() == 1 { "line" } else { "lines" };
            format!("{note} ({noun} {})", listed(first_few(lines, 5), "and"))
        });
        self.warnings.extend(notes.map(|message| Remark { line: None, message }));
        Ok((set, self.warnings))
    }
}
