//! The town as it stands, and the rules as this campaign plays them.

use super::leaflet::{Corner, Leaflet, Section, section};
use super::press::Press;
use crate::base::text::{capitalised, counted, first_few, join, listed, shortened};
use crate::campaign::{Campaign, Difficulty, Fate, Holder, PerPlayer, Roller};

/// How many entries of each list are kept, and how much of each, as less and less fits the page.
const ABRIDGED: [(usize, usize); 4] = [(usize::MAX, usize::MAX), (30, 240), (14, 160), (5, 80)];
/// In points.
const SMALLEST: f32 = 6.0;

impl Press<'_> {
    /// `town` holds only what the reader may see. The written cards of `cards_of` are listed.
    pub fn sheet(&mut self, town: &Campaign, cards_of: Option<&Holder>) {
        let (dice, whites) = (town.crisis_dice(), town.human_whites());
        let standing = format!(
            "{} in the danger pool · {} against {}",
            counted(town.pool, "die"),
            counted(dice, "crisis die"),
            counted(whites, "human white")
        );
        let subtitle =
            if town.month == 0 { when(town) } else { format!("{} · {standing}", when(town)) };
        let whose = match cards_of {
            Some(Holder::Others) => " · the GM's copy".to_owned(),
            Some(player) => format!(" · for {player}"),
            None => String::new(),
        };
        let nearness = town.started().then(|| town.nearness_of_fall() as f32);
        let mut leaflet = Leaflet {
            title: town.name.clone(),
            subtitle: subtitle + &whose,
            corner: nearness.map_or(Corner::Empty, Corner::Gauge),
            ..Leaflet::default()
        };
        let (lists, mut cut) = (state(town, cards_of), Vec::new());
        let flowed = ABRIDGED.into_iter().find_map(|(most, longest)| {
            cut.clear();
            let lists = lists.iter().map(|list| list.abridged(most, longest, &mut cut));
            leaflet.sections = lists.chain(rules(town)).collect();
            self.on_one_page(&leaflet, SMALLEST)
        });
        match flowed {
            Some(flowed) => self.print_leaflet(&leaflet, &flowed),
            None => self.leaflet(&leaflet),
        }
        let cut = cut
            .iter()
            .map(|heading| format!("\"{heading}\" is too long for the sheet, and is cut"));
        self.warnings.extend(cut);
    }
}

pub(super) fn when(town: &Campaign) -> String {
    match (town.month, town.fate()) {
        (0, _) => "Before the first month".to_owned(),
        (month, Some(Fate::Fell)) => format!("Fallen in month {month}"),
        (month, Some(Fate::Held)) => format!("Held in month {month}"),
        (month, None) => format!("Month {month}"),
    }
}

/// A part of the sheet that grows with the campaign.
struct List {
    heading: String,
    entries: Vec<String>,
    /// Kept however many of the others are not.
    last: Option<String>,
}

fn list(heading: &str, entries: impl IntoIterator<Item = String>) -> List {
    List { heading: heading.to_owned(), entries: entries.into_iter().collect(), last: None }
}

impl List {
    /// Adds its heading to `cut` if anything is left out.
    fn abridged(&self, most: usize, longest: usize, cut: &mut Vec<String>) -> Section {
        let shorter = self.entries.iter().map(|entry| shortened(entry, longest));
        let kept = first_few(shorter, most);
        if !kept.iter().cloned().eq(self.entries.iter().map(|entry| shortened(entry, usize::MAX))) {
            cut.push(self.heading.clone());
        }
        section(&self.heading, kept.iter().chain(&self.last))
    }
}

fn state(town: &Campaign, cards_of: Option<&Holder>) -> Vec<List> {
    let holding = |holder: Holder, note: String| {
        let (held, note) =
            (town.count_held(&holder), if note.is_empty() { note } else { format!(" ({note})") });
        format!("{}{note}: {} white, {} red", holder.title(), held.white, held.red)
    };
    let players = town.unretired().map(|player| holding(player.name.holder(), player.condition()));
    let crises = town.open_crises().map(|(id, crisis)| {
        let secret = if crisis.secret.is_empty() {
            String::new()
        } else {
            format!(" Secret: {}", crisis.secret)
        };
        let place =
            town.place_name(crisis.at).map(|place| format!(" ({place})")).unwrap_or_default();
        format!("{id}. {}{place}: {}.{secret}", crisis.name, counted(crisis.dice, "die"))
    });
    let written = cards_of
        .iter()
        .flat_map(|holder| town.held_by(holder))
        .filter(|(_, card)| !card.text.is_empty());
    let written: Vec<String> =
        written.map(|(id, card)| format!("{id} {}: {}", card.colour, card.text)).collect();
    vec![
        list("Pending", town.awaiting().map(|what| capitalised(&what))),
        List { last: Some(holding(Holder::Others, String::new())), ..list("The Coven", players) },
        list("Crises", crises),
        list(
            "Pacts",
            town.open_pacts().map(|(_, pact)| {
                let secret = if pact.secret { ", in secret" } else { "" };
                format!("{}{secret}: {}", listed(&pact.between, "and"), pact.text)
            }),
        ),
        list(
            "Standing rules of The Game",
            town.standing_rules().map(|(id, rule)| format!("{id}. {}", rule.text)),
        ),
        list(
            &format!("Cards of {}", join(cards_of, "")),
            written.chunks(3).map(|cards| cards.join(" · ")),
        ),
    ]
}

fn rules(town: &Campaign) -> Vec<Section> {
    let (rules, players) = (town.rules, town.players_counted(1));
    let either = |rule: bool, yes: &'static str, no: &'static str| if rule { yes } else { no };
    let (counted_as, now) = match rules.per_player {
        PerPlayer::Present => ("each player present", format!("With {players} present")),
        PerPlayer::Acting => ("each player acting or helping", "Acting alone".to_owned()),
    };
    let difficulties = Difficulty::NAMED
        .map(|task| format!("{} {}", task.word().replace('-', " "), task.dice(players)));
    vec![
        section(
            "Taking action",
            [
                "Roll 1 die for each white card that you use, and 3 for each red. Each red \
                 card adds a die to the danger pool, and so does chaos."
                    .to_owned(),
                format!(
                    "Your score is {}. Beat the other side: a tie fails. {}",
                    rules.compare.measure(),
                    either(rules.dice == Roller::Real, "The table rolls real dice.", "")
                ),
                format!(
                    "A task rolls 1, 2 or 3 dice, and as many again for {counted_as}. {now}: \
                     {}.",
                    difficulties.join(", ")
                ),
                format!(
                    "A crisis rolls its own dice, 1 for {counted_as}, and any cards that the \
                     Others play. Fail, and the Others claim cards from you or your helpers."
                ),
                format!(
                    "Whims: the GM may lend either side 1 or 2 dice from the pool; they {}.",
                    either(rules.whims_spent, "are spent", "go back")
                ),
                "New magic is a red card that the Others hold until you get it, and a die in \
                 the pool."
                    .to_owned(),
            ],
        ),
        section(
            "The Game",
            [
                "1. The Others write a red card for each of you, and set the order. \
                 Everybody antes one card."
                    .to_owned(),
                format!(
                    "2. The first player bids one card. In turn, fold or pay what you owe: \
                     exactly, or with two of one colour for one of the other, or with all you \
                     have. {}",
                    either(rules.raising, "You may then raise.", "There is no raising.")
                ),
                format!(
                    "3. Each may propose a rule, and all vote; the Others break ties. Passed \
                     rules {}.",
                    either(rules.rules_persist, "stand in later Games", "last for this Game only")
                ),
                "4. Deal. Then bargain with the Others: if they agree to a rule, they must \
                 bid too."
                    .to_owned(),
                "5. Bid again, and show. The winner takes the pot.".to_owned(),
                "The Others take it if fewer than two of you stay in, or if no rule governs \
                 the deal, or none the win."
                    .to_owned(),
            ],
        ),
        section(
            "The month",
            [
                format!(
                    "The Coven, The Game, the danger roll, scenes, month end. Each six of the \
                     danger roll goes on a crisis{}.",
                    either(rules.sixes_leave, ", and leaves the pool", "; the pool keeps its size")
                ),
                "Month end adds 1 die for each human, 2 for each player who is Other, and 1 \
                 for each open crisis and each card that the Others hold."
                    .to_owned(),
                "The town falls when the dice on crises outnumber the white cards in human \
                 hands."
                    .to_owned(),
            ],
        ),
        section(
            "Becoming Other",
            [format!(
                "You began with {} cards. Lose the last of your own whites and you are \
                 Other: you still play, but whatever shelters humans no longer shelters you, \
                 and your whites no longer hold up the town. A white that comes home comes \
                 home altered.",
                rules.hand
            )],
        ),
        section(
            "Playing a practitioner",
            ["Somebody else can deal with it. Look after yourself first, trust nobody, \
              want more than you have, and be afraid."],
        ),
    ]
}
