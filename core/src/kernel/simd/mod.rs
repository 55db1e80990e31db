//! The one vector algorithm.
//!
//! Each output vector is one shuffle of the input at its place, if no value crosses a lane, or else
//! a *gather* from two loads that reach a little behind and ahead of it. The body stores to aligned
//! addresses. The vectors at both ends overlap the body; each is computed before the stores that it
//! overlaps, so that in place no byte is swapped twice.

mod masks;
mod vector;

use masks::{Cycle, Masks, UNROLL};
pub(super) use vector::{Vector, enter_with};

use super::Pattern;

/// A copy of this size would only push itself out of the cache, so it is stored past it.
const STREAM_LEN: usize = 32 << 20;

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
                    V::enter::<$gather, LOADED, true>(source, dest, len, pattern)
                }
                1 => V::enter::<$gather, 1, false>(source, dest, len, pattern),
                3 => V::enter::<$gather, 3, false>(source, dest, len, pattern),
                5 => V::enter::<$gather, 5, false>(source, dest, len, pattern),
                7 => V::enter::<$gather, 7, false>(source, dest, len, pattern),
                _ => V::enter::<$gather, LOADED, false>(source, dest, len, pattern),
            }
        };
    }
    if fits_lanes::<V>(dest, len, pattern) {
        // SAFETY: The caller's promises, and `len` is enough for a shuffle.
        unsafe { enter!(false) }
    } else if len >= 3 * (V::LEN + V::REACH) && pattern.reach() <= V::REACH {
        // SAFETY: The caller's promises, and `len` is enough for a gather.
        unsafe { enter!(true) }
    } else {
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
    reason = "each stage has one proof"
)]
pub(super) unsafe fn run<V: Vector, const GATHER: bool, const MASKS: usize, const STREAM: bool>(
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &Pattern,
) {
    let reach = Row::<V, GATHER, STREAM>::REACH;
    let last = len - V::LEN;
    // The first aligned place after `reach`, at most a vector after it.
    let start = reach + V::LEN - dest.addr().wrapping_add(reach) % V::LEN;
    let mut cycle = Cycle::new();

    // SAFETY: `start` is at most `reach + V::LEN`, so the phases are under the shortest period, and
    // the loads end by `2 * (reach + V::LEN)`. So do the stores, which is before the tail's loads.
    let (mut row, mut masks, head_mask) = unsafe {
        let head_mask = Masks::<V>::new::<GATHER>(pattern, 0).current();
        let mut masks = Masks::<V>::new::<GATHER>(pattern, start);
        let mut row = Row::<V, GATHER, STREAM>::new(source, dest, start);
        let head = row.first(head_mask);
        let after_head = row.inner(reach, Masks::<V>::new::<GATHER>(pattern, reach).current());
        let [mask] = masks.take();
        let aligned = row.inner(start, mask);
        head.store(dest);
        if GATHER {
            after_head.store(dest.add(reach));
        }
        aligned.store(dest.add(start));
        row.place += V::LEN;
        (row, masks, head_mask)
    };

    // SAFETY: Each step ends by `end`, before the bytes that the tail reads. `cycle` was declared
    // before `masks`.
    unsafe {
        let end = last - 2 * reach;
        match MASKS {
            LOADED => {
                masks.align(&mut cycle, pattern.cycle(V::LEN), len);
                while row.place + UNROLL * V::LEN <= end {
                    row.step(masks.take::<UNROLL>());
                }
            }
            1 if !GATHER => {
                let mask = masks.current();
                while row.place + UNROLL * V::LEN <= end {
                    V::shuffle_block(source.add(row.place), dest.add(row.place), &mask);
                    row.place += UNROLL * V::LEN;
                }
            }
            1 => row.repeat([masks.current(); UNROLL], end),
            _ => row.repeat(masks.take::<MASKS>(), end),
        }
    }

    // SAFETY: The row ends with a record, so its last masks are those before the end of the period,
    // which is longer than `V::LEN + reach`. All these vectors begin by `last`, and all but the
    // last one `reach` before it.
    unsafe {
        let phase = pattern.period() - V::LEN;
        let tail = row.last(
            last,
            if MASKS == 1 {
                head_mask
            } else {
                Masks::<V>::new::<GATHER>(pattern, phase).current()
            },
        );
        let before_tail = row.inner(
            last - reach,
            Masks::<V>::new::<GATHER>(pattern, phase - reach).current(),
        );
        while row.place < last - reach {
            row.step(if MASKS == 1 {
                [masks.current()]
            } else {
                masks.take()
            });
        }
        if STREAM {
            V::fence();
        }
        if GATHER {
            before_tail.store(dest.add(last - reach));
        }
        tail.store(dest.add(last));
    }
}

/// The memory of one call. Its methods need the CPU to support `V`, and say which bytes they touch.
struct Row<V, const GATHER: bool, const STREAM: bool> {
    source: *const u8,
    dest: *mut u8,
    /// Where the next step begins. It is aligned in `dest`.
    place: usize,
    /// The last load. It keeps the bytes behind `place` as they were before they were overwritten.
    ahead: V,
}

#[expect(
    clippy::multiple_unsafe_ops_per_block,
    reason = "each method has one proof"
)]
impl<V: Vector, const GATHER: bool, const STREAM: bool> Row<V, GATHER, STREAM> {
    const REACH: usize = if GATHER { V::REACH } else { 0 };

    /// Reads the vector `REACH` after `place`.
    #[inline(always)]
    unsafe fn new(source: *const u8, dest: *mut u8, place: usize) -> Self {
        // SAFETY: The caller vouches for those bytes.
let ahead = unsafe { V::load(source.add(place + Self::REACH)) };
Self { source, dest, place, ahead }
    }

    /// The output at `place`. Reads its vector, and `REACH` bytes on either side.
    #[inline(always)]
    unsafe fn inner(&self, place: usize, mask: V) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let ahead = V::load(self.source.add(place + Self::REACH));
            if GATHER {
                V::gather(V::load(self.source.add(place - Self::REACH)), ahead, mask)
            } else {
                ahead.shuffle(mask)
            }
        }
    }

    /// The output at the start. Reads its vector, and `REACH` bytes after it.
    #[inline(always)]
    unsafe fn first(&self, mask: V) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let own = V::load(self.source);
            if GATHER {
                V::gather(
                    own.shift_later(),
                    V::load(self.source.add(Self::REACH)),
                    mask,
                )
            } else {
                own.shuffle(mask)
            }
        }
    }

    /// The output at `place`, where the row ends. Reads its vector, and `REACH` bytes before it.
    #[inline(always)]
    unsafe fn last(&self, place: usize, mask: V) -> V {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let own = V::load(self.source.add(place));
            if GATHER {
                V::gather(
                    V::load(self.source.add(place - Self::REACH)),
                    own.shift_earlier(),
                    mask,
                )
            } else {
                own.shuffle(mask)
            }
        }
    }

    /// Takes as many steps with these `masks` as end by `end`.
    #[inline(always)]
    unsafe fn repeat<const N: usize>(&mut self, masks: [V; N], end: usize) {
        while self.place + N * V::LEN <= end {
            // SAFETY: The caller vouches for the bytes up to `end`, and `REACH` more.
            unsafe { self.step(masks) };
        }
    }

    /// Writes the next `N` vectors. Reads those, and `REACH` bytes after them.
    #[inline(always)]
    unsafe fn step<const N: usize>(&mut self, mut vectors: [V; N]) {
        // SAFETY: The caller vouches for those bytes, and fences after streaming.
        unsafe {
            for (index, vector) in vectors.iter_mut().enumerate() {
                let source = self.source.add(self.place + index * V::LEN + Self::REACH);
                let ahead = if GATHER {
                    V::load_ahead(source)
                } else {
                    V::load(source)
                };
                *vector = if GATHER {
                    V::gather(ahead.slide_back(self.ahead), ahead, *vector)
                } else {
                    ahead.shuffle(*vector)
                };
                self.ahead = ahead;
            }
            for vector in vectors {
                if STREAM {
                    vector.stream(self.dest.add(self.place))
                } else {
                    vector.store(self.dest.add(self.place))
                }
                self.place += V::LEN;
            }
        }
    }
}
