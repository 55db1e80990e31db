use core::mem::MaybeUninit;

use super::Vector;
use crate::kernel::pattern::{LANE, Pattern};

/// Vectors in one step of a loop that loads its masks.
pub(super) const UNROLL: usize = 4;

/// Room for one cycle of deltas at aligned addresses. With the rest of the frame it stays within a
/// page, so that the stack needs no probing.
#[repr(align(64))]
pub(super) struct Cycle(MaybeUninit<[u8; 3584]>);

impl Cycle {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(MaybeUninit::uninit())
    }
}

/// The shuffle mask of each vector in turn: its bytes' deltas, added to their own places.
#[derive(Clone, Copy)]
pub(super) struct Masks<V> {
    /// Readable for `period` bytes and `UNROLL` vectors more.
    deltas: *const u8,
    /// At least `UNROLL` vectors.
    period: usize,
    /// Where the next vector begins. Less than `period`.
    phase: usize,
    /// The mask that leaves every byte where it is.
    identity: V,
}

impl<V: Vector> Masks<V> {
    /// The masks from `phase` bytes into a row of records: for [`Vector::gather`] with `GATHER`,
    /// and for [`Vector::shuffle`] without.
    ///
    /// # Safety
    ///
    /// The CPU must support `V`, `phase` must be less than the period, and `pattern` must outlive
    /// the result.
    #[inline(always)]
    pub(super) unsafe fn new<const GATHER: bool>(pattern: &Pattern, phase: usize) -> Self {
        let places = const {
            let (first, repeat) = if GATHER {
                (V::REACH, 2 * V::REACH)
            } else {
                (0, LANE)
            };
            let mut places = [0; 64];
            let mut index = 0;
            while index < places.len() {
                places[index] = (first + index % repeat) as u8;
                index += 1;
            }
            places
        };
        // SAFETY: No vector is longer than 64 bytes.
        let identity = unsafe { V::load(places.as_ptr()) };
        Self {
            deltas: pattern.deltas(),
            period: pattern.period(),
            phase,
            identity,
        }
    }

    /// The mask of the next vector.
    #[inline(always)]
    pub(super) fn current(&self) -> V {
        self.mask(self.load(0))
    }

    /// The masks of the next `N` vectors, which are then passed.
    #[inline(always)]
    pub(super) fn take<const N: usize>(&mut self) -> [V; N] {
        let mut masks = [self.identity; N];
        for block in masks.chunks_mut(UNROLL) {
            for (index, mask) in block.iter_mut().enumerate() {
                *mask = self.mask(self.load(index));
            }
            self.advance(block.len());
        }
        masks
    }

    /// Copies a cycle of that many `vectors` to `cycle`, if `len` bytes will use each often enough to repay that. Loads
    /// from the pattern straddle cache lines; those from the copy do not.
    ///
    /// # Safety
    ///
    /// `cycle` must outlive `self`.
    #[inline(always)]
    pub(super) unsafe fn align(&mut self, cycle: &mut Cycle, vectors: usize, len: usize) {
        let cycle_len = (vectors + UNROLL) * V::LEN;
        if vectors < UNROLL || cycle_len > size_of::<Cycle>() || cycle_len * 4 > len {
            return;
        }
        let copy = cycle.0.as_mut_ptr().cast::<u8>();
        let mut offset = 0;
        while offset < cycle_len {
            // SAFETY: The vector ends within `cycle_len`, which fits `cycle`.
            unsafe { self.load(0).store(copy.wrapping_add(offset)) };
            self.advance(1);
            offset += V::LEN;
        }
        *self = Self {
            deltas: copy,
            period: vectors * V::LEN,
            phase: 0,
            identity: self.identity,
        };
    }

    #[inline(always)]
    fn advance(&mut self, vectors: usize) {
        self.phase += vectors.min(UNROLL) * V::LEN;
        if self.phase >= self.period {
            self.phase -= self.period;
        }
    }

    #[inline(always)]
    fn load(&self, vector: usize) -> V {
        // SAFETY: It is one of the `UNROLL` vectors after a phase within the period.
        unsafe {
            V::load(
                self.deltas
                    .wrapping_add(self.phase + vector % UNROLL * V::LEN),
            )
        }
    }

    #[inline(always)]
    fn mask(&self, deltas: V) -> V {
        // SAFETY: `self` exists only on a CPU that supports `V`.
        unsafe { deltas.add(self.identity) }
    }
}
