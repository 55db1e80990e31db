//! Boards with no operating system: the programs of `targets/firmware`, and the QEMU that runs them.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    cargo::Cargo,
    job::Job,
    needs::{Need, Source},
    table::{Board, Target},
};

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

    pub fn has_qemu_run(&self) -> bool {
        self.qemu_arch == "arm"
    }
}
