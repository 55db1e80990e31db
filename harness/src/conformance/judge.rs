//! Turns a transcript into a verdict.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
};

use super::transcript::{Kind, Line, Section, Transcript};
use crate::{
    report::{Mismatch, Row, Skipped, Verdict},
    table::{Platform, Target},
};

const NOTHING: &str = "nothing";

/// Cases are held to the golden files, as the host's are, and the user's files to the host.
pub fn judge(
    target: &Target,
    transcript: &Transcript,
    golden: &[Section],
    host: &Transcript,
) -> Row {
    let mut mismatches = compare(
        transcript.of_kind(Kind::Case),
        golden.iter(),
        "the golden file",
    );
    mismatches.extend(
        transcript
            .of_kind(Kind::BoardCase)
            .filter_map(failed_expectation),
    );
    mismatches.extend(compare(
        transcript.of_kind(Kind::Asset),
        host.of_kind(Kind::Asset),
        "the host",
    ));
    let skipped: Vec<_> = transcript
        .sections
        .iter()
        .filter_map(|section| {
            Some(Skipped {
                name: section.name.clone(),
                bytes_needed: section.skipped?,
            })
        })
        .collect();

    let should_fit = |skipped: &&Skipped| match target.platform {
        Platform::BareMetal(board) => skipped.bytes_needed <= board.scratch_kib << 10,
        Platform::Host | Platform::Linux(_) => true,
    };
    let none_ran = |kind| transcript.of_kind(kind).all(|case| case.skipped.is_some());
    let Transcript { order, bits, .. } = *transcript;
    let cause = if (order, bits) != (target.order, target.bits) {
        Some(format!(
            "it should be {}-endian with {} bits",
            target.order, target.bits
        ))
    } else if let Some(first) = mismatches.first() {
        Some(format!("mismatch in {}", first.file))
    } else if let Some(first) = skipped.iter().find(should_fit) {
        Some(format!(
            "{} needs more memory than the probe has",
            first.name
        ))
    } else if none_ran(Kind::Case) {
        Some("no case ran".into())
    } else if !target.has_os() && none_ran(Kind::BoardCase) {
        Some("none of the board's own cases ran".into())
    } else {
        None
    };
    Row {
        target: target.name,
        order: Some(order),
        bits: Some(bits),
        kernel: Some(transcript.kernel.clone()),
        kernels_tested: transcript.kernels.clone(),
        digest: Some(digest(transcript)),
        verdict: Verdict::given(cause.as_deref()),
        cause,
        mismatches,
        skipped,
        tests_passed: None,
    }
}

/// Of the user's files if there are any, and otherwise of the cases that all targets share.
fn digest(transcript: &Transcript) -> String {
    let has_assets = transcript.of_kind(Kind::Asset).next().is_some();
    let mut hasher = fnv::FnvHasher::default();
    for section in transcript.of_kind(if has_assets { Kind::Asset } else { Kind::Case }) {
        section.hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

/// At most one mismatch for each section, whichever side has it.
fn compare<'a>(
    sections: impl Iterator<Item = &'a Section>,
    reference: impl Iterator<Item = &'a Section>,
    according_to: &'static str,
) -> Vec<Mismatch> {
    let mut unseen: BTreeMap<_, _> = reference.map(|section| (&section.name, section)).collect();
    let whole = |section: &Section, got: &str, expected: &str| Mismatch {
        file: section.name.clone(),
        record: "any".into(),
        field: "any".into(),
        got: got.into(),
        expected: expected.into(),
        according_to,
    };
    let mut mismatches: Vec<_> = sections
        .filter_map(|section| match unseen.remove(&section.name) {
            None => Some(whole(section, "a transcript", NOTHING)),
            Some(_) if section.skipped.is_some() => None,
            Some(expected) => failed_expectation(section)
                .or_else(|| first_difference(section, expected, according_to)),
        })
        .collect();
    mismatches.extend(
        unseen
            .values()
            .map(|section| whole(section, NOTHING, "a transcript")),
    );
    mismatches
}

fn failed_expectation(section: &Section) -> Option<Mismatch> {
    section.lines.iter().find_map(|line| match line {
        Line::Wrong {
            record,
            field,
            got,
            want,
        } => Some(Mismatch {
            file: section.name.clone(),
            record: record.clone(),
            field: field.clone(),
            got: got.clone(),
            expected: want.clone(),
            according_to: "the case",
        }),
        _ => None,
    })
}

fn first_difference(
    section: &Section,
    reference: &Section,
    according_to: &'static str,
) -> Option<Mismatch> {
    let (got, expected) = (0..section.lines.len().max(reference.lines.len()))
        .map(|index| (section.lines.get(index), reference.lines.get(index)))
        .find(|(got, expected)| got != expected)?;
    let place = expected.and_then(place_of).or(got.and_then(place_of));
    let show = |line: Option<&Line>| match line {
        None => NOTHING.into(),
        Some(Line::Refused(cause)) => format!("a refusal ({cause})"),
        Some(
            line @ (Line::Value {
                record,
                field,
                value,
            }
            | Line::Wrong {
                record,
                field,
                got: value,
                ..
            }),
        ) => {
            if place_of(line) == place {
                value.clone()
            } else {
                format!("{value} for record {record}, field {field}")
            }
        }
    };
    let (record, field) = place.unwrap_or(("any", "any"));
    Some(Mismatch {
        file: section.name.clone(),
        record: record.into(),
        field: field.into(),
        got: show(got),
        expected: show(expected),
        according_to,
    })
}

fn place_of(line: &Line) -> Option<(&str, &str)> {
    match line {
        Line::Value { record, field, .. } | Line::Wrong { record, field, .. } => {
            Some((record, field))
        }
        Line::Refused(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{conformance::transcript::sections, table::TARGETS};

    const GOLDEN: [&str; 3] = [
        "case\tA.TTF",
        "value\t0\ttex1\t[20]",
        "value\t1\ttex1\t[21]",
    ];

    fn transcript(order: &str, lines: &[&str]) -> Transcript {
        let (body, count) = (lines.join("\n"), lines.len() + 1);
        Transcript::parse(&format!(
            "target\t{order}\t64\tportable\tportable\n{body}\nend\t{count}\n"
        ))
        .unwrap()
    }

    /// Judges powerpc64, against a host that refused `B.TTF`.
    fn judged(order: &str, lines: &[&str]) -> Row {
        let host = transcript("little", &["asset\tB.TTF", "refused\tragged"]);
        let golden = sections(GOLDEN.into_iter()).unwrap();
        judge(&TARGETS[0], &transcript(order, lines), &golden, &host)
    }

    #[test]
    fn the_same_values_and_refusals_pass_only_in_the_stated_order() {
        let lines = [&GOLDEN[..], &["asset\tB.TTF", "refused\tragged"]].concat();
        assert!(judged("big", &lines).verdict == Verdict::Pass);
        assert_eq!(
            judged("little", &lines).cause.unwrap(),
            "it should be big-endian with 64 bits"
        );
    }

    #[test]
    fn every_kind_of_difference_fails() {
        let (case, asset) = (&GOLDEN[..], &["asset\tB.TTF", "refused\tragged"][..]);
        for (parts, message) in [
            (
                [&GOLDEN[..2], asset],
                "A.TTF, record 1, field tex1: got nothing, but the golden file has [21]",
            ),
            (
                [&[], asset],
                "A.TTF, record any, field any: got nothing, but the golden file has a transcript",
            ),
            (
                [case, &["asset\tB.TTF", "value\t0\ttex1\t[1]"]],
                "B.TTF, record 0, field tex1: got [1], but the host has a refusal (ragged)",
            ),
            (
                [case, &["case\tboard/heap", "wrong\theap\tused\t16\t0"]],
                "board/heap, record heap, field used: got 16, but the case has 0",
            ),
        ] {
            let row = judged("big", &parts.concat());
            assert!(row.verdict == Verdict::Fail);
            assert_eq!(row.mismatches[0].to_string(), message);
        }
    }

    #[test]
    fn only_a_board_may_skip() {
        let row = judged(
            "big",
            &["case\tA.TTF", "skip\t99", "asset\tB.TTF", "refused\tragged"],
        );
        assert_eq!(
            row.cause.unwrap(),
            "A.TTF needs more memory than the probe has"
        );
    }

    #[test]
    fn a_board_may_not_skip_what_it_should_have_room_for() {
        let board = TARGETS.iter().find(|target| !target.has_os()).unwrap();
        let mut skipped = transcript("little", &["case\tA.TTF", "skip\t99"]);
        skipped.bits = board.bits;
        let golden = sections(GOLDEN.into_iter()).unwrap();
        assert_eq!(
            judge(board, &skipped, &golden, &skipped).cause.unwrap(),
            "A.TTF needs more memory than the probe has"
        );
    }

    #[test]
    fn a_board_that_leaves_out_a_whole_kind_of_case_fails() {
        let board = TARGETS.iter().find(|target| !target.has_os()).unwrap();
        let mut skipped = transcript("little", &["case\tA.TTF", "skip\t99000000"]);
        skipped.bits = board.bits;
        let golden = sections(GOLDEN.into_iter()).unwrap();
        let row = judge(board, &skipped, &golden, &skipped);
        assert_eq!(row.cause.unwrap(), "no case ran");

        let mut shared_only = transcript("little", &GOLDEN);
        shared_only.bits = board.bits;
        let row = judge(board, &shared_only, &golden, &shared_only);
        assert_eq!(row.cause.unwrap(), "none of the board's own cases ran");
    }

    #[test]
    fn a_dropped_line_is_noticed() {
        let error = Transcript::parse("target\tbig\t64\tportable\tportable\nend\t2\n").err();
        assert_eq!(
            error.unwrap().to_string(),
            "2 lines were sent, but 1 arrived"
        );
    }
}
