//! The vector algorithm, written once for every CPU. Rows too short for it go to [`short`].
//!
//! Each output vector is one shuffle of the input at its place, if no value crosses a lane, or else
//! a *gather* from two loads that reach a little behind and ahead of it. The body stores to aligned
//! addresses. The vectors at both ends overlap the body; each is computed before the stores that it
//! overlaps, so that in place no byte is swapped twice.

mod masks;
mod row;
mod short;
mod vector;

use core::hint::cold_path;

use masks::{Cycle, UNROLL};
use row::Row;
pub(super) use short::{Lane, apply_short, run_short};
pub(super) use vector::{Vector, enter_with};

use super::Pattern;

/// A copy of this size would only push itself out of the cache, so it is stored past it.
const STREAM_LEN: usize = 32_usize.saturating_mul(1024).saturating_mul(1024);

/// As `MASKS`: the cycle of masks is too long for registers, so each is loaded when needed.
const LOADED: usize = 0;

/// Applies `pattern` with vectors of type `V`, or returns `false` if they cannot.
///
/// # Safety
///
/// The CPU must support `V`. `source` must be readable and `dest` writable for `len` bytes, and
/// they must be equal or not overlap.
#[inline(always)]
pub(super) unsafe fn apply<V: Vector>(
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &Pattern,
) -> bool {
    macro_rules! enter {
        ($gather:literal) => {
            match pattern.cycle(V::LEN) {
                _ if len >= STREAM_LEN && source != dest => {
                    cold_path();
                    V::enter::<$gather, LOADED, true>(source, dest, len, pattern)
                }
                1 => V::enter::<$gather, 1, false>(source, dest, len, pattern),
                3 => V::enter::<$gather, 3, false>(source, dest, len, pattern),
                5 => V::enter::<$gather, 5, false>(source, dest, len, pattern),
                7 => V::enter::<$gather, 7, false>(source, dest, len, pattern),
                // The widest vectors have twice the registers.
                9 if const { V::LEN == 64 } => {
                    V::enter::<$gather, 9, false>(source, dest, len, pattern)
                }
                11 if const { V::LEN == 64 } => {
                    V::enter::<$gather, 11, false>(source, dest, len, pattern)
                }
                13 if const { V::LEN == 64 } => {
                    V::enter::<$gather, 13, false>(source, dest, len, pattern)
                }
                15 if const { V::LEN == 64 } => {
                    V::enter::<$gather, 15, false>(source, dest, len, pattern)
                }
                _ => V::enter::<$gather, LOADED, false>(source, dest, len, pattern),
            }
        };
    }
    // The hints keep the quickest jobs free of taken branches, which only they would notice.
    if fits_lanes::<V>(dest, len, pattern) {
        // SAFETY: The caller's promises, and `len` is enough for a shuffle.
        unsafe { enter!(false) }
    } else if len >= 3 * (V::LEN + V::REACH) && pattern.reach() <= V::REACH {
        cold_path();
        // SAFETY: The caller's promises, and `len` is enough for a gather.
        unsafe { enter!(true) }
    } else {
        cold_path();
        return false;
    }
    true
}

/// Whether [`run`] can do this job without `GATHER`.
#[inline(always)]
pub(super) fn fits_lanes<V: Vector>(dest: *mut u8, len: usize, pattern: &Pattern) -> bool {
    len >= 3 * V::LEN && pattern.fits_lanes(dest.addr().wrapping_neg())
}

/// The loop, for a pattern whose masks repeat every `MASKS` vectors, or are `LOADED`.
///
/// # Safety
///
/// As for [`apply`]. `len` must be at least three vectors, and with `GATHER` three reaches more.
#[inline(always)]
#[expect(
    clippy::multiple_unsafe_ops_per_block,
    reason = "one proof covers them"
)]
pub(super) unsafe fn run<V: Vector, const GATHER: bool, const MASKS: usize, const STREAM: bool>(
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &Pattern,
) {
    let mut cycle = Cycle::new();
    // SAFETY: The caller's promises are those of `begin`. Each step follows `has_room`, and `cycle`
    // outlives the row.
    unsafe {
        let mut row = Row::<V, GATHER, MASKS, STREAM>::begin(source, dest, len, pattern);
        match MASKS {
            LOADED => {
                // While stores wait for main memory, loads from a long cycle are held up by them.
                if len < STREAM_LEN {
                    row.masks.align(&mut cycle, pattern.cycle(V::LEN), len);
                }
                while row.has_room(UNROLL) {
                    let masks = row.masks.take::<UNROLL>();
                    row.step(masks);
                }
            }
            1 => row.repeat_first_mask(),
            _ => {
                let masks = row.masks.take::<MASKS>();
                row.repeat(masks);
            }
        }
        row.finish();
    }
}
