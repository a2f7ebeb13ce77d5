//! `--rule`, for the card game.

use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::card_game::Rules;
use crate::command::words::Words;

#[derive(Clone, PartialEq, clap::Args)]
pub struct RuleArgs {
    /// A house rule: target=N, finish_round=true, deckout=score
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
}

impl RuleArgs {
    pub fn read(&self) -> Result<Rules> {
        Rules::with(&self.rules)
    }

    /// `words` with these flags, for a command that goes on under the same rules.
    pub fn spelled(&self, words: Words) -> Words {
        words.options("rule", &self.rules)
    }

    /// With `target` in place of any that was given.
    pub fn with_target(&self, target: u64) -> Self {
        let is_the_target =
            |rule: &str| Rules::default().set(rule).is_ok_and(|key| key == "target");
        let others = self.rules.iter().filter(|rule| !is_the_target(rule)).cloned();
        Self { rules: others.chain([format!("target={target}")]).collect() }
    }
}
