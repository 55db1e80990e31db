//! The `byteflip` command.

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};

mod args;
mod describe;
mod dump;
mod layout_text;
mod manual;
mod pack;
mod report;
mod schema;
mod stream;
mod swap;
mod value;
mod wipeout;

fn main() -> ExitCode {
    report::exit_status(match Cli::parse().command {
        Command::Swap(args) => swap::run(&args),
        Command::Dump(args) => dump::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Layout { layout } => describe::run(&layout),
        Command::Wipeout(command) => wipeout::run(&command),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    })
}
