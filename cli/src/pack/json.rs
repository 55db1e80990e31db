//! A JSON array of records, or records one after another, read through a window that slides.

use std::io::Read;

use anyhow::{Result, anyhow};
use jiter::{Jiter, Peek};
use memchr::{memchr_iter, memmem, memrchr};

use super::{
    Packed,
    json_record::{Fault, read_group},
    max_record_text, push_record,
};
use crate::{
    schema::Group,
    stream::{CHUNK_BYTES, worker_count},
};

/// What must come after the text that has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Document,
    /// A comma and a record, or the end of the array.
    Element,
    /// Another record without an array around it, as `jq '.[]'` writes them, or nothing.
    Line,
    Nothing,
}

struct Window<R> {
    source: R,
    bytes: Vec<u8>,
    /// How much of `bytes` has been read as records, and what follows that.
    used: usize,
    next: Next,
    /// The number of the line in which `bytes` starts.
    line: u64,
    at_end: bool,
}

/// How far a reading of some text came.
struct Run {
    used: usize,
    next: Next,
    /// `None` if it stopped because it had made enough records for one write.
    fault: Option<Box<Fault>>,
}

pub fn read(source: impl Read, record: &Group, packed: &mut Packed) -> Result<()> {
    let limit = max_record_text(record);
    let mut window = Window {
        source,
        bytes: Vec::new(),
        used: 0,
        next: Next::Document,
        line: 1,
        at_end: false,
    };
    let mut parts = vec![Vec::new(); worker_count()];
    loop {
        window.slide(parts.len() * CHUNK_BYTES)?;
        window.read_in_parallel(record, &mut parts, packed)?;
        let (fault, index) = loop {
            let start = window.used;
            let run = read_records(window.rest(), window.next, record, &mut packed.pending);
            (window.used, window.next) = (start + run.used, run.next);
            packed.flush_if_full()?;
            if let Some(fault) = run.fault {
                let index = window.bytes.len().min(start + fault.index);
                break (fault, index);
            }
        };
        let may_end = matches!(window.next, Next::Line | Next::Nothing);
        if may_end && window.at_end && window.rest().trim_ascii().is_empty() {
            return Ok(());
        }
        // Any fault may come from a token that the window has cut, until more text does not help.
        if window.at_end || window.rest().len() > limit {
            let line = window.line + count_lines(&window.bytes[..index]);
            let place = match window.next {
                Next::Nothing => format!("line {line}"),
                _ => packed.place(line, &fault.path),
            };
            return Err(if !window.at_end && index == window.bytes.len() {
                anyhow!("{place}: a record may take at most {limit} bytes of text")
            } else {
                fault.cause.context(place)
            });
        }
    }
}

fn read_records(text: &[u8], mut next: Next, record: &Group, records: &mut Vec<u8>) -> Run {
    let mut json = Jiter::new(text).with_allow_inf_nan();
    let mut used = 0;
    let fault = loop {
        match read_one(&mut json, next, record, records) {
            Ok(following) => (used, next) = (json.current_index(), following),
            Err(fault) => break Some(fault),
        }
        if records.len() >= 2 * CHUNK_BYTES {
            break None;
        }
    };
    Run { used, next, fault }
}

/// Reads up to the end of the next record, or of the array.
#[inline]
fn read_one(
    json: &mut Jiter,
    next: Next,
    record: &Group,
    records: &mut Vec<u8>,
) -> Result<Next, Box<Fault>> {
    let (element, following) = match next {
        Next::Document => match json.peek()? {
            Peek::Array => (json.known_array()?, Next::Element),
            Peek::Object => (Some(Peek::Object), Next::Line),
            _ => return Err(Fault::unexpected(json, "`[`, to open the array of records")),
        },
        Next::Element => (json.array_step()?, next),
        Next::Line => (Some(json.peek()?), next),
        Next::Nothing => return Err(Fault::unexpected(json, "nothing after the array")),
    };
    let Some(peek) = element else {
        return Ok(Next::Nothing);
    };
    push_record(records, record.size, |bytes| {
        read_group(json, peek, record, bytes)
    })?;
    Ok(following)
}

impl<R: Read> Window<R> {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.used..]
    }

    /// Drops what is used, and at least doubles what is not, so that retries take linear time.
    fn slide(&mut self, step: usize) -> Result<()> {
        self.line += count_lines(&self.bytes[..self.used]);
        self.bytes.drain(..self.used);
        self.used = 0;
        let wanted = self.bytes.len().max(step);
        let mut more = (&mut self.source).take(wanted as u64);
        self.at_end = more.read_to_end(&mut self.bytes)? < wanted;
        Ok(())
    }

    /// Cuts a fresh window where records seem to end, and reads the parts side by side. A part counts
    /// only if the one before ended just at the cut, so a wrong guess costs time and nothing else.
    fn read_in_parallel(
        &mut self,
        record: &Group,
        parts: &mut [Vec<u8>],
        packed: &mut Packed,
    ) -> Result<()> {
        let (text, assumed) = (&self.bytes[..], self.next);
        if !matches!(assumed, Next::Element | Next::Line) {
            return Ok(());
        }
        let first_key = format!("\"{}\"", record.members[0].name);
        let mut cuts = vec![0];
        cuts.extend((1..parts.len()).filter_map(|part| {
            let share = text.len() / parts.len() * part;
            let key = share + memmem::find(&text[share..], first_key.as_bytes())?;
            Some(memrchr(b'}', &text[..key])? + 1)
        }));
        cuts.push(text.len());
        let mut runs: Vec<Option<Run>> = parts.iter().map(|_| None).collect();
        rayon_core::in_place_scope(|scope| {
            let mut jobs =
                cuts.windows(2)
                    .zip(&mut *parts)
                    .zip(&mut runs)
                    .map(|((cut, records), run)| {
                        move || {
                            // The vectors' lengths share a cache line, which the cores would fight over.
                            let mut own = std::mem::take(records);
                            own.clear();
                            let part = &text[cut[0]..cut[1]];
                            *run = Some(read_records(part, assumed, record, &mut own));
                            *records = own;
                        }
                    });
            let own = jobs.next();
            jobs.for_each(|mut job| scope.spawn(move |_| job()));
            if let Some(mut job) = own {
                job()
            }
        });
        for ((start, run), records) in cuts.into_iter().zip(runs.into_iter().flatten()).zip(parts) {
            if (self.used, self.next) != (start, assumed) {
                break;
            }
            (self.used, self.next) = (start + run.used, run.next);
            packed.pending.append(records);
            packed.flush_if_full()?;
        }
        Ok(())
    }
}

fn count_lines(text: &[u8]) -> u64 {
    memchr_iter(b'\n', text).count() as u64
}
