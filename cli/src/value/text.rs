//! `str[N]` fields: any bytes, written so that they read back exactly and stay inert.

use std::borrow::Cow;

use anyhow::{Result, ensure};

use super::write_hex;
use crate::report::quoted;

/// The key under which JSON holds text that is not UTF-8.
pub const HEX_KEY: &str = "hex";

/// Controls, and characters that end a line or turn its direction.
pub fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
        )
}

/// The field without the zeros that fill it up.
pub fn load(mut field: &[u8]) -> &[u8] {
    while let [text @ .., 0] = field {
        field = text;
    }
    field
}

pub fn store(text: &[u8], field: &mut [u8]) -> Result<()> {
    let text = load(text);
    ensure!(
        text.len() <= field.len(),
        "{} does not fit in str[{}]: it has {} bytes",
        quoted(&String::from_utf8_lossy(text)),
        field.len(),
        text.len()
    );
    let (used, rest) = field.split_at_mut(text.len());
    used.copy_from_slice(text);
    rest.fill(0);
    Ok(())
}

pub fn write_json(out: &mut Vec<u8>, bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else {
        for part in ["{\"", HEX_KEY, "\": \""] {
            out.extend_from_slice(part.as_bytes());
        }
        write_hex(out, bytes);
        return out.extend_from_slice(b"\"}");
    };
    out.push(b'"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend([b'\\', character as u8]),
            _ if is_hidden(character) => {
                out.extend_from_slice(b"\\u");
                write_hex(out, &(character as u16).to_be_bytes());
            }
            _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    out.push(b'"');
}

/// Writes text for a table or a CSV cell, with `\xNN` for each byte that could not stand there.
pub fn write_escaped(out: &mut Vec<u8>, bytes: &[u8], separators: &[char]) {
    let escape = |out: &mut Vec<u8>, bytes: &[u8]| {
        for byte in bytes {
            out.extend_from_slice(b"\\x");
            write_hex(out, &[*byte]);
        }
    };
    for chunk in bytes.utf8_chunks() {
        // White space at the end cannot be seen, and readers trim it.
        let visible = chunk.valid().trim_end();
        for character in visible.chars() {
            let mut encoded = [0; 4];
            let encoded = character.encode_utf8(&mut encoded).as_bytes();
            match character {
                '\\' => out.extend_from_slice(b"\\\\"),
                _ if is_hidden(character) || separators.contains(&character) => {
                    escape(out, encoded)
                }
                _ => out.extend_from_slice(encoded),
            }
        }
        escape(out, &chunk.valid().as_bytes()[visible.len()..]);
        escape(out, chunk.invalid());
    }
}

/// Undoes [`write_escaped`]. A backslash that starts no escape stands for itself.
pub fn unescape(cell: &str) -> Cow<'_, [u8]> {
    let mut rest = cell.as_bytes();
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let mut byte = [0];
        (byte[0], rest) = match rest {
            [] => return bytes.into(),
            [b'\\', b'\\', after @ ..] => (b'\\', after),
            [b'\\', b'x', high, low, after @ ..]
                if hex::decode_to_slice([*high, *low], &mut byte).is_ok() =>
            {
                (byte[0], after)
            }
            [plain, after @ ..] => (*plain, after),
        };
        bytes.extend(byte);
    }
}

/// Whether a spreadsheet might take the text for a formula, a number, a truth value or a date.
pub fn tempts_spreadsheets(text: &[u8]) -> bool {
    const MONTHS: [&[u8; 3]; 12] = [
        b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov",
        b"dec",
    ];
    let first = text
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    let starts_as_month = |start: &[u8; 3]| {
        MONTHS
            .iter()
            .any(|month| start.eq_ignore_ascii_case(*month))
    };
    first.is_some_and(|first| !first.is_alphabetic())
        || text.eq_ignore_ascii_case(b"true")
        || text.eq_ignore_ascii_case(b"false")
        || (text.first_chunk().is_some_and(starts_as_month) && text.iter().any(u8::is_ascii_digit))
}
