//! `byteflip wipeout convert`.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use byteflip::Endian;

use super::{
    asset::{NO_GAME_FILES, format_by_name, not_a_game_file},
    walk::{Found, Walk, list_on_stderr},
};
use crate::{
    report::Usage,
    stream::{self, Content, Input, Output},
};

pub fn run(walk: &Walk, root: &Path, to: Endian, output: &Path) -> Result<()> {
    let name = || root.display().to_string();
    if !fs::metadata(root).with_context(name)?.is_dir() {
        return convert_named(walk, root, to, output).with_context(name);
    }
    refuse_stdout(output)?;
    // A plain copy would pass for a conversion.
    let is_game_file = |found: &Found, _: &_| Ok(format_by_name(&found.path).is_some());
    let survey = walk.each(root, Some(output), is_game_file, |_, _| {});
    ensure!(
        survey.good + survey.bad > 0 || walk.is_excluded(root),
        "{}: {NO_GAME_FILES}",
        root.display()
    );
    create_folder(output)?;
    let mirror = |found: &Found, _: &_| {
        let target = output.join(&found.relative);
        if found.is_folder {
            create_folder(&target).map(|()| false)
        } else {
            convert(walk, found, to, &target).map(|()| true)
        }
    };
    walk.each(root, Some(output), mirror, list_on_stderr)
        .verdict("were left out")
}

fn convert_named(walk: &Walk, file: &Path, to: Endian, output: &Path) -> Result<()> {
    if walk.is_excluded(file) {
        return Ok(());
    }
    format_by_name(file).ok_or_else(not_a_game_file)?;
    let target = match file.file_name() {
        Some(name) if output.is_dir() => &output.join(name),
        _ => output,
    };
    convert(walk, &Found::named(file), to, target)
}

fn convert(walk: &Walk, file: &Found, to: Endian, target: &Path) -> Result<()> {
    let Some(mut asset) = file.read(walk.order)? else {
        return copy(&file.path, target);
    };
    asset.check_images()?;
    asset.format.convert(&mut asset.bytes, walk.order, to)?;
    Output::save(target, &asset.bytes)
}

fn copy(source: &Path, target: &Path) -> Result<()> {
    let mut input = Input::open(Some(source))?;
    let mut output = Output::create(Some(target), Content::Binary)?;
    stream::copy(&mut input, &mut output, None)?;
    drop(input);
    output.finish()
}

pub fn refuse_stdout(folder: &Path) -> Result<()> {
    ensure!(
        stream::named(Some(folder)).is_some(),
        Usage("a folder cannot go to standard output".into())
    );
    Ok(())
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create the folder {}", path.display()))
}
