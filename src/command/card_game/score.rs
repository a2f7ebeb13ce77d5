//! `coven score`, and what it and the score pad cannot see.

use super::set_args::SetArgs;
use crate::base::text::listed;
use crate::base::{Code, Result};
use crate::card_game::{Answers, Match, Question, Reckoning, Set};
use crate::command::arguments::example;
use crate::command::words::Words;
use crate::command::{Context, Reply};
use crate::view::card_game::ReckoningReport;
use crate::workspace;

/// Itemise one ritual, for real cards on a real table
#[derive(clap::Args)]
#[command(after_help = example(
    "score --on \"Chimney Soot\" \"Salt the Sill\" sunwise
     score --set second --on \"Well Water\" Knucklebones --given bone=3"
))]
pub struct Score {
    /// The Ingredient
    #[arg(long, value_name = "INGREDIENT")]
    on: String,
    /// The Rites, in the order in which they are placed
    #[arg(required = true, value_name = "RITE")]
    rites: Vec<String>,
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    set: SetArgs,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Given {
    /// What the tool cannot see, as in hand=3 or behind=yes; a terminal asks for it
    #[arg(long, value_name = "WHAT=N", value_parser = answer)]
    given: Vec<(String, u32)>,
}

fn answer(typed: &str) -> Result<(String, u32), &'static str> {
    let form = "write WHAT=N, with a whole number, yes or no";
    let (what, answer) = typed.rsplit_once('=').ok_or(form)?;
    let answer = match answer.trim().to_lowercase().as_str() {
        "yes" | "true" => 1,
        "no" | "false" => 0,
        digits => digits.parse().map_err(|_| form)?,
    };
    Ok((what.trim().to_owned(), answer))
}

impl Given {
    pub fn answers(&self) -> Answers {
        self.given.iter().cloned().collect()
    }
}

/// Works the ritual out, and asks whatever it lacks if there is somebody to ask.
pub fn reckon(
    answers: &mut Answers,
    context: &mut Context,
    reckon: impl Fn(&Answers) -> Result<Reckoning>,
) -> Result<Reckoning> {
    let (mut reckoning, mut skipped) = (reckon(answers)?, Vec::<Question>::new());
    while let Some(ask) = context.ask
        && let Some(question) =
            reckoning.questions.iter().find(|question| !skipped.contains(question))
    {
        match ask(question)? {
            Some(answer) => {
                answers.insert(question.key.clone(), answer);
                context.words += &format!(" {}", given_words(question, answer));
            }
            None => skipped.push(question.clone()),
        }
        reckoning = reckon(answers)?;
    }
    for question in &reckoning.questions {
        let options =
            question.options.iter().map(|(label, answer)| format!("{answer} for \"{label}\""));
        let options = Some(listed(options, "or")).filter(|options| !options.is_empty());
        let (flag, options) =
            (given_words(question, "N"), options.map(|options| format!(" ({options})")));
        let options = options.unwrap_or_default();
        context
            .warnings
            .push(format!("what is unknown counts as nothing; say it with {flag}{options}"));
    }
    let unchecked = reckoning.unchecked.iter();
    context.warnings.extend(
        unchecked.map(|rule| format!("the Ingredient says \"{rule}\" That is for you to see to")),
    );
    let unused = answers
        .keys()
        .filter(|typed| !reckoning.used.keys().any(|key| Question::is_named(key, typed)));
    context
        .warnings
        .extend(unused.map(|typed| format!("nothing in this ritual asks for \"{typed}\"")));
    Ok(reckoning)
}

fn given_words(question: &Question, answer: impl std::fmt::Display) -> String {
    Words::of("").option("given", format!("{}={answer}", question.key)).line().trim().to_owned()
}

impl Score {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let set = self.set_with_the_cards(context)?;
        let (on, rites) = set.find_ritual(&self.on, &self.rites)?;
        let of = |answers: &Answers| Reckoning::of(&set, on, &rites, answers, None);
        let reckoning = reckon(&mut self.given.answers(), context, of)?;
        Ok(context.show(&ReckoningReport::new(&set, on, &rites, reckoning)))
    }

    /// The set that is named or the default; or the current match's, if only that has the cards.
    fn set_with_the_cards(&self, context: &mut Context) -> Result<Set> {
        let set = self.set.load_to_play(context)?;
        let lacks =
            |set: &Set| set.find_ritual(&self.on, &self.rites).err().map(|error| error.code);
        if self.set.is_given() || lacks(&set).is_none() {
            return Ok(set);
        }
        let of_match = context.path::<Match>().and_then(|path| workspace::read::<Match>(&path));
        let knows = |set: &Set| set.find_ingredient("", &self.on, set.ingredient_ids()).is_ok();
        // A slip in one name is told against the set that has the Ingredient.
        let is_better =
            |other: &Set| lacks(other) != Some(Code::NotFound) || (knows(other) && !knows(&set));
        Ok(of_match.ok().map(|game| game.set).filter(is_better).unwrap_or(set))
    }
}
