//! Runs targets side by side, and shows how they are getting on.

use std::{num::NonZero, sync::Mutex, thread, time::Instant};

use anyhow::Result;

use crate::{job::Job, needs, report::Row, table::Target};

/// Each target's cargo is parallel too, so more than a few gain nothing.
const MAX_WORKERS: usize = 4;

pub fn progress(target: &Target, step: &str) {
    eprintln!("{:>30}  {step}", target.name);
}

/// A row for each target, in their order. One that fails does not stop the others.
pub fn run_all(
    job: &Job,
    targets: &[Target],
    run: impl Fn(&Target) -> Result<Row> + Sync,
) -> Vec<Row> {
    side_by_side(targets, |target| run_one(job, target, &run))
}

/// The result of `work` for each target, in their order.
pub fn side_by_side<T: Send>(targets: &[Target], work: impl Fn(&Target) -> T + Sync) -> Vec<T> {
    let waiting = Mutex::new(targets.iter().enumerate());
    let next = || waiting.lock().unwrap().next();
    let results = Mutex::new(Vec::new());
    let workers = thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(MAX_WORKERS);
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some((index, target)) = next() {
                    let result = work(target);
                    results.lock().unwrap().push((index, result));
                }
            });
        }
    });
    let mut results = results.into_inner().unwrap();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Checks for the target's tools, runs it, and turns an error into a failed row.
pub fn run_one(job: &Job, target: &Target, run: impl FnOnce(&Target) -> Result<Row>) -> Row {
    let start = Instant::now();
    let row = needs::check(target, &job.toolchain, job.use_cross)
        .and_then(|()| run(target))
        .unwrap_or_else(|error| Row::failed(target, format!("{error:#}")));
    progress(
        target,
        &format!("{} after {} s", row.verdict, start.elapsed().as_secs()),
    );
    row
}
