//! Short runs of text, appended with stores of a fixed size. A formatting library hands back a
//! slice, and copying that costs as much as making it.

const EIGHT_DIGITS: u64 = 100_000_000;
const MAX_SPACES: usize = 23;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Text that is appended over and over.
pub struct Literal {
    first: [u8; 16],
    first_len: usize,
    rest: Vec<u8>,
}

impl Literal {
    pub fn new(text: &str) -> Self {
        let mut first = [0; 16];
        let first_len = text.len().min(first.len());
        let (start, rest) = text.as_bytes().split_at(first_len);
        first[..first_len].copy_from_slice(start);
        Self {
            first,
            first_len,
            rest: rest.into(),
        }
    }

    pub fn len(&self) -> usize {
        self.first_len + self.rest.len()
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>) {
        write_first(out, self.first, self.first_len);
        if !self.rest.is_empty() {
            out.extend_from_slice(&self.rest);
        }
    }
}

#[inline(always)]
pub fn write_spaces(out: &mut Vec<u8>, count: usize) {
    match count {
        ..=16 => write_first(out, [b' '; 16], count),
        _ => out.resize(out.len() + count, b' '),
    }
}

/// Writes a number in decimal, after the spaces that bring it to `width`, if there is one.
#[inline(always)]
pub fn write_decimal(out: &mut Vec<u8>, negative: bool, magnitude: u64, width: Option<usize>) {
    let (high, low) = (magnitude / EIGHT_DIGITS, magnitude % EIGHT_DIGITS);
    if high == 0 {
        write_blocks(out, negative, magnitude, [], width);
    } else if high < EIGHT_DIGITS {
        write_blocks(out, negative, high, [low], width);
    } else {
        write_blocks(
            out,
            negative,
            high / EIGHT_DIGITS,
            [high % EIGHT_DIGITS, low],
            width,
        );
    }
}

/// `leading` loses its zeros, and the `full` blocks keep theirs.
#[inline(always)]
fn write_blocks<const N: usize>(
    out: &mut Vec<u8>,
    negative: bool,
    leading: u64,
    full: [u64; N],
    width: Option<usize>,
) {
    let digits = eight_digits(leading);
    // Counted from the number, so that the next one need not wait for these digits.
    let zeros: usize = (1..8).map(|power| usize::from(leading < 10_u64.pow(power))).sum();
    let len = usize::from(negative) + 8 - zeros + 8 * N;
    let mut spaces = width.map_or(0, |width| width.saturating_sub(len));
    if spaces > MAX_SPACES {
        write_spaces(out, std::mem::take(&mut spaces));
    }
    // The vector's length changes as seldom as it can, since each change waits for the one before.
    let start = out.len();
    out.extend_from_slice(&[b' '; MAX_SPACES + 1 + 3 * 8]);
    let room = &mut out[start..][spaces..][..1 + 3 * 8];
    room[0] = b'-';
    let room = &mut room[usize::from(negative)..];
    room[..8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    for (index, block) in full.into_iter().enumerate() {
        room[8 - zeros + 8 * index..][..8]
            .copy_from_slice(&(eight_digits(block) | ZEROS).to_le_bytes());
    }
    out.truncate(start + spaces + len);
}

/// The digits of a number below 10^8, one to a byte, the first in the lowest. Each step splits all
/// parts at once, and divides by multiplying: 10486 / 2^20 for 100, and 103 / 2^10 for 10.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let number = number as u32;
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

#[inline(always)]
fn write_first<const N: usize>(out: &mut Vec<u8>, block: [u8; N], len: usize) {
    let end = out.len() + len;
    out.extend_from_slice(&block);
    out.truncate(end);
}
