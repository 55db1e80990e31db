//! Builds and runs the program that prints a transcript where there is an operating system.

use std::{ffi::OsStr, fs, path::PathBuf, process::Command};

use anyhow::Result;

use super::{PACKAGE, transcript};
use crate::{
    cargo::{Cargo, Runner},
    job::Job,
    process::{self, Finished},
    schedule,
    table::Target,
};

pub struct Probe<'a> {
    job: &'a Job,
    target: &'a Target,
    cargo: Cargo<'a>,
    /// The arguments that make cargo choose it.
    selection: [&'a str; 4],
    path: PathBuf,
}

impl<'a> Probe<'a> {
    pub fn build(job: &'a Job, target: &'a Target, example: Option<&'a str>) -> Result<Self> {
        let cargo = Cargo::new(job, target)?;
        let (kind, folder, name) = match example {
            Some(name) => ("--example", "debug/examples", name),
            None => ("--bin", "debug", "probe"),
        };
        let selection = ["--package", PACKAGE, kind, name];
        schedule::progress(target, "building");
        cargo.run("build", selection, None)?.success("the build")?;
        let path = cargo.output_dir.join(folder).join(name);
        Ok(Self {
            job,
            target,
            cargo,
            selection,
            path,
        })
    }

    /// The extensions of the files that it decodes.
    pub fn formats(&self) -> Result<Vec<String>> {
        let list = self.run(Some("--formats".as_ref()))?.success("the probe")?;
        Ok(list.lines().map(String::from).collect())
    }

    pub fn transcript(&self) -> Result<String> {
        schedule::progress(self.target, "running");
        let finished = match (&self.job.assets, &self.cargo.runner) {
            (Some(bundle), Runner::Cross(mounted)) => {
                let copy = tempfile::NamedTempFile::new_in(mounted)?;
                fs::copy(bundle, &copy)?;
                let inside = PathBuf::from("/target").join(copy.path().strip_prefix(mounted)?);
                self.run(Some(inside.as_os_str()))?
            }
            (bundle, _) => self.run(bundle.as_ref().map(|path| path.as_os_str()))?,
        };
        if let Some(failure) = finished.failure() {
            return Err(transcript::cut_short(
                &finished.stdout,
                &failure,
                &finished.stderr,
            ));
        }
        Ok(finished.stdout)
    }

    fn run(&self, arg: Option<&OsStr>) -> Result<Finished> {
        let timeout = Some(self.job.timeout);
        // Not `cargo run`, whose wait for another target's build would count as a hang.
        let mut command = match &self.cargo.runner {
            Runner::Native => Command::new(&self.path),
            Runner::Qemu(tools) => {
                let [qemu, options @ ..] = tools.runner();
                let mut command = Command::new(qemu);
                command.args(options).arg(&self.path);
                command
            }
            Runner::Cross(_) => {
                let args = self.selection.map(OsStr::new).into_iter().chain(arg);
                return self.cargo.run("run", args, timeout);
            }
        };
        // QEMU drops the core file of a crash where it runs.
        let folder = tempfile::tempdir()?;
        process::run(command.args(arg).current_dir(&folder), timeout)
    }
}
