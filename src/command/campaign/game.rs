//! `coven game`.

use crate::base::{Error, Result};
use crate::campaign::game::{Bargain, Governs, Payment};
use crate::campaign::{Campaign, Cards, Holder, Move, Picker};
use crate::command::arguments::{Asks, ViewArg, example, one_of};
use crate::command::{Context, Reply};
use crate::form::{game, stakes};
use crate::view::campaign::GameReport;
use clap::ArgGroup;

/// Play The Game: ante, bidding, rules, deal, bargains, bidding, showdown
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Game {
    #[command(flatten)]
    Play(Play),
    /// Show whose turn it is, what they owe, and how they can pay
    #[command(after_help = example("game show --as Bram"))]
    Show(ViewArg),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Play {
    /// Begin The Game, with a new red card for each practitioner
    #[command(after_help = example("game start --order Bram,Agnes --red \"A key to any door\""))]
    Start {
        /// The order of play; by default as they joined
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        order: Vec<String>,
        /// A red card's text, in order of play; missing ones are blank
        #[arg(long, value_name = "TEXT")]
        red: Vec<String>,
        /// Write each player's missing red from the drawer: one prepared for them, or else for anybody
        #[arg(long)]
        prep: bool,
    },
    /// Put a practitioner's first card in the pot
    #[command(after_help = example("game ante Agnes 1r"))]
    #[command(add = Asks(&stakes::ANTE))]
    Ante {
        /// Who antes
        player: String,
        /// Which card: its number, words from its text, or 1w or 1r
        card: String,
    },
    /// Pay what is owed, and perhaps raise
    #[command(after_help = example("game bid Bram 2r --raise 1w\ngame bid Others --all"))]
    #[command(add = Asks(&stakes::BID))]
    Bid {
        /// Who bids: a player, or Others
        holder: String,
        /// The payment; none, if nothing is owed
        cards: Vec<String>,
        /// Further cards, which are added to the standing bid
        #[arg(long, value_name = "CARDS")]
        raise: Vec<String>,
        /// Bid every card, and be all in; this does not raise, however many they are
        #[arg(long, conflicts_with_all = ["cards", "raise"])]
        all: bool,
        /// Pay what is owed, and raise by all the rest
        #[arg(long, conflicts_with_all = ["cards", "raise", "all"])]
        raise_all: bool,
    },
    /// Drop out, leaving what was bid in the pot
    #[command(after_help = example("game fold Bram"))]
    #[command(add = Asks(&stakes::FOLD))]
    Fold {
        /// Who folds
        player: String,
    },
    /// Propose a rule
    #[command(after_help = example(
        "game propose Agnes \"Five cards each\" --governs deal --passed"
    ))]
    #[command(add = Asks(&game::PROPOSE))]
    Propose {
        /// Who proposes it
        player: String,
        /// The rule
        text: String,
        /// What it governs; The Game needs a rule for each
        #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
        #[arg(value_parser = one_of::<Governs>())]
        governs: Vec<Governs>,
        /// The table has voted for it
        #[arg(long, conflicts_with = "failed")]
        passed: bool,
        /// The table has voted against it
        #[arg(long)]
        failed: bool,
    },
    /// Count the votes on a proposal; whoever is not named abstains
    #[command(after_help = example("game vote 1 --for Agnes --against Bram --tie pass"))]
    #[command(add = Asks(&game::VOTE))]
    Vote {
        /// Which rule
        rule: String,
        /// Who votes for it
        #[arg(long = "for", value_name = "A,B", value_delimiter = ',')]
        ayes: Vec<String>,
        /// Who votes against it
        #[arg(long = "against", value_name = "A,B", value_delimiter = ',')]
        noes: Vec<String>,
        /// What the Others decide, if it is a tie
        #[arg(long, value_parser = ["pass", "fail"])]
        tie: Option<String>,
    },
    /// Strike a rule that changes The Game's structure or governs bids
    #[command(after_help = example("game strike 2"))]
    #[command(add = Asks(&game::STRIKE))]
    Strike {
        /// Which rule
        rule: String,
    },
    /// End the rules phase, and deal
    #[command(after_help = example("game deal --each 5 --others"))]
    Deal {
        /// Deal so many playing cards each; otherwise the table deals a real deck
        #[arg(long, value_name = "N")]
        each: Option<u32>,
        /// Deal to the Others too
        #[arg(long, requires = "each")]
        others: bool,
    },
    /// Strike a bargain with the Others
    #[command(after_help = example(
        "game bargain Bram --give 1r --bind \"The Others show their hand\""
    ))]
    #[command(group(ArgGroup::new("terms").required(true).multiple(true)))]
    #[command(add = Asks(&game::BARGAIN))]
    Bargain {
        /// Who bargains
        player: String,
        /// Cards that they hand over at once
        #[arg(long, value_name = "CARDS", group = "terms")]
        give: Vec<String>,
        /// A rule that the Others agree to; they must then bid
        #[arg(long, value_name = "TEXT", group = "terms")]
        bind: Option<String>,
        /// That rule governs the win
        #[arg(long, value_name = "WHAT", requires = "bind", value_parser = ["win"])]
        governs: Option<String>,
        /// A rule that the player promises to follow
        #[arg(long, value_name = "TEXT", group = "terms")]
        promise: Option<String>,
        /// A favour in the outside world, which becomes a pact
        #[arg(long, value_name = "TEXT", group = "terms", alias = "favor")]
        favour: Option<String>,
    },
    /// End the negotiation, and begin the second bidding
    #[command(after_help = example("game next"))]
    Next,
    /// Name the winner, and list the cards to hand over
    #[command(after_help = example(
        "game settle --winner Bram --split Agnes=19
         game settle --winner Bram --pot Agnes:2w,Bram:1r"
    ))]
    #[command(add = Asks(&stakes::SETTLE))]
    Settle {
        /// Who won: a player, or Others
        #[arg(long, value_name = "HOLDER")]
        winner: String,
        /// A share of the pot that goes to somebody else
        #[arg(long, value_name = "PLAYER=CARDS")]
        split: Vec<String>,
        /// The table played without the tool: these cards were in the pot
        #[arg(long, value_name = "CARDS")]
        pot: Vec<String>,
    },
    /// Stop The Game, and give back every card in the pot
    #[command(after_help = example("game abandon"))]
    Abandon,
}

impl Game {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Show(view) => Ok(context.show(&GameReport::new(&context.view(&view)?))),
            Self::Play(play) => context.make(|town| play.resolve(town)),
        }
    }
}

impl Play {
    fn resolve(self, town: &Campaign) -> Result<Move> {
        if !matches!(self, Self::Start { .. } | Self::Strike { .. }) {
            // Before the names, so that a missing Game is reported first.
            town.running_game()?;
        }
        Ok(match self {
            Self::Start { order, red, prep } => {
                Move::StartGame { order: town.find_players(&order)?, reds: red, prep }
            }
            Self::Ante { player, card } => {
                let player = town.find_player(&player)?;
                let card = Picker::held_by(town, &[player.holder()]).pick_one(&card)?;
                Move::Ante { player, card }
            }
            Self::Bid { holder, cards, raise, all, raise_all } => {
                let holder = town.find_holder(&holder)?;
                let payment = match (all, raise_all) {
                    (true, _) => Payment::All,
                    (_, true) => Payment::RaiseAll,
                    _ => payment(town, &holder, &cards, &raise)?,
                };
                Move::Bid { holder, payment }
            }
            Self::Fold { player } => Move::Fold { player: town.find_player(&player)? },
            Self::Propose { player, text, governs, passed, failed } => {
                let passed = (passed || failed).then_some(passed);
                Move::Propose { player: town.find_player(&player)?, text, governs, passed }
            }
            Self::Vote { rule, ayes, noes, tie } => Move::Vote {
                ayes: town.find_players(&ayes)?,
                noes: town.find_players(&noes)?,
                rule: town.find_rule(&rule)?,
                on_tie: tie.map(|tie| tie == "pass"),
            },
            Self::Strike { rule } => Move::Strike { rule: town.find_rule(&rule)? },
            Self::Deal { each, others } => Move::Deal { each, to_others: others },
            Self::Bargain { player, give, bind, governs, promise, favour } => {
                let (player, governs_win) = (town.find_player(&player)?, governs.is_some());
                let gave = Picker::held_by(town, &[player.holder()]).pick(&give)?;
                Move::Bargain(Bargain { player, gave, bind, governs_win, promise, favour })
            }
            Self::Next => Move::EndNegotiation,
            Self::Settle { winner, split, pot: typed } => {
                let winner = town.find_holder(&winner)?;
                let pot = Picker::among(town, |id, _| !town.in_pot(id)).pick(&typed)?;
                let splits = splits(town, &pot, &split)?;
                match typed.is_empty() {
                    true => Move::NameWinner { winner, splits },
                    false => Move::RecordGame { winner, pot, splits },
                }
            }
            Self::Abandon => Move::AbandonGame,
        })
    }
}

fn payment(town: &Campaign, holder: &Holder, paid: &[String], raise: &[String]) -> Result<Payment> {
    town.not_out_of_turn(holder)?;
    let picked = Picker::held_by(town, std::slice::from_ref(holder)).pick_each(&[paid, raise]);
    let picked = picked.map_err(|error| match town.terms() {
        Some(terms) => {
            Error { hint: format!("{}\nNow {terms}.", error.hint).trim().into(), ..error }
        }
        None => error,
    });
    let [paid, raise] = picked?.try_into().unwrap_or_default();
    Ok(Payment::Cards { paid, raise })
}

/// Reads each `PLAYER=CARDS` among the pot and what is being `added` to it.
fn splits(campaign: &Campaign, added: &Cards, typed: &[String]) -> Result<Vec<(Holder, Cards)>> {
    let (mut takers, mut lists) = (Vec::new(), Vec::new());
    for split in typed {
        // A name may have an = in it, and so may a card's words.
        let mut cuts = split
            .rmatch_indices('=')
            .filter_map(|(at, _)| Some((split.get(..at)?, split.get(at + 1..)?)));
        let at_a_name = cuts.find(|(taker, _)| campaign.find_holder(taker).is_ok());
        let Some((taker, cards)) = at_a_name.or(split.split_once('=')) else {
            refuse!(Usage, "--split {split} has no =", "Write it as in: --split Agnes=12,14");
        };
        takers.push(campaign.find_holder(taker)?);
        lists.push([cards.to_owned()]);
    }
    let lists: Vec<&[String]> = lists.iter().map(|list| list.as_slice()).collect();
    let shares = Picker::among(campaign, |id, _| campaign.in_pot(id) || added.contains(&id))
        .pick_shares(&lists)?;
    Ok(takers.into_iter().zip(shares).collect())
}
