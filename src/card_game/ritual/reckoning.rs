//! A ritual of real cards, worked out from their names. What cannot be seen from here is asked.

use super::{Caster, Decision, Fact, Facts, Item, Moment, Obstacle, Rehearsal, Ritual};
use crate::base::Result;
use crate::base::names::{fold, opens_a_word};
use crate::base::text::{capitalised, listed};
use crate::card_game::language::{Action, Bearer, Effect, Restriction, Tally, Verb, Who};
use crate::card_game::{IngredientId, RiteId, Scores, Set};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A whole deck.
const MOST_RITES: usize = 20;

/// What the players have said, by each [`Question`]'s key.
pub type Answers = BTreeMap<String, u32>;

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub key: String,
    pub text: String,
    /// Each with the answer that it stands for. If there are none, the answer is a count.
    pub options: Vec<(String, u32)>,
}

pub struct Reckoning {
    pub items: Vec<Item>,
    pub total: u32,
    pub draws: u32,
    pub opponent_loses: u32,
    /// What would make the unknown items known. An answer may raise a further question.
    pub questions: Vec<Question>,
    /// The Ingredient's restrictions that the players must see to.
    pub unchecked: Vec<String>,
    /// The answers that were of use, under their whole keys.
    pub used: Answers,
}

/// Looks up answers, and notes the questions that have none.
struct Asking<'a> {
    answers: &'a Answers,
    /// Each answer with what it was called and the question that took it.
    used: RefCell<Vec<(String, Question, u32)>>,
    open: RefCell<Vec<Question>>,
}

/// What happens to cards, as far as a reckoning tells of it.
struct Aside<'a> {
    asking: &'a Asking<'a>,
    draws: u32,
    next_ignores_rarity: bool,
}

impl Question {
    /// Whether the question with this `key` goes by what was `typed`: its start, or a word's.
    pub fn is_named(key: &str, typed: &str) -> bool {
        let (key, typed) = (fold(key), fold(typed));
        // These are whole keys, and words of others too.
        let is_whole = ["", "behind", "points"].contains(&typed.as_str());
        key == typed || (!is_whole && opens_a_word(&key, &typed))
    }

    pub fn takes(&self, answer: u32) -> bool {
        self.options.is_empty() || self.options.iter().any(|(_, option)| *option == answer)
    }
}

impl<'a> Asking<'a> {
    fn new(answers: &'a Answers) -> Self {
        Self { answers, used: RefCell::default(), open: RefCell::default() }
    }

    fn answer(&self, question: Question) -> Option<u32> {
        let named = self.answers.iter().find(|(typed, _)| Question::is_named(&question.key, typed));
        let given = self.answers.get_key_value(&question.key).or(named);
        match given {
            Some((typed, answer)) => {
                self.used.borrow_mut().push((typed.clone(), question.clone(), *answer))
            }
            None if self.open.borrow().contains(&question) => {}
            None => self.open.borrow_mut().push(question.clone()),
        }
        given.map(|(_, answer)| *answer).filter(|answer| question.takes(*answer))
    }
}

/// The answers that were `used`, under their questions' whole keys.
fn checked(used: &[(String, Question, u32)]) -> Result<Answers> {
    for (typed, question, answer) in used {
        let key = &question.key;
        if let Some((_, other, _)) =
            used.iter().find(|(same, other, _)| same == typed && other.key != *key)
        {
            let other = &other.key;
            refuse!(Ambiguous, "\"{typed}\" could be \"{key}\" or \"{other}\"", "Type more of it.");
        }
        if !question.takes(*answer) {
            let options =
                question.options.iter().map(|(label, option)| format!("{option} for \"{label}\""));
            let options = listed(options, "or");
            refuse!(Invalid, "{answer} is no answer to \"{key}\"", "Give {options}.");
        }
    }
    Ok(used.iter().map(|(_, question, answer)| (question.key.clone(), *answer)).collect())
}

impl Facts for Asking<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        let yes_or_no = || vec![("Yes".to_owned(), 1), ("No".to_owned(), 0)];
        let (key, text, options) = match fact {
            Fact::Tally(tally) => {
                let text = match tally {
                    Tally::Points => "Your points, before this ritual".to_owned(),
                    _ => capitalised(&tally.noun(true)),
                };
                (tally.phrase(true), text, Vec::new())
            }
            Fact::Ahead => ("ahead".into(), "Are you ahead of all the rest".into(), yes_or_no()),
            Fact::Behind => {
                ("behind".into(), "Are you behind, with nobody lower".into(), yes_or_no())
            }
            Fact::OpponentsPoints => {
                ("points to steal".into(), "Points that the opponent has".into(), Vec::new())
            }
        };
        self.answer(Question { key, text, options })
    }
}

impl Rehearsal for Aside<'_> {
    fn choose(&mut self, effect: &Effect, _: &Moment<'_>) -> Option<usize> {
        let options = effect.actions().map(|action| capitalised(&action.clause(Bearer::Rite)));
        let (key, text) = (effect.to_string(), "Which was chosen".to_owned());
        let answer =
            self.asking.answer(Question { key, text, options: options.zip(1..).collect() });
        answer.map(|answer| answer as usize - 1)
    }

    fn act(&mut self, action: &Action, amount: u32) {
        match action.verb {
            Verb::Draw(Who::You | Who::EachPlayer) => {
                self.draws = self.draws.saturating_add(amount)
            }
            Verb::NextIgnoresRarity => self.next_ignores_rarity = true,
            _ => {}
        }
    }
}

impl Reckoning {
    /// What opponents gain and lose is written in `scores`, if any are kept.
    pub fn of(
        set: &Set,
        on: IngredientId,
        rites: &[RiteId],
        answers: &Answers,
        scores: Option<&mut Scores<'_>>,
    ) -> Result<Self> {
        if !(1..=MOST_RITES).contains(&rites.len()) {
            refuse!(
                Illegal,
                "a ritual is from 1 to {MOST_RITES} Rites",
                "Name the Rites in the order in which they are placed."
            );
        }
        // The players have already placed the cards, so a restriction is not worth a question.
        let (asking, quiet) = (Asking::new(answers), Asking::new(answers));
        let mut aside = Aside { asking: &asking, draws: 0, next_ignores_rarity: false };
        let (mut decided, seen): (Vec<Decision>, _) = (Vec::new(), scores.as_deref());
        let caster = Caster {
            facts: &quiet,
            scores: seen,
            hand: &[],
            spare: usize::MAX,
            ignores_rarity: false,
        };
        let whole = Ritual::new(set, on, rites);
        for at in 0..=rites.len() {
            let (placed, hand) = rites.split_at(at);
            let unsure = !asking.open.borrow().is_empty() && frees_the_next(set, placed);
            let ignores_rarity = std::mem::take(&mut aside.next_ignores_rarity) || unsure;
            if let Some(rite) = hand.first()
                && let Some(obstacle) = Ritual::new(set, on, placed)
                    .obstacle(*rite, &Caster { hand, ignores_rarity, ..caster })
            {
                return Err(obstacle.refusal(set, on, *rite));
            }
            let rites = rites.get(..=at).unwrap_or(rites);
            let moment = Moment { set, rites, at, facts: &asking, scores: seen };
            moment.rehearse(whole.card(at), &mut aside, &mut decided);
        }
        if let Some(unmet) = whole.unmet(&caster) {
            return Err(Obstacle::unfinished(set, on, unmet));
        }
        let (unchecked, draws) =
            (whole.unchecked(&caster).map(Restriction::sentence).collect(), aside.draws);
        let (outcome, items) = Ritual { decided: &decided, ..whole }.itemise(&asking, scores);
        let used = checked(&[asking.used.take(), quiet.used.take()].concat())?;
        Ok(Self {
            items,
            total: outcome.total,
            draws,
            opponent_loses: outcome.opponent_loses,
            questions: asking.open.take(),
            unchecked,
            used,
        })
    }
}

/// Whether the last Rite `placed` can let the next ignore rarity.
fn frees_the_next(set: &Set, placed: &[RiteId]) -> bool {
    let effects = placed.last().into_iter().flat_map(|rite| &set[*rite].effects);
    effects.flat_map(Effect::actions).any(|action| action.verb == Verb::NextIgnoresRarity)
}
