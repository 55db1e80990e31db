//! What decoding TTF adds to a program that is built for size.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use object::{
    Endianness, Object, ObjectSymbol,
    elf::PT_LOAD,
    read::elf::{ElfFile32, ProgramHeader},
};
use serde::Serialize;

use super::{trace, verdict};
use crate::{bare_metal::Program, job::Job, report, schedule, table::Target};

pub const TARGET: &str = "thumbv6m-none-eabi";
const FLASH_GOAL: u32 = 512;
const STACK_GOAL: u32 = 128;

/// Examples of the bench package. The baseline is like the others, but for the decoding.
const BASELINE: &str = "baseline";
const PROGRAMS: [&str; 2] = ["decode", "decode_in_place"];

#[derive(Serialize)]
pub struct Footprint {
    function: &'static str,
    flash_bytes: u32,
    stack_bytes: u32,
    panic_or_fmt_symbols: Vec<String>,
}

impl Footprint {
    pub fn meets_goals(&self) -> bool {
        self.flash_bytes <= FLASH_GOAL
            && self.stack_bytes <= STACK_GOAL
            && self.panic_or_fmt_symbols.is_empty()
    }
}

pub fn measure(job: &Job, target: &Target) -> Result<Vec<Footprint>> {
    schedule::progress(target, "measuring flash and stack");
    let build = |name| {
        let program = Program {
            package: "bench",
            profile: "small",
            name,
            is_example: true,
        };
        program.build(job, target)
    };
    let (baseline, _) = flash_and_symbols(&build(BASELINE)?)?;
    let footprints = PROGRAMS.into_iter().map(|function| {
        let path = build(function)?;
        let (flash, mut symbols) = flash_and_symbols(&path)?;
        symbols.retain(|name| name.contains("panic") || name.contains("fmt"));
        Ok(Footprint {
            function,
            flash_bytes: flash - baseline,
            stack_bytes: stack_of("measured_work", &trace(job, target, &path, "exec,cpu")?)
                .context("the trace shows no call of the decoder")?,
            panic_or_fmt_symbols: symbols,
        })
    });
    footprints.collect()
}

fn flash_and_symbols(path: &Path) -> Result<(u32, Vec<String>)> {
    let bytes = fs::read(path)?;
    let elf = ElfFile32::<Endianness>::parse(&*bytes)?;
    let segments = elf.elf_program_headers().iter();
    let flash = segments
        .filter(|segment| segment.p_type(elf.endian()) == PT_LOAD)
        .map(|segment| segment.p_filesz(elf.endian()));
    let symbols = elf.symbols().map(|symbol| Ok(symbol.name()?.into()));
    Ok((flash.sum(), symbols.collect::<Result<_>>()?))
}

/// How far the stack pointer falls between the call of `function` and its return.
fn stack_of(function: &str, trace: &str) -> Option<u32> {
    let steps = trace.split("Trace ").filter_map(|step| {
        let (_, symbol) = step.lines().next()?.rsplit_once(' ')?;
        let (_, registers) = step.split_once("R13=")?;
        Some((symbol, u32::from_str_radix(registers.get(..8)?, 16).ok()?))
    });
    let steps = Vec::from_iter(steps);
    let is_inside = |(symbol, _): &(&str, u32)| symbol.contains(function);
    let call = &steps[steps.iter().position(is_inside)?..=steps.iter().rposition(is_inside)?];
    Some(call[0].1 - call.iter().map(|(_, pointer)| pointer).min()?)
}

pub fn table(footprints: &[Footprint]) -> String {
    let rows = footprints.iter().map(|footprint| {
        [
            format!("ttf::{}", footprint.function),
            footprint.flash_bytes.to_string(),
            FLASH_GOAL.to_string(),
            footprint.stack_bytes.to_string(),
            STACK_GOAL.to_string(),
            footprint.panic_or_fmt_symbols.len().to_string(),
            "0".into(),
            verdict(footprint.meets_goals()),
        ]
    });
    let heading = [
        "function",
        "flash",
        "goal",
        "stack",
        "goal",
        "panic or fmt symbols",
        "goal",
        "verdict",
    ];
    format!(
        "{TARGET}: bytes that decoding TTF adds to a program built for size\n{}",
        report::columns(heading, rows)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_of_a_call_includes_its_callees_and_nothing_after_it() {
        let steps = [
            ("main", 0x100),
            ("work", 0x100),
            ("work", 0xF0),
            ("memcpy", 0xD8),
            ("work", 0xF0),
            ("exit", 0x10),
        ];
        let trace = steps
            .map(|(symbol, pointer)| format!("Trace 0: [0] {symbol}\nR12=0 R13={pointer:08x}\n"))
            .concat();
        assert_eq!(stack_of("work", &trace), Some(0x28));
        assert_eq!(stack_of("absent", &trace), None);
    }
}
