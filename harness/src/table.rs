//! The one table of targets. Every other list is made from it or checked against it.

use std::fmt;

use anyhow::{Result, bail};
use serde::Serialize;

use Order::{Big, Little};

/// Every target but the host.
#[rustfmt::skip]
pub const TARGETS: &[Target] = &[
    //    Rust target                      order   bits  GNU triplet                 Debian     QEMU       stands for
    linux("powerpc64-unknown-linux-gnu",   Big,    64, ["powerpc64-linux-gnu",   "ppc64",   "ppc64"],   "PS3, Xbox 360"),
    linux("powerpc-unknown-linux-gnu",     Big,    32, ["powerpc-linux-gnu",     "powerpc", "ppc"],     "GameCube, Wii"),
    linux("mips-unknown-linux-gnu",        Big,    32, ["mips-linux-gnu",        "mips",    "mips"],    "routers"),
    linux("mips64-unknown-linux-gnuabi64", Big,    64, ["mips64-linux-gnuabi64", "mips64",  "mips64"],  "the N64 family"),
    linux("s390x-unknown-linux-gnu",       Big,    64, ["s390x-linux-gnu",       "s390x",   "s390x"],   "mainframes"),
    linux("sparc64-unknown-linux-gnu",     Big,    64, ["sparc64-linux-gnu",     "sparc64", "sparc64"], "strict alignment"),
    linux("mipsel-unknown-linux-gnu",      Little, 32, ["mipsel-linux-gnu",      "mipsel",  "mipsel"],  "the PlayStation family"),
    linux("powerpc64le-unknown-linux-gnu", Little, 64, ["powerpc64le-linux-gnu", "ppc64el", "ppc64le"], "one CPU in its other order"),
    linux("aarch64-unknown-linux-gnu",     Little, 64, ["aarch64-linux-gnu",     "arm64",   "aarch64"], "NEON"),
    linux("armv7-unknown-linux-gnueabihf", Little, 32, ["arm-linux-gnueabihf",   "armhf",   "arm"],     "32-bit Arm"),
    linux("riscv64gc-unknown-linux-gnu",   Little, 64, ["riscv64-linux-gnu",     "riscv64", "riscv64"], "no swap instruction"),
    linux("i586-unknown-linux-gnu",        Little, 32, ["i686-linux-gnu",        "i386",    "i386"],    "x87 floats"),
    //    Rust target                      order   bits  QEMU       machine        KiB   stands for
    board("thumbv7m-none-eabi",            Little, 32, ["arm",     "mps2-an385"], 8192, "Cortex-M3"),
    board("thumbv6m-none-eabi",            Little, 32, ["arm",     "microbit"],   8,    "Cortex-M0: strict alignment, 16 KiB"),
    board("riscv32imac-unknown-none-elf",  Little, 32, ["riscv32", "virt"],       8192, "RISC-V microcontrollers"),
    board("mips-mti-none-elf",             Big,    32, ["mips",    "malta"],      8192, "big-endian firmware"),
    board("mipsel-mti-none-elf",           Little, 32, ["mipsel",  "malta"],      8192, "PIC32"),
];

/// What runs, beside the host, when no target is chosen.
pub const DEFAULTS: [&str; 3] = [
    "powerpc64-unknown-linux-gnu",
    "mips-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
];

#[derive(Clone, Copy)]
pub struct Target {
    /// As rustc's `--target` takes it.
    pub name: &'static str,
    /// What the target must report; it is not taken on trust.
    pub order: Order,
    pub bits: u32,
    pub platform: Platform,
    /// Why it is in the table.
    pub stands_for: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Big,
    Little,
}

#[derive(Clone, Copy)]
pub enum Platform {
    Host,
    Linux(CrossTools),
    BareMetal(Board),
}

/// A machine that QEMU emulates. `targets/firmware/board` has its start-up code.
#[derive(Clone, Copy)]
pub struct Board {
    pub qemu_arch: &'static str,
    pub machine: &'static str,
    /// What it must have room for. It may skip only a case or a file that needs more.
    pub scratch_kib: u64,
}

/// The names under which Debian ships a target's compiler, C library and emulator.
#[derive(Clone, Copy)]
pub struct CrossTools {
    pub triplet: &'static str,
    pub debian_arch: &'static str,
    pub qemu_arch: &'static str,
}

const fn linux(
    name: &'static str,
    order: Order,
    bits: u32,
    [triplet, debian_arch, qemu_arch]: [&'static str; 3],
    stands_for: &'static str,
) -> Target {
    Target {
        name,
        order,
        bits,
        platform: Platform::Linux(CrossTools {
            triplet,
            debian_arch,
            qemu_arch,
        }),
        stands_for,
    }
}

const fn board(
    name: &'static str,
    order: Order,
    bits: u32,
    [qemu_arch, machine]: [&'static str; 2],
    scratch_kib: u64,
    stands_for: &'static str,
) -> Target {
    Target {
        name,
        order,
        bits,
        platform: Platform::BareMetal(Board {
            qemu_arch,
            machine,
            scratch_kib,
        }),
        stands_for,
    }
}

impl Target {
    pub fn host(name: &'static str) -> Self {
        Self {
            name,
            order: if cfg!(target_endian = "big") {
                Big
            } else {
                Little
            },
            bits: usize::BITS,
            platform: Platform::Host,
            stands_for: "this machine",
        }
    }

    pub fn has_os(&self) -> bool {
        matches!(self.platform, Platform::Host | Platform::Linux(_))
    }

    /// Whether rustup offers a standard library for it. MIPS is in Rust's tier 3, which has none.
    pub fn is_prebuilt(&self) -> bool {
        !self.name.starts_with("mips")
    }

    /// The name as it stands in cargo's and cross's environment variables.
    pub fn env_name(&self) -> String {
        self.name.to_uppercase().replace(['-', '.'], "_")
    }
}

impl Platform {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Linux(_) => "linux",
            Self::BareMetal(_) => "bare-metal",
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Big => "big",
            Little => "little",
        })
    }
}

/// The host, and then the table without the row that the host itself may be.
pub fn all(host: Target) -> Vec<Target> {
    let others = TARGETS.iter().filter(|target| target.name != host.name);
    [host].into_iter().chain(others.copied()).collect()
}

/// The targets that `names` stand for, once each and in the table's order.
///
/// A name is a Rust target, `host`, or the part of a Linux target before its first hyphen.
pub fn named(host: Target, names: &[impl AsRef<str>]) -> Result<Vec<Target>> {
    let mut targets = all(host);
    let mut chosen = Vec::new();
    for name in names {
        let name = name.as_ref();
        let wanted = name.trim().to_lowercase();
        let is_wanted = |target: &&Target| {
            [
                target.name,
                target.name.split('-').next().unwrap_or_default(),
            ]
            .contains(&&*wanted)
        };
        match targets.iter().find(is_wanted) {
            Some(target) => chosen.push(target.name),
            None if wanted == "host" => chosen.push(host.name),
            None => bail!("{name:?} is not in the table of targets; --list shows it"),
        }
    }
    targets.retain(|target| chosen.contains(&target.name));
    Ok(targets)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn rustc_agrees_with_every_row() {
        for Target {
            name, order, bits, ..
        } in TARGETS
        {
            let cfg = Command::new("rustc")
                .args(["--print=cfg", "--target", name])
                .output();
            let cfg = String::from_utf8(cfg.unwrap().stdout).unwrap();
            assert!(
                cfg.contains(&format!("target_endian=\"{order}\"")),
                "{name}"
            );
            assert!(
                cfg.contains(&format!("target_pointer_width=\"{bits}\"")),
                "{name}"
            );
        }
    }

    #[test]
    fn short_names_choose_each_target_once() {
        let host = Target::host("aarch64-unknown-linux-gnu");
        let chosen = named(host, &["MIPS", "mips-unknown-linux-gnu", "aarch64", "host"]).unwrap();
        let chosen: Vec<_> = chosen
            .iter()
            .map(|row| (row.name, row.platform.name()))
            .collect();
        assert_eq!(
            chosen,
            [(host.name, "host"), ("mips-unknown-linux-gnu", "linux")]
        );
    }
}
