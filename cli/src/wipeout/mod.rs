//! `byteflip wipeout`.

use anyhow::Result;

mod args;
mod asset;
mod check;
mod convert;
mod export;
mod grid;
mod show;
mod walk;

pub use args::Command;
use walk::Walk;

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Show {
            file,
            source,
            format,
        } => show::run(file, source.from, *format),
        Command::Check { paths, reading } => check::run(&Walk::new(reading)?, paths),
        Command::Convert {
            path,
            reading,
            to,
            output,
        } => convert::run(&Walk::new(reading)?, path, *to, output),
        Command::Export {
            path,
            reading,
            output,
        } => export::run(&Walk::new(reading)?, path, output),
    }
}
