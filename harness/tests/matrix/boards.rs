//! Boards that go wrong. They need `cargo matrix --install --all`, so `.ci/firmware` runs them.

use crate::{assert_contains, json, matrix};

/// Runs an example of the boards' probe, and expects each cause to be that of its board.
#[track_caller]
fn assert_causes(example: &str, seconds: u32, expected: &[(&str, &str)]) {
    let mut command = matrix(&["--format=json"]);
    command.args([
        format!("--probe=board/{example}"),
        format!("--timeout={seconds}"),
    ]);
    command.args(expected.iter().map(|(name, _)| format!("--target={name}")));
    let report = json(&command.assert().code(1));
    for (name, cause) in expected {
        let mut rows = report["targets"].as_array().unwrap().iter();
        let row = rows.find(|row| row["target"] == *name).unwrap();
        assert_eq!(row["verdict"], "fail");
        assert_contains(row["cause"].as_str().unwrap(), cause);
    }
}

const CORTEX_M0: &str = "thumbv6m-none-eabi";
const MIPS: &str = "mips-mti-none-elf";

#[test]
#[ignore = "needs the boards' emulators"]
fn a_panic_fails_the_run() {
    let cause = "panicked in board/panic\npanicked at probe/examples/panic.rs";
    assert_causes("panic", 60, &[(CORTEX_M0, cause), (MIPS, cause)]);
}

#[test]
#[ignore = "needs the boards' emulators"]
fn a_lock_up_fails_the_run_although_qemu_run_exits_with_success() {
    assert_causes("lock_up", 60, &[(CORTEX_M0, "locked up in board/lock_up")]);
}

#[test]
#[ignore = "needs the boards' emulators"]
fn a_hang_fails_the_run() {
    let cause = "hung: stopped after 5 s";
    assert_causes("hang", 5, &[(CORTEX_M0, cause), (MIPS, cause)]);
}

#[test]
#[ignore = "needs the boards' emulators"]
fn an_unaligned_load_fails_the_run() {
    let cause = "took a CPU exception in board/unaligned";
    assert_causes("unaligned", 60, &[(CORTEX_M0, cause), (MIPS, cause)]);
}
