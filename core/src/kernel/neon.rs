//! NEON, which the target guarantees.
#![expect(
    unsafe_op_in_unsafe_fn,
    reason = "each method is the instruction whose conditions `Vector` states"
)]

use core::arch::aarch64::*;

use super::{
    Backend, Pattern,
    simd::{Lane, Vector, apply, apply_short, enter_with, run_short},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Instructions {
    Portable,
    Neon,
}

impl Instructions {
    pub(super) const ALL: [Self; 2] = [Self::Portable, Self::Neon];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
        }
    }
}

impl Backend for Instructions {
    #[inline]
    fn best() -> Self {
        Self::Neon
    }

    #[inline(always)]
    unsafe fn shuffle(
        self,
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    ) -> bool {
        self == Self::Neon
            && (apply::<uint8x16_t>(source, dest, len, pattern)
                || apply_short::<uint8x16_t>(source, dest, len, pattern))
    }
}

impl Lane for uint8x16_t {
    unsafe fn enter_short(source: *const u8, dest: *mut u8, len: usize, pattern: &Pattern) {
        run_short::<Self>(source, dest, len, pattern);
    }
    #[inline(always)]
    unsafe fn pick(self, mask: Self) -> Self {
        self.shuffle(mask)
    }
    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        vorrq_u8(self, other)
    }
}

impl Vector for uint8x16_t {
    const LEN: usize = 16;

    enter_with!("neon");

    #[inline(always)]
    unsafe fn load(source: *const u8) -> Self {
        vld1q_u8(source)
    }
    #[inline(always)]
    unsafe fn store(self, dest: *mut u8) {
        vst1q_u8(dest, self);
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        vaddq_u8(self, other)
    }
    #[inline(always)]
    unsafe fn shuffle(self, mask: Self) -> Self {
        vqtbl1q_u8(self, mask)
    }
    #[inline(always)]
    unsafe fn gather(behind: Self, ahead: Self, mask: Self) -> Self {
        vqtbl2q_u8(uint8x16x2_t(behind, ahead), mask)
    }
    #[inline(always)]
    unsafe fn shift_later(self) -> Self {
        vextq_u8::<8>(self, self)
    }
    #[inline(always)]
    unsafe fn shift_earlier(self) -> Self {
        vextq_u8::<8>(self, self)
    }
}
