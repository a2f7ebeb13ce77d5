//! How a bot reads the race to the target: how long it has, and whom to hold back.

use super::outlook::Outlook;
use super::{Appraisal, best, weights as weight};
use crate::card_game::{PerSeat, Scores, Seat, Sight};

struct Race<'a> {
    sight: &'a Sight<'a>,
    /// Whoever holds many cards is nearer the target than their score says.
    reach: PerSeat<f32>,
    lead: f32,
    /// The points of a turn.
    turn: f32,
}

impl<'a> Race<'a> {
    fn of(sight: &'a Sight<'a>, typical: f32) -> Self {
        let (mut reach, mut lead) = (PerSeat::<f32>::default(), 0.0);
        for seat in sight.board.still_in() {
            let cards = weight::HELD * sight.hand_size(seat) as f32
                + weight::IN_PLAY * sight.in_play(seat).len() as f32;
            reach[seat] = sight.board.points[seat] as f32 + typical * cards;
            lead = reach[seat].max(lead);
        }
        Self { sight, reach, lead, turn: weight::TURN * typical }
    }

    /// Before the leader gets there.
    fn turns_left(&self) -> f32 {
        ((f32::from(self.sight.board.rules.target.get()) - self.lead) / self.turn).max(0.0)
    }

    /// What a point that each opponent loses is worth. It is most for those near the lead.
    fn harm(&self) -> PerSeat<f32> {
        let (board, own) = (self.sight.board, self.sight.seat);
        let (mut harm, mut all) = (PerSeat::<f32>::default(), 0.0);
        for seat in board.opponents(own) {
            // In a round that is played out, a high score may only mean that they have had their turn.
            let yet_to_play =
                board.rules.finish_round && board.place_in_order(seat) > board.place_in_order(own);
            let behind = (self.lead - self.reach[seat]) / self.turn + f32::from(!yet_to_play);
            harm[seat] = 1.0 / (0.5 + behind * behind);
            all += harm[seat];
        }
        let whole = weight::HARM + weight::THREAT * (1.0 - self.turns_left()).max(0.0);
        board.opponents(own).for_each(|seat| harm[seat] *= whole / all);
        harm
    }
}

impl<'a> Outlook<'a> {
    /// With the rival: the opponent who is likeliest to win, of those with points to lose.
    pub fn of(appraisal: &'a Appraisal, sight: &'a Sight<'a>) -> (Self, Option<Seat>) {
        let (board, race) = (sight.board, Race::of(sight, appraisal.typical));
        let harm = race.harm();
        let with_points = board.opponents(sight.seat).filter(|seat| board.points[*seat] > 0);
        let rival = best(with_points, |seat| harm[seat]);

        // A bot that cannot win now wins only if it has another turn, so it never quite gives up.
        let longest = if board.closing { 0.0 } else { sight.deck_size as f32 };
        let waiting = race.turns_left().max(weight::FEWEST_TURNS).min(longest);
        let turns = race.turns_left().max(weight::FEWEST_LASTING).min(longest);

        let held = sight.hand.len() as f32;
        let crowding = weight::CROWDING * (held - 5.0).clamp(-2.0, 5.0)
            + weight::OVERFLOWING * (held - 8.0).max(0.0);
        let patience =
            if board.rules.finish_round { weight::PATIENCE_TO_THE_END } else { weight::PATIENCE };
        let finds_ingredient = |missing: f32| {
            let unlucky = weight::UNLUCKY + (1.0 - weight::UNLUCKY) * missing;
            1.0 - unlucky.powf(weight::CAULDRONS_A_TURN * waiting)
        };
        let ingredients =
            sight.cauldron.iter().map(|it| it.id).chain(sight.ritual().map(|it| it.on));
        let rarities_now = sight.set.rarities_of(ingredients);
        let outlook = Self {
            catalogue: &appraisal.catalogue,
            position: sight.position(None),
            scores: Scores::new(board, sight.seat, rival),
            in_force: sight.in_force(),
            turns,
            card: appraisal.typical * (weight::DRAW_NOW + weight::DRAW_LATER * waiting.min(1.0)),
            patience: patience - crowding,
            finds_ingredient: appraisal.missing.map(finds_ingredient),
            rarities_now,
            deck: sight.own_deck(),
            to_draw: waiting.min(weight::MOST_AWAITED) / sight.deck_size.max(1) as f32,
            harm,
        };
        (outlook, rival)
    }
}
