//! No secret reaches a viewer who may not know it, by any way of looking.

use crate::harness::{Folder, TOWN, has};
use crate::printing::Pdf;

/// The GM's alone, or shared with Ben.
const SECRETS: [&str; 19] = [
    "held", "lost", "staked", "altered", "note", "edited", "crisis", "magic", "red", "played",
    "place", "about", "person", "town", "draft", "drafted", "plan", "pact", "settled",
];

/// In the middle of The Game, with a marker in every kind of secret.
pub fn town_with_secrets() -> Folder {
    let town = Folder::new();
    town.script(
        "new Town --seed HIDDEN-seed --rule hand=4
         player add Ann --white 3\ncard add Ann white Ann's-own
         player add Ben --white 1\ncard add Ben white HIDDEN-held HIDDEN-lost HIDDEN-staked
         start\nnote HIDDEN-note --secret\nnote Public-note
         note Before --secret\nnotes edit 3 --text HIDDEN-edited
         card edit held --altered HIDDEN-altered\ncard add Others red HIDDEN-played
         town add place HIDDEN-place --about HIDDEN-about --hidden
         town add person HIDDEN-person --hidden\ntown add place Weir --secret HIDDEN-town
         prep add crisis HIDDEN-draft --at HIDDEN-place --secret HIDDEN-plan
         prep add red HIDDEN-drafted --for Ann
         pact add HIDDEN-pact --between Ben,Others --secret
         pact add HIDDEN-settled --between Ben,Others --secret\npact settle 2
         pact add Ann's-pact --between Ann,Others --secret
         danger roll --sixes 1\ncrisis add Fog --dice 1 --secret HIDDEN-crisis --at Weir
         act Ben 1w --crisis Fog --others played --outcome lost\nclaim lost\nlearn Ben HIDDEN-magic
         game start --red HIDDEN-red\ngame ante Ann 1\ngame ante Ben staked
         game bid Ann 2\ngame bid Ben 5
         game propose Ann Poker --governs deal,win --passed\ngame deal --each 5 --others",
    );
    town
}

fn all_views(town: &Folder, viewer: &str) -> String {
    let lines = "status, card list, card list Ben, card list Others, player show Ben, \
        player show Ann, crisis list --all, game show, recap, brief, notes, town show, \
        pact list --all, epilogue, find hidden, find own, idea crisis --count 300 --seed 1, \
        idea bargain --for Ben --count 100 --seed 1";
    let lines: Vec<String> = lines.split(", ").map(|line| format!("{line} {viewer}\n")).collect();
    let raw = ["card list --csv", "recap --markdown", "epilogue --markdown"];
    town.write("views.txt", lines.concat());
    let mut seen = town.ok("run views.txt") + &town.ok("run views.txt --json");
    seen.extend(raw.map(|line| town.ok(&format!("{line} {viewer}"))));
    town.ok(&format!("print sheet -o sheet.pdf --force {viewer}"));
    if let Some(player) = viewer.strip_prefix("--as ").filter(|name| *name != "table") {
        seen += &Pdf::printed(town, &format!("handouts {player}")).text();
    }
    seen + &Pdf::read(town, "sheet.pdf").text()
}

fn secrets_in(seen: &str) -> Vec<&'static str> {
    SECRETS.into_iter().filter(|secret| seen.contains(&format!("HIDDEN-{secret}"))).collect()
}

#[test]
fn no_view_holds_a_secret() {
    let town = town_with_secrets();
    let hands = town.json("game show")["hands"].clone();
    let dealt = |seat: usize| {
        hands[seat]["cards"].as_array().unwrap().iter().map(|card| card.as_str().unwrap())
    };

    let gm = all_views(&town, "");
    has(&town.read(TOWN), &["HIDDEN-seed"]);
    assert_eq!(secrets_in(&gm), SECRETS);
    for (viewer, is_ann) in [("--as Ann", true), ("--as table", false)] {
        let seen = all_views(&town, viewer);
        assert!(!seen.contains("HIDDEN"), "{seen}");
        assert!(dealt(1).chain(dealt(2)).all(|card| gm.contains(card) && !seen.contains(card)));
        assert!(
            dealt(0).chain(["Ann's-own", "Ann's-pact"]).all(|own| seen.contains(own) == is_ann)
        );
        has(&seen, &["Public-note", "Fog", "Poker", "Weir"]);
    }
}

#[test]
fn a_player_knows_their_own_cards_wherever_they_are_and_their_own_pacts() {
    let seen = all_views(&town_with_secrets(), "--as Ben");
    assert_eq!(
        secrets_in(&seen),
        ["held", "lost", "staked", "altered", "magic", "pact", "settled"]
    );
}

#[test]
fn open_cards_lie_face_up_except_the_reds_that_the_others_have_never_shown() {
    let town = town_with_secrets();
    town.ok("house-rules open_cards=true");
    let seen = all_views(&town, "--as table");
    assert_eq!(secrets_in(&seen), ["held", "lost", "staked", "altered", "played"]);
    has(&town.ok("recap --as table"), &["The Others took “HIDDEN-lost” from Ben"]);
    has(&town.ok("card list --as table"), &["The Others hold 3 red cards face down"]);
    assert!(!town.ok("game show --as table").contains(['♣', '♦', '♥', '♠']));

    town.script("card give HIDDEN-magic --to Ben\ncard give HIDDEN-magic --to Others");
    has(&town.ok("card list --as table"), &["HIDDEN-magic"]);
}

#[test]
fn each_handout_of_a_pile_holds_only_what_its_own_player_may_know() {
    let town = town_with_secrets();
    let pile = Pdf::printed(&town, "handouts");
    let (ann, ben) = (pile.page_text(1), pile.page_text(2));
    assert_eq!((pile.pages(), secrets_in(&ann)), (2, vec![]));
    assert_eq!(secrets_in(&ben), ["held", "lost", "staked", "altered", "magic", "pact", "settled"]);
    assert!(ann.contains("Ann's-pact") && !ben.contains("Ann's-"));
    assert_eq!(Pdf::printed(&town, "handouts --as Ben").text(), ben);
    assert!(!Pdf::printed(&town, "worksheet").text().contains("HIDDEN"));
}

#[test]
fn a_recap_for_a_chat_says_when_it_holds_what_the_players_do_not_know() {
    let town = Folder::town();
    town.ok("note Rain");
    assert_eq!(town.run("recap --markdown").err, "");
    town.ok("note Eels --secret");
    has(&town.run("recap --markdown").err, &["add --as table"]);
    assert_eq!(town.run("recap --markdown --as table").err, "");
}

#[test]
fn renaming_a_crisis_that_is_over_leaves_its_place_hidden() {
    let town = Folder::town();
    town.script("town add place Crypt\ndanger roll --sixes 1\ncrisis add Fgo --dice 1 --at Crypt");
    town.script("crisis close Fgo\ntown edit Crypt --hidden\ncrisis edit Fgo --name Fog");
    assert!(!town.ok("town list --as table").contains("Crypt"));
}
