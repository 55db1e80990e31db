#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

mod error;
mod level;
mod table;
pub mod tex;
pub mod trf;
pub mod trs;
pub mod trv;
pub mod ttf;
pub mod vew;

pub use error::Error;
#[cfg(feature = "std")]
pub use error::LoadError;
pub use level::Level;
