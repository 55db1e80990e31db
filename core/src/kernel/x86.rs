//! SSSE3, AVX2 and AVX-512, chosen at run time.
#![expect(
    unsafe_op_in_unsafe_fn,
    reason = "each method is the instruction whose conditions `Vector` states"
)]

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering};

use super::{
    Backend, Pattern,
    simd::{Lane, Vector, apply, apply_short, enter_with, run_short},
};

/// Each needs the features of all those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Instructions {
    Portable,
    Ssse3,
    Avx2,
    Avx512,
    Avx512Vbmi,
}

impl Instructions {
    pub(super) const ALL: [Self; 5] = [
        Self::Portable,
        Self::Ssse3,
        Self::Avx2,
        Self::Avx512,
        Self::Avx512Vbmi,
    ];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Ssse3 => "ssse3",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Avx512Vbmi => "avx512-vbmi",
        }
    }
}

/// The best back end's index in [`Instructions::ALL`], once it is known.
static BEST: AtomicU8 = AtomicU8::new(u8::MAX);

#[cold]
fn detect() -> Instructions {
    cpufeatures::new!(ssse3, "ssse3");
    cpufeatures::new!(avx2, "avx2");
    cpufeatures::new!(avx512, "avx512f", "avx512bw");
    cpufeatures::new!(vbmi, "avx512vbmi");
    let best = match (ssse3::get(), avx2::get(), avx512::get(), vbmi::get()) {
        (true, true, true, true) => Instructions::Avx512Vbmi,
        (true, true, true, false) => Instructions::Avx512,
        (true, true, false, _) => Instructions::Avx2,
        (true, false, ..) => Instructions::Ssse3,
        (false, ..) => Instructions::Portable,
    };
    BEST.store(best as u8, Ordering::Relaxed);
    best
}

impl Backend for Instructions {
    #[inline]
    fn best() -> Self {
        Self::known().unwrap_or_else(detect)
    }

    #[inline]
    fn known() -> Option<Self> {
        Some(match BEST.load(Ordering::Relaxed) {
            0 => Self::Portable,
            1 => Self::Ssse3,
            2 => Self::Avx2,
            3 => Self::Avx512,
            4 => Self::Avx512Vbmi,
            _ => return None,
        })
    }

    #[inline(always)]
    fn is_wide(self) -> bool {
        self >= Self::Avx2
    }

    #[inline(always)]
    unsafe fn shuffle(
        self,
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    ) -> bool {
        // A job that is too short for one kind of vector falls to the next.
        (self == Self::Avx512Vbmi && apply::<Avx512<true>>(source, dest, len, pattern))
            || (self == Self::Avx512 && apply::<Avx512<false>>(source, dest, len, pattern))
            || (self >= Self::Avx2 && apply::<__m256i>(source, dest, len, pattern))
            || (self >= Self::Ssse3
                && (apply::<__m128i>(source, dest, len, pattern)
                    || apply_short::<__m128i>(source, dest, len, pattern)))
    }

    #[inline]
    unsafe fn vectorise<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
        fn with_vbmi<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        match self {
            Self::Avx512Vbmi => with_vbmi(work),
            Self::Avx512 | Self::Avx2 => with_avx2(work),
            Self::Ssse3 | Self::Portable => work(),
        }
    }
}

// `pshufb` gives zero where an index has its top bit set. Added to a gather's mask, these keep the
// low four bits, and set the top one for the bytes that come from the other vector.
const ONLY_BEHIND: i8 = 0x70;
const ONLY_AHEAD: i8 = -0x10;

impl Vector for __m128i {
    const LEN: usize = 16;

    enter_with!("ssse3");

    #[inline(always)]
    unsafe fn load(source: *const u8) -> Self {
        _mm_loadu_si128(source.cast())
    }
    #[inline(always)]
    unsafe fn store(self, dest: *mut u8) {
        _mm_storeu_si128(dest.cast(), self);
    }
    #[inline(always)]
    unsafe fn stream(self, dest: *mut u8) {
        _mm_stream_si128(dest.cast(), self);
    }
    #[inline(always)]
    unsafe fn fence() {
        _mm_sfence();
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm_add_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn shuffle(self, mask: Self) -> Self {
        _mm_shuffle_epi8(self, mask)
    }
    #[inline(always)]
    unsafe fn gather(behind: Self, ahead: Self, mask: Self) -> Self {
        _mm_or_si128(
            behind.shuffle(mask.add(_mm_set1_epi8(ONLY_BEHIND))),
            ahead.shuffle(mask.add(_mm_set1_epi8(ONLY_AHEAD))),
        )
    }
    #[inline(always)]
    unsafe fn shift_later(self) -> Self {
        _mm_slli_si128::<8>(self)
    }
    #[inline(always)]
    unsafe fn shift_earlier(self) -> Self {
        _mm_srli_si128::<8>(self)
    }
}

impl Lane for __m128i {
    #[target_feature(enable = "ssse3")]
    unsafe fn enter_short(source: *const u8, dest: *mut u8, len: usize, pattern: &Pattern) {
        run_short::<Self>(source, dest, len, pattern);
    }
    #[inline(always)]
    unsafe fn pick(self, mask: Self) -> Self {
        self.shuffle(_mm_adds_epu8(mask, _mm_set1_epi8(ONLY_BEHIND)))
    }
    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        _mm_or_si128(self, other)
    }
}

impl Vector for __m256i {
    const LEN: usize = 32;

    enter_with!("avx2");

    #[inline(always)]
    unsafe fn load(source: *const u8) -> Self {
        _mm256_loadu_si256(source.cast())
    }
    #[inline(always)]
    unsafe fn store(self, dest: *mut u8) {
        _mm256_storeu_si256(dest.cast(), self);
    }
    #[inline(always)]
    unsafe fn stream(self, dest: *mut u8) {
        _mm256_stream_si256(dest.cast(), self);
    }
    #[inline(always)]
    unsafe fn fence() {
        _mm_sfence();
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        _mm256_add_epi8(self, other)
    }
    #[inline(always)]
    unsafe fn shuffle(self, mask: Self) -> Self {
        _mm256_shuffle_epi8(self, mask)
    }
    #[inline(always)]
    unsafe fn gather(behind: Self, ahead: Self, mask: Self) -> Self {
        _mm256_or_si256(
            behind.shuffle(mask.add(_mm256_set1_epi8(ONLY_BEHIND))),
            ahead.shuffle(mask.add(_mm256_set1_epi8(ONLY_AHEAD))),
        )
    }
    #[inline(always)]
    unsafe fn slide_back(self, previous: Self) -> Self {
        _mm256_permute2x128_si256::<0x21>(previous, self)
    }
    #[inline(always)]
    unsafe fn shift_later(self) -> Self {
        _mm256_permute4x64_epi64::<0b10_01_00_00>(self)
    }
    #[inline(always)]
    unsafe fn shift_earlier(self) -> Self {
        _mm256_permute4x64_epi64::<0b11_11_10_01>(self)
    }
}

/// With `VBMI`, one instruction gathers from anywhere in two vectors.
#[derive(Clone, Copy)]
struct Avx512<const VBMI: bool>(__m512i);

impl<const VBMI: bool> Vector for Avx512<VBMI> {
    const LEN: usize = 64;
    const REACH: usize = if VBMI { 32 } else { 8 };
    const HAS_PARTS: bool = true;

    unsafe fn enter<const GATHER: bool, const MASKS: usize, const STREAM: bool>(
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    ) {
        if VBMI && GATHER {
            Avx512::<true>::enter::<GATHER, MASKS, STREAM>(source, dest, len, pattern);
        } else {
            Avx512::<false>::enter::<GATHER, MASKS, STREAM>(source, dest, len, pattern);
        }
    }

    #[inline(always)]
    unsafe fn load(source: *const u8) -> Self {
        Self(_mm512_loadu_si512(source.cast()))
    }
    #[inline(always)]
    unsafe fn load_ahead(source: *const u8) -> Self {
        if VBMI {
            Self(load_halves(source))
        } else {
            Self::load(source)
        }
    }
    #[inline(always)]
    unsafe fn store(self, dest: *mut u8) {
        _mm512_storeu_si512(dest.cast(), self.0);
    }
    #[inline(always)]
    unsafe fn stream(self, dest: *mut u8) {
        _mm512_stream_si512(dest.cast(), self.0);
    }
    #[inline(always)]
    unsafe fn fence() {
        _mm_sfence();
    }
    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        Self(_mm512_add_epi8(self.0, other.0))
    }
    #[inline(always)]
    unsafe fn shuffle(self, mask: Self) -> Self {
        Self(_mm512_shuffle_epi8(self.0, mask.0))
    }
    #[inline(always)]
    unsafe fn shuffle_part(source: *const u8, dest: *mut u8, mask: Self, bytes: u64) {
        let part = Self(_mm512_maskz_loadu_epi8(bytes, source.cast()));
        _mm512_mask_storeu_epi8(dest.cast(), bytes, part.shuffle(mask).0);
    }
    #[inline(always)]
    unsafe fn gather(behind: Self, ahead: Self, mask: Self) -> Self {
        Self(if VBMI {
            _mm512_permutex2var_epi8(behind.0, mask.0, ahead.0)
        } else {
            _mm512_or_si512(
                behind
                    .shuffle(mask.add(Self(_mm512_set1_epi8(ONLY_BEHIND))))
                    .0,
                ahead
                    .shuffle(mask.add(Self(_mm512_set1_epi8(ONLY_AHEAD))))
                    .0,
            )
        })
    }
    #[inline(always)]
    unsafe fn slide_back(self, previous: Self) -> Self {
        if VBMI {
            previous
        } else {
            Self(_mm512_alignr_epi64::<6>(self.0, previous.0))
        }
    }
    #[inline(always)]
    unsafe fn shift_later(self) -> Self {
        Self(if VBMI {
            _mm512_alignr_epi64::<4>(self.0, self.0)
        } else {
            _mm512_alignr_epi64::<7>(self.0, self.0)
        })
    }
    #[inline(always)]
    unsafe fn shift_earlier(self) -> Self {
        Self(if VBMI {
            _mm512_alignr_epi64::<4>(self.0, self.0)
        } else {
            _mm512_alignr_epi64::<1>(self.0, self.0)
        })
    }
}

impl Avx512<false> {
    enter_with!("avx512f,avx512bw");
}

impl Avx512<true> {
    enter_with!("avx512f,avx512bw,avx512vbmi");
}

/// Two loads that each stay within a cache line are quicker than one that straddles two. It is
/// assembly because the compiler would join them.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn load_halves(source: *const u8) -> __m512i {
    let mut vector = _mm512_castsi256_si512(__m256i::load(source));
    core::arch::asm!(
        "vinserti64x4 {vector}, {vector}, [{source} + 32], 1",
        vector = inout(zmm_reg) vector,
        source = in(reg) source,
        options(pure, readonly, nostack, preserves_flags),
    );
    vector
}
