//! `--list`: the table of targets, and what each lacks here.

use anyhow::Result;
use serde::Serialize;

use crate::{
    args::Format,
    needs::{self, Need},
    report,
    table::{self, Order, Platform, Target},
    toolchain::Toolchain,
};

#[derive(Serialize)]
struct Entry {
    target: &'static str,
    order: Order,
    bits: u32,
    platform: &'static str,
    default: bool,
    stands_for: &'static str,
    missing: Vec<String>,
    #[serde(flatten)]
    tools: Option<Tools>,
}

/// Enough for a script to set up a Linux target elsewhere, such as in a container image.
#[derive(Serialize)]
struct Tools {
    linker: String,
    runner: String,
    packages: Vec<String>,
}

fn tools_of(target: &Target) -> Option<Tools> {
    let Platform::Linux(tools) = target.platform else {
        return None;
    };
    Some(Tools {
        linker: tools.gcc(),
        runner: tools.runner().join(" "),
        packages: tools
            .needs()
            .iter()
            .filter_map(Need::debian_package)
            .collect(),
    })
}

pub fn print(
    targets: &[Target],
    toolchain: &Toolchain,
    use_cross: bool,
    format: Format,
) -> Result<()> {
    let entries = targets.iter().map(|target| Entry {
        target: target.name,
        order: target.order,
        bits: target.bits,
        platform: target.platform.name(),
        default: matches!(target.platform, Platform::Host)
            || table::DEFAULTS.contains(&target.name),
        stands_for: target.stands_for,
        tools: tools_of(target),
        missing: needs::missing(target, toolchain, use_cross)
            .iter()
            .map(Need::name)
            .collect(),
    });
    report::write_out(&match format {
        Format::Json => serde_json::to_string_pretty(&Vec::from_iter(entries))?,
        Format::Table => report::columns(
            [
                "target",
                "order",
                "bits",
                "platform",
                "default",
                "stands for",
                "missing",
            ],
            entries.map(|entry| {
                [
                    entry.target.into(),
                    entry.order.to_string(),
                    entry.bits.to_string(),
                    entry.platform.into(),
                    if entry.default { "yes" } else { "" }.into(),
                    entry.stands_for.into(),
                    entry.missing.join(", "),
                ]
            }),
        ),
    })
}
