//! Reads what a target printed. `docs/matrix.md` lists the kinds of line.

use anyhow::{Context, Result, bail, ensure};

use crate::table::Order;

/// A whole transcript: it has its end marker, and every line before it.
pub struct Transcript {
    pub order: Order,
    pub bits: u32,
    pub kernel: String,
    pub kernels: Vec<String>,
    pub sections: Vec<Section>,
}

/// The lines of one case or file.
#[derive(Hash)]
pub struct Section {
    pub kind: Kind,
    pub name: String,
    pub lines: Vec<Line>,
    /// The bytes of RAM that it needs, if the target has too few.
    pub skipped: Option<u64>,
}

#[derive(Clone, Copy, Hash, PartialEq, Eq)]
pub enum Kind {
    /// A case that every target runs.
    Case,
    /// A case that only a board runs.
    BoardCase,
    /// One of the user's files.
    Asset,
}

#[derive(Hash, PartialEq)]
pub enum Line {
    Value {
        record: String,
        field: String,
        value: String,
    },
    Wrong {
        record: String,
        field: String,
        got: String,
        want: String,
    },
    Refused(String),
}

impl Transcript {
    pub fn parse(text: &str) -> Result<Self> {
        let lines: Vec<_> = text.lines().collect();
        let whole = lines
            .split_last()
            .and_then(|(last, lines)| Some((lines, last.strip_prefix("end\t")?)));
        let Some((lines @ [first, body @ ..], count)) = whole else {
            bail!("the transcript is cut short {}", last_place(text));
        };
        ensure!(
            count.parse() == Ok(lines.len()),
            "{count} lines were sent, but {} arrived",
            lines.len()
        );

        let ["target", order, bits, kernel, kernels] = Vec::from_iter(first.split('\t'))[..] else {
            bail!("the transcript starts with {first:?}");
        };
        Ok(Self {
            order: match order {
                "big" => Order::Big,
                "little" => Order::Little,
                _ => bail!("the target's byte order is {order:?}"),
            },
            bits: bits.parse()?,
            kernel: kernel.into(),
            kernels: kernels.split(' ').map(String::from).collect(),
            sections: sections(body.iter().copied())?,
        })
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Section> {
        self.sections
            .iter()
            .filter(move |section| section.kind == kind)
    }
}

impl Section {
    pub fn refusal(&self) -> Option<&str> {
        self.lines.iter().find_map(|line| match line {
            Line::Refused(cause) => Some(cause.as_str()),
            _ => None,
        })
    }
}

/// Reads the lines between the first and the end marker, which is what a golden file holds.
pub fn sections<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Section>> {
    let mut sections: Vec<Section> = Vec::new();
    for text in lines {
        let columns: Vec<_> = text.split('\t').collect();
        if let [word @ ("case" | "asset"), name] = columns[..] {
            let kind = match word {
                "asset" => Kind::Asset,
                _ if name.starts_with("board/") => Kind::BoardCase,
                _ => Kind::Case,
            };
            sections.push(Section {
                kind,
                name: name.into(),
                lines: Vec::new(),
                skipped: None,
            });
            continue;
        }
        let stray = || format!("the transcript has a stray line: {text:?}");
        let section = sections.last_mut().with_context(stray)?;
        match columns[..] {
            ["value", record, field, value] => section.lines.push(Line::Value {
                record: record.into(),
                field: field.into(),
                value: value.into(),
            }),
            ["wrong", record, field, got, want] => section.lines.push(Line::Wrong {
                record: record.into(),
                field: field.into(),
                got: got.into(),
                want: want.into(),
            }),
            ["refused", cause] => section.lines.push(Line::Refused(cause.into())),
            ["skip", bytes] => section.skipped = Some(bytes.parse().with_context(stray)?),
            _ => bail!(stray()),
        }
    }
    Ok(sections)
}

/// Where an unfinished transcript had got to, such as `in core/feed`.
fn last_place(text: &str) -> String {
    let name = text
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("case\t").or(line.strip_prefix("asset\t")));
    name.map_or_else(
        || "before the first case".into(),
        |name| format!("in {name}"),
    )
}

/// The error of a probe that ended in `failure` after it had printed `text`.
pub fn cut_short(text: &str, failure: &str, log: &str) -> anyhow::Error {
    let (place, log) = (last_place(text), crate::process::tail(log));
    anyhow::anyhow!("the probe {failure} {place}\n{log}")
}
