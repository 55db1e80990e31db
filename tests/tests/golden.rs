//! Holds this machine to the golden files. `BLESS=1` rewrites them instead.

use std::{env, fmt, fs, path::Path};

use byteflip_conformance::{Case, Run, SUITES};

/// The lines between the description of the target and the end marker.
fn transcribe(cases: &[Case], scratch_bytes: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut print = |line: fmt::Arguments| lines.push(line.to_string());
    let mut scratch = vec![0; scratch_bytes];
    let mut run = Run::start(&mut print, &mut scratch);
    cases.iter().for_each(|case| run.case(case));
    run.finish();
    assert_eq!(lines.pop(), Some(format!("end\t{}", lines.len())));
    lines.split_off(1)
}

#[test]
fn every_suite_gives_its_golden_transcript() {
    for (suite, cases) in SUITES {
        let lines = transcribe(cases, 16 << 20);
        for line in &lines {
            assert!(
                !line.starts_with("wrong\t") && !line.starts_with("skip\t"),
                "{suite}: {line}"
            );
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("golden/{suite}.tsv"));
        if env::var_os("BLESS").is_some() {
            fs::write(&path, lines.join("\n") + "\n").unwrap();
        }
        let golden = fs::read_to_string(&path).unwrap();
        for (index, (got, want)) in lines.iter().zip(golden.lines()).enumerate() {
            assert_eq!(got, want, "{}:{}", path.display(), index + 1);
        }
        assert_eq!(lines.len(), golden.lines().count(), "{}", path.display());
    }
}

#[test]
fn a_failed_expectation_and_a_lack_of_ram_show_in_the_transcript() {
    let case = |ram| Case {
        name: "sums",
        ram,
        run: |t, _| {
            t.record("tab\there");
            t.expect("2 + 2", 5, 4);
        },
    };
    assert_eq!(
        transcribe(&[case(0), case(1000)], 100),
        [
            "case\tsums",
            "value\ttab\\there\t2 + 2\t5",
            "wrong\ttab\\there\t2 + 2\t5\t4",
            "case\tsums",
            "skip\t1000",
        ]
    );
}
