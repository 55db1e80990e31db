use core::fmt;

/// A type that layout text names with one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Scalar {
    /// `u8`
    U8,
    /// `i8`
    I8,
    /// `u16`
    U16,
    /// `i16`
    I16,
    /// `u24`
    U24,
    /// `i24`
    I24,
    /// `u32`
    U32,
    /// `i32`
    I32,
    /// `u48`
    U48,
    /// `i48`
    I48,
    /// `u64`
    U64,
    /// `i64`
    I64,
    /// `u128`
    U128,
    /// `i128`
    I128,
    /// `f32`
    F32,
    /// `f64`
    F64,
    /// `pad`: a byte with no meaning.
    Pad,
    /// `str`: a byte of text.
    Str,
}

impl Scalar {
    /// Its size in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 | Self::Pad | Self::Str => 1,
            Self::U16 | Self::I16 => 2,
            Self::U24 | Self::I24 => 3,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U48 | Self::I48 => 6,
            Self::U64 | Self::I64 | Self::F64 => 8,
            Self::U128 | Self::I128 => 16,
        }
    }

    /// Its word in layout text.
    pub const fn name(self) -> &'static str {
        match self {
            Self::U8 => "u8",
            Self::I8 => "i8",
            Self::U16 => "u16",
            Self::I16 => "i16",
            Self::U24 => "u24",
            Self::I24 => "i24",
            Self::U32 => "u32",
            Self::I32 => "i32",
            Self::U48 => "u48",
            Self::I48 => "i48",
            Self::U64 => "u64",
            Self::I64 => "i64",
            Self::U128 => "u128",
            Self::I128 => "i128",
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::Pad => "pad",
            Self::Str => "str",
        }
    }

    /// The scalar that `word` names, in any letter case.
    pub(super) const fn from_name(word: &[u8]) -> Option<Self> {
        use Scalar::*;
        /// Each name as one number, so that the search is quick.
        const KEYS: [(u32, Scalar); 18] = {
            let all = [
                U8, U16, U32, I16, I32, F32, Pad, Str, U64, I64, F64, I8, U24, I24, U48, I48, U128,
                I128,
            ];
            let (mut keys, mut index) = ([(0, U8); 18], 0);
            while index < all.len() {
                keys[index] = (key(all[index].name().as_bytes()), all[index]);
                index += 1;
            }
            keys
        };
        const fn key(mut word: &[u8]) -> u32 {
            let mut key = 0;
            while let [letter, rest @ ..] = word {
                (key, word) = (key << 8 | letter.to_ascii_lowercase() as u32, rest);
            }
            key
        }

        let (wanted, mut rest) = (key(word), KEYS.as_slice());
        while let ([(key, scalar), others @ ..], ..=4) = (rest, word.len()) {
            if *key == wanted {
                return Some(*scalar);
            }
            rest = others;
        }
        None
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
