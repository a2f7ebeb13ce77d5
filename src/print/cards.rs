//! The faces and backs of Rites and Ingredients.

use super::canvas::{Canvas, Ink, Pen, Spot};
use super::fonts::Typeface::{Body, Italic, Label, Title};
use super::geometry::{Area, Lattice};
use super::press::{Cutout, Press};
use crate::base::text::shortened;
use crate::card_game::{Ingredient, Rite};

/// Clear of a cut that is a little off.
const BORDER: f32 = 3.0;
/// Down the left edge, which is all that a fanned hand shows.
const SPINE: f32 = 10.5;

pub enum Face<'a> {
    /// With the number of its pack, if it is in one.
    Rite(&'a Rite, Option<u32>),
    Ingredient(&'a Ingredient),
}

impl Press<'_> {
    pub fn cards(&mut self, faces: &[Face<'_>], notes: &[String]) {
        self.cutouts(faces, notes);
    }
}

impl Cutout for Face<'_> {
    const LATTICE: Lattice = Lattice { columns: 3, rows: 3, width: 63.0, height: 88.0 };

    fn front(&self, canvas: &mut Canvas<'_, '_>, area: Area) {
        match self {
            Self::Rite(rite, pack) => rite_face(canvas, area.inset(BORDER), rite, *pack),
            Self::Ingredient(card) => ingredient_face(canvas, area.inset(BORDER), card),
        }
    }

    /// The same for every Rite, and with no frame to show a printer's drift.
    fn back(&self, canvas: &mut Canvas<'_, '_>, area: Area) {
        let (x, y) = area.centre();
        let kind = if let Self::Rite(..) = self {
            canvas.sigil("Coven", Ink::Black, (x, y), 20.0);
            "R I T E"
        } else {
            canvas.cauldron(Ink::Black, (x, y), 18.0);
            "I N G R E D I E N T"
        };
        canvas.write(
            "COVEN",
            Title.at(20.0).centred(),
            Ink::Black,
            area.part(0.0, 10.0, area.width, 10.0),
        );
        canvas.write(
            kind,
            Label.at(8.0).centred(),
            Ink::Grey,
            area.part(0.0, 68.0, area.width, 8.0),
        );
    }
}

fn rite_face(canvas: &mut Canvas<'_, '_>, frame: Area, rite: &Rite, pack: Option<u32>) {
    canvas.subject = format!("\"{}\"", shortened(&rite.name, 60));
    let main = frame.part(SPINE + 2.0, 0.0, frame.width - SPINE - 4.0, frame.height);
    canvas.draw(Pen::Line(Ink::Black, 0.35), |path| path.rounded(frame, 2.5));
    canvas.draw(Pen::Line(Ink::Black, 0.15), |path| {
        path.line((frame.x + SPINE, frame.y), (frame.x + SPINE, frame.bottom()));
        path.line((frame.x, frame.y + 20.5), (frame.right(), frame.y + 20.5));
    });
    canvas.write(&rite.name, Title.at(11.5), Ink::Black, main.part(0.0, 1.5, main.width, 12.5));
    let kind = [rite.rarity.word().to_owned(), rite.type_line()]
        .into_iter()
        .filter(|part| !part.is_empty());
    canvas.write(
        &kind.collect::<Vec<_>>().join(" · "),
        Label.at(7.5),
        Ink::Black,
        main.part(0.0, 14.5, main.width, 5.5),
    );
    canvas.moon(rite.rarity, (frame.x + SPINE / 2.0, frame.y + 5.6), 3.3);
    canvas.write(
        &rite.points.to_string(),
        Title.at(19.0).centred(),
        Ink::Black,
        frame.part(0.5, 10.6, SPINE - 1.0, 9.0),
    );
    canvas.write_upward(
        &rite.name,
        Title.at(9.0).centred(),
        Ink::Black,
        frame.part(1.0, 22.0, SPINE - 2.0, frame.height - 24.0),
    );

    let body = main.part(0.0, 22.0, main.width, frame.height - 26.5);
    if let Some((centre, radius)) = texts(canvas, body, &rite.rules_text(), &rite.flavour) {
        canvas.sigil(&rite.name, Ink::Grey, centre, radius);
    }
    let foot = pack.map_or("Rite".to_owned(), |pack| format!("Rite · pack {pack}"));
    canvas.write(
        &foot,
        Label.at(5.5).centred(),
        Ink::Grey,
        main.part(0.0, frame.height - 4.0, main.width, 3.0),
    );
}

/// A heavy frame with cut corners and a shaded head, as unlike a Rite as black and white allow.
fn ingredient_face(canvas: &mut Canvas<'_, '_>, frame: Area, card: &Ingredient) {
    canvas.subject = format!("\"{}\"", shortened(&card.name, 60));
    let (left, top, right, bottom, corner) = (frame.x, frame.y, frame.right(), frame.bottom(), 4.0);
    let head =
        [(left, top + corner), (left + corner, top), (right - corner, top), (right, top + corner)];
    let foot = [
        (right, bottom - corner),
        (right - corner, bottom),
        (left + corner, bottom),
        (left, bottom - corner),
    ];
    canvas
        .draw(Pen::Fill(Ink::Pale), |path| path.rectangle(frame.part(0.0, 15.0, frame.width, 5.5)));
    canvas.draw(Pen::Line(Ink::Black, 0.9), |path| path.polygon(head.into_iter().chain(foot)));
    canvas.write(
        &card.name,
        Title.at(11.5),
        Ink::Black,
        frame.part(13.0, 1.8, frame.width - 16.0, 12.5),
    );
    canvas.moon(card.rarity, (left + 7.0, top + 8.0), 3.3);
    canvas.write(
        &format!("{} Ingredient", card.rarity),
        Label.at(7.5).centred(),
        Ink::Black,
        frame.part(0.0, 15.0, frame.width, 5.5),
    );
    let body = frame.part(4.0, 22.0, frame.width - 8.0, frame.height - 26.5);
    if let Some((centre, radius)) = texts(canvas, body, &card.rules_text(), &card.flavour) {
        canvas.cauldron(Ink::Grey, centre, radius);
    }
}

/// Sets the rules above the flavour at the foot of `body`, and gives the circle left for a
/// drawing, if the words leave one.
fn texts(
    canvas: &mut Canvas<'_, '_>,
    body: Area,
    rules: &str,
    flavour: &str,
) -> Option<(Spot, f32)> {
    let style = if rules.chars().count() > 140 { Body.at(9.0) } else { Body.at(9.0).centred() };
    let mut fit = |flavour: &str| {
        let flavour = canvas.fit(flavour, Italic.at(7.0).centred(), Area { height: 14.0, ..body });
        let above = body.height - flavour.height - if flavour.text.is_empty() { 0.0 } else { 2.0 };
        (canvas.fit(rules, style, Area { height: above, ..body }), flavour, above)
    };
    // The flavour gives way before the rules do.
    let crowded = !flavour.is_empty() && fit(flavour).0.cut;
    let (rules, flavour, above) = fit(if crowded { "…" } else { flavour });
    if crowded {
        canvas.cut.insert(canvas.subject.clone());
    }
    // Short rules keep a space of their own, so that most cards' drawings line up.
    let space = rules.height.max(16.0).min(above);
    let radius = ((above - space - 2.0) / 2.0).min(14.0);
    let drawn = radius >= 7.0;
    let rules_top = if drawn {
        above - space + (space - rules.height) / 2.0
    } else {
        (above - rules.height) / 2.0
    };
    canvas.place(&rules, Ink::Black, (body.x, body.y + rules_top));
    canvas.place(&flavour, Ink::Black, (body.x, body.bottom() - flavour.height));
    drawn.then(|| ((body.centre().0, body.y + (above - space) / 2.0 + 0.5), radius))
}
