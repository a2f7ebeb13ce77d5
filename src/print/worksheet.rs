//! A form on which a player makes a character: a line for each card, beside things to ask oneself.

use super::draw::Typeface::{Body, Label, Title};
use super::draw::{Area, Canvas, Colour, Pen};
use super::leaflet::{FOOT, HEAD, Leaflet, MARGIN, entry, head_and_foot};
use super::press::Press;
use crate::base::text::counted;

const LINES_A_PAGE: u32 = 25;
const ASIDE: f32 = 60.0;
const RULE: Pen = Pen::Line(Colour::GREY, 0.15);

type Prompts = (&'static str, &'static [(&'static str, &'static str)]);

const WHITE: Prompts = (
    "White: what keeps you human",
    &[
        ("A skill.", " What do the neighbours ask you to do for them?"),
        ("A memory.", " Which day would you live again?"),
        ("A hope.", " What are you saving up for?"),
        ("A person.", " Who would notice first if you were gone?"),
        ("A possession.", " What would you carry out of a fire?"),
        ("Your body.", " Good knees? A steady hand? Your mother's nose?"),
        ("Yourself.", " A name, a shadow, a laugh, a night's sleep."),
    ],
);
const RED: Prompts = (
    "Red: what the craft gave you",
    &[
        ("Lore.", " What do you know about this town that you should not?"),
        ("A gift.", " What about you is no longer natural?"),
        ("A spell.", " What can you make happen, and how is it done?"),
        ("A contact.", " Who, or what, owes you a favour?"),
    ],
);
const CHOOSING: Prompts = (
    "How many of each?",
    &[
        ("A white", " rolls one die, and holds up the town. Lose your last and you are Other."),
        (
            "A red",
            " rolls three, and adds a die to the danger pool: now, and each time it is used.",
        ),
    ],
);

impl Press<'_> {
    pub fn worksheet(&mut self, town: Option<&str>, hand: u32) {
        let cards = counted(hand, "card");
        let heading = Leaflet {
            title: "Making a character".to_owned(),
            subtitle: town.map(|town| format!("{town} · ")).unwrap_or_default()
                + &format!("You have {cards}, at least one of them white. The mix is yours."),
            ..Leaflet::default()
        };
        let (paper, theme) = (self.paper.area(), self.theme);
        let page = paper.inset(MARGIN);
        let body =
            Area::between((page.x, page.y + HEAD + 13.0), (page.right(), page.bottom() - 7.0));
        for first in (1..=hand).step_by(LINES_A_PAGE as usize) {
            self.page(|canvas| {
                head_and_foot(canvas, &heading, theme, paper, FOOT);
                names(canvas, page.part(0.0, HEAD - 3.0, page.width, 12.0));
                let (left, right) = (body.width - ASIDE - 7.0, body.width - ASIDE);
                let foot = body.part(0.0, body.height - 25.0, body.width, 25.0);
                let last = hand.min(first.saturating_add(LINES_A_PAGE - 1));
                lines(canvas, body.part(0.0, 0.0, left, body.height - 28.0), first..=last);
                prompts(canvas, theme.accent(), body.part(right, 0.0, ASIDE, body.height - 28.0));
                given_up(canvas, foot);
            });
        }
    }
}

fn names(canvas: &mut Canvas<'_>, row: Area) {
    for (words, left, width) in [("Character", 0.0, 68.0), ("Played by", 74.0, 41.0)] {
        let blank = row.part(left, 0.0, width, 8.5);
        canvas.draw(RULE, |path| {
            path.line((blank.x, blank.bottom()), (blank.right(), blank.bottom()))
        });
        canvas.write(words, Label.at(7.0), Colour::GREY, row.part(left, 8.8, width, 3.2));
    }
    let mark = Area::new(row.right() - 13.0, row.y - 0.5, 13.0, 13.0);
    canvas.draw(RULE, |path| path.rounded(mark, 1.0));
    let words = "Your mark, for the backs of your white cards";
    let beside = row.part(row.width - ASIDE, 0.0, ASIDE - 15.0, row.height);
    canvas.write(words, Label.at(7.0).right(), Colour::GREY, beside);
}

fn lines(canvas: &mut Canvas<'_>, area: Area, numbers: std::ops::RangeInclusive<u32>) {
    let step = (area.height - 4.0) / LINES_A_PAGE as f32;
    let boxes = [("white", 8.0, Colour::BLACK), ("red", 15.5, Colour::RED)];
    for (word, left, colour) in boxes {
        canvas.write(word, Label.at(6.5).centred(), colour, area.part(left - 2.5, 2.0, 9.0, 3.0));
    }
    for (row, number) in numbers.enumerate() {
        let foot = area.y + 4.0 + (row + 1) as f32 * step;
        let place = Area::new(area.x, foot - 4.2, 6.5, 4.0);
        canvas.write(number.to_string(), Label.at(7.5).right(), Colour::GREY, place);
        for (_, left, colour) in boxes {
            let square = Area::new(area.x + left, foot - 4.2, 4.0, 4.0);
            canvas.draw(Pen::Line(colour, 0.2), |path| path.rounded(square, 0.5));
        }
        canvas.draw(RULE, |path| path.line((area.x + 22.0, foot), (area.right(), foot)));
    }
}

fn prompts(canvas: &mut Canvas<'_>, accent: Colour, area: Area) {
    let mut y = area.y + 3.0;
    for (heading, prompts) in [WHITE, RED, CHOOSING] {
        let block = canvas.fit(heading, Title.at(10.0), area);
        canvas.place(&block, accent, (area.x, y));
        y += block.height + 1.8;
        canvas.draw(RULE, |path| path.line((area.x, y - 1.5), (area.right(), y - 1.5)));
        for (lead, question) in prompts {
            let block = canvas.fit(entry(None, lead, question), Body.at(9.5), area);
            canvas.place(&block, Colour::BLACK, (area.x, y));
            y += block.height + 1.7;
        }
        y += 4.0;
    }
}

fn given_up(canvas: &mut Canvas<'_>, area: Area) {
    let words = " Read your whites again. Anything human that is not there, you have traded away. \
                 What is missing, and who has it now?";
    canvas.write(
        entry(None, "What you gave up.", words),
        Body.at(9.5),
        Colour::BLACK,
        Area { height: 9.0, ..area },
    );
    canvas.draw(RULE, |path| {
        for down in [16.0, 24.0] {
            path.line((area.x, area.y + down), (area.right(), area.y + down));
        }
    });
}
