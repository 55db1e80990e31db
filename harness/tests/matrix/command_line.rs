//! Choosing targets, missing tools, and the lists that must follow the table.

use std::{
    env, fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use serde_json::json;
use tempfile::TempDir;

use crate::{assert_contains, checkout, column, json, matrix, stderr, stdout};

/// A folder to use as the `PATH`: it has all that the real one has, but for these programs.
fn path_without(programs: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for real in env::split_paths(&env::var_os("PATH").unwrap()) {
        for program in real.read_dir().into_iter().flatten().flatten() {
            let link = folder.path().join(program.file_name());
            if !programs.iter().any(|name| program.file_name() == *name) && !link.is_symlink() {
                symlink(program.path(), link).unwrap();
            }
        }
    }
    folder
}

fn add_script(folder: &TempDir, name: &str, body: &str) {
    let path = folder.path().join(name);
    // Creating it anew cannot write through a link to the real program.
    drop(fs::File::create_new(&path).unwrap());
    fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn an_unknown_target_is_bad_usage() {
    let run = matrix(&["--target=vax"]).assert().code(2);
    assert_contains(stderr(&run), "\"vax\" is not in the table");
}

#[test]
fn a_missing_tool_fails_its_target_alone_and_nothing_is_installed_unasked() {
    let path = path_without(&["qemu-mips", "apt-get"]);
    add_script(&path, "apt-get", "echo apt-get ran >&2");
    let mut command = matrix(&["--target=mips,powerpc64", "--format=json"]);
    let run = command.env("PATH", path.path()).assert().code(1);
    let report = json(&run);
    assert_eq!(column(&report, "verdict"), json!(["pass", "pass", "fail"]));
    let cause = report["targets"][2]["cause"].as_str().unwrap();
    assert_contains(cause, "missing qemu-mips\n");
    assert_contains(cause, "apt-get install qemu-user");
    assert!(!stderr(&run).contains("apt-get ran"));
}

#[test]
fn install_asks_apt_for_what_is_missing_and_only_advises_a_removal() {
    let path = path_without(&["qemu-mips", "apt-get", "sudo"]);
    let install = || {
        matrix(&["--install", "--list", "--target=mips"])
            .env("PATH", path.path())
            .assert()
            .code(1)
    };
    assert_contains(stderr(&install()), "no apt-get here to install qemu-user");

    add_script(&path, "sudo", r#"exec env "$@""#);
    add_script(
        &path,
        "apt-get",
        r#"[ "$1" = --simulate ] && echo "Remv rival [1.0]""#,
    );
    let run = install();
    assert_contains(
        stderr(&run),
        "apt-get -q install --no-install-recommends --yes --no-remove qemu-user\n",
    );
    assert_contains(
        stderr(&run),
        "run as root:\n  apt-get install --no-install-recommends qemu-user rival-\n",
    );
}

#[test]
fn cross_falling_back_to_the_host_is_a_failure() {
    let path = path_without(&["cross"]);
    add_script(
        &path,
        "cross",
        "echo 'note: Falling back to `cargo` on the host.' >&2",
    );
    let run = matrix(&["--cross", "--target=s390x"])
        .env("PATH", path.path())
        .assert()
        .code(1);
    assert_contains(stdout(&run), "FAIL: cross started no container");
}

#[test]
fn the_manual_and_the_settings_of_cross_follow_the_table() {
    let read = |path| fs::read_to_string(checkout().join(path)).unwrap();
    let (manual, cross) = (read("docs/matrix.md"), read("Cross.toml"));
    let table = json(
        &matrix(&["test", "--list", "--format=json"])
            .assert()
            .success(),
    );
    for row in &table.as_array().unwrap()[1..] {
        let [target, order, stands_for] =
            ["target", "order", "stands_for"].map(|field| row[field].as_str().unwrap());
        assert_contains(
            &manual,
            &format!("| {target} | {order} | {} | {stands_for} |", row["bits"]),
        );
        assert_eq!(
            cross.contains(&format!("[target.{target}]\nbuild-std = true")),
            target.starts_with("mips")
        );
    }
}
