//! CPUs without a byte shuffle, or that may not use theirs.

use super::Pattern;

pub(super) const MAX_RECORD: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) struct Backend;

impl Backend {
    pub(super) const ALL: [Self; 1] = [Self];

    pub(super) const fn name(self) -> &'static str {
        "portable"
    }
}

#[inline]
pub(super) fn best() -> Backend {
    Backend
}

/// The compiler already uses all that it can.
#[inline(always)]
pub(super) unsafe fn vectorise<R>(_: Backend, work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(always)]
pub(super) unsafe fn shuffle(_: *const u8, _: *mut u8, _: usize, _: &Pattern, _: Backend) -> bool {
    false
}
