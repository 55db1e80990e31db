//! The cases for the `byteflip` crate itself.

use crate::Case;

mod arena;
mod buffers;
mod kernels;
mod records;
mod scalars;
mod slices;
mod streams;

pub(crate) use arena::Arena;

const fn case(name: &'static str, ram: usize, run: fn(&mut crate::Transcript, &mut [u8])) -> Case {
    Case { name, ram, run }
}

pub(crate) const CASES: &[Case] = &[
    case("core/integers", 0, scalars::integers),
    case("core/floats", 0, scalars::floats),
    case("core/floats-by-value", 0, scalars::floats_by_value),
    case("core/slices", 0, slices::literal_bytes),
    case("core/addresses", 64, slices::odd_addresses),
    case("core/refusals", 64, slices::refusals),
    case("core/records", 0, records::derived),
    case("core/layouts", 0, records::layouts),
    case("core/cursors", 0, streams::cursors),
    case("core/feed", 0, streams::feed),
    case("core/slurp", 1024, streams::slurp),
    case("core/buffers", 2048, buffers::buffers),
    case("core/every-length", 3 * 512, kernels::every_length),
    case("core/random-layouts", 3 * 1024, kernels::random_layouts),
    case(
        "core/random-layouts-long",
        3 * 8192,
        kernels::random_layouts,
    ),
];
