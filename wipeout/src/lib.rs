#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

pub mod check;
pub mod cmp;
mod error;
mod format;
mod level;
mod little_endian;
pub mod prm;
mod table;
pub mod tex;
pub mod tile;
pub mod tim;
pub mod trf;
pub mod trs;
pub mod trv;
pub mod ttf;
pub mod vew;

pub use error::Error;
#[cfg(feature = "std")]
pub use error::LoadError;
pub use format::Format;
pub use level::Level;

#[cfg(doctest)]
#[doc = include_str!("../../docs/wipeout.md")]
struct ExamplesInTheManual;
