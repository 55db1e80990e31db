//! `test`: any crate's own tests, on each target.

mod tally;

use std::{collections::BTreeMap, ffi::OsString};

use anyhow::{Result, bail};

use crate::{
    cargo::Cargo,
    job::Job,
    needs,
    process::{self, Ending, Finished},
    report::{Report, Row, Verdict, counted},
    schedule,
    table::Target,
};
use tally::Tally;

/// They change the lines by which cargo says what it runs.
const VERBOSITY: [&str; 5] = ["-q", "--quiet", "-v", "-vv", "--verbose"];

/// Refuses the arguments with which cargo succeeds without testing the row's target.
pub fn check_args(cargo_args: &[OsString]) -> Result<()> {
    for arg in cargo_args {
        match arg.to_string_lossy().split('=').next() {
            Some("--target") => bail!("give --target before the `--`"),
            Some(flag @ ("--no-run" | "--list" | "--help" | "-h")) => {
                bail!("with {flag} after the `--`, no test would run")
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn run(job: &Job, targets: &[Target], cargo_args: &[OsString]) -> Report {
    let mut cargo_args = cargo_args.to_vec();
    cargo_args.retain(|arg| VERBOSITY.iter().all(|flag| arg != flag));
    // All builds come first, or a run's wait for cargo's lock would count as a hang.
    let builds = BTreeMap::from_iter(schedule::side_by_side(targets, |target| {
        (target.name, build(job, target, &cargo_args))
    }));
    let rows = schedule::run_all(job, targets, |target| match &builds[target.name] {
        Ok(cargo) => test(job, target, cargo, &cargo_args),
        Err(error) => bail!("{error:#}"),
    });
    Report::new(rows, Vec::new())
}

fn build<'a>(job: &'a Job, target: &Target, cargo_args: &[OsString]) -> Result<Cargo<'a>> {
    needs::check(target, &job.toolchain, job.use_cross)?;
    let mut cargo = Cargo::new(job, target)?;
    cargo.set("CARGO_TERM_QUIET", "false");
    cargo.set("CARGO_TERM_VERBOSE", "false");
    // Doctests cannot be built ahead of their run.
    if !cargo_args.iter().any(|arg| arg == "--doc") {
        schedule::progress(target, "building");
        let args = ["--no-run".into()]
            .into_iter()
            .chain(cargo_args.iter().cloned());
        cargo.run("test", args, None)?.success("the build")?;
    }
    Ok(cargo)
}

fn test(job: &Job, target: &Target, cargo: &Cargo, cargo_args: &[OsString]) -> Result<Row> {
    schedule::progress(target, "testing");
    let finished = cargo.run_into_one_log("test", cargo_args, job.timeout)?;

    // Cargo tests a procedural macro on the host, whatever the target.
    let host_crates = match target.name == job.toolchain.host {
        true => &[][..],
        false => &job.proc_macros,
    };
    let log = anstream::adapter::strip_str(&finished.stdout).to_string();
    let tally = Tally::of(&log, host_crates);
    let cause = match finished.failure() {
        Some(failure) => Some(explain(&failure, &finished, tally.failed)),
        None => false_success(&tally, host_crates),
    };
    Ok(Row {
        target: target.name,
        order: Some(target.order),
        bits: Some(target.bits),
        verdict: Verdict::given(cause.as_deref()),
        cause,
        tests_passed: (tally.passed > 0 || !tally.has_uncounted).then_some(tally.passed),
        ..Row::default()
    })
}

/// Why a run that cargo calls a success is none.
fn false_success(tally: &Tally, host_crates: &[String]) -> Option<String> {
    if let Some(program) = tally.unfinished {
        Some(format!("the tests ended early\n{program} gave no result"))
    } else if tally.passed > 0 || tally.has_uncounted {
        None
    } else if host_crates.is_empty() {
        Some("no test ran".into())
    } else {
        Some("no test ran there; a procedural macro's run on the host".into())
    }
}

fn explain(failure: &str, finished: &Finished, failed: u64) -> String {
    let log = &finished.stdout;
    match (finished.ending, log.find("\nfailures:\n")) {
        (Ending::Exited(_), Some(details)) if failed > 0 => {
            let details = log[details..].trim_end();
            format!("{} failed{details}", counted(failed, "test"))
        }
        _ => format!("the tests {failure}\n{}", process::tail(log)),
    }
}
