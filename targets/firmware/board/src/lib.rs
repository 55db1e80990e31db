//! Start-up for each emulated board: a stack, the spare RAM, and an exit status for QEMU.
//!
//! A program names its main function with [`entry!`], and links with `-Tboard.x`.

#![no_std]
#![cfg_attr(target_arch = "mips", feature(asm_experimental_arch))]
#![allow(unsafe_code)]

use core::slice;

use embedded_alloc::LlffHeap;
use semihosting::process::exit;

#[cfg(target_arch = "arm")]
mod cortex_m;
#[cfg(target_arch = "mips")]
mod mips;
#[cfg(not(target_arch = "arm"))]
mod no_interrupts;
#[cfg(target_arch = "riscv32")]
mod riscv;

/// The exit status after a CPU exception. The harness knows it.
const FAULT: i32 = 70;

/// Makes a `fn(&'static mut [u8])` the program. It gets all the RAM that is not otherwise in use.
#[macro_export]
macro_rules! entry {
    ($main:expr) => {
        #[unsafe(no_mangle)]
        fn board_main(spare_ram: &'static mut [u8]) {
            let main: fn(&'static mut [u8]) = $main;
            main(spare_ram)
        }
    };
}

/// Lends `ram` out as a heap. It is not the global allocator, since there is none.
pub fn with_heap<R>(ram: &mut [u8], work: impl FnOnce(&LlffHeap) -> R) -> R {
    let heap = LlffHeap::empty();
    // SAFETY: The heap is new, and `ram` stays borrowed for longer than the heap lives.
    unsafe { heap.init(ram.as_mut_ptr().expose_provenance(), ram.len()) };
    work(&heap)
}

/// # Safety
/// Only reset may lead here.
unsafe extern "C" fn start() -> ! {
    unsafe extern "Rust" {
        safe fn board_main(spare_ram: &'static mut [u8]);
    }
    unsafe extern "C" {
        static mut _spare_start: [u8; 0];
        static mut _spare_end: [u8; 0];
    }
    let (first, end) = (&raw mut _spare_start, &raw mut _spare_end);
    // SAFETY: The linker script puts nothing there, QEMU starts with cleared RAM, and this runs once.
    board_main(unsafe { slice::from_raw_parts_mut(first.cast(), end.addr() - first.addr()) });
    exit(0)
}

extern "C" fn fault() -> ! {
    exit(FAULT)
}
