//! Printing the card game.

use super::choice::Choice;
use super::pdf_file::{Contents, PdfFile};
use crate::base::names::doubt_of_a_pair;
use crate::base::text::join;
use crate::base::{Result, limits};
use crate::card_game::Scoreboard;
use crate::command::card_game::boosters::DealArgs;
use crate::command::card_game::rule_args::RuleArgs;
use crate::command::card_game::set_args::{
    borrow_ingredients, warn_of_free_text, warn_of_no_points,
};
use crate::command::words::Words;
use crate::command::{Context, Reply};
use crate::print::{Card, Designs, Faces};
use crate::store::locate;
use crate::view::card_game::Packs;
use crate::view::printing::Printed;

/// Whom a kit is for, if nothing says.
const USUAL_PLAYERS: u32 = 4;

#[derive(clap::Args)]
pub struct Dealt {
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    file: PdfFile,
}

#[derive(clap::Args)]
pub struct Kit {
    #[command(flatten)]
    dealt: Dealt,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
pub struct Lists {
    /// A list for each pack; or for a sorted box, each card with the packs that it goes in
    #[arg(long, value_enum, default_value = "pack", ignore_case = true)]
    by: By,
    #[command(flatten)]
    dealt: Dealt,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Pack,
    Card,
}

#[derive(clap::Args)]
pub struct WholeSet {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    file: PdfFile,
}

/// With Ingredients, and with a word about whatever would spoil the game.
pub fn deal_for_a_game(deal: &DealArgs, context: &mut Context) -> Result<Packs> {
    let mut packs = deal.deal(context, Some(USUAL_PLAYERS))?;
    // Borrowed Ingredients speak of other types, which is no slip of the designer's.
    let doubts = packs.set.doubts();
    borrow_ingredients(&mut packs.set, context)?;
    warn_of_no_points(&packs.set, context);
    // In a set whose own words are played, a text that is not played may be a slip.
    if packs.set.has_wordings() {
        warn_of_free_text(&packs.set, context);
    }
    match packs.numbers.size_hint().0 / 2 {
        _ if deal.is_of_one_pack() => context.warnings.push(
            "the Ingredients come with it; `print boosters --only` prints a pack alone".to_owned(),
        ),
        0 | 1 => {
            let commas = if deal.names_the_players() { "; names have commas between" } else { "" };
            context
                .warnings
                .push(format!("a game needs at least 4 packs, two for each player{commas}"))
        }
        players => {
            context.warnings.extend(Scoreboard::seats_for(players).err().map(|error| error.message))
        }
    }
    context.warnings.extend(doubt_of_a_pair(&packs.players).into_iter().chain(doubts));
    Ok(packs)
}

/// Checks the limit before any pack is dealt.
pub fn count_cards(packs: &Packs, with_ingredients: bool) -> Result<u32> {
    let ingredients = if with_ingredients { packs.set.ingredient_cards().count() } else { 0 };
    limits::PRINTED.check(packs.numbers.size_hint().0 * 10 + ingredients)
}

fn contents(packs: &Packs, with_ingredients: bool) -> Result<Contents<'_>> {
    let cards = count_cards(packs, with_ingredients)?;
    Ok(Contents { title: &packs.set.name, cards, seed: Some(&packs.seed) })
}

fn notes(packs: &Packs) -> [String; 2] {
    [packs.set.name.clone(), format!("seed {}", packs.seed)]
}

fn rites<'d>(packs: &Packs, designs: &'d Designs<'d>) -> Vec<Card<'d>> {
    let numbered = |(number, _, pack): (u32, _, [_; 10])| {
        designs.in_pack(&pack).into_iter().map(move |design| (design, Some(number)))
    };
    packs.each().flat_map(numbered).collect()
}

impl Kit {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let (Dealt { deal, file }, rules) = (self.dealt, self.rules.read()?);
        let packs = deal_for_a_game(&deal, context)?;
        let (designs, mut faces) = (Designs::of(&packs.set), Faces::new(&packs.set, file.theme));
        let named = if deal.names_the_players() { packs.players.as_slice() } else { &[] };
        let reply = file.write(context, contents(&packs, true)?, |press| {
            let mut cards = rites(&packs, &designs);
            cards.extend(designs.ingredient_cards().map(|design| (design, None)));
            press.cards(&mut faces, &cards, &notes(&packs));
            press.rules_page(
                &faces,
                &packs.set.glossary(),
                rules,
                named,
                &notes(&packs).join(" · "),
            );
        })?;
        let players = match named {
            [_, _, ..] => named.join(","),
            _ => join(('A'..='P').take((packs.numbers.size_hint().0 / 2).max(2)), ","),
        };
        let pad = Words::of("match new").value(locate::unused_match_name());
        let pad = pad.option("players", players).flag("score-pad", true);
        Ok(reply.followed_by(self.rules.spelled(deal.set.spelled(pad))))
    }
}

impl Dealt {
    pub fn boosters(self, context: &mut Context) -> Result<Reply> {
        let packs = self.deal.deal(context, None)?;
        context.warnings.extend(packs.set.misleading_wordings());
        let (designs, mut faces) =
            (Designs::of(&packs.set), Faces::new(&packs.set, self.file.theme));
        self.file.write(context, contents(&packs, false)?, |press| {
            press.cards(&mut faces, &rites(&packs, &designs), &notes(&packs));
        })
    }
}

impl Lists {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let packs = self.dealt.deal.deal(context, None)?;
        self.dealt.file.one_sided(context).write(context, contents(&packs, false)?, |press| {
            let (each, heading) = (packs.each().collect::<Vec<_>>(), notes(&packs).join(" · "));
            match self.by {
                By::Pack => press.lists_by_pack(&packs.set, &each, &heading),
                By::Card => press.lists_by_card(&packs.set, &each, &heading),
            }
        })
    }
}

impl WholeSet {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let set = self.choice.load(context)?;
        let (designs, mut faces) = (Designs::of(&set), Faces::new(&set, self.file.theme));
        let wanted = self.choice.select(context, &designs, &faces)?;
        if wanted.is_empty() {
            return Ok(context.changed(&Printed::default()));
        }
        let count: u64 = wanted.iter().map(|(_, count)| u64::from(*count)).sum();
        let contents =
            Contents { title: &set.name, cards: limits::PRINTED.check(count)?, seed: None };
        let cards = wanted.iter().flat_map(|(design, count)| (0..*count).map(|_| (*design, None)));
        self.file.write(context, contents, |press| {
            press.cards(&mut faces, &cards.collect::<Vec<_>>(), std::slice::from_ref(&set.name));
        })
    }
}
