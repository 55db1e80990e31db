//! `byteflip wipeout check`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use byteflip_wipeout::{Format, check, cmp::Archive, prm::Model, tex, trf, trs, trv, ttf, vew};

use super::{
    asset::{Asset, NO_GAME_FILES, not_a_game_file},
    walk::{Found, Tally, Walk},
};
use crate::{report, stream::Output};

/// One wrong file can break every reference in another.
const MAX_PROBLEMS_SHOWN: usize = 20;

pub fn run(walk: &Walk, paths: &[PathBuf]) -> Result<()> {
    let mut listing = String::new();
    let mut total = Tally::default();
    for root in paths {
        let mut list = |path: &Path, cause: anyhow::Error| {
            for line in format!("{cause:#}").lines() {
                listing += &report::inert(format_args!("{}: {line}\n", path.display()));
            }
        };
        let mut tally = walk.each(root, None, |found, _| check_file(walk, found), &mut list);
        if tally.good + tally.bad == 0 && !walk.is_excluded(root) {
            list(root, anyhow!(NO_GAME_FILES));
            tally.bad += 1;
        }
        total.good += tally.good;
        total.bad += tally.bad;
    }
    if total.bad == 0 {
        listing = format!("{} checked, none bad\n", total.good);
    }
    // The verdict comes first, or a closed pipe would hide it.
    let printed = Output::print(listing.as_bytes());
    total.verdict("failed the check").and(printed)
}

/// A file that it refers to counts as missing if it is bad, since that one is listed on its own.
fn check_file(walk: &Walk, found: &Found) -> Result<bool> {
    let Some(asset) = found.read(walk.order)? else {
        return if found.is_named() {
            Err(not_a_game_file())
        } else {
            Ok(false)
        };
    };
    let mut lines = Vec::new();
    let mut count = 0;
    let note = |problem: check::Problem| {
        let line = match (asset.format, problem.fault) {
            (format, _) if format == problem.file => problem.to_string(),
            // If the two files disagree, either may be the bad one.
            (Format::Vew, check::Fault::Lists(error)) => error.to_string(),
            _ => return,
        };
        count += 1;
        if count <= MAX_PROBLEMS_SHOWN {
            lines.push(line);
        }
    };
    match asset.format {
        Format::Cmp | Format::Tim => asset.check_images()?,
        Format::Prm => check_model(walk, &found.path, &asset, note)?,
        _ => check_track(walk, &found.path, &asset, note)?,
    }
    if count > MAX_PROBLEMS_SHOWN {
        lines.push(format!("and {} more", count - MAX_PROBLEMS_SHOWN));
    }
    ensure!(lines.is_empty(), lines.join("\n"));
    Ok(true)
}

fn check_model(
    walk: &Walk,
    path: &Path,
    asset: &Asset,
    note: impl FnMut(check::Problem),
) -> Result<()> {
    let textures = walk
        .sibling(path, path.file_stem().unwrap_or_default(), Format::Cmp)
        .ok()
        .flatten();
    let archive = textures
        .as_ref()
        .map(|file| Archive::parse(&file.bytes))
        .transpose()?;
    check::model(
        &Model::parse(&asset.bytes, walk.order)?,
        archive.as_ref(),
        note,
    );
    Ok(())
}

fn check_track(
    walk: &Walk,
    path: &Path,
    asset: &Asset,
    note: impl FnMut(check::Problem),
) -> Result<()> {
    use Format::{Cmp, Tex, Trf, Trs, Trv, Ttf, Vew};
    let others = [Cmp, Ttf, Trv, Trf, Tex, Trs, Vew]
        .into_iter()
        .filter(|&format| format != asset.format);
    let others: Vec<_> = others
        .filter_map(|format| walk.track_file(path, format).ok().flatten())
        .collect();
    let mut track = check::Track::default();
    for Asset { format, bytes } in others.iter().chain([asset]) {
        match format {
            Cmp => track.library = Some(Archive::parse(bytes)?),
            Ttf => track.tiles = Some(ttf::view(bytes, walk.order)?),
            Trv => track.vertices = Some(trv::view(bytes, walk.order)?),
            Trf => track.faces = Some(trf::view(bytes, walk.order)?),
            Tex => track.face_textures = Some(tex::view(bytes, walk.order)?),
            Trs => track.sections = Some(trs::view(bytes, walk.order)?),
            Vew => track.runs = Some(vew::view(bytes, walk.order)?),
            Format::Prm | Format::Tim => {}
        }
    }
    track.check(note);
    Ok(())
}
