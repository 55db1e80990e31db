//! AltiVec on big-endian PowerPC: detected on Linux, and elsewhere used if the target promises it.
//!
//! Stable Rust can name AltiVec's instructions but cannot keep a value in its registers. So a
//! vector lives in memory, and only the loop with a single mask, which one block of assembly can
//! carry, is worth running.
#![expect(
    unsafe_op_in_unsafe_fn,
    reason = "each method is the instruction whose conditions `Vector` states"
)]

use core::{arch::asm, num::NonZeroUsize};

use super::{
    Backend, Pattern,
    pattern::LANE,
    simd::{Vector, fits_lanes, run},
};

/// Below this, the vectors at the edges cost more than the body saves.
const MIN_LEN: usize = 192;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Instructions {
    Portable,
    AltiVec,
}

impl Instructions {
    pub(super) const ALL: [Self; 2] = [Self::Portable, Self::AltiVec];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::AltiVec => "altivec",
        }
    }
}

impl Backend for Instructions {
    const MAX_RECORD: usize = LANE;

    /// Rust's 64-bit Linux targets claim AltiVec even for CPUs that lack it, so there the kernel's
    /// word is taken.
    #[cfg(target_os = "linux")]
    #[inline]
    fn best() -> Self {
        use core::ffi::c_ulong;
        const AT_HWCAP: c_ulong = 16;
        const PPC_FEATURE_HAS_ALTIVEC: c_ulong = 0x1000_0000;
        unsafe extern "C" {
            safe fn getauxval(kind: c_ulong) -> c_ulong;
        }
        if getauxval(AT_HWCAP) & PPC_FEATURE_HAS_ALTIVEC != 0 {
            Self::AltiVec
        } else {
            Self::Portable
        }
    }

    #[cfg(not(target_os = "linux"))]
    #[inline]
    fn best() -> Self {
        Self::AltiVec
    }

    #[inline(always)]
    unsafe fn shuffle(
        self,
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    ) -> bool {
        let suits =
            self == Self::AltiVec && len >= MIN_LEN && fits_lanes::<AltiVec>(dest, len, pattern);
        if suits {
            AltiVec::enter::<false, 1, false>(source, dest, len, pattern);
        }
        suits
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct AltiVec([u8; 16]);

/// The result of one instruction on three vectors, which it finds in registers 0, 1 and 2.
macro_rules! through_registers {
    ($instruction:literal, $a:expr, $b:expr, $c:expr) => {{
        let mut result = $a;
        asm!(
            "lvx 0, 0, {a}", "lvx 1, 0, {b}", "lvx 2, 0, {c}", $instruction, "stvx 0, 0, {a}",
            a = in(reg) &raw mut result, b = in(reg) &raw const $b, c = in(reg) &raw const $c,
            out("v0") _, out("v1") _, out("v2") _,
            options(nostack, preserves_flags),
        );
        result
    }};
}

impl Vector for AltiVec {
    const LEN: usize = 16;

    #[inline(never)]
    unsafe fn enter<const GATHER: bool, const MASKS: usize, const STREAM: bool>(
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    ) {
        run::<Self, GATHER, MASKS, STREAM>(source, dest, len, pattern);
    }

    #[inline(always)]
    unsafe fn load(source: *const u8) -> Self {
        Self(source.cast::<[u8; 16]>().read())
    }
    #[inline(always)]
    unsafe fn store(self, dest: *mut u8) {
        dest.cast::<[u8; 16]>().write(self.0);
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        through_registers!("vaddubm 0, 0, 1", self, other, other)
    }
    #[inline(always)]
    unsafe fn shuffle(self, mask: Self) -> Self {
        through_registers!("vperm 0, 0, 0, 1", self, mask, mask)
    }
    #[inline(always)]
    unsafe fn gather(behind: Self, ahead: Self, mask: Self) -> Self {
        through_registers!("vperm 0, 0, 1, 2", behind, ahead, mask)
    }
    #[inline(always)]
    unsafe fn shift_later(self) -> Self {
        through_registers!("vsldoi 0, 0, 0, 8", self, self, self)
    }
    #[inline(always)]
    unsafe fn shift_earlier(self) -> Self {
        self.shift_later()
    }

    /// `lvx` loads the aligned vector around an address, so five of them cover four vectors at any
    /// alignment, and each holds at least one byte of the source. Adding the source's misalignment
    /// to the mask lets one `vperm` both align and shuffle.
    #[inline(always)]
    unsafe fn shuffle_blocks(source: *const u8, dest: *mut u8, blocks: NonZeroUsize, mask: Self) {
        asm!(
            "lvx 5, 0, {mask}",
            "lvsl 6, 0, {source}",
            "vperm 5, 6, 6, 5",
            "mtctr {blocks}",
            "2:",
            "lvx 0, 0, {source}",
            "lvx 1, {at_16}, {source}",
            "lvx 2, {at_32}, {source}",
            "lvx 3, {at_48}, {source}",
            "lvx 4, {at_63}, {source}",
            "vperm 0, 0, 1, 5",
            "vperm 1, 1, 2, 5",
            "vperm 2, 2, 3, 5",
            "vperm 3, 3, 4, 5",
            "stvx 0, 0, {dest}",
            "stvx 1, {at_16}, {dest}",
            "stvx 2, {at_32}, {dest}",
            "stvx 3, {at_48}, {dest}",
            "addi {source}, {source}, 64",
            "addi {dest}, {dest}, 64",
            "bdnz 2b",
            mask = in(reg) &raw const mask, blocks = in(reg) blocks.get(),
            source = inout(reg_nonzero) source => _, dest = inout(reg_nonzero) dest => _,
            at_16 = in(reg_nonzero) 16_usize, at_32 = in(reg_nonzero) 32_usize,
            at_48 = in(reg_nonzero) 48_usize, at_63 = in(reg_nonzero) 63_usize,
            out("v0") _, out("v1") _, out("v2") _, out("v3") _, out("v4") _, out("v5") _, out("v6") _,
            out("ctr") _,
            options(nostack, preserves_flags),
        );
    }
}
