//! `coven table`: the evening from one screen. What is on offer comes from the campaign's own
//! list of open steps, and each choice is run as its command.

use super::ask::{open_options, options};
use super::screen::{Screen, Wish, command, farewell};
use crate::base::text::{counted, one_line, shortened};
use crate::base::{Code, Error, Next, Result};
use crate::campaign::Campaign;
use crate::cli::command::example;
use crate::cli::{Context, Reply};
use crate::command::words;
use crate::store::locate;
use crate::view::Tone;
use crate::view::campaign::banner;

/// Run the whole evening from menus
#[derive(clap::Args)]
#[command(after_help = example("table"))]
pub struct Table {}

enum Choice {
    Run(Vec<String>),
    /// Goes on to the vote, if the proposal is left open.
    Propose(Vec<String>),
    NewCharacter,
    FinishHand,
    More,
}

impl Table {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        Screen::open(context, "coven table")?.each_turn(Screen::table_turn)?;
        Ok(farewell("coven table"))
    }
}

impl Screen<'_> {
    fn table_turn(&mut self) -> Result<()> {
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
            let mut page = self.ask.page();
            page.labelled(Tone::Plain, "", format!(
"Each player makes a character of {} cards: white for what keeps them human, red \
 for what the practice gave them.",
town.rules.hand
));
            self.news = page.finish();
        }
        let mut items: Vec<_> =
            town.open_moves().into_iter().map(|step| offer(town, step)).collect();
        if !town.started() {
            items.push(("Import characters from a file".to_owned(), run("card import")));
        }
        if town.fallen {
            items.push(("Read the story".to_owned(), run("recap --as table")));
        }
        let mut fixed = vec![('-', "Undo", run("undo"))];
        fixed.extend(locked.can_redo().then(|| ('+', "Redo", run("redo"))));
        fixed.push(('0', "More…", Choice::More));
        match self.menu(items, fixed)? {
            Wish::Item(choice) => self.follow(town, choice),
            Wish::Typed(words) => self.run(&words, false).map(drop),
        }
    }

    fn follow(&mut self, town: &Campaign, choice: Choice) -> Result<()> {
        match choice {
            Choice::Run(words) => self.run(&words, true).map(drop),
            Choice::Propose(words) => {
                let proposed = self.run(&words, true)?;
                match self.context.campaign()?.open_moves().first() {
                    Some(vote @ Next::Vote(_)) if proposed => self.run(&head(vote), true).map(drop),
                    _ => Ok(()),
                }
            }
            Choice::NewCharacter => self.new_character(town),
            Choice::FinishHand => self.finish_hand(town),
            Choice::More => {
                let choice = self.ask.form(|ask| ask.choose("More", more(town)))?;
                self.follow(town, choice)
            }
        }
    }

    fn find_a_campaign(&mut self) -> Result<()> {
        self.banner(|page| {
            page.toned(Tone::Title, "Coven");
            page.line("A campaign is one town's story.");
            page.line("Every step is saved as you make it, and can be undone. Esc goes back.");
        });
        let existing =
            locate::all::<Campaign>().into_iter().filter(|_| self.context.campaign.is_none());
        let open = existing.map(|path| (format!("Open {}", locate::stem(&path)), Some(path)));
        let items = open.chain(options([("Begin a new campaign", None)])).collect();
        let words = match self.menu(items, Vec::new())? {
            Wish::Item(Some(path)) => command("use", [locate::as_argument(&path).as_str()]),
            Wish::Item(None) => self.ask.form(|ask| {
                let name = one_line(&ask.text("What is the town called")?, "the name")?;
                let rollers = [
                    ("The tool (real dice can still be typed in)", Vec::new()),
                    ("We always roll real dice", words::option("rule", "dice=real")),
                ];
                let rule = ask.choose("Who rolls the dice", options(rollers))?;
                Ok(words::assembled(&command("new", []), &[name], &rule))
            })?,
            Wish::Typed(words) => words,
        };
        self.run(&words, false).map(drop)
    }

    fn broken_file(&mut self, error: &Error) -> Result<()> {
        self.banner(|page| page.labelled(Tone::Bad, "", shortened(&error.message, 600)));
        let items = [("I have mended the file", "check"), ("Bring back the last save", "recover")];
        let words = match self.menu(options(items), Vec::new())? {
            Wish::Item(name) => command(name, []),
            Wish::Typed(words) => words,
        };
        self.run(&words, false).map(drop)
    }
}

/// The words of its command, up to the first that is left to fill in.
fn head(next: &Next) -> Vec<String> {
    let words = words::split(&crate::command::remedy::next_words(next).line()).unwrap_or_default();
    let is_fixed = |word: &String| {
        !word.chars().all(|c| c.is_ascii_uppercase())
            && !["--for", "--winner"].contains(&word.as_str())
    };
    words.into_iter().take_while(is_fixed).collect()
}

fn run(words: &str) -> Choice {
    Choice::Run(command(words, []))
}

fn offer(town: &Campaign, step: Next) -> (String, Choice) {
    let who = |name: &str| shortened(name, 18);
    let again = |done: bool| if done { " again" } else { "" };
    let label = match &step {
        Next::AddPlayer => return ("Make a character".to_owned(), Choice::NewCharacter),
        Next::AddCards => return ("Finish a character's cards".to_owned(), Choice::FinishHand),
        Next::Start if town.started() => "Seat the new players".to_owned(),
        Next::Start => "Everybody is here: start play".to_owned(),
        Next::MakePact => "The Coven: write down a pact".to_owned(),
        Next::StartGame => format!("Play The Game{}", again(town.game_played)),
        Next::RollDanger => format!("Roll the danger pool{}", again(town.pool_rolled)),
        Next::AddCrisis => format!("Open a new crisis ({})", counted(town.unplaced, "six")),
        Next::PlaceDice => "Add to an open crisis".to_owned(),
        Next::TryTask | Next::FaceCrisis => "A scene: a player acts".to_owned(),
        Next::Claim => "The Others take cards".to_owned(),
        Next::Waive => "The Others take nothing".to_owned(),
        Next::Learn => "A player seeks new magic".to_owned(),
        Next::EndMonth => format!("End month {}", town.month),
        Next::Ante(name) => format!("{} antes", who(name.as_str())),
        Next::GoAllIn(holder) => format!("{} goes all in", who(holder)),
        Next::Bid(holder) | Next::Stay(holder) => format!("{} bids", who(holder.as_str())),
        Next::Fold(name) => format!("{} folds", who(name.as_str())),
        Next::Propose(name) => {
            let label = format!("{} proposes a rule", who(name.as_str()));
            return (label, Choice::Propose(head(&step)));
        }
        Next::Vote(rule) => format!("Vote on rule {rule}"),
        Next::Deal => "No more rules: deal".to_owned(),
        Next::Bargain => "Bargain with the Others".to_owned(),
        Next::EndNegotiation => "No more bargains: bid again".to_owned(),
        Next::NameWinner => "Name the winner".to_owned(),
        Next::RecordGame => "Just record who won what".to_owned(),
        Next::AbandonGame => "Abandon The Game".to_owned(),
    };
    (label, Choice::Run(head(&step)))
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
        (standing, "Import or type up cards from a file", run("card import")),
        (true, "Show the house rules", run("house-rules")),
        (true, "Show the last steps", run("log --last 5")),
        (true, "List every command", run("--help")),
    ];
    open_options(items)
}
