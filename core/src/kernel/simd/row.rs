//! One pass over a row of records: its head, the steps of its body, and its tail.
#![expect(
    clippy::multiple_unsafe_ops_per_block,
    reason = "each method has one proof"
)]

use core::num::NonZeroUsize;

use super::{
    Vector,
    masks::{Masks, UNROLL},
};
use crate::kernel::Pattern;

/// A pass whose head has been written. It exists only on a CPU that supports `V`.
pub(super) struct Row<'a, V, const GATHER: bool, const MASKS: usize, const STREAM: bool> {
    source: *const u8,
    dest: *mut u8,
    len: usize,
    pattern: &'a Pattern,
    /// Where the next step begins. It is aligned in `dest`, and nothing from here on is written.
    place: usize,
    pub(super) masks: Masks<V>,
    /// The mask of the first aligned vector, and of every one if `MASKS` is 1.
    first_mask: V,
    /// The last load. It keeps the bytes behind `place` as they were before they were overwritten.
    ahead: V,
}

impl<'a, V: Vector, const GATHER: bool, const MASKS: usize, const STREAM: bool>
    Row<'a, V, GATHER, MASKS, STREAM>
{
    const REACH: usize = if GATHER { V::REACH } else { 0 };
    /// Whether the ends are parts of aligned vectors, which is quicker than whole ones that overlap.
    const PARTS: bool = V::HAS_PARTS && !GATHER && MASKS == 1;

    /// Writes the head: everything up to the end of the first aligned vector.
    ///
    /// # Safety
    ///
    /// As for [`run`](super::run).
    #[inline(always)]
    pub(super) unsafe fn begin(
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &'a Pattern,
    ) -> Self {
        let reach = Self::REACH;
        // The first aligned place after `reach`, at most a vector after it.
        let start = reach + V::LEN - dest.addr().wrapping_add(reach) % V::LEN;
        // SAFETY: The phases are at most `start`, which is less than the shortest period. Loads and
        // stores end by `2 * (V::LEN + reach)`, within `len`.
        unsafe {
            let mut masks = Masks::<V>::new::<GATHER>(pattern, start);
            let [first_mask] = masks.take();
            let ahead = V::load(source.add(start + reach));
            let row = Self {
                source,
                dest,
                len,
                pattern,
                place: start + V::LEN,
                masks,
                first_mask,
                ahead,
            };

            let aligned = row.inner(start, first_mask);
            if Self::PARTS {
                row.part(start.wrapping_sub(V::LEN), u64::MAX << (V::LEN - start));
            } else if GATHER {
                let head = V::gather(
                    V::load(source).shift_later(),
                    V::load(source.add(reach)),
                    row.mask_at(0),
                );
                row.inner(reach, row.mask_at(reach)).store(dest.add(reach));
                head.store(dest);
            } else {
                row.inner(0, row.mask_at(0)).store(dest);
            }
            aligned.store(dest.add(start));
            row
        }
    }

    /// Whether that many more `vectors` end before the bytes that the tail reads.
    #[inline(always)]
    pub(super) fn has_room(&self, vectors: usize) -> bool {
        self.place + vectors * V::LEN <= self.len - V::LEN - 2 * Self::REACH
    }

    /// Writes the next `N` vectors, given their masks.
    ///
    /// # Safety
    ///
    /// They, and `REACH` bytes after them, must lie within the row.
    #[inline(always)]
    pub(super) unsafe fn step<const N: usize>(&mut self, mut vectors: [V; N]) {
        // SAFETY: The caller vouches for those bytes. `place` is aligned, and `finish` fences.
        unsafe {
            for (index, vector) in vectors.iter_mut().enumerate() {
                let source = self.source.add(self.place + index * V::LEN + Self::REACH);
                if GATHER {
                    let ahead = V::load_ahead(source);
                    *vector = V::gather(ahead.slide_back(self.ahead), ahead, *vector);
                    self.ahead = ahead;
                } else {
                    *vector = V::load(source).shuffle(*vector);
                }
            }
            for vector in vectors {
                let dest = self.dest.add(self.place);
                if STREAM {
                    vector.stream(dest)
                } else {
                    vector.store(dest)
                }
                self.place += V::LEN;
            }
        }
    }

    /// Takes as many steps with these `masks` as there is room for.
    #[inline(always)]
    pub(super) fn repeat<const N: usize>(&mut self, masks: [V; N]) {
        while self.has_room(N) {
            // SAFETY: There is room.
            unsafe { self.step(masks) };
        }
    }

    /// [`Self::repeat`] for a pattern whose every mask is the first.
    #[inline(always)]
    pub(super) fn repeat_first_mask(&mut self) {
        if GATHER {
            return self.repeat([self.first_mask; UNROLL]);
        }
        let room = (self.len - V::LEN).saturating_sub(self.place);
        if let Some(blocks) = NonZeroUsize::new(room / (UNROLL * V::LEN)) {
            // SAFETY: The blocks end before the last vector of the row.
            unsafe {
                V::shuffle_blocks(
                    self.source.add(self.place),
                    self.dest.add(self.place),
                    blocks,
                    self.first_mask,
                )
            };
            self.place += blocks.get() * UNROLL * V::LEN;
        }
    }

    /// Writes the rest. Every step so far must have had room.
    #[inline(always)]
    pub(super) unsafe fn finish(mut self) {
        let (reach, last) = (Self::REACH, self.len - V::LEN);
        // The row ends with a record, so its last masks are those before the end of the period.
        let phase = self.pattern.period() - V::LEN;
        // SAFETY: The period is longer than `V::LEN + reach`. No vector begins after `last`, and
        // those that read `reach` ahead begin that much sooner. A part ends with the row.
        unsafe {
            if Self::PARTS {
                self.step_until(last);
                self.part(self.place, u64::MAX >> (self.place - last));
            } else if GATHER {
                let behind = V::load(self.source.add(last - reach));
                let tail = V::gather(
                    behind,
                    V::load(self.source.add(last)).shift_earlier(),
                    self.mask_at(phase),
                );
                let before_tail = self.inner(last - reach, self.mask_at(phase - reach));
                self.step_until(last - reach);
                before_tail.store(self.dest.add(last - reach));
                tail.store(self.dest.add(last));
            } else {
                let tail = self.inner(last, self.mask_at(phase));
                self.step_until(last);
                tail.store(self.dest.add(last));
            }
        }
    }

    /// The last steps: each vector that begins before `end`, which must be a vector and `REACH`
    /// before the end of the row.
    #[inline(always)]
    unsafe fn step_until(&mut self, end: usize) {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            while self.place < end {
                let mask = if MASKS == 1 {
                    [self.first_mask]
                } else {
                    self.masks.take()
                };
                self.step(mask);
            }
            if STREAM {
                V::fence();
            }
        }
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

    /// Writes the `bytes` of the aligned vector at `place`, which may begin before the row.
    #[inline(always)]
    unsafe fn part(&self, place: usize, bytes: u64) {
        // SAFETY: The caller vouches for those bytes.
        unsafe {
            let (source, dest) = (
                self.source.wrapping_add(place),
                self.dest.wrapping_add(place),
            );
            if bytes == u64::MAX {
                V::load(source).shuffle(self.first_mask).store(dest)
            } else {
                V::shuffle_part(source, dest, self.first_mask, bytes)
            }
        }
    }

    /// The mask of a vector that begins `phase` bytes into the period.
    #[inline(always)]
    unsafe fn mask_at(&self, phase: usize) -> V {
        // SAFETY: The caller keeps `phase` within the period.
        unsafe { Masks::<V>::new::<GATHER>(self.pattern, phase) }.current()
    }
}
