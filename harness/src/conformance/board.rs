//! Builds and runs the program that prints a transcript on a board.

use std::{fs, os::unix::fs::symlink, path::Path, process::Command};

use anyhow::Result;

use super::transcript;
use crate::{
    bare_metal::Program,
    job::Job,
    process::{self, Ending, Finished},
    schedule,
    table::{Board, Target},
};

/// Exit statuses of the firmware.
const FAULT: i32 = 70;
const PANIC: i32 = 101;

/// What the board's probe prints, or that `example` of it.
pub fn transcript(
    job: &Job,
    target: &Target,
    board: &Board,
    example: Option<&str>,
) -> Result<String> {
    schedule::progress(target, "building");
    let probe = Program {
        package: "probe",
        profile: "checked",
        name: example.unwrap_or("probe"),
        is_example: example.is_some(),
    };
    let mut command = decoding_command(board, job, &probe.build(job, target)?)?;

    // The probe opens this through semihosting.
    let folder = tempfile::tempdir()?;
    let assets = folder.path().join("assets");
    match &job.assets {
        Some(bundle) => symlink(bundle, assets)?,
        None => fs::write(assets, "")?,
    }

    schedule::progress(target, "running");
    let finished = process::run(command.current_dir(&folder), Some(job.timeout))?;
    if let Some((failure, log)) = failure(&finished) {
        return Err(transcript::cut_short(&finished.stdout, &failure, log));
    }
    Ok(finished.stdout)
}

/// How the board failed, if it did, and what it or QEMU had to say.
fn failure(finished: &Finished) -> Option<(String, &str)> {
    let Finished { stdout, stderr, .. } = finished;
    let status = match finished.ending {
        Ending::Exited(status) => status.code(),
        Ending::TimedOut(_) => None,
    };
    let panic_at = stdout.rfind("panicked at").unwrap_or_default();
    match status {
        Some(PANIC) => Some(("panicked".into(), &stdout[panic_at..])),
        Some(FAULT) => Some(("took a CPU exception".into(), "")),
        // qemu-run reports this as a success. The end marker is missing too, but says less.
        _ if stderr.contains("fatal: Lockup") => Some(("locked up".into(), stderr)),
        _ => Some((finished.failure()?, stderr)),
    }
}

/// Runs `image`, and prints its defmt messages.
fn decoding_command(board: &Board, job: &Job, image: &Path) -> Result<Command> {
    let mut command;
    if board.has_qemu_run() {
        command = Command::new("qemu-run");
        command.args(["--machine", board.machine, "-l", "{s}"]);
    } else {
        let runner = Program {
            package: "runner",
            profile: "dev",
            name: "runner",
            is_example: false,
        };
        command = Command::new(runner.build(job, &Target::host(job.toolchain.host))?);
        command
            .arg(board.qemu())
            .args(board.qemu_options())
            // MIPS has only the console, which would otherwise be standard error.
            .args(["-chardev", "stdio,id=console"])
            .args(["-semihosting-config", "chardev=console", "-kernel"]);
    }
    command.arg(image);
    Ok(command)
}
