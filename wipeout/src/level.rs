//! Levels of detail.

use core::fmt;

/// How far away a part of the track is, and so how much detail it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Level {
    /// Tiles of 128x128 pixels.
    Near,
    /// Tiles of 64x64 pixels.
    Medium,
    /// Tiles of 32x32 pixels.
    Far,
}

impl Level {
    /// From near to far, as the files have them.
    pub const ALL: [Self; 3] = [Self::Near, Self::Medium, Self::Far];

    /// The width and height of a tile, in pixels.
    pub const fn side(self) -> usize {
        match self {
            Self::Near => 128,
            Self::Medium => 64,
            Self::Far => 32,
        }
    }

    /// The bytes in a tile's picture. A near one does not fit a 16-bit `usize`, and saturates it.
    pub const fn rgba_len(self) -> usize {
        (self.side() * self.side()).saturating_mul(4)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Near => "near",
            Self::Medium => "medium",
            Self::Far => "far",
        })
    }
}
