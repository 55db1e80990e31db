//! `byteflip pack`.

use std::{
    io::{BufRead, BufReader},
    path::Path,
};

use anyhow::{Context, Result};
use byteflip::{Endian, Layout};

use crate::{
    args::{Pack, PackFormat},
    layout_text::LayoutText,
    schema::{Group, Item},
    stream::{CHUNK_BYTES, Content, Input, Output},
    value,
};

mod csv;
mod json;
mod json_record;
mod line_ends;
mod quotes;

pub fn run(args: &Pack) -> Result<()> {
    let text = LayoutText::read(&args.source.layout)?;
    let layout = text.parse()?;
    let record = Group::for_text(&layout)?;
    let mut input = Input::open(args.source.file.as_deref())?;
    let output = Output::create(args.destination.output.as_deref(), Content::Binary)?;
    input.connect(&output)?;

    let name = input.name().to_owned();
    let mut text = BufReader::with_capacity(CHUNK_BYTES, input.into_text());
    let start = text
        .fill_buf()
        .with_context(|| format!("cannot read {name}"))?;
    let mut packed = Packed {
        layout: &layout,
        order: args.to,
        pending: Vec::new(),
        written_bytes: 0,
        output,
    };
    match args
        .format
        .unwrap_or_else(|| format_of(Path::new(&name), start))
    {
        PackFormat::Json => json::read(text, &record, &mut packed),
        PackFormat::Csv => csv::read(text, &record, &mut packed),
    }
    .context(name)?;
    packed.flush()?;
    packed.output.finish()
}

fn format_of(name: &Path, start: &[u8]) -> PackFormat {
    let is_named_json = name
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("json"));
    if is_named_json || matches!(start.trim_ascii_start(), [b'[' | b'{', ..]) {
        PackFormat::Json
    } else {
        PackFormat::Csv
    }
}

/// The most text that one record may take: far more than any editor's indentation needs, but a
/// quote that is never closed does not pull the whole input into memory.
fn max_record_text(record: &Group) -> usize {
    fn generous_len(group: &Group) -> usize {
        group.members.iter().fold(0, |len, member| {
            let item_len = match &member.item {
                Item::Value(kind) => 256 + 8 * kind.size(),
                Item::Group(inner) => generous_len(inner),
            };
            let item_len = item_len.saturating_add(member.name.len());
            len.saturating_add(item_len.saturating_mul(member.count.unwrap_or(1)))
        })
    }
    generous_len(record).saturating_add(4 << 20)
}

/// Adds a record, which `fill` gets as zeros. If that fails, nothing is added.
#[inline]
fn push_record<E>(
    records: &mut Vec<u8>,
    size: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
) -> Result<(), E> {
    let start = records.len();
    records.resize(start + size, 0);
    fill(&mut records[start..]).inspect_err(|_| records.truncate(start))
}

/// Finished records on their way out.
struct Packed<'a> {
    layout: &'a Layout<'a>,
    order: Endian,
    pending: Vec<u8>,
    written_bytes: u64,
    output: Output,
}

impl Packed<'_> {
    fn flush_if_full(&mut self) -> Result<()> {
        if self.pending.len() >= CHUNK_BYTES {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) -> Result<()> {
        value::reorder(self.layout, &mut self.pending, self.order)?;
        self.output.write(&self.pending)?;
        self.written_bytes += self.pending.len() as u64;
        self.pending.clear();
        Ok(())
    }

    /// The place of a fault in the record that is being read. Both numbers count from 1.
    fn place(&self, line: u64, field: &str) -> String {
        let record =
            (self.written_bytes + self.pending.len() as u64) / self.layout.size() as u64 + 1;
        match field {
            "" => format!("line {line}, record {record}"),
            _ => format!("line {line}, record {record}, field `{field}`"),
        }
    }
}
