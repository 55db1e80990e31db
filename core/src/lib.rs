//! Change the byte order of numbers, slices and whole records, in your own memory, at vector speed.
//!
//! It needs neither `std` nor a heap, no input makes it panic, and a call that fails has changed
//! nothing.
//!
//! ```
//! use byteflip::{Endian, Record};
//!
//! #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, Record)]
//! #[repr(C)]
//! struct Sample {
//!     time: u32,
//!     level: i16,
//!     channel: u8,
//!     flags: u8,
//! }
//!
//! let file = [0, 0, 1, 0, 0xFF, 0xFE, 3, 0];
//! let mut samples: [Sample; 1] = bytemuck::zeroed();
//! byteflip::decode(&file, Endian::Big, &mut samples)?;
//! assert_eq!((samples[0].time, samples[0].level), (256, -2));
//! # Ok::<(), byteflip::Error>(())
//! ```
//!
//! # Which call
//!
//! | You have | You want | Call |
//! |---|---|---|
//! | a number | it reversed | [`swap_u32`] and its kin |
//! | bytes | records elsewhere | [`decode`], `decode_append` |
//! | aligned bytes | records where they lie | [`decode_in_place`] |
//! | bytes in flash | one record now and then | [`view`] |
//! | a constant | records at compile time | [`decode_array`] |
//! | a header and arrays | each in turn | [`Reader`], [`Writer`] |
//! | chunks of a stream | whole records | [`Feed`] |
//! | records | bytes | [`encode`] |
//! | records | their order changed in place | [`to_native`], [`swap`] |
//! | bytes | bytes in the other order | [`swap_bytes`], or a [`Layout`] from text |
//! | a file | its bytes on your allocator | `slurp`, [`Buffer`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `derive` (default) | `#[derive(Record)]` |
//! | `alloc` | `Global`, the global allocator as an [`Allocator`] |
//! | `std` | `slurp` and `slurp_into`, from paths; implies `alloc` |
//! | `embedded-io` | `slurp_reader` and `slurp_reader_into` |
//! | `heapless` | `decode_append`, onto a `heapless::Vec` |
//! | `defmt` | `defmt::Format` for errors and other types |
#![no_std]

#[cfg(feature = "std")]
extern crate std;

/// `?` for `const fn`.
macro_rules! const_try {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

mod array;
mod buffer;
mod cursor;
mod endian;
mod error;
mod feed;
mod kernel;
mod layout;
mod odd_int;
mod record;
mod scalar;
mod slice;
#[cfg(any(feature = "std", feature = "embedded-io"))]
mod slurp;
mod view;

pub use array::{decode_array, encode_array, swap_array};
pub use buffer::*;
#[cfg(feature = "derive")]
pub use byteflip_derive::Record;
pub use cursor::{Reader, Writer};
pub use endian::Endian;
pub use error::Error;
pub use feed::Feed;
pub use kernel::Kernel;
pub use layout::{
    Element, Field, FieldType, Fields, Group, Layout, ParseError, ParseErrorKind, Scalar,
};
pub use odd_int::{I24, I48, U24, U48};
pub use record::Record;
pub use scalar::*;
pub use slice::*;
#[cfg(any(feature = "std", feature = "embedded-io"))]
pub use slurp::*;
pub use view::{Iter, View, view};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/guide.md")]
struct ExamplesInTheManual;

/// What the derive's output names. No stable interface.
#[doc(hidden)]
pub mod __private {
    pub use bytemuck::Pod;

    pub use crate::kernel::Span;
}
