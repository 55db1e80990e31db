//! Change the byte order of numbers, slices and whole records, in your own memory.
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

/// What the derive's output names. No stable interface.
#[doc(hidden)]
pub mod __private {
    pub use bytemuck::Pod;

    pub use crate::kernel::Span;
}
