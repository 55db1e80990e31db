use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use super::{Extent, Output, Progress, named};
use crate::report::Usage;

/// A file, a device or a pipe, read once from front to back.
pub struct Input {
    name: String,
    file: File,
    len: Option<u64>,
    position: u64,
    progress: Option<Progress>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, file) = match named(path) {
            Some(path) => (path.display().to_string(), File::open(path)),
            None => (
                "standard input".into(),
                Handle::stdin().and_then(|stdin| stdin.as_file().try_clone()),
            ),
        };
        let (len, file) = file
            .and_then(|file| Ok((remaining_len(&file)?, file)))
            .with_context(|| format!("cannot read {name}"))?;
        Ok(Self {
            name,
            file,
            len,
            position: 0,
            progress: None,
        })
    }

    /// Prepares to stream into `output`.
    pub fn connect(&mut self, output: &Output) -> Result<()> {
        ensure!(
            !output.is_same_file(&self.file)?,
            Usage(format!(
                "{} is also standard output; use -o, which may name the input",
                self.name
            ))
        );
        if !output.is_terminal() {
            self.progress = Some(Progress::of_bytes(self.len));
        }
        Ok(())
    }

    /// Reads UTF-8, from that or from UTF-16 with a byte-order mark.
    pub fn into_text(self) -> impl Read {
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes read or skipped so far.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The bytes still to come, if that can be known.
    pub fn remaining(&self) -> Option<u64> {
        self.len.map(|len| len.saturating_sub(self.position))
    }

    /// Fails if the input's size already shows that it does not hold `extent`.
    pub fn check_ahead(&self, extent: &Extent) -> Result<()> {
        let checked = self.len.map_or(Ok(()), |len| extent.check(len));
        checked.with_context(|| self.name.clone())
    }

    /// Fails if what has been read did not hold `extent`.
    pub fn check_behind(&self, extent: &Extent) -> Result<()> {
        let checked = extent.check(self.position);
        checked.with_context(|| self.name.clone())
    }

    /// Passes `bytes` bytes, or all that are left, and tells how many that was.
    pub fn skip(&mut self, bytes: u64) -> Result<u64> {
        let seekable = bytes.min(self.remaining().unwrap_or(0));
        if seekable > 0 {
            self.file.seek(SeekFrom::Current(seekable.try_into()?))?;
            self.advance(seekable);
        }
        let read = io::copy(&mut self.take(bytes - seekable), &mut io::sink());
        Ok(seekable + read.with_context(|| format!("cannot read {}", self.name))?)
    }

    /// Reads at least one unit, so that a slow pipe's records are passed on as they come. The
    /// length is a multiple of `unit`, and zero at the end. A last, partial unit is only counted.
    pub fn read_units(&mut self, buffer: &mut [u8], unit: usize) -> Result<usize> {
        let mut filled = 0;
        let mut end = buffer.len();
        while filled < end {
            match self.read(&mut buffer[filled..end]) {
                Ok(0) => break,
                Ok(read) => {
                    filled += read;
                    end = filled.next_multiple_of(unit);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error).context(format!("cannot read {}", self.name)),
            }
        }
        Ok(filled - filled % unit)
    }

    fn advance(&mut self, bytes: u64) {
        self.position += bytes;
        if let Some(progress) = &mut self.progress {
            progress.advance(bytes);
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.advance(read as u64);
        Ok(read)
    }
}

fn remaining_len(mut file: &File) -> io::Result<Option<u64>> {
    match file.metadata() {
        Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // The files of /proc claim to be empty.
        Ok(metadata) if metadata.is_file() && metadata.len() > 0 => {
            Ok(metadata.len().checked_sub(file.stream_position()?))
        }
        _ => Ok(None),
    }
}
