//! Drives the whole program. It needs what `cargo matrix --install` sets up, and nothing more.

mod boards;
mod command_line;
mod conformance;
mod other_crates;

use std::{
    env,
    path::{Path, PathBuf},
};

use assert_cmd::{Command, assert::Assert, cargo::cargo_bin_cmd};
use serde_json::Value;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs in the checkout, and shares its standard libraries wherever else it is sent.
fn matrix(args: &[&str]) -> Command {
    let cache = env::var_os("BYTEFLIP_MATRIX_CACHE").map_or_else(
        || Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("matrix"),
        PathBuf::from,
    );
    let mut command = cargo_bin_cmd!("byteflip-matrix");
    command
        .args(args)
        .current_dir(checkout())
        .env("BYTEFLIP_MATRIX_CACHE", cache);
    command
}

fn stdout(run: &Assert) -> &str {
    str::from_utf8(&run.get_output().stdout).unwrap()
}

fn stderr(run: &Assert) -> &str {
    str::from_utf8(&run.get_output().stderr).unwrap()
}

fn json(run: &Assert) -> Value {
    serde_json::from_str(stdout(run)).unwrap()
}

/// One field of every row of a report: the host's, and then the others' in the table's order.
fn column(report: &Value, field: &str) -> Value {
    let rows = report["targets"].as_array().unwrap();
    rows.iter().map(|row| row[field].clone()).collect()
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
