//! Work on several cores.

use std::{num::NonZero, thread};

use anyhow::Result;

/// Reads and writes take turns, so more workers would only wait.
const MAX_WORKERS: usize = 4;

pub fn worker_count() -> usize {
    thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(MAX_WORKERS)
}

/// Does the first of `jobs` on this thread, and each other on one of its own. The earliest job's
/// error wins.
pub fn side_by_side<J: Send>(
    mut jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> Result<()> + Sync,
) -> Result<()> {
    thread::scope(|scope| {
        let own = jobs.next();
        let others = Vec::from_iter(jobs.map(|job| scope.spawn(|| work(job))));
        let joined = others
            .into_iter()
            .map(|other| other.join().expect("a worker panicked"));
        joined.fold(own.map_or(Ok(()), &work), Result::and)
    })
}
