//! `coven table`: the evening from one screen. What is on offer comes from the campaign's own
//! list of open steps, and each choice is run as its command.

use super::ask::{labelled, options};
use super::screen::{Screen, command};
use crate::base::text::{counted, shortened};
use crate::base::{Code, Result};
use crate::campaign::{Campaign, Colour, Holder, Name, Status, Step};
use crate::cli::command::example;
use crate::cli::{Context, Reply};
use crate::store::locate;
use crate::view::Tone;
use crate::view::campaign::banner;

/// Run the whole evening from menus
#[derive(clap::Args)]
#[command(after_help = example("table"))]
pub struct Table {}

enum Choice {
    Run(Vec<String>),
    NewCharacter,
    FinishHand,
    More,
    Type,
    Quit,
}

impl Table {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        Screen::open(context, "coven table")?
            .each_turn(Screen::table_turn, "Everything is saved. Go on with: coven table")
    }
}

impl Screen<'_> {
    fn table_turn(&mut self) -> Result<bool> {
        let store = match self.context.campaign_store() {
            Err(error) if matches!(error.code, Code::NotFound | Code::Ambiguous) => {
                return self.find_a_campaign();
            }
            store => store?,
        };
        // Another terminal may choose another campaign, and this evening should not follow it.
        self.context.campaign = Some(locate::as_argument(&store.path));
        let locked = match store.lock(true) {
            Ok(locked) => locked,
            Err(error) => return self.broken_file(&error),
        };
        let town = &locked.draft.document;
        self.banner(|page| banner(town, page));
        if self.news.is_empty() && town.players.is_empty() {
            self.news = format!(
                "Each player makes a character of {} cards: white for what keeps them\nhuman, red for what the practice gave them.\n",
                town.rules.hand
            );
        }
        let mut items: Vec<_> = town.steps().into_iter().map(|step| offer(town, step)).collect();
        if !town.started() {
            items.push(("Import characters from a file".to_owned(), run("card import")));
        }
        if town.fallen {
            items.push(("Read the story".to_owned(), run("recap")));
        }
        items.extend(options([("Undo", run("undo"))]));
        items.extend(locked.can_redo().then(|| ("Redo".to_owned(), run("redo"))));
        items.extend(options([
            ("More…", Choice::More),
            ("Type a command", Choice::Type),
            ("Quit", Choice::Quit),
        ]));
        match self.menu(items)? {
            Some(choice) => self.follow(town, choice),
            None => Ok(true),
        }
    }

    fn follow(&mut self, town: &Campaign, choice: Choice) -> Result<bool> {
        match choice {
            Choice::Run(words) => drop(self.run(&words, true)?),
            Choice::NewCharacter => self.new_character(town)?,
            Choice::FinishHand => self.finish_hand(town)?,
            Choice::More => {
                let choice = self.ask.form(|ask| ask.choose("More", more(town)))?;
                return self.follow(town, choice);
            }
            Choice::Type => self.typed_command(None)?,
            Choice::Quit => return Ok(false),
        }
        Ok(true)
    }

    fn find_a_campaign(&mut self) -> Result<bool> {
        self.banner(|page| {
            page.toned(Tone::Title, "Coven");
            page.line("A campaign is one town's story. Every step is saved as you make it, and can be undone. Esc goes back.");
        });
        let existing =
            locate::all::<Campaign>().into_iter().filter(|_| self.context.campaign.is_none());
        let mut items: Vec<_> = existing
            .map(|path| {
                (
                    format!("Open {}", locate::stem(&path)),
                    Some(command("use", [locate::as_argument(&path).as_str()])),
                )
            })
            .collect();
        items.extend(options([("Begin a new campaign", Some(Vec::new())), ("Quit", None)]));
        match self.menu(items)? {
            Some(Some(words)) if words.is_empty() => {
                let words = self.ask.form(|ask| {
                    let name = crate::base::text::one_line(
                        &ask.text("What is the town called")?,
                        "the name",
                    )?;
                    let real = ask.choose(
                        "Who rolls the dice",
                        options([
                            ("The tool (real dice can still be typed in)", false),
                            ("We always roll real dice", true),
                        ]),
                    )?;
                    Ok(with_text(
                        command(
                            "new",
                            real.then_some(["--rule", "dice=real"]).into_iter().flatten(),
                        ),
                        &name,
                    ))
                })?;
                self.run(&words, false).map(|_| true)
            }
            Some(Some(words)) => self.run(&words, false).map(|_| true),
            Some(None) => Ok(false),
            None => Ok(true),
        }
    }

    fn broken_file(&mut self, error: &crate::base::Error) -> Result<bool> {
        self.banner(|page| page.labelled(Tone::Bad, "", shortened(&error.message, 600)));
        let items = [
            ("I have mended the file", Some(None)),
            ("Bring back the last save", Some(Some("recover"))),
            ("Quit", None),
        ];
        match self.menu(options(items))? {
            Some(Some(Some(recover))) => self.run(&command(recover, []), false).map(|_| true),
            Some(None) => Ok(false),
            _ => Ok(true),
        }
    }

    fn new_character(&mut self, town: &Campaign) -> Result<()> {
        let hand = u32::from(town.rules.hand.get());
        let (name, whites) = self.ask.form(|ask| {
            let name = Name::new(&ask.text("The character's name")?)?;
            town.free_name(&name, None)?;
            if ask.choose(
                "Their cards",
                options([("Written by pen: just count them", false), ("Type each one now", true)]),
            )? {
                return Ok((name, None));
            }
            match ask
                .number(&format!("How many of the {hand} are white"), (hand * 3).div_ceil(5))?
            {
                whites if (1..=hand).contains(&whites) => Ok((name, Some(whites))),
                whites => refuse!(
                    Invalid,
                    "{whites} of {hand} cannot be white",
                    "Type a number from 1 to {hand}."
                ),
            }
        })?;
        let counts = whites.map(|whites| {
            [
                "--white".to_owned(),
                whites.to_string(),
                "--red".to_owned(),
                (hand - whites).to_string(),
            ]
        });
        let words = with_text(
            command("player add", counts.iter().flatten().map(String::as_str)),
            name.as_str(),
        );
        if self.run(&words, false)? && whites.is_none() {
            self.type_cards(&name)?;
        }
        Ok(())
    }

    fn finish_hand(&mut self, town: &Campaign) -> Result<()> {
        let unready = || {
            town.with_status(Status::Waiting)
                .map(|player| &player.name)
                .filter(|name| town.wrong_hand(name).is_some())
        };
        let name = self.ask.form(|ask| ask.choose("Whose", labelled(unready())))?;
        if town.count_held(&name.holder()).total() < town.rules.hand.get().into() {
            return self.type_cards(name);
        }
        self.run(&command("card remove", []), true).map(drop)
    }

    /// A card a line, each saved as it is typed.
    fn type_cards(&mut self, name: &Name) -> Result<()> {
        let kinds = [
            (
                Colour::White,
                "A skill, a memory, a person, a limb, their name: what keeps them human. Enter alone goes on to the red ones.",
            ),
            (
                Colour::Red,
                "A spell, a secret, a contact: what the practice gave them. Enter alone stops for now.",
            ),
        ];
        for (colour, about) in kinds {
            loop {
                let town = self.context.campaign()?;
                let (held, hand) =
                    (town.count_held(&name.holder()).total(), u32::from(town.rules.hand.get()));
                if held >= hand {
                    return Ok(());
                }
                self.banner(|page| banner(&town, page));
                let news = &self.news;
                let text = self.ask.form(|ask| {
                    ask.about(news.clone());
                    ask.say(about);
                    ask.text(&format!("Card {} of {hand}, {colour}", held + 1))
                })?;
                if text.is_empty() {
                    break;
                }
                self.run(
                    &with_text(command("card add", [name.as_str(), colour.word()]), &text),
                    false,
                )?;
            }
        }
        Ok(())
    }
}

fn run(words: &str) -> Choice {
    Choice::Run(command(words, []))
}

/// `words` and then a user's text, which may look like a flag.
fn with_text(mut words: Vec<String>, text: &str) -> Vec<String> {
    words.extend(text.starts_with('-').then(|| "--".to_owned()));
    words.push(text.to_owned());
    words
}

fn offer(town: &Campaign, step: Step) -> (String, Choice) {
    let who = |name: &str| shortened(name, 18);
    let again = |done: bool| if done { " again" } else { "" };
    let label = match &step {
        Step::AddPlayer => return ("Make a character".to_owned(), Choice::NewCharacter),
        Step::AddCards => return ("Finish a character's cards".to_owned(), Choice::FinishHand),
        Step::Start if town.started() => "Seat the new players".to_owned(),
        Step::Start => "Everybody is here: start play".to_owned(),
        Step::MakePact => "The Coven: write down a pact".to_owned(),
        Step::StartGame => format!("Play The Game{}", again(town.game_played)),
        Step::RollDanger => format!("Roll the danger pool{}", again(town.pool_rolled)),
        Step::AddCrisis => format!("Open a new crisis ({})", counted(town.unplaced, "six")),
        Step::PlaceDice => "Add to an open crisis".to_owned(),
        Step::Act => "A scene: a player acts".to_owned(),
        Step::Claim => "The Others take cards".to_owned(),
        Step::Waive => "The Others take nothing".to_owned(),
        Step::Learn => "A player seeks new magic".to_owned(),
        Step::EndMonth => format!("End month {}", town.month),
        Step::Ante(name) => format!("{} antes", who(name.as_str())),
        Step::Bid(Holder::Others) => "The Others bid".to_owned(),
        Step::Bid(holder) => format!("{} bids", who(holder.as_str())),
        Step::Fold(name) => format!("{} folds", who(name.as_str())),
        Step::Propose(name) => format!("{} proposes a rule", who(name.as_str())),
        Step::Vote(rule) => format!("Vote on rule {rule}"),
        Step::Deal => "No more rules: deal".to_owned(),
        Step::Bargain => "Bargain with the Others".to_owned(),
        Step::EndNegotiation => "No more bargains: bid again".to_owned(),
        Step::NameWinner => "Name the winner".to_owned(),
        Step::RecordGame => "Just record who won what".to_owned(),
        Step::AbandonGame => "Abandon The Game".to_owned(),
    };
    (label, Choice::Run(step.command().0))
}

fn more(town: &Campaign) -> Vec<(String, Choice)> {
    let (standing, has_players) = (!town.fallen, town.listed().next().is_some());
    let items = [
        (town.game.is_some(), "Show The Game", run("game show")),
        (has_players, "Show a player's cards", run("player show")),
        (town.started(), "Show the Others' cards", run("card list Others")),
        (town.started(), "Show the crises", run("crisis list")),
        (town.started() && standing, "Show the forecast", run("forecast")),
        (town.started(), "Read the story so far", run("recap --as table")),
        (true, "Write a note", run("note")),
        (true, "Write a secret note", run("note --secret")),
        (standing && has_players, "Give cards", run("card give")),
        (standing && has_players, "Write on a card", run("card edit")),
        (standing && town.open_pacts().next().is_some(), "Settle a pact", run("pact settle")),
        (standing && town.crisis_dice() > 0, "Close a crisis", run("crisis close")),
        (
            standing && town.standing_rules().chain(town.open_proposals()).next().is_some(),
            "Strike a rule of The Game",
            run("game strike"),
        ),
        (standing && has_players, "Mark a player absent, present or human", run("player edit")),
        (standing && town.started(), "Make a character for a latecomer", Choice::NewCharacter),
        (standing && has_players, "Retire a player", run("player remove")),
        (true, "Show the house rules", run("house-rules")),
        (true, "Show the last steps", run("log --last 5")),
        (true, "List every command", run("--help")),
    ];
    items
        .into_iter()
        .filter(|(open, ..)| *open)
        .map(|(_, label, choice)| (label.to_owned(), choice))
        .collect()
}
