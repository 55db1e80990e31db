//! `bench`: instruction counts, flash and stack on small CPUs, each beside its goal.

mod footprint;
mod instructions;

use std::{path::Path, process::Command};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::{
    args::Format,
    job::Job,
    needs, process, report,
    table::{Platform, Target},
};
use footprint::Footprint;
use instructions::Count;

/// What is measured when no target is chosen.
pub const DEFAULTS: [&str; 5] = [
    "powerpc64-unknown-linux-gnu",
    "thumbv7m-none-eabi",
    footprint::TARGET,
    "riscv32imac-unknown-none-elf",
    "mips-mti-none-elf",
];

#[derive(Default, Serialize)]
struct Figures {
    instructions: Vec<Count>,
    footprints: Vec<Footprint>,
    /// Of the targets that could not be measured.
    errors: Vec<String>,
}

/// Returns whether every target was measured and met every goal.
pub fn run(job: &Job, targets: &[Target], format: Format) -> Result<bool> {
    let mut figures = Figures::default();
    for target in targets {
        if let Err(error) = figures.measure(job, target) {
            figures.errors.push(format!("{}: {error:#}", target.name));
        }
    }
    report::write_out(&match format {
        Format::Json => serde_json::to_string_pretty(&figures)?,
        Format::Table => figures.as_text(),
    })?;
    Ok(figures.errors.is_empty() && figures.goals_met().all(|met| met))
}

impl Figures {
    fn measure(&mut self, job: &Job, target: &Target) -> Result<()> {
        needs::check(target, &job.toolchain, false)?;
        self.instructions.extend(instructions::count(job, target)?);
        if target.name == footprint::TARGET {
            self.footprints = footprint::measure(job, target)?;
        }
        Ok(())
    }

    fn goals_met(&self) -> impl Iterator<Item = bool> {
        let counts = self.instructions.iter().filter_map(Count::meets_goal);
        counts.chain(self.footprints.iter().map(Footprint::meets_goals))
    }

    fn as_text(&self) -> String {
        let targets = self.instructions.chunk_by(|a, b| a.target == b.target);
        let mut parts = Vec::from_iter(targets.map(instructions::table));
        if !self.footprints.is_empty() {
            parts.push(footprint::table(&self.footprints));
        }
        parts.extend(self.errors.iter().map(|error| format!("FAIL: {error}")));
        let met = self.goals_met().filter(|met| *met).count();
        parts.push(format!("{met} of {} goals met", self.goals_met().count()));
        parts.join("\n\n")
    }
}

fn verdict(met: bool) -> String {
    if met { "met" } else { "MISSED" }.into()
}

/// Runs `program`, and returns its standard error with QEMU's `items` for each instruction between.
fn trace(job: &Job, target: &Target, program: &Path, items: &str) -> Result<String> {
    let (qemu, options) = match target.platform {
        Platform::Host => bail!("only an emulated target can be traced; `cargo bench` times this"),
        Platform::Linux(tools) => {
            let [qemu, options @ ..] = tools.runner();
            (qemu, options.to_vec())
        }
        Platform::BareMetal(board) => {
            let options = board.qemu_options().into_iter().map(String::from);
            (board.qemu(), options.collect())
        }
    };
    let help = process::run(Command::new(&qemu).arg("-h"), None)?.stdout;
    let one_by_one: &[&str] = match (help.contains("one-insn-per-tb"), target.has_os()) {
        (false, _) => &["-singlestep"],
        (true, true) => &["-one-insn-per-tb"],
        (true, false) => &["-accel", "tcg,one-insn-per-tb=on"],
    };
    let mut command = Command::new(qemu);
    command
        .args(options)
        .args(one_by_one)
        .args(["-d", &format!("nochain,{items}")])
        .args((!target.has_os()).then_some("-kernel"))
        .arg(program);
    let finished = process::run(&mut command, Some(job.timeout))?;
    if let Some(failure) = finished.failure() {
        let job = finished
            .stderr
            .lines()
            .rfind(|line| line.starts_with("job"));
        bail!("{program:?} {failure}\n{}", job.unwrap_or_default());
    }
    Ok(finished.stderr)
}
