//! Links only if nothing in it can panic: its panic handler calls a function that does not exist.
//!
//! It takes the address of every public function of the libraries, so each is compiled for all
//! possible arguments. It is never run. `.ci/hardening` builds it, and checks that no function is
//! left out.
#![no_std]
#![no_main]

/// Keeps each function in the program. It is followed by one `_` for each argument.
macro_rules! prove {
    ($($function:expr => ($($argument:tt),*);)+) => {$(
        core::hint::black_box($function as fn($($argument),*) -> _);
    )+};
}

mod byteflip_core;
mod outside;
mod wipeout;

#[cfg_attr(target_os = "none", unsafe(export_name = "_start"))]
#[cfg_attr(not(target_os = "none"), unsafe(export_name = "main"))]
extern "C" fn entry() {
    byteflip_core::all();
    wipeout::all();
}

#[cfg_attr(not(target_os = "none"), link(name = "c"))]
unsafe extern "C" {
    safe fn a_panic_is_reachable() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    a_panic_is_reachable()
}
