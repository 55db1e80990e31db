//! Standard libraries for the targets that have no prebuilt one.
//!
//! Each is built once, into a sysroot that any crate and profile can use. The crate under test
//! never sees `RUSTC_BOOTSTRAP`, which would make build scripts switch on nightly features.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{job::Job, process, schedule, table::Target};

/// Of an empty crate, for which cargo builds the library as a dependency.
const MANIFEST: &str = r#"
[workspace]

[package]
name = "sysroot_seed"
edition = "2021"

[lib]
path = "lib.rs"

[profile.sysroot]
inherits = "release"
opt-level = 0
debug = false
lto = false
panic = "unwind"
"#;

/// The first allows LTO, and the second keeps unoptimised generics out of optimised crates.
const FLAGS: &str = "-Cembed-bitcode=yes\x1f-Zshare-generics=no";

/// A sysroot that holds the target's standard library, or `None` if the toolchain's own does.
pub fn for_target(job: &Job, target: &Target) -> Result<Option<PathBuf>> {
    if job.toolchain.has_library(target) {
        return Ok(None);
    }
    let sysroot = job.cache.join("sysroot");
    let folder = sysroot.join("lib/rustlib").join(target.name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {folder:?}"))?;

    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    let stamp = folder.join("built-by");
    if !fs::read_to_string(&stamp).is_ok_and(|compiler| compiler == job.toolchain.identity) {
        schedule::progress(target, "building the standard library, once");
        fs::write(&stamp, "")?;
        build(job, target, &folder)?;
        fs::write(&stamp, job.toolchain.identity)?;
    }
    Ok(Some(sysroot))
}

fn build(job: &Job, target: &Target, folder: &Path) -> Result<()> {
    let (seed, libraries) = (folder.join("seed"), folder.join("lib"));
    for stale in [&seed, &libraries] {
        if stale.exists() {
            fs::remove_dir_all(stale)?;
        }
        fs::create_dir(stale)?;
    }
    fs::write(seed.join("Cargo.toml"), MANIFEST)?;
    fs::write(seed.join("lib.rs"), "#![no_std]")?;
    // A board's `core` is optimised, as a prebuilt one is: it must fit in flash, and is measured.
    let library = match target.has_os() {
        true => ["-Zbuild-std=std,panic_abort,test", "--profile=sysroot"],
        false => ["-Zbuild-std=core", "--profile=release"],
    };

    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(&job.folder)
        .arg("build")
        .args(library)
        .args(["--target", target.name, "--manifest-path"])
        .arg(seed.join("Cargo.toml"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS)
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_TARGET_DIR", &seed)
        .env("CARGO_BUILD_BUILD_DIR", &seed);
    process::run(&mut cargo, None)?.success("the build of the standard library")?;

    for file in walkdir::WalkDir::new(seed.join(target.name)) {
        let file = file?;
        let name = file.file_name().to_string_lossy();
        if (name.ends_with(".rlib") || name.ends_with(".rmeta")) && !name.contains("sysroot_seed") {
            fs::copy(file.path(), libraries.join(file.file_name()))?;
        }
    }
    Ok(fs::remove_dir_all(seed)?)
}
