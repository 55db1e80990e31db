//! Packs the user's files into the one stream that the conformance crate reads.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

/// A 32-bit target must hold them all. The largest file of the game is half a mebibyte.
const MAX_BYTES: u64 = 256 << 20;

pub struct Bundle {
    pub stream: NamedTempFile,
    pub files: usize,
}

/// Takes every file under `folder` that has one of the extensions, in any letter case.
pub fn pack(folder: &Path, extensions: &[String]) -> Result<Bundle> {
    let is_asset = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut stream = NamedTempFile::new()?;
    let (mut files, mut bytes) = (0, 0);
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.context("cannot read the assets")?;
        let path = entry.path();
        if !entry.file_type().is_file() || !is_asset(path) {
            continue;
        }
        files += 1;
        bytes += entry.metadata()?.len();
        ensure!(
            bytes <= MAX_BYTES,
            "with {path:?}, the assets exceed {} MiB",
            MAX_BYTES >> 20
        );

        let name = match entry.depth() {
            0 => Path::new(entry.file_name()),
            _ => path.strip_prefix(folder)?,
        };
        let content = fs::read(path).with_context(|| format!("cannot read {path:?}"))?;
        for part in [name.to_string_lossy().as_bytes(), &content] {
            stream.write_all(&u32::try_from(part.len())?.to_be_bytes())?;
            stream.write_all(part)?;
        }
    }
    ensure!(
        files > 0,
        "no assets in {folder:?}: no file there ends in .{}",
        extensions.join(", .")
    );
    Ok(Bundle { stream, files })
}
