//! `coven demo`.

use super::script::{captured, play};
use super::transcript::Entry;
use crate::base::Result;
use crate::cli::command::example;
use crate::cli::{Context, Reply, execute};
use crate::command::words;
use crate::store::locate;

const EXAMPLE: &str = include_str!("../../../campaigns/harrows-end.txt");
const EXAMPLE_RESULT: &str = include_str!("../../../campaigns/harrows-end.toml");
const DEMO_BOOSTERS: [&str; 5] = ["booster", "--packs", "2", "--seed", "harrow"];

/// Play the example month in a new campaign, then deal boosters
#[derive(clap::Args)]
#[command(after_help = example("demo"))]
pub struct Demo {}

impl Demo {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let first = context
            .campaign
            .as_deref()
            .filter(|given| locate::is_path(given))
            .unwrap_or("campaigns/demo.toml");
        let numbered = |number: u32| {
            if number == 1 {
                first.to_owned()
            } else {
                format!("{}-{number}.toml", first.trim_end_matches(".toml"))
            }
        };
        // An earlier demo gives way only if nobody has played on in it.
        let cleared = |path: &String| {
            !context.dry_run
                && std::fs::read(path).is_ok_and(|file| file == EXAMPLE_RESULT.as_bytes())
                && std::fs::remove_file(path).is_ok()
        };
        let path =
            (1..).map(numbered).find(|path| cleared(path) || !std::path::Path::new(path).exists());
        context.campaign.clone_from(&path);
        let mut transcript = play(context, EXAMPLE, "the example month")?;
        let words = DEMO_BOOSTERS.map(str::to_owned);
        let reply = captured(context, |context| execute(context, &words))?;
        transcript.entries.push(Entry::Comment(
            "The drafting card game needs no campaign. Two boosters:".to_owned(),
        ));
        transcript.entries.push(Entry::Command { line: 0, command: words::line(&words), reply });
        transcript.comments = true;
        transcript.closing.push(format!(
            "The demo is {}, and commands in this folder now use it.",
            path.unwrap_or_default()
        ));
        transcript
            .closing
            .push("Play on with `coven table`, or make your own with `coven new NAME`.".to_owned());
        Ok(context.changed(&transcript))
    }
}
