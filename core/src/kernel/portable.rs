//! The kernel that runs on any CPU: masks and shifts on whole machine words.

use super::Span;

const WORD: usize = size_of::<usize>();

/// Reverses every `WIDTH` bytes of `span`.
#[inline]
pub(super) fn reverse<const WIDTH: usize, const COPY: bool>(mut span: Span<'_, COPY>) {
    // Only a word of several values saves work, and only if its aligned address begins a value.
    let head_len = span.dest.as_ptr().addr().wrapping_neg() % WORD;
    if WIDTH < WORD
        && WORD.is_multiple_of(WIDTH)
        && head_len.is_multiple_of(WIDTH)
        && let Some(head) = span.take(head_len)
    {
        head.reverse_each::<WIDTH>();
        while let Some(word) = span.take(WORD) {
            word.map(|bytes| reverse_in_word::<WIDTH>(usize::from_ne_bytes(bytes)).to_ne_bytes());
        }
    }
    span.reverse_each::<WIDTH>();
}

/// Reverses each value of two or four bytes in `word`.
#[inline(always)]
fn reverse_in_word<const WIDTH: usize>(word: usize) -> usize {
    let exchange =
        |word: usize, bits: u32, mask: usize| ((word & mask) << bits) | ((word >> bits) & mask);
    let pairs = exchange(word, 8, 0x00FF_00FF_00FF_00FF_u64 as usize);
    if WIDTH == 2 {
        pairs
    } else {
        exchange(pairs, WIDTH as u32 * 4, 0x0000_FFFF_0000_FFFF_u64 as usize)
    }
}
