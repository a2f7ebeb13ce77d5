//! Looking back: the brief, searching, notes, a player's page and the recap.

use crate::harness::{Folder, TOWN, each, has};
use serde_json::json;

/// In month 2, after a Game, a scene and a contest.
fn played() -> Folder {
    let town = Folder::town();
    town.script(
        "card edit 1 --text \"My voice\"\ncard edit 26 --text \"My VOICE, when sober\"
         town add place \"The Weir\" --secret \"Voices carry here\"
         game start\ngame ante Agnes 2\ngame ante Bram 27\ngame ante Céleste 53
         game bid Agnes 3\ngame bid Bram 28\ngame fold Céleste
         game propose Agnes Poker --governs deal,win --passed\ngame propose Bram Snap --failed
         game deal\ngame bargain Bram --bind \"No aces\" --favour \"Unlock the crypt\"
         game next\ngame bid Others 2r\ngame bid Agnes\ngame bid Bram\ngame settle --winner Bram
         danger roll --sixes 3\ncrisis add Singing --dice 3 --at weir --secret Mermaids
         act Agnes 1w --crisis singing --outcome lost --why \"to outsing it\"\nclaim 1
         act Bram 1w --against Agnes --their 1w --outcome won\nact Bram 1w -d tough
         card give 4 --to Bram --correction\ncard give 4 --to Agnes --correction
         learn Agnes \"Speak with crows\"\nnote \"The vicar knows\" --secret
         prep add red \"A borrowed voice\" --for Agnes\nmonth end",
    );
    town
}

#[test]
fn the_brief_has_what_an_evening_needs() {
    let town = played();
    has(
        &town.ok("brief"),
        &["Month 1", "Mermaids", "Favours owed", "Unlock the crypt", "Standing rules", "Poker"],
    );
    has(
        &town.ok("brief"),
        &["Speak with crows", "The vicar knows", "Voices carry", "A borrowed voice"],
    );
    town.ok("month end");
    assert!(!town.ok("brief").contains("Month 1"));
}

#[test]
fn find_says_who_has_my_voice() {
    let town = played();
    let found = |words: &str, key: &str| each(&town.json(&format!("find {words}"))["found"], key);
    assert_eq!(found("my voice", "holder"), json!(["Others", "Bram"]));
    assert_eq!(found("who has my voice?", "kind"), json!(["card", "card", "place", "prep"]));
    assert_eq!(found("bram's voice", "id"), json!([26]));
    for (words, kind) in [
        ("merm", "crisis"),
        ("crypt", "pact"),
        ("snap", "rule"),
        ("vicar", "note"),
        ("outsing", "scene"),
        ("aces", "bargain"),
        ("celeste", "player"),
    ] {
        assert_eq!(found(words, "kind"), json!([kind]));
    }
    assert_eq!(found("voise", "id"), json!([]));
    has(&town.ok("find voise"), &["Did you mean \"voice\"?"]);
    has(&town.ok("find weir"), &["Secret: Voices carry"]);
    has(&town.ok("find vicar"), &["secret"]);
    has(&town.ok("find voice --as Agnes"), &["the Others hold this white, from Agnes"]);
}

#[test]
fn notes_keep_their_numbers() {
    let town = Folder::town();
    town.script("note One\nnote Two --secret\nnote Three");
    // As format 1 has them.
    (1..=3).for_each(|number| town.edit(TOWN, &format!("note = {number}, "), ""));
    town.script("notes remove 1\nnotes edit two --text Deux --public\nnotes remove 3\nnote Four");
    let notes = &town.json("notes --as table")["notes"];
    assert_eq!([each(notes, "id"), each(notes, "text")], [json!([2, 4]), json!(["Deux", "Four"])]);
    town.refused("notes edit 1 --text Gone", "not-found");
    town.refused("notes edit 2 --text \" \"", "invalid");

    has(&town.run("note list").err, &["coven notes"]);
    assert_eq!(town.json("notes list")["notes"][2]["text"], "list");
}

#[test]
fn a_player_sees_what_they_have_lost_and_seek() {
    let town = played();
    let page = town.json("player show Agnes --as Agnes");
    assert_eq!(each(&page["lost"], "holder"), json!(["Others", "Bram", "Bram"]));
    assert_eq!(each(&page["sought"], "text"), json!(["Speak with crows"]));
    has(&town.ok("recap --as Agnes"), &["“My voice”", "“Speak with crows”"]);
    assert!(!town.ok("recap --as Bram").contains("My voice"));

    town.script("card give crows --to Agnes\ncard give crows --to Others");
    let page = town.json("player show Agnes");
    assert_eq!(
        (&page["sought"], &page["lost"][3]["text"]),
        (&json!([]), &json!("Speak with crows"))
    );
}

#[test]
fn a_card_can_say_how_it_is_altered() {
    let town = played();
    has(&town.ok("card give 1 --to Agnes"), &["card edit 1 --altered"]);
    town.ok("card edit 1 --altered \"Always a second late\"");
    has(&town.ok("player show Agnes --as Agnes"), &["altered: Always a second late"]);
    town.script("card give 1 --to Others\ncard give 1 --to Agnes");
    assert_eq!(town.ok("recap").matches("came back altered: Always a second late.").count(), 1);
    assert!(!town.ok("recap --as Bram").contains("second late"));
    assert_eq!(town.json("find second late")["found"][0]["id"], 1);
}

#[test]
fn the_recap_puts_no_crisis_in_the_place_of_the_one_before() {
    let town = Folder::town();
    town.script(
        "town add place Cellar\ndanger roll --sixes 2\n\
         crisis add Brine --dice 1 --at Cellar\ncrisis add Fog --dice 1",
    );
    has(
        &town.json("recap").to_string(),
        &["came to Cellar: “Brine”. More trouble came to the town"],
    );
}

#[test]
fn the_recap_tells_scenes_contests_rules_and_bargains_but_no_corrections() {
    let recap = played().json("recap --month 1")["months"][0]["paragraphs"].clone();
    assert_eq!(
        recap.as_array().unwrap()[1..],
        [
            "The Coven took up a rule of Agnes's: “Poker”. Bram was voted down over “Snap”.",
            "Bram bargained with the Others, and bound Them to a rule, “No aces”.",
            "Bram and the Others made a pact: “Unlock the crypt”.",
            "The Game was played, and Bram won it. Agnes lost 2 white cards to Bram. Céleste lost 1 \
             red card to Bram. The Others lost 2 red cards to Bram.",
            "Trouble came to The Weir: “Singing”.",
            "Agnes set out to outsing it, and failed. “Singing” went on. The Others took “My voice” \
             from Agnes.",
            "Bram got the better of Agnes.",
            "Agnes went looking for new magic, and the Others had it: “Speak with crows”.",
            "(Secret) The vicar knows.",
        ]
    );
}

#[test]
fn markdown_is_cut_into_messages_that_a_chat_takes() {
    let town = Folder::town();
    for long in ["*".repeat(2000), "🦊 ".repeat(1000), "a\n".repeat(1000), "word ".repeat(150)] {
        (0..3).for_each(|_| drop(town.ok_with("note", &[&long])));
    }
    let markdown = town.ok("recap --markdown");
    assert!(markdown.split("\n---\n").all(|message| message.encode_utf16().count() <= 2000));
    let counts = ["\\*", "🦊", "word"].map(|part| markdown.matches(part).count());
    assert_eq!(counts, [6000, 3000, 450]);
}

#[test]
fn a_player_with_no_cards_can_still_act() {
    let town = Folder::town();
    town.ok("card give 51-75 --to Others");
    for dice in ["--bonus 2", "--whim-for 2", "Bram:2w --with Bram"] {
        assert_eq!(town.json(&format!("act Céleste -d tough {dice}"))["dice"], 2);
    }
    town.refused("act Céleste -d tough --bonus 0", "illegal");
}
