//! Cargo for one target: on this machine, or through cross.
//!
//! Everything is set by environment, so no file of the crate under test changes.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::PathBuf,
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use crate::{
    job::Job,
    process::{self, Finished},
    sysroot,
    table::{CrossTools, Platform, Target},
};

pub struct Cargo<'a> {
    job: &'a Job,
    /// The program, and what goes before the subcommand.
    program: &'static [&'static str],
    /// What goes after the subcommand.
    options: Vec<&'static str>,
    env: Vec<(String, OsString)>,
    /// The folder that holds `debug`.
    pub output_dir: PathBuf,
    pub runner: Runner,
}

/// What starts the target's programs.
pub enum Runner {
    Native,
    Qemu(CrossTools),
    /// A container, which sees the given folder as `/target`.
    Cross(PathBuf),
}

impl<'a> Cargo<'a> {
    /// Builds the target's standard library first, if need be.
    pub fn new(job: &'a Job, target: &Target) -> Result<Self> {
        let config = cargo_config2::Config::load_with_cwd(&job.folder)?;
        let mut cargo = Self {
            job,
            program: &["cargo"],
            options: vec!["--target", target.name],
            env: Vec::new(),
            output_dir: job.target_dir.join(target.name),
            runner: Runner::Native,
        };
        match target.platform {
            Platform::Linux(_) if job.use_cross => cargo.use_cross(target),
            Platform::Linux(tools) => cargo.use_qemu(target, tools, &config)?,
            Platform::BareMetal(_) => cargo.use_sysroot(target, &config)?,
            // Without --target, the host shares what a plain `cargo test` has built.
            _ if config.build.target.is_none() => {
                cargo.options.clear();
                cargo.output_dir.clone_from(&job.target_dir);
            }
            _ => {}
        }
        Ok(cargo)
    }

    pub fn run(
        &self,
        subcommand: &str,
        args: impl IntoIterator<Item: AsRef<OsStr>>,
        timeout: Option<Duration>,
    ) -> Result<Finished> {
        refuse_fallback(process::run(&mut self.command(subcommand, args), timeout)?)
    }

    pub fn run_into_one_log(
        &self,
        subcommand: &str,
        args: &[OsString],
        timeout: Duration,
    ) -> Result<Finished> {
        let mut command = self.command(subcommand, args);
        refuse_fallback(process::run_into_one_log(&mut command, timeout)?)
    }

    fn command(&self, subcommand: &str, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new(self.program[0]);
        command
            .args(&self.program[1..])
            .arg(subcommand)
            .args(&self.options)
            .args(args)
            .current_dir(&self.job.folder)
            .env("CARGO_TERM_COLOR", "never")
            .envs(self.env.iter().cloned());
        command
    }

    fn use_qemu(
        &mut self,
        target: &Target,
        tools: CrossTools,
        config: &cargo_config2::Config,
    ) -> Result<()> {
        let name = target.env_name();
        self.runner = Runner::Qemu(tools);
        self.set(format!("CARGO_TARGET_{name}_LINKER"), tools.gcc());
        self.set(
            format!("CARGO_TARGET_{name}_RUNNER"),
            tools.runner().join(" "),
        );
        // For build scripts that use the cc crate.
        self.set(format!("CC_{}", target.name.replace('-', "_")), tools.gcc());
        self.use_sysroot(target, config)
    }

    fn use_sysroot(&mut self, target: &Target, config: &cargo_config2::Config) -> Result<()> {
        if let Some(sysroot) = sysroot::for_target(self.job, target)? {
            let sysroot = sysroot
                .to_str()
                .with_context(|| format!("{sysroot:?} is not UTF-8"))?;
            // These variables hide every other source of flags, so the user's must come along.
            for (variable, flags) in [
                ("CARGO_ENCODED_RUSTFLAGS", config.rustflags(target.name)?),
                (
                    "CARGO_ENCODED_RUSTDOCFLAGS",
                    config.rustdocflags(target.name)?,
                ),
            ] {
                let mut flags = flags.unwrap_or_default();
                flags.push("--sysroot");
                flags.push(sysroot);
                self.set(variable, flags.encode()?);
            }
        }
        Ok(())
    }

    fn use_cross(&mut self, target: &Target) {
        let name = target.env_name();
        let own_image = env::var(format!("CROSS_TARGET_{name}_IMAGE")).ok();
        self.program = &["cross"];
        if !target.is_prebuilt() {
            if own_image.is_none() {
                self.program = &["cross", "+nightly"];
            }
            // cross would append the flag, even after a `--`.
            self.set(format!("CROSS_TARGET_{name}_BUILD_STD"), "false");
            self.options.push("-Zbuild-std");
        }

        // Images differ in their C library, so build scripts cannot be shared between them.
        let image = own_image.as_deref().unwrap_or(target.name);
        let target_dir = self
            .job
            .target_dir
            .join("cross")
            .join(image.replace(['/', ':'], "-"));
        self.set("CARGO_TARGET_DIR", &target_dir);
        self.output_dir = target_dir.join(target.name);
        self.runner = Runner::Cross(target_dir);

        // Without an init process, a container ignores the signal that ends a hang.
        let own_options = env::var("CROSS_CONTAINER_OPTS").unwrap_or_default();
        self.set("CROSS_CONTAINER_OPTS", format!("--init {own_options}"));
    }

    pub fn set(&mut self, variable: impl Into<String>, value: impl Into<OsString>) {
        self.env.push((variable.into(), value.into()));
    }
}

fn refuse_fallback(finished: Finished) -> Result<Finished> {
    ensure!(
        !finished
            .stderr
            .contains("Falling back to `cargo` on the host"),
        "cross started no container, and fell back to the host's cargo\n{}",
        process::tail(&finished.stderr)
    );
    Ok(finished)
}

impl CrossTools {
    /// The words that go before a program of the target.
    pub fn runner(&self) -> [String; 3] {
        [self.qemu(), "-L".into(), self.prefix()]
    }
}
