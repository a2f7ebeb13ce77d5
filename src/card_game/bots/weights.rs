//! What the greedy bot takes things to be worth. The weights were found by playing one bot with
//! nearby values against three without, on both shipped sets. Patience is held below what that
//! finds, about 2: bots that hoard ten cards take three times as long to think.

/// A Rite kept for a better ritual, against what it would usually give.
pub const PATIENCE: f32 = 1.72;
/// The same where the last round is played out. With more, early seats are caught holding cards.
pub const PATIENCE_TO_THE_END: f32 = 1.33;
/// What that falls by for each card in the hand past five, since no hand holds more than ten.
pub const CROWDING: f32 = 0.06;
/// The chance that an Ingredient of a Rite's rarity is still no good to it.
pub const UNLUCKY: f32 = 0.12;
/// The share of that patience for a Rite that works on later turns, and for one that brings cards.
pub const LASTING_KEPT: f32 = 0.55;
pub const DRAWING_KEPT: f32 = 0.75;
/// How far past the target the leader's prospects must be before nothing is worth keeping.
pub const OVERSHOOT: f32 = 3.8;
/// A card in a hand, a card in play, and a whole turn, in typical Rites cast.
pub const HELD: f32 = 0.55;
pub const IN_PLAY: f32 = 0.6;
pub const TURN: f32 = 1.9;
/// A point that every opponent loses, in points of one's own.
pub const HARM: f32 = 0.6;
/// A card drawn with no turn to come, and what turns to come add, in typical Rites.
pub const DRAW_NOW: f32 = 0.45;
pub const DRAW_LATER: f32 = 0.6;
/// These are in cards drawn.
pub const SEARCH: f32 = 1.15;
pub const SCRY: f32 = 0.08;
pub const REPLACE: f32 = 0.15;
pub const ANY_RARITY: f32 = 0.3;
pub const EXTRA_TURN: f32 = 2.0;
/// A card in the discards, for each Rite in the hand that uses them.
pub const DISCARDED: f32 = 0.12;
/// Each turn that a draw would leave the deck short of.
pub const SHORT_DECK: f32 = 1.25;
/// In the draft: how much of a Rite's gain beside one already picked to count on, since the two
/// must also be drawn together.
pub const PAIRING: f32 = 0.1;
/// The same for two that are already in one hand.
pub const PAIRING_IN_HAND: f32 = 0.3;
/// The chance of points that hang on something unseen.
pub const UNKNOWN: f32 = 0.4;
/// A card for its owner, by where it lies, in cards drawn. In the discards it is worth nothing.
pub const IN_RITUAL: f32 = 1.5;
pub const ON_TOP: f32 = 0.3;
pub const IN_DECK: f32 = 0.1;
/// A token, which is worth only what other cards make of it, in points.
pub const TOKEN: f32 = 0.2;
/// How many Rites, and how many rituals, a player gets through in a turn.
pub const RITES_A_TURN: f32 = 1.5;
pub const RITUALS_A_TURN: f32 = 0.8;
/// The share of Rites that fit a phrase which names a type or a rarity.
pub const FITTING: f32 = 0.3;
