//! What each target needs on this machine, and whether it is there.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{
    table::{CrossTools, Platform, Target},
    toolchain::Toolchain,
};

#[derive(Clone, PartialEq)]
pub enum Need {
    /// A program on the `PATH`.
    Program {
        name: String,
        source: Source,
    },
    File {
        path: PathBuf,
        source: Source,
    },
    /// The target's Rust library, or the source to build it from.
    Library,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    /// A Debian package.
    Apt(String),
    /// What `cargo install` takes: `name@version`.
    Cargo(&'static str),
}

impl Need {
    pub fn program(name: impl Into<String>, source: Source) -> Self {
        Self::Program {
            name: name.into(),
            source,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Program { source, .. } | Self::File { source, .. } => Some(source),
            Self::Library => None,
        }
    }

    pub fn debian_package(&self) -> Option<String> {
        match self.source()? {
            Source::Apt(package) => Some(package.clone()),
            Source::Cargo(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Program { name, .. } => name.clone(),
            Self::File { path, .. } => path.display().to_string(),
            Self::Library => "Rust's standard library".into(),
        }
    }

    fn is_met(&self, target: &Target, toolchain: &Toolchain) -> bool {
        match self {
            Self::Program { name, .. } => which::which(name).is_ok(),
            Self::File { path, .. } => path.exists(),
            Self::Library => toolchain.has_library(target) || toolchain.has_source(),
        }
    }

    fn command(&self, target: &Target) -> String {
        match self.source() {
            Some(Source::Apt(package)) => format!("apt-get install {package}"),
            Some(Source::Cargo(package)) => format!("cargo install --locked {package}"),
            None if target.is_prebuilt() => format!("rustup target add {}", target.name),
            None => "rustup component add rust-src".into(),
        }
    }
}

impl CrossTools {
    pub fn gcc(&self) -> String {
        format!("{}-gcc", self.triplet)
    }

    pub fn qemu(&self) -> String {
        format!("qemu-{}", self.qemu_arch)
    }

    /// Where the target's dynamic linker and C library are.
    pub fn prefix(&self) -> String {
        format!("/usr/{}", self.triplet)
    }

    pub fn needs(&self) -> Vec<Need> {
        vec![
            Need::program(self.gcc(), Source::Apt(format!("gcc-{}", self.triplet))),
            Need::File {
                path: format!("{}/lib/crt1.o", self.prefix()).into(),
                source: Source::Apt(format!("libc6-dev-{}-cross", self.debian_arch)),
            },
            Need::program(self.qemu(), Source::Apt("qemu-user".into())),
            Need::Library,
        ]
    }
}

pub fn missing(target: &Target, toolchain: &Toolchain, use_cross: bool) -> Vec<Need> {
    let mut needs = of(target, use_cross);
    needs.retain(|need| !need.is_met(target, toolchain));
    needs
}

pub fn of(target: &Target, use_cross: bool) -> Vec<Need> {
    match &target.platform {
        Platform::Host => Vec::new(),
        Platform::Linux(_) if use_cross => {
            vec![Need::program("cross", Source::Cargo("cross@0.2.5"))]
        }
        Platform::Linux(tools) => tools.needs(),
        Platform::BareMetal(board) => board.needs(),
    }
}

/// Fails with all that the target lacks, and how to get it.
pub fn check(target: &Target, toolchain: &Toolchain, use_cross: bool) -> Result<()> {
    let missing = missing(target, toolchain, use_cross);
    let names: Vec<_> = missing.iter().map(Need::name).collect();
    let commands: Vec<_> = missing.iter().map(|need| need.command(target)).collect();
    ensure!(
        missing.is_empty(),
        "missing {}\n--install does this for you:\n  {}{}",
        names.join(", "),
        commands.join("\n  "),
        if target.has_os() && !use_cross {
            "\nWithout Debian's packages, use --cross."
        } else {
            ""
        }
    );
    Ok(())
}
