//! Getting bytes in and out: in bounded memory, and without losing any.

mod extent;
mod input;
mod output;
mod progress;
mod pump;
mod staged;
mod workers;

pub use extent::Extent;
pub use input::Input;
pub use output::{Content, Output};
pub use progress::Progress;
pub use pump::{Batch, CHUNK_BYTES, copy, pump};
pub use workers::{side_by_side, worker_count};

/// The path, unless it stands for a standard stream.
pub fn named(path: Option<&std::path::Path>) -> Option<&std::path::Path> {
    path.filter(|path| path.as_os_str() != "-")
}
