//! The command line of `byteflip wipeout`.

use std::path::PathBuf;

use byteflip::Endian;
use clap::{Args, Subcommand, ValueEnum};
use globset::{Glob, GlobBuilder};

use crate::args::order;

#[derive(Subcommand)]
pub enum Command {
    /// Print what a file holds
    #[command(after_help = "\
Examples:
  byteflip wipeout show WIPEOUT/TRACK01/LIBRARY.TTF
  byteflip wipeout show pc/track01/scene.prm --from little --format json")]
    Show {
        /// A TTF, TRV, TRF, TRS, VEW, TEX, PRM, CMP or TIM file
        file: PathBuf,
        #[command(flatten)]
        source: SourceOrder,
        /// What to print
        #[arg(long, value_enum, default_value_t = ShowFormat::Table, ignore_case = true)]
        format: ShowFormat,
    },
    /// List every file that is bad, or refers to something that is not there
    #[command(after_help = "\
Examples:
  byteflip wipeout check WIPEOUT --exclude 'TRACK15/*'")]
    Check {
        /// Files or folders
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Convert a file, or mirror a folder, in a byte order
    #[command(after_help = "\
Examples:
  byteflip wipeout convert WIPEOUT --to little -o pc
  byteflip wipeout convert pc/TRACK01/TRACK.TRF --from little --to big -o TRACK.TRF")]
    Convert {
        /// A file or a folder
        path: PathBuf,
        #[command(flatten)]
        reading: Reading,
        /// The byte order of the output
        #[arg(long, value_name = "ORDER", value_parser = order(), ignore_case = true)]
        to: Endian,
        /// The file or the folder to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Write a PNG of every image, archive member and tile, and a sheet of each track's tiles
    #[command(after_help = "Examples:\n  byteflip wipeout export WIPEOUT -o pictures")]
    Export {
        /// A file or a folder
        path: PathBuf,
        #[command(flatten)]
        reading: Reading,
        /// The folder to write
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}

#[derive(Args)]
pub struct SourceOrder {
    /// The byte order of the input; the game's own files are big-endian
    #[arg(long, value_name = "ORDER", value_parser = order(), ignore_case = true, default_value = "big")]
    pub from: Endian,
}

#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    pub source: SourceOrder,
    /// Skip the files and folders whose path ends like this, in any letter case (repeatable)
    #[arg(long, value_name = "GLOB", value_parser = parse_glob)]
    pub exclude: Vec<Glob>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ShowFormat {
    Table,
    Json,
}

fn parse_glob(text: &str) -> Result<Glob, globset::Error> {
    let end = text.trim_start_matches("./").trim_matches('/');
    GlobBuilder::new(&format!("**/{end}"))
        .case_insensitive(true)
        .literal_separator(true)
        .build()
}
