//! Integers of every width.

use std::{fmt, num::IntErrorKind};

use anyhow::{Result, anyhow, bail};

use super::{Kind, may_be_thousands, not_a_number, split_sign};
use crate::report::quoted;

/// Any integer from `i128::MIN` to `u128::MAX`.
#[derive(Clone, Copy)]
pub struct Value {
    pub negative: bool,
    pub magnitude: u128,
}

impl Value {
    #[inline(always)]
    pub fn load(bytes: &[u8], signed: bool) -> Self {
        let mut wide = [0; 16];
        wide[..bytes.len()].copy_from_slice(bytes);
        let bits = u128::from_le_bytes(wide);
        let unused = 128 - 8 * bytes.len();
        if signed {
            Self::from((bits << unused).cast_signed() >> unused)
        } else {
            Self {
                negative: false,
                magnitude: bits,
            }
        }
    }

    /// Fills `dest`, which has the size of `kind`.
    #[inline(always)]
    pub fn store(self, kind: Kind, dest: &mut [u8]) -> Result<()> {
        // In an arm for one size, the range is a constant and the copy is one instruction.
        match dest.len() {
            1 => self.store_sized(kind, &mut dest[..1]),
            2 => self.store_sized(kind, &mut dest[..2]),
            4 => self.store_sized(kind, &mut dest[..4]),
            8 => self.store_sized(kind, &mut dest[..8]),
            _ => self.store_sized(kind, dest),
        }
    }

    #[inline(always)]
    fn store_sized(self, kind: Kind, dest: &mut [u8]) -> Result<()> {
        let (min, max) = Self::range(dest.len(), kind.is_signed());
        // Without a branch on the sign, which data makes unpredictable.
        let sign = u128::from(self.negative).wrapping_neg();
        if self.magnitude > min.magnitude & sign | max.magnitude & !sign {
            return Err(out_of_range(self, kind));
        }
        let bits = (self.magnitude ^ sign).wrapping_sub(sign);
        dest.copy_from_slice(&bits.to_le_bytes()[..dest.len()]);
        Ok(())
    }

    /// The least and the greatest value of an integer type.
    #[inline(always)]
    pub fn range(size: usize, signed: bool) -> (Self, Self) {
        let max = u128::MAX >> (128 - 8 * size) >> usize::from(signed);
        let min = if signed { max + 1 } else { 0 };
        let value = |negative, magnitude| Self {
            negative,
            magnitude,
        };
        (value(signed, min), value(false, max))
    }

    pub fn to_u64(self) -> Option<u64> {
        self.magnitude.try_into().ok().filter(|_| !self.negative)
    }
}

impl From<i128> for Value {
    #[inline(always)]
    fn from(number: i128) -> Self {
        Self {
            negative: number < 0,
            magnitude: number.unsigned_abs(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.negative { "-" } else { "" },
            self.magnitude
        )
    }
}

pub fn parse(text: &str, kind: Kind, dest: &mut [u8]) -> Result<()> {
    if let Ok(number) = text.parse::<i64>() {
        return Value::from(i128::from(number)).store(kind, dest);
    }
    let text = text.trim();
    let (negative, unsigned) = split_sign(text);
    let (digits, radix) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (without_zero_fraction(unsigned), 10),
    };
    match u128::from_str_radix(digits, radix) {
        _ if !digits.starts_with(|first: char| first.is_digit(radix) || first == '.') => {
            Err(not_a_number(text))
        }
        Ok(magnitude) => Value {
            negative,
            magnitude,
        }
        .store(kind, dest),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(out_of_range(quoted(text), kind))
        }
        Err(_) if may_be_thousands(text) || digits.replace(',', ".").parse::<f64>().is_err() => {
            Err(not_a_number(text))
        }
        Err(_) if digits.contains(['e', 'E']) => bail!(
            "{} has an exponent, so a spreadsheet may have rounded it; write all its digits",
            quoted(text)
        ),
        Err(_) => bail!(
            "{} does not fit in {kind}: it is not a whole number",
            quoted(text)
        ),
    }
}

/// `12` for `12.0`, which is how tools that know only floats write it.
fn without_zero_fraction(number: &str) -> &str {
    match number.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.bytes().all(|it| it == b'0') && !may_be_thousands(number) => {
            whole
        }
        _ => number,
    }
}

#[cold]
fn out_of_range(number: impl fmt::Display, kind: Kind) -> anyhow::Error {
    let (min, max) = Value::range(kind.size(), kind.is_signed());
    anyhow!("{number} does not fit in {kind}, which holds {min} to {max}")
}
