//! The cases that every target runs, with or without an operating system.
//!
//! A case writes what it decoded to a [`Transcript`]. `cargo matrix` compares each target's
//! transcript with the host's, and with the golden files in `tests/golden`.

#![no_std]

/// The bytes of a file under `tests/fixtures`.
macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/", $path))
    };
}

mod assets;
mod digest;
mod library;
mod run;
mod transcript;
mod ttf;
mod wipeout;

pub use digest::Digest;
pub use run::Run;
pub use transcript::{Hex, Transcript};

/// One part of the transcript.
#[derive(Clone, Copy)]
pub struct Case {
    /// Unique among all cases. A case that decodes a fixture is named after the file.
    pub name: &'static str,
    /// The bytes of scratch memory that it needs. A board with less skips it, and says so.
    pub ram: usize,
    /// Gets exactly `ram` zeroed bytes, aligned to 16.
    pub run: fn(&mut Transcript, &mut [u8]),
}

/// Every case, by the name of its golden file.
pub const SUITES: &[(&str, &[Case])] = &[
    ("core", library::CASES),
    ("ttf", ttf::CASES),
    ("wipeout", wipeout::CASES),
];

/// The cases of all suites.
pub fn cases() -> impl Iterator<Item = &'static Case> {
    SUITES.iter().flat_map(|(_, cases)| *cases)
}
