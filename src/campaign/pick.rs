//! CARDS as people type them: numbers, ranges, words from a text, and counts.

use super::shorthand::{as_shorthand, count, range};
use super::{Campaign, Card, CardId, Cards, Colour, Holder};
use crate::base::names::{as_number, fold, not_found, words_of};
use crate::base::text::{counted, first_few, listed, shortened};
use crate::base::{Code, Error, Remedy, Result};
use std::collections::BTreeSet;

/// A longer line is not searched for where one card's words end. A paste may have thousands.
const MOST_WORDS: usize = 24;
/// These stand between two cards. As words of a card, "and" would find "Andrew".
const JOINS: [&str; 5] = ["and", "&", "+", "plus", "with"];
/// These change what is meant, so alone they are not taken for a card either.
const NEGATIONS: [&str; 6] = ["not", "no", "or", "but", "except", "without"];

/// Reads CARDS among the cards on offer. Numbers may name any card: it is for the
/// rules to say why one cannot be used.
#[derive(Clone)]
pub struct Picker<'a> {
    campaign: &'a Campaign,
    among: Vec<(CardId, &'a Card)>,
    usual_holder: Option<Holder>,
    for_dice: bool,
    /// Somebody is there to be asked which card a count means.
    may_ask: bool,
}

enum Term {
    Named(Vec<CardId>),
    Counted(Wanted),
}

struct Wanted {
    count: usize,
    colour: Colour,
    holder: Option<Holder>,
    mark: Option<Holder>,
}

impl Wanted {
    fn letter(&self) -> char {
        if self.colour == Colour::White { 'w' } else { 'r' }
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.colour, &self.holder, &self.mark) == (other.colour, &other.holder, &other.mark)
    }
}

impl<'a> Picker<'a> {
    pub fn among(campaign: &'a Campaign, is_offered: impl Fn(CardId, &Card) -> bool) -> Self {
        let all = campaign.cards.iter().map(|(id, card)| (*id, card));
        let among = all.filter(|(id, card)| is_offered(*id, card)).collect();
        Self { campaign, among, usual_holder: None, for_dice: false, may_ask: false }
    }

    /// Among what `holders` have outside the pot. A bare count means the first of them.
    pub fn held_by(campaign: &'a Campaign, holders: &[Holder]) -> Self {
        let picker = Self::among(campaign, |id, card| {
            holders.contains(&card.holder) && !campaign.in_pot(id)
        });
        Self { usual_holder: holders.first().cloned(), ..picker }
    }

    /// The cards stay where they are, so a count takes any that fit.
    pub fn for_dice(self) -> Self {
        Self { for_dice: true, ..self }
    }

    pub fn choices(&self) -> &[(CardId, &'a Card)] {
        &self.among
    }

    pub fn pick(&self, typed: &[String]) -> Result<Cards> {
        Ok(self.pick_each(&[typed])?.pop().unwrap_or_default())
    }

    /// For a field, where only the cards on offer will do, and nothing marks where one card's
    /// words end: "my voice 2r" is one card and a count, and "voice bells" two cards.
    pub fn pick_among(&self, typed: &[String]) -> Result<Cards> {
        let words: Vec<&str> = typed.iter().flat_map(|line| line.split_whitespace()).collect();
        if matches!(words.as_slice(), ["0" | "none"]) {
            return Ok(Cards::new());
        }
        let is_text = |word: &str| as_shorthand(word.rsplit(':').next().unwrap_or(word)).is_none();
        let runs = words.chunk_by(|a, b| is_text(a) && is_text(b)).map(|run| run.join(" "));
        let asking = Self { may_ask: true, ..self.clone() };
        // The fewer cuts a reading needs, the likelier it is.
        let cards = match asking.pick(typed) {
            // "1 red" is a count, and the question is which.
            Err(doubt)
                if doubt.code == Code::Ambiguous && as_shorthand(&words.join(" ")).is_some() =>
            {
                return Err(doubt);
            }
            cards => cards.or_else(|_| asking.pick(&runs.collect::<Vec<_>>())),
        };
        let cards = cards.or_else(|miss| asking.pick(&asking.card_by_card(&words).ok_or(miss)?))?;
        match cards.iter().find(|id| self.among.binary_search_by_key(id, |(id, _)| id).is_err()) {
            Some(id) if self.campaign.in_pot(*id) => {
                refuse!(Illegal, "card {id} is in the pot", "Name another.")
            }
            Some(id) => {
                let holder = &self.campaign.card(*id)?.holder;
                refuse!(Illegal, "card {id} is held by {holder}", "Name one of those on offer.")
            }
            None => Ok(cards),
        }
    }

    /// Cuts `words` into the longest runs that each name something.
    fn card_by_card(&self, mut words: &[&str]) -> Option<Vec<String>> {
        if words.len() > MOST_WORDS {
            return None;
        }
        let mut runs = Vec::new();
        while let Some((first, rest)) = words.split_first() {
            let first = first.to_lowercase();
            let labels_a_number =
                is_a_label(&first) && rest.first().is_some_and(|it| range(it).is_some());
            if JOINS.contains(&first.as_str()) || labels_a_number {
                words = rest;
                continue;
            }
            let least = if NEGATIONS.contains(&first.as_str()) { 2 } else { 1 };
            let cuts = (least..=words.len()).rev().filter_map(|cut| words.split_at_checked(cut));
            let mut cuts = cuts.map(|(run, rest)| (run.join(" "), rest));
            let could_be_several =
                |run: &str| self.terms(run).is_err_and(|it| it.code == Code::Ambiguous);
            let one = cuts.clone().find(|(run, _)| self.terms(run).is_ok());
            // Such a run is kept, so that the refusal asks which.
            let (run, rest) = one.or_else(|| cuts.find(|(run, _)| could_be_several(run)))?;
            runs.push(run);
            words = rest;
        }
        (!runs.is_empty()).then_some(runs)
    }

    pub fn pick_one(&self, typed: &str) -> Result<CardId> {
        let cards = self.pick(&[typed.to_owned()])?;
        match cards.first() {
            Some(id) if cards.len() == 1 => Ok(*id),
            _ => {
                let cards = counted(cards.len(), "card");
                refuse!(Invalid, "\"{typed}\" is {cards}", "Name exactly one.")
            }
        }
    }

    /// Several lists that share no card and go to one place, such as a payment and its raise.
    pub fn pick_each(&self, lists: &[&[String]]) -> Result<Vec<Cards>> {
        self.read(lists, true)
    }

    /// As [`Self::pick_each`], where it matters which list a card falls in.
    pub fn pick_shares(&self, lists: &[&[String]]) -> Result<Vec<Cards>> {
        self.read(lists, false)
    }

    fn read(&self, lists: &[&[String]], to_one_place: bool) -> Result<Vec<Cards>> {
        let mut taken = Cards::new();
        let (mut read, mut counts) = (Vec::<Cards>::new(), Vec::new());
        for list in lists {
            let mut cards = Cards::new();
            for typed in self.without_labels(list) {
                for term in self.terms(typed)? {
                    match term {
                        Term::Counted(wanted) => counts.push((read.len(), wanted)),
                        Term::Named(ids) => {
                            if let Some(id) = ids.iter().find(|id| !taken.insert(**id)) {
                                return Err(self.named_twice(*id, typed));
                            }
                            cards.extend(ids);
                        }
                    }
                }
            }
            read.push(cards);
        }
        // Counts come last, the choosiest first, so that none takes a card that another needs.
        counts.sort_by_key(|(_, wanted)| wanted.mark.is_none());
        for (at, (list, wanted)) in counts.iter().enumerate() {
            let alike = counts
                .iter()
                .skip(at)
                .filter(|(other, later)| later.is_like(wanted) && (to_one_place || other == list));
            let in_all = alike.fold(0, |sum: usize, (_, later)| sum.saturating_add(later.count));
            let ids = self.count_out(wanted, in_all, &taken)?;
            taken.extend(&ids);
            if let Some(cards) = read.get_mut(*list) {
                cards.extend(ids);
            }
        }
        Ok(read)
    }

    fn named_twice(&self, id: CardId, typed: &str) -> Error {
        let may_lack_quotes = !self.may_ask && typed.starts_with(char::is_alphabetic);
        let quotes = if may_lack_quotes { ", with quotes round the words of one card" } else { "" };
        error!(Invalid, "card {id} is named twice", "Name each card once{quotes}.")
    }

    /// Replies say "card 4" and "cards 1-3". The label is passed over, unless it is on a card.
    fn without_labels<'t>(&self, list: &'t [String]) -> Vec<&'t str> {
        let is_number = |text: &str| text.split(',').all(|part| range(part.trim()).is_some());
        let on_no_card =
            |words: &str| self.by_words(words, None).is_err_and(|miss| miss.code == Code::NotFound);
        let kept = list.iter().enumerate().filter_map(|(at, typed)| {
            let number_follows = list.get(at + 1).is_some_and(|next| is_number(next));
            match typed.split_once(' ') {
                Some((label, rest))
                    if is_a_label(label) && is_number(rest) && on_no_card(typed) =>
                {
                    Some(rest)
                }
                None if is_a_label(typed) && number_follows && on_no_card(typed) => None,
                _ => Some(typed.as_str()),
            }
        });
        kept.collect()
    }

    /// One argument: a term as a whole, or else several with commas.
    fn terms(&self, typed: &str) -> Result<Vec<Term>> {
        let each = |parts: Vec<&str>| parts.into_iter().map(|part| self.term(part)).collect();
        // Shorthand is not looked for in texts, but a mark's name may end in a number: `1w@Agent 7`.
        if let Some(short) = as_shorthand(typed).filter(|_| !typed.contains('@')) {
            return each(short.split_whitespace().collect());
        }
        let parts: Vec<&str> =
            typed.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
        match self.term(typed.trim()) {
            Err(miss) if miss.code == Code::NotFound && !parts.is_empty() => each(parts),
            whole => Ok(vec![whole?]),
        }
    }

    fn term(&self, typed: &str) -> Result<Term> {
        if let Some((first, last)) = range(typed) {
            if first > last {
                refuse!(Invalid, "the range {typed} runs backwards", "Write {last}-{first}.");
            }
            let ids = (first..=last).map(CardId).map(|id| self.campaign.card(id).map(|_| id));
            return ids.collect::<Result<_>>().map(Term::Named);
        }
        let (holder, rest) =
            typed.split_once(':').map_or((None, typed), |(holder, rest)| (Some(holder), rest));
        let find =
            |name: Option<&str>| name.map(|name| self.campaign.find_holder(name)).transpose();
        if let Some((count, colour, mark)) = count(rest.trim()) {
            return Ok(Term::Counted(Wanted {
                count,
                colour,
                holder: find(holder)?,
                mark: find(mark)?,
            }));
        }
        let id = match (self.by_words(typed, None), find(holder)) {
            (Err(_), Ok(Some(holder))) => self.by_words(rest, Some(&holder)).or_else(|miss| {
                match as_number(rest).map(CardId) {
                    Some(id) if self.campaign.card(id)?.holder == holder => Ok(id),
                    Some(id) => {
                        refuse!(NotFound, "card {id} is not held by {holder}", Remedy::SeeCards)
                    }
                    None => Err(miss),
                }
            }),
            (found, _) => found,
        };
        Ok(Term::Named(vec![id?]))
    }

    fn by_words(&self, typed: &str, holder: Option<&Holder>) -> Result<CardId> {
        let (whole, words) = (fold(typed), words_of(typed));
        let likeness = |card: &Card| {
            let (text, has) = (fold(&card.text), words_of(&card.text));
            let all = |test: fn(&str, &str) -> bool| {
                !words.is_empty() && words.iter().all(|word| has.iter().any(|had| test(had, word)))
            };
            let tests = [
                text == whole,
                all(|had, word| had == word),
                all(|had, word| had.starts_with(word)),
                // For scripts that put no spaces between words.
                !whole.is_ascii() && text.contains(&whole),
            ];
            tests.iter().position(|passed| *passed)
        };
        let written = |card: &Card| {
            !card.text.is_empty() && holder.is_none_or(|holder| card.holder == *holder)
        };
        let among = || self.among.iter().filter(|(_, card)| written(card));
        let mut hits: Vec<_> =
            among().filter_map(|entry| Some((likeness(entry.1)?, *entry))).collect();
        let best = hits.iter().map(|(likeness, _)| *likeness).min();
        hits.retain(|(likeness, _)| Some(*likeness) == best);
        match hits.as_slice() {
            [(_, (id, _))] => Ok(*id),
            [] => {
                let miss =
                    not_found("card", typed, among().map(|(_, card)| card.text.as_str()).collect());
                let elsewhere = self
                    .campaign
                    .cards
                    .iter()
                    .find(|(_, card)| written(card) && likeness(card).is_some());
                Err(match elsewhere {
                    _ if count(&format!("1{typed}")).is_some() => {
                        miss.with_hint(format!("For one card of that colour, type 1{typed}."))
                    }
                    Some((id, _)) if self.campaign.in_pot(*id) => {
                        miss.with_hint(format!("Card {id} does, but it is in the pot."))
                    }
                    Some((id, card)) => miss
                        .with_hint(format!("Card {id} does, but {} it.", card.holder.does("hold"))),
                    None if among().count() == 0 => {
                        miss.with_hint("Give card numbers, or a count like 2w 1r.")
                    }
                    None => miss,
                })
            }
            _ => {
                let cards = describe(hits.iter().map(|(_, entry)| entry));
                refuse!(
                    Ambiguous,
                    "\"{typed}\" could be {cards}",
                    "Type more of its words, or its number."
                )
            }
        }
    }

    /// `in_all` counts the like cards that the rest of the command wants too.
    fn count_out(&self, wanted: &Wanted, in_all: usize, taken: &Cards) -> Result<Vec<CardId>> {
        let Wanted { count, colour, mark, .. } = wanted;
        let fits = |(id, card): &&(CardId, &Card)| {
            card.colour == *colour
                && !taken.contains(id)
                && mark.as_ref().is_none_or(|mark| card.origin == *mark)
        };
        let mut fitting: Vec<&(CardId, &Card)> = self.among.iter().filter(fits).collect();
        let holder = self.whose(wanted, &fitting)?;
        wanted.holder.iter().try_for_each(|named| self.takes_part(named))?;
        fitting.retain(|(_, card)| Some(&card.holder) == holder.as_ref());
        let marked =
            mark.as_ref().map(|mark| format!(" with the mark of {mark}")).unwrap_or_default();
        if fitting.len() < *count {
            let holds = holder.map_or("there are".to_owned(), |holder| holder.does("hold"));
            let cards = counted(fitting.len(), &format!("{colour} card"));
            refuse!(Illegal, "{holds} {cards}{marked} to use here, not {count}", Remedy::SeeCards);
        }
        fitting.sort_by_key(|(_, card)| {
            (!card.text.is_empty(), card.origin != card.holder, !card.alteration.is_empty())
        });
        // A blank that was won from another is no likelier to be meant than one's own written cards.
        let is_own = |card: &Card| card.origin == card.holder;
        let doubts = self.may_ask && fitting.iter().any(|(_, c)| is_own(c) && !c.text.is_empty());
        let is_plain = |card: &Card| card.text.is_empty() && (is_own(card) || !doubts);
        let blanks = fitting.iter().filter(|(_, card)| is_plain(card)).count();
        if !self.for_dice && blanks < *count && in_all < fitting.len() {
            return Err(cannot_choose(wanted, fitting.get(blanks..).unwrap_or_default()));
        }
        Ok(fitting.iter().take(*count).map(|(id, _)| *id).collect())
    }

    /// Refuses a holder who has cards, of which none is on offer here.
    fn takes_part(&self, holder: &Holder) -> Result<()> {
        let is_theirs = |card: &Card| card.holder == *holder;
        let mut free = self.campaign.cards.iter().filter(|(id, _)| !self.campaign.in_pot(**id));
        if self.among.iter().any(|(_, card)| is_theirs(card)) || !free.any(|(_, it)| is_theirs(it))
        {
            return Ok(());
        }
        let error = error!(Illegal, "none of the cards to use here is held by {holder}");
        let could_help = self.usual_holder.iter().chain([holder]).all(|it| it.name().is_some());
        Err(match self.for_dice && could_help {
            true => error.with_hint("Name them among the helpers first.").with([Remedy::AddHelper]),
            false => error.with([Remedy::SeeCards]),
        })
    }

    /// Whose cards a count means.
    fn whose(&self, wanted: &Wanted, fitting: &[&(CardId, &Card)]) -> Result<Option<Holder>> {
        let mut holders: Vec<&Holder> = fitting.iter().map(|(_, card)| &card.holder).collect();
        holders.sort();
        holders.dedup();
        let usual = self
            .usual_holder
            .as_ref()
            .filter(|usual| wanted.mark.is_none() || holders.contains(usual));
        match (wanted.holder.as_ref().or(usual), holders.as_slice()) {
            (Some(holder), _) => Ok(Some(holder.clone())),
            (None, [first, _, ..]) if wanted.count > 0 => {
                let (count, letter) = (wanted.count, wanted.letter());
                let example = format!("{}:{count}{letter}", first.as_str());
                let holders = listed(first_few(&holders, 10), "or");
                refuse!(
                    Ambiguous,
                    "{count}{letter} could be held by {holders}",
                    "Say whose, as in {example}."
                )
            }
            (None, only) => Ok(only.first().copied().cloned()),
        }
    }
}

fn is_a_label(word: &str) -> bool {
    matches!(word.to_lowercase().as_str(), "card" | "cards")
}

/// Why a count is not enough for these `cards`. Blanks are among them only beside written ones,
/// and only if they were won.
fn cannot_choose(wanted: &Wanted, cards: &[&(CardId, &Card)]) -> Error {
    let blanks = cards.iter().filter(|(_, card)| card.text.is_empty());
    let marks = BTreeSet::from_iter(blanks.map(|(_, card)| card.origin.as_str()));
    let Some(mark) = marks.first() else {
        let cards = describe(cards.iter().copied());
        return error!(
            Ambiguous,
            "a count cannot choose among written cards: {cards}",
            "Type a word from each, or its number."
        );
    };
    let (count, letter, marks) = (wanted.count, wanted.letter(), listed(&marks, "or"));
    error!(
        Ambiguous,
        "{count}{letter} could be a written card, or a blank with the mark of {marks}",
        "Type a word from it, or 1{letter}@{mark} for a blank with that mark."
    )
}

fn describe<'a>(cards: impl Iterator<Item = &'a (CardId, &'a Card)> + Clone) -> String {
    let holders: BTreeSet<&Holder> = cards.clone().map(|(_, card)| &card.holder).collect();
    let each = cards.map(|(id, card)| {
        let whose = (holders.len() > 1).then(|| format!(" ({})", card.holder.as_str()));
        format!("card {id} \"{}\"{}", shortened(&card.text, 40), whose.unwrap_or_default())
    });
    listed(first_few(each, 25), "or")
}
