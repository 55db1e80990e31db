//! Finding the files of a game folder, and the files that they refer to.

use std::{
    cell::RefCell,
    collections::{HashMap, hash_map::Entry},
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf, absolute},
};

use anyhow::{Context, Result, anyhow, ensure};
use byteflip::Endian;
use byteflip_wipeout::Format;
use globset::GlobSet;
use walkdir::WalkDir;

use super::{
    args::Reading,
    asset::{Asset, format_by_name},
};
use crate::{report, stream::Progress};

pub struct Walk {
    pub order: Endian,
    excluded: GlobSet,
    /// For each folder that has been searched, its names by their upper-case form.
    listings: RefCell<HashMap<PathBuf, HashMap<OsString, OsString>>>,
}

/// A file or a folder at or below the PATH that was given.
pub struct Found {
    pub path: PathBuf,
    /// From that PATH, and so empty for the PATH itself.
    pub relative: PathBuf,
    pub is_folder: bool,
}

/// What became of the files.
#[derive(Default)]
pub struct Tally {
    pub good: usize,
    pub bad: usize,
}

impl Walk {
    pub fn new(reading: &Reading) -> Result<Self> {
        Ok(Self {
            order: reading.source.from,
            excluded: GlobSet::new(&reading.exclude)?,
            listings: RefCell::default(),
        })
    }

    /// Visits everything under `root` but the folder `output`, in order of name. `visit` tells
    /// whether the file was one for it. A failure is passed to `list`, and does not stop the others.
    pub fn each(
        &self,
        root: &Path,
        output: Option<&Path>,
        mut visit: impl FnMut(&Found, &Progress) -> Result<bool>,
        mut list: impl FnMut(&Path, anyhow::Error),
    ) -> Tally {
        let is_output = |entry: &walkdir::DirEntry| {
            let is_same = |output| same_file::is_same_file(entry.path(), output).unwrap_or(false);
            entry.depth() > 0 && entry.file_type().is_dir() && output.is_some_and(is_same)
        };
        // All are found before any is visited, since a visit may write among them.
        let entries: Vec<_> = WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !self.is_excluded(entry.path()) && !is_output(entry))
            .collect();
        let mut progress = Progress::of_files(entries.len() as u64);
        let mut tally = Tally::default();
        for entry in entries {
            let (path, outcome) = match entry {
                Ok(entry) => (
                    entry.path().to_owned(),
                    Found::new(entry, root).and_then(|found| visit(&found, &progress)),
                ),
                Err(error) if error.path().is_some_and(|path| self.is_excluded(path)) => continue,
                Err(error) => (
                    error.path().unwrap_or(root).to_owned(),
                    Err(walk_error(error)),
                ),
            };
            match outcome {
                Ok(was_handled) => tally.good += usize::from(was_handled),
                Err(cause) => {
                    tally.bad += 1;
                    progress.suspend(|| list(&path, cause));
                }
            }
            progress.advance(1);
        }
        tally
    }

    pub fn is_excluded(&self, path: &Path) -> bool {
        self.excluded.is_match(path)
    }

    /// The file beside `file` that has this stem and format, in any letter case. It is an error if
    /// that file is bad or excluded.
    pub fn sibling(&self, file: &Path, stem: &OsStr, format: Format) -> Result<Option<Asset>> {
        let mut name = stem.to_ascii_uppercase();
        name.extend([".", format.extension()].map(OsStr::new));
        let file = absolute(file)?;
        let folder = file.parent().unwrap_or(&file);
        let mut listings = self.listings.borrow_mut();
        let listing = match listings.entry(folder.to_owned()) {
            Entry::Occupied(listed) => listed.into_mut(),
            Entry::Vacant(place) => place.insert(names_in(folder)?),
        };
        let Some(name) = listing.get(&name) else {
            return Ok(None);
        };
        let path = folder.join(name);
        ensure!(!self.is_excluded(&path), "{} is excluded", name.display());
        let asset = require_regular(&path).and_then(|()| Asset::read(&path, self.order));
        asset.with_context(|| name.display().to_string())
    }

    /// One of the files of the track that `file` belongs to: by the same stem, or else by the usual one.
    pub fn track_file(&self, file: &Path, format: Format) -> Result<Option<Asset>> {
        let usual_stem = |format| match format {
            Format::Ttf | Format::Cmp => "LIBRARY",
            _ => "TRACK",
        };
        let is_of_a_kind = format_by_name(file).map(usual_stem) == Some(usual_stem(format));
        if is_of_a_kind
            && let Some(found) = self.sibling(file, file.file_stem().unwrap_or_default(), format)?
        {
            return Ok(Some(found));
        }
        self.sibling(file, usual_stem(format).as_ref(), format)
    }
}

impl Found {
    fn new(entry: walkdir::DirEntry, root: &Path) -> Result<Self> {
        let is_folder = entry.file_type().is_dir();
        if !is_folder {
            require_regular(entry.path())?;
        }
        Ok(Self {
            relative: entry.path().strip_prefix(root)?.to_owned(),
            path: entry.into_path(),
            is_folder,
        })
    }

    pub fn named(file: &Path) -> Self {
        Self {
            path: file.to_owned(),
            relative: PathBuf::new(),
            is_folder: false,
        }
    }

    /// `None` unless it is a file in one of the game's formats.
    pub fn read(&self, order: Endian) -> Result<Option<Asset>> {
        if self.is_folder {
            Ok(None)
        } else {
            Asset::read(&self.path, order)
        }
    }

    /// Whether the user named this very file.
    pub fn is_named(&self) -> bool {
        !self.is_folder && self.relative.as_os_str().is_empty()
    }
}

impl Tally {
    pub fn verdict(&self, fate: &str) -> Result<()> {
        let total = self.good + self.bad;
        ensure!(self.bad == 0, "{} of {total} files {fate}", self.bad);
        Ok(())
    }
}

pub fn list_on_stderr(path: &Path, cause: anyhow::Error) {
    report::error(format_args!("{}: {cause:#}", path.display()));
}

/// Reading a pipe or a device could wait for ever.
fn require_regular(path: &Path) -> Result<()> {
    ensure!(fs::metadata(path)?.is_file(), "this is not a regular file");
    Ok(())
}

/// Without the path, which the caller shows.
fn walk_error(error: walkdir::Error) -> anyhow::Error {
    match error.into_io_error() {
        Some(cause) => cause.into(),
        None => anyhow!("this link leads to a folder above it"),
    }
}

fn names_in(folder: &Path) -> io::Result<HashMap<OsString, OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    // Of names that differ only in case, the same one wins on every file system.
    names.sort();
    Ok(names
        .into_iter()
        .map(|name| (name.to_ascii_uppercase(), name))
        .collect())
}
