//! Ideas, a GM's own tables, and invented towns and characters.

use crate::harness::{Folder, TOWN, each, has, saved_otherwise};
use serde_json::json;
use std::collections::HashSet;

fn ideas(folder: &Folder, asked: &str) -> Vec<String> {
    serde_json::from_value(each(&folder.json(&format!("idea {asked}"))["ideas"], "text")).unwrap()
}

fn sorted(folder: &Folder, asked: &str) -> Vec<String> {
    let mut ideas = ideas(folder, &format!("{asked} --count 1000"));
    ideas.sort();
    ideas
}

/// Marta has lost her daughter and her honesty to the Others.
fn woven_town() -> Folder {
    let town = Folder::new();
    town.script(
        "new Town --seed 1 --rule hand=5
         town add place mill\ntown add place \"The Undercroft\" --hidden\ntown add person \"The vicar\"
         player add Marta
         card add Marta white \"My daughter, Wren\" \"Never having lied.\" \"my shadow\" Sleeping \"My {place}\"
         player add Tom --white 5\nstart\ncard give 1-2 --to Others",
    );
    town
}

#[test]
fn every_kind_gives_three_with_no_campaign_and_leaves_no_file() {
    let folder = Folder::new();
    let kinds = folder.json("idea")["kinds"].as_array().unwrap().clone();
    for kind in &kinds {
        let ideas = ideas(&folder, kind["kind"].as_str().unwrap());
        assert_eq!(ideas.len(), 3, "{kind}");
        assert!(ideas.iter().all(|idea| !idea.contains(['{', '}'])), "{ideas:?}");
    }
    assert!(kinds.iter().map(|kind| kind["entries"].as_u64().unwrap()).sum::<u64>() >= 1500);
    assert!(folder.snapshot().is_empty());
    has(&folder.refused("idea crysis", "not-found"), &["crisis"]);
    folder.refused("idea red --for Marta", "not-found");
    folder.refused("idea red -c nowhere", "not-found");
    has(&folder.refused("idea red --count 1001", "limit"), &["1,000"]);
}

#[test]
fn the_tables_are_deep_and_repeat_nothing() {
    let folder = Folder::new();
    for (kind, least) in [("white", 300), ("red", 300), ("place", 100), ("rule", 60)] {
        let ideas = sorted(&folder, kind);
        assert!(ideas.len() >= least, "{kind}: {}", ideas.len());
        assert_eq!(ideas.iter().collect::<HashSet<_>>().len(), ideas.len());
    }
    let rules = folder.json("idea rule --count 100");
    let governs = each(&rules["ideas"], "governs");
    for kind in [json!([]), json!(["deal"]), json!(["win"]), json!(["deal", "win"])] {
        assert!(governs.as_array().unwrap().contains(&kind));
    }
    has(&folder.ok("idea rule --count 100"), &["governs the deal", "only 80 new ideas"]);
}

#[test]
fn a_seed_gives_the_same_ideas_and_nothing_changes() {
    let town = woven_town();
    let before = town.snapshot();
    let first = town.json("idea crisis");
    assert_eq!(town.json(&format!("idea crisis --seed {}", first["seed"])), first);
    assert_ne!(ideas(&town, "crisis --seed 1"), ideas(&town, "crisis --seed 2"));
    assert!(town.snapshot() == before);
}

#[test]
fn ideas_are_woven_with_the_town_and_what_was_lost() {
    let town = woven_town();
    let crises = sorted(&town, "crisis --seed 1").join("\n");
    has(
        &crises,
        &["at the mill", "The vicar has", "Marta's daughter Wren", "Marta's “Never having lied”"],
    );
    has(&crises, &["Marta's “My {place}”"]);
    assert!(!crises.contains("Undercroft"));
    has(&town.ok("idea red --for Marta --count 99"), &["\n* ", "quotes a card"]);
    assert!(ideas(&town, "red --for Marta --count 12 --seed 1").join("\n").contains("Marta's"));
    assert!(sorted(&town, "red --seed 1").iter().all(|red| red.chars().count() <= 70));
    assert!(!sorted(&town, "red --for Tom --seed 1").join("\n").contains("Marta's"));
    has(
        &sorted(&town, "bargain --for Marta --seed 1").join("\n"),
        &["The Others want Marta's shadow"],
    );
}

#[test]
fn what_the_campaign_has_is_not_offered() {
    let town = woven_town();
    let white = ideas(&town, "white").remove(0);
    town.ok_with("card add Tom white", &[&white.to_uppercase()]);
    assert!(!sorted(&town, "white").contains(&white));
    town.ok("town add place \"the lido\"");
    assert!(!sorted(&town, "place").join("\n").contains("The Lido"));

    let frame = "The Others are raffling";
    has(&sorted(&town, "crisis").join("\n"), &[frame]);
    town.ok("prep add crisis \"The Others are raffling a van at the mill, and the whole town has tickets\"");
    assert!(!sorted(&town, "crisis").join("\n").contains(frame));

    let given_up = |player: &str| sorted(&town, &format!("given-up --for {player}")).join("\n");
    town.ok("card remove 11");
    has(&given_up("Tom"), &["Your shadow", "Sleep:", "Your name"]);
    let martas = given_up("Marta").to_lowercase();
    assert!(
        martas.contains("your name") && !martas.contains("shadow") && !martas.contains("sleep")
    );
}

#[test]
fn own_tables_add_to_a_kind_or_make_one() {
    let town = woven_town();
    town.write(
        "tables/mine.toml",
        "crisis = [\"Eels at {place}\"]\nsmell = [\"{fish} and {{smoke}}\", \"{player} smells\"]",
    );
    town.write("tables/Fish.txt", "# Local ones\n\n- eel\n2. pike, salted\n");
    town.write("tables/.hidden.toml", "not toml");
    town.write("tables/README.md", "Use { to roll");
    assert_eq!(
        sorted(&town, "smell --for Tom"),
        ["Tom smells", "eel and {smoke}", "pike, salted and {smoke}"]
    );
    assert!(ideas(&town, "crisis --count 20 --seed 1").contains(&"Eels at the mill".to_owned()));
    has(&town.ok("idea"), &["smell", "your own"]);
}

#[test]
fn a_spreadsheet_has_a_column_a_table_however_it_is_saved() {
    let folder = Folder::new();
    for bytes in
        saved_otherwise("d6;Pub Names;Drink\n1;The Crème {drink};Stout\n2;;\"Mild; warm\"\n")
    {
        folder.write("pubs.csv", bytes);
        let pubs = sorted(&folder, "pub-names --tables pubs.csv");
        assert_eq!(pubs, ["The Crème Mild; warm", "The Crème Stout"]);
    }
    folder.write("pubs.csv", "My tables,\n\npub,drink\nThe Swan,Stout\n");
    has(&folder.run("idea pub --tables pubs.csv").err, &["taken for a title", "line 1"]);
    assert_eq!(ideas(&folder, "pub --tables pubs.csv"), ["The Swan"]);
    folder.write("pubs.csv", "pub,\nThe Swan,\nThe Bell,\nThe Ram,\nThe Oak,closed\nThe Elm,\n");
    has(&folder.refused("idea pub --tables pubs.csv", "bad-file"), &["line 5", "no heading"]);
}

#[test]
fn a_faulty_table_is_named_with_its_line() {
    let folder = Folder::new();
    let chain = |depth: usize| {
        let links = (1..depth).map(|n| format!("t{n} = ['{{t{}}}']\n", n + 1));
        links.collect::<String>() + &format!("t{depth} = ['end']")
    };
    let doubling = (1..15).map(|n| format!("t{n} = ['{{t{0}}}{{t{0}}}']\n", n + 1));
    let doubling = doubling.collect::<String>() + "t15 = ['x']";
    for (file, text, code, parts) in [
        ("a.toml", "a = [\n'x',\n'{wihte}']", "bad-file", ["a.toml: line 3", "\"white\""]),
        ("a.toml", "a = ['{b}']\nb = ['x',\n'{a}']", "bad-file", ["line 3", "a → b → a"]),
        ("a.toml", "[part]\nprice = ['{bargain}']", "bad-file", ["line 2", "circle"]),
        ("a.toml", "a = ['x']\nb = [1]", "bad-file", ["line 2", "not text"]),
        ("a.toml", "a = ['x']\nb = ['y", "bad-file", ["line 2", "Write a table as"]),
        ("a.toml", "player = ['x']", "bad-file", ["line 1", "Rename"]),
        ("a.txt", "x\n{y", "bad-file", ["a.txt: line 2", "never closed"]),
        ("a.csv", "a,b\nx\nx,y,z", "bad-file", ["line 3", "no heading"]),
        ("a.toml", &chain(21), "limit", ["a.toml: line", "20"]),
        ("a.toml", &doubling, "limit", ["a.toml: line", "2,000"]),
        ("a.txt", &"x\n".repeat(100_001), "limit", ["line 100001", "100,000 entries"]),
    ] {
        folder.write(file, text);
        has(&folder.refused(&format!("idea white --tables {file}"), code), &parts);
    }
    folder.write("a.toml", chain(20));
    assert_eq!(ideas(&folder, "t1 --tables a.toml"), ["end"]);
}

#[test]
fn a_town_and_five_written_characters_are_invented_from_an_empty_folder() {
    let script = "new Town --invent --seed 1
        player add A --invent\nplayer add B --invent --white 20\nplayer add C --invent --red 24
        player add D --invent --white 10 --red 15\nplayer add E --invent --seed other\nstart";
    let (town, again) = (Folder::new(), Folder::new());
    town.script(script);
    again.script(script);
    assert_eq!(town.read(TOWN), again.read(TOWN));
    assert_eq!(town.figures("month pool"), json!([1, 68]));
    assert!(town.read(TOWN).contains("rolls = 0"));
    assert_eq!(each(&town.json("status")["players"], "white"), json!([18, 20, 1, 10, 18]));
    let texts: HashSet<String> =
        serde_json::from_value(each(&town.json("card list")["cards"], "text")).unwrap();
    assert!(texts.len() == 125 && !texts.contains(""));
    let shown = town.json("town show --as table");
    assert_eq!(
        [&shown["places"], &shown["people"]].map(|all| all.as_array().unwrap().len()),
        [6, 6]
    );
}

#[test]
fn an_invention_is_one_step_and_keeps_its_texts_when_the_past_is_mended() {
    let folder = Folder::new();
    let name = folder.json("new --invent")["events"][0]["name"].clone();
    assert_eq!(folder.json("status")["name"], name);
    folder.ok("note Oops");
    folder.write("tables/white.txt", "A white of my own");
    folder.ok("player add Ann --invent");
    let cards = folder.json("card list");
    has(&cards.to_string(), &["A white of my own"]);
    folder.write("tables/white.txt", "");
    folder.ok("amend 3 --drop");
    assert_eq!(folder.json("card list"), cards);
    folder.ok("undo 2");
    assert_eq!(folder.json("card list")["cards"], json!([]));
}

#[test]
fn the_table_is_not_offered_what_is_hidden_from_it() {
    let town = Folder::town();
    let places = || town.ok("idea place --count 200 --seed 1 --as table");
    has(&places(), &["The Folly"]);
    town.ok("town add place \"The Folly\" --hidden");
    assert!(!places().contains("The Folly"));
}

#[test]
fn the_log_has_an_invented_town_as_the_two_commands_that_make_it() {
    let (town, again) = (Folder::new(), Folder::new());
    town.ok("new Town --invent --seed 1 --rule hand=3");
    let commands = ["new Town --seed 1 --rule hand=3", "town invent"];
    assert_eq!(each(&town.json("log")["steps"], "command"), json!(commands));
    again.script(&commands.join("\n"));
    assert_eq!(again.read(TOWN), town.read(TOWN));
}

#[test]
fn an_idea_for_a_player_is_offered_to_be_kept_for_them() {
    has(&Folder::town().ok("idea red --for agn"), &["coven prep add red TEXT --for Agnes"]);
}

#[test]
fn preparing_says_whom_and_where_a_few_letters_were_taken_for() {
    let town = Folder::town();
    town.ok("town add place \"The Maltings\"");
    has(&town.ok("prep add red Frost --for agn --at malt"), &["For Agnes", "At The Maltings"]);
}
