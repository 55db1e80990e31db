//! `test`, on crates outside the checkout.

use std::fs;

use assert_cmd::assert::Assert;
use serde_json::json;
use tempfile::TempDir;

use crate::{assert_contains, column, json, matrix, stderr, stdout};

const WAV: &str = r#"
/// ```
/// assert_eq!(wav::rate([0x44, 0xAC, 0, 0]), 44_100);
/// ```
pub fn rate(bytes: [u8; 4]) -> u32 {
    u32::READ(bytes)
}

#[test]
fn reads_the_rate() {
    assert_eq!(rate([0x80, 0xBB, 0, 0]), 48_000);
}
"#;

fn crate_with(source: &str) -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("a crate ")
        .tempdir()
        .unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/lib.rs"), source).unwrap();
    fs::write(
        folder.path().join("Cargo.toml"),
        "[package]\nname = 'wav'\nedition = '2021'\n",
    )
    .unwrap();
    folder
}

fn test(folder: &TempDir, args: &[&str]) -> Assert {
    matrix(&["test", "--target=host,mips", "--manifest-path"])
        .arg(folder.path().join("Cargo.toml"))
        .args(args)
        .env_remove("RUSTFLAGS")
        .assert()
}

#[test]
fn a_sound_crate_passes_with_its_doctests_and_its_own_flags() {
    let source =
        WAV.replace("READ", "from_le_bytes") + "#[test] fn flags() { assert!(cfg!(mine)) }";
    let folder = crate_with(&source);
    fs::create_dir(folder.path().join(".cargo")).unwrap();
    fs::write(
        folder.path().join(".cargo/config.toml"),
        "build.rustflags = ['--cfg=mine']",
    )
    .unwrap();

    let report = json(&test(&folder, &["--format=json"]).success());
    assert_eq!(column(&report, "tests_passed"), json!([3, 3]));
    let report = json(&test(&folder, &["--format=json", "--", "--lib", "--", "flags"]).success());
    assert_eq!(column(&report, "tests_passed"), json!([1, 1]));
}

#[test]
fn a_planted_endian_bug_is_caught() {
    let run = test(&crate_with(&WAV.replace("READ", "from_ne_bytes")), &[]).code(1);
    for part in [
        "reads_the_rate",
        "left: 2159738880",
        "pass: 2 tests",
        "FAIL: 1 test failed",
    ] {
        assert_contains(stdout(&run), part);
    }
}

#[test]
fn a_crate_that_does_not_build_runs_no_test_or_hangs_does_not_pass() {
    for (source, timeout, cause) in [
        (
            "compile_error!(\"not on my machine\");",
            "300",
            "not on my machine",
        ),
        ("", "300", "FAIL: no test ran"),
        (
            "#[test] fn waits() { loop { std::thread::park() } }",
            "1",
            "FAIL: the tests hung",
        ),
    ] {
        assert_contains(
            stdout(&test(&crate_with(source), &["--timeout", timeout]).code(1)),
            cause,
        );
    }
}

fn add_to_manifest(folder: &TempDir, text: &str) {
    let path = folder.path().join("Cargo.toml");
    fs::write(&path, fs::read_to_string(&path).unwrap() + text).unwrap();
}

#[test]
fn a_procedural_macro_passes_on_the_host_alone() {
    let folder = crate_with("//! ```\n//! assert!(true);\n//! ```\n#[test] fn passes() {}");
    add_to_manifest(&folder, "[lib]\nproc-macro = true\n");
    let report = json(
        &test(
            &folder,
            &["--format=json", "--", "--quiet", "--color=always"],
        )
        .code(1),
    );
    assert_eq!(column(&report, "verdict"), json!(["pass", "fail"]));
    assert_eq!(column(&report, "tests_passed"), json!([2, 0]));
}

#[test]
fn a_test_that_exits_with_success_does_not_pass_for_the_rest() {
    let source = WAV.replace("READ", "from_le_bytes") + "#[test] fn a() { std::process::exit(0) }";
    let run = test(&crate_with(&source), &[]).code(1);
    assert_contains(stdout(&run), "FAIL: the tests ended early");
}

#[test]
fn a_harness_of_the_crates_own_counts_but_no_program_at_all_does_not() {
    let folder = crate_with("");
    fs::write(folder.path().join("own.rs"), "fn main() {}").unwrap();
    add_to_manifest(&folder, "[lib]\ntest = false\ndoctest = false\n");
    assert_contains(stdout(&test(&folder, &[]).code(1)), "FAIL: no test ran");

    add_to_manifest(
        &folder,
        "[[test]]\nname = 'own'\npath = 'own.rs'\nharness = false\n",
    );
    test(&folder, &[]).success();
    test(&folder, &["--", "--lib", "--test=own"]).success();
}

#[test]
fn waiting_for_another_targets_build_is_no_hang() {
    let folder = crate_with("#[test] fn passes() {}");
    let script = r#"fn main() {
        let seconds = if std::env::var("TARGET").unwrap().starts_with("mips") { 12 } else { 0 };
        std::thread::sleep(std::time::Duration::from_secs(seconds));
    }"#;
    fs::write(folder.path().join("build.rs"), script).unwrap();
    test(&folder, &["--timeout=10", "--", "--lib"]).success();
}

#[test]
fn arguments_that_would_test_nothing_or_another_target_are_bad_usage() {
    let folder = crate_with("");
    for args in [
        &["--", "--help"][..],
        &["--", "--", "--list"],
        &["--", "--target=s390x"],
    ] {
        test(&folder, args).code(2);
    }
}

#[test]
fn outside_the_checkout_only_the_conformance_run_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args| matrix(args).current_dir(&folder).assert();
    assert_contains(
        stdout(&run(&["--list"]).success()),
        "sparc64-unknown-linux-gnu",
    );
    run(&["--install", "--target=host"]).success();
    assert_contains(stderr(&run(&[]).code(1)), "use `byteflip-matrix test`");
}
