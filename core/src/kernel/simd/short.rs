//! Rows too short to repay an aligned body, such as one header.

use super::Vector;
use crate::kernel::pattern::{BLOCK, LANE, Pattern};

/// A [`Vector`] of one lane.
pub(in crate::kernel) trait Lane: Vector {
    /// Runs [`run_short`] with the CPU features switched on.
    unsafe fn enter_short(source: *const u8, dest: *mut u8, len: usize, pattern: &Pattern);

    /// As [`Vector::shuffle`], but an index outside the lane gives zero.
    unsafe fn pick(self, mask: Self) -> Self;

    unsafe fn or(self, other: Self) -> Self;
}

/// The numbers from `-LANE` to `3 * LANE`, so that a load gives any lane's worth of them.
const PLACES: &[u8; 4 * LANE] = &{
    let (mut places, mut index) = ([0; _], 0);
    while index < places.len() {
        places[index] = index.wrapping_sub(LANE) as u8;
        index += 1;
    }
    places
};

/// As [`apply`](super::apply), for rows from one lane to one block.
#[inline(always)]
pub(in crate::kernel) unsafe fn apply_short<V: Lane>(
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &Pattern,
) -> bool {
    let suits = (LANE..=BLOCK).contains(&len);
    if suits {
        // SAFETY: The caller's promises, and `len` suits.
        unsafe { V::enter_short(source, dest, len, pattern) }
    }
    suits
}

/// Each output lane picks its bytes from the input lane at its place and those on either side. The
/// last lane overlaps the one before it, and a byte that is picked twice is the same both times.
///
/// # Safety
///
/// As for [`apply`](super::apply). `len` must be from `LANE` to `BLOCK`.
#[inline(always)]
#[expect(
    clippy::multiple_unsafe_ops_per_block,
    reason = "one proof covers them"
)]
pub(in crate::kernel) unsafe fn run_short<V: Lane>(
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &Pattern,
) {
    let last = len - LANE;
    // SAFETY: No lane begins after `last`, and the pattern has a block of deltas. An input begins
    // at most one lane after an output, and at most two before it, which `PLACES` covers.
    unsafe {
        let mut inputs = [(0, V::load(source)); 3];
        loop {
            let [_, behind, here @ (place, _)] = inputs;
            let next = last.min(place + LANE);
            inputs = [behind, here, (next, V::load(source.add(next)))];
            output(inputs, place, pattern).store(dest.add(place));
            if next == last {
                return output(inputs, last, pattern).store(dest.add(last));
            }
        }
    }
}

/// The lane at `place`, from lanes of input that each come with their own place.
#[inline(always)]
#[expect(
    clippy::multiple_unsafe_ops_per_block,
    reason = "one proof covers them"
)]
unsafe fn output<V: Lane>(mut inputs: [(usize, V); 3], place: usize, pattern: &Pattern) -> V {
    // SAFETY: See `run_short`.
    unsafe {
        let deltas = V::load(pattern.deltas().add(place));
        for (from, input) in &mut inputs {
            let places = V::load(PLACES.as_ptr().add(LANE + place - *from));
            *input = input.pick(deltas.add(places));
        }
        inputs[0].1.or(inputs[1].1).or(inputs[2].1)
    }
}
