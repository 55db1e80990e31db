//! The default command: byteflip's conformance cases, and the user's files, on each target.

mod board;
mod bundle;
mod judge;
mod probe;
mod transcript;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    job::{Job, Workspace},
    report::{Refusal, Report, Row},
    schedule,
    table::{Platform, Target},
};
use probe::Probe;
use transcript::{Kind, Section, Transcript};

const PACKAGE: &str = "byteflip-conformance";

pub fn is_checkout(workspace: &Workspace) -> bool {
    workspace
        .packages
        .iter()
        .any(|package| package.name == PACKAGE)
}

/// The host runs first, chosen or not, as the reference for the others.
pub fn run(
    mut job: Job,
    targets: &[Target],
    assets: Option<&Path>,
    example: Option<&str>,
) -> Result<Report> {
    let host = Target::host(job.toolchain.host);
    let golden = golden_sections(&job.root.join("tests/golden"))?;
    let bundle = assets
        .map(|folder| bundle::pack(folder, &Probe::build(&job, &host, None)?.formats()?))
        .transpose()?;
    job.assets = bundle.as_ref().map(|bundle| bundle.stream.path().into());
    let files = bundle.as_ref().map_or(0, |bundle| bundle.files);
    let job = &job;

    let mut reference = None;
    let host_row = schedule::run_one(job, &host, |host| {
        let transcript = transcript_of(job, host, example)?;
        // Files that every target left out would be no mismatch.
        let seen = transcript.of_kind(Kind::Asset).count();
        ensure!(seen == files, "the probe reported {seen} of {files} assets");
        let transcript = reference.insert(transcript);
        Ok(judge::judge(host, transcript, &golden, transcript))
    });
    let mut others = targets.to_vec();
    others.retain(|target| !matches!(target.platform, Platform::Host));
    let mut rows = schedule::run_all(job, &others, |target| {
        let transcript = transcript_of(job, target, example)?;
        let reference = reference
            .as_ref()
            .or(assets.is_none().then_some(&transcript))
            .context("it ran, but the host gave no transcript to compare the assets with")?;
        Ok(judge::judge(target, &transcript, &golden, reference))
    });
    rows.insert(0, host_row);

    let refused = reference.map_or_else(Vec::new, |host| refused_by_all(&host, &rows));
    Ok(Report::new(rows, refused))
}

fn transcript_of(job: &Job, target: &Target, example: Option<&str>) -> Result<Transcript> {
    // `board/NAME` is an example of the boards' probe, and leaves the other targets alone.
    let board_example = example.and_then(|name| name.strip_prefix("board/"));
    let example = example.filter(|_| board_example.is_none());
    let text = match &target.platform {
        Platform::BareMetal(board) => board::transcript(job, target, board, board_example)?,
        Platform::Host | Platform::Linux(_) => Probe::build(job, target, example)?.transcript()?,
    };
    Transcript::parse(&text)
}

fn golden_sections(folder: &Path) -> Result<Vec<Section>> {
    let mut sections = Vec::new();
    for file in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = file?.into_path();
        if path.extension().is_some_and(|extension| extension == "tsv") {
            let parsed = transcript::sections(fs::read_to_string(&path)?.lines());
            sections.extend(parsed.with_context(|| format!("in {path:?}"))?);
        }
    }
    Ok(sections)
}

fn refused_by_all(host: &Transcript, rows: &[Row]) -> Vec<Refusal> {
    let mismatches = || rows.iter().flat_map(|row| &row.mismatches);
    host.of_kind(Kind::Asset)
        .filter(|asset| mismatches().all(|mismatch| mismatch.file != asset.name))
        .filter_map(|asset| {
            Some(Refusal {
                file: asset.name.clone(),
                cause: asset.refusal()?.into(),
            })
        })
        .collect()
}
