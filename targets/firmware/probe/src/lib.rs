//! Sends a transcript, and any panic, to the host through defmt.

#![no_std]

use core::{fmt, panic::PanicInfo};

use byteflip_conformance::Run;
use defmt::Display2Format;
use defmt_semihosting as _;

/// The exit status after a panic, as on a host. The harness knows it.
const PANIC: i32 = 101;

/// Sends all that `work` does with the run, and then the end marker.
pub fn report(scratch: &mut [u8], work: impl FnOnce(&mut Run)) {
    let mut print = |line: fmt::Arguments| defmt::println!("{}", Display2Format(&line));
    let mut run = Run::start(&mut print, scratch);
    work(&mut run);
    run.finish();
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    defmt::println!("{}", Display2Format(info));
    semihosting::process::exit(PANIC)
}
