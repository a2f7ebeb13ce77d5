//! The commands that a script may use: those that touch nothing but the one campaign.

use super::campaign::{
    action, cards, danger, game, ideas, notes, players, reading, setup, story, town,
};
use super::card_game::{boosters, score, sets, simulate};
use super::{Context, Reply};
use crate::base::Result;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Scriptable {
    New(setup::New),
    List(setup::List),
    Rename(setup::Rename),
    HouseRules(setup::HouseRules),
    #[command(subcommand)]
    Player(players::Player),
    #[command(subcommand)]
    Card(cards::Card),
    Start(setup::Start),
    Idea(ideas::Idea),
    Town(town::Town),
    Prep(town::Prep),
    Brief(reading::Brief),
    #[command(subcommand)]
    Game(game::Game),
    #[command(subcommand)]
    Danger(danger::Danger),
    #[command(subcommand)]
    Crisis(danger::Crisis),
    Act(action::Act),
    Claim(action::Claim),
    Learn(action::Learn),
    #[command(subcommand)]
    Month(story::Month),
    Status(reading::Status),
    Odds(reading::Odds),
    Forecast(reading::Forecast),
    Find(reading::Find),
    Recap(reading::Recap),
    #[command(subcommand)]
    Pact(story::Pact),
    Note(notes::Note),
    Notes(notes::Notes),
    End(story::End),
    Epilogue(reading::Epilogue),
    Booster(boosters::Booster),
    Score(score::Score),
    #[command(subcommand)]
    Set(sets::SetCommand),
    Simulate(simulate::Simulate),
}

impl Scriptable {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::New(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Rename(command) => command.run(context),
            Self::HouseRules(command) => command.run(context),
            Self::Player(command) => command.run(context),
            Self::Card(command) => command.run(context),
            Self::Start(command) => command.run(context),
            Self::Game(command) => command.run(context),
            Self::Danger(command) => command.run(context),
            Self::Crisis(command) => command.run(context),
            Self::Act(command) => command.run(context),
            Self::Claim(command) => command.run(context),
            Self::Learn(command) => command.run(context),
            Self::Month(command) => command.run(context),
            Self::Status(command) => command.run(context),
            Self::Odds(command) => command.run(context),
            Self::Forecast(command) => command.run(context),
            Self::Recap(command) => command.run(context),
            Self::Pact(command) => command.run(context),
            Self::Note(command) => command.run(context),
            Self::Notes(command) => command.run(context),
            Self::Idea(command) => command.run(context),
            Self::Town(command) => command.run(context),
            Self::Prep(command) => command.run(context),
            Self::Brief(command) => command.run(context),
            Self::Find(command) => command.run(context),
            Self::End(command) => command.run(context),
            Self::Epilogue(command) => command.run(context),
            Self::Booster(command) => command.run(context),
            Self::Score(command) => command.run(context),
            Self::Set(command) => command.run(context),
            Self::Simulate(command) => command.run(context),
        }
    }
}
