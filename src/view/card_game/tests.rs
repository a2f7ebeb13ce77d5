use super::MatchReport;
use crate::card_game::bots::Bot;
use crate::card_game::language::invent::{cases, random_set};
use crate::card_game::{Dealer, Match, NewMatch, Phase, Rules, Standing, Table};
use crate::dice::Key;

#[test]
fn no_view_changes_when_what_its_seat_may_not_see_is_dealt_afresh() {
    for seed in 0..cases(6) {
        let game = Match::new(NewMatch {
            name: "M",
            seed: &seed.to_string(),
            rules: Rules::default(),
            set: random_set(seed),
            people: &["Ann", "Ben", "Cy"].map(str::to_owned),
            bots: Vec::new(),
            score_pad: false,
            from_box: false,
        });
        let (game, mut chance) = (game.unwrap(), Key::new("views").stream(seed));
        let (appraisal, dealer) = (game.appraisal().unwrap(), Dealer::new(&game.set).unwrap());
        let mut table = game.standing().unwrap().table().unwrap().clone();
        while table.phase() != Phase::Over {
            // The mover's view would appraise the set each time, and the bots' test covers that.
            let onlookers = table.board.seats().filter(|seat| *seat != table.mover());
            for seat in onlookers.filter(|_| table.phase() == Phase::Play) {
                let shown = |table: Table<'_>| {
                    let standing = Standing::Table(Box::new(table));
                    serde_json::to_string(&MatchReport::new(&game, &standing, Some(seat))).unwrap()
                };
                assert_eq!(
                    shown(table.clone()),
                    shown(table.sight(seat).imagine(&dealer, &mut chance))
                );
            }
            let step = Bot::Random.choose(&table.sight(table.mover()), &appraisal, &mut chance);
            table.play(&step).unwrap();
        }
    }
}

#[test]
fn points_written_down_after_a_ritual_do_not_hang_under_it() {
    use crate::card_game::Event;
    let change = |player: &str| Event::ScoreChanged { player: player.to_owned(), from: 3, to: 6 };
    let (ingredient, rites) = ("Mud".to_owned(), vec!["Rib".to_owned()]);
    let cast = Event::RitualCast {
        player: "Cat".to_owned(),
        ingredient,
        rites,
        items: Vec::new(),
        points: 3,
    };
    let events = [cast, change("Ann"), change("Cat"), change("Ben")];
    let page = crate::view::Page::of(|page| super::events::narrate(&events, page));
    let layout =
        crate::view::Layout { width: None, wraps_commands: false, advice: &|_| Default::default() };
    let lines: Vec<String> = layout.lines(&page).into_iter().map(|line| line.text).collect();
    assert_eq!(lines[1..], ["  Ann: 3 → 6", "Ben: 3 → 6"]);
}
