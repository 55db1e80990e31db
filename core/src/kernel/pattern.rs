use core::num::NonZeroU8;

use super::{HAS_SHUFFLE, MAX_RECORD};

/// Bytes in a lane: the unit within which every shuffle instruction can move bytes.
pub(super) const LANE: usize = 16;

/// The most bytes that a kernel handles in one step: four of the widest vectors.
pub(super) const BLOCK: usize = 256;

/// The longest period and a block. CPUs without a shuffle carry no table.
const TABLE_LEN: usize = match MAX_RECORD {
    0 => 0,
    1..512 => MAX_RECORD + 2 * BLOCK,
    _ => MAX_RECORD + BLOCK,
};

/// The permutation of a record's bytes, in the form from which vector masks are loaded.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Pattern {
    /// For each byte of a row of records, its source's position minus its own.
    deltas: [i8; TABLE_LEN],
    record_size: usize,
    /// The fewest whole records that fill a block, in bytes. `deltas` goes on for one
    /// block more, so that a kernel wraps its phase with one subtraction and never divides.
    period: usize,
    /// Bit `n` is set if lanes that begin `n` bytes into the row would cut through a value.
    cuts: u16,
    /// Never zero, so that an `Option` needs no tag before `deltas`.
    widest: NonZeroU8,
}

impl Pattern {
    /// A pattern in which no byte moves yet, or `None` if the record does not suit this CPU's kernels.
    pub(crate) const fn new(record_size: usize) -> Option<Self> {
        // A CPU that takes no more than a lane has only the loop with one mask.
        let needs_more_masks = MAX_RECORD == LANE && !LANE.is_multiple_of(record_size);
        if !HAS_SHUFFLE || record_size == 0 || record_size > MAX_RECORD || needs_more_masks {
            return None;
        }
        let period = BLOCK.div_ceil(record_size) * record_size;
        Some(Self {
            deltas: [0; TABLE_LEN],
            record_size,
            period,
            cuts: 0,
            widest: NonZeroU8::MIN,
        })
    }

    /// The pattern of a slice of values of `width` bytes.
    pub(super) const fn uniform(width: usize) -> Option<Self> {
        let mut pattern = Self::new(width);
        if let Some(pattern) = &mut pattern {
            pattern.reverse(0, width, width);
            pattern.repeat();
        }
        pattern
    }

    /// Reverses each value of `width` bytes among the record's `len` bytes at `offset`.
    pub(crate) const fn reverse(&mut self, offset: usize, len: usize, width: usize) {
        let mut position = offset;
        let mut in_value = 0;
        while position - offset < len && position < self.deltas.len() {
            self.deltas[position] = (width as i8).wrapping_sub(1 + 2 * in_value as i8);
            if in_value != 0 {
                self.cuts |= 1 << (position % LANE);
            }
            in_value = if in_value + 1 == width {
                0
            } else {
                in_value + 1
            };
            position += 1;
        }
        if let Some(width) = NonZeroU8::new(width as u8)
            && width.get() > self.widest.get()
        {
            self.widest = width;
        }
    }

    /// Finishes the pattern: lays the first record's permutation over those that follow.
    pub(crate) const fn repeat(&mut self) {
        let mut filled = self.record_size;
        while filled < self.period + BLOCK
            && let Some((done, rest)) = self.deltas.split_at_mut_checked(filled)
        {
            let len = if done.len() < rest.len() {
                done.len()
            } else {
                rest.len()
            };
            rest.split_at_mut(len)
                .0
                .copy_from_slice(done.split_at(len).0);
            filled += len;
        }
        // Four doublings reach sixteen records, after which lanes and records line up again.
        let mut shift = self.record_size as u32;
        while !shift.is_multiple_of(LANE as u32) {
            self.cuts |= self.cuts.rotate_left(shift);
            shift *= 2;
        }
    }

    /// The deltas. `period() + BLOCK` of them may be read.
    #[inline(always)]
    pub(super) fn deltas(&self) -> *const u8 {
        self.deltas.as_ptr().cast()
    }

    /// After how many vectors of `vector_len` bytes, a power of two, the masks repeat.
    #[inline(always)]
    pub(super) fn cycle(&self, vector_len: usize) -> usize {
        self.record_size >> (self.record_size | vector_len).trailing_zeros()
    }

    /// At least `BLOCK`.
    #[inline(always)]
    pub(super) fn period(&self) -> usize {
        self.period
    }

    /// How far a byte moves at most.
    #[inline(always)]
    pub(super) fn reach(&self) -> usize {
        usize::from(self.widest.get() - 1)
    }

    /// Whether every value lies within one lane, both for lanes that begin with the row and for
    /// lanes that begin `start` bytes into it.
    #[inline(always)]
    pub(super) fn fits_lanes(&self, start: usize) -> bool {
        self.cuts & (1 | 1 << (start % LANE)) == 0
    }
}

// Kernels read a period and a block of deltas without a check.
const _: () = {
    let mut record_size = 1;
    while record_size <= MAX_RECORD {
        if let Some(pattern) = Pattern::new(record_size) {
            assert!(pattern.period + BLOCK <= TABLE_LEN);
        }
        record_size += 1;
    }
};
