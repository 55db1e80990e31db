use core::num::NonZeroUsize;

use super::masks::UNROLL;
use crate::kernel::pattern::{LANE, Pattern};

/// A vector register, and the few things that the shuffle algorithm asks of it.
///
/// # Safety
///
/// Every method needs the type's CPU features. A pointer must be valid for `LEN` bytes, and need
/// not be aligned unless the method says so.
pub(in crate::kernel) trait Vector: Copy {
    /// Bytes in the vector: 16, 32 or 64.
    const LEN: usize;

    /// How far past its own bytes [`Self::gather`] sees: half a lane, or half the vector where the
    /// CPU can permute across lanes.
    const REACH: usize = LANE / 2;

    /// Whether there is a [`Self::shuffle_part`]. `LEN` must then be 64.
    const HAS_PARTS: bool = false;

    /// Runs [`run`](super::run) with the CPU features switched on.
    unsafe fn enter<const GATHER: bool, const MASKS: usize, const STREAM: bool>(
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    );

    unsafe fn load(source: *const u8) -> Self;

    /// [`Self::load`] for a `source` that is likely to be `REACH` past an aligned address.
    #[inline(always)]
    unsafe fn load_ahead(source: *const u8) -> Self {
        // SAFETY: The same promises.
        unsafe { Self::load(source) }
    }

    unsafe fn store(self, dest: *mut u8);

    /// Stores past the cache, to an aligned `dest`. [`Self::fence`] must follow before those bytes
    /// are touched again.
    #[inline(always)]
    unsafe fn stream(self, dest: *mut u8) {
        // SAFETY: The caller's promises cover those of `store`.
        unsafe { self.store(dest) }
    }

    #[inline(always)]
    unsafe fn fence() {}

    /// Adds byte by byte, wrapping.
    unsafe fn add(self, other: Self) -> Self;

    /// Each byte of `mask` picks one from the same lane of `self`.
    unsafe fn shuffle(self, mask: Self) -> Self;

    /// Shuffles that many `blocks` of `UNROLL` vectors with one `mask`, to the aligned `dest`.
    #[inline(always)]
    #[expect(
        clippy::multiple_unsafe_ops_per_block,
        reason = "one proof covers them"
    )]
    unsafe fn shuffle_blocks(source: *const u8, dest: *mut u8, blocks: NonZeroUsize, mask: Self) {
        for block in 0..blocks.get() {
            for index in 0..UNROLL {
                let place = (block * UNROLL + index) * Self::LEN;
                // SAFETY: The caller vouches for all the blocks.
                unsafe {
                    Self::load(source.add(place))
                        .shuffle(mask)
                        .store(dest.add(place))
                };
            }
        }
    }

    /// Shuffles the vector at `source` to `dest`, touching in both only the `bytes` whose bits are set.
    #[inline(always)]
    unsafe fn shuffle_part(_source: *const u8, _dest: *mut u8, _mask: Self, _bytes: u64) {}

    /// Each byte of `mask` picks one from `2 * REACH` bytes of `behind` followed by as many of
    /// `ahead`, from the same place in both.
    unsafe fn gather(behind: Self, ahead: Self, mask: Self) -> Self;

    /// The load that begins `2 * REACH` bytes before `self`, given the one that ends at `self`.
    #[inline(always)]
    unsafe fn slide_back(self, previous: Self) -> Self {
        const { assert!(2 * Self::REACH == Self::LEN) };
        previous
    }

    /// Moves the bytes `REACH` places later. What comes in is unspecified.
    unsafe fn shift_later(self) -> Self;

    /// Moves the bytes `REACH` places earlier. What comes in is unspecified.
    unsafe fn shift_earlier(self) -> Self;
}

/// Implements [`Vector::enter`] with the given CPU features.
macro_rules! enter_with {
    ($features:literal) => {
        #[target_feature(enable = $features)]
        unsafe fn enter<const GATHER: bool, const MASKS: usize, const STREAM: bool>(
            source: *const u8,
            dest: *mut u8,
            len: usize,
            pattern: &Pattern,
        ) {
            // SAFETY: The caller's promises are those of `run`.
            unsafe { super::simd::run::<Self, GATHER, MASKS, STREAM>(source, dest, len, pattern) }
        }
    };
}
pub(in crate::kernel) use enter_with;
