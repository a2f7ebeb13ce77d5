//! What the greedy bot takes things to be worth. The weights were found by self-play on both shipped
//! sets: each seat had its own values, a little off at random, and they were moved towards the
//! winner's until they settled.

/// A Rite kept for a better ritual, against what it would usually give.
pub const PATIENCE: f32 = 2.27;
/// The same where the last round is played out. With more, early seats are caught holding cards.
pub const PATIENCE_TO_THE_END: f32 = 1.6;
/// What that falls by for each card in the hand past five, and past eight: none holds more than ten.
pub const CROWDING: f32 = 0.17;
pub const OVERFLOWING: f32 = 0.75;
/// The share of that patience for a Rite that works on later turns, and for one that brings cards.
pub const LASTING_KEPT: f32 = 0.25;
pub const DRAWING_KEPT: f32 = 0.59;
/// What a kept Rite gains beside each that will be drawn, and each that is held.
pub const BESIDE_DRAWN: f32 = 1.5;
pub const BESIDE_HELD: f32 = 0.18;
/// No more draws than this are waited for.
pub const MOST_AWAITED: f32 = 3.6;
/// How many Cauldrons a kept Rite can count on seeing, for each turn that is left.
pub const CAULDRONS_A_TURN: f32 = 0.55;
/// The chance that an Ingredient of a Rite's rarity is still no good to it.
pub const UNLUCKY: f32 = 0.21;
/// The fewest turns that are counted on for a Rite that is kept, and for one that stays in play.
pub const FEWEST_TURNS: f32 = 0.25;
pub const FEWEST_LASTING: f32 = 0.42;
/// A card in a hand, a card in play, and a whole turn, in typical Rites cast.
pub const HELD: f32 = 0.48;
pub const IN_PLAY: f32 = 0.23;
pub const TURN: f32 = 1.42;
/// A point that every opponent loses, in points of one's own, and what a leader about to win adds.
pub const HARM: f32 = 0.85;
pub const THREAT: f32 = 0.59;
/// A card drawn with no turn to come, and what turns to come add, in typical Rites.
pub const DRAW_NOW: f32 = 0.54;
pub const DRAW_LATER: f32 = 1.15;
/// These are in cards drawn.
pub const SEARCH: f32 = 1.3;
pub const RETURN: f32 = 0.8;
pub const SCRY: f32 = 0.05;
pub const REPLACE: f32 = 0.14;
pub const ANY_RARITY: f32 = 0.2;
pub const EXTRA_TURN: f32 = 1.85;
/// A card in the discards, for each Rite in the hand that uses them.
pub const DISCARDED: f32 = 0.14;
/// Each turn that a draw would leave the deck short of.
pub const SHORT_DECK: f32 = 0.84;
/// In the draft: how much of a Rite's gain beside one already picked to count on, since the two
/// must also be drawn together.
pub const PAIRING: f32 = 0.69;
/// The same for two that are already in one hand.
pub const PAIRING_IN_HAND: f32 = 0.71;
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
/// A rough plan that falls no further short of gaining anything is worked on, in cards drawn.
pub const PROMISING: f32 = 0.3;
/// A Rite is in the second of those rough plans if this share of its usual worth beats keeping it.
pub const HASTE: f32 = 0.84;
/// In an imagined position: a card drawn, in typical Rites, and the patience for one that is kept.
pub const DRAW_IMAGINED: f32 = 0.8;
pub const KEPT_IMAGINED: f32 = 0.85;
