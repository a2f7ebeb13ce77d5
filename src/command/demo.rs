//! `coven demo`.

use super::context::from_environment;
use super::script::Script;
use super::{Context, Reply};
use crate::base::Result;
use crate::campaign::Campaign;
use crate::store::locate;
use crate::view::{Page, Tone};
use std::fs;

const EXAMPLE: &str = concat!(
    include_str!("../../campaigns/harrows-end.txt"),
    "# The drafting card game needs no campaign. Two boosters:\n",
    "booster --packs 2 --seed harrow\n"
);
const EXAMPLE_RESULT: &str = include_str!("../../campaigns/harrows-end.toml");

pub fn run(context: &mut Context) -> Result<Reply> {
    let given = context.options.campaign.clone().or_else(from_environment::<Campaign>);
    let first =
        given.filter(|given| locate::is_path(given)).unwrap_or("campaigns/demo.toml".into());
    let later = (2..).map(|number| format!("{}-{number}.toml", first.trim_end_matches(".toml")));
    // An earlier demo gives way only if nobody has played on in it.
    let is_cleared = |path: &String| {
        !context.options.dry_run
            && fs::read(path).is_ok_and(|file| file == EXAMPLE_RESULT.as_bytes())
            && fs::remove_file(path).is_ok()
    };
    let mut paths = [first.clone()].into_iter().chain(later);
    let path = paths.find(|path| is_cleared(path) || !std::path::Path::new(path).exists());
    let closing = Page::of(|page| {
        let path = path.as_deref().unwrap_or_default();
        page.toned(
            Tone::Title,
            format!("The demo is {path}, and commands in this folder now use it."),
        );
        page.toned(
            Tone::Title,
            "Play on with `coven table`, or make your own with `coven new NAME`.",
        );
    });
    context.options.campaign = path;
    Script { text: EXAMPLE, source: "the example month", closing: Some(closing) }.play(context)
}
