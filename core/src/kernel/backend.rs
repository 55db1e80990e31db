use super::Pattern;

/// The kernels of one family of CPUs, in order from the portable one to the best.
pub(super) trait Backend: Copy + PartialOrd {
    /// The largest record that is shuffled as a whole.
    const MAX_RECORD: usize = 768;

    /// The best kernel that this CPU supports.
    fn best() -> Self;

    /// [`Self::best`], unless finding it out would take a call.
    #[inline(always)]
    fn known() -> Option<Self> {
        Some(Self::best())
    }

    /// Whether its vectors have more than 16 bytes.
    #[inline(always)]
    fn is_wide(self) -> bool {
        false
    }

    /// Applies `pattern`, or returns `false` with nothing written.
    ///
    /// # Safety
    ///
    /// The CPU must support this kernel. `source` must be readable and `dest` writable for `len`
    /// bytes, and they must be equal or not overlap.
    unsafe fn shuffle(
        self,
        source: *const u8,
        dest: *mut u8,
        len: usize,
        pattern: &Pattern,
    ) -> bool;

    /// Calls `work` with this kernel's instructions switched on, where the target leaves them off.
    ///
    /// # Safety
    ///
    /// The CPU must support this kernel.
    #[inline(always)]
    unsafe fn vectorise<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
