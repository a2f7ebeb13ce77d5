//! Matches from the command line, and the score pad.

use crate::harness::{Folder, card_list, each, has};
use serde_json::{Value, json};

/// Makes the first move that `match show` allows, as a shell script would.
fn first_move(folder: &Folder, shown: &Value) {
    let name = |value: &Value| value.as_str().unwrap().to_owned();
    let (cast, pick) = (&shown["castable"][0], &shown["pack"][0]["name"]);
    folder.ok(&match () {
        _ if pick.is_string() => format!("match pick \"{}\"", name(pick)),
        _ if shown["must_discard"] != 0 => {
            format!("match discard \"{}\"", name(&shown["hand"][0]["name"]))
        }
        _ if cast.is_object() => {
            format!("match cast --on \"{}\" \"{}\"", name(&cast["ingredient"]), name(&cast["rite"]))
        }
        _ => "match pass".to_owned(),
    });
}

fn play_until(folder: &Folder, phase: &str) -> Value {
    loop {
        match folder.json("match show") {
            shown if shown["phase"] == phase => return shown,
            shown => first_move(folder, &shown),
        }
    }
}

#[test]
fn a_script_drafts_and_plays_against_bots_to_the_end() {
    let folder = Folder::new();
    folder.ok("match new M --players Ann --bot-count 3 --seed s");
    has(&folder.refused("match pass", "illegal"), &["draft is not over"]);
    let play = play_until(&folder, "play");
    assert_eq!(play["cauldron"].as_array().unwrap().len(), 4);
    assert_eq!(
        json!([play["players"][0]["hand_size"], play["players"][0]["deck_size"]]),
        json!([6, 14])
    );
    has(&folder.refused("match cast --on Nothing X", "not-found"), &["Ingredient in the Cauldron"]);
    folder.refused("match score Ann --points 30", "illegal");

    let over = play_until(&folder, "over");
    let winners =
        over["players"].as_array().unwrap().iter().filter(|p| p["score"].as_u64() >= Some(30));
    assert_eq!(winners.map(|player| &player["name"]).collect::<Vec<_>>(), [&over["winner"]]);
    folder.refused("match pass", "over");
    assert_eq!(folder.json("match undo")["phase"], "play");
    assert_eq!(folder.json("match redo")["winner"], over["winner"]);
}

#[test]
fn the_draft_passes_the_seeds_own_packs_to_the_next_seat() {
    let folder = Folder::new();
    folder.ok("match new M --players Ann,Ben,Cy --seed s");
    let packs = folder.json("booster --players 3 --seed s")["packs"].clone();
    let pack = |name: &str| folder.json(&format!("match show --as {name}"))["pack"].clone();
    assert_eq!(
        [pack("Ann"), pack("Ben"), pack("table")],
        [packs[0]["cards"].clone(), packs[2]["cards"].clone(), json!([])]
    );
    (0..3).for_each(|_| first_move(&folder, &folder.json("match show")));
    assert_eq!(pack("Ben").as_array().unwrap()[..], packs[0]["cards"].as_array().unwrap()[1..]);
}

#[test]
fn a_spreadsheet_with_no_ingredients_borrows_them_and_is_embedded() {
    let folder = Folder::new();
    folder.write("set.csv", card_list([3, 4, 5, 6], 1));
    has(
        &folder
            .run("match new M --players Ann --bot-count 1 --set set.csv --seed s --rule target=9")
            .err,
        &["borrows"],
    );
    std::fs::remove_file(folder.path("set.csv")).unwrap();
    assert!(play_until(&folder, "over")["winner"].is_string());
}

#[test]
fn an_illegal_move_in_the_file_is_a_fault_with_its_line() {
    let folder = Folder::new();
    folder.ok("match new M --players Ann,Ben");
    folder.edit("matches/m.toml", "[moves]\n", "[moves]\n1 = { type = \"pass\" }\n");
    let line =
        2 + folder.read("matches/m.toml").lines().position(|line| line == "[moves]").unwrap();
    has(&folder.refused("match show", "bad-file"), &[&format!("line {line}"), "draft is not over"]);
    folder.ok("match recover");
}

#[test]
fn a_match_seats_two_to_sixteen() {
    let folder = Folder::new();
    has(&folder.refused("match new M --players Ann", "invalid"), &["--bot-count"]);
    folder.refused("match new M --players Ann --bot-count 16", "invalid");
    folder.ok("match new M --players Ann --bot-count 15");
}

fn pad(rule: &str, lines: &[&str]) -> Value {
    let folder = Folder::new();
    folder.ok(&format!("match new M --players Ann,Ben,Cy --score-pad --rule {rule}"));
    let winners = lines.iter().map(|line| folder.json(&format!("match {line}"))["winner"].clone());
    let winners: Value = winners.collect();
    json!([winners, each(&folder.json("match show")["players"], "score")])
}

#[test]
fn the_score_pad_calls_the_winner_under_each_house_rule() {
    let (ann, ben) = ("score Ann --points 29", "score Ben --points 30");
    assert_eq!(pad("target=30", &[ann, ben]), json!([[null, "Ben"], [29, 30, 0]]));
    assert_eq!(pad("target=29", &[ann]), json!([["Ann"], [29, 0, 0]]));
    assert_eq!(
        pad("finish_round=true", &[ben, ann, ann, "finish"]),
        json!([[null, null, null, "Ann"], [58, 30, 0]])
    );
    assert_eq!(
        pad("deckout=eliminate", &[ann, "out Ann", "out Ben"]),
        json!([[null, null, "Cy"], [29, 0, 0]])
    );
    assert_eq!(pad("deckout=score", &[ann, "out Ann"]), json!([[null, "Ann"], [29, 0, 0]]));
}

#[test]
fn a_shared_matchs_log_keeps_the_picks_to_itself() {
    let folder = Folder::new();
    folder.ok("match new M --players Ann,Ben --seed friday -m m.toml");
    has(&folder.ok("-m m.toml match pick wake the old"), &["Ann picks Wake the Old Wood"]);
    for log in ["log", "log --json", "undo", "redo"].map(|line| folder.ok(&format!("match {line}")))
    {
        assert!(log.contains("match pick") && !log.to_lowercase().contains("wake"), "{log}");
    }
}

#[test]
fn a_pad_takes_points_after_the_name() {
    let folder = Folder::new();
    folder.ok("match new Pad --players Ann,Ben --score-pad");
    folder.ok("match score Ben 5");
    has(&folder.ok("match score Ben -2"), &["Ben: 5 → 3"]);
    folder.refused("match score Ben rowan", "usage");
}

#[test]
fn a_score_is_typed_in_a_shell_as_on_the_pad_but_one_at_a_time() {
    let folder = Folder::new();
    folder.ok("match new Pad --players \"Mary Ann,Jean-Luc\" --score-pad");
    for score in ["Mary Ann 1", "2 mary-ann", "jean luc 4 points", "JeanLuc 8"] {
        folder.ok(&format!("match score {score}"));
    }
    for several in ["Mary 3, Jean 2", "Mary 3 Jean 2"] {
        let refused = folder.refused(&format!("match score {several}"), "usage");
        has(&refused, &["one score"]);
    }
    has(&folder.refused("match score Jaen 3 points", "usage"), &["no player matches"]);
    has(&folder.run("match score Jean 5, Bob 2").err, &["no player matches \"Bob\""]);
    has(&folder.run("match score Jean rowan 2").err, &["--on INGREDIENT"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([3, 12]));
}

#[test]
fn two_names_with_and_between_are_said_to_be_one_player() {
    let said = Folder::new().run("match new Pad --players \"Tom, Zoë and Ann\" --score-pad").err;
    has(&said, &["\"Zoë and Ann\" is one player"]);
}

#[test]
fn a_pad_says_when_it_took_the_leader_for_an_opponent() {
    let folder = Folder::new();
    folder.ok("match new Night --players Ann,Ben,Cy --score-pad");
    let line = "match score Cy --on \"Grave Dirt\" \"Blackthorn Winter\"";
    has(&folder.run(line).err, &["the leader was taken", "--target"]);
    assert_eq!(folder.run(&format!("{line} --target Ben")).err, "");
}

#[test]
fn a_campaigns_command_among_matches_points_to_the_matchs() {
    let folder = Folder::new();
    assert!(!folder.run("undo").err.contains("match"));
    folder.ok("match new Club --players Ann,Ben --score-pad");
    has(&folder.run("undo").err, &["there is no campaign", "coven match show"]);
}

#[test]
fn hints_are_about_the_match_or_the_campaign_that_was_named() {
    let folder = Folder::new();
    folder.ok("match new Club --players Ann,Ben --score-pad");
    folder.ok("match new Friday --players Ann --bot-count 1");
    has(&folder.ok("match score Ann 3 -m club"), &["coven -m club match play"]);
    folder.ok("match score Ann 30 -m club");
    let refused = folder.run("match score Ben 1 -m club").err;
    has(&refused, &["coven match new NAME", "coven -m club match undo"]);
    has(&folder.run("match score Ben 1 -m club --json").err, &["coven -m club match undo"]);
    has(&folder.ok("-m club match undo"), &["Ann"]);
    folder.ok("new One");
    folder.ok("new Two");
    has(&folder.ok("status -c one"), &["coven -c one player add"]);
    has(&folder.ok("status"), &["coven player add"]);
}

#[test]
fn the_log_has_a_score_as_it_can_be_typed_again() {
    let folder = Folder::new();
    folder.ok("match new Club --players Ann,Ben --score-pad");
    for line in
        ["match score ann 4", "match score ben -2", "match score Ann salt sunwise --on soot"]
    {
        folder.ok(line);
        assert_eq!(folder.json("match log --last 1")["steps"][0]["command"], line);
    }
}

#[test]
fn a_player_is_renamed_in_every_move_and_back_by_undo() {
    let folder = Folder::new();
    folder.ok("match new Club --players Pirya,Ben --score-pad");
    folder.ok("match score pirya 5");
    assert_eq!(folder.run("match rename Pirya ben").status, 1);
    has(&folder.ok("match rename pir Priya"), &["Pirya is now called Priya", "Priya 5"]);
    assert!(!folder.read("matches/club.toml").contains("Pirya"));
    folder.ok("match undo");
    has(&folder.ok("match show"), &["Pirya"]);

    folder.ok("match new Friday --players Ann --bot-count 3 --seed friday --set second");
    for _ in 0..20 {
        let rite = folder.json("match show")["pack"][0]["name"].to_string();
        folder.ok(&format!("match pick {rite}"));
    }
    folder.ok("match pass");
    let before = folder.json("match show").to_string();
    folder.ok("match rename Ann Ursula");
    assert_eq!(folder.json("match show").to_string(), before.replace("\"Ann\"", "\"Ursula\""));
}

#[test]
fn a_pad_is_added_up_again_under_new_house_rules() {
    let folder = Folder::new();
    folder.ok("match new Club --players Ann,Ben --score-pad");
    let advice = "coven match house-rules finish_round=true";
    has(&folder.run("match finish").err, &[advice]);
    folder.ok("match score Ann 20");
    has(&folder.ok("match house-rules target=20"), &["target: 30 → 20", "Ann wins with 20"]);
    has(&folder.run("match score Ben 25").err, &["To correct a score", advice, "another game"]);
    has(
        &folder.ok("match house-rules finish_round=true"),
        &["Ann has not won yet", "Ann has reached the target", "coven match finish"],
    );
    folder.ok("match score Ben 25");

    let kept = folder.read("matches/club.toml");
    has(
        &folder.run("match house-rules finish_round=false").err,
        &["Ann would have won", "1 more mark"],
    );
    has(&folder.run("match house-rules target=40 deckout=never").err, &["eliminate or score"]);
    assert_eq!(folder.read("matches/club.toml"), kept);
    has(&folder.ok("match finish"), &["Ben wins with 25"]);
    has(&folder.run("match house-rules target=40").err, &["has no winner", "coven match undo"]);
    folder.ok("match undo 4");
    assert_eq!(folder.json("match house-rules")["rules"]["target"], 30);

    folder.ok(
        "match new Back --players Ann,Ben --score-pad --rule finish_round=true --rule target=40",
    );
    for score in ["Ann 31", "Ben 35", "Ben -10"] {
        folder.ok(&format!("match score {score}"));
    }
    has(&folder.ok("match house-rules target=33"), &["Ben has reached the target"]);

    folder.ok("match new Friday --players Ann --bot-count 1");
    has(&folder.run("match house-rules target=5").err, &["that it began with", "--rule target=5"]);
}

#[test]
fn a_score_that_goes_to_another_match_is_pointed_to_its_pad() {
    let folder = Folder::new();
    folder.ok("match new Friday --players Ann --bot-count 1");
    has(&folder.run("match score Ann 3").err, &["friday", "--score-pad"]);
    folder.ok("match new Club --players Ann,Ben --score-pad");
    folder.ok("match use friday");
    has(&folder.run("match score Ann 3").err, &["coven match use club"]);
}

#[test]
fn a_score_pad_names_no_seed_to_be_taken_for_a_kits() {
    assert!(!Folder::new().ok("match new Club --players Ann,Ben --score-pad").contains("seed"));
}

#[test]
fn natural_guesses_are_pointed_to_their_commands() {
    has(&Folder::new().run("prep add note Rain").err, &["coven note TEXT --secret"]);
    has(&Folder::new().run("match end").err, &["coven match pass"]);
    has(&Folder::new().run("score Tom 7").err, &["coven match score NAME POINTS"]);
}

#[test]
fn a_pad_that_is_over_leads_to_another_pad() {
    let folder = Folder::new();
    folder.ok("match new One --players Ann,Ben --score-pad");
    folder.ok("match score Ann 30");
    has(&folder.run("match score Ben 3").err, &["--score-pad", "match undo"]);
    folder.ok("match new Two --players Ann,Ben");
    has(&folder.run("match score Ben 3").err, &["--score-pad"]);
}

#[test]
fn a_card_that_is_not_in_the_pack_is_no_slip_for_one_that_shares_a_small_word() {
    let folder = Folder::new();
    folder.ok("match new Again --players Priya --bot-count 3 --seed jd27zrtc");
    folder.ok("match pick bread");
    has(&folder.run("match pick \"Salt the Sill\"").err, &["Choose from"]);
    has(&folder.run("match pick \"at teh stile\"").err, &["Did you mean \"Bargain at the Stile"]);
}

#[test]
fn a_name_of_two_words_needs_no_quotes_before_its_points() {
    let folder = Folder::new();
    folder.ok("match new Club --players \"Mary Jane,Ben\" --score-pad");
    has(&folder.ok("match score Mary Jane --points 4"), &["Mary Jane: 0 → 4"]);
    has(&folder.run("match score Mary Jnae --points 4").err, &["in quotes"]);
}

#[test]
fn rites_without_an_ingredient_are_bad_usage_even_with_no_match() {
    for line in ["match score Ann salt", "match score Ann salt --points 3"] {
        assert_eq!(Folder::new().run(line).status, 2, "{line}");
    }
}
