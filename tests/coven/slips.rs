//! The slips in a set that `set check` names.

use crate::harness::{Folder, card_list, has};
use serde_json::json;

#[test]
fn check_warns_of_what_would_spoil_a_game() {
    let folder = Folder::new();
    folder.write("few.csv", card_list([1, 1, 3, 4], 1));
    has(&folder.ok("set check --set few.csv"), &["cannot make a booster", "2 Rare designs"]);
    folder.write("weak.csv", card_list([4, 4, 4, 4], 1).replace(",3\n", ",0\n"));
    has(&folder.ok("set check --set weak.csv"), &["unlikely to reach 30"]);
    assert_eq!(folder.json("set check")["warnings"], json!([]));
}

#[test]
fn a_wording_that_is_not_what_is_played_and_two_types_in_one_are_named() {
    let folder = Folder::new();
    let rows =
        "A,common,Fog,draw 1,Draw three cards.,none\nB,common,Fog & Reed,draw 1,Draw a card.,";
    folder.write("set.csv", format!("Name,Rarity,Type,Effects,Wording,Restrictions\n{rows}"));
    let said = folder.ok("set check --set set.csv");
    has(&said, &["the wording of \"A\"", "\"Fog & Reed\" is one type"]);
    assert!(!said.contains("\"B\"") && !said.contains("none"), "{said}");
}

#[test]
fn a_short_type_is_a_slip_only_for_a_longer_one() {
    let folder = Folder::new();
    let types = ["Wind", "Wind", "Wind", "Wnd", "Elf", "Elf", "Elf", "Elk"];
    let rows = types.iter().enumerate().map(|(at, kind)| format!("\nCard {at},common,{kind}"));
    folder.write("set.csv", format!("Name,Rarity,Type{}", rows.collect::<String>()));
    let said = folder.ok("set check --set set.csv");
    assert!(said.contains("slip for Wind") && !said.contains("slip for Elf"), "{said}");
}

#[test]
fn a_type_that_is_misspelt_in_a_text_is_named_with_the_one_that_was_meant() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity,types,effects\nDust,common,Moth,gain 1 per Moht Rite\n");
    has(&folder.ok("set check --set set.csv"), &["the type Moht", "a slip for Moth"]);
}

#[test]
fn the_types_of_a_faulty_row_are_not_said_to_be_missing() {
    let folder = Folder::new();
    let rows = "A,common,2.5,Moth,\nB,common,1,Moss,gain 1 per Moth Rite\n";
    folder.write("set.csv", format!("name,rarity,points,types,effects\n{rows}"));
    let said = folder.run("set check --set set.csv").err;
    assert!(said.contains("\"2.5\"") && !said.contains("Moth"), "{said}");
}

#[test]
fn a_slip_in_a_sentence_of_two_orders_is_found_and_mended() {
    let folder = Folder::new();
    let rows = "A,common,Discard a card to gain 2 piints.\nB,rare,Gain 2 if you use a Rare Rite.\n";
    folder.write("set.csv", format!("name,rarity,effects\n{rows}"));
    let said = folder.ok("set check --set set.csv");
    has(&said, &["of 1 card", "\"piints\" is not", "\"Discard a card to gain 2 points.\""]);
}

#[test]
fn a_rite_later_in_the_sentence_makes_no_type_of_twice_and_a_slip_is_mended_where_it_is() {
    let folder = Folder::new();
    let rows = "A,common,\"If cast twice, draw a Rite.\"\nB,rare,Discard a car to gain 2 points.\n";
    folder.write("set.csv", format!("name,rarity,effect\n{rows}C,rare,Draw a card.\n"));
    has(&folder.ok("set export --csv --set set.csv"), &["\"If cast twice, draw a Rite.\",1,,"]);
    has(&folder.ok("set check --set set.csv"), &["Discard a card to gain 2 points"]);
}

#[test]
fn a_short_type_with_its_letters_out_of_order_is_a_slip_and_one_letter_apart_is_not() {
    let folder = Folder::new();
    let types = ["Ash", "Ash", "Ash", "Ahs", "Ashes", "Asp"].into_iter().zip(1..);
    let rows: String = types.map(|(kind, at)| format!("C{at},common,{kind}\n")).collect();
    folder.write("set.csv", format!("name,rarity,type\n{rows}"));
    let report = folder.ok("set check --set set.csv");
    has(&report, &["type Ahs, which may be a slip for Ash", "type Ashes, which"]);
    assert!(!report.contains("type Asp"), "{report}");
}

#[test]
fn a_card_that_is_lost_to_its_namesake_is_a_warning() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity\nEel Trap,common\nEel Trap,rare\nNet,rare\nNet,rare\n");
    has(
        &folder.ok("set check --set set.csv"),
        &["Warning: two different cards are called \"Eel Trap\","],
    );
}

#[test]
fn slips_that_would_reach_the_printer_are_named_by_a_check() {
    let folder = Folder::new();
    let rows = "Name,Type,Points,Copys\nWing,Moth,1,2\nPinch,Salt,,2\nBoth,Moth Salt,0,2\n";
    folder.write("set.csv", rows);
    let said = folder.json("set check set.csv")["warnings"].to_string().replace("\\\"", "'");
    let slips = ["'Moth Salt' is one type", "Copys is not read", "empty has 0: 'Pinch' (line 3)"];
    has(&said, &slips);
    has(&folder.run("set check set.csv").out, &["Types: 1 Moth, 1 Moth Salt, 1 Salt"]);
    // Many leave a 0 unwritten, so that is not said again.
    assert!(!folder.run("set show set.csv").err.contains("Pinch"));
}

#[test]
fn all_the_faults_of_a_row_are_told_at_once() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Rarity,Points,Copies,Effect\nBell,Comon,2.5,one,Draw a crad.\n");
    let said = folder.refused("set check set.csv", "bad-file");
    has(&said, &["3 faults", "Comon", "2.5", "not a number of copies"]);
    has(&folder.run("set check set.csv").err, &["crad"]);
    folder.write("set.csv", "Name,Rarity,Points\nA,Rar,2\nA,Rare,2\nB,Rare,1\nB,Rare,2");
    has(&folder.run("set check set.csv").err, &["two different cards are called \"B\", so"]);
}

#[test]
fn a_slip_in_a_synonym_or_in_a_noun_with_a_capital_is_mended() {
    let folder = Folder::new();
    let rows = "A,Moon,Gain 1 for each Moon Rtie.\nB,Moon,Gain 2 for evry Moon Rite.\n";
    folder.write("set.csv", format!("Name,Type,Effect\n{rows}"));
    let said = folder.ok("set check set.csv");
    has(&said, &["\"Rtie\" is not", "\"Gain 1 for each Moon Rite in this ritual.\""]);
    has(&said, &["\"evry\" is not", "\"Gain 2 for each Moon Rite in this ritual.\""]);
}

#[test]
fn a_card_with_no_name_and_a_heading_with_a_slip_in_its_singular_are_warned_of() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Rarity,Piont\nAsh,common,1\n,rare,2\n,,3\n");
    let said = folder.run("set check set.csv").out;
    has(&said, &["Warning: for want of a name, the set lacks line 3.", "column Piont is not read"]);
    folder.write("set.csv", "Name,Points,Efect,Joint,Type\nAsh,2.5,,,\n");
    has(&folder.run("set check set.csv").err, &["column Efect is not read"]);
    folder.write("set.csv", "Name,Rarity,Points\nAsh,common,2.5\n,rare,2\n");
    has(&folder.run("set check set.csv").err, &["set lacks line 3"]);
}

#[test]
fn a_nameless_row_is_told_from_sums_and_remarks_and_a_dropped_letter_is_a_slip() {
    let folder = Folder::new();
    let rows = "Ash,●,1,,\n,◐,2,,\n,Total,3,,\n,,,Add more rares,\n,comon,,,\n";
    folder.write("set.csv", format!("Name,Rarity,Points,Effect,Paints\n{rows},,2,Gain 2.,\n"));
    has(&folder.run("set check set.csv").out, &["the set lacks line 3, line 6 and line 7."]);
    folder.write("set.csv", "Name,Pont,Paints\nAsh,1,red\n");
    let said = folder.run("set check set.csv").out;
    has(&said, &["column Pont is not read"]);
    assert!(!said.contains("column Paints is not read"), "{said}");
}

#[test]
fn the_word_instead_is_blamed_only_if_the_rest_of_its_sentence_reads() {
    let folder = Folder::new();
    for (rest, why) in [
        ("you are behnd, steal 3", "\"behnd\" is not understood"),
        ("they have more points than you, steal 3", "from a higher-scoring opponent"),
        ("you are behind, draw 3", "write both cases out"),
        ("you are behind, steel 3", "keep the word \"instead\""),
        ("you are behind, steal 3 instead. If you do, gain 5", "only one of the two cases"),
    ] {
        let end = if rest.contains("instead") { "" } else { " instead" };
        folder.write("set.csv", format!("Name,Effect\nAsh,\"Steal 2. If {rest}{end}.\"\n"));
        has(&folder.run("set check set.csv").out, &[why]);
    }
}

#[test]
fn a_column_of_text_that_is_not_played_is_named_beside_a_fault() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Rarity,Points,Rules Text\nAsh,comon,1,Gain 1.\n");
    has(&folder.run("set check set.csv").err, &["rename the column Rules Text to Effect"]);
}

#[test]
fn with_no_rarity_a_nameless_row_is_a_card_if_its_text_reads_or_has_points_beside_it() {
    let folder = Folder::new();
    let rows = "Ash,Hex,1,\n,,,Gain 2.\n,Hex,2,Sing\n,,,Add more rares\n,Sum,3,\n";
    folder.write("set.csv", format!("Name,Type,Points,Effect\n{rows}"));
    has(&folder.run("set check set.csv").out, &["the set lacks line 3 and line 4."]);
}
