//! `byteflip-matrix`: builds for many targets, runs under QEMU, and compares the results.

mod args;
mod bare_metal;
mod bench;
mod cargo;
mod conformance;
mod crate_tests;
mod install;
mod job;
mod list;
mod needs;
mod process;
mod report;
mod schedule;
mod sysroot;
mod table;
mod toolchain;

use std::{env, process::ExitCode, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, Parser, error::ErrorKind};

use args::{Args, Command};
use job::{Job, Workspace};
use table::Target;
use toolchain::Toolchain;

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Returns whether every target passed.
fn run(args: &Args) -> Result<bool> {
    process::stop_children_on_interrupt()?;
    let folder = match &args.command {
        Some(Command::Test {
            manifest_path: Some(path),
            ..
        }) => job::folder_of_manifest(path)?,
        _ => env::current_dir()?,
    };
    let toolchain = Toolchain::active_in(&folder)?;
    let targets = chosen_targets(args, Target::host(toolchain.host))
        .unwrap_or_else(|error| Args::command().error(ErrorKind::InvalidValue, error).exit());

    let installed = !args.install || install::install(&targets, &toolchain, args.cross);
    if args.list {
        list::print(&targets, &toolchain, args.cross, args.format)?;
        return Ok(installed);
    }

    let workspace = Workspace::around(&folder);
    let job = |workspace: Workspace, folder, default_seconds| {
        let timeout = Duration::from_secs(args.timeout.unwrap_or(default_seconds).into());
        Job::new(workspace, folder, toolchain, timeout, args.cross)
    };
    let report = match &args.command {
        Some(Command::Test { cargo_args, .. }) => {
            crate_tests::run(&job(workspace?, folder, 1800), &targets, cargo_args)
        }
        Some(Command::Bench) => {
            let workspace = workspace.ok().filter(conformance::is_checkout);
            let workspace = workspace.context("`bench` runs only in a checkout of byteflip")?;
            let root = workspace.root.clone();
            return bench::run(&job(workspace, root, 300), &targets, args.format);
        }
        None => {
            let Some(workspace) = workspace.ok().filter(conformance::is_checkout) else {
                ensure!(
                    args.install && args.assets.is_none(),
                    "the conformance cases run only in a checkout of byteflip; \
                     to test the crate here, use `byteflip-matrix test`"
                );
                return Ok(installed);
            };
            let root = workspace.root.clone();
            let (assets, example) = (args.assets.as_deref(), args.probe.as_deref());
            conformance::run(job(workspace, root, 300), &targets, assets, example)?
        }
    };
    report.print(args.format)?;
    Ok(report.passed)
}

fn chosen_targets(args: &Args, host: Target) -> Result<Vec<Target>> {
    let is_test = matches!(args.command, Some(Command::Test { .. }));
    ensure!(
        !is_test || args.assets.is_none(),
        "--assets does not apply to `test`"
    );
    if let Some(Command::Test { cargo_args, .. }) = &args.command {
        crate_tests::check_args(cargo_args)?;
    }
    let is_bench = matches!(args.command, Some(Command::Bench));
    ensure!(
        !is_bench || (args.assets.is_none() && !args.cross),
        "--assets and --cross do not apply to `bench`"
    );
    if !args.targets.is_empty() {
        let targets = table::named(host, &args.targets)?;
        for target in &targets {
            ensure!(
                target.has_os() || !is_test,
                "{} has no operating system, so `cargo test` cannot run there",
                target.name
            );
        }
        Ok(targets)
    } else if is_bench && args.all {
        Ok(table::TARGETS.to_vec())
    } else if is_bench {
        table::named(host, &bench::DEFAULTS)
    } else if args.all || (args.list && !args.install) {
        let mut targets = table::all(host);
        targets.retain(|target| target.has_os() || !is_test);
        Ok(targets)
    } else {
        table::named(host, &[&["host"][..], &table::DEFAULTS].concat())
    }
}
