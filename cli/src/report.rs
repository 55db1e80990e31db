//! Messages on standard error, and the exit status.

use std::{fmt::Display, io, process::ExitCode};

use anstream::eprintln;
use clap::builder::styling::{AnsiColor, Style};

use crate::value::text::is_hidden;

/// A mistake in the command line, as opposed to one in the data.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub fn exit_status(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        Err(cause) if !is_closed_pipe(&cause) => {
            error(format_args!("{cause:#}"));
            ExitCode::from(if cause.is::<Usage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(cause: &anyhow::Error) -> bool {
    cause
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn error(message: impl Display) {
    print("error", AnsiColor::Red.on_default().bold(), message);
}

pub fn note(message: impl Display) {
    print("note", AnsiColor::Cyan.on_default().bold(), message);
}

fn print(label: &str, style: Style, message: impl Display) {
    eprintln!("{style}{label}:{style:#} {}", inert(message));
}

/// Messages quote file names and data, which must not steer the terminal.
pub fn inert(message: impl Display) -> String {
    let mut shown = String::new();
    for character in message.to_string().chars() {
        if is_hidden(character) && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The start of a user's value in backticks, for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
