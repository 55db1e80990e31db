//! Runs byteflip and the plain loops on the same bytes, between marks that the harness finds in
//! QEMU's trace.
//!
//! Each job is a line `job TYPE OPERATION OFFSET BYTES`, and then a `start` and a `stop` around
//! each of `Operation::contenders`. An empty pair before the first job gives the cost of the marks.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod loops;
mod operations;
mod plain;

use core::{fmt::Write as _, hint::black_box};

use byteflip::{U24, U48};
use byteflip_wipeout::ttf::TexTemplate;
use operations::Operation;
use plain::{Face, Packet, Plain, Sample, Section};

/// A job takes as many whole records as fit, and at least one.
const LENGTHS: [usize; 2] = [1024, 64];

/// Of `u128`, for their alignment, and because copying and comparing them keeps the trace short.
type Buffer = [u128; LENGTHS[0] / 16 + 1];

/// No two bytes of a record are equal, so every misplaced one shows.
static INPUT: Buffer = {
    let mut bytes = [0; size_of::<Buffer>()];
    let mut index = 0;
    while index < bytes.len() {
        bytes[index] = (index % 251) as u8;
        index += 1;
    }
    bytemuck::must_cast(bytes)
};

fn main() {
    measure(&mut || ());
    compare::<u16>("u16");
    compare::<TexTemplate>("TTF");
    compare::<U24>("u24");
    compare::<u32>("u32");
    compare::<U48>("u48");
    compare::<u64>("u64");
    compare::<u128>("u128");
    compare::<Sample>("i32 u8 u8");
    compare::<Packet>("u8 u64 u32");
    compare::<Face>("u16[7] u8 u8 u32");
    compare::<Section>("u32[6] u16 u8[70] u16[29] u8[2]");
}

fn compare<T: Plain>(name: &str) {
    let mut outputs: [Buffer; 2] = [[0; _]; 2];
    for operation in Operation::ALL {
        for offset in [0, 1] {
            for limit in LENGTHS {
                let len = (limit / size_of::<T>()).max(1) * size_of::<T>();
                let mut line = heapless::String::<80>::new();
                writeln!(line, "job\t{name}\t{}\t{offset}\t{len}", operation.name()).unwrap();
                print(&line);

                let input = &INPUT[..=len / 16];
                let [ours, plain] = outputs.each_mut().map(|output| &mut output[..input.len()]);
                let [byteflip, loops @ ..] = operation.contenders::<T>(offset);
                byteflip.run(input, ours, offset, len);
                for contender in loops {
                    contender.run(input, plain, offset, len);
                    assert!(ours.iter().eq(&*plain));
                }
            }
        }
    }
}

#[inline(never)]
fn measure(work: &mut dyn FnMut()) {
    print("start\n");
    black_box(work)();
    print("stop\n");
}

/// In one write, to the stream that also takes the trace.
fn print(line: &str) {
    #[cfg(target_os = "none")]
    let (mut stream, write_all) = (
        semihosting::io::stderr().unwrap(),
        semihosting::io::Write::write_all,
    );
    #[cfg(not(target_os = "none"))]
    let (mut stream, write_all) = (std::io::stderr(), std::io::Write::write_all);
    write_all(&mut stream, line.as_bytes()).unwrap();
}

#[cfg(target_os = "none")]
board::entry!(|_| main());

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    semihosting::process::exit(101)
}
