//! The kernel that runs on any CPU: masks and shifts on whole machine words.
//!
//! `cargo matrix bench` counts what these loops cost on small CPUs.

use super::{
    Span,
    small_cpu::{UNROLLS_LOOPS, moves_bytes},
};
use crate::scalar::swap_u32;

const WORD: usize = size_of::<usize>();

/// The bytes in one turn of a loop: a multiple of every width.
const BLOCK_LEN: usize = 48;

/// Reverses every `WIDTH` bytes of `span`.
#[inline]
pub(super) fn reverse<const WIDTH: usize, const COPY: bool>(span: Span<'_, COPY>) {
    // Anew, so that its alignment is a constant here even if this function is not inlined.
    let mut span = Span::<COPY>::new(span.source, span.dest);
    if WIDTH == 2 {
        reverse_pairs_by_word(&mut span);
    } else if WIDTH.is_power_of_two()
        && !moves_bytes(WIDTH, WIDTH)
        && let Some(aligned) = span.take_aligned(WIDTH.min(align_of::<u128>()), WIDTH)
    {
        return unrolled::<WIDTH, WIDTH, COPY>(aligned);
    }
    unrolled::<WIDTH, WIDTH, COPY>(span);
}

/// Takes as much of `span` as this CPU can load as words.
#[inline(always)]
fn reverse_pairs_by_word<const COPY: bool>(span: &mut Span<'_, COPY>) {
    if let head_len @ (2 | 4 | 6) = span.dest.as_ptr().addr().wrapping_neg() % WORD
        && let Some(head) = span.take(head_len)
    {
        head.reverse_each::<2>();
    }
    if let Some(words) = span.take_aligned(WORD, WORD) {
        unrolled::<2, WORD, COPY>(words);
    } else if !moves_bytes(WORD, 1)
        && let Some(words) = span.take_aligned(1, WORD)
    {
        unrolled::<2, WORD, COPY>(words);
    }
}

/// Reverses each two bytes of `word`.
#[inline(always)]
fn reverse_pairs(word: usize) -> usize {
    const LOW_BYTES: usize = usize::MAX / 0x0101;
    if cfg!(any(target_arch = "arm", target_arch = "mips")) {
        // The form in which the compiler finds `rev16` and `wsbh`.
        swap_u32(word as u32).rotate_right(16) as usize
    } else {
        ((word & LOW_BYTES) << 8) | ((word >> 8) & LOW_BYTES)
    }
}

/// Takes `STEP` bytes at a time: one value, or a word of pairs. A build for speed unrolls the
/// inner loop, and one for size keeps it.
#[inline(always)]
fn unrolled<const WIDTH: usize, const STEP: usize, const COPY: bool>(mut span: Span<'_, COPY>) {
    while !UNROLLS_LOOPS && let Some(block) = span.take(BLOCK_LEN) {
        steps::<WIDTH, STEP, COPY>(block);
    }
    steps::<WIDTH, STEP, COPY>(span);
}

#[inline(always)]
fn steps<const WIDTH: usize, const STEP: usize, const COPY: bool>(span: Span<'_, COPY>) {
    span.for_each::<[u8; STEP]>(
        #[inline(always)]
        |step| match STEP == WIDTH {
            true => step.reverse_one::<WIDTH>(),
            false => step.map(reverse_pairs),
        },
    );
}
