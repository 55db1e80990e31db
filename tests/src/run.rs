//! One whole transcript, from the line that describes the target to the end marker.

use core::fmt;

use byteflip::Kernel;
use embedded_io::Read;

use crate::{Case, Transcript, assets};

/// Of the scratch memory that cases get.
pub(crate) const ALIGN: usize = 16;

/// A transcript in progress. It counts only once [`finish`](Self::finish) has ended it.
pub struct Run<'a> {
    transcript: Transcript<'a>,
    scratch: &'a mut [u8],
}

impl<'a> Run<'a> {
    /// Reports the machine. `print` gets each line without its line break.
    pub fn start(print: &'a mut dyn FnMut(fmt::Arguments), scratch: &'a mut [u8]) -> Self {
        let mut transcript = Transcript::new(print);
        let kernels = fmt::from_fn(|f| {
            let mut names = Kernel::available().map(Kernel::name);
            f.write_str(names.next().unwrap_or_default())?;
            names.try_for_each(|name| write!(f, " {name}"))
        });
        transcript.line(format_args!(
            "target\t{}\t{}\t{}\t{kernels}",
            observed_order(),
            usize::BITS,
            Kernel::best().name(),
        ));
        let unaligned = scratch.as_ptr().align_offset(ALIGN);
        Self {
            transcript,
            scratch: scratch.get_mut(unaligned..).unwrap_or_default(),
        }
    }

    /// Runs a case, or notes that the scratch memory cannot hold it.
    pub fn case(&mut self, case: &Case) {
        self.transcript.section("case", case.name);
        match self.scratch.get_mut(..case.ram) {
            Some(scratch) => {
                scratch.fill(0);
                (case.run)(&mut self.transcript, scratch);
            }
            None => self.transcript.line(format_args!("skip\t{}", case.ram)),
        }
    }

    /// Decodes each file of a bundle that `cargo matrix --assets` made. It may be empty.
    ///
    /// # Panics
    /// If the bundle is damaged or cannot be read.
    pub fn assets(&mut self, mut bundle: impl Read) {
        while assets::transcribe_next(&mut self.transcript, &mut bundle, self.scratch) {}
    }

    /// Writes the end marker.
    pub fn finish(self) {
        self.transcript.end();
    }
}

/// Looks at a word in memory, since the compiler's opinion is part of what is being tested.
fn observed_order() -> &'static str {
    let word = 0x0102_0304_u32;
    match core::hint::black_box(bytemuck::bytes_of(&word)) {
        [1, 2, 3, 4] => "big",
        [4, 3, 2, 1] => "little",
        _ => "mixed",
    }
}
