//! Printing a box, some of it, or what has changed.

use crate::harness::{Folder, has};
use crate::pictures::{RED, plain_png};
use crate::printing::Pdf;
use serde_json::json;

const OLD: &str = "name,rarity,types,points,copies,flavour\nOwl,C,Omen,1,2,\nHare,C,Hedge,1,3,\n\
                   Toad,C,Hex,1,1,Damp.\nMole,C,Hex,1,1,";

/// How many of each are printed. A Rite has its name twice: on its edge, and under its picture.
fn printed<const N: usize>(folder: &Folder, flags: &str, names: [&str; N]) -> [usize; N] {
    let text = Pdf::printed(folder, &format!("set {flags}")).text();
    names.map(|name| text.matches(name).count() / 2)
}

#[test]
fn a_box_has_every_copy_and_names_choose_cards() {
    let folder = Folder::new();
    folder.write("old.csv", OLD);
    let cards =
        |flags: &str| printed(&folder, &format!("--set old.csv {flags}"), ["Owl", "Hare", "Toad"]);
    assert_eq!(cards(""), [1, 1, 1]);
    assert_eq!(cards("--copies"), [2, 3, 1]);
    assert_eq!(cards("har toad toad"), [0, 1, 2]);
    assert_eq!(cards("hare --copies"), [0, 3, 0]);
    has(&folder.refused("print set Hair --set old.csv -o x.pdf", "not-found"), &["Hare"]);
}

#[test]
fn only_what_is_new_or_changed_is_printed_again() {
    let folder = Folder::new();
    folder.write("old.csv", OLD);
    // A new first card moves every number, which changes none of the others.
    let new = OLD.replace("Damp.", "Dry.").replace("1,3,", "1,5,").replace("Mole", "Adder");
    folder.write("new.csv", new);
    let (since, names) =
        ("--set new.csv --changed-since old.csv", ["Adder", "Hare", "Owl", "Toad"]);
    assert_eq!(printed(&folder, since, names), [1, 0, 0, 1]);
    assert_eq!(printed(&folder, &format!("{since} --copies"), names), [1, 2, 0, 1]);
    let reply = folder.json(&format!("export images {since} --theme ink -o out"));
    assert_eq!(reply["files"].as_array().unwrap().len(), 3);
    has(&reply["warnings"].to_string(), &["Mole"]);

    folder.write("back.png", plain_png(2, 2, RED));
    folder.write("backed.toml", "back = 'back.png'\n[[rites]]\nname = 'Owl'\nrarity = 'common'");
    let ran = folder.run("print set --set backed.toml --changed-since old.csv -o backed.pdf");
    has(&ran.err, &["back has changed"]);

    let reply = folder.json("print set --set old.csv --changed-since old.csv -o none.pdf");
    assert_eq!((&reply["cards"], &reply["file"]), (&json!(0), &json!(null)));
    assert!(!folder.path("none.pdf").exists());
}

#[test]
fn a_card_is_the_same_whether_its_sentences_are_in_one_cell_or_two() {
    let (folder, head) = (Folder::new(), "Name,Kind,Rarity,Restriction,Bonus\nOwl,rite,common,,");
    folder.write("two.csv", format!("{head}\nSalt,ingredient,common,At most 1 Rite.,Gain 2."));
    folder.write("one.csv", format!("{head}\nSalt,ingredient,common,at most 1 rites,gain 2"));
    assert_eq!(folder.json("print set --set one.csv --changed-since two.csv -o x.pdf")["cards"], 0);
}

#[test]
fn the_footer_has_the_set_the_number_and_a_mark_that_changes_only_with_the_card() {
    let folder = Folder::new();
    let mark = |set: &str, card: &str| {
        let owl = format!("[[rites]]\nname = 'Owl'\nrarity = 'common'\n{card}");
        folder.write("set.toml", format!("name = '{set}'\n{owl}"));
        let text = Pdf::printed(&folder, "set --set set.toml").text();
        let (mark, after) = text.split_once("1/1·").unwrap().1.split_at(4);
        assert!(after.starts_with(set), "{text}");
        mark.to_owned()
    };
    folder.write("a.png", plain_png(2, 2, RED));
    folder.write("moved.png", plain_png(2, 2, RED));
    folder.write("b.png", plain_png(3, 3, RED));
    assert_eq!(mark("One", "art = 'a.png'"), mark("Two", "art = 'moved.png'"));
    let cards = [
        "",
        "points = 1",
        "text = 'Hoot'",
        "flavour = 'Hoot'",
        "types = ['Omen']",
        "art = 'a.png'",
        "art = 'b.png'",
    ];
    let marks = std::collections::HashSet::from(cards.map(|card| mark("One", card)));
    assert_eq!(marks.len(), cards.len());
}

#[test]
fn a_list_by_card_gives_the_packs_that_booster_puts_each_in() {
    let (folder, deal) = (Folder::new(), "--players Ann,Ben,Cy --seed friday");
    let pdf = Pdf::printed(&folder, &format!("lists --by card {deal}"));
    let mut packs_of = std::collections::BTreeMap::<String, Vec<String>>::new();
    for pack in folder.json(&format!("booster {deal}"))["packs"].as_array().unwrap() {
        for card in pack["cards"].as_array().unwrap() {
            let name = card["name"].as_str().unwrap().to_owned();
            packs_of.entry(name).or_default().push(pack["number"].to_string());
        }
    }
    for (name, packs) in packs_of {
        let noun = if packs.len() == 1 { "pack" } else { "packs" };
        pdf.says(&[&format!("{name} ×{}: {noun} {}", packs.len(), packs.join(", "))]);
    }
    pdf.says(&["Cy: 5 and 6"]);
}
