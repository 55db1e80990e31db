const PAGE: usize = 4096;

/// Bytes that have been written to, so that no page fault is timed.
pub struct Memory(Vec<u8>);

impl Memory {
    /// Room for `len` bytes at any offset within a page.
    pub fn new(len: usize) -> Self {
        Self(
            (0..len + 2 * PAGE)
                .map(|index| (index % 251) as u8)
                .collect(),
        )
    }

    /// `len` bytes that begin `offset` bytes into a page.
    pub fn at(&mut self, offset: usize, len: usize) -> &mut [u8] {
        let start = self.0.as_ptr().align_offset(PAGE) + offset;
        &mut self.0[start..][..len]
    }
}
