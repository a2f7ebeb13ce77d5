//! A ritual of real cards, worked out from their names. What cannot be seen from here is asked.

use super::{
    Caster, Fact, Facts, InForce, Item, Ledger, Moment, Name, Noted, Notes, Obstacle, Rehearsal,
    Ritual,
};
use crate::base::Result;
use crate::base::names::{fold, opens_a_word};
use crate::base::text::{capitalised, listed};
use crate::card_game::language::{
    Action, Bearer, Condition, Count, Effect, Gained, Nameable, Restriction, Tally, Verb, Who, Zone,
};
use crate::card_game::{Card, IngredientId, RiteId, Scores, Seat, Set};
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
    /// The caster chooses who loses any of it.
    pub is_aimed: bool,
    /// From the caster's score, and no part of the total.
    pub paid: u32,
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
    paid: u32,
    /// How many of the next Rites need not have the Ingredient's rarity.
    freed: u32,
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

fn yes_or_no() -> Vec<(String, u32)> {
    vec![("Yes".to_owned(), 1), ("No".to_owned(), 0)]
}

impl Facts for Asking<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        let (key, text, options) = match fact {
            Fact::Own(count) | Fact::Wider { count, .. } => {
                let text = match count {
                    Count::Table(Tally::Points(Who::You)) => {
                        "Your points, before this ritual".into()
                    }
                    _ => capitalised(&count.noun()),
                };
                (count.phrase(), text, Vec::new())
            }
            Fact::Holds(condition) => {
                let text = match condition {
                    Condition::Ahead => "Are you ahead of all the rest".to_owned(),
                    Condition::Behind => "Are you behind, with nobody lower".to_owned(),
                    _ => format!("Is it so that {}", condition.clause()),
                };
                (condition.to_string(), text, yes_or_no())
            }
            Fact::OpponentsPoints => {
                ("points to steal".into(), "Points that the opponent has".into(), Vec::new())
            }
        };
        self.answer(Question { key, text, options })
    }
}

impl Aside<'_> {
    /// Which of these `options` was taken, if the players have said.
    fn which<T: Copy>(&self, key: &str, text: &str, options: &[(String, T)]) -> Option<T> {
        let labels = options.iter().map(|(label, _)| label.clone()).zip(1..).collect();
        let answer =
            self.asking.answer(Question { key: key.into(), text: text.into(), options: labels });
        options.get(answer? as usize - 1).map(|(_, option)| *option)
    }
}

impl Rehearsal for Aside<'_> {
    fn choose(&mut self, effect: &Effect, _: &Moment<'_>) -> Option<usize> {
        if effect.is_optional() {
            let text = format!("{} Did you", effect.sentence());
            let question = Question { key: effect.to_string(), text, options: yes_or_no() };
            return self.asking.answer(question).map(|yes| usize::from(yes == 0));
        }
        let options = effect.actions().map(|action| capitalised(&action.clause(Bearer::Rite)));
        self.which(&effect.to_string(), "Which was chosen", &options.zip(0..).collect::<Vec<_>>())
    }

    fn act(&mut self, action: &Action, amount: u32, moment: &Moment<'_>) -> Option<Noted> {
        let set = moment.set;
        let gains_it = |effect: &Effect| effect.action.verb == Verb::GainTypes(Gained::Named);
        match &action.verb {
            Verb::Draw(who) if who.includes_you() => self.draws = self.draws.saturating_add(amount),
            Verb::Pay => self.paid = self.paid.saturating_add(amount),
            Verb::NextIgnoresRarity => self.freed = self.freed.max(1),
            Verb::Move(transfer) if transfer.to.zone == Zone::Ritual => {
                self.freed = self.freed.saturating_add(amount)
            }
            Verb::Name(Nameable::Type) if set.effects(moment.slot.source).any(gains_it) => {
                let types = set.types().into_iter().map(|kind| (kind.to_string(), kind.key()));
                let key = self.which("type named", "Which type was named", &Vec::from_iter(types));
                return key.map(|key| Noted::Named(Name::Type(key)));
            }
            Verb::CopyText => {
                let cards = set
                    .cards()
                    .filter(|card| set.can_be_copied(*card) && may_be_handled(*card, moment));
                let cards: Vec<_> =
                    cards.map(|card| (set.name_of(card).to_owned(), card)).collect();
                return self
                    .which("card copied", "Which card was copied", &cards)
                    .map(Noted::Copied);
            }
            _ => {}
        }
        None
    }

    fn watch(&mut self, effect: &Effect, moment: &Moment<'_>) -> Option<bool> {
        let mut later = moment.set.effects(moment.slot.source).skip(moment.slot.effect.into());
        later.next().filter(|next| next.link.is_some())?;
        let text = format!("{} Did anybody", effect.sentence());
        let question = Question { key: effect.to_string(), text, options: yes_or_no() };
        self.asking.answer(question).map(|yes| yes > 0)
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
        let mut aside = Aside { asking: &asking, draws: 0, paid: 0, freed: 0 };
        let (mut ledger, seen) = (Ledger::default(), scores.as_deref());
        let caster = Caster {
            seat: Seat::default(),
            facts: &quiet,
            scores: seen,
            in_force: InForce::NONE,
            hand: &[],
            spare: usize::MAX,
            rituals: 0,
            ignores_rarity: false,
        };
        let whole = Ritual::new(set, on, rites);
        for at in 0..=rites.len() {
            let (placed, hand) = rites.split_at(at);
            let unsure = !asking.open.borrow().is_empty() && frees_the_next(set, placed);
            let ignores_rarity = aside.freed > 0 || unsure;
            aside.freed = aside.freed.saturating_sub(1);
            let so_far = Ritual { rites: placed, notes: Notes(&ledger.notes), ..whole };
            let caster = Caster { hand, ignores_rarity, in_force: &ledger.in_force, ..caster };
            if let Some(rite) = hand.first()
                && let Some(obstacle) = so_far.obstacle(*rite, &caster)
            {
                return Err(obstacle.refusal(set, on, *rite));
            }
            let with = Ritual { rites: rites.get(..=at).unwrap_or(rites), ..whole };
            ledger.rehearse(&with.moment(whole.slot(at), &asking, seen), &mut aside);
        }
        let whole = Ritual { notes: Notes(&ledger.notes), ..whole };
        if let Some(unmet) = whole.unmet(&caster) {
            return Err(Obstacle::unfinished(set, on, unmet));
        }
        let unchecked = whole.unchecked(&caster).map(Restriction::sentence).collect();
        let (Aside { draws, paid, .. }, (outcome, items)) = (aside, whole.itemise(&asking, scores));
        let used = checked(&[asking.used.take(), quiet.used.take()].concat())?;
        Ok(Self {
            items,
            total: outcome.total,
            draws,
            paid,
            opponent_loses: outcome.opponent_loses,
            is_aimed: outcome.is_aimed,
            questions: asking.open.take(),
            unchecked,
            used,
        })
    }
}

/// Whether `card` is one that the effect before the `moment`'s could have chosen or moved.
fn may_be_handled(card: Card, moment: &Moment<'_>) -> bool {
    let before = moment.set.antecedent(moment.slot).map(|(_, effect)| &effect.action.verb);
    match (before, card) {
        (Some(Verb::Cauldron(_)), _) => card.rite().is_none(),
        (Some(Verb::Move(transfer)), Card::Rite(rite)) => {
            (transfer.from.zone != Zone::Ritual || moment.rites.contains(&rite))
                && (!transfer.filter.stands_alone() || moment.admits(&transfer.filter, rite))
        }
        (Some(Verb::Move(_)), Card::Ingredient(_)) => false,
        _ => true,
    }
}

/// Whether the last Rite `placed` can let the next ignore rarity.
fn frees_the_next(set: &Set, placed: &[RiteId]) -> bool {
    let effects = placed.last().into_iter().flat_map(|rite| &set[*rite].effects);
    effects.flat_map(Effect::actions).any(|action| match &action.verb {
        Verb::Move(transfer) => transfer.to.zone == Zone::Ritual,
        verb => matches!(verb, Verb::NextIgnoresRarity | Verb::Rule(..)),
    })
}
