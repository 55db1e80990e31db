//! Boards with no operating system: builds the programs of `targets/firmware`, and runs them.

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, bail};

use crate::{
    cargo::Cargo,
    conformance::last_place,
    job::Job,
    needs::{Need, Source},
    process::{self, Ending, Finished},
    schedule,
    table::{Board, Target},
};

/// Exit statuses of the firmware.
const FAULT: i32 = 70;
const PANIC: i32 = 101;

/// A program of the firmware workspace.
pub struct Program<'a> {
    pub package: &'a str,
    pub profile: &'a str,
    pub name: &'a str,
    pub is_example: bool,
}

impl Program<'_> {
    /// Returns the path of the executable.
    pub fn build(&self, job: &Job, target: &Target) -> Result<PathBuf> {
        let mut cargo = Cargo::new(job, target)?;
        cargo.set("CARGO_TARGET_DIR", &job.target_dir);
        // For MIPS assembly. The same on every target, or each would rebuild the others' macros.
        if target.name != job.toolchain.host {
            cargo.set("RUSTC_BOOTSTRAP", "board,semihosting");
        }
        let (kind, folder) = match self.is_example {
            true => ("--example", "examples"),
            false => ("--bin", ""),
        };
        let args = [
            ["--manifest-path", "targets/firmware/Cargo.toml"],
            ["--package", self.package],
            ["--profile", self.profile],
            [kind, self.name],
        ];
        let finished = cargo.run("build", args.as_flattened(), None)?;
        finished.success("the build")?;
        let profile = self.profile.replace("dev", "debug");
        Ok(cargo.output_dir.join(profile).join(folder).join(self.name))
    }
}

impl Board {
    pub fn needs(&self) -> Vec<Need> {
        let package = match self.qemu_arch {
            "arm" => "qemu-system-arm",
            "mips" | "mipsel" => "qemu-system-mips",
            _ => "qemu-system-misc",
        };
        let mut needs = vec![
            Need::program(self.qemu(), Source::Apt(package.into())),
            Need::Library,
        ];
        if self.has_qemu_run() {
            needs.push(Need::program("qemu-run", Source::Cargo("qemu-run@0.3.1")));
        }
        needs
    }

    pub fn qemu(&self) -> String {
        format!("qemu-system-{}", self.qemu_arch)
    }

    /// For a bare machine whose console is semihosting. `-kernel` must follow.
    pub fn qemu_options(&self) -> Vec<&'static str> {
        let mut options = vec![
            ["-machine", self.machine],
            ["-display", "none"],
            ["-vga", "none"],
            ["-nic", "none"],
            ["-monitor", "none"],
            ["-serial", "null"],
            ["-semihosting-config", "enable=on,target=native"],
        ];
        if self.machine == "virt" {
            options.push(["-bios", "none"]);
        }
        options.into_flattened()
    }

    fn has_qemu_run(&self) -> bool {
        self.qemu_arch == "arm"
    }

    /// Runs `image`, and prints its defmt messages.
    fn decoding_command(&self, job: &Job, image: &Path) -> Result<Command> {
        let mut command;
        if self.has_qemu_run() {
            command = Command::new("qemu-run");
            command.args(["--machine", self.machine, "-l", "{s}"]);
        } else {
            let runner = Program {
                package: "runner",
                profile: "dev",
                name: "runner",
                is_example: false,
            };
            command = Command::new(runner.build(job, &Target::host(job.toolchain.host))?);
            command
                .arg(self.qemu())
                .args(self.qemu_options())
                // MIPS has only the console, which would otherwise be standard error.
                .args(["-chardev", "stdio,id=console"])
                .args(["-semihosting-config", "chardev=console", "-kernel"]);
        }
        command.arg(image);
        Ok(command)
    }
}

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
    let mut command = board.decoding_command(job, &probe.build(job, target)?)?;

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
        let place = last_place(&finished.stdout);
        bail!("the probe {failure} {place}\n{}", process::tail(log));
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
