//! The town, the GM's drawer, and the end.

use crate::harness::{Folder, TOWN, each, has};
use serde_json::json;

fn town() -> Folder {
    let town = Folder::town();
    town.script(
        "town add place \"The Mill\" --about \"Long shut\"
         town add place Crypt --hidden --secret \"It is occupied\"
         town add person \"Mrs Pike\"",
    );
    town
}

#[test]
fn crises_at_a_place_are_the_others_hold_on_it_and_reveal_it() {
    let town = town();
    let hold =
        |viewer: &str| each(&town.json(&format!("town show {viewer}"))["places"], "crisis_dice");
    assert_eq!(hold("--as table"), json!([0]));
    town.script(
        "danger roll --sixes 9\ncrisis add Rats --dice 2 --at mill\ncrisis add Fog --dice 1 --at mill
         crisis add Knocking --dice 4 --at crypt\ncrisis place rats --dice 2",
    );
    assert_eq!(hold("--as table"), json!([5, 4]));
    town.refused("town edit crypt --hidden", "illegal");
    town.script("crisis close fog\ncrisis edit knocking --at mill\ncrisis edit rats --at \"\"");
    assert_eq!(hold(""), json!([4, 0]));
    has(&town.ok("town remove mill"), &["crises stay open"]);
    assert_eq!(each(&town.json("crisis list")["crises"], "at"), json!([null, null]));
}

#[test]
fn places_and_people_are_edited_revealed_and_told_apart() {
    let town = town();
    town.script("town edit pike --name \"Widow Pike\" --about Watches\ntown reveal crypt");
    let seen = town.ok("town show --as Agnes");
    has(&seen, &["Widow Pike: Watches", "Crypt"]);
    assert!(!seen.contains("occupied"));
    town.refused("town add person \"the mill\"", "exists");
    town.refused("town add place 12", "invalid");
    town.refused("prep add crisis Rats --at pike", "not-found");
    town.refused("prep add crisis Rats --at 3", "invalid");
    town.edit(
        TOWN,
        "[prepared]",
        "[prepared]\n1 = { kind = \"red\", text = \"x\", at = 9, for = \"Zed\" }",
    );
    has(&town.refused("check", "bad-file"), &["no place or person 9", "no player called Zed"]);
}

#[test]
fn a_prepared_crisis_counts_nowhere_until_it_is_used() {
    let town = town();
    let before = [town.json("status"), town.json("forecast")];
    let added = town.json("prep add crisis Knocking --at crypt --secret \"It is the verger\"");
    assert_eq!(added["prep"], 1);
    assert_eq!([town.json("status"), town.json("forecast")], before);
    town.script("prep add red Wings\nprep add crisis Fog --secret Alive");
    let mut after = [town.json("status"), town.json("forecast")];
    // The next command offers the drawer's red cards.
    after[0]["next"] = before[0]["next"].clone();
    assert_eq!(after, before);

    has(&town.ok("danger roll --sixes 3"), &["Knocking", "crisis add --prep 1"]);
    town.refused("crisis add --prep 2 --dice 1", "invalid");
    town.refused("crisis add --prep 1 --dice 4", "illegal");
    town.script("crisis add --prep 1 --dice 1\ncrisis add fog --dice 1");
    let crises = &town.json("crisis list")["crises"];
    assert_eq!(each(crises, "secret"), json!(["It is the verger", "Alive"]));
    assert_eq!(each(crises, "at"), json!(["Crypt", null]));
    assert_eq!(each(&town.json("prep list")["prepared"], "text"), json!(["Wings"]));
    town.refused("crisis add --prep 1 --dice 1", "not-found");
    assert_eq!(town.json("prep add crisis Rats")["prep"], 4);
}

#[test]
fn the_game_gives_each_their_own_red_else_anybodys_else_a_blank() {
    let town = town();
    town.script(
        "prep add red Anybody's\nprep add red Bram's --for Agnes --secret Cursed
         prep add red \"Bram's second\" --for Bram\nprep edit 2 --for Bram
         player edit Bram --name Abram\ngame start --prep",
    );
    let reds = || each(&town.json("card list Others")["cards"], "text");
    let drawer = || each(&town.json("prep list")["prepared"], "id");
    assert_eq!([reds(), drawer()], [json!(["Anybody's", "Bram's", ""]), json!([3])]);
    has(&town.ok("notes"), &["Bram's: Cursed", "secret"]);

    town.script("game abandon\nprep add red Late\ngame start --prep");
    assert_eq!([reds(), drawer()], [json!(["Anybody's", "Bram's", "Late"]), json!([3])]);
    town.script("game abandon\nlearn Agnes \"Bram's second\"");
    assert_eq!(drawer(), json!([3]));
    town.ok("learn Abram \"Bram's second\"");
    assert_eq!(drawer(), json!([]));
}

#[test]
fn numbers_stay_when_an_earlier_step_is_dropped() {
    let town = Folder::town();
    for line in [
        "town add place Mill",
        "prep add crisis Rats",
        "note First",
        "town add place Weir",
        "prep add crisis Eels --at weir",
        "note Second",
        "notes edit 2 --text Changed",
        "danger roll --sixes 2",
        "crisis add --prep 2 --dice 2",
    ] {
        town.ok(line);
    }
    (3..=5).for_each(|step| drop(town.ok(&format!("amend {step} --drop"))));
    assert_eq!(town.json("town show")["places"][0]["id"], 2);
    assert_eq!(town.json("crisis list")["crises"][0]["at"], "Weir");
    has(&town.ok("notes --json"), &["\"id\":2", "Changed"]);
    town.refused("amend 7 --drop", "cannot-replay");
}

#[test]
fn after_the_end_a_campaign_is_as_after_the_fall() {
    let town = town();
    assert_eq!(town.figures("ended"), json!([null]));
    town.ok("danger roll --sixes 1");
    town.refused("end", "pending");
    town.ok("crisis add Rats --dice 1");
    has(&town.ok("end --why \"They grew bored\""), &["THE TOWN HOLDS", "coven epilogue"]);
    assert_eq!(town.figures("ended fallen next_roll_risk"), json!(["held", false, null]));
    for line in ["end", "month end", "card give 1 --to Bram", "prep add red X", "town reveal crypt"]
    {
        town.refused(line, "over");
    }
    town.script("note Thanks\nnotes edit 1 --text Thank-you");
    has(&town.ok("recap"), &["the town held: They grew bored."]);
    town.ok("undo 2");
    town.script("danger adjust 50\ndanger roll --sixes 50\ncrisis place rats 50");
    assert_eq!(town.figures("ended"), json!(["fell"]));
}

#[test]
fn the_epilogue_tells_what_each_kept_gained_lost_and_owes() {
    let town = Folder::town();
    town.script(
        "card edit 1 --text \"My voice\"\ncard edit 2 --text \"My van\"\ncard edit 26 --text Darts
         card give 1-2 --to Others\ncard give 2 --to Agnes\ncard edit 2 --altered \"It purrs\"
         card give 26 --to Agnes\ncard give 51-52 --to Bram\nlearn Agnes Flight
         pact add \"Unlock the crypt\" --between Agnes,Others\nend",
    );
    let agnes = &town.json("epilogue Agnes")["characters"][0];
    let lists = ["gained", "lost", "sought", "pacts"].map(|key| each(&agnes[key], "text"));
    assert_eq!(json!(lists), json!([["Darts"], ["My voice"], ["Flight"], ["Unlock the crypt"]]));
    has(
        &town.ok("epilogue --markdown"),
        &[
            "After 1 month, the town held.",
            "“My van” came back altered: It purrs.",
            "From Bram, Agnes gained “Darts”.",
            "The Others hold what Agnes lost: “My voice”.",
            "Agnes is still bound to the Others",
            "Céleste became Other.",
        ],
    );
}

#[test]
fn town_and_prep_alone_give_their_lists() {
    let town = town();
    town.ok("prep add crisis Rats");
    assert_eq!(town.json("town"), town.json("town show"));
    assert_eq!(town.json("town --as table"), town.json("town show --as table"));
    assert_eq!(town.json("town --as table show"), town.json("town show --as table"));
    assert_eq!(town.json("prep"), town.json("prep list"));
    town.refused("town --as table reveal crypt", "usage");
}

#[test]
fn the_story_still_names_a_place_that_is_gone_unless_it_was_hidden() {
    let town = Folder::town();
    town.script(
        "town add place Weir\ntown add place Crypt\ndanger roll --sixes 2
         crisis add Fog --dice 1 --at weir\ncrisis add Rats --dice 1 --at crypt
         crisis close rats\ntown edit crypt --hidden\ntown remove weir\ntown remove crypt",
    );
    let recap = town.ok("recap --as table");
    has(&recap, &["Trouble came to Weir: “Fog”"]);
    assert!(!recap.contains("Crypt"), "{recap}");
}

#[test]
fn the_game_says_for_whom_each_red_was_written() {
    let town = Folder::town();
    town.ok("prep add red Crows --for Bram");
    let reply = town.ok("game start --prep --order Bram,Agnes,Céleste");
    has(&reply, &["\"Crows\" (card 76)", "card 76 for Bram, 77 for Agnes and 78 for Céleste"]);
}

#[test]
fn a_slip_in_the_towns_name_is_mended_in_the_same_file() {
    let town = Folder::new();
    town.ok("new \"Saltmarsh Ennd\"");
    has(&town.ok("rename \"Saltmarsh End\""), &["Saltmarsh Ennd is now called Saltmarsh End."]);
    has(&town.read("campaigns/saltmarsh-ennd.toml"), &["name = \"Saltmarsh End\""]);
    town.refused("rename \" \"", "invalid");
}

#[test]
fn with_red_cards_in_the_drawer_the_next_game_is_offered_with_them() {
    let town = Folder::town();
    assert!(!town.ok("status").contains("--prep"));
    town.ok("prep add red Handwriting");
    has(&town.ok("status"), &["coven game start --prep"]);
}
