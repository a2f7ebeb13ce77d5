//! The card language in `score` and on the score pad, with points worked out by hand.

use crate::harness::{Folder, each, has};
use serde_json::{Value, json};

const MISREAD: &str = "name,kind,rarity,types,points,effects,bonuses,restrictions
Salt Line,rite,common,Tide,1,,,
Rising Tide,rite,common,Tide,1,gain 1 per other Tide rite,,
Either,rite,common,Tide,1,gain 2 if with Tide or Bone,,
Rib,rite,common,Bone,1,,,
Mud,ingredient,common,,,,gain 1,
Lock of Hair,ingredient,common,,,,gain 3,only if last
Sieve,ingredient,common,,,,gain 1,only Tide or Bone
Once,ingredient,common,,,,gain 1,no more than 2 rites
";

/// "It" is a Hex Rite of no points with these `effects`, and "Pot" has this `bonus`.
fn set(effects: &str, bonus: &str) -> Folder {
    let folder = Folder::new();
    let rows = format!(
        "name,kind,rarity,types,points,effects,bonuses
         It,rite,common,Hex,0,{effects},
         Ten,rite,common,Hex,10,,
         Fan,rite,common,Omen,100,gain 1 per earlier rite,
         Rare,rite,rare,Omen,1000,,
         Pot,ingredient,common,,,,{bonus}"
    );
    folder.write("set.csv", rows);
    folder
}

fn score(folder: &Folder, rites: &str) -> Value {
    folder.json(&format!("score --set set.csv --on Pot {rites}"))
}

#[test]
fn a_word_of_the_language_is_never_taken_for_a_type() {
    let folder = Folder::new();
    folder.write("set.csv", MISREAD);
    let total =
        |ritual: &str| folder.json(&format!("score --set set.csv --on {ritual}"))["total"].clone();
    assert_eq!([total("Mud salt rising"), total("Mud salt either"), total("Sieve rib")], [4, 5, 2]);
    has(
        &folder.refused("score --set set.csv --on Once rib rib rib", "illegal"),
        &["At most 2 Rites."],
    );
    has(
        &folder.run("set check --set set.csv").out,
        &["Lock of Hair", "\"last\"", "only if behind"],
    );
}

#[test]
fn effects_on_a_rite() {
    for (effects, rites, total) in [
        ("lose 3", "It", 0),
        ("lose 3", "It Ten", 7),
        ("gain 2 per later Hex rite", "Ten It Ten Fan", 125),
        ("gain 2 per rite of the same name", "It Ten It", 18),
        ("gain 2 if first rite; gain 5 if last rite", "It Ten It", 17),
        ("gain 2 if not alone", "It Ten", 12),
        ("gain 2 if with Hex and Omen", "It Fan", 101),
        ("gain 2 if at most 1 different type", "It Ten", 12),
        ("double first rite", "Ten Fan It", 121),
        ("double previous rite", "Ten Fan It It", 313),
        ("double earlier rites up to 15", "Ten Ten It", 35),
        ("copy previous rite", "Ten Fan It", 213),
        ("copy previous rite", "Ten It It", 20),
        ("next rite ignores rarity", "It Rare", 1000),
        ("next turn: gain 5", "It", 0),
    ] {
        assert_eq!(score(&set(effects, ""), rites)["total"], total, "{effects}: {rites}");
    }
    set("next rite ignores rarity", "")
        .refused("score --set set.csv --on Pot It Ten Rare", "illegal");
}

#[test]
fn the_same_grammar_on_an_ingredient() {
    for (bonus, rites, total) in [
        ("double the ritual", "Ten Fan", 222),
        ("gain 2 per different type up to 3", "Ten Fan", 114),
        ("gain 2 if alone", "Ten", 12),
        ("ignores rarity", "Ten Rare", 1010),
    ] {
        assert_eq!(score(&set("", bonus), rites)["total"], total, "{bonus}: {rites}");
    }
}

#[test]
fn what_cannot_be_seen_counts_as_nothing_until_it_is_given() {
    let folder = set("gain 2 per card in hand; gain 50 if behind; draw 1 or gain 7", "");
    let unseen = score(&folder, "It");
    assert_eq!(
        json!([unseen["total"], each(&unseen["items"], "unknown")]),
        json!([0, [false, true, true, true]])
    );
    has(&unseen["warnings"].to_string(), &["--given", "cards in hand=N"]);
    assert_eq!(score(&folder, "It --given hand=3 --given behind=yes --given draw=2")["total"], 63);
    folder.refused("score --set set.csv --on Pot It --given draw=3", "invalid");
    let two = set("gain 1 per card in hand; gain 1 per card in deck", "");
    two.refused("score --set set.csv --on Pot It --given cards=3", "ambiguous");
}

#[test]
fn the_score_pad_sees_the_scores_and_keeps_what_it_was_told() {
    let folder = set("steal 3 from each opponent; leader loses 1; gain 1 per card in hand", "");
    folder.ok("match new M --players Ann,Ben,Cy --score-pad --set set.csv");
    for line in ["Ben --points 9", "Cy --points 2", "Ann --on Pot It --given hand=4 --points 10"] {
        folder.ok(&format!("match score {line}"));
    }
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([19, 5, 0]));
}

#[test]
fn score_takes_the_current_matchs_set_for_cards_that_are_not_in_the_default() {
    let folder = set("", "gain 1");
    folder.refused("score --on Pot Ten", "not-found");
    folder.ok("match new M --players Ann,Ben --score-pad --set set.csv");
    assert_eq!(folder.json("score --on Pot Ten")["total"], 11);
    assert_eq!(folder.json("score --on Nettles rowan")["total"], 2);
}

#[test]
fn a_pad_stored_by_release_1_keeps_its_misreading_and_a_set_does_not() {
    let cards = "rites = [{ name = \"Tide\", rarity = \"common\", types = [\"Tide\"], points = 1, \
        effects = [\"gain 1 per other Tide rite\"] }]\n\
        ingredients = [{ name = \"Mud\", rarity = \"common\", restrictions = [\"no more than 2 rites\"] }]\n";
    let folder = Folder::new();
    folder.write(
        "matches/old.toml",
        format!(
            "format = 1\nname = \"Old\"\nseed = \"s\"\nscore_pad = true\n\
             [players]\n1 = {{ name = \"Ann\" }}\n2 = {{ name = \"Ben\" }}\n[moves]\n\
             1 = {{ type = \"ritual\", player = \"Ann\", on = \"Mud\", rites = [\"Tide\", \"Tide\", \"Tide\"] }}\n\
             [set]\n{cards}"
        ),
    );
    folder.ok("match score Ben --on Mud Tide Tide");
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([3, 2]));
    folder.write("set.toml", format!("format = 1\n{cards}"));
    assert_eq!(folder.json("score --set set.toml --on Mud Tide Tide")["total"], 4);
}

#[test]
fn phrases_that_cannot_be_played_together_are_refused() {
    for (effects, why) in [
        ("gain 3 if alone; otherwise draw 1", "put it first"),
        ("gain 3 if at most 5 cards in hand; if so draw 2", "put it first"),
        ("roll 6; next turn: gain 1 per pip", "that rolls"),
        ("mill 2; next turn: put them into your hand", "moves Rites"),
        ("gain 1 per rite of the named kind", "names a type"),
        ("otherwise gain 1", "to hang on"),
    ] {
        has(&set(effects, "").run("set check --set set.csv").out, &["It: ", why]);
    }
}

#[test]
fn score_asks_what_the_players_did_and_plays_a_rule_that_the_ritual_lays_down() {
    let folder = set(
        "may discard 1; if so gain 2; your next rite gets +5; mill 3; gain 1 per Omen card this way",
        "",
    );
    let totals = ["", "--given may=no --given omen=0", "--given may=yes --given omen=3"]
        .map(|given| score(&folder, &format!("It Ten {given}"))["total"].clone());
    assert_eq!(totals, [15, 15, 20]);
}

#[test]
fn a_table_keeps_release_1s_reading_of_a_type_that_it_has() {
    let folder = Folder::new();
    let rows = "name,kind,rarity,types,effects,restrictions,coven_set\n\
        Mud,ingredient,common,,,only order,Old\nHum,rite,common,order,gain 1 per order rite,,Old\n";
    folder.write("old.csv", rows);
    let shown = folder.json("set show --set old.csv");
    assert_eq!(shown["rites"][0]["effects"], json!(["gain 1 per \"order\" rite"]));
    assert_eq!(shown["ingredients"][0]["restrictions"], json!(["only \"order\""]));
}

#[test]
fn everyday_wordings_read_as_the_phrases_that_they_mean() {
    let rites = [
        ("Worth 2 more if played with a Fog Rite.", "gain 2 if with Fog"),
        ("+1 point for each other Reed in the ritual.", "gain 1 per other Reed rite"),
        ("Other Reed Rites are worth 1 more.", "gain 1 per other Reed rite"),
        ("Reed Rites get +1.", "your Reed rites get +1 this turn"),
        ("Discard a card to draw 2.", "discard 1; draw 2"),
        ("You may discard a card to gain 2 points.", "may discard 1; if so, gain 2"),
        ("Draw an additional card next turn.", "next turn: draw 1"),
        ("The player with the most points loses 2.", "each highest-scoring player loses 2"),
        ("If you have the fewest points, earn 2.", "gain 2 if behind"),
        ("Add 3 points if the ritual contains three or more Rites.", "gain 3 if at least 3 rites"),
        ("Steal a random card from an opponent of your choice.", "steal 1 card"),
        ("Must be played first.", "place only if first rite"),
        ("This Rite is worth 2 more.", "gain 2"),
        ("Gain 2 for each Brine spell in this ritual.", "gain 2 per Brine rite"),
        ("Gain 2 per Spell Rite", "gain 2 per Spell rite"),
        ("+2 if you played a Fog card in this ritual", "gain 2 if with Fog"),
        ("This card gets +2 if you are behind.", "gain 2 if behind"),
        (
            "Draw 2 if behind. Then discard 1.",
            "draw 2 if behind; put 1 card from your hand into your discards",
        ),
        (
            "Gain 1 per Old Moths Rite if at least 2 Rites",
            "gain 1 per Old Moths rite if at least 2 rites",
        ),
        ("Each opponent discards a card or loses 1.", "each opponent must discard 1 or lose 1"),
        ("An opponent discards a card or draw 1.", "opponent discards 1 or draw 1"),
        ("Lose 1 point unless you discard a card.", "may discard 1; otherwise, lose 1"),
        ("You may pay 2 points to draw a card.", "may pay 2; if so, draw 1"),
        ("If you are in the lead, lose 1.", "lose 1 if ahead"),
        (
            "Gain 2 if you have fewer points than an opponent.",
            "gain 2 if at least 1 opponent ahead of you",
        ),
        (
            "If an opponent has more points than you, draw 1.",
            "draw 1 if at least 1 opponent ahead of you",
        ),
        ("Your opponents lose 2 points.", "each opponent loses 2"),
        ("Look at an opponents hand.", "look at opponent's hand"),
        ("Counts as Wild.", "gain every type"),
        (
            "At the start of your next turn, draw a card and gain 1.",
            "next turn: draw 1; next turn: gain 1",
        ),
        ("+2 when paired with Fog.", "gain 2 if with Fog"),
        ("Gain 2 if played after a Fog rite.", "gain 2 if at least 1 earlier Fog rite"),
        ("This also counts as a Reed and a Fog.", "gain the type Reed; gain the type Fog"),
        ("Flip a coin. On heads, gain 3.", "roll 2; gain 3 if exactly 1 pip"),
        ("The player on your left skips their turn.", "the next player skips the next turn"),
        ("Must be played alone.", "place only if first rite; close ritual"),
        ("Steal a card from an opponent’s hand.", "steal 1 card"),
        ("Gain 2 if you cast a Fog Rite.", "gain 2 if with Fog"),
        ("Steal 2 points from the player in the lead.", "steal 2 from leader"),
        ("Flip a coin. Heads: gain 6 points.", "roll 2; gain 6 if exactly 1 pip"),
        ("At the start of your next 2 turns, gain 1 point.", "next 2 turns: gain 1"),
        ("Your next Rite is worth +1 point.", "your next rite gets +1 this turn"),
        (
            "Look at the top 2 cards. Put one into your hand and the other on the bottom.",
            "look at the top 2 cards of your deck; put 1 card from among them into your hand; \
             put the rest on the bottom of the deck",
        ),
        // These could mean two things, so they are left to the players.
        ("Your next Rite is worth 3.", ""),
        ("Next turn, discard a card to gain 3.", ""),
        ("Next turn, pay 2 to draw 2.", ""),
        ("Next turn you may: draw a card and gain 3.", ""),
        ("Next turn each opponent must, draw a card and gain 1.", ""),
        ("Gain 2 if used twice.", ""),
        ("Gain 2 if you use Grave Dirt.", ""),
        ("Gain 2 if you have more points than opponents.", ""),
        ("Gain 2 if you have more cards in hand than opponent.", ""),
        ("Each player gains 2 if losing.", ""),
        ("Gain 2 if you have more points than the opponents.", ""),
        ("Gain 2 if your opponents have more points than you.", ""),
        ("Reveal 3 Ingredients. Keep one.", ""),
        ("Fog Rites score double.", ""),
        ("Next turn, lose 1 unless you discard a card.", ""),
        ("Another Hex Rite gets +2.", ""),
        ("Discard a Hex Rite to gain 5.", ""),
        ("Look at the top 3 cards, then put 1 on the bottom.", ""),
        ("Reveal the top 3 cards, then discard one.", ""),
        ("Put one on the bottom.", ""),
        ("Opponent cannot draw next turn.", ""),
        ("Gain 2 if this has the most points in the ritual.", ""),
        ("Gain 1 for each Moth in your discard pile.", "gain 1 per Moth rite in discards"),
        (
            "Look at the top 3 cards, put one in your hand and the rest on the bottom.",
            "look at the top 3 cards of your deck; put 1 card from among them into your hand; \
             put the rest on the bottom of the deck",
        ),
    ];
    let ingredients = [
        ("Hex Rites score +1.", "gain 1 per Hex rite"),
        ("Fog Rites get +2, Hex Rites get -1.", "gain 2 per Fog rite; lose 1 per Hex rite"),
        ("Required Rites 3.", ""),
        ("Rites of any rarity may be played.", "ignores rarity"),
        ("+2 if you use a Moth Rite", "gain 2 if with Moth"),
        ("Rites of any rarity may be played here if you are behind.", ""),
        ("Can’t be used by the leader.", "not if ahead"),
        ("+2 if all Rites are Fog", "gain 2 if at most 0 non-Fog rites"),
        ("Draw a card when you use this.", "draw 1"),
        ("+1 if you use at least two Rites", "gain 1 if at least 2 rites"),
        ("One Rite only", "at most 1 rites"),
        ("No Fog Rites allowed.", "no Fog"),
        ("No Bats allowed.", "no Bat"),
        ("Double the points of this ritual, to a maximum of 6.", "double earlier rites up to 6"),
        ("Requires at least 2 Rites.", "only if at least 2 rites"),
    ];
    let folder = Folder::new();
    for (kind, cases) in [("rite", &rites[..]), ("ingredient", &ingredients[..])] {
        for (text, meant) in cases {
            let rows =
                format!("A,{kind},common,\"{text}\"\nB,rite,common,,Moth/Old Moths/Bat/Rite");
            folder.write("set.csv", format!("name,kind,rarity,effect,type\n{rows}"));
            let card = &folder.json("set show --set set.csv")[format!("{kind}s")][0];
            let lists = ["effects", "bonuses", "restrictions"].map(|key| card[key].as_array());
            let phrases = lists.into_iter().flatten().flatten().filter_map(|it| it.as_str());
            assert_eq!(phrases.collect::<Vec<_>>().join("; "), *meant, "{text}");
        }
    }
}

/// What each of these texts is played as, on a card of that kind in a set with a few types.
pub fn played_as(kind: &str, texts: &[&str]) -> Vec<String> {
    let folder = Folder::new();
    let rows = texts.iter().zip(100..).map(|(text, at)| format!("C{at},{kind},C,,\"{text}\"\n"));
    let first = "name,kind,rarity,type,effect\nZ,rite,unique,Moth/Gull/Fog/Wreck/Lamp,\n";
    folder.write("set.csv", first.to_owned() + &rows.collect::<String>());
    let set = folder.json("set show --set set.csv");
    let cards = set[format!("{kind}s")].as_array().unwrap().iter().filter(|it| it["name"] != "Z");
    let phrases = |card: &serde_json::Value| {
        let lists = ["effects", "bonuses", "restrictions"].map(|key| card[key].as_array());
        let all = lists.into_iter().flatten().flatten().map(|phrase| phrase.as_str().unwrap());
        all.collect::<Vec<_>>().join("; ")
    };
    cards.map(phrases).collect()
}

#[test]
fn words_that_say_no_more_than_plainer_ones_read_as_those() {
    let rites = [
        ("When you place this Rite, draw a card from the top of your deck.", "draw 1"),
        ("Return target Moth from your graveyard to your hand.", "return 1 Moth"),
        ("Search your deck for a Moth. Shuffle.", "search 1 Moth"),
        ("Take 2 points from whoever is in the lead!", "steal 2 from leader"),
        (
            "Gain X points, where X is the number of Moths in your discards.",
            "gain 1 per Moth rite in discards",
        ),
        ("+2 if the ritual has both Moth and Ink.", "gain 2 if with Moth and Ink"),
        ("If you hold two or fewer cards, draw two.", "draw 2 if at most 2 cards in hand"),
        ("If you have 3 or more cards, gain 1.", "gain 1 if at least 3 cards in hand"),
        ("If you have 3 or more Rites, gain 1.", "gain 1 if at least 3 rites"),
        ("If behind, gain 2 and draw a card.", "gain 2 if behind; draw 1 if behind"),
        (
            "Each player discards a card, then draws a card.",
            "each player discards 1; each player draws 1",
        ),
        (
            "Mill 2, then gain 1 for each Moth milled this way.",
            "mill 2; gain 1 per Moth rite this way",
        ),
        ("Whoever is winning loses 2.", "each highest-scoring player loses 2"),
        ("Roll a d6. If you roll 4 or more, gain 3.", "roll 6; gain 3 if at least 4 pips"),
        ("This ritual gets -2.", "lose 2"),
        ("Gain 1 for each Moth!", "gain 1 per Moth rite"),
        ("Gain 2 if the ritual has moth", "gain 2 if with moth"),
        ("Flip a coin. If it's heads, gain 4.", "roll 2; gain 4 if exactly 1 pip"),
        ("Search your deck for a card, then shuffle your deck.", "search 1"),
        (
            "Roll a die. If at least 4 pips, gain 2 and draw a card.",
            "roll 6; gain 2 if at least 4 pips; draw 1 if at least 4 pips",
        ),
        (
            "If first rite, gain 2 and draw a card. Otherwise, each opponent gains 5.",
            "gain 2 if first rite; draw 1 if first rite; each opponent gains 5 if not first rite",
        ),
        ("Mill 2. Draw that many cards.", "mill 2; draw 1 per card this way"),
        (
            "If you didn't cast a ritual last turn, gain 4.",
            "gain 4 if at most 0 rites placed last turn",
        ),
        ("Gain 4 if you rested.", "gain 4 if at most 0 rites placed last turn"),
        ("Gain 4 if you placed no Rites last turn.", "gain 4 if at most 0 rites placed last turn"),
        ("Double the previous Rite's points.", "double previous rite"),
        (
            "When behind, gain 2 and draw a card.\nOtherwise, lose 1.",
            "gain 2 if behind; draw 1 if behind; lose 1 if not behind",
        ),
        (
            "Each opponent must discard 1 if you rested.",
            "if at most 0 rites placed last turn, each opponent must discard 1",
        ),
        ("Freeze an Ingredient until your next turn.", "lock 1 ingredient"),
        ("Lock an Ingredient until your next turn.", "lock 1 ingredient"),
        ("Your next Moth Rite this turn is worth 2 more.", "your next Moth rite gets +2 this turn"),
        // These words are no types.
        ("Gain 2 if the ritual has duplicates.", ""),
        ("Gain 2 if played with both Moth Rites.", ""),
        ("Flip a coin. Gain 3 with heads.", ""),
        // Whose is the second step, and what does the count or the label bear on?
        ("An opponent discards a card, then draws a card.", ""),
        ("Opponents discard a card and draw a card.", ""),
        ("Draw a card and gain 1 for each Moth.", ""),
        ("Combo: gain 2.", ""),
        ("Each opponent loses 1 and this gains 1.", ""),
        ("Each opponent draws a card. Then discards a card.", ""),
        ("If your hand is empty, draw 2 and gain 1.", ""),
        ("If no other rites, put 1 card from your hand into this ritual and gain 3.", ""),
        ("If behind, gain 2 and draw a card. Lose 3 otherwise.", ""),
        // Each of these has words that only seem to say nothing.
        ("Return a card from an opponent's discard pile to its owner's hand.", ""),
        ("Discard up to 3 cards. Gain 2 points each.", ""),
        ("Choose an opponent. You both draw a card.", ""),
        ("Each opponent, including you, draws a card.", ""),
        ("Steal a card of their choice from an opponent.", ""),
        ("Put a card from your discard pile on top of your deck, then shuffle.", ""),
        ("Draw a card. Shuffle your deck.", ""),
        ("Keep this in front of you. Your Moth Rites get +1.", ""),
        ("As an additional cost, lose 2 points.", ""),
        ("Mill 2. Roll a die. Draw that many cards.", ""),
        ("Mill 2. Roll a die. Then draw that many cards.", ""),
        ("Mill 2. Gain 3.\nDraw that many cards.", ""),
        ("When this ritual resolves, scry 2.", ""),
        ("Discard 2 cards. Draw 3 cards. Gain 1 for each card discarded.", ""),
        ("Choose one: gain 2; draw a card.", ""),
        ("Draw a card. Gain 1. If you are behind, draw 2 instead.", ""),
        ("Next turn, you may draw a card. If you do, gain 3.", ""),
        ("You may draw a card. Gain 1. If you do, gain 3 instead if you are behind.", ""),
        ("You may draw a card. Otherwise, mill 1. Gain 1. If you do, gain 3 instead.", ""),
        ("Next turn, draw 2. Gain 1 for each card drawn this way.", ""),
        ("Gain 1. Next turn, gain 3 instead if you are behind.", ""),
        ("Gain 1. If you are behind, gain 3 instead0.", ""),
        ("Gain 2 if alone. Gain 1. Otherwise, gain 3 instead if behind.", ""),
        ("Mill 2. Gain 1 per Rite. If you are behind, gain 2 for each instead.", ""),
        ("Gain 1 per Rite, up to 3. If you are behind, gain 2 per Rite instead.", ""),
        ("Each opponent loses 1. They discard a card.", ""),
        ("Draw 2 cards: gain 1.", ""),
        ("Roll a die. On a 5-2, gain 1.", ""),
    ];
    let ingredients = [
        ("No Moth. Draw a card.", "draw 1; no Moth"),
        ("Moth only. +2 points.", "gain 2; only Moth"),
        ("Only Moths may be placed on this Ingredient.", "only Moth"),
        ("Moths get +2 here.", "gain 2 per Moth rite"),
        ("If behind, this ritual scores +3.", "gain 3 if behind"),
        ("Whoever casts a ritual on this gets to draw two cards.", "draw 2"),
        ("The first Rite counts twice.", "double first rite"),
        ("When you cast a ritual, gain 2.", "gain 2"),
        ("The player in the lead can't use this Ingredient.", "not if ahead"),
        ("The first Rite placed here gets +2.", "gain 2"),
        ("If you played at least 3 Rites, draw a card.", "draw 1 if at least 3 rites"),
        ("Your Rites placed here gain 2.", ""),
        ("Your next Rite placed here is worth 2 more.", ""),
        ("The first card gets +2.", ""),
        ("Your First Rite placed Here gets +2.", ""),
        ("The caster chooses an opponent and they lose 2 points.", ""),
        ("A lone Rite cast here is worth 2 more points.", ""),
    ];
    for (kind, cards) in [("rite", &rites[..]), ("ingredient", &ingredients)] {
        let (texts, meant): (Vec<&str>, Vec<&str>) = cards.iter().copied().unzip();
        assert_eq!(played_as(kind, &texts), meant);
    }
}
