//! Loads a word from an odd address, to show the harness's tests that the board faults on it.

#![no_std]
#![no_main]

use byteflip_conformance::Case;

board::entry!(|spare_ram| probe::report(spare_ram, |run| run.case(&CASE)));

const CASE: Case = Case {
    name: "board/unaligned",
    ram: 8,
    run: |transcript, ram| transcript.value("word", load_word(&ram[1..5])),
};

#[allow(unsafe_code, reason = "safe code cannot make this fault")]
fn load_word(bytes: &[u8]) -> u32 {
    let address = core::hint::black_box(bytes.as_ptr());
    // SAFETY: There is none. This is the bug that the board must catch.
    unsafe { address.cast::<u32>().read_volatile() }
}
