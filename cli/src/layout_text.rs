//! The LAYOUT argument: layout text, or `@FILE`.

use std::{io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use byteflip::{Layout, ParseError};

use crate::{report::Usage, stream::Input};

/// Room for the most fields that a layout may have, each with a long name and a comment.
const MAX_FILE_BYTES: u64 = 16 << 20;

pub struct LayoutText {
    /// What messages call it.
    origin: String,
    text: String,
}

impl LayoutText {
    pub fn read(argument: &str) -> Result<Self> {
        let Some(path) = argument.strip_prefix('@') else {
            return Ok(Self {
                origin: "layout".into(),
                text: argument.into(),
            });
        };
        // Reading it from standard input would leave no records there, and so empty the output.
        ensure!(
            !matches!(path, "" | "-"),
            Usage("`@` needs the name of a layout file".into())
        );
        let mut bytes = Vec::new();
        Input::open(Some(Path::new(path)))?
            .into_text()
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {path}"))?;
        ensure!(
            bytes.len() as u64 <= MAX_FILE_BYTES,
            Usage(format!(
                "{path}: a layout file may have at most {MAX_FILE_BYTES} bytes"
            ))
        );
        Ok(Self {
            origin: path.into(),
            // Only comments can hold anything but ASCII, so their encoding does not matter.
            text: String::from_utf8_lossy(&bytes).into_owned(),
        })
    }

    pub fn parse(&self) -> Result<Layout<'_>, Usage> {
        Layout::parse(&self.text).map_err(|error| {
            Usage(if Path::new(&self.text).is_file() {
                format!(
                    "`{0}` is a file, not a layout: LAYOUT comes before FILE, and `@{0}` reads a layout from it",
                    self.text
                )
            } else {
                self.explain(error)
            })
        })
    }

    /// The error, the text around its place, and a caret under the place.
    fn explain(&self, error: ParseError) -> String {
        const CONTEXT_CHARS: usize = 40;
        let (before, after) = self.text.split_at(error.offset);
        let on_line = |character: &char| !matches!(character, '\r' | '\n');
        let before = before.chars().rev().take_while(on_line);
        let before: Vec<char> = before.take(CONTEXT_CHARS).collect();
        let after = after.chars().take_while(on_line).take(CONTEXT_CHARS);
        let excerpt: String = before.iter().rev().copied().chain(after).collect();
        format!(
            "{}, {error}\n  {}\n  {}^",
            self.origin,
            excerpt.replace('\t', " "),
            " ".repeat(before.len())
        )
    }
}
