//! byteflip as a static library for C and C++.
//!
//! The items here have their C names, and `include/byteflip.h` is generated from them. The
//! `build-archive` script beside this crate's manifest makes `libbyteflip.a`. From Rust, use the
//! `byteflip` crate instead.
#![no_std]
#![allow(unsafe_code, non_camel_case_types)]

mod array;
mod layout;
mod memory;
mod order;
mod scalar;
mod status;
mod ttf;

pub use array::*;
pub use layout::*;
pub use order::*;
pub use scalar::*;
pub use status::*;
pub use ttf::*;

/// Nothing here can panic, so an optimised archive holds neither this nor a call of `abort`.
#[cfg(all(feature = "panic-handler", panic = "abort"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    /// cbindgen:ignore
    #[allow(unused_doc_comments)]
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
