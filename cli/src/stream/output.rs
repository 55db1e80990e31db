use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::{named, staged::Staged};
use crate::report::Usage;

#[derive(PartialEq, Eq)]
pub enum Content {
    Binary,
    Text,
}

/// Where a result goes. A file appears only with [`Output::finish`].
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(File),
    File(Box<Staged>),
}

impl Output {
    pub fn create(path: Option<&Path>, content: Content) -> Result<Self> {
        let (name, sink) = match named(path) {
            Some(path) => (path.display().to_string(), Sink::open(path)),
            None => ("standard output".into(), Sink::stdout()),
        };
        let sink = sink.with_context(|| format!("cannot write {name}"))?;
        let output = Self { name, sink };
        ensure!(
            content == Content::Text || !output.is_terminal(),
            Usage("binary output would garble the terminal; use -o FILE or a pipe".into())
        );
        Ok(output)
    }

    /// Writes text to standard output.
    pub fn print(text: &[u8]) -> Result<()> {
        Self::create(None, Content::Text)?.write(text)
    }

    /// Writes a whole binary file.
    pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
        let mut output = Self::create(Some(path), Content::Binary)?;
        output.write(bytes)?;
        output.finish()
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_terminal()
    }

    /// Whether writing would change the regular file `input`.
    pub(super) fn is_same_file(&self, input: &File) -> io::Result<bool> {
        let handle = |file: &File| Handle::from_file(file.try_clone()?);
        let is_regular = |file: &File| file.metadata().is_ok_and(|metadata| metadata.is_file());
        Ok(is_regular(input) && is_regular(self.file()) && handle(input)? == handle(self.file())?)
    }

    /// Announces the size of the result, which makes writing a file faster.
    pub fn reserve(&self, len: u64) {
        if let Sink::File(staged) = &self.sink {
            staged.reserve(len);
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.file().write_all(bytes);
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn finish(self) -> Result<()> {
        match self.sink {
            Sink::Stream(_) => Ok(()),
            Sink::File(staged) => staged
                .commit()
                .with_context(|| format!("cannot write {}", self.name)),
        }
    }

    fn file(&self) -> &File {
        match &self.sink {
            Sink::Stream(file) => file,
            Sink::File(staged) => staged.file(),
        }
    }
}

impl Sink {
    /// As a `File`, since `io::Stdout` would search every chunk for line ends.
    fn stdout() -> io::Result<Self> {
        Handle::stdout()?.as_file().try_clone().map(Self::Stream)
    }

    fn open(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => File::options().write(true).open(path).map(Self::Stream),
            // /dev/stdout leads to a file that the shell has opened, perhaps to append.
            Ok(_) if is_stdout(path) => Self::stdout(),
            Ok(old) => Ok(Self::File(Box::new(Staged::new(path, Some(old))?))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Self::File(Box::new(Staged::new(path, None)?)))
            }
            Err(error) => Err(error),
        }
    }
}

fn is_stdout(path: &Path) -> bool {
    matches!((Handle::from_path(path), Handle::stdout()), (Ok(file), Ok(stdout)) if file == stdout)
}
