//! A JSON array of records, or records one after another, read through a window that slides.

use std::io::Read;

use anyhow::{Result, anyhow};
use jiter::{Jiter, Peek};

use super::{
    Packed,
    json_record::{Fault, read_group},
    max_record_text,
};
use crate::{schema::Group, stream::CHUNK_BYTES};

/// What the text at the start of the window must be.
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
    /// How much of `bytes` is done with.
    used: usize,
    /// The number of the line in which `bytes` starts.
    line: u64,
    at_end: bool,
}

pub fn read(source: impl Read, record: &Group, packed: &mut Packed) -> Result<()> {
    let limit = max_record_text(record);
    let mut window = Window {
        source,
        bytes: Vec::new(),
        used: 0,
        line: 1,
        at_end: false,
    };
    let mut next = Next::Document;
    loop {
        window.slide()?;
        let mut json = Jiter::new(&window.bytes).with_allow_inf_nan();
        let fault = loop {
            match step(&mut json, next, record, packed) {
                Ok(following) => (next, window.used) = (following, json.current_index()),
                Err(fault) => break fault,
            }
            packed.flush_if_full()?;
        };
        let rest = &window.bytes[window.used..];
        let is_done = matches!(next, Next::Line | Next::Nothing) && rest.trim_ascii().is_empty();
        if is_done && window.at_end {
            return Ok(());
        }
        // Any fault may come from a token that the window has cut, until more text does not help.
        if window.at_end || rest.len() > limit {
            let line =
                window.line + count_lines(&window.bytes[..fault.index.min(window.bytes.len())]);
            let place = match next {
                Next::Nothing => format!("line {line}"),
                _ => packed.place(line, &fault.path),
            };
            return Err(if !window.at_end && fault.index >= window.bytes.len() {
                anyhow!("{place}: a record may take at most {limit} bytes of text")
            } else {
                fault.cause.context(place)
            });
        }
    }
}

/// Reads up to the end of the next record, or of the array.
fn step(
    json: &mut Jiter,
    next: Next,
    record: &Group,
    packed: &mut Packed,
) -> Result<Next, Box<Fault>> {
    let (element, following) = match next {
        Next::Document => match json.peek()? {
            Peek::Array => (json.known_array()?, Next::Element),
            Peek::Object => (Some(Peek::Object), Next::Line),
            _ => return Err(Fault::unexpected(json, "`[`, to open the array of records")),
        },
        Next::Element => (json.array_step()?, next),
        Next::Line => (Some(json.peek()?), next),
        Next::Nothing => {
            json.peek()?;
            return Err(Fault::unexpected(json, "nothing after the array"));
        }
    };
    let Some(peek) = element else {
        return Ok(Next::Nothing);
    };
    packed.push(|bytes| read_group(json, peek, record, bytes))?;
    Ok(following)
}

impl<R: Read> Window<R> {
    /// Drops what is used, and at least doubles what is not, so that retries take linear time.
    fn slide(&mut self) -> Result<()> {
        self.line += count_lines(&self.bytes[..self.used]);
        self.bytes.drain(..self.used);
        self.used = 0;
        let wanted = self.bytes.len().max(CHUNK_BYTES);
        let mut more = (&mut self.source).take(wanted as u64);
        self.at_end = more.read_to_end(&mut self.bytes)? < wanted;
        Ok(())
    }
}

fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
