//! A probe with a fault that only big-endian targets show, for the harness's tests to catch.
//!
//! `FAULT` is `native-read`, `crash`, `hang` or `cut`.

use std::{env, fmt, process, thread};

use byteflip_conformance::{Case, Run, Transcript, cases};

fn main() {
    let fault = env::var("FAULT").expect("FAULT names the fault");
    let mut print = |line: fmt::Arguments| println!("{line}");
    let mut scratch = vec![0; 16 << 20];
    let mut run = Run::start(&mut print, &mut scratch);
    for case in cases() {
        match (fault.as_str(), case.name) {
            ("native-read", "TRACK01/LIBRARY.TTF") => run.case(&Case {
                run: read_tex4_natively,
                ..*case
            }),
            _ => run.case(case),
        }
        if cfg!(target_endian = "big") && case.name == "core/floats" {
            match fault.as_str() {
                "crash" => process::abort(),
                "hang" => loop {
                    thread::park();
                },
                "cut" => return,
                _ => {}
            }
        }
    }
    run.finish();
}

/// The classic mistake: to read in native order and always swap, as if every CPU were an x86.
fn read_tex4_natively(t: &mut Transcript, _: &mut [u8]) {
    let file = include_bytes!("../fixtures/big/TRACK01/LIBRARY.TTF");
    let (words, _) = file.as_chunks::<2>();
    for (index, record) in words.chunks(21).enumerate() {
        let read = |words: &[[u8; 2]], word: fn([u8; 2]) -> u16| {
            Vec::from_iter(words.iter().copied().map(word))
        };
        t.record(index);
        t.value("tex16", read(&record[..16], u16::from_be_bytes));
        t.value(
            "tex4",
            read(&record[16..20], |word| {
                u16::from_ne_bytes(word).swap_bytes()
            }),
        );
        t.value("tex1", read(&record[20..], u16::from_be_bytes));
    }
}
