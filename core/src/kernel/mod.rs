//! The code that moves bytes in bulk, and the choice of it for this CPU.
#![allow(unsafe_code)]

use core::fmt;

mod backend;
mod cast;
mod pattern;
mod portable;
#[cfg_attr(
    not(all(target_arch = "x86_64", target_feature = "sse2")),
    allow(unused, reason = "some CPUs run few of its loops, or none")
)]
mod simd;
mod small_cpu;
mod span;

cfg_select! {
    // Kernels and bare-metal programs do not save vector registers, so they must not touch them.
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2", not(target_os = "none")) => {
        #[path = "x86.rs"]
        mod arch;
    }
    // NEON's lane order differs on big-endian Arm.
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        #[path = "neon.rs"]
        mod arch;
    }
    all(
        any(target_arch = "powerpc", target_arch = "powerpc64"),
        target_endian = "big",
        any(all(target_os = "linux", not(target_abi = "spe")), target_feature = "altivec")
    ) => {
        #[path = "altivec.rs"]
        mod arch;
    }
    _ => {
        #[path = "no_shuffle.rs"]
        mod arch;
    }
}

use arch::Instructions;
use backend::Backend;
pub(crate) use cast::{Unaligned, cast_mut, exact_count, unaligned};
pub(crate) use pattern::Pattern;
pub use span::Span;

const MAX_RECORD: usize = Instructions::MAX_RECORD;
pub(crate) const HAS_SHUFFLE: bool = MAX_RECORD != 0;

/// Matches a width that is known at run time, and evaluates `$moving` with it as a constant.
macro_rules! by_width {
    ([$($each:literal)+] $width:expr, $name:ident => $moving:expr, _ => $still:expr) => {
        match $width {
            $($each => {
                const $name: usize = $each;
                $moving
            })+
            _ => $still,
        }
    };
    ($width:expr, $name:ident => $moving:expr, _ => $still:expr) => {
        by_width!([2 3 4 6 8 16] $width, $name => $moving, _ => $still)
    };
}
pub(crate) use by_width;

/// Up to this many bytes, a plain loop is done before a kernel has been called.
const INLINE_LEN: usize = 64;

/// A way to move bytes that this CPU supports: the portable one, or a set of vector instructions.
///
/// Every call picks [`Kernel::best`] by itself. To test or time another, pass it to
/// [`Layout::with_kernel`](crate::Layout::with_kernel).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kernel(
    /// Made only after detection, which is what makes it sound to run.
    Instructions,
);

impl Kernel {
    /// The fastest kernel for this CPU.
    #[inline]
    pub fn best() -> Self {
        Self(Instructions::best())
    }

    /// Every kernel that this CPU supports, from the portable one to the best.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        let best = Instructions::best();
        Instructions::ALL
            .into_iter()
            .filter(move |backend| *backend <= best)
            .map(Self)
    }

    /// Calls `work`, and lets the compiler use this kernel's vector instructions in whatever is
    /// inlined into it. So a plain loop over decoded data can use them without `unsafe`.
    #[inline]
    pub fn vectorise<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: A `Kernel` holds only a back end that was detected.
        unsafe { self.0.vectorise(work) }
    }

    /// Whether its vectors have more than 16 bytes.
    #[inline]
    pub(crate) fn is_wide(self) -> bool {
        self.0.is_wide()
    }

    /// One of `portable`, `ssse3`, `avx2`, `avx512`, `avx512-vbmi`, `neon` and `altivec`.
    pub const fn name(self) -> &'static str {
        self.0.name()
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Kernel {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.name().format(f);
    }
}

/// Applies `pattern` to whole records with `kernel`, or with the best one. Returns `false`, with
/// nothing written, if that kernel has no shuffle for the job.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub(crate) fn try_shuffle<const COPY: bool>(
    kernel: Option<Kernel>,
    pattern: &Pattern,
    span: &mut Span<'_, COPY>,
) -> bool {
    #[inline(never)]
    fn shared<const COPY: bool>(
        kernel: Option<Kernel>,
        pattern: &Pattern,
        source: &[u8],
        dest: &mut [u8],
    ) -> bool {
        let kernel = kernel.unwrap_or_else(Kernel::best);
        shuffle::<COPY>(kernel, pattern, source, dest)
    }
    HAS_SHUFFLE && shared::<COPY>(kernel, pattern, span.source, span.dest)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn shuffle<const COPY: bool>(
    Kernel(backend): Kernel,
    pattern: &Pattern,
    source: &[u8],
    dest: &mut [u8],
) -> bool {
    let len = if COPY {
        dest.len().min(source.len())
    } else {
        dest.len()
    };
    let dest = dest.as_mut_ptr();
    let source = if COPY {
        source.as_ptr()
    } else {
        dest.cast_const()
    };
    // SAFETY: Both pointers cover `len` bytes, of one slice or of two that cannot overlap, and a
    // `Kernel` holds only a back end that was detected.
    unsafe { backend.shuffle(source, dest, len, pattern) }
}

/// Reverses every `width` bytes of `span`. A constant `width` leaves only its own code.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn reverse<const COPY: bool>(
    kernel: Option<Kernel>,
    width: usize,
    span: Span<'_, COPY>,
) {
    by_width!(width, WIDTH => reverse_values::<WIDTH, COPY>(kernel, span), _ => span.keep());
}

/// Reverses every `WIDTH` bytes of `span`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn reverse_values<const WIDTH: usize, const COPY: bool>(
    kernel: Option<Kernel>,
    span: Span<'_, COPY>,
) {
    if const { Pattern::new(WIDTH).is_none() } {
        portable::reverse::<WIDTH, COPY>(span);
    } else if span.len() <= INLINE_LEN {
        reverse_few::<WIDTH, COPY>(span);
    } else {
        reverse_many::<WIDTH, COPY>(kernel, span.source, span.dest);
    }
}

/// Compilers leave a scalar loop for the last seven 32-bit values, whose cost is mostly its branch.
/// Pairs halve that.
#[cfg_attr(not(debug_assertions), inline(always))]
fn reverse_few<const WIDTH: usize, const COPY: bool>(mut span: Span<'_, COPY>) {
    if WIDTH == 4 {
        for len in [32, 8] {
            while let Some(piece) = span.take(len) {
                piece.reverse_each::<WIDTH>();
            }
        }
    }
    span.reverse_each::<WIDTH>();
}

/// One per width, so that most of the choice of a loop is made at compile time. It only ever jumps
/// on, since saving registers for a call would cost a tenth of the time of 1 KiB.
#[inline(never)]
fn reverse_many<const WIDTH: usize, const COPY: bool>(
    kernel: Option<Kernel>,
    source: &[u8],
    dest: &mut [u8],
) {
    /// So that loads of masks do not straddle cache lines.
    #[repr(align(64))]
    struct Aligned(Option<Pattern>);

    #[cold]
    #[inline(never)]
    fn detect<const WIDTH: usize, const COPY: bool>(source: &[u8], dest: &mut [u8]) {
        reverse_many::<WIDTH, COPY>(Some(Kernel::best()), source, dest);
    }

    #[inline(never)]
    fn portable<const WIDTH: usize, const COPY: bool>(source: &[u8], dest: &mut [u8]) {
        portable::reverse::<WIDTH, COPY>(Span::new(source, dest));
    }

    let Some(kernel) = kernel.or_else(|| Instructions::known().map(Kernel)) else {
        return detect::<WIDTH, COPY>(source, dest);
    };
    match &const { &Aligned(Pattern::uniform(WIDTH)) }.0 {
        Some(pattern) if shuffle::<COPY>(kernel, pattern, source, dest) => {}
        _ => portable::<WIDTH, COPY>(source, dest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A kernel that always declined would leave every result right, and every other test passing.
    #[test]
    fn each_vector_kernel_takes_the_jobs_that_it_is_for() {
        #[repr(align(64))]
        struct Aligned([u8; 1024]);

        for kernel in Kernel::available() {
            let is_vector = kernel.name() != "portable";
            let gathers = is_vector && kernel.name() != "altivec";
            for (width, offset, len, expected) in [
                (16, 0, 960, is_vector),
                (8, 1, 960, gathers),
                (3, 0, 960, gathers),
                (16, 1, 16, gathers),
                (16, 1, 256, gathers),
            ] {
                let bytes = &mut Aligned([0; 1024]).0[offset..][..len];
                let taken = Pattern::uniform(width).is_some_and(|pattern| {
                    try_shuffle(Some(kernel), &pattern, &mut Span::in_place(bytes))
                });
                assert_eq!(taken, expected, "{kernel:?}, width {width}, {len} bytes");
            }
        }
    }
}
