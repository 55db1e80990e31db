//! The result of a run, as a table or as JSON.

use std::{
    array,
    fmt::{self, Write as _},
    io::{self, Write as _},
};

use anyhow::Result;
use serde::Serialize;

use crate::{
    args::Format,
    table::{Order, Target},
};

/// Of one target's mismatches, in the table format. JSON has them all.
const MISMATCHES_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Report {
    pub passed: bool,
    targets: Vec<Row>,
    /// The user's files that every target refused in the same way.
    refused: Vec<Refusal>,
}

/// What one target did. What it never got to report is `None`.
#[derive(Default, Serialize)]
pub struct Row {
    pub target: &'static str,
    pub order: Option<Order>,
    pub bits: Option<u32>,
    pub kernel: Option<String>,
    pub kernels_tested: Vec<String>,
    pub digest: Option<String>,
    pub verdict: Verdict,
    /// Why it failed: one line, and then any detail.
    pub cause: Option<String>,
    pub mismatches: Vec<Mismatch>,
    pub skipped: Vec<Skipped>,
    pub tests_passed: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    #[default]
    Fail,
}

/// The first value of a case or file that differs.
#[derive(Debug, PartialEq, Serialize)]
pub struct Mismatch {
    pub file: String,
    pub record: String,
    pub field: String,
    pub got: String,
    pub expected: String,
    /// Where `expected` comes from.
    pub according_to: &'static str,
}

/// A case or file that a board's RAM cannot hold.
#[derive(Serialize)]
pub struct Skipped {
    pub name: String,
    pub bytes_needed: u64,
}

#[derive(Serialize)]
pub struct Refusal {
    pub file: String,
    pub cause: String,
}

impl Row {
    pub fn failed(target: &Target, cause: String) -> Self {
        Self {
            target: target.name,
            cause: Some(cause),
            ..Self::default()
        }
    }

    fn cells(&self) -> [String; 6] {
        fn cell(value: Option<impl ToString>) -> String {
            value.map_or_else(|| "-".into(), |value| value.to_string())
        }
        let remark = match (&self.cause, self.tests_passed, self.skipped.len()) {
            (Some(cause), ..) => format!(": {}", cause.lines().next().unwrap_or_default()),
            (_, Some(tests), _) => format!(": {}", counted(tests, "test")),
            (.., 0) => String::new(),
            (.., skipped) => format!(", but {skipped} did not fit in RAM"),
        };
        [
            self.target.into(),
            cell(self.order),
            cell(self.bits),
            cell(self.kernel.as_ref()),
            cell(self.digest.as_ref()),
            format!("{}{remark}", self.verdict),
        ]
    }

    fn write_details(&self, text: &mut String) -> fmt::Result {
        let target = self.target;
        if let Some(cause) = self
            .cause
            .as_ref()
            .filter(|cause| cause.trim_end().contains('\n'))
        {
            writeln!(text, "{target}: {}\n", cause.replace('\n', "\n    "))?;
        }
        for mismatch in self.mismatches.iter().take(MISMATCHES_SHOWN) {
            writeln!(text, "{target}: {mismatch}")?;
        }
        if let Some(more @ 1..) = self.mismatches.len().checked_sub(MISMATCHES_SHOWN) {
            writeln!(text, "{target}: and {more} more, which --format json lists")?;
        }
        for Skipped { name, bytes_needed } in &self.skipped {
            writeln!(
                text,
                "{target}: not run: {name} needs {bytes_needed} bytes of RAM"
            )?;
        }
        Ok(())
    }
}

impl Report {
    pub fn new(targets: Vec<Row>, refused: Vec<Refusal>) -> Self {
        let passed = targets.iter().all(|row| row.verdict == Verdict::Pass);
        Self {
            passed,
            targets,
            refused,
        }
    }

    pub fn print(&self, format: Format) -> Result<()> {
        write_out(&match format {
            Format::Json => serde_json::to_string_pretty(self)?,
            Format::Table => self.as_text()?,
        })
    }

    fn as_text(&self) -> Result<String> {
        let mut text = String::new();
        for row in &self.targets {
            row.write_details(&mut text)?;
        }
        for Refusal { file, cause } in &self.refused {
            writeln!(text, "refused: {file}: {cause}")?;
        }
        let heading = ["target", "order", "bits", "kernel", "digest", "verdict"];
        write!(
            text,
            "\n{}",
            columns(heading, self.targets.iter().map(Row::cells))
        )?;
        Ok(text)
    }
}

impl Verdict {
    pub fn given(cause_of_failure: Option<&str>) -> Self {
        cause_of_failure.map_or(Self::Pass, |_| Self::Fail)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "FAIL",
        })
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            record,
            field,
            got,
            expected,
            according_to,
        } = self;
        write!(
            f,
            "{file}, record {record}, field {field}: got {got}, but {according_to} has {expected}"
        )
    }
}

/// Such as `1 test` or `2 tests`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Lines up rows under a heading.
pub fn columns<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = [heading.map(String::from)]
        .into_iter()
        .chain(rows)
        .collect();
    let widths: [usize; N] =
        array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let lines = rows.iter().map(|row| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "));
        String::from_iter(cells).trim_end().to_owned()
    });
    Vec::from_iter(lines).join("\n")
}

/// Prints a result. A reader that has left, as `head` does, is no error.
pub fn write_out(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
