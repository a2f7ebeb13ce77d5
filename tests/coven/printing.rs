//! PDFs, read back.

use crate::harness::{Folder, card_list, each, has};
use lopdf::Document;
use serde_json::Value;

const POINTS: f32 = 72.0 / 25.4;

pub struct Pdf(Document);

impl Pdf {
    pub fn read(folder: &Folder, name: &str) -> Self {
        Self(Document::load(folder.path(name)).unwrap())
    }

    pub fn printed(folder: &Folder, line: &str) -> Self {
        folder.ok(&format!("print {line} -o out.pdf --force"));
        Self::read(folder, "out.pdf")
    }

    pub fn pages(&self) -> u32 {
        self.0.get_pages().len() as u32
    }

    /// Without spaces, since a line may break anywhere.
    pub fn page_text(&self, page: u32) -> String {
        self.0.extract_text(&[page]).unwrap().split_whitespace().collect()
    }

    pub fn text(&self) -> String {
        (1..=self.pages()).map(|page| self.page_text(page)).collect()
    }

    #[track_caller]
    pub fn says(&self, parts: &[&str]) {
        let text = self.text();
        parts.iter().for_each(|part| has(&text, &[&part.replace(' ', "")]));
    }

    fn millimetres(&self) -> [f32; 2] {
        let page = self.0.get_dictionary(self.0.get_pages()[&1]).unwrap();
        let corners = page.get(b"MediaBox").unwrap().as_array().unwrap();
        [2, 3].map(|at| tenths(corners[at].as_float().unwrap()))
    }

    pub fn images(&self) -> usize {
        let streams = self.0.objects.values().filter_map(|object| object.as_stream().ok());
        let kinds = streams.filter_map(|stream| stream.dict.get(b"Subtype").ok()?.as_name().ok());
        kinds.filter(|kind| *kind == b"Image").count()
    }

    /// Where each line starts (`m`), or each shared drawing has its corner (`Do`), in millimetres
    /// from the top left of a page.
    fn places(&self, page: u32, operator: &str) -> Vec<[f32; 2]> {
        let content = self.0.get_and_decode_page_content(self.0.get_pages()[&page]).unwrap();
        let (mut matrix, mut places) = (vec![1.0, 0.0, 0.0, 1.0, 0.0, 0.0], Vec::new());
        for operation in content.operations {
            let numbers: Vec<f32> =
                operation.operands.iter().flat_map(|it| it.as_float()).collect();
            if operation.operator == "cm" {
                matrix = numbers;
            } else if operation.operator == operator {
                let [x, y] = [0, 1].map(|at| numbers.get(at).copied().unwrap_or(0.0));
                let from_top = self.millimetres()[1] * POINTS - (y * matrix[3] + matrix[5]);
                places.push([tenths(x * matrix[0] + matrix[4]), tenths(from_top)]);
            }
        }
        places
    }
}

fn tenths(points: f32) -> f32 {
    (points / POINTS * 10.0).round() / 10.0
}

fn names(cards: &Value) -> Vec<String> {
    serde_json::from_value(each(cards, "name")).unwrap()
}

#[test]
fn nine_cards_go_on_a_page_and_backs_double_the_pages() {
    let folder = Folder::new();
    for (cards, pages) in [(1, 1), (9, 1), (10, 2), (18, 2)] {
        folder.write("set.csv", card_list([0, 0, 0, cards], 1));
        let pdf = Pdf::printed(&folder, "set --set set.csv");
        assert_eq!(pdf.pages(), pages);
        (1..=cards).for_each(|number| pdf.says(&[&format!("common {number} Common")]));
        assert_eq!(Pdf::printed(&folder, "set --set set.csv --backs").pages(), 2 * pages);
    }
}

#[test]
fn crop_marks_are_63_by_88_apart_and_centred_on_either_paper() {
    let folder = Folder::new();
    for (paper, size, across, down) in [
        ("a4", [210.0, 297.0], [10.5, 73.5, 136.5, 199.5], [16.5, 104.5, 192.5, 280.5]),
        ("letter", [215.9, 279.4], [13.45, 76.45, 139.45, 202.45], [7.7, 95.7, 183.7, 271.7]),
    ] {
        let pdf = Pdf::printed(&folder, &format!("boosters --paper {paper}"));
        assert_eq!(pdf.millimetres(), size);
        let starts = pdf.places(1, "m");
        let marked =
            |x: f32, y: f32| starts.iter().any(|at| (at[0] - x).abs() + (at[1] - y).abs() < 0.21);
        assert!(across.iter().all(|x| marked(*x, down[0] - 5.0)));
        assert!(down.iter().all(|y| marked(across[0] - 5.0, *y)));
    }
}

#[test]
fn a_back_is_behind_its_front_and_moves_with_the_offset() {
    let folder = Folder::new();
    folder.write("set.csv", card_list([0, 0, 0, 1], 1));
    let corners = |flags: &str| {
        let pdf = Pdf::printed(&folder, &format!("set --set set.csv --backs {flags}"));
        [1, 2].map(|page| pdf.places(page, "Do")[0].map(|length| (length * 2.0).round() / 2.0))
    };
    assert_eq!(corners(""), [[10.5, 16.5], [136.5, 16.5]]);
    assert_eq!(corners("--back-offset -1.5,2"), [[10.5, 16.5], [135.0, 18.5]]);
}

#[test]
fn a_kit_has_the_packs_that_booster_lists_the_ingredients_and_the_rules() {
    let folder = Folder::new();
    let pdf = Pdf::printed(&folder, "kit --players Ann,Ben --seed friday --backs");
    let packs = folder.json("booster --players Ann,Ben --seed friday")["packs"].clone();
    let rites = packs.as_array().unwrap().iter().flat_map(|pack| names(&pack["cards"]));
    for (at, name) in rites.chain(names(&folder.json("set show")["ingredients"])).enumerate() {
        has(&pdf.page_text(1 + 2 * (at as u32 / 9)), &[&name.replace(' ', "")]);
    }
    pdf.says(&["seed friday", "pack 4", "how to play"]);
    assert_eq!(pdf.pages(), 2 * 8 + 1);
    assert_eq!(pdf.page_text(2), "COVENRITE".repeat(9));
}

#[test]
fn a_kits_page_of_rules_is_true_to_the_house_rules() {
    let line = "kit --rule target=60 --rule finish_round=true --rule deckout=score";
    let kit = Pdf::printed(&Folder::new(), line);
    kit.says(&["They race to 60 points.", "empty deck the game ends"]);
    assert!(!kit.text().contains("30 points") && !kit.text().contains("Going first"));
}

#[test]
fn checklists_name_each_pack_player_and_card() {
    let folder = Folder::new();
    let pdf = Pdf::printed(&folder, "lists --players Ann,Ben --seed s");
    pdf.says(&["Pack 1 · Ann", "Pack 4 · Ben"]);
    let last = names(&folder.json("booster --only 4 --seed s")["packs"][0]["cards"]);
    last.iter().for_each(|name| pdf.says(&[name]));
}

#[test]
fn squares_have_their_numbers_and_texts_and_whites_their_owners_mark() {
    let town = Folder::town();
    town.ok("card edit 26 --text \"Łódź, Ωμέγα, Ведьма\"");
    assert_eq!(Pdf::printed(&town, "squares").pages(), 3);
    let chosen = Pdf::printed(&town, "squares --cards 26,19 --backs");
    chosen.says(&["19 · red", "26 · white", "Łódź, Ωμέγα, Ведьма"]);
    assert_eq!(chosen.page_text(2), "Bram");
    assert_eq!(Pdf::printed(&town, "squares --blank 2").text().matches("white").count(), 2);
}

#[test]
fn the_sheet_is_one_page_and_true_to_the_house_rules() {
    let town = Folder::town();
    town.ok("house-rules compare=sixes raising=false");
    let pdf = Pdf::printed(&town, "sheet");
    assert_eq!(pdf.pages(), 1);
    pdf.says(&[
        "41 dice",
        "Bram: 20 white, 5 red",
        "count of sixes",
        "no raising",
        "very tough 12",
    ]);
}

#[test]
fn text_that_is_cut_and_characters_that_no_font_has_are_named() {
    let folder = Folder::new();
    let long = "Wide Words ".repeat(180);
    folder.write(
        "set.csv",
        format!("name,rarity,text\nSaga,C,{long}\nOdd,C,\u{10fffd}\nFine,C,Short"),
    );
    let warnings = folder.json("print set --set set.csv -o set.pdf")["warnings"].to_string();
    has(&warnings, &["Saga", r#"(U+10FFFD), in \"Odd\""#]);
    assert!(!warnings.contains("Fine"));
    Pdf::read(&folder, "set.pdf").says(&["…"]);
}

#[test]
fn a_file_is_only_replaced_by_force() {
    let folder = Folder::new();
    folder.write("kit.pdf", "mine");
    has(&folder.refused("print kit -o kit.pdf", "exists"), &["--force"]);
    folder.refused("print kit -o nowhere/kit.pdf", "io");
    folder.refused("print kit -o -", "invalid");
    has(&folder.refused("print set -o cards.PNG", "invalid"), &["cards.pdf"]);
    folder.ok("new Town -c ./town");
    has(&folder.refused("print worksheet -o town --force", "invalid"), &["is a campaign"]);
}

#[test]
fn the_colour_theme_shows_on_every_kind_of_page() {
    let folder = Folder::town();
    for page in ["lists --seed 1", "lists --by card --seed 1", "sheet", "handouts", "worksheet"] {
        let [ink, colour] = ["ink", "colour"].map(|theme| {
            folder.ok(&format!("print {page} --theme {theme} -o page.pdf --force"));
            std::fs::read(folder.path("page.pdf")).unwrap()
        });
        assert!(ink != colour, "{page}");
    }
}

#[test]
fn the_flavour_gives_way_before_the_rules() {
    let (folder, rules) = (Folder::new(), "Wide Words ".repeat(68) + "Finis");
    let flavour = "Long ago. ".repeat(30);
    folder.write("set.csv", format!("name,rarity,text,flavour\nSaga,C,{rules},{flavour}"));
    let text = Pdf::printed(&folder, "set --set set.csv").text();
    assert!(text.contains("Finis…") && !text.contains("Longago"), "{text}");
}

#[test]
fn a_kit_that_cannot_be_played_and_a_sheet_with_secrets_say_so() {
    let town = Folder::town();
    has(&town.run("print kit --players 17 -o kit.pdf").err, &["2 to 16 players, not 17"]);
    has(&town.run("print sheet -o gm.pdf").err, &["--as table"]);
    Pdf::read(&town, "gm.pdf").says(&["the GM's copy"]);
}

#[test]
fn a_designers_marks_are_honoured_and_not_printed() {
    let folder = Folder::new();
    let fonts = |text: &str| {
        folder.write("set.csv", format!("name,rarity,text\nOwl,C,{text}"));
        let pdf = Pdf::printed(&folder, "set --set set.csv");
        pdf.says(&["Pay now or later. 2 * 3"]);
        pdf.0.get_page_fonts(pdf.0.get_pages()[&1]).unwrap().len()
    };
    // Bold is the name's font already; italic and bold italic are new.
    assert_eq!(
        fonts("**Pay** *now* or ***later***.\\n2 * 3"),
        fonts("Pay now or later. 2 * 3") + 2
    );
}

#[test]
fn a_type_that_a_phrase_has_in_small_letters_is_printed_as_the_set_spells_it() {
    let folder = Folder::new();
    let rows = "Kind,Name,Rarity,Type,Effects,Bonuses,Restrictions,Text
        Rite,Horn,Common,Fog / Sea Salt,gain 1 if with sea salt; gain 1 per fog rite,,,The fog lifts.
        Ingredient,Ink,Common,,,+2 for each fog rite,no sea salt rites,";
    folder.write("set.csv", rows);
    let pdf = Pdf::printed(&folder, "set --set set.csv");
    pdf.says(&["is Sea Salt.", "2 for each Fog Rite", "No Sea Salt Rites", "The fog lifts."]);
}

#[test]
fn the_sheet_names_everybody_and_says_so_if_it_must_cut() {
    let town = Folder::new();
    let players = (1..=14).map(|number| format!("player add Witch{number} --white 20 --red 5\n"));
    town.script(&format!("new Town\n{}start", players.collect::<String>()));
    assert_eq!(town.run("print sheet --as table -o s.pdf").err, "");
    Pdf::read(&town, "s.pdf").says(&["Witch14: 20 white", "Others: 0 white"]);

    town.script(
        &format!("pact add --between Witch1,Witch2 \"{}\"\n", "A long promise. ".repeat(20))
            .repeat(60),
    );
    let reply = town.json("print sheet --as table -o s.pdf --force");
    has(&reply["warnings"].to_string(), &["Pacts", "cut"]);
    assert_eq!(reply["pages"], 1);
    Pdf::read(&town, "s.pdf").says(&["Others: 0 white", "Becoming Other"]);
}

#[test]
fn a_worksheet_has_a_line_for_each_card_of_the_hand_and_needs_no_campaign() {
    let folder = Folder::new();
    let pdf = Pdf::printed(&folder, "worksheet");
    pdf.says(&["You have 25 cards", "23 24 25", "What you gave up"]);
    assert_eq!(pdf.pages(), 1);
    folder.ok("new Mere --rule hand=30");
    let pdf = Pdf::printed(&folder, "worksheet");
    pdf.says(&["Mere · You have 30 cards", "26 27 28 29 30"]);
    assert!(!pdf.text().contains("3031"));
}

#[test]
fn a_handout_has_a_players_cards_losses_and_pacts_and_the_whole_story() {
    let town = Folder::town();
    town.script(
        "card edit 1 --text \"My voice\"\ncard edit 2 --text \"My van\"\ncard give 2 --to Bram
         learn Agnes Weather\npact add Truce --between Agnes,Bram",
    );
    town.script(&format!("note \"{}\"\n", "It rained. ".repeat(150)).repeat(9));
    town.ok("note Finis");
    let pdf = Pdf::printed(&town, "handouts agnes");
    pdf.says(&[
        "Your 17 white cards 1 My voice 3-18",
        "2 My van (with Bram)",
        "Weather",
        "With Bram: Truce",
    ]);
    pdf.says(&["Finis", "Page 2 of"]);
    assert_eq!(pdf.text().matches("Itrained.").count(), 9 * 150);
    town.refused("print handouts Nobody -o x.pdf", "not-found");
}

#[test]
fn both_shipped_sets_print_whole_and_a_kit_explains_every_word_of_its_cards() {
    let folder = Folder::new();
    for set in ["first", "second"] {
        assert_eq!(folder.run(&format!("print set --set {set} -o {set}.pdf")).err, "");
    }
    let pdf = Pdf::printed(&folder, "kit --set second --players 2");
    let listing = folder.ok("set show --set second");
    let (_, glossary) = listing.split_once("Means").unwrap();
    let words: Vec<&str> = glossary.split_whitespace().filter(|it| it.is_ascii()).collect();
    let rules = pdf.text().split_once("Wordsonthecards").unwrap().1.to_lowercase();
    assert!(words.len() > 100);
    for word in words {
        has(&rules, &[&word.trim_matches(['-', '…']).to_lowercase()]);
    }
}

#[test]
fn a_kit_explains_a_word_that_a_designer_wrote_without_its_unit() {
    let folder = Folder::new();
    let rarities = ["unique", "rare", "uncommon", "common"];
    let rites: String = (0..16).map(|n| format!("R{n},{},1,Steal 1.\n", rarities[n % 4])).collect();
    folder.write("set.csv", format!("name,rarity,points,effect\n{rites}"));
    Pdf::printed(&folder, "kit --set set.csv").says(&["Steal points"]);
}

#[test]
fn a_set_is_printed_and_played_under_the_name_that_it_is_given() {
    let folder = Folder::new();
    let pdf = Pdf::printed(&folder, "kit --set second --set-name Saltmarsh");
    pdf.says(&["Saltmarsh"]);
    assert!(!pdf.text().contains("edition"));
    has(&folder.ok("print kit --set-name Saltmarsh -o kit.pdf"), &["--set-name Saltmarsh"]);
    folder.refused("booster --set-name=", "invalid");
}

#[test]
fn a_kit_says_whose_packs_are_whose() {
    Pdf::printed(&Folder::new(), "kit --players Maud,Tom").says(&[
        "Maud",
        "packs 1 and 2",
        "Tom",
        "packs 3 and 4",
    ]);
}

#[test]
fn a_kit_leads_to_a_score_pad_for_the_same_game() {
    let folder = Folder::new();
    let said = folder.ok("print kit --players Maud,Tom --set second --rule target=40 -o k.pdf");
    let (_, next) = said.split_once("Next:    coven ").unwrap();
    has(&folder.ok(next.trim_end()), &["Maud and Tom"]);
    has(&folder.ok("match show"), &["40"]);
}

#[test]
fn a_pdf_has_the_name_that_it_is_given() {
    assert_eq!(Folder::new().json("print boosters -o night")["file"], "night");
}

#[test]
fn a_kit_leads_to_a_score_pad_by_a_command_that_can_be_pasted() {
    let folder = Folder::new();
    for (players, seated) in [("Ann,Ben", ["Ann", "Ben"]), ("Ann", ["A", "B"])] {
        let said = folder.ok(&format!("print kit --players {players} -o kit.pdf --force"));
        folder.ok(said.split_once("Next:    coven ").unwrap().1.trim_end());
        assert_eq!(each(&folder.json("match show")["players"], "name"), Value::from(seated));
    }
}

#[test]
fn the_pad_that_follows_a_kit_has_a_seat_for_each_of_its_players() {
    for size in ["--players 3", "--packs 6"] {
        let reply = Folder::new().ok(&format!("print kit {size} -o kit.pdf"));
        has(&reply, &["--players A,B,C --score-pad"]);
    }
    for names in ["Ann Ben", "Ann, Ben and Cy"] {
        let ran = Folder::new().run(&format!("print kit --players \"{names}\" -o kit.pdf"));
        has(&ran.err, &["comma"]);
    }
}
