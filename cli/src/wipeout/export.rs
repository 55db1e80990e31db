//! `byteflip wipeout export`.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use byteflip_wipeout::{Format, Level, tile, ttf};

use super::{
    asset::{Asset, Picture, format_by_name},
    convert::{create_folder, refuse_stdout},
    walk::{Found, Walk, list_on_stderr},
};
use crate::{
    report,
    stream::{Output, Progress, side_by_side, worker_count},
};

/// A face names its tile in one byte, so a track can use 256.
const MAX_TILES: usize = 2048;
const SHEET_COLUMNS: usize = 6;
/// Between the pictures on a sheet, in pixels.
const GAP: usize = 8;

/// Pictures, each with what follows the source's stem in its path.
type Named = Vec<(String, Picture)>;

pub fn run(walk: &Walk, root: &Path, output: &Path) -> Result<()> {
    refuse_stdout(output)?;
    let mut written = HashSet::new();
    let export = |found: &Found, progress: &Progress| {
        let Some(pictures) = pictures_of(walk, found, progress)? else {
            return Ok(false);
        };
        let source = if found.is_named() {
            found.path.file_name().map_or(root, Path::new)
        } else {
            &found.relative
        };
        let stem = output.join(source).with_extension("");
        let files = Vec::from_iter(pictures.into_iter().map(|(ending, picture)| {
            let mut target = stem.clone().into_os_string();
            target.push(ending);
            (PathBuf::from(target), picture)
        }));
        let targets = files.iter().map(|(target, _)| target);
        if let Some(target) = targets.clone().find(|target| written.contains(*target)) {
            bail!("another file has already given {}", target.display());
        }
        written.extend(targets.cloned());
        write_pngs(&files)?;
        Ok(true)
    };
    let tally = walk.each(root, Some(output), export, list_on_stderr);
    ensure!(
        tally.good + tally.bad > 0 || walk.is_excluded(root),
        "{}: there is nothing to export; pictures come from TIM, CMP and TTF files",
        root.display()
    );
    tally.verdict("were left out")
}

/// All of a file's pictures are made before any is written, so that a bad file leaves none.
fn pictures_of(walk: &Walk, found: &Found, progress: &Progress) -> Result<Option<Named>> {
    if !matches!(
        format_by_name(&found.path),
        Some(Format::Tim | Format::Cmp | Format::Ttf)
    ) {
        return Ok(None);
    }
    let Some(asset) = found.read(walk.order)? else {
        return Ok(None);
    };
    if asset.format == Format::Ttf {
        return tiles(walk, &found.path, &asset).map(Some);
    }
    let mut named = Vec::new();
    for (index, picture) in asset.map_images(Picture::of)?.into_iter().enumerate() {
        let (ending, what) = match asset.format {
            Format::Tim => (".png".into(), "the image".into()),
            _ => (format!("/{index:03}.png"), format!("member {index}")),
        };
        match picture {
            Some(picture) => named.push((ending, picture)),
            None => progress.suspend(|| {
                report::note(format_args!(
                    "{}: {what} is empty, and was skipped",
                    found.path.display()
                ))
            }),
        }
    }
    Ok(Some(named))
}

fn tiles(walk: &Walk, path: &Path, asset: &Asset) -> Result<Named> {
    let templates = ttf::view(&asset.bytes, walk.order)?;
    ensure!(
        templates.len() <= MAX_TILES,
        "at most {MAX_TILES} tiles are exported, and it has {}",
        templates.len()
    );
    let library = walk
        .track_file(path, Format::Cmp)
        .context("its images cannot be read")?;
    let library = library.context("its images are in LIBRARY.CMP, which is not beside it")?;
    library.with_members(|members| {
        let mut sheet = Sheet::new(templates.len());
        let mut named = Vec::new();
        for (index, template) in templates.iter().enumerate() {
            for level in Level::ALL {
                let mut picture = Picture::blank(level.side(), level.side());
                tile::to_rgba(&template, level, members, &mut picture.rgba)
                    .with_context(|| format!("tile {index}, {level}"))?;
                sheet.paste(index, level, &picture.rgba);
                named.push((format!("-tiles/{index:02}-{level}.png"), picture));
            }
        }
        if !templates.is_empty() {
            named.push(("-sheet.png".into(), sheet.0));
        }
        Ok(named)
    })
}

/// A cell for each tile, row by row: near on the left, and medium above far on the right.
struct Sheet(Picture);

impl Sheet {
    const CELL_WIDTH: usize = Level::Near.side() + GAP / 2 + Level::Medium.side() + GAP;
    const CELL_HEIGHT: usize = Level::Near.side() + GAP;

    fn new(tiles: usize) -> Self {
        Self(Picture::blank(
            GAP + tiles.min(SHEET_COLUMNS) * Self::CELL_WIDTH,
            GAP + tiles.div_ceil(SHEET_COLUMNS) * Self::CELL_HEIGHT,
        ))
    }

    fn paste(&mut self, tile: usize, level: Level, rgba: &[u8]) {
        let (x, y) = match level {
            Level::Near => (0, 0),
            Level::Medium => (Level::Near.side() + GAP / 2, 0),
            Level::Far => (Level::Near.side() + GAP / 2, Level::Medium.side() + GAP / 2),
        };
        let left = GAP + tile % SHEET_COLUMNS * Self::CELL_WIDTH + x;
        let top = GAP + tile / SHEET_COLUMNS * Self::CELL_HEIGHT + y;
        let sheet_rows = self
            .0
            .rgba
            .chunks_exact_mut(4 * self.0.width as usize)
            .skip(top);
        for (sheet_row, row) in sheet_rows.zip(rgba.chunks_exact(4 * level.side())) {
            sheet_row[4 * left..][..row.len()].copy_from_slice(row);
        }
    }
}

/// Writes each picture to its path, on several cores.
fn write_pngs(files: &[(PathBuf, Picture)]) -> Result<()> {
    let folders = BTreeSet::from_iter(files.iter().filter_map(|(path, _)| path.parent()));
    folders.into_iter().try_for_each(create_folder)?;
    let shares = files.chunks(files.len().div_ceil(worker_count()).max(1));
    side_by_side(shares, |share| {
        let mut share = share.iter();
        share.try_for_each(|(path, picture)| write_png(path, picture))
    })
}

fn write_png(target: &Path, picture: &Picture) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.rgba)?;
    writer.finish()?;
    Output::save(target, &bytes)
}
