//! The obvious way to swap, which shares nothing with the library.

/// Reverses each value in `bytes`, whose widths are `widths` over and over.
pub fn swapped(widths: &[usize], bytes: &[u8]) -> Vec<u8> {
    let mut result = bytes.to_vec();
    let mut start = 0;
    for width in widths.iter().cycle() {
        let Some(value) = result.get_mut(start..start + width) else {
            break;
        };
        value.reverse();
        start += width;
    }
    result
}

/// Bytes that differ from all their near neighbours, so that no wrong move goes unseen.
pub fn distinct_bytes(len: usize) -> Vec<u8> {
    (0..len).map(|index| (index % 251) as u8).collect()
}

/// The widths of `count` values of `width` bytes, for each pair in turn.
pub fn runs(runs: &[(usize, usize)]) -> Vec<usize> {
    runs.iter()
        .flat_map(|&(width, count)| std::iter::repeat_n(width, count))
        .collect()
}
