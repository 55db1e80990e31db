use std::io::{self, Read};

use memchr::{memchr, memchr_iter};

/// Passes CSV on, but fails where a stray quote has made one cell of several rows. The `csv` crate
/// would take that, and their records would be lost.
pub struct ClosedQuotes<R> {
    source: R,
    separator: u8,
    line: u64,
    /// The line of the last quote that began a cell.
    opened_in: u64,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    CellStart,
    Unquoted,
    Quoted,
    /// After a quote that ends the quoted text, unless another follows.
    Closed,
}

impl<R> ClosedQuotes<R> {
    /// `source` starts at `line`, and its lines end with LF.
    pub fn new(source: R, separator: u8, line: u64) -> Self {
        Self {
            source,
            separator,
            line,
            opened_in: line,
            place: Place::CellStart,
        }
    }

    fn pass(&mut self, byte: u8) -> io::Result<()> {
        self.place = match (self.place, byte) {
            (Place::Quoted, b'"') => Place::Closed,
            (Place::Quoted, _) | (Place::Closed, b'"') => Place::Quoted,
            (Place::CellStart, b'"') => {
                self.opened_in = self.line;
                Place::Quoted
            }
            _ if byte == b'\n' || byte == self.separator => Place::CellStart,
            (Place::Closed, _) if self.line > self.opened_in => return Err(self.left_open()),
            _ => Place::Unquoted,
        };
        self.line += u64::from(byte == b'\n');
        Ok(())
    }

    fn left_open(&self) -> io::Error {
        io::Error::other(format!(
            "line {}: a cell begins with a quote, but does not end with one",
            self.opened_in
        ))
    }
}

impl<R: Read> Read for ClosedQuotes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(buffer)?;
        match (self.place, &buffer[..len]) {
            (Place::Quoted, []) => return Err(self.left_open()),
            // Without quotes, the last byte alone tells the place.
            (Place::CellStart | Place::Unquoted, text @ [before @ .., last])
                if memchr(b'"', text).is_none() =>
            {
                self.line += memchr_iter(b'\n', before).count() as u64;
                self.pass(*last)?;
            }
            (_, text) => text.iter().try_for_each(|&byte| self.pass(byte))?,
        }
        Ok(len)
    }
}
