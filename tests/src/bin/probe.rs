//! Prints the transcript of a target that has an operating system.
//!
//! `probe [BUNDLE]` runs every case, and then decodes the bundle's files.
//! `probe --formats` lists the extensions that a bundle may hold.

use std::{env, fmt, fs, io};

use byteflip_conformance::{Run, cases};
use byteflip_wipeout::Format;

/// The system commits only the pages that are used.
const SCRATCH_BYTES: usize = 256 << 20;

fn main() -> io::Result<()> {
    let bundle = match env::args_os().nth(1) {
        Some(flag) if flag == "--formats" => {
            for format in Format::ALL {
                println!("{}", format.extension());
            }
            return Ok(());
        }
        Some(path) => fs::read(path)?,
        None => Vec::new(),
    };

    let mut print = |line: fmt::Arguments| println!("{line}");
    let mut scratch = vec![0; SCRATCH_BYTES];
    let mut run = Run::start(&mut print, &mut scratch);
    cases().for_each(|case| run.case(case));
    run.assets(&bundle[..]);
    run.finish();
    Ok(())
}
