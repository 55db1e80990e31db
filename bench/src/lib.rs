//! What the benchmarks share: a timer for ratios, memory at a known alignment, and tables.

mod memory;
mod native;
mod race;
mod table;

pub use memory::Memory;
pub use native::Native;
pub use race::{Contender, contender, race};
pub use table::{Table, geometric_mean, size_label, worst};

/// Whether the command line asks for the part of a benchmark called `name`. With no names on it,
/// every part is wanted.
pub fn wanted(name: &str) -> bool {
    let mut names = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .peekable();
    names.peek().is_none() || names.any(|word| word == name)
}
