//! Each type's colour and icon: what the set asks for, or else what suits its name.

use super::Theme;
use super::chance::Chance;
use super::figures::{Figure, ICONS, Palette};
use crate::base::names::{fold, words_of};
use crate::base::text::{listed, shortened};
use crate::card_game::{Look, Set, Type};
use crate::print::draw::{Area, Colour, Drawing, Pen, Picture};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// Each with the icons that take it unasked.
const COLOURS: [(&str, u32, &[&str]); 10] = [
    ("orange", 0xc8601f, &["flame"]),
    ("blue", 0x2f5fa8, &["eye"]),
    ("green", 0x35804a, &["leaf"]),
    ("violet", 0x6c3f9e, &["thorn", "star"]),
    ("rose", 0xb5335f, &["spool", "gem"]),
    ("teal", 0x17808a, &["wave", "feather"]),
    ("gold", 0xb07818, &["sun", "bell", "crown"]),
    ("red", 0xad2b27, &["drop"]),
    ("grey", 0x58657a, &["skull"]),
    ("brown", 0x7b5435, &["key", "hourglass"]),
];

/// Types that have a colour of their own, whatever their icon.
const COLOURED_THINGS: [(&str, &str); 4] = [
    ("blue", "frost ice snow winter rain dew"),
    ("gold", "honey wax amber hive bee sand"),
    ("grey", "fog mist smoke cloud"),
    ("green", "sap slime"),
];

pub struct Emblem {
    pub name: String,
    pub colour: Colour,
    pub icon: &'static Figure,
    /// How many types had the icon before this one. Later ones get a border round it.
    pub repeat: usize,
    /// The file that the set gives in place of an icon, and what was read from it.
    pub file: Option<PathBuf>,
    pub picture: Option<Arc<Picture>>,
}

pub struct Emblems {
    pub all: Vec<Emblem>,
    places: HashMap<Type, usize>,
    /// What the set asks for that cannot be done.
    pub warnings: Vec<String>,
}

/// How often each icon or colour has been given out, so that none is used twice while one is free.
struct Stock {
    taken: Vec<usize>,
}

impl Stock {
    /// Gives how often it had been taken before.
    fn take(&mut self, place: usize) -> usize {
        self.taken.get_mut(place).map_or(0, |taken| std::mem::replace(taken, *taken + 1))
    }

    fn free_and_most_like(&self, colour: usize) -> usize {
        let channels =
            |place: usize| COLOURS.get(place).map_or(0, |(_, hex, _)| *hex).to_be_bytes();
        let unlikeness = |place: usize| -> u32 {
            let pairs = channels(place).into_iter().zip(channels(colour));
            pairs.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
        };
        let places = 0..self.taken.len();
        places.min_by_key(|place| (self.taken.get(*place), unlikeness(*place))).unwrap_or(colour)
    }

    fn nearest_free(&self, preferred: usize) -> usize {
        let places = (0..self.taken.len()).map(|step| (preferred + step) % self.taken.len());
        places.min_by_key(|place| self.taken.get(*place)).unwrap_or(preferred)
    }
}

impl Emblems {
    pub fn of(set: &Set) -> Self {
        let looks: HashMap<Type, &Look> =
            set.looks.iter().map(|(name, look)| (name.clone().into(), look)).collect();
        let (types, mut warnings) = (by_frequency(set), Vec::new());
        let asked: Vec<Option<&Look>> =
            types.iter().map(|kind| looks.get(*kind).copied()).collect();
        let icons = icons(&types, &asked, &mut warnings);
        let colours = colours(&types, &asked, &icons, &mut warnings);
        let known: HashSet<&Type> = types.iter().copied().collect();
        let strays = set.looks.keys().filter(|name| !known.contains(&Type::from((*name).clone())));
        warnings.extend(strays.map(|name| format!("no Rite has the type {}", quoted(name))));

        let all = types.iter().zip(asked).zip(icons).zip(colours);
        let all = all.map(|(((kind, look), (icon, repeat)), colour)| {
            let file = look.and_then(|look| look.picture.as_ref()).map(PathBuf::from);
            Emblem { name: kind.to_string(), colour, icon, repeat, file, picture: None }
        });
        let places = types.iter().enumerate().map(|(at, kind)| ((*kind).clone(), at)).collect();
        Self { all: all.collect(), places, warnings }
    }

    /// With its place in `all`.
    pub fn find(&self, kind: &Type) -> Option<(usize, &Emblem)> {
        let place = *self.places.get(kind)?;
        Some((place, self.all.get(place)?))
    }

    /// The type that some words in a sentence name. In small letters they name one only if the set
    /// spells it so: "the tide turns" names none.
    pub fn spelt(&self, words: &str) -> Option<(usize, &Emblem)> {
        if words.starts_with(char::is_lowercase) {
            self.all.iter().enumerate().find(|(_, emblem)| emblem.name == words)
        } else {
            self.find(&words.to_owned().into())
        }
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 40))
}

/// By name, so that changing a card changes no type's look. But if there are more types than
/// icons, the commonest come first.
fn by_frequency(set: &Set) -> Vec<&Type> {
    let counts: HashMap<&Type, usize> = set.type_counts().into_iter().collect();
    let mut types = set.types();
    types.sort_by_cached_key(|kind| fold(kind.as_str()));
    if types.len() > ICONS.len() {
        types.sort_by_key(|kind| std::cmp::Reverse(counts.get(kind)));
    }
    types
}

/// Why a type should have an icon. The strongest is served first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Asked,
    /// Its name is among the icon's words, at this place: the first suit it best.
    Suited(usize),
    None,
}

fn icons(
    types: &[&Type],
    asked: &[Option<&Look>],
    warnings: &mut Vec<String>,
) -> Vec<(&'static Figure, usize)> {
    let requests = types.iter().zip(asked).enumerate().map(|(at, (kind, look))| {
        let typed = look.and_then(|look| look.icon.as_deref());
        let named = typed.and_then(|typed| ICONS.iter().position(|icon| icon.name == fold(typed)));
        if let (Some(typed), None) = (typed, named) {
            let (typed, kind) = (quoted(typed), quoted(kind.as_str()));
            let names = listed(ICONS.iter().map(|icon| icon.name), "or");
            warnings.push(format!("there is no icon {typed} for the type {kind}; choose {names}"));
        }
        let words = words_of(kind.as_str());
        let suits = |(place, icon): (usize, &Figure)| {
            Some((place, icon.words().position(|word| words.iter().any(|mine| mine == word))?))
        };
        let suited = ICONS.iter().enumerate().filter_map(suits);
        let claims = named.map(|place| (Claim::Asked, at, place)).into_iter();
        let claims = claims.chain(suited.map(|(place, word)| (Claim::Suited(word), at, place)));
        let any = (Claim::None, at, Chance::of(&words.concat()).below(ICONS.len()));
        Vec::from_iter(claims.chain([any]))
    });
    let mut requests: Vec<(Claim, usize, usize)> = requests.flatten().collect();
    requests.sort_unstable();
    let mut stock = Stock { taken: vec![0; ICONS.len()] };
    let mut given = vec![None; types.len()];
    for (claim, at, preferred) in requests {
        let place = if claim == Claim::Asked { preferred } else { stock.nearest_free(preferred) };
        let is_met = place == preferred || claim == Claim::None;
        if let Some(slot @ None) = given.get_mut(at).filter(|_| is_met) {
            *slot = ICONS.get(place).map(|icon| (icon, stock.take(place)));
        }
    }
    given.into_iter().flatten().collect()
}

fn colours(
    types: &[&Type],
    asked: &[Option<&Look>],
    icons: &[(&Figure, usize)],
    warnings: &mut Vec<String>,
) -> Vec<Colour> {
    let at =
        |place: usize| COLOURS.get(place).map_or(Colour::GREY, |(_, hex, _)| Colour::hex(*hex));
    let named = |name: &str| COLOURS.iter().position(|(known, ..)| *known == name);
    let mut stock = Stock { taken: vec![0; COLOURS.len()] };
    let mut chosen = Vec::new();
    for (kind, look) in types.iter().zip(asked) {
        let typed = look.and_then(|look| look.colour.as_deref());
        let word = fold(typed.unwrap_or(kind.as_str()))
            .replace("gray", "grey")
            .replace("purple", "violet");
        let place = named(&word).inspect(|place| _ = stock.take(*place));
        let colour = place.map(at).or(typed.and_then(|_| Colour::from_hex(&word)));
        if let (Some(typed), None) = (typed, colour) {
            let (typed, kind) = (quoted(typed), quoted(kind.as_str()));
            let names = listed(COLOURS.map(|(name, ..)| name), "or");
            warnings.push(format!(
                "{typed} is no colour for the type {kind}; write one like #2f5fa8, or {names}"
            ));
        }
        chosen.push(colour);
    }
    let own = types.iter().zip(icons).map(|(kind, (icon, _))| OwnColour::of(kind, icon));
    let mut wanting = Vec::from_iter(chosen.iter_mut().zip(own).filter(|(it, _)| it.is_none()));
    wanting.sort_by_key(|(_, own)| !own.is_by_name);
    // Each has its own colour if that is free, before any has one that is merely like it.
    for (colour, own) in &mut wanting {
        if stock.taken.get(own.place) == Some(&0) {
            stock.take(own.place);
            **colour = Some(at(own.place));
        }
    }
    for (colour, own) in wanting.into_iter().filter(|(it, _)| it.is_none()) {
        let place = stock.free_and_most_like(own.place);
        stock.take(place);
        *colour = Some(at(place));
    }
    chosen.into_iter().flatten().collect()
}

/// The colour that suits a type's name, or else its icon.
struct OwnColour {
    place: usize,
    is_by_name: bool,
}

impl OwnColour {
    fn of(kind: &Type, icon: &Figure) -> Self {
        let word = fold(kind.as_str());
        let thing =
            COLOURED_THINGS.iter().find(|(_, things)| things.split(' ').any(|it| it == word));
        let place = COLOURS.iter().position(|(name, _, icons)| match thing {
            Some((colour, _)) => name == colour,
            None => icons.contains(&icon.name),
        });
        Self { place: place.unwrap_or(0), is_by_name: thing.is_some() }
    }
}

impl Emblem {
    /// Dark enough for small print on paper.
    pub fn text_colour(&self, theme: Theme) -> Colour {
        if theme == Theme::Ink { Colour::BLACK } else { self.colour.at_most(0.36) }
    }

    pub fn draw(&self, drawing: &mut Drawing, colour: Colour, square: Area) {
        if let Some(picture) = &self.picture {
            return drawing.picture(picture, square);
        }
        let (side, (x, y)) = (square.width, square.centre());
        let (border, half) = (Pen::Line(colour, side * 0.07), side * 0.55);
        match self.repeat % 4 {
            0 => return self.icon.draw(drawing, Palette::Flat(colour, colour), square),
            1 => drawing.draw(border, |path| path.rounded(square, side * 0.08)),
            2 => drawing.draw(border, |path| {
                path.polygon([(x - half, y - half), (x + half, y - half)].into_iter().chain([
                    (x + half, y + half * 0.4),
                    (x, y + half * 1.1),
                    (x - half, y + half * 0.4),
                ]));
            }),
            _ => drawing.draw(border, |path| {
                path.line((x - half, y - half), (x + half, y - half));
                path.line((x - half, y + half), (x + half, y + half));
            }),
        }
        self.icon.draw(drawing, Palette::Flat(colour, colour), square.inset(side * 0.16));
    }
}

#[test]
fn of_two_types_that_suit_an_icon_the_nearer_gets_it() {
    let types = ["Salt", "Tide"].map(|name| Type::from(name.to_owned()));
    let given = icons(&Vec::from_iter(&types), &[None, None], &mut Vec::new());
    assert_eq!(Vec::from_iter(given.iter().map(|(icon, _)| icon.name == "wave")), [false, true]);
}

#[test]
fn a_type_whose_icon_is_taken_gets_the_next_that_suits_it() {
    let types = ["Fog", "Gull", "Wreck"].map(|name| Type::from(name.to_owned()));
    let given = icons(&Vec::from_iter(&types), &[None; 3], &mut Vec::new());
    assert_eq!(
        Vec::from_iter(given.iter().map(|(icon, _)| icon.name)),
        ["drop", "feather", "wave"]
    );
}

#[test]
fn a_type_whose_colour_is_taken_gets_one_like_it() {
    let icon = |name: &str| (ICONS.iter().find(|icon| icon.name == name).unwrap(), 0);
    let kind = Type::from("Any".to_owned());
    let given = |icons: &[_]| colours(&[&kind; 3], &[None; 3], icons, &mut Vec::new());
    let [teal, blue, green] = [0x17808a, 0x2f5fa8, 0x35804a].map(Colour::hex);
    assert_eq!(given(&["feather", "wave", "leaf"].map(icon)), [teal, blue, green]);
    assert_eq!(given(&["feather", "wave", "eye"].map(icon)), [teal, green, blue]);
}

#[test]
fn honey_and_fog_are_not_red_for_having_a_drop() {
    let drop = (ICONS.iter().find(|icon| icon.name == "drop").unwrap(), 0);
    let types = ["Honey", "Fog", "Blood"].map(|name| Type::from(name.to_owned()));
    let given = colours(&Vec::from_iter(&types), &[None; 3], &[drop; 3], &mut Vec::new());
    assert_eq!(given, [0xb07818, 0x58657a, 0xad2b27].map(Colour::hex));
}

#[test]
fn gold_goes_to_a_type_called_gold_before_a_golden_thing_and_to_that_before_a_crown() {
    let crown = (ICONS.iter().find(|icon| icon.name == "crown").unwrap(), 0);
    for names in [["Amber", "Gold"], ["Crown", "Honey"]] {
        let types = names.map(|name| Type::from(name.to_owned()));
        let given = colours(&Vec::from_iter(&types), &[None; 2], &[crown; 2], &mut Vec::new());
        assert_eq!(given, [0xc8601f, 0xb07818].map(Colour::hex));
    }
}
