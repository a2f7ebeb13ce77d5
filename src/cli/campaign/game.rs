//! `coven game`.

use super::one_of;
use crate::base::{Error, Result};
use crate::campaign::game::{Bargain, Governs, Payment};
use crate::campaign::{Campaign, Cards, Holder, Picker, Play};
use crate::cli::command::example;
use crate::cli::context::ViewArg;
use crate::cli::{Context, Reply};
use crate::view::campaign::GameReport;
use clap::ArgGroup;

/// Play The Game: ante, bidding, rules, deal, bargains, bidding, showdown
#[derive(clap::Subcommand)]
pub enum Game {
    #[command(flatten)]
    Move(Move),
    /// Show whose turn it is, what they owe, and how they can pay
    #[command(after_help = example("game show --as Bram"))]
    Show(ViewArg),
}

#[derive(clap::Subcommand)]
pub enum Move {
    /// Begin The Game, with a new red card for each practitioner
    #[command(after_help = example("game start --order Bram,Agnes --red \"A key to any door\""))]
    Start {
        /// The order of play; by default as they joined
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        order: Vec<String>,
        /// A red card's text, in order of play; missing ones are blank
        #[arg(long, value_name = "TEXT")]
        red: Vec<String>,
    },
    /// Put a practitioner's first card in the pot
    #[command(after_help = example("game ante Agnes 1r"))]
    Ante {
        /// Who antes
        player: String,
        /// Which card
        card: String,
    },
    /// Pay what is owed, and perhaps raise
    #[command(after_help = example("game bid Bram 2r --raise 1w\ngame bid Others --all"))]
    Bid {
        /// Who bids: a player, or Others
        holder: String,
        /// The payment; none, if nothing is owed
        cards: Vec<String>,
        /// Further cards, which are added to the standing bid
        #[arg(long, value_name = "CARDS")]
        raise: Vec<String>,
        /// Bid every card, and be all in
        #[arg(long, conflicts_with_all = ["cards", "raise"])]
        all: bool,
    },
    /// Drop out, leaving what was bid in the pot
    #[command(after_help = example("game fold Bram"))]
    Fold {
        /// Who folds
        player: String,
    },
    /// Propose a rule
    #[command(after_help = example(
        "game propose Agnes \"Five cards each\" --governs deal --passed"
    ))]
    Propose {
        /// Who proposes it
        player: String,
        /// The rule
        text: String,
        /// What it governs; The Game needs a rule for each
        #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
        #[arg(value_parser = one_of::<Governs>(&["deal", "win"]))]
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
            Self::Show(view) => Ok(context.show(&GameReport(&context.view(&view)?))),
            Self::Move(step) => context.change(|play| step.make(play)),
        }
    }
}

impl Move {
    fn make(self, play: &mut Play) -> Result<()> {
        if !matches!(self, Self::Start { .. } | Self::Strike { .. }) {
            // Before the names, so that a missing Game is told first.
            play.running_game()?;
        }
        match self {
            Self::Start { order, red } => play.start_game(play.find_players(&order)?, &red),
            Self::Ante { player, card } => {
                let player = play.find_player(&player)?;
                play.ante(&player, Picker::held_by(play, &[player.holder()]).pick_one(&card)?)
            }
            Self::Bid { holder, all: true, .. } => {
                play.bid(&play.find_holder(&holder)?, Payment::All)
            }
            Self::Bid { holder, cards, raise, .. } => {
                let holder = play.find_holder(&holder)?;
                play.not_out_of_turn(&holder)?;
                let picked = Picker::held_by(play, std::slice::from_ref(&holder))
                    .pick_each(&[&cards, &raise]);
                let picked = picked.map_err(|error| match play.terms() {
                    Some(terms) => Error { hint: format!("{}\nNow {terms}.", error.hint), ..error },
                    None => error,
                });
                let [paid, raise] = picked?.try_into().unwrap_or_default();
                play.bid(&holder, Payment::Cards { paid, raise })
            }
            Self::Fold { player } => play.fold(&play.find_player(&player)?),
            Self::Propose { player, text, governs, passed, failed } => play.propose(
                &play.find_player(&player)?,
                &text,
                &governs,
                (passed || failed).then_some(passed),
            ),
            Self::Vote { rule, ayes, noes, tie } => {
                let (ayes, noes) = (play.find_players(&ayes)?, play.find_players(&noes)?);
                play.vote(play.find_rule(&rule)?, &ayes, &noes, tie.map(|tie| tie == "pass"))
            }
            Self::Strike { rule } => play.strike(play.find_rule(&rule)?),
            Self::Deal { each, others } => play.deal(each, others),
            Self::Bargain { player, give, bind, governs, promise, favour } => {
                let player = play.find_player(&player)?;
                let gave = Picker::held_by(play, &[player.holder()]).pick(&give)?;
                play.bargain(Bargain {
                    player,
                    gave,
                    bind,
                    governs_win: governs.is_some(),
                    promise,
                    favour,
                })
            }
            Self::Next => play.end_negotiation(),
            Self::Settle { winner, split, pot } => {
                let (winner, added) = (
                    play.find_holder(&winner)?,
                    Picker::among(play, |id, _| !play.in_pot(id)).pick(&pot)?,
                );
                let splits = splits(play, &added, &split)?;
                if pot.is_empty() {
                    play.showdown(&winner, &splits)
                } else {
                    play.record_game(&added, &winner, &splits)
                }
            }
            Self::Abandon => play.abandon_game(),
        }
    }
}

/// Reads each `PLAYER=CARDS` among the pot and what is being `added` to it.
fn splits(campaign: &Campaign, added: &Cards, typed: &[String]) -> Result<Vec<(Holder, Cards)>> {
    let (mut takers, mut lists) = (Vec::new(), Vec::new());
    for split in typed {
        let Some((taker, cards)) = split.split_once('=') else {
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
