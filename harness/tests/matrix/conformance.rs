//! The conformance run, on sound probes and on ones with a planted fault.

use std::fs;

use serde_json::json;

use crate::{assert_contains, checkout, column, json, matrix, stderr, stdout};

const FAULTY: &str = "--probe=faulty_probe";

#[test]
fn the_default_targets_agree_on_the_cases_and_on_a_folder_of_assets() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("track01")).unwrap();
    for (fixture, name) in [
        ("big/TRACK01/LIBRARY.TTF", "track01/library.ttf"),
        ("bad/FONT.TTF", "Arial\t.Ttf"),
        ("expected.json", "notes.json"),
    ] {
        fs::copy(
            checkout().join("tests/fixtures").join(fixture),
            folder.path().join(name),
        )
        .unwrap();
    }
    let run = || {
        json(
            &matrix(&["--format=json", "--assets"])
                .arg(folder.path())
                .assert()
                .success(),
        )
    };

    let report = run();
    let digest = &report["targets"][0]["digest"];
    for row in report["targets"].as_array().unwrap() {
        assert_eq!((&row["digest"], &row["verdict"]), (digest, &json!("pass")));
    }
    assert_eq!(
        column(&report, "order").as_array().unwrap()[..3],
        ["little", "big", "big"]
    );
    assert_eq!(column(&report, "bits").as_array().unwrap()[1..3], [64, 32]);
    let mut rows = report["targets"].as_array().unwrap().iter();
    let aarch64 = rows.find(|row| row["target"] == "aarch64-unknown-linux-gnu");
    assert_eq!(aarch64.unwrap()["kernel"], "neon");
    assert_eq!(report["refused"].as_array().unwrap().len(), 1);
    assert_eq!(report["refused"][0]["file"], "Arial\\t.Ttf");
    assert_contains(report["refused"][0]["cause"].as_str().unwrap(), "font");

    fs::write(folder.path().join("track01/library.ttf"), [0; 42]).unwrap();
    assert_ne!(&run()["targets"][0]["digest"], digest);
}

#[test]
fn a_native_order_read_fails_the_big_endian_targets_alone() {
    let run = matrix(&[FAULTY])
        .env("FAULT", "native-read")
        .assert()
        .code(1);
    for target in ["powerpc64-unknown-linux-gnu", "mips-unknown-linux-gnu"] {
        assert_contains(
            stdout(&run),
            &format!(
                "{target}: TRACK01/LIBRARY.TTF, record 0, field tex4: \
                 got [4096, 4352, 4608, 4864], but the golden file has [16, 17, 18, 19]"
            ),
        );
    }
    for row in stdout(&run)
        .lines()
        .skip_while(|line| !line.starts_with("target "))
        .skip(1)
    {
        assert_eq!(row.ends_with("  pass"), row.contains("  little  "), "{row}");
    }
}

#[test]
fn a_crash_a_hang_and_a_cut_transcript_each_fail_with_their_cause() {
    for (fault, timeout, cause) in [
        ("crash", "300", "the probe failed with signal: 6 (SIGABRT)"),
        ("hang", "8", "the probe hung: stopped after 8 s"),
        ("cut", "300", "the transcript is cut short in core/floats"),
    ] {
        let mut command = matrix(&[
            FAULTY,
            "--target=mips",
            "--format=json",
            "--timeout",
            timeout,
        ]);
        let report = json(&command.env("FAULT", fault).assert().code(1));
        assert_eq!(
            column(&report, "verdict"),
            json!(["pass", "fail"]),
            "{report}"
        );
        assert_contains(report["targets"][1]["cause"].as_str().unwrap(), cause);
    }
}

#[test]
fn a_probe_that_ignores_the_assets_fails() {
    let assets = "--assets=tests/fixtures/big/TRACK01/LIBRARY.TTF";
    let mut command = matrix(&[FAULTY, "--target=host", assets]);
    let run = command.env("FAULT", "none").assert().code(1);
    assert_contains(stdout(&run), "FAIL: the probe reported 0 of 1 assets");
}

#[test]
fn a_folder_with_no_assets_is_a_failure() {
    let run = matrix(&["--assets=harness/src"]).assert().code(1);
    assert_contains(stderr(&run), "no assets in \"harness/src\"");
}
