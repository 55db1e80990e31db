// For its critical section.
use cortex_m as _;

#[cortex_m_rt::entry]
fn reset() -> ! {
    // SAFETY: This is the reset handler.
    unsafe { crate::start() }
}

#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    crate::fault()
}
