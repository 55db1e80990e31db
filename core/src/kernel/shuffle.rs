//! The one vector algorithm.
//!
//! Each output vector is one shuffle of the input at its place, if no value crosses a lane, or else
//! a *gather* from two loads that reach a little behind and ahead of it. The body stores to aligned
//! addresses. The vectors at both ends overlap the body; they are computed first and stored last,
//! so that in place no byte is swapped twice.

use core::marker::PhantomData;

use super::{
    Pattern,
    masks::{Cycle, Masks},
    vector::{UNROLL, Vector},
};

/// A copy of this size would only push itself out of the cache, so it is stored past it.
const STREAM_LEN: usize = 32 << 20;

/// Applies `pattern` with vectors of type `V`, or returns `false` if they cannot.
///
/// # Safety
///
/// The CPU must support `V`. `source` must be readable and `dest` writable for `len` bytes, and
/// they must be equal or not overlap.
#[inline(always)]
pub(super) unsafe fn apply<V: Vector>(source: *const u8, dest: *mut u8, len: usize, pattern: &Pattern) -> bool {
    let fixed = pattern.record_size().wrapping_sub(1) & (pattern.record_size() | !(V::LEN - 1)) == 0;
    let stream = len >= STREAM_LEN && source != dest;
    macro_rules! enter {
        ($gather:literal) => {
            match (stream, fixed) {
                (false, true) => V::enter::<$gather, true, false>(source, dest, len, pattern),
                (false, false) => V::enter::<$gather, false, false>(source, dest, len, pattern),
                (true, _) => V::enter::<$gather, false, true>(source, dest, len, pattern),
            }
        };
    }
    if len >= V::LEN && pattern.fits_lanes(dest.addr().wrapping_neg()) {
        // SAFETY: The caller's promises, and `len` is enough for a shuffle.
        unsafe { enter!(false) }
    } else if len >= 2 * (V::LEN + V::REACH) && pattern.reach() <= V::REACH {
        // SAFETY: The caller's promises, and `len` is enough for a gather.
        unsafe { enter!(true) }
    } else {
        return false;
    }
    true
}

/// The loop. With `FIXED`, the record's size divides the vector's, so one mask serves the body.
///
/// # Safety
///
/// As for [`apply`]. `len` must be at least `V::LEN`, and with `GATHER` `2 * (V::LEN + V::REACH)`.
#[inline(always)]
pub(super) unsafe fn run<V: Vector, const GATHER: bool, const FIXED: bool, const STREAM: bool>(
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &Pattern,
) {
    let row = Row::<V, GATHER, STREAM> { source, dest, vector: PhantomData };
    let reach = Row::<V, GATHER, STREAM>::REACH;
    let last = len - V::LEN;
    // The first aligned place after `reach`, at most a vector after it.
    let mut place = reach + V::LEN - dest.addr().wrapping_add(reach) % V::LEN;

    // The row ends with a record, so its last masks are those before the end of the period.
    let last_phase = pattern.period() - V::LEN;
    #[expect(clippy::multiple_unsafe_ops_per_block, reason = "one proof covers them")]
    // SAFETY: Every phase is under 256, or at most 96 less than the period, which is at least 256.
    // `first` and `last` read within the row. So do the vectors `reach` further in, as `len` is
    // enough for one vector with `reach` on either side.
    let edges = unsafe {
        let mask = Masks::<V>::new::<GATHER>;
        [
            (0, row.first(mask(pattern, 0).current())),
            (last, row.last(last, mask(pattern, last_phase).current())),
            (reach, row.inner(reach, mask(pattern, reach).current())),
            (last - reach, row.inner(last - reach, mask(pattern, last_phase - reach).current())),
        ]
    };

    // A gather reads the end of the vector before it, so each block holds back its last store.
    let mut held = edges[0].1;
    if GATHER {
        // SAFETY: `place` is under 256.
        let mask = unsafe { Masks::<V>::new::<GATHER>(pattern, place) }.current();
        // SAFETY: `place` is at most `V::LEN + reach`, and a gather's `len` twice that.
        held = unsafe { row.inner(place, mask) };
        place += V::LEN;
    }

    let mut cycle = Cycle::new();
    // SAFETY: `place` is under 256.
    let mut masks = unsafe { Masks::<V>::new::<GATHER>(pattern, place) };
    let fixed = [masks.current(); UNROLL];
    if !FIXED {
        // SAFETY: `cycle` was declared before `masks`.
        unsafe { masks.align(&mut cycle, pattern.record_size(), len) };
    }

    // Vectors from `end` on are covered by the edges.
    let end = last - reach;
    while place + (UNROLL - 1) * V::LEN < end {
        let block = if FIXED { fixed } else { masks.next_block() };
        // SAFETY: All these vectors begin before `end`, at aligned places.
        held = unsafe { row.step(place, held, block) };
        place += UNROLL * V::LEN;
    }
    let [a, b, c, _] = if FIXED { fixed } else { masks.next_block() };
    for mask in [a, b, c] {
        if place >= end {
            break;
        }
        // SAFETY: The vector begins before `end`, at an aligned place.
        held = unsafe { row.step(place, held, [mask]) };
        place += V::LEN;
    }
    if GATHER {
        // SAFETY: `held` was computed for that place.
        unsafe { row.store(place - V::LEN, held) };
    }

    if STREAM {
        // SAFETY: The CPU supports `V`.
        unsafe { V::fence() };
    }
    for &(place, vector) in edges.iter().take(if GATHER { 4 } else { 2 }) {
        // SAFETY: No edge begins after `last`.
        unsafe { vector.store(dest.wrapping_add(place)) };
    }
}

/// The memory of one call. Its methods need the CPU to support `V`, and say which bytes they touch.
#[derive(Clone, Copy)]
struct Row<V, const GATHER: bool, const STREAM: bool> {
    source: *const u8,
    dest: *mut u8,
    vector: PhantomData<V>,
}

#[expect(clippy::multiple_unsafe_ops_per_block, reason = "each method has one proof")]
impl<V: Vector, const GATHER: bool, const STREAM: bool> Row<V, GATHER, STREAM> {
    const REACH: usize = if GATHER { V::REACH } else { 0 };

    /// The output at `place`. Reads its vector, and `REACH` bytes on either side.
    #[inline(always)]
    unsafe fn inner(self, place: usize, mask: V) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let ahead = V::load(self.source.add(place + Self::REACH));
            if GATHER { V::gather(V::load(self.source.add(place - Self::REACH)), ahead, mask) } else { ahead.shuffle(mask) }
        }
    }

    /// The output at the start. Reads its vector, and `REACH` bytes after it.
    #[inline(always)]
    unsafe fn first(self, mask: V) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let own = V::load(self.source);
            if GATHER { V::gather(own.shift_later(), V::load(self.source.add(Self::REACH)), mask) } else { own.shuffle(mask) }
        }
    }

    /// The output at `place`, where the row ends. Reads its vector, and `REACH` bytes before it.
    #[inline(always)]
    unsafe fn last(self, place: usize, mask: V) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let own = V::load(self.source.add(place));
            if GATHER { V::gather(V::load(self.source.add(place - Self::REACH)), own.shift_earlier(), mask) } else { own.shuffle(mask) }
        }
    }

    /// Computes `N` vectors from the aligned `place` on, as [`Self::inner`] does, and stores them.
    /// With `GATHER`, it stores `held` before `place` and returns the last one in its stead.
    #[inline(always)]
    unsafe fn step<const N: usize>(self, place: usize, mut held: V, mut vectors: [V; N]) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = self.inner(place + index * V::LEN, *vector);
            }
            for (index, vector) in vectors.into_iter().enumerate() {
                if GATHER {
                    self.store(place + index * V::LEN - V::LEN, held);
                    held = vector;
                } else {
                    self.store(place + index * V::LEN, vector);
                }
            }
        }
        held
    }

    /// Writes the vector at the aligned `place`.
    #[inline(always)]
    unsafe fn store(self, place: usize, vector: V) {
        // SAFETY: The caller vouches for those bytes, and `run` fences before it returns.
        unsafe { if STREAM { vector.stream(self.dest.add(place)) } else { vector.store(self.dest.add(place)) } }
    }
}
