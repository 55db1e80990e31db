//! The swap of one record, as it is written without byteflip.

use byteflip::{Record, U24, U48};
use byteflip_wipeout::ttf::TexTemplate;
use bytemuck::{Pod, Zeroable};

pub trait Plain: Record {
    fn swap(&mut self);

    /// Visits its fields in order, for the loops that work on bytes.
    fn fields(visitor: &mut impl Visitor);
}

pub trait Visitor {
    /// The next `count` numbers of type `N`.
    fn numbers<N: Plain>(&mut self, count: usize);
}

macro_rules! numbers {
    ($($number:ty),+: $swap:expr) => {$(
        impl Plain for $number {
            #[inline(always)]
            fn swap(&mut self) {
                let swap: fn(&mut Self) = $swap;
                swap(self);
            }

            #[inline(always)]
            fn fields(visitor: &mut impl Visitor) {
                visitor.numbers::<Self>(1);
            }
        }
    )+};
}

numbers!(u8, u16, u32, u64, u128: |number| *number = number.swap_bytes());
numbers!(U24, U48: |number| bytemuck::bytes_of_mut(number).reverse());

#[inline(always)]
fn swap_all<N: Plain>(numbers: &mut [N]) {
    numbers.iter_mut().for_each(N::swap);
}

/// Takes each field's type and count, and the swap of a record.
macro_rules! record {
    ($record:ty: $($number:ty[$count:literal])+, $swap:expr) => {
        impl Plain for $record {
            #[inline(always)]
            fn swap(&mut self) {
                let swap: fn(&mut Self) = $swap;
                swap(self);
            }

            #[inline(always)]
            fn fields(visitor: &mut impl Visitor) {
                $(visitor.numbers::<$number>($count);)+
            }
        }
    };
}

record!(TexTemplate: u16[21], |tile| {
    swap_all(&mut tile.tex16);
    swap_all(&mut tile.tex4);
    swap_all(&mut tile.tex1);
});

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed(2))]
pub struct Sample {
    value: i32,
    channel: u8,
    flags: u8,
}

record!(Sample: u32[1] u8[2], |sample| sample.value = sample.value.swap_bytes());

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
pub struct Packet {
    kind: u8,
    time: u64,
    value: u32,
}

record!(Packet: u8[1] u64[1] u32[1], |packet| {
    packet.time = packet.time.swap_bytes();
    packet.value = packet.value.swap_bytes();
});

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C)]
pub struct Face {
    indices: [u16; 7],
    tile: u8,
    flags: u8,
    colour: u32,
}

record!(Face: u16[7] u8[2] u32[1], |face| {
    swap_all(&mut face.indices);
    face.colour.swap();
});

#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C)]
pub struct Section {
    links: [u32; 6],
    version: u16,
    unused: [u8; 70],
    counts: [u16; 29],
    padding: [u8; 2],
}

record!(Section: u32[6] u16[1] u8[70] u16[29] u8[2], |section| {
    swap_all(&mut section.links);
    section.version.swap();
    swap_all(&mut section.counts);
});
