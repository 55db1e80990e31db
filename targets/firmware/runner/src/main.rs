//! `runner QEMU [ARGS]... ELF` runs that command, and decodes its standard output as ELF's defmt.
//!
//! Unlike qemu-run, it takes any machine, and fails if QEMU dies of a signal.

use std::{
    env, fs,
    io::{self, Read, Write},
    process::{Command, ExitCode, Stdio},
};

use anyhow::{Context, Result, bail};
use defmt_decoder::{DecodeError, Table};

fn main() -> Result<ExitCode> {
    let command: Vec<_> = env::args_os().skip(1).collect();
    let [qemu, args @ .., elf] = &command[..] else {
        bail!("usage: runner QEMU [ARGS]... ELF");
    };
    let image = fs::read(elf).with_context(|| format!("cannot read {elf:?}"))?;
    let table = Table::parse(&image)?.with_context(|| format!("{elf:?} has no defmt table"))?;

    let mut child = Command::new(qemu)
        .args(args)
        .arg(elf)
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {qemu:?}"))?;
    let output = child.stdout.take().expect("it is piped");
    if let Err(error) = print_frames(&table, output) {
        child.kill()?;
        return Err(error);
    }
    let status = child.wait()?;
    let code = status.code().with_context(|| format!("QEMU: {status}"))?;
    Ok(u8::try_from(code)?.into())
}

fn print_frames(table: &Table, mut stream: impl Read) -> Result<()> {
    let mut decoder = table.new_stream_decoder();
    let mut chunk = [0; 4096];
    loop {
        match decoder.decode() {
            Ok(frame) => writeln!(io::stdout(), "{}", frame.display_message())?,
            Err(DecodeError::Malformed) => bail!("the board sent a malformed defmt frame"),
            Err(DecodeError::UnexpectedEof) => match stream.read(&mut chunk)? {
                0 => return Ok(()),
                len => decoder.received(&chunk[..len]),
            },
        }
    }
}
