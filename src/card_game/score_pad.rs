//! The score pad, which keeps the totals of a game of real cards.

use super::{
    Answers, Ending, Event, IngredientId, Item, Reckoning, Record, RiteId, Scoreboard, Scores,
    Seat, Set,
};
use crate::base::names::{find, rejoined};
use crate::base::text::counted;
use crate::base::{Error, Remedy, Result, Stored};

impl Set {
    /// The cards of a ritual by name, among all of the set's.
    pub fn find_ritual(&self, on: &str, rites: &[String]) -> Result<(IngredientId, Vec<RiteId>)> {
        let may_lack_quotes = |error: Error| match rites {
            [_, _, ..] => {
                let hint = format!("{}\nA name of several words goes in quotes.", error.hint);
                error.with_hint(hint.trim_start())
            }
            _ => error,
        };
        let rites = rejoined(rites, self.rites.iter().map(|rite| rite.name.as_str()));
        let rites = rites.iter().map(|rite| self.find_rite("Rite", rite, self.rite_ids()));
        Ok((
            self.find_ingredient("Ingredient", on, self.ingredient_ids())?,
            rites.collect::<Result<_>>().map_err(may_lack_quotes)?,
        ))
    }
}

impl Scoreboard<'_> {
    pub fn find(&self, typed: &str) -> Result<Seat> {
        find("player", typed, self.seats().map(|seat| (self.name(seat), seat)))
    }

    pub fn find_playing(&self, typed: &str) -> Result<(Seat, String)> {
        let seat = self.find(typed)?;
        self.may_mark(seat)?;
        Ok((seat, self.name(seat).to_owned()))
    }

    /// Whether the others would have had their turns under `finish_round`. A table may agree on
    /// that rule only once it has come up.
    pub fn was_cut_short(&self) -> bool {
        matches!(self.end, Some((_, Ending::Points))) && !self.rules.finish_round
    }

    /// Makes the `marks` of a pad that stood as `before` under other rules, and says how the end differs.
    pub(super) fn add_up_again<'m>(
        &mut self,
        set: &Set,
        mut marks: impl ExactSizeIterator<Item = &'m Record>,
        before: &Scoreboard<'_>,
    ) -> Result<Vec<Event>> {
        self.journal.listen();
        while let Some(mark) = marks.next() {
            if self.mark(set, mark).is_err() {
                return Err(self.cannot_go_on(marks.len() + 1));
            }
        }
        let mut news = self.journal.take();
        news.retain(|event| match event {
            Event::TargetReached { .. } => !before.closing && self.end.is_none(),
            Event::MatchWon { .. } => self.end != before.end,
            _ => false,
        });
        let taken_back = before.end.filter(|_| self.end != before.end);
        news.splice(
            ..0,
            taken_back.map(|(seat, _)| Event::WinTakenBack { player: self.name(seat).into() }),
        );
        Ok(news)
    }

    /// With so many marks `left` that the new rules have no place for.
    fn cannot_go_on(&self, left: usize) -> Error {
        let Some((winner, _)) = self.end else {
            return error!(
                Illegal,
                "under those rules the round that was finished has no winner",
                Remedy::Undo(Stored::Match, 1)
            );
        };
        let (winner, marks) = (self.name(winner), counted(left, "more mark"));
        let or = if self.was_cut_short() { ", or have finish_round=true" } else { "" };
        error!(
            Illegal,
            "under those rules {winner} would have won, and the pad has {marks} after that",
            "Undo back to there first{or}.",
            Remedy::SeeLog(Stored::Match)
        )
    }

    fn may_mark(&self, seat: Seat) -> Result<()> {
        self.may_play(seat).map_err(|mut error| {
            if self.end.is_some() {
                error.remedies = vec![Remedy::UndoLastMark];
                error.remedies.extend(self.was_cut_short().then_some(Remedy::PlayOutRound));
                error.remedies.push(Remedy::MakeNextScorePad);
            }
            error
        })
    }

    /// What a ritual of `seat`'s would come to, with the scores as they stand.
    pub fn reckon(
        &self,
        set: &Set,
        seat: Seat,
        (on, rites): (IngredientId, &[RiteId]),
        given: &Answers,
    ) -> Result<Reckoning> {
        Reckoning::of(set, on, rites, given, Some(&mut Scores::new(self, seat, None)))
    }

    /// Gives the record back with whole names.
    pub(super) fn mark(&mut self, set: &Set, record: &Record) -> Result<Record> {
        Ok(match record {
            Record::Points { player, points } => {
                let (seat, player) = self.find_playing(player)?;
                self.score(seat, *points);
                Record::Points { player, points: *points }
            }
            Record::Ritual { player, on, rites, target, given, points } => {
                let (seat, player) = self.find_playing(player)?;
                let (on, rites) = set.find_ritual(on, rites)?;
                let target = target.as_ref().map(|name| self.find(name)).transpose()?;
                self.may_aim(seat, target)?;
                let mut scores = Scores::new(self, seat, target);
                let Reckoning { mut items, total, paid, used, .. } =
                    Reckoning::of(set, on, &rites, given, Some(&mut scores))?;
                let (change, on, rites) = (scores.change, set[on].name.clone(), set.names(&rites));
                let total = i64::from(total).saturating_add(*points).clamp(0, u32::MAX.into());
                items.extend((*points != 0).then(|| Item {
                    card: on.clone(),
                    why: "Added by the players".to_owned(),
                    points: *points,
                    free_text: false,
                    unknown: false,
                }));
                self.journal.record(|| Event::RitualCast {
                    player: player.clone(),
                    ingredient: on.clone(),
                    rites: rites.clone(),
                    items,
                    points: total as u32,
                });
                self.settle(seat, &change, total - i64::from(paid));
                let target = target.map(|seat| self.name(seat).to_owned());
                Record::Ritual { player, on, rites, target, given: used, points: *points }
            }
            Record::Out { player } => {
                let (seat, player) = self.find_playing(player)?;
                self.run_out(seat);
                Record::Out { player }
            }
            Record::Finish {} => {
                self.may_mark(self.still_in().next().unwrap_or_default())?;
                self.end_round();
                if self.end.is_none() {
                    let why = if self.closing {
                        "the highest score is shared"
                    } else {
                        "nobody has reached the target"
                    };
                    let error = error!(Illegal, "there is no winner yet: {why}", "Play on.");
                    return Err(
                        error.with((!self.rules.finish_round).then_some(Remedy::PlayOutRound))
                    );
                }
                Record::Finish {}
            }
            _ => refuse!(Illegal, "a score pad tracks no turns or hands", Remedy::WriteScore),
        })
    }
}
