//! Every other way into the library, on tiny and large inputs, beside what one would write by hand.

use byteflip::{Endian::Big, Feed, Kernel, Layout, Reader, Record, Writer};
use byteflip_bench::{Contender, Memory, Table, contender, race, size_label, wanted};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use std::hint::black_box;

/// A symbol of a 64-bit ELF file: a record that the engine was not tuned on.
#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C)]
struct Symbol {
    name: u32,
    info: u8,
    other: u8,
    section: u16,
    value: u64,
    size: u64,
}

const SIZE: usize = size_of::<Symbol>();
const COUNTS: [usize; 5] = [1, 8, 128, 16 << 10, 4 << 20];

impl Symbol {
    #[inline]
    fn swapped(self) -> Self {
        Self {
            name: self.name.swap_bytes(),
            section: self.section.swap_bytes(),
            value: self.value.swap_bytes(),
            size: self.size.swap_bytes(),
            ..self
        }
    }
}

struct Job<'a> {
    bytes: &'a mut [u8],
    symbols: &'a mut [Symbol],
}

fn read_by_hand(bytes: &[u8]) -> impl Iterator<Item = Symbol> {
    bytes
        .as_chunks::<SIZE>()
        .0
        .iter()
        .map(|bytes| bytemuck::cast::<_, Symbol>(*bytes).swapped())
}

fn decode_by_hand(job: &mut Job) {
    job.symbols
        .iter_mut()
        .zip(read_by_hand(job.bytes))
        .for_each(|(slot, symbol)| *slot = symbol);
}

fn encode_by_hand(job: &mut Job) {
    let slots = job.bytes.as_chunks_mut::<SIZE>().0.iter_mut();
    slots
        .zip(&*job.symbols)
        .for_each(|(slot, symbol)| *slot = bytemuck::cast(symbol.swapped()));
}

fn swap_by_hand(job: &mut Job) {
    for bytes in job.bytes.as_chunks_mut::<SIZE>().0 {
        *bytes = bytemuck::cast(bytemuck::cast::<_, Symbol>(*bytes).swapped());
    }
}

fn checksum(symbols: impl Iterator<Item = Symbol>) {
    black_box(symbols.fold(0, |sum, symbol| sum ^ symbol.value ^ u64::from(symbol.name)));
}

fn calls() {
    let labels = COUNTS.map(|count| size_label(count * SIZE));
    let headings: Vec<_> = ["Call", "Aligned"]
        .into_iter()
        .chain(labels.iter().map(String::as_str))
        .collect();
    let table = Table::new(
        "Each call on 24-byte records, x the hand-written loop",
        &headings,
    );
    let (mut bytes, mut symbols) = (Memory::new(COUNTS[4] * SIZE), Memory::new(COUNTS[4] * SIZE));
    let layout = Layout::parse("u32 u8 u8 u16 u64 u64").unwrap();

    macro_rules! compare {
        ($name:literal, $by_hand:expr, |$job:ident| $ours:expr) => {
            for (aligned, offset) in [("aligned", 0), ("not", 1)] {
                let ratios = COUNTS.map(|count| {
                    let symbols = cast_slice_mut(symbols.at(2048, count * SIZE));
                    let mut job = Job {
                        bytes: bytes.at(offset, count * SIZE),
                        symbols,
                    };
                    let rivals: [Contender<Job>; 2] =
                        [contender($by_hand), contender(|$job: &mut Job| $ours)];
                    let [by_hand, ours] = race(&mut job, rivals);
                    by_hand / ours
                });
                table.row(&[$name, aligned], &ratios);
            }
        };
    }
    compare!("`decode`", decode_by_hand, |job| byteflip::decode(
        job.bytes,
        Big,
        job.symbols
    )
    .unwrap());
    compare!("`encode`", encode_by_hand, |job| byteflip::encode(
        job.symbols,
        Big,
        job.bytes
    )
    .unwrap());
    compare!("`swap_bytes`", swap_by_hand, |job| byteflip::swap_bytes::<
        Symbol,
    >(job.bytes)
    .unwrap());
    compare!("`Layout::swap`, text", swap_by_hand, |job| layout
        .swap(job.bytes)
        .unwrap());
    compare!("`Layout::swap_into`, text", encode_by_hand, |job| layout
        .swap_into(cast_slice(job.symbols), job.bytes)
        .unwrap());
    compare!("`Layout::of().swap`", swap_by_hand, |job| Layout::of::<
        Symbol,
    >()
    .swap(job.bytes)
    .unwrap());
    compare!(
        "`View::iter`",
        |job: &mut Job| checksum(read_by_hand(job.bytes)),
        |job| checksum(byteflip::view(job.bytes, Big).unwrap().iter())
    );
    compare!("`Reader::read`", decode_by_hand, |job| {
        let mut reader = Reader::new(job.bytes, Big);
        job.symbols.fill_with(|| reader.read().unwrap());
    });
    compare!("`Writer::write`", encode_by_hand, |job| {
        let mut writer = Writer::new(job.bytes, Big);
        job.symbols
            .iter()
            .for_each(|symbol| writer.write(symbol).unwrap());
    });
    compare!("`Feed::push`, 1000 B chunks", decode_by_hand, |job| {
        let (mut feed, mut slots) = (Feed::new(Big), job.symbols.iter_mut());
        job.bytes
            .chunks(1000)
            .for_each(|chunk| feed.push(chunk, |symbol| *slots.next().unwrap() = symbol));
    });
    compare!("`Feed::fill`, 1000 B chunks", decode_by_hand, |job| {
        let (mut feed, mut filled) = (Feed::new(Big), 0);
        job.bytes.chunks(1000).for_each(|mut chunk| {
            filled += feed.fill(&mut chunk, &mut job.symbols[filled..]).len()
        });
    });
}

fn kernels() {
    let header = format!("{}f32[30000]", "i32 i16 u16 ".repeat(30));
    let layouts = [
        ("`u16`", "u16"),
        ("`u48`", "u48"),
        ("`u128`", "u128"),
        ("`u32 u8 u8 u16 u64 u64`", "u32 u8 u8 u16 u64 u64"),
        ("`u8 i24[2] f64`", "u8 i24[2] f64"),
        ("`u8 u128 u16`", "u8 u128 u16"),
        ("`u32 (u16 u8 u64)[100]`", "u32 (u16 u8 u64)[100]"),
        ("`u32 (u16 u8 u64)[5000]`", "u32 (u16 u8 u64)[5000]"),
        ("90 fields, 30,000 floats", &header),
    ];
    let names = Kernel::available().map(Kernel::name);
    let headings: Vec<_> = ["Layout", "Parse, ns"].into_iter().chain(names).collect();
    let table = Table::new(
        "Each kernel on layouts from text, 256 KiB in place, GB/s",
        &headings,
    );
    let mut memory = Memory::new(256 << 10);
    for (label, text) in layouts {
        let [parse] = race(
            &mut (),
            [contender(|()| {
                _ = black_box(&Layout::parse(black_box(text)))
            })],
        );
        let speeds = Kernel::available().map(|kernel| {
            let layout = Layout::parse(text).unwrap().with_kernel(kernel);
            let bytes = memory.at(0, (256 << 10) / layout.size() * layout.size());
            let [time] = race(bytes, [contender(|bytes| layout.swap(bytes).unwrap())]);
            bytes.len() as f64 / time
        });
        table.row(
            &[label, &format!("{parse:.0}")],
            &speeds.collect::<Vec<_>>(),
        );
    }
}

fn main() {
    if wanted("calls") {
        calls();
    }
    if wanted("kernels") {
        kernels();
    }
}
