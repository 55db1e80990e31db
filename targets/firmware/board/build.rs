//! Offers the target's linker script to programs, as `board.x`.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let target = env::var("TARGET").expect("cargo sets it");
    let out_dir = env::var("OUT_DIR").expect("cargo sets it");
    let (memory, sections) = match target.split('-').next() {
        Some("thumbv6m") => ("microbit.x", "cortex-m.x"),
        Some("thumbv7m") => ("mps2-an385.x", "cortex-m.x"),
        Some("riscv32imac") => ("virt.x", "flat.x"),
        Some("mips" | "mipsel") => ("malta.x", "flat.x"),
        _ => return Err(io::Error::other(format!("there is no board for {target}"))),
    };
    for (script, name) in [(memory, "memory.x"), (sections, "board.x")] {
        fs::copy(
            Path::new("link").join(script),
            Path::new(&out_dir).join(name),
        )?;
    }
    println!("cargo::rustc-link-search={out_dir}");
    println!("cargo::rerun-if-changed=link");
    Ok(())
}
