//! CSV as `dump` writes it and as spreadsheets save it.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ByteRecord, ReaderBuilder};

use super::{Packed, line_ends::LineFeeds, max_record_text, push_record, quotes::ClosedQuotes};
use crate::{
    report::quoted,
    schema::{Group, Slot},
    value::{Kind, TEXT_MARK, may_be_thousands, text},
};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MAX_TITLE_ROWS: usize = 20;

#[derive(Clone)]
enum Column {
    Value(Slot),
    /// Its name begins with `#`.
    Comment,
    /// It has no name, and must stay empty.
    Blank,
}

#[derive(Clone)]
struct Sheet {
    columns: Vec<Column>,
    separator: u8,
    /// Of the last float that had one.
    decimal_mark: Option<char>,
}

pub fn read(source: impl Read, record: &Group, packed: &mut Packed) -> Result<()> {
    let mut source = BufReader::new(LineFeeds::new(source).chain(&b"\n"[..]));
    let limit = max_record_text(record) as u64;
    let (mut sheet, header_line) = find_header(&mut source, record, limit)?;
    let source = ClosedQuotes::new(source, sheet.separator, header_line + 1);
    let mut reader = reader(sheet.separator).from_reader(source.take(limit));
    let mut row = ByteRecord::new();
    while reader.read_byte_record(&mut row)? {
        // The reader stands at the start of the next line.
        let line = header_line + reader.position().line() - 1;
        ensure!(
            reader.get_ref().limit() > 0,
            "{}: a record may take at most {limit} bytes of text; is a quote left open?",
            packed.place(line, "")
        );
        reader.get_mut().set_limit(limit);
        // A table copied from Markdown ends with a fence. The first one passes as a title.
        if matches!(row.as_slice().trim_ascii(), b"" | b"```") {
            continue;
        }
        if let Err((slot, cause)) = push_record(&mut packed.pending, record.size, |bytes| {
            sheet.read_row(&row, bytes)
        }) {
            let field = slot.map(|slot| record.value_at(slot.offset).0);
            return Err(cause.context(packed.place(line, &field.unwrap_or_default())));
        }
        packed.flush_if_full()?;
    }
    Ok(())
}

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    builder
}

/// Reads up to the first line that names all the fields. It also tells the separator.
fn find_header(source: &mut impl BufRead, record: &Group, limit: u64) -> Result<(Sheet, u64)> {
    // The likeliest header so far: how many fields it names, and what is wrong with it.
    let mut best: Option<(usize, anyhow::Error)> = None;
    let mut titles: Vec<(u64, Vec<u8>)> = Vec::new();
    let mut line_number = 0;
    while let Some(line) = read_line(source, limit)? {
        line_number += 1;
        ensure!(
            !line.contains(&0),
            "line {line_number} holds a zero byte: this is binary, or UTF-16 without a byte-order mark"
        );
        let (separator, names, known) = split_header(&line, record)?;
        if names.iter().all(String::is_empty) {
            continue;
        }
        match columns(&names, record) {
            Ok(columns) => {
                let sheet = Sheet {
                    columns,
                    separator,
                    decimal_mark: None,
                };
                // Sorting a sheet can leave its header among the records.
                for (number, title) in &titles {
                    ensure!(
                        !sheet.takes_for_record(&cells(title, separator)?, record.size),
                        "line {number} is a record, but comes before the header in line {line_number}"
                    );
                }
                return Ok((sheet, line_number));
            }
            Err(cause) if known > best.as_ref().map_or(0, |(most, _)| *most) => {
                best = Some((known, cause.context(format!("line {line_number}"))));
            }
            Err(_) => {}
        }
        // A title may be passed over, but not a record.
        titles.push((line_number, line));
        if titles.len() > MAX_TITLE_ROWS || names.iter().all(|name| is_number_or_empty(name)) {
            break;
        }
    }
    Err(best.map(|(_, cause)| cause).unwrap_or_else(|| {
        let paths: Vec<_> = record.values().take(4).map(|(path, _)| path).collect();
        let problem = if titles.is_empty() { "it is empty" } else { "it has no header" };
        anyhow!(
            "{problem}: CSV begins with a row of field names, such as `{}`, separated by commas, semicolons or tabs",
            paths.join(",")
        )
    }))
}

fn is_number_or_empty(cell: &str) -> bool {
    cell.is_empty() || cell.trim_start_matches(TEXT_MARK).parse::<f64>().is_ok()
}

fn read_line(source: &mut impl BufRead, limit: u64) -> Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let len = source.take(limit).read_until(b'\n', &mut line)? as u64;
    ensure!(len < limit, "a line may have at most {limit} bytes");
    Ok((len > 0).then_some(line))
}

/// The separator under which `line` names the most fields, its cells, and that number.
fn split_header(line: &[u8], record: &Group) -> Result<(u8, Vec<String>, usize)> {
    let mut best = (SEPARATORS[0], Vec::new(), 0);
    for separator in SEPARATORS {
        let names: Vec<_> = cells(line, separator)?
            .iter()
            .map(|name| bare(&String::from_utf8_lossy(name)).to_owned())
            .collect();
        let known = names
            .iter()
            .filter(|name| record.find(name).is_some())
            .count();
        if (known, names.len()) > (best.2, best.1.len()) {
            best = (separator, names, known);
        }
    }
    Ok(best)
}

fn cells(line: &[u8], separator: u8) -> Result<ByteRecord> {
    let mut row = ByteRecord::new();
    reader(separator)
        .from_reader(line)
        .read_byte_record(&mut row)?;
    Ok(row)
}

fn columns(names: &[String], record: &Group) -> Result<Vec<Column>> {
    let mut is_named = vec![false; record.size];
    let mut columns = Vec::new();
    for name in names {
        columns.push(match record.find(name) {
            Some(slot) if is_named[slot.offset] => {
                bail!("the column {} is there twice", quoted(name))
            }
            Some(slot) => {
                is_named[slot.offset] = true;
                Column::Value(slot)
            }
            None if name.is_empty() => Column::Blank,
            None if name.starts_with('#') => Column::Comment,
            None => bail!(
                "the layout has no field {}; if that column is a comment, begin its name with `#`",
                quoted(name)
            ),
        });
    }
    let is_missing = |slot: &Slot| !is_named[slot.offset] && !matches!(slot.kind, Kind::Pad(_));
    if let Some((path, _)) = record.values().find(|(_, slot)| is_missing(slot)) {
        bail!("the header has no column `{path}`");
    }
    Ok(columns)
}

/// Without the space around it, or the quotes that a space after the separator has hidden.
fn bare(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = || trimmed.strip_prefix('"')?.strip_suffix('"');
    if cell.starts_with(' ') {
        unquoted().unwrap_or(trimmed)
    } else {
        trimmed
    }
}

impl Sheet {
    /// Only numbers tell a record from a title.
    fn takes_for_record(&self, row: &ByteRecord, size: usize) -> bool {
        let has_numbers = self.columns.iter().any(|column| {
            matches!(column, Column::Value(slot) if matches!(slot.kind, Kind::Integer(_) | Kind::Float(_)))
        });
        has_numbers && self.clone().read_row(row, &mut vec![0; size]).is_ok()
    }

    fn read_row(
        &mut self,
        row: &ByteRecord,
        record: &mut [u8],
    ) -> Result<(), (Option<Slot>, anyhow::Error)> {
        for index in 0..self.columns.len().max(row.len()) {
            match (self.columns.get(index), row.get(index)) {
                (Some(&Column::Value(slot)), cell) => {
                    let cell = cell.context("the row ends before it");
                    let stored =
                        cell.and_then(|cell| self.read_cell(cell, slot.kind, slot.of_mut(record)));
                    stored.map_err(|cause| (Some(slot), cause))?;
                }
                (Some(Column::Blank) | None, Some(cell)) if !cell.trim_ascii().is_empty() => {
                    let cell = quoted(&String::from_utf8_lossy(cell));
                    let cause = anyhow!(
                        "column {} holds {cell}, but has no name in the header",
                        index + 1
                    );
                    return Err((None, cause));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_cell(&mut self, cell: &[u8], kind: Kind, dest: &mut [u8]) -> Result<()> {
        let cell = str::from_utf8(cell).ok();
        let cell = bare(cell.context("the text is not UTF-8; save the file as CSV UTF-8")?);
        let cell = cell.strip_prefix(TEXT_MARK).unwrap_or(cell);
        match kind {
            Kind::Text(_) => text::store(&text::unescape(cell), dest),
            Kind::Float(_) if self.has_decimal_comma(cell)? => {
                kind.parse(&cell.replace(',', "."), dest)
            }
            _ => kind.parse(cell, dest),
        }
    }

    /// Refuses a mark that might separate thousands, unless the sheet shows that it does not.
    fn has_decimal_comma(&mut self, number: &str) -> Result<bool> {
        let mut marks = number.chars().filter(|it| matches!(it, '.' | ','));
        let (Some(mark), None) = (marks.next(), marks.next()) else {
            return Ok(false);
        };
        let is_usual = mark == '.' || self.separator == b';';
        let is_clear = match self.decimal_mark {
            Some(earlier) => earlier == mark,
            None => is_usual || !may_be_thousands(number),
        };
        ensure!(
            is_clear,
            "the `{mark}` in {} may separate thousands; write numbers without such separators, and with one kind of decimal mark",
            quoted(number)
        );
        self.decimal_mark = Some(mark);
        Ok(mark == ',')
    }
}
