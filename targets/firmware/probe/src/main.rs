//! Runs the cases that all targets share, those for boards alone, and the user's files.

#![no_std]
#![no_main]

mod cases;

use embedded_io::{ErrorKind, ErrorType, Read};
use semihosting::{fs::File, io::Read as _};

board::entry!(main);

fn main(spare_ram: &mut [u8]) {
    probe::report(spare_ram, |run| {
        for case in byteflip_conformance::cases().chain(cases::CASES) {
            run.case(case);
        }
        let bundle = File::open(c"assets").expect("the harness puts a bundle where QEMU runs");
        run.assets(HostFile(bundle));
    });
}

struct HostFile(File);

impl ErrorType for HostFile {
    type Error = ErrorKind;
}

impl Read for HostFile {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, ErrorKind> {
        self.0.read(bytes).map_err(|_| ErrorKind::Other)
    }
}
