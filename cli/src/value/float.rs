//! Floats. A NaN is only ever handled as bits, since a float register may change it.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::{integer, not_a_number, split_sign};
use crate::report::quoted;

const NAN_PREFIX: &str = "nan:0x";

pub trait Float: zmij::Float + FromStr {
    const SIZE: usize;
    const SIGN: u64 = 1 << (8 * Self::SIZE - 1);
    const INFINITY: u64;
    /// The NaN that is written without its bits.
    const PLAIN_NAN: u64;

    fn from_bits(bits: u64) -> Self;
    fn to_bits(self) -> u64;
}

impl Float for f32 {
    const SIZE: usize = 4;
    const INFINITY: u64 = 0x7f80_0000;
    const PLAIN_NAN: u64 = 0x7fc0_0000;

    fn from_bits(bits: u64) -> Self {
        Self::from_bits(bits as u32)
    }

    fn to_bits(self) -> u64 {
        self.to_bits().into()
    }
}

impl Float for f64 {
    const SIZE: usize = 8;
    const INFINITY: u64 = 0x7ff0_0000_0000_0000;
    const PLAIN_NAN: u64 = 0x7ff8_0000_0000_0000;

    fn from_bits(bits: u64) -> Self {
        Self::from_bits(bits)
    }

    fn to_bits(self) -> u64 {
        self.to_bits()
    }
}

pub enum Spelling<'a> {
    /// The fewest digits that give the same bits.
    Finite(&'a str),
    /// An infinity or a NaN.
    Word(String),
}

#[inline]
pub fn spell<'a, F: Float>(bytes: &[u8], digits: &'a mut zmij::Buffer) -> Spelling<'a> {
    let bits = integer::Value::load(&bytes[..F::SIZE], false).magnitude as u64;
    if bits & !F::SIGN < F::INFINITY {
        return Spelling::Finite(digits.format_finite(F::from_bits(bits)));
    }
    Spelling::Word(match bits {
        _ if bits == F::INFINITY => "inf".into(),
        _ if bits == F::INFINITY | F::SIGN => "-inf".into(),
        _ if bits == F::PLAIN_NAN => "nan".into(),
        _ => format!("{NAN_PREFIX}{bits:x}"),
    })
}

/// Stores a number that has already been rounded to `f64`, unless only its text can tell the result:
/// at the ends of the range, and halfway between two `f32`, where a second rounding could go wrong.
#[inline]
pub fn try_store(number: f64, dest: &mut [u8]) -> bool {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let single = number as f32;
    let is_halfway = number.to_bits().trailing_zeros() == DROPPED_BITS - 1;
    match dest.len() {
        f64::SIZE if number.is_normal() => dest.copy_from_slice(&number.to_le_bytes()),
        f32::SIZE if single.is_finite() && single.abs() > f32::MIN_POSITIVE && !is_halfway => {
            dest.copy_from_slice(&single.to_le_bytes());
        }
        _ => return false,
    }
    true
}

pub fn parse<F: Float>(text: &str, dest: &mut [u8]) -> Result<()> {
    let text = text.trim();
    let (negative, unsigned) = split_sign(text);
    let bits = if unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        parse_digits::<F>(text, unsigned)?
    } else {
        parse_word::<F>(text, &unsigned.to_ascii_lowercase())?
    };
    let bits = bits | if negative { F::SIGN } else { 0 };
    dest.copy_from_slice(&bits.to_le_bytes()[..F::SIZE]);
    Ok(())
}

fn parse_digits<F: Float>(text: &str, digits: &str) -> Result<u64> {
    let bits = digits
        .parse::<F>()
        .map_err(|_| not_a_number(text))?
        .to_bits();
    let mut significand = digits
        .bytes()
        .take_while(|byte| !matches!(byte, b'e' | b'E'));
    let vanished = bits == 0 && significand.any(|digit| matches!(digit, b'1'..=b'9'));
    ensure!(
        bits != F::INFINITY && !vanished,
        "{} does not fit in f{}: it is too {}",
        quoted(text),
        8 * F::SIZE,
        if vanished { "near zero" } else { "large" }
    );
    Ok(bits)
}

fn parse_word<F: Float>(text: &str, word: &str) -> Result<u64> {
    match word {
        "inf" | "infinity" => Ok(F::INFINITY),
        "nan" => Ok(F::PLAIN_NAN),
        _ => {
            let digits = word
                .strip_prefix(NAN_PREFIX)
                .ok_or_else(|| not_a_number(text))?;
            let is_nan = |bits: &u64| (F::INFINITY + 1..F::SIGN).contains(&(bits & !F::SIGN));
            let bits = u64::from_str_radix(digits, 16).ok().filter(is_nan);
            bits.with_context(|| format!("{} is not a NaN of f{}", quoted(text), 8 * F::SIZE))
        }
    }
}
