//! A designer's pictures, and the drawn ones, as they come out in images.

use crate::harness::{Folder, has, sample};
use crate::printing::Pdf;
use std::io::Cursor;

pub const RED: [u8; 4] = [220, 20, 20, 255];
const BLUE: [u8; 4] = [20, 20, 220, 255];
/// In the middle of a Rite's art, as shares of the image.
const IN_ART: (f32, f32) = (0.6, 0.25);

pub struct Image {
    pub width: usize,
    pub height: usize,
    pub dpi: u32,
    pixels: Vec<u8>,
}

impl Image {
    pub fn read(folder: &Folder, name: &str) -> Self {
        let bytes = std::fs::read(folder.path(name)).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb, "there is no transparency");
        let dpi = (f64::from(reader.info().pixel_dims.unwrap().xppu) * 0.0254).round() as u32;
        Self { width: frame.width as usize, height: frame.height as usize, dpi, pixels }
    }

    /// The first card of a set, exported without bleed.
    fn of(folder: &Folder, flags: &str) -> Self {
        let reply = folder.json(&format!("export images {flags} --shop none -o out --force"));
        Self::read(folder, reply["files"][0].as_str().unwrap())
    }

    /// So far across and down, from 0 to 1.
    pub fn at(&self, across: f32, down: f32) -> [u8; 3] {
        let x = (across * (self.width - 1) as f32) as usize;
        let y = (down * (self.height - 1) as f32) as usize;
        self.pixels.as_chunks().0[y * self.width + x]
    }

    #[track_caller]
    fn shows(&self, (across, down): (f32, f32), colour: [u8; 4]) {
        let found = self.at(across, down);
        assert!(
            (0..3).all(|at| found[at].abs_diff(colour[at]) < 12),
            "{found:?} at {across}, {down}"
        );
    }

    pub fn corners(&self) -> [[u8; 3]; 4] {
        [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| self.at(x, y))
    }

    /// Left, top, right and bottom.
    pub fn differs_within(&self, other: &Self) -> [usize; 4] {
        let mut edges = [usize::MAX, usize::MAX, 0, 0];
        let rows = self.pixels.chunks(3 * self.width).zip(other.pixels.chunks(3 * self.width));
        for (y, (mine, theirs)) in rows.enumerate().filter(|(_, (mine, theirs))| mine != theirs) {
            let differs = |at: &usize| mine[*at] != theirs[*at];
            let (first, last) = ((0..mine.len()).find(differs), (0..mine.len()).rfind(differs));
            let [left, top, right, _] = edges;
            edges = [left.min(first.unwrap() / 3), top.min(y), right.max(last.unwrap() / 3), y];
        }
        edges
    }

    /// The pixels from one corner to another, given as for [`Self::at`].
    fn patch(&self, (left, top): (f32, f32), (right, bottom): (f32, f32)) -> Vec<[u8; 3]> {
        let steps =
            |from: f32, to: f32| (0..30).map(move |step| from + (to - from) * step as f32 / 30.0);
        steps(top, bottom).flat_map(|y| steps(left, right).map(move |x| self.at(x, y))).collect()
    }
}

fn png_of(width: u32, height: u32, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

pub fn plain_png(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    png_of(width, height, &colour.repeat((width * height) as usize))
}

/// Red on the left and blue on the right, with a camera's note of how it was held.
fn photograph(orientation: u8) -> Vec<u8> {
    let row = [RED.repeat(40), BLUE.repeat(40)].concat();
    let note =
        [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0".as_slice(), &[orientation], &[0; 7]];
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    encoder.add_exif_metadata(&note.concat()).unwrap();
    encoder.encode(&row.repeat(60), 80, 60, jpeg_encoder::ColorType::Rgba).unwrap();
    bytes
}

fn with_art(file: &str, bytes: &[u8]) -> Folder {
    let folder = Folder::new();
    folder.write("my/set.csv", format!("name,rarity,art,artist\nOwl,C,art/{file},R. Okafor"));
    folder.write(&format!("my/art/{file}"), bytes);
    folder
}

#[test]
fn art_is_found_from_the_sets_folder_and_runs_into_the_bleed() {
    let folder = with_art("owl.png", &plain_png(700, 600, RED));
    assert_eq!(folder.run("export images --set my/set.csv -o out").err, "");
    let image = Image::read(&folder, "out/rite-owl.png");
    image.shows(IN_ART, RED);
    image.shows((1.0, 0.0), RED);
}

#[test]
fn art_of_any_shape_is_cropped_about_its_middle_to_fill() {
    let wide = [BLUE.repeat(400), RED.repeat(100), BLUE.repeat(400)].concat().repeat(50);
    let tall = [BLUE.repeat(50 * 400), RED.repeat(50 * 100), BLUE.repeat(50 * 400)].concat();
    for png in [png_of(900, 50, &wide), png_of(50, 900, &tall), plain_png(1, 1, RED)] {
        let image = Image::of(&with_art("odd.png", &png), "--set my/set.csv");
        for corner in [(0.22, 0.0), (1.0, 0.0), (0.22, 0.47), (1.0, 0.47)] {
            image.shows(corner, RED);
        }
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let (left, right, top, bottom) = ((0.3, 0.22), (0.95, 0.22), (0.62, 0.03), (0.62, 0.44));
    for (orientation, red, blue) in
        [(1, left, right), (3, right, left), (6, top, bottom), (8, bottom, top)]
    {
        let image = Image::of(&with_art("owl.jpg", &photograph(orientation)), "--set my/set.csv");
        image.shows(red, RED);
        image.shows(blue, BLUE);
    }
}

#[test]
fn a_bad_picture_is_a_warning_that_names_card_and_file_and_the_card_still_prints() {
    let (png, jpeg) = (plain_png(700, 600, RED), photograph(1));
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap());
    for (bytes, fault) in [
        (&png[..png.len() / 2], "damaged"),
        (&jpeg[..jpeg.len() - 60], "damaged"),
        (b"GIF89a", "not a PNG or JPEG"),
        (b"", "is empty"),
        (&huge, "64 megapixels"),
        (&jpeg, "too coarse"),
    ] {
        let folder = with_art("owl.pic", bytes);
        let warnings = folder.json("print set --set my/set.csv -o out.pdf")["warnings"].to_string();
        has(&warnings, &["Owl", "owl.pic", fault]);
        Pdf::read(&folder, "out.pdf").says(&["Owl"]);
    }
    let folder = with_art("owl.png", b"");
    std::fs::remove_file(folder.path("my/art/owl.png")).unwrap();
    has(
        &folder.run("export images --set my/set.csv -o out").err,
        &["Owl", "owl.png", "does not exist"],
    );
    assert!(folder.path("out/rite-owl.png").is_file());
}

#[test]
fn the_less_usual_kinds_of_png_and_jpeg_print() {
    let pngs = ["grey-16.png", "palette.png", "transparent.png"];
    for name in pngs.into_iter().chain(["cmyk.jpg", "grey.jpg", "progressive.jpg", "turned.jpg"]) {
        let folder = Folder::new();
        folder.write(name, sample(&format!("pictures/{name}")));
        let rite = "[[rites]]\nname = 'Owl'\nrarity = 'common'\ntypes = ['Tide']";
        folder.write("set.toml", format!("types.Tide.picture = '{name}'\n{rite}"));
        assert!(Pdf::printed(&folder, "set --set set.toml").images() > 0, "{name}");
    }
}

#[test]
fn a_pdf_holds_a_picture_once_however_often_it_is_printed_and_credits_the_artist() {
    let folder = Folder::new();
    folder.write("owl.png", plain_png(700, 600, RED));
    folder.write(
        "set.csv",
        "name,rarity,copies,art,artist\nOwl,C,12,owl.png,R. Okafor\nOwlet,C,3,owl.png,",
    );
    let pdf = Pdf::printed(&folder, "set --set set.csv --copies");
    assert_eq!((pdf.images(), pdf.text().matches("Art:R.Okafor").count()), (1, 12));
}

#[test]
fn a_set_chooses_its_back_and_its_types_looks() {
    let folder = Folder::new();
    folder.write("back.png", plain_png(840, 1140, BLUE));
    folder.write("silt.png", plain_png(90, 90, RED));
    let rite = "[[rites]]\nname = 'Mud'\nrarity = 'common'\ntypes = ['Silt']";
    let looks = "[types]\nsilt = { colour = '#102030', picture = 'silt.png' }";
    folder.write("set.toml", format!("back = 'back.png'\n{looks}\n{rite}"));
    let image = Image::of(&folder, "--set set.toml");
    image.shows((0.02, 0.5), [0x10, 0x20, 0x30, 255]);
    image.shows((0.123, 0.286), RED);
    Image::read(&folder, "out/back-rite.png").shows((0.0, 1.0), BLUE);

    let wrong = "[types]\nSilt = { colour = 'mauve', icon = 'spade' }\nSlit = {}";
    folder.write("set.toml", format!("{wrong}\n{rite}"));
    let warnings = folder.run("print set --set set.toml -o out.pdf").err;
    has(&warnings, &["mauve", "violet", "spade", "hourglass", "Slit"]);
}

#[test]
fn types_that_say_nothing_differ_on_the_edge_in_colour_and_without_it() {
    let folder = Folder::new();
    let types = ["Fire", "Flame", "Ember", "Zorp", "Quux"];
    folder.write(
        "set.csv",
        format!("name,rarity,types\n{}", types.map(|it| format!("{it},C,{it}")).join("\n")),
    );
    for (theme, from, to) in
        [("colour", (0.0, 0.5), (0.02, 0.6)), ("ink", (0.07, 0.24), (0.18, 0.33))]
    {
        folder.ok(&format!("export images --set set.csv --shop none --theme {theme} -o {theme}"));
        let read =
            |kind: &str| Image::read(&folder, &format!("{theme}/rite-{}.png", kind.to_lowercase()));
        let patches = std::collections::HashSet::from(types.map(|kind| read(kind).patch(from, to)));
        assert_eq!(patches.len(), types.len(), "{theme}");
    }
}

#[test]
fn a_common_has_no_moon_and_ink_has_no_colour() {
    let folder = Folder::new();
    for (card, has_moon) in [("\"Salt the Sill\"", false), ("\"Unpick a Year\"", true)] {
        let image = Image::of(&folder, &format!("{card} --theme ink"));
        let moon = image.patch((0.065, 0.15), (0.18, 0.225));
        assert_eq!(moon.iter().any(|pixel| *pixel != [255; 3]), has_moon, "{card}");
        assert!(image.patch((0.0, 0.0), (1.0, 1.0)).iter().all(|[r, g, b]| r == g && g == b));
    }
}
