//! A text's sentences in turn, since one may lean on those before it.

use super::card_text::{Line, Unreadable};
use super::chains::TOO_SOON;
use super::idioms::in_the_language;
use super::orders::{
    all_at_one_time, all_on_one_condition, one_after_another, plain_order, the_other_case,
};
use super::plainer::{find, in_plainer_words, without_misleading_words};
use super::{Action, Condition, Effect, Link, Verb, Who, Zone, words};
use crate::base::first_repeat;
use std::borrow::Cow;
use std::marker::PhantomData;

/// A text, as far as it has been read.
pub struct Reading<T> {
    pub phrases: Vec<T>,
    /// The last sentence, if it hung several orders on one condition.
    shared_condition: Option<String>,
    /// The last sentence, if it was a bare order with a number, which an "instead" may follow.
    replaceable: Option<String>,
    /// The last two phrases are the cases of an "instead", so nothing can hang on the last alone.
    ends_in_two_cases: bool,
}

impl<T: Line> Reading<T> {
    pub fn new() -> Self {
        Self {
            phrases: Vec::new(),
            shared_condition: None,
            replaceable: None,
            ends_in_two_cases: false,
        }
    }

    pub fn add_sentences(&mut self, part: &str) -> Result<(), Unreadable<T>> {
        let (before, shared) = (self.phrases.len(), self.shared_condition.clone());
        let mut sentences = part.split(". ").flat_map(|it| it.split("! "));
        sentences.try_for_each(|it| self.add(it.trim().trim_end_matches('!'))).or_else(|why| {
            // A full stop may also end a short form, as in "max. 2".
            let whole = part.contains(". ").then(|| read_one(part)).flatten().ok_or(why)?;
            self.phrases.truncate(before);
            (self.shared_condition, self.replaceable) = (shared, None);
            self.extend(vec![whole], part)
        })
    }

    /// The last phrase's effect or, going `back`, an earlier one's.
    fn effect(&self, back: usize) -> Option<&Effect> {
        self.phrases.iter().nth_back(back)?.effect()
    }

    fn last_verb(&self) -> Option<Verb> {
        self.effect(0).map(|it| it.action.verb.clone())
    }

    fn extend(&mut self, read: Vec<T>, sentence: &str) -> Result<(), Unreadable<T>> {
        let link = read.first().and_then(T::effect).and_then(|it| it.link);
        if self.shared_condition.take().is_some() && link == Some(Link::Otherwise) {
            let why = "would hang on only the last order before it, so write the condition again";
            return Err(Unreadable::Whole(format!("\"{sentence}\" {why}")));
        }
        if std::mem::take(&mut self.ends_in_two_cases) && link.is_some() {
            let why = "would hang on only one of the two cases before it";
            return Err(Unreadable::Whole(format!("\"{sentence}\" {why}")));
        }
        let earlier = self.phrases.iter().filter_map(T::effect);
        if read.first().and_then(T::effect).is_some_and(|next| next.comes_too_soon(earlier)) {
            return Err(Unreadable::Whole(format!("\"{sentence}\" {TOO_SOON}")));
        }
        let are_several = read.len() > 1;
        self.phrases.extend(read);
        if are_several && self.effect(0).is_some_and(|it| it.test.is_some()) {
            self.shared_condition = Some(sentence.to_owned());
        }
        Ok(())
    }

    fn add(&mut self, written: &str) -> Result<(), Unreadable<T>> {
        let unreadable = || Unreadable::Sentence(written.to_owned(), PhantomData);
        let says = has_pattern(written);
        match self.last_verb() {
            // A search ends with a shuffle anyway.
            Some(Verb::Search(_)) if says("^ then| shuffle your| deck| $") => return Ok(()),
            Some(Verb::Roll) if says("^ gain|score that many|much points| $") => {
                return self.add("gain 1 per pip");
            }
            _ => {}
        }
        if let Some(usual) = self.replaceable.take()
            && let Some(other) = without_instead(written)
        {
            return self.add_instead(&usual, &other).ok_or_else(unreadable);
        }
        let mut sentence = without_misleading_words(written).map_or(Cow::from(written), Cow::from);
        if let Some(earlier) = self.shared_condition.as_ref().filter(|_| says("^ otherwise|else")) {
            sentence = the_other_case(written, earlier).map_or(sentence, Cow::from);
        }
        let read: Vec<T> = match read_sentence(&sentence) {
            Some(read) => read,
            None => {
                sentence = in_plainer_words(&sentence, T::BEARER).ok_or_else(unreadable)?.into();
                read_sentence(&sentence).ok_or_else(unreadable)?
            }
        };
        let is_plain = matches!(&*read, [one] if one.effect().is_some_and(is_a_bare_order));
        self.replaceable = is_plain.then(|| sentence.to_string());
        let count = read.len();
        self.extend(read, &sentence)?;
        if self.is_misread(written, count) { Err(unreadable()) } else { Ok(()) }
    }

    /// Reads "If…, gain 3 instead" as that or else the `usual` order. With another verb or player it
    /// is unclear what is replaced, so it is not read.
    fn add_instead(&mut self, usual: &str, other: &str) -> Option<()> {
        let replaced = self.phrases.pop()?.effect()?.action.clone();
        let follows_a_link = self.effect(0).is_some_and(|it| it.link.is_some());
        self.add(other).ok()?;
        let other = self.effect(0)?;
        let is_one_case = match (other.link, &other.test) {
            (None, Some(_)) => true,
            (Some(Link::IfDone), None) => !follows_a_link,
            _ => false,
        };
        if !is_one_case || !other.is_now() || !can_replace(&other.action, &replaced) {
            return None;
        }
        self.add(&format!("otherwise, {usual}")).ok()?;
        self.ends_in_two_cases = true;
        Some(())
    }

    /// Whether the last `count` phrases, which were `written` so, point at the wrong thing.
    fn is_misread(&self, written: &str, count: usize) -> bool {
        let says = has_pattern(written);
        let counts_back = self.effect(0).is_some_and(Effect::looks_back);
        let counted = self.effect(1).map(|it| &it.action.verb);
        // "That many" is read as cards, and after a roll or a gain it would count earlier ones.
        let counts_no_cards =
            says("that|same many|number") && !counted.is_some_and(Verb::moves_rites);
        // "This way" is whatever moved last.
        let counts_others = says("discarded|drawn|milled|revealed $")
            && !counted.and_then(done_to_cards).is_some_and(|done| says(&format!("{done} $")));
        // "They" is read as one player.
        let follows_several = self.effect(count).is_some_and(|it| {
            let who = it.actors.as_ref().map_or(it.action.verb.who(), |actors| actors.who);
            matches!(who, Who::EachOpponent | Who::EachPlayer | Who::EachOpponentAhead)
        });
        let lacks_a_choice = self.effect(0).is_some_and(|it| it.or.is_none());
        (counts_back && (counts_no_cards || counts_others))
            || (follows_several && says("^ they"))
            || (lacks_a_choice && says("^ choose one|1| :"))
            || self.effect(0).is_some_and(names_a_type_twice)
    }
}

/// `sentence` without that word, if it has it once, and does not say "instead of".
pub(super) fn without_instead(sentence: &str) -> Option<String> {
    let (before, after) = sentence.split_once(" instead")?;
    let goes_on = after.starts_with(char::is_alphanumeric) || after.starts_with(" of");
    (!goes_on && !after.contains(" instead")).then(|| format!("{before}{after}"))
}

/// After "gain 1 for each Rite, up to 3", "gain 2 instead" leaves both the count and the cap unclear.
fn can_replace(other: &Action, usual: &Action) -> bool {
    other.verb == usual.verb
        && (usual.per.is_none() || other.per == usual.per)
        && (usual.most.is_none() || other.most.is_some())
}

fn has_pattern(sentence: &str) -> impl Fn(&str) -> bool + use<> {
    let words = words::split(sentence);
    move |pattern| find(pattern, &words).is_some()
}

/// The words for the cards that `verb` has handled, as a pattern.
fn done_to_cards(verb: &Verb) -> Option<&'static str> {
    match verb {
        Verb::Draw(_) | Verb::FillHand => Some("drawn"),
        Verb::Discard(_) => Some("discarded"),
        Verb::Mill(_) => Some("milled|discarded"),
        Verb::Move(it) if it.to.zone == Zone::Discards => Some("milled|discarded"),
        Verb::Move(it) if it.to.zone.only_shows() => Some("revealed"),
        _ => None,
    }
}

/// "With a Hex and a Hex" means two of them, and would be played as one.
fn names_a_type_twice(effect: &Effect) -> bool {
    effect.conditions().any(
        |condition| matches!(condition, Condition::WithAll(kinds) if first_repeat(kinds).is_some()),
    )
}

fn is_a_bare_order(effect: &Effect) -> bool {
    use Verb::{Draw, Gain, Lose, Mill, Scry, Steal};
    matches!(effect.action.verb, Gain(_) | Lose(_) | Steal(_) | Draw(_) | Mill(_) | Scry)
        && *effect == Effect::from(effect.action.clone())
}

fn read_one<T: Line>(phrase: &str) -> Option<T> {
    T::from_words(&words::split(phrase))
}

fn read_sentence<T: Line>(sentence: &str) -> Option<Vec<T>> {
    let all = |phrases: Vec<String>| phrases.iter().map(|phrase| read_one(phrase)).collect();
    // In "Discard 2 cards: gain 5", the first words would be taken for a type.
    let opens_with_an_order =
        sentence.split_once(':').is_some_and(|it| plain_order(it.0).is_some());
    read_one(sentence)
        .filter(|_| !opens_with_an_order)
        .map(|phrase| vec![phrase])
        .or_else(|| all(one_after_another(sentence)?))
        .or_else(|| all(all_at_one_time(sentence)?))
        .or_else(|| all(all_on_one_condition(sentence)?))
        .or_else(|| all(in_the_language(sentence, T::BEARER)?))
}
