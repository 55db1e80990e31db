//! Every kernel that the CPU has, against a naive reference.
//!
//! CPUs have different kernels, so the transcript names one only when it fails.

use core::fmt::Write;

use byteflip::{Kernel, Layout, U24, U48};
use fastrand::Rng;

use super::records::{Face, Sample};
use crate::{Digest, Transcript};

/// The size of the widest vector, and so the number of distinct alignments.
const VECTOR: usize = 64;
/// Fills the memory around a slice, to show a store outside it.
const GUARD: u8 = 0xEE;

/// A record as runs of values: their width, and how many there are.
type Runs = [(usize, usize)];

/// Shows a last vector that overlaps the one before it, and so swaps some bytes twice.
pub fn every_length(t: &mut Transcript, scratch: &mut [u8]) {
    type Compiled = fn() -> Layout<'static>;
    const TYPES: [(&str, Compiled, &Runs); 8] = [
        ("u16", Layout::of::<u16>, &[(2, 1)]),
        ("u24", Layout::of::<U24>, &[(3, 1)]),
        ("u32", Layout::of::<u32>, &[(4, 1)]),
        ("u48", Layout::of::<U48>, &[(6, 1)]),
        ("u64", Layout::of::<u64>, &[(8, 1)]),
        ("u128", Layout::of::<u128>, &[(16, 1)]),
        ("u16[7] u8[6]", Layout::of::<Face>, &[(2, 7), (1, 6)]),
        (
            "u8 f32 i24 u16[2] u8 u64",
            Layout::of::<Sample>,
            &[(1, 1), (4, 1), (3, 1), (2, 2), (1, 1), (8, 1)],
        ),
    ];
    let mut trials = Trials::new(scratch);
    for (text, compiled, runs) in TYPES {
        t.record(text);
        for len in (0..=trials.max_len()).step_by(record_size(runs)) {
            trials.run(t, compiled(), runs, len);
            trials.run(t, Layout::parse(text).unwrap(), runs, len);
        }
        trials.report(t);
    }
}

/// Longer records and slices come with more scratch memory.
pub fn random_layouts(t: &mut Transcript, scratch: &mut [u8]) {
    let mut trials = Trials::new(scratch);
    for batch in 0..8 {
        t.record(format_args!("batch {batch}"));
        for _ in 0..16 {
            let max_size = trials.max_len() / 3;
            let runs = random_runs(&mut trials.rng, max_size);
            let mut text = heapless::String::<128>::new();
            for (width, count) in &runs {
                write!(text, "u{}[{count}] ", width * 8).unwrap();
            }
            let size = record_size(&runs);
            for _ in 0..2 {
                let most = trials.max_len() / size;
                let len = size * below(&mut trials.rng, most + 1);
                trials.run(t, Layout::parse(&text).unwrap(), &runs, len);
            }
        }
        trials.report(t);
    }
}

fn random_runs(rng: &mut Rng, max_size: usize) -> heapless::Vec<(usize, usize), 12> {
    const WIDTHS: [usize; 10] = [1, 1, 2, 2, 3, 4, 4, 6, 8, 16];
    let mut runs = heapless::Vec::new();
    let mut room = max_size;
    for _ in 0..=below(rng, runs.capacity()) {
        let width = WIDTHS[below(rng, WIDTHS.len())];
        let longest = if below(rng, 8) == 0 { max_size / 16 } else { 3 };
        let count = (1 + below(rng, longest)).min(room / width);
        if count > 0 {
            runs.push((width, count)).unwrap();
            room -= width * count;
        }
    }
    runs
}

/// Draws a `u32`, because `Rng::usize` gives another sequence for each word size.
fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.u32(..limit as u32) as usize
}

fn record_size(runs: &Runs) -> usize {
    runs.iter().map(|(width, count)| width * count).sum()
}

/// Shares nothing with the library.
fn naive_swap(runs: &Runs, bytes: &mut [u8]) {
    for mut record in bytes.chunks_mut(record_size(runs)) {
        for &(width, count) in runs {
            let run = record.split_off_mut(..width * count).unwrap();
            run.chunks_mut(width).for_each(<[u8]>::reverse);
        }
    }
}

struct Trials<'a> {
    source: &'a mut [u8],
    dest: &'a mut [u8],
    reference: &'a mut [u8],
    rng: Rng,
    results: Digest,
    failures: u32,
}

impl<'a> Trials<'a> {
    fn new(scratch: &'a mut [u8]) -> Self {
        let third = scratch.len() / 3;
        let mut rng = Rng::with_seed(third as u64);
        let (source, rest) = scratch.split_at_mut(third);
        let (dest, reference) = rest.split_at_mut(third);
        source.fill_with(|| rng.u8(..));
        Self {
            source,
            dest,
            reference,
            rng,
            results: Digest::new(),
            failures: 0,
        }
    }

    fn max_len(&self) -> usize {
        self.source.len() - 2 * VECTOR
    }

    /// Swaps `len` bytes at random offsets with each kernel, in place and copying.
    fn run(&mut self, t: &mut Transcript, mut layout: Layout, runs: &Runs, len: usize) {
        let (from, to) = (below(&mut self.rng, VECTOR), below(&mut self.rng, VECTOR));
        let source = &self.source[from..][..len];
        let guarded = to + len + VECTOR;
        let (dest, reference) = (&mut self.dest[..guarded], &mut self.reference[..guarded]);
        reference.fill(GUARD);
        reference[to..][..len].copy_from_slice(source);
        naive_swap(runs, &mut reference[to..][..len]);

        for kernel in Kernel::available() {
            layout = layout.with_kernel(kernel);
            for in_place in [true, false] {
                dest.fill(GUARD);
                let bytes = &mut dest[to..][..len];
                if in_place {
                    bytes.copy_from_slice(source);
                    layout.swap(bytes).unwrap();
                } else {
                    layout.swap_into(source, bytes).unwrap();
                }
                let wrong = dest
                    .iter()
                    .zip(&*reference)
                    .position(|(got, want)| got != want);
                let Some(at) = wrong else { continue };
                if self.failures == 0 {
                    let how = if in_place { "in place" } else { "copying" };
                    let place = format_args!(
                        "address {at} after {kernel:?} swapped {len} bytes of `{layout}` {how}, \
                         from address {from} to {to}"
                    );
                    t.expect(place, dest[at], reference[at]);
                }
                self.failures += 1;
            }
        }
        self.results.update(&dest[to..][..len]);
    }

    fn report(&mut self, t: &mut Transcript) {
        t.expect("failures", core::mem::take(&mut self.failures), 0);
        t.value("results", core::mem::take(&mut self.results));
    }
}
