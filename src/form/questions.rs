//! Running a form: each question records its field, and gives its answer as a typed value.

use super::field::Wanted;
use super::{Answers, Choice, Field, Kind, Need};
use crate::base::names::{find, fold, nearest};
use crate::base::text::{counted, join, strings, unix_lines};
use crate::base::{Code, Error, Result};
use crate::campaign::ideas::Topic;
use crate::campaign::{Campaign, CardId, Cards, Count, Move, Name, Picker, is_a_count, numbers};
use crate::import::without_bullet;

pub struct Form<State, Out> {
    pub title: &'static str,
    pub ask: fn(&State, &mut Questions<'_>) -> Option<Out>,
}

/// Most forms lead to one move. Those that lead to several save each as a step.
pub type TownForm = Form<Campaign, Vec<Move>>;

pub struct Filled<Out> {
    pub fields: Vec<Field>,
    /// What to keep in view beside the questions.
    pub notes: Vec<String>,
    /// Why no answer would help.
    pub refusal: Option<Error>,
    /// What the answers so far come to. It may be previewed while a field is still wanting.
    pub outcome: Option<Out>,
    pub manner: Manner,
    keys_read: Vec<String>,
}

/// What a form declares of itself, for a screen to go by.
#[derive(Default)]
pub struct Manner {
    /// What to say, in place of making the move, if the form's first key would make it.
    pub caution: Option<&'static str>,
    /// The form comes up again and again, until the move that has this name.
    pub repeats_until: Option<&'static str>,
    /// It can be used once the campaign is over.
    pub outlasts_the_end: bool,
}

pub struct Questions<'a> {
    answers: &'a Answers,
    filled: Filled<()>,
}

pub struct Question<'a, 'b> {
    questions: &'b mut Questions<'a>,
    field: Field,
    /// Words that may come before some cards, and how many more they add.
    opening: Option<(&'static [&'static str], Result<Count>)>,
}

impl<State, Out> Form<State, Out> {
    pub fn fill(&self, state: &State, answers: &Answers) -> Filled<Out> {
        let filled = Filled {
            fields: Vec::new(),
            notes: Vec::new(),
            refusal: None,
            outcome: None,
            manner: Manner::default(),
            keys_read: Vec::new(),
        };
        let mut questions = Questions { answers, filled };
        let outcome = (self.ask)(state, &mut questions);
        let Filled { fields, notes, refusal, manner, keys_read, .. } = questions.filled;
        let is_sound = refusal.is_none() && fields.iter().all(|field| field.problem.is_none());
        Filled { fields, notes, refusal, outcome: outcome.filter(|_| is_sound), manner, keys_read }
    }
}

impl<Out> Filled<Out> {
    /// Whether the form has a use for each of `answers`, so that none would be dropped.
    pub fn reads_all(&self, answers: &Answers) -> bool {
        answers.keys().all(|key| self.keys_read.iter().any(|read| read == key))
    }
}

impl<'a> Questions<'a> {
    pub fn field<'b>(&'b mut self, key: &str, label: impl Into<String>) -> Question<'a, 'b> {
        let field = Field {
            key: key.to_owned(),
            label: label.into(),
            help: String::new(),
            kind: Kind::Text,
            need: Need::Required,
            usual: None,
            present: String::new(),
            value: String::new(),
            problem: None,
            follows_preview: false,
            beside: None,
            ideas: None,
        };
        Question { questions: self, field, opening: None }
    }

    /// An answer that came with the form, and has no field of its own.
    pub fn given(&mut self, key: &str) -> Option<&'a str> {
        self.answer(key).first().map(String::as_str)
    }

    /// Ends the form with the refusal, if it is one.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.filled.refusal = Some(error)).ok()
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.filled.notes.push(text.into());
    }

    pub fn manner(&mut self) -> &mut Manner {
        &mut self.filled.manner
    }

    fn answer(&mut self, key: &str) -> &'a [String] {
        self.filled.keys_read.push(key.to_owned());
        self.answers.get(key)
    }
}

impl<'a> Question<'a, '_> {
    pub fn need(mut self, need: Need) -> Self {
        self.field.need = need;
        self
    }

    pub fn optional(self) -> Self {
        self.need(Need::Optional)
    }

    pub fn extra(self) -> Self {
        self.need(Need::Extra)
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.field.help = help.into();
        self
    }

    pub fn usual(mut self, usual: impl ToString) -> Self {
        self.field.usual = Some(usual.to_string()).filter(|usual| !usual.is_empty());
        self
    }

    pub fn starting_from(mut self, present: &str) -> Self {
        present.clone_into(&mut self.field.present);
        if self.field.need == Need::Required { self.optional() } else { self }
    }

    pub fn ideas(self, topic: Topic) -> Self {
        self.ideas_for(topic, None)
    }

    pub fn ideas_for(mut self, topic: Topic, player: Option<&Name>) -> Self {
        self.field.ideas = Some(Wanted { topic, player: player.cloned(), from_the_drawer: true });
        self
    }

    /// Without what is prepared.
    pub fn new_ideas_for(mut self, topic: Topic, player: Option<&Name>) -> Self {
        self.field.ideas = Some(Wanted { topic, player: player.cloned(), from_the_drawer: false });
        self
    }

    pub fn beside(mut self, key: &'static str) -> Self {
        self.field.beside = Some(key);
        self
    }

    /// Cards that are typed after one of these `words` come on top of `count`, or are refused with it.
    pub fn adding_after(mut self, words: &'static [&'static str], count: Result<Count>) -> Self {
        self.opening = Some((words, count));
        self
    }

    pub fn after_preview(mut self) -> Self {
        self.field.follows_preview = true;
        self
    }

    pub fn text(self) -> Option<String> {
        self.single(Kind::Text, |text| {
            // It was typed one field too early or too late.
            if text.split_whitespace().all(is_a_count) {
                refuse!(Invalid, "{text} is a count of cards", "This field takes words.");
            }
            Ok(unix_lines(text).into_owned())
        })
    }

    /// A text that is kept on one line, however it was pasted.
    pub fn name(self) -> Option<String> {
        self.text().map(|text| join(text.split_whitespace(), " "))
    }

    /// What a text is to say in place of `present`, if that is something else. It may be emptied.
    pub fn rewritten(self, present: &str) -> Option<String> {
        let answer = self.questions.answer(&self.field.key);
        let emptied = matches!(answer, [text] if text.trim().is_empty()).then(String::new);
        self.starting_from(present).text().or(emptied).filter(|text| text != present)
    }

    /// A text that `read` makes something of.
    pub fn parsed<T>(self, read: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        self.single(Kind::Text, read)
    }

    pub fn figure<T>(self, read: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        self.single(Kind::Figure, read)
    }

    pub fn number<T: std::str::FromStr>(self) -> Option<T> {
        self.figure(number)
    }

    pub fn switch(self) -> bool {
        self.extra().single(Kind::Switch, |typed| Ok(typed == Kind::ON)) == Some(true)
    }

    pub fn lines(mut self) -> Vec<String> {
        let typed = self.typed();
        let unmarked = typed.iter().map(|line| without_bullet(line).0);
        let texts = strings(unmarked.filter(|line| !line.is_empty()));
        let shown = if texts.is_empty() { String::new() } else { counted(texts.len(), "card") };
        self.finish(Kind::Lines, Ok((texts, shown))).unwrap_or_default()
    }

    /// The first of `items`, until another is chosen.
    pub fn one<T>(mut self, items: impl IntoIterator<Item = (Choice, T)>) -> Option<T> {
        let (choices, items): (Vec<Choice>, Vec<T>) = items.into_iter().unzip();
        if choices.is_empty() {
            let label = &self.field.label;
            return self.questions.check(Err(error!(NotFound, "{label}: there is none to choose")));
        }
        let at = self.typed().first().map_or(Ok(0), |typed| position(&choices, typed));
        let chosen = at.map(|at| (at, join(choices.get(at).map(|choice| &choice.label), "")));
        items.into_iter().nth(self.finish(Kind::One(choices), chosen)?)
    }

    /// In the order in which they are named.
    pub fn several<T: Clone>(mut self, items: impl IntoIterator<Item = (Choice, T)>) -> Vec<T> {
        let (choices, items): (Vec<Choice>, Vec<T>) = items.into_iter().unzip();
        let places: Result<Vec<usize>> =
            self.typed().iter().map(|typed| position(&choices, typed)).collect();
        let chosen = places.map(|places| {
            let labels = places.iter().filter_map(|at| Some(&choices.get(*at)?.label));
            let shown = join(labels, ", ");
            (places, shown)
        });
        let places = self.finish(Kind::Several(choices), chosen).unwrap_or_default();
        places.into_iter().filter_map(|at| items.get(at).cloned()).collect()
    }

    pub fn cards(self, picker: &Picker<'_>) -> Cards {
        self.cards_or(picker, &[]).map(|(cards, _)| cards).unwrap_or_default()
    }

    pub fn card(mut self, picker: &Picker<'_>) -> Option<CardId> {
        let (typed, among) = (self.typed(), choices_of(picker));
        let cards = picker.pick_among(&typed);
        let picked = cards.clone().unwrap_or_default();
        let read = cards.and_then(|cards| match cards.len() {
            0 | 1 => Ok((cards.first().copied(), numbers(cards.iter().copied()))),
            count => refuse!(Invalid, "that is {count} cards", "Name just one."),
        });
        self.finish(Kind::Cards { among, picked }, read).flatten()
    }

    /// As [`Self::cards`], unless what is typed is one of these `words`, which stand for some cards.
    /// Gives that word too.
    pub fn cards_or(
        mut self,
        picker: &Picker<'_>,
        words: &[(&'static str, Cards)],
    ) -> Option<(Cards, Option<&'static str>)> {
        let typed = self.typed();
        let on_top = self.opening.take().and_then(|(words, count)| {
            let text = fold(typed.first()?);
            let rest = words.iter().find_map(|word| text.strip_prefix(word))?;
            let with_them = |count: Count| match count.total() {
                0 => rest.to_owned(),
                _ => format!("{rest} {count}"),
            };
            Some(count.and_then(|count| picker.pick_among(&[with_them(count)])))
        });
        let first = typed.first().map_or("", String::as_str);
        let word_for =
            |typed: &str| words.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed));
        // In "call 2w", the word must not be taken for a card that happens to have it.
        let mut parts = first.split([' ', ',']).filter(|part| !part.is_empty());
        let is_no_name = |next: &str| is_a_count(next) || picker.pick_among(&typed).is_err();
        let leads_cards =
            parts.next().and_then(word_for).filter(|_| parts.next().is_some_and(is_no_name));
        let read = match (word_for(first), leads_cards) {
            (Some((word, cards)), _) => Ok(((cards.clone(), Some(*word)), first.to_owned())),
            (_, Some((word, _))) => {
                Err(error!(Invalid, "{word} stands alone", "Type it, or else only the cards."))
            }
            _ => {
                picker.pick_among(&typed).or_else(|miss| on_top.unwrap_or(Err(miss))).map(|cards| {
                    let shown = numbers(cards.iter().copied());
                    ((cards, None), shown)
                })
            }
        };
        let read =
            read.map_err(|error| match nearest(first, words.iter().map(|(word, _)| *word)) {
                Some(word) if error.code == Code::NotFound => {
                    error!(NotFound, "no card is called \"{first}\"", "Did you mean {word}?")
                }
                _ => error,
            });
        let among = choices_of(picker);
        let picked = read.as_ref().map(|((cards, _), _)| cards.clone()).unwrap_or_default();
        self.finish(Kind::Cards { among, picked }, read)
    }

    fn single<T>(mut self, kind: Kind, read: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        let answer = match self.typed().pop() {
            Some(typed) => read(&typed).map(|value| (Some(value), typed)),
            None => Ok((None, String::new())),
        };
        self.finish(kind, answer).flatten()
    }

    /// The answer, or else the usual one.
    fn typed(&mut self) -> Vec<String> {
        let answer = self.questions.answer(&self.field.key).iter().map(|text| text.trim());
        let typed: Vec<String> = answer.filter(|text| !text.is_empty()).map(Into::into).collect();
        if typed.is_empty() { self.field.usual.iter().cloned().collect() } else { typed }
    }

    fn finish<T>(mut self, kind: Kind, answer: Result<(T, String)>) -> Option<T> {
        self.field.kind = kind;
        let value = match answer {
            Ok((value, shown)) => {
                self.field.value = shown;
                Some(value)
            }
            Err(problem) => {
                self.field.problem = Some(problem);
                None
            }
        };
        self.questions.filled.fields.push(self.field);
        value
    }
}

fn choices_of(picker: &Picker<'_>) -> Vec<CardId> {
    picker.choices().iter().map(|(id, _)| *id).collect()
}

/// By its id, or by its label as forgivingly as a command takes a name.
fn position(choices: &[Choice], typed: &str) -> Result<usize> {
    let labels = choices.iter().map(|choice| choice.label.as_str()).zip(0..);
    let by_id = choices.iter().position(|choice| choice.id == typed);
    by_id.map_or_else(|| find("choice", typed, labels), Ok)
}

pub(super) fn number<T: std::str::FromStr>(typed: &str) -> Result<T> {
    typed.parse().map_err(|_| error!(Invalid, "\"{typed}\" is not a number", "Type digits."))
}
