//! Draws a set's cards in a theme.

use super::design::{self, Design, Kind};
use super::layout::{BLED, ICON, INGREDIENT_ART, RITE_ART};
use super::pictures::{Pictures, fingerprint};
use super::words::{Face, mentions};
use super::{backs, ingredient, rite};
use crate::card_game::Set;
use crate::print::art::{Emblem, Emblems, Theme};
use crate::print::draw::{Area, Canvas, Drawing, Typesetter};
use sha2::{Digest, Sha256};
use std::collections::HashMap;

/// Without the letters that are taken for digits.
const MARK_CHARACTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub struct Faces<'s> {
    pub(in crate::print) set: &'s Set,
    pub theme: Theme,
    emblems: Emblems,
    pictures: Pictures,
    /// Of the types' own pictures, by the types' names.
    fingerprints: HashMap<String, Vec<u8>>,
}

fn art_window(design: &Design<'_>) -> Area {
    match design.kind {
        Kind::Rite => RITE_ART,
        Kind::Ingredient => INGREDIENT_ART,
    }
}

/// The start of a digest, in four characters.
fn mark(digest: &[u8]) -> String {
    let letters = digest.iter().filter_map(|byte| MARK_CHARACTERS.get(usize::from(byte % 32)));
    letters.take(4).copied().map(char::from).collect()
}

impl<'s> Faces<'s> {
    pub fn new(set: &'s Set, theme: Theme) -> Self {
        let (mut emblems, mut pictures) = (Emblems::of(set), Pictures::default());
        for Emblem { name, file, picture, .. } in &mut emblems.all {
            let owner = format!("the type {name}");
            *picture = file.as_ref().and_then(|file| pictures.get(&owner, file, ICON));
        }
        let own = |it: &Emblem| Some((it.name.clone(), fingerprint(it.file.as_ref()?)));
        let fingerprints = emblems.all.iter().filter_map(own).collect();
        Self { set, theme, emblems, pictures, fingerprints }
    }

    pub(in crate::print) fn emblems(&self) -> &[Emblem] {
        &self.emblems.all
    }

    /// Changes when anything on the card does, but for its number and the name of its set.
    pub fn digest(&self, design: &Design<'_>) -> [u8; 32] {
        let mut digest = Sha256::new();
        let mut add = |part: &[u8]| {
            digest.update((part.len() as u64).to_le_bytes());
            digest.update(part);
        };
        let Design { kind, name, rarity, points, rules, flavour, art, artist, .. } = design;
        // Two cells of a table give two lines, where one cell with the same sentences gives one.
        let rules = &rules.replace('\n', " ");
        let words = [kind.word(), name, rarity.word(), &points.to_string(), rules, flavour, artist];
        words.iter().for_each(|words| add(words.as_bytes()));
        add(&art.map(fingerprint).unwrap_or_default());
        let named = mentions(rules, &self.emblems).into_iter().map(|(.., emblem)| emblem);
        for emblem in self.types_of(design).into_iter().chain(named) {
            add(format!("{} {} {}", emblem.name, emblem.icon.name, emblem.repeat).as_bytes());
            add(&emblem.colour.0);
            add(self.fingerprints.get(&emblem.name).map_or(&[], Vec::as_slice));
        }
        digest.finalize().into()
    }

    /// A mark for several cards together, which changes if anything about their faces does.
    pub(in crate::print) fn mark_of_sheet(&self, designs: &[&Design<'_>]) -> String {
        let mut digest = Sha256::new_with_prefix(format!("{:?} {}", self.theme, self.set.name));
        for design in designs {
            digest.update(format!("{}/{}", design.number, design.among));
            digest.update(self.digest(design));
        }
        mark(&digest.finalize())
    }

    /// Changes when the backs do.
    pub fn mark_of_backs(&self) -> String {
        let own = design::file(&self.set.back).map(fingerprint).unwrap_or_default();
        mark(&Sha256::new_with_prefix(format!("{:?}", self.theme)).chain_update(own).finalize())
    }

    fn types_of(&self, design: &Design<'_>) -> Vec<&Emblem> {
        design.types.iter().filter_map(|kind| Some(self.emblems.find(kind)?.1)).collect()
    }

    /// Reads the art of several designs at once.
    pub(in crate::print) fn prepare<'d>(&mut self, designs: impl Iterator<Item = &'d Design<'d>>) {
        self.pictures.read_ahead(designs.filter_map(|it| Some((it.art?, art_window(it)))));
    }

    /// Frees the art that has been read.
    pub(in crate::print) fn forget(&mut self) {
        self.pictures.forget();
    }

    pub(in crate::print) fn front(
        &mut self,
        setter: &mut Typesetter,
        design: &Design<'_>,
    ) -> Drawing {
        let (mut canvas, subject) = (Canvas::new(setter), design.subject());
        let art = design.art.and_then(|file| self.pictures.get(&subject, file, art_window(design)));
        canvas.subject = subject;
        let face = Face {
            design,
            theme: self.theme,
            set_name: &self.set.name,
            mark: mark(&self.digest(design)),
            types: self.types_of(design),
            emblems: &self.emblems,
            art,
        };
        match design.kind {
            Kind::Rite => rite::draw(&mut canvas, &face),
            Kind::Ingredient => ingredient::draw(&mut canvas, &face),
        }
        canvas.drawing
    }

    /// To lay over a Rite's front.
    pub(in crate::print) fn pack_number(
        &self,
        setter: &mut Typesetter,
        design: &Design<'_>,
        pack: u32,
    ) -> Drawing {
        let mut canvas = Canvas::new(setter);
        rite::pack_number(&mut canvas, self.theme, &self.types_of(design), pack);
        canvas.drawing
    }

    pub(in crate::print) fn back(&mut self, setter: &mut Typesetter, kind: Kind) -> Drawing {
        let own = design::file(&self.set.back);
        let own = own.and_then(|file| self.pictures.get("the cards' back", file, BLED));
        let mut canvas = Canvas::new(setter);
        backs::draw(&mut canvas, self.theme, kind, own.as_ref());
        canvas.drawing
    }

    pub fn warnings(&self) -> Vec<String> {
        self.emblems.warnings.iter().cloned().chain(self.pictures.warnings()).collect()
    }
}
