//! The command line.

use std::{ffi::OsString, path::PathBuf};

use clap::{Parser, Subcommand, ValueEnum};

/// Build for big- and little-endian targets, run under QEMU, and compare.
///
/// With no command, runs byteflip's conformance cases; that needs a checkout of byteflip.
/// With no choice of targets, takes the host, powerpc64, mips and aarch64.
#[derive(Parser)]
#[command(name = "byteflip-matrix", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// A target from --list, or its first word, or `host`; may be repeated
    #[arg(
        long = "target",
        value_name = "TARGET",
        value_delimiter = ',',
        global = true
    )]
    pub targets: Vec<String>,

    /// Every target in the table
    #[arg(long, conflicts_with = "targets", global = true)]
    pub all: bool,

    /// Show the targets and what each lacks, and run nothing
    #[arg(long, global = true)]
    pub list: bool,

    /// First install what the targets lack, with apt, rustup and cargo
    #[arg(long, global = true)]
    pub install: bool,

    /// Run the Linux targets through `cross`, in containers
    #[arg(long, global = true)]
    pub cross: bool,

    /// Also decode the wipEout files in this folder on every target
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,

    /// Count a run, its build aside, as a hang after this long [default: 300; 1800 for `test`]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..), global = true)]
    pub timeout: Option<u32>,

    /// How to print the result; progress goes to standard error
    #[arg(long, value_enum, default_value_t, global = true)]
    pub format: Format,

    /// Run this example of the conformance crate as the probe; tests plant faults with it
    #[arg(long, hide = true, value_name = "EXAMPLE")]
    pub probe: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run any crate's own tests on the Linux targets
    Test {
        /// The crate's Cargo.toml [default: the one in or above the current folder]
        #[arg(long, value_name = "PATH")]
        manifest_path: Option<PathBuf>,

        /// Arguments for `cargo test`
        #[arg(last = true, value_name = "ARGS")]
        cargo_args: Vec<OsString>,
    },
    /// Count byteflip's instructions, flash and stack on small CPUs, and fail if a goal is missed
    Bench,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
}

const EXAMPLES: &str = "\
Examples:
  byteflip-matrix test --install                    this crate's tests on the default targets
  byteflip-matrix test --target s390x -- --release  on one target, with arguments for cargo
  cargo matrix --all --assets ~/wipeout             in byteflip's checkout: everything

Exit status: 0 if every target passed, 1 if not, 2 for bad usage.";
