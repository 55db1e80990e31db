//! CPUs without a byte shuffle, or that may not use theirs.

use super::{Backend, Pattern};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) struct Instructions;

impl Instructions {
    pub(super) const ALL: [Self; 1] = [Self];

    pub(super) const fn name(self) -> &'static str {
        "portable"
    }
}

impl Backend for Instructions {
    const MAX_RECORD: usize = 0;

    #[inline]
    fn best() -> Self {
        Self
    }

    #[inline(always)]
    unsafe fn shuffle(self, _: *const u8, _: *mut u8, _: usize, _: &Pattern) -> bool {
        false
    }
}
