//! `--install`: the only code that changes the system. It adds, and never removes.

use std::{collections::BTreeSet, ffi::OsStr, io, process::Command};

use crate::{
    needs::{self, Need, Source},
    process,
    table::Target,
    toolchain::Toolchain,
};

const APT_INSTALL: [&str; 2] = ["install", "--no-install-recommends"];

/// Installs what it can, says what is still missing, and returns whether that is nothing.
pub fn install(targets: &[Target], toolchain: &Toolchain, use_cross: bool) -> bool {
    let missing = |target| needs::missing(target, toolchain, use_cross);
    let (mut packages, mut crates) = (BTreeSet::new(), BTreeSet::new());
    for need in targets.iter().flat_map(missing) {
        match need.source() {
            Some(Source::Apt(package)) => packages.insert(package.clone()),
            Some(Source::Cargo(package)) => crates.insert(*package),
            None => continue,
        };
    }
    debian_packages(&Vec::from_iter(packages));
    for package in crates {
        announce_and_run(Command::new("cargo").args(["install", "--locked", package]));
    }
    let prebuilt = targets
        .iter()
        .filter(|target| needs::of(target, use_cross).contains(&Need::Library))
        .filter(|target| target.is_prebuilt() && !toolchain.has_library(target));
    // Even where the source would do, as a download is quicker than a build. One at a time, since
    // rustup stops at the first that fails.
    for target in prebuilt {
        announce_and_run(rustup(toolchain).args(["target", "add", target.name]));
    }
    if targets
        .iter()
        .flat_map(missing)
        .any(|need| need == Need::Library)
    {
        rust_source(toolchain);
    }

    let mut complete = true;
    for target in targets {
        if let Err(error) = needs::check(target, toolchain, use_cross) {
            eprintln!("{}: still {error}", target.name);
            complete = false;
        }
    }
    complete
}

fn debian_packages(packages: &[String]) {
    if packages.is_empty() {
        return;
    }
    if which::which("apt-get").is_err() {
        eprintln!(
            "There is no apt-get here to install {}.",
            packages.join(" ")
        );
        return;
    }
    let install = |packages: &[String]| {
        announce_and_run(
            apt_as_root()
                .args(APT_INSTALL)
                .args(["--yes", "--no-remove"])
                .args(packages),
        )
    };
    announce_and_run(apt_as_root().arg("update"));
    if install(packages) {
        return;
    }
    // One package that cannot be had should not cost the targets that do not need it.
    for package in packages {
        if !install(std::slice::from_ref(package))
            && let Some(removals) = removals_to_install(package)
        {
            eprintln!(
                "{package} conflicts with what is installed, and nothing was removed. \
                 To settle it, run as root:\n  apt-get {} {package} {removals}",
                APT_INSTALL.join(" ")
            );
        }
    }
}

/// The packages that stand in the way of this one, as apt takes them for removal: `name-`.
fn removals_to_install(package: &str) -> Option<String> {
    // apt does not see for itself that a qemu-utils from backports must go.
    [&[][..], &["qemu-utils-"]].iter().find_map(|hint| {
        let mut apt = Command::new("apt-get");
        let plan = process::output(
            apt.arg("--simulate")
                .args(APT_INSTALL)
                .arg(package)
                .args(*hint),
        )
        .ok()?;
        let removals: Vec<_> = plan
            .lines()
            .filter_map(|line| line.strip_prefix("Remv ")?.split(' ').next())
            .map(|name| format!("{name}-"))
            .collect();
        (!removals.is_empty()).then(|| removals.join(" "))
    })
}

fn apt_as_root() -> Command {
    let is_root = rustix::process::geteuid().is_root();
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]);
    command
}

/// From rustup, or from conda-forge where rustup cannot download and micromamba can.
fn rust_source(toolchain: &Toolchain) {
    if announce_and_run(rustup(toolchain).args(["component", "add", "rust-src"]))
        || which::which("micromamba").is_err()
    {
        return;
    }
    let Ok(download) = tempfile::tempdir() else {
        return;
    };
    let prefix = download.path().join("rust-src");
    let mut micromamba = Command::new("micromamba");
    micromamba
        .args([
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--channel",
            "conda-forge",
        ])
        .arg(format!("rust-src={}", toolchain.release))
        .arg("--prefix")
        .arg(&prefix);
    if announce_and_run(&mut micromamba) {
        let source = prefix.join("lib/rustlib/src");
        announce_and_run(
            Command::new("cp")
                .arg("-R")
                .args([source, toolchain.rustlib()]),
        );
    }
}

fn rustup(toolchain: &Toolchain) -> Command {
    let mut rustup = Command::new("rustup");
    rustup.current_dir(&toolchain.folder);
    rustup
}

/// Returns whether it succeeded. The command keeps the terminal, for sudo to ask for a password.
fn announce_and_run(command: &mut Command) -> bool {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    eprintln!(
        "$ {}",
        Vec::from_iter(words).join(OsStr::new(" ")).display()
    );
    match command.stdout(io::stderr()).status() {
        Ok(status) => status.success(),
        Err(error) => {
            eprintln!("cannot start {:?}: {error}", command.get_program());
            false
        }
    }
}
