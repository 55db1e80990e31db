//! The LZSS decoder. The output is its own window, so it needs no ring.

use crate::Error;

/// The longest match gives 18 bytes for 18 bits.
pub(super) const MAX_GROWTH: u64 = 8;

const SLOT_BITS: u32 = 13;
const LENGTH_BITS: u32 = 4;
const LITERAL_BITS: u32 = 1 + 8;
const END_BITS: u32 = 1 + SLOT_BITS;
const MATCH_BITS: u32 = END_BITS + LENGTH_BITS;
const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 18;

/// A read gives at least 57 bits: these many literals, and a match or one more literal.
const BURST: usize = 4;
/// The flags of the tokens in a burst, if all are literals.
const BURST_FLAGS: u64 = 1 << 63 | 1 << 54 | 1 << 45 | 1 << 36;

/// Fills `output` exactly.
pub(super) fn unpack(stream: &[u8], output: &mut [u8]) -> Result<(), Error> {
    let mut decoder = Decoder {
        stream,
        byte: 0,
        bit: 0,
        unpacked: 0,
    };
    loop {
        while decoder.burst(output).is_some() {}
        if decoder.token(output)? == Step::End {
            return Ok(());
        }
    }
}

#[derive(PartialEq)]
enum Step {
    More,
    End,
}

struct Decoder<'a> {
    stream: &'a [u8],
    byte: usize,
    /// Bits of that byte already used.
    bit: u32,
    unpacked: usize,
}

impl Decoder<'_> {
    /// Decodes some literals and the token after them, without a branch on how many there are, which
    /// no CPU could predict. It writes past them, so near either end it returns `None` instead, as it
    /// does before anything unusual.
    #[inline(always)]
    fn burst(&mut self, output: &mut [u8]) -> Option<()> {
        let bits = u64::from_be_bytes(*self.stream.get(self.byte..)?.first_chunk()?) << self.bit;
        let ahead = output
            .get_mut(self.unpacked..)?
            .first_chunk_mut::<{ BURST + LONGEST_MATCH }>()?;
        for (index, byte) in (0..).zip(&mut ahead[..=BURST]) {
            *byte = literal(bits << (index * LITERAL_BITS));
        }

        let after_burst = 1 << (63 - BURST as u32 * LITERAL_BITS);
        let literal_bits = (!bits & BURST_FLAGS | after_burst).leading_zeros();
        // Dividing by 8 gives the same as by 9, this close to zero.
        let at = self.unpacked + (literal_bits / 8) as usize;
        let bits = bits << literal_bits;
        if is_literal(bits) {
            self.advance(literal_bits + LITERAL_BITS, at + 1);
            return Some(());
        }

        let (slot, len) = slot_and_len(bits);
        let distance = distance(slot, at);
        if slot == 0 || distance > at {
            self.advance(literal_bits, at);
            return None;
        }
        if distance < len {
            repeat(output.get_mut(at - distance..at + len)?, distance);
        } else {
            let source: [u8; LONGEST_MATCH] = *output.get(at - distance..)?.first_chunk()?;
            *output.get_mut(at..)?.first_chunk_mut()? = source;
        }
        self.advance(literal_bits + MATCH_BITS, at + len);
        Some(())
    }

    /// Decodes one token, with every check.
    fn token(&mut self, output: &mut [u8]) -> Result<Step, Error> {
        let (unpacked, expected) = (self.unpacked, output.len());
        let (mut word, mut available) = ([0; 8], 0);
        for (copy, byte) in word.iter_mut().zip(self.stream.iter().skip(self.byte)) {
            (*copy, available) = (*byte, available + 8);
        }
        let bits = u64::from_be_bytes(word) << self.bit;
        let (slot, len) = slot_and_len(bits);
        let width = match (is_literal(bits), slot) {
            (true, _) => LITERAL_BITS,
            (false, 0) => END_BITS,
            (false, _) => MATCH_BITS,
        };
        if self.bit + width > available {
            return Err(Error::CutStream { unpacked, expected });
        }

        let too_long = Error::LongStream { expected };
        match width {
            END_BITS if unpacked == expected => return Ok(Step::End),
            END_BITS => return Err(Error::ShortStream { unpacked, expected }),
            LITERAL_BITS => {
                *output.get_mut(unpacked).ok_or(too_long)? = literal(bits);
                self.advance(width, unpacked + 1);
            }
            _ => {
                let distance = distance(slot, unpacked);
                let start = unpacked
                    .checked_sub(distance)
                    .ok_or(Error::UnwrittenSlot { unpacked, slot })?;
                repeat(
                    output.get_mut(start..unpacked + len).ok_or(too_long)?,
                    distance,
                );
                self.advance(width, unpacked + len);
            }
        }
        Ok(Step::More)
    }

    #[inline(always)]
    fn advance(&mut self, bits: u32, unpacked: usize) {
        let bits = self.bit + bits;
        self.byte += (bits / 8) as usize;
        self.bit = bits % 8;
        self.unpacked = unpacked;
    }
}

#[inline(always)]
fn is_literal(bits: u64) -> bool {
    bits >> 63 == 1
}

#[inline(always)]
fn literal(bits: u64) -> u8 {
    (bits >> (64 - LITERAL_BITS)) as u8
}

#[inline(always)]
fn slot_and_len(bits: u64) -> (usize, usize) {
    let length = (bits >> (64 - MATCH_BITS)) as usize % (1 << LENGTH_BITS);
    ((bits >> (64 - END_BITS)) as usize, length + SHORTEST_MATCH)
}

/// How far back `slot` is, after `unpacked` bytes: from 1 to the size of the window.
#[inline(always)]
fn distance(slot: usize, unpacked: usize) -> usize {
    unpacked.wrapping_sub(slot) % (1 << SLOT_BITS) + 1
}

/// Fills `bytes` by repeating the first `period` of them.
#[inline(always)]
fn repeat(bytes: &mut [u8], period: usize) {
    let bytes = core::cell::Cell::from_mut(bytes).as_slice_of_cells();
    for (copy, source) in bytes.get(period..).unwrap_or_default().iter().zip(bytes) {
        copy.set(source.get());
    }
}
