//! `test`: any crate's own tests, on each target.

use std::ffi::OsString;

use anyhow::Result;

use crate::{
    cargo::Cargo,
    job::Job,
    process::{self, Ending, Finished},
    report::{Report, Row, Verdict, counted},
    schedule,
    table::Target,
};

pub fn run(job: &Job, targets: &[Target], cargo_args: &[OsString]) -> Report {
    let rows = schedule::run_all(job, targets, |target| test(job, target, cargo_args));
    Report::new(rows, Vec::new())
}

fn test(job: &Job, target: &Target, cargo_args: &[OsString]) -> Result<Row> {
    let cargo = Cargo::new(job, target)?;
    // Doctests cannot be built ahead of their run.
    if !cargo_args.iter().any(|arg| arg == "--doc") {
        schedule::progress(target, "building");
        let args = ["--no-run".into()]
            .into_iter()
            .chain(cargo_args.iter().cloned());
        cargo.run("test", args, None)?.success("the build")?;
    }
    schedule::progress(target, "testing");
    let finished = cargo.run("test", cargo_args, Some(job.timeout))?;

    let passed = count(&finished.stdout, " passed");
    let cause = cause_of_failure(&finished, passed);
    Ok(Row {
        target: target.name,
        order: Some(target.order),
        bits: Some(target.bits),
        verdict: if cause.is_none() {
            Verdict::Pass
        } else {
            Verdict::Fail
        },
        cause,
        tests_passed: passed,
        ..Row::default()
    })
}

fn cause_of_failure(finished: &Finished, passed: Option<u64>) -> Option<String> {
    let Finished {
        ending,
        stdout,
        stderr,
    } = finished;
    let Some(failure) = finished.failure() else {
        return (passed == Some(0)).then(|| "no test ran".into());
    };
    Some(
        match (
            ending,
            count(stdout, " failed"),
            stdout.find("\nfailures:\n"),
        ) {
            (Ending::Exited(_), Some(failed @ 1..), Some(details)) => {
                format!(
                    "{} failed{}",
                    counted(failed, "test"),
                    stdout[details..].trim_end()
                )
            }
            _ => format!(
                "the tests {failure}\n{}\n{}",
                process::tail(stdout),
                process::tail(stderr)
            ),
        },
    )
}

/// Adds up one figure of libtest's `test result: ok. 3 passed; 0 failed; ...` lines.
///
/// A crate with a test harness of its own prints none, and then there is no figure.
fn count(stdout: &str, label: &str) -> Option<u64> {
    stdout
        .lines()
        .filter_map(|line| {
            let (figures, _) = line.strip_prefix("test result: ")?.split_once(label)?;
            figures.rsplit(' ').next()?.parse::<u64>().ok()
        })
        .reduce(|sum, figure| sum + figure)
}
