//! What a case writes to. `docs/matrix.md` lists the kinds of line.

use core::fmt::{self, Debug, Display, Write};

use crate::Digest;

/// Takes the values that a case decoded.
///
/// A value must read the same on every target, so it holds no address, no bytes in native order
/// and nothing that depends on the size of `usize`.
pub struct Transcript<'a> {
    print: &'a mut dyn FnMut(fmt::Arguments),
    record: heapless::String<96>,
    lines: u32,
}

impl<'a> Transcript<'a> {
    pub(crate) fn new(print: &'a mut dyn FnMut(fmt::Arguments)) -> Self {
        Self {
            print,
            record: heapless::String::new(),
            lines: 0,
        }
    }

    /// Names the record that the next values belong to.
    pub fn record(&mut self, name: impl Display) {
        self.record.clear();
        // A name that is cut short is cut alike on every target.
        let _ = write!(self.record, "{}", Column(&name));
    }

    /// Notes a value, for comparison with other targets.
    pub fn value(&mut self, field: impl Display, value: impl Debug) {
        self.field("value", &field, format_args!("{value:?}"));
    }

    /// Notes a value, and fails the run unless it is `want`.
    pub fn expect<T: Debug + PartialEq>(&mut self, field: impl Display, got: T, want: T) {
        self.value(&field, &got);
        if got != want {
            self.field("wrong", &field, format_args!("{got:?}\t{want:?}"));
        }
    }

    /// Notes the digest of `bytes`.
    pub fn digest(&mut self, field: impl Display, bytes: &[u8]) {
        self.value(field, Digest::of(bytes));
    }

    /// Notes that the file cannot be decoded. Every target must give the same cause.
    pub fn refused(&mut self, cause: impl Display) {
        self.line(format_args!("refused\t{}", Column(&cause)));
    }

    pub(crate) fn section(&mut self, kind: &str, name: &str) {
        self.record.clear();
        self.line(format_args!("{kind}\t{}", Column(&name)));
    }

    /// Ends with the count of lines, because a debug channel may drop some silently.
    pub(crate) fn end(self) {
        (self.print)(format_args!("end\t{}", self.lines));
    }

    pub(crate) fn line(&mut self, line: fmt::Arguments) {
        self.lines += 1;
        (self.print)(line);
    }

    fn field(&mut self, kind: &str, field: &dyn Display, values: fmt::Arguments) {
        let (record, field) = (&self.record, Column(field));
        self.lines += 1;
        (self.print)(format_args!("{kind}\t{record}\t{field}\t{values}"));
    }
}

/// Shows a number, or a slice of them, in hexadecimal.
#[derive(PartialEq)]
pub struct Hex<T>(pub T);

impl<T: Debug> Debug for Hex<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02X?}", self.0)
    }
}

/// Text with its control characters escaped, so that it stays within its column and line.
struct Column<'a>(&'a dyn Display);

impl Display for Column<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(EscapeControls(f), "{}", self.0)
    }
}

struct EscapeControls<'a, 'f>(&'a mut fmt::Formatter<'f>);

impl Write for EscapeControls<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some((at, control)) = text.char_indices().find(|(_, c)| c.is_control()) {
            write!(self.0, "{}{}", &text[..at], control.escape_default())?;
            text = &text[at + control.len_utf8()..];
        }
        self.0.write_str(text)
    }
}
