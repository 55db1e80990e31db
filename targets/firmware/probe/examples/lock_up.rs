//! Overflows the stack, for the harness's tests. A Cortex-M0 cannot then enter its fault handler.

#![no_std]
#![no_main]

use core::hint::black_box;

use byteflip_conformance::Case;

board::entry!(|spare_ram| probe::report(spare_ram, |run| run.case(&CASE)));

const CASE: Case = Case {
    name: "board/lock_up",
    ram: 0,
    run: |_, _| descend(&0),
};

fn descend(above: &u32) {
    if black_box(true) {
        descend(black_box(&(above + 1)));
    }
}
