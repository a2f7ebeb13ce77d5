//! A move back into its form, so that it can be amended there.

use super::{Answers, Choice, Kind, TownForm, cards, danger, prep, scene, stakes, story, town};
use crate::base::text::{strings, unless_empty};
use crate::campaign::{
    Action, Campaign, CardId, Cards, Difficulty, Holder, Move, NewCrisis, Opposition, RealDice,
    RealSixes, numbers,
};
use crate::dice::Face;
use std::fmt::Display;

/// The form and the answers that come to just this move, in the town as it stood `before` it.
pub fn for_move(chosen: &Move, before: &Campaign) -> Option<(&'static TownForm, Answers)> {
    let (form, answers) = answers_for(chosen, before)?;
    let outcome = form.fill(before, &answers).outcome?;
    (outcome == std::slice::from_ref(chosen)).then_some((form, answers))
}

/// As [`for_move`], whether or not the form would take them.
pub fn answers_for(chosen: &Move, before: &Campaign) -> Option<(&'static TownForm, Answers)> {
    let mut sheet = Sheet::default();
    sheet.fill_in(chosen, before).map(|form| (form, sheet.0))
}

#[derive(Default)]
struct Sheet(Answers);

impl Sheet {
    fn fill_in(&mut self, chosen: &Move, before: &Campaign) -> Option<&'static TownForm> {
        let holder_of = |id: &CardId| before.cards.get(id).map(|card| &card.holder);
        let held_by = |holder: &Holder, cards: &Cards| -> Cards {
            cards.iter().filter(|id| holder_of(id) == Some(holder)).copied().collect()
        };
        Some(match chosen {
            Move::Act { action, result } => {
                self.action(action).all("result", result.as_ref().map(result_text));
                let mut own = action.cards.clone();
                for helper in &action.helpers {
                    let theirs = held_by(&helper.holder(), &own);
                    // The actor's field may not be empty.
                    if theirs != own {
                        self.cards(&scene::cards_of(helper), &theirs);
                        own = &own - &theirs;
                    }
                }
                self.cards("cards", &own);
                &scene::ACT
            }
            Move::Claim { cards, text } => {
                for holder in before.claimed_from().ok()? {
                    self.cards(&format!("from {holder}"), &held_by(&holder, cards));
                }
                self.all("text", text);
                &scene::CLAIM
            }
            Move::Learn { player, text } => {
                self.one("player", player).one("text", text);
                &scene::LEARN
            }
            Move::RollDanger { result } => {
                let sixes = result.as_ref().map(|result| match result {
                    RealSixes::Count(sixes) => sixes.to_string(),
                    RealSixes::Faces(faces) => Face::write_all(faces),
                });
                self.all("sixes", sixes);
                &danger::ROLL
            }
            Move::AdjustPool { by, why } => {
                self.one("by", by).all("why", why);
                &danger::ADJUST
            }
            Move::AddCrisis { name: NewCrisis::Named(name), dice, secret, at } => {
                self.one(&danger::meant_by(name), Choice::NONE)
                    .one("name", name)
                    .one("dice", dice)
                    .all("secret", secret)
                    .all("at", at);
                &danger::ADD_CRISIS
            }
            Move::PlaceDice { crisis, dice } => {
                self.one("crisis", crisis).one("dice", dice);
                &danger::PLACE
            }
            Move::GiveCards { cards, to, correction } => {
                self.one("from", holder_of(cards.first()?)?.as_str()).cards("cards", cards);
                self.one("to", to.as_str()).switch("correction", *correction);
                &cards::GIVE
            }
            Move::WriteCard { card, text: Some(text), altered: None } => {
                self.one("card", card).one("text", text);
                &cards::WRITE
            }
            Move::WriteCard { card, text: None, altered: Some(how) } => {
                self.one("card", card).one("altered", how);
                &cards::ALTER
            }
            Move::NameWinner { winner, splits } => {
                for (taker, share) in splits {
                    self.cards(&format!("share {taker}"), share);
                }
                self.one("winner", winner.as_str());
                &stakes::SETTLE
            }
            Move::RecordGame { winner, pot, .. } => {
                for loser in before.holders() {
                    self.cards(&format!("lost {loser}"), &held_by(&loser, pot));
                }
                self.one("winner", winner.as_str());
                &stakes::SETTLE
            }
            Move::MakePact { text, between, secret } => {
                self.one("text", text).all("between", between.iter().map(Holder::as_str));
                self.switch("secret", *secret);
                &story::PACT
            }
            Move::Note { text, secret } => {
                self.one("text", text).switch("secret", *secret);
                &story::NOTE
            }
            Move::AddToTown(entry) => {
                self.one("kind", entry.kind).one("name", &entry.name);
                self.all("about", unless_empty(&entry.about)).switch("hidden", entry.hidden);
                self.all("secret", unless_empty(&entry.secret));
                &town::ADD
            }
            Move::Prepare(draft) => {
                self.one("kind", draft.kind).one("text", &draft.text).all("player", &draft.player);
                self.all("at", draft.at).all("secret", unless_empty(&draft.secret));
                &prep::ADD
            }
            _ => return None,
        })
    }

    fn action(&mut self, action: &Action) -> &mut Self {
        self.one("player", &action.player).all("with", &action.helpers);
        match &action.opposition {
            Opposition::Task(Difficulty::Dice(dice)) => {
                self.one("facing", "dice").one("dice", dice)
            }
            Opposition::Task(task) => self.one("facing", task.word()),
            Opposition::Crisis(id, cards) => {
                self.one("facing", format!("crisis {id}")).cards("others", cards)
            }
            Opposition::Player(name, cards) => {
                self.one("facing", format!("player {name}")).cards("their", cards)
            }
        };
        let Action { whim_for, whim_against, bonus, .. } = *action;
        for (key, dice) in
            [("whim_for", whim_for), ("whim_against", whim_against), ("bonus", bonus)]
        {
            self.all(key, (dice > 0).then_some(dice));
        }
        self.all("why", &action.why).switch("chaos", action.chaos)
    }

    fn all(&mut self, key: &str, answers: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.texts(key, strings(answers))
    }

    fn one(&mut self, key: &str, answer: impl Display) -> &mut Self {
        self.texts(key, vec![answer.to_string()])
    }

    fn switch(&mut self, key: &str, is_on: bool) -> &mut Self {
        self.all(key, is_on.then_some(Kind::ON))
    }

    fn cards(&mut self, key: &str, cards: &Cards) -> &mut Self {
        self.all(key, (!cards.is_empty()).then(|| numbers(cards.iter().copied())))
    }

    /// A field that was left empty stays unanswered, so that Enter passes it by.
    fn texts(&mut self, key: &str, answers: Vec<String>) -> &mut Self {
        if !answers.is_empty() {
            self.0.set(key, answers);
        }
        self
    }
}

fn result_text(result: &RealDice) -> String {
    match result {
        RealDice::Scores(mine, theirs) => format!("{mine} {theirs}"),
        RealDice::Faces(mine, theirs) => {
            format!("{}:{}", Face::write_all(mine), Face::write_all(theirs))
        }
        RealDice::Outcome(outcome) => outcome.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::form::random::played;

    #[test]
    fn a_move_that_has_a_form_to_reopen_comes_back_from_it() {
        let mut titles = std::collections::BTreeSet::new();
        for (before, chosen) in (0..16).flat_map(played) {
            let Some((form, _)) = answers_for(&chosen, &before) else { continue };
            assert!(for_move(&chosen, &before).is_some(), "{chosen:?}");
            titles.insert(form.title);
        }
        assert_eq!(titles.len(), 14, "{titles:?}");
    }
}
