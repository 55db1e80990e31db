//! The 20-byte record at 16 KiB, beside the libraries that people use for records.

use std::{io::Cursor, process::Command};

use binrw::BinRead;
use byteflip::Endian;
use byteflip_bench::{Memory, contender, race};
use bytemuck::cast_slice_mut;

const COUNT: usize = (16 << 10) / size_of::<Face>();
const LEN: usize = COUNT * size_of::<Face>();

#[derive(Clone, Copy, BinRead, bytemuck::Pod, bytemuck::Zeroable, byteflip::Record)]
#[repr(C)]
struct Face {
    words: [u16; 7],
    tile: u8,
    flags: u8,
    colour: u32,
}

/// How many times as fast as binrw `decode` is. Both fill a slice that exists already.
pub fn binrw() -> f64 {
    let (mut source, mut dest) = (Memory::new(LEN), Memory::new(LEN));
    let source = &*source.at(2048, LEN);
    let [ours, theirs] = race(
        cast_slice_mut::<u8, Face>(dest.at(0, LEN)),
        [
            contender(|faces| byteflip::decode(source, Endian::Big, faces).unwrap()),
            contender(|faces: &mut [Face]| {
                let mut cursor = Cursor::new(source);
                faces.fill_with(|| Face::read_be(&mut cursor).unwrap());
            }),
        ],
    );
    theirs / ours
}

/// How many times as fast as numpy's `byteswap` `swap` is, or NaN without numpy. The flat dtype is
/// its faster one.
pub fn numpy() -> f64 {
    let script = format!(
        "import numpy, timeit\n\
         faces = numpy.zeros({COUNT}, 'u2,' * 7 + 'u1,u1,u4')\n\
         print(min(timeit.repeat(lambda: faces.byteswap(True), number=100, repeat=200)) * 1e9 / 100)"
    );
    let output = Command::new("python3").args(["-c", &script]).output();
    let theirs = output
        .ok()
        .and_then(|output| String::from_utf8_lossy(&output.stdout).trim().parse().ok());
    let [ours] = race(
        cast_slice_mut::<u8, Face>(Memory::new(LEN).at(0, LEN)),
        [contender(byteflip::swap)],
    );
    theirs.unwrap_or(f64::NAN) / ours
}
