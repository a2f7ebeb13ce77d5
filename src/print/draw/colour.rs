//! Colours. All are opaque, since transparency prints badly.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const GREY: Self = Self::hex(0x6e6e6e);
    pub const SILVER: Self = Self::hex(0xbdbdbd);
    pub const PALE: Self = Self::hex(0xf0f0f0);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const RED: Self = Self::hex(0xbe1923);
    pub const NIGHT: Self = Self::hex(0x15101f);
    pub const CREAM: Self = Self::hex(0xfbf3df);
    pub const GOLD: Self = Self::hex(0xe9b64c);

    pub const fn hex(digits: u32) -> Self {
        let [_, red, green, blue] = digits.to_be_bytes();
        Self([red, green, blue])
    }

    /// Reads `#rrggbb` or `#rgb`.
    pub fn from_hex(typed: &str) -> Option<Self> {
        let digits = typed.trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
        match digits.collect::<Option<Vec<u32>>>()?.as_slice() {
            [red, green, blue] => Some(Self::hex((red << 16 | green << 8 | blue) * 0x11)),
            six @ [_, _, _, _, _, _] => Some(Self::hex(six.iter().fold(0, |all, d| all << 4 | d))),
            _ => None,
        }
    }

    fn blend(self, other: Self, channel: impl Fn(f32, f32) -> f32) -> Self {
        let mut blended = self.0;
        for (mine, theirs) in blended.iter_mut().zip(other.0) {
            *mine = channel(f32::from(*mine), f32::from(theirs)).round() as u8;
        }
        Self(blended)
    }

    /// So much of the way to `other`, from 0 to 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        self.blend(other, |mine, theirs| mine + (theirs - mine) * share)
    }

    /// As if a lamp of the `other` colour shone on it: lighter, and no duller.
    pub fn lit_by(self, other: Self) -> Self {
        self.blend(other, |mine, theirs| 255.0 - (255.0 - mine) * (255.0 - theirs) / 255.0)
    }

    pub fn darker(self, share: f32) -> Self {
        self.mix(Self::NIGHT, share)
    }

    /// How it prints in grey, from 0 to 1.
    fn lightness(self) -> f32 {
        let [red, green, blue] = self.0.map(f32::from);
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    /// Darkened as far as is needed to be no lighter than `most`.
    pub fn at_most(self, most: f32) -> Self {
        self.mix(Self::BLACK, (1.0 - most / self.lightness().max(0.01)).max(0.0))
    }

    /// A colour for words on this one.
    pub fn contrasting(self) -> Self {
        if self.lightness() > 0.58 { Self::NIGHT } else { Self::CREAM }
    }
}
