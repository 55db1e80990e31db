//! Layouts from text on each kernel.

use std::hint::black_box;

use byteflip::{Kernel, Layout};
use byteflip_bench::{Memory, Table, contender, race};

pub fn run() {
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
    let table = Table::with_columns(
        "Each kernel on layouts from text, 256 KiB in place, GB/s",
        &["Layout", "Parse, ns"],
        Kernel::available().map(|kernel| kernel.name().into()),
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
