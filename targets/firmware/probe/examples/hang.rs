//! Never ends its case, for the harness's tests.

#![no_std]
#![no_main]

use byteflip_conformance::Case;

board::entry!(|spare_ram| probe::report(spare_ram, |run| run.case(&CASE)));

const CASE: Case = Case {
    name: "board/hang",
    ram: 0,
    run: |_, _| loop {
        core::hint::spin_loop()
    },
};
