//! The Rust toolchain in use, and the libraries that it has.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{process, table::Target};

pub struct Toolchain {
    pub host: &'static str,
    /// Such as `1.95.0`.
    pub release: &'static str,
    /// All that `rustc -vV` says, which tells one compiler from another.
    pub identity: &'static str,
    pub sysroot: PathBuf,
    /// The folder in which rustup picks this toolchain.
    pub folder: PathBuf,
}

impl Toolchain {
    pub fn active_in(folder: &Path) -> Result<Self> {
        let rustc = |arg| process::output(Command::new("rustc").arg(arg).current_dir(folder));
        // Leaked, so that the host's name is like those in the table.
        let identity: &str = rustc("-vV")?.leak();
        let field = |label| {
            let value = identity.lines().find_map(|line| line.strip_prefix(label));
            value.with_context(|| format!("`rustc -vV` has no {label:?} line"))
        };
        Ok(Self {
            host: field("host: ")?,
            release: field("release: ")?,
            identity,
            sysroot: rustc("--print=sysroot")?.trim_end().into(),
            folder: folder.into(),
        })
    }

    pub fn rustlib(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib")
    }

    /// Whether a prebuilt standard library is installed.
    pub fn has_library(&self, target: &Target) -> bool {
        let files = self.rustlib().join(target.name).join("lib").read_dir();
        files.is_ok_and(|mut files| files.next().is_some())
    }

    /// Whether a standard library can be built.
    pub fn has_source(&self) -> bool {
        self.rustlib().join("src/rust/library/Cargo.lock").is_file()
    }
}
