//! The critical section of a board that has one core and never enables an interrupt.

struct NoInterrupts;

critical_section::set_impl!(NoInterrupts);

// SAFETY: Nothing can run between `acquire` and `release` but the code that called them.
unsafe impl critical_section::Impl for NoInterrupts {
    unsafe fn acquire() {}

    unsafe fn release((): ()) {}
}
