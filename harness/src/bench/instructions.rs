//! Counts the instructions of byteflip and of plain loops. Time under QEMU would mean nothing.
//!
//! `targets/firmware/bench/src/main.rs` describes the marks that divide the trace.

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::{trace, verdict};
use crate::{bare_metal::Program, job::Job, report, schedule, table::Target};

/// Calls shorter than this show the fixed cost, and have no goal.
const LONG_CALL: u32 = 512;

/// Nothing may take more than this times the best of the plain loops.
const GOAL: f64 = 1.1;

const U16_RECORDS: [&str; 2] = ["u16", "TTF"];

/// Where they are aligned, `U16_RECORDS` must also take at most this times the usual plain loop.
const U16_GOALS: [(&str, f64); 5] = [
    ("powerpc64-unknown-linux-gnu", 1.0 / 3.0),
    ("thumbv7m-none-eabi", 0.5),
    ("riscv32imac-unknown-none-elf", 0.5),
    ("mips-mti-none-elf", 0.5),
    ("mipsel-mti-none-elf", 0.5),
];

#[derive(Serialize)]
pub struct Count {
    pub target: &'static str,
    record: String,
    operation: String,
    aligned: bool,
    bytes: u32,
    byteflip: u32,
    /// The loop that calls `swap_bytes`. Over bytes, the better of one by record and one by field.
    plain: u32,
    /// The best of those two and the loop that moves single bytes.
    best: u32,
    /// For `byteflip / plain`.
    plain_goal: Option<f64>,
    /// For `byteflip / best`.
    best_goal: Option<f64>,
}

impl Count {
    pub fn meets_goal(&self) -> Option<bool> {
        let beats_plain = self
            .plain_goal
            .is_none_or(|goal| self.times(self.plain) <= goal);
        Some(self.times(self.best) <= self.best_goal? && beats_plain)
    }

    fn times(&self, rival: u32) -> f64 {
        f64::from(self.byteflip) / f64::from(rival)
    }
}

pub fn count(job: &Job, target: &Target) -> Result<Vec<Count>> {
    schedule::progress(target, "building");
    let program = Program {
        package: "bench",
        profile: "release",
        name: "bench",
        is_example: false,
    };
    let path = program.build(job, target)?;
    schedule::progress(target, "counting instructions");
    let counts = parse(target.name, &trace(job, target, &path, "exec")?)?;
    for record in U16_RECORDS {
        let is_counted = counts.iter().any(|count| count.record == record);
        ensure!(is_counted, "{record} has a goal, but was not counted");
    }
    Ok(counts)
}

fn parse(target: &'static str, trace: &str) -> Result<Vec<Count>> {
    let mut jobs = trace.split("\njob\t");
    let marks = jobs.next().and_then(|text| stretches(text).next());
    let marks = marks.context("the trace has no marks")?;
    let counts = jobs.map(|text| {
        let heading = text.lines().next().unwrap_or_default();
        let incomplete = || format!("the trace of {heading:?} is incomplete");
        let [record, operation, offset, bytes] = Vec::from_iter(heading.split('\t'))[..] else {
            bail!(incomplete());
        };
        let contenders = stretches(text).map(|count| count.saturating_sub(marks));
        let [byteflip, by_record, by_field, by_byte] = Vec::from_iter(contenders)[..] else {
            bail!(incomplete());
        };
        let (aligned, bytes) = (offset == "0", bytes.parse()?);
        let is_typed_slice = aligned && operation == "in place";
        let is_long = bytes >= LONG_CALL;
        let stricter = U16_GOALS
            .iter()
            .find(|(name, _)| *name == target && aligned && U16_RECORDS.contains(&record));
        Ok(Count {
            target,
            record: record.into(),
            operation: operation.into(),
            aligned,
            bytes,
            byteflip,
            plain: if is_typed_slice {
                by_record
            } else {
                by_record.min(by_field)
            },
            best: by_record.min(by_field).min(by_byte),
            plain_goal: stricter.filter(|_| is_long).map(|(_, goal)| *goal),
            best_goal: is_long.then_some(GOAL),
        })
    });
    let counts: Vec<_> = counts.collect::<Result<_>>()?;
    ensure!(marks > 0 && !counts.is_empty(), "the trace is empty");
    Ok(counts)
}

/// The instructions between each `start` and its `stop`.
fn stretches(trace: &str) -> impl Iterator<Item = u32> {
    trace.split("\nstart\n").skip(1).filter_map(|text| {
        let (inside, _) = text.split_once("\nstop")?;
        let instructions = inside.lines().filter(|line| line.starts_with("Trace "));
        instructions.count().try_into().ok()
    })
}

/// Of one target, whose counts come in pairs: a long call, and then a short one.
pub fn table(counts: &[Count]) -> String {
    let (pairs, _) = counts.as_chunks();
    let rows = pairs.iter().map(|[long, short]| {
        let per_byte = |count| format!("{:.2}", f64::from(count) / f64::from(long.bytes));
        let ratio = |rival, goal: Option<f64>| {
            let goal = goal.map_or_else(String::new, |goal| format!(" ({goal:.2})"));
            format!("{:.2}{goal}", long.times(rival))
        };
        [
            long.record.clone(),
            long.operation.clone(),
            if long.aligned { "aligned" } else { "odd" }.into(),
            per_byte(long.byteflip),
            per_byte(long.plain),
            ratio(long.plain, long.plain_goal),
            per_byte(long.best),
            ratio(long.best, long.best_goal),
            long.meets_goal().map_or_else(String::new, verdict),
            format!("{} / {}", short.byteflip, short.best),
        ]
    });
    let heading = [
        "record",
        "operation",
        "address",
        "byteflip",
        "plain",
        "ratio (goal)",
        "best loop",
        "ratio (goal)",
        "verdict",
        "short call / best",
    ];
    format!(
        "{}: instructions per byte in 1 KiB, and per call of 64 bytes or one record\n{}",
        counts[0].target,
        report::columns(heading, rows)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(instructions: usize) -> String {
        let inside = "Trace 0: inside\n".repeat(instructions);
        format!("Trace 0: outside\nstart\n{inside}stop\n")
    }

    #[test]
    fn the_marks_are_subtracted_and_aligned_u16_has_the_stricter_goal() {
        let contenders = [63, 203, 113, 103].map(marked).concat();
        let trace = format!(
            "{}job\tu16\tdecode\t0\t1024\n{contenders}job\tu16\tdecode\t1\t1024\n{contenders}",
            marked(3)
        );
        let counts = parse("thumbv7m-none-eabi", &trace).unwrap();
        let verdicts = counts
            .iter()
            .map(|c| (c.byteflip, c.plain, c.best, c.meets_goal()));
        assert_eq!(
            Vec::from_iter(verdicts),
            [(60, 110, 100, Some(false)), (60, 110, 100, Some(true))]
        );
    }

    #[test]
    fn every_goal_is_for_a_target_of_the_table() {
        for (name, _) in U16_GOALS {
            let mut targets = crate::table::TARGETS.iter();
            assert!(targets.any(|target| target.name == name), "{name}");
        }
    }

    #[test]
    fn a_job_without_a_rival_is_an_error() {
        let trace = format!("{}job\tu16\tdecode\t0\t1024\n{}", marked(3), marked(9));
        let error = parse("thumbv7m-none-eabi", &trace).err().unwrap();
        assert!(error.to_string().contains("incomplete"));
    }
}
