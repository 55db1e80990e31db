use core::mem::MaybeUninit;

use super::{
    Pattern,
    pattern::LANE,
    vector::{UNROLL, Vector},
};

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
            let (first, repeat) = if GATHER { (V::REACH, 2 * V::REACH) } else { (0, LANE) };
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
        Self { deltas: pattern.deltas(), period: pattern.period(), phase, identity }
    }

    /// The mask of the next vector.
    #[inline(always)]
    pub(super) fn current(&self) -> V {
        self.mask(self.load(0))
    }

    /// The masks of the next `UNROLL` vectors, which are then passed.
    #[inline(always)]
    pub(super) fn next_block(&mut self) -> [V; UNROLL] {
        let block = [self.mask(self.load(0)), self.mask(self.load(1)), self.mask(self.load(2)), self.mask(self.load(3))];
        self.advance(UNROLL);
        block
    }

    /// Copies the deltas to `cycle`, if `len` bytes will use each often enough to repay that. Loads
    /// from the pattern straddle cache lines; those from the copy do not.
    ///
    /// # Safety
    ///
    /// `cycle` must outlive `self`, and `record_size` must be the pattern's.
    #[inline(always)]
    pub(super) unsafe fn align(&mut self, cycle: &mut Cycle, record_size: usize, len: usize) {
        // Records and vectors line up again after their least common multiple.
        let mut vectors = record_size >> record_size.trailing_zeros().min(V::LEN.trailing_zeros());
        if vectors < UNROLL {
            vectors *= UNROLL;
        }
        let cycle_len = (vectors + UNROLL) * V::LEN;
        if cycle_len > size_of::<Cycle>() || cycle_len * 4 > len {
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
        *self = Self { deltas: copy, period: vectors * V::LEN, phase: 0, identity: self.identity };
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
        unsafe { V::load(self.deltas.wrapping_add(self.phase + vector % UNROLL * V::LEN)) }
    }

    #[inline(always)]
    fn mask(&self, deltas: V) -> V {
        // SAFETY: `self` exists only on a CPU that supports `V`.
        unsafe { deltas.add(self.identity) }
    }
}
