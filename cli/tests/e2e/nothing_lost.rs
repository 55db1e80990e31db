use std::{io::Write, process::Stdio};

use crate::sandbox::{Sandbox, noise};

/// Each command that writes `out`, reading standard input.
const WRITERS: [&str; 3] = [
    "byteflip swap u16 -o out",
    "byteflip dump u16 --from big -o out",
    "byteflip pack a:u16 --to big -o out",
];

/// Good input for all of them, and more than a pipe holds.
fn rows() -> String {
    format!("a\n{}", "1\n".repeat(60_000))
}

#[test]
fn an_error_leaves_the_old_file_or_none() {
    let sandbox = Sandbox::with("in", rows() + "x");
    for writer in WRITERS {
        sandbox
            .run(&format!("rm -f out; cat in | {writer}"))
            .fails(1, "standard input");
        assert_eq!(sandbox.files(""), ["in"]);
        sandbox
            .run(&format!("printf old > out; cat in | {writer}"))
            .fails(1, "standard input");
        assert_eq!(sandbox.read("out"), b"old");
    }
    sandbox
        .run("byteflip swap u16 out --in-place")
        .fails(1, "1 left over");
    assert_eq!(
        (sandbox.read("out"), sandbox.files("").len()),
        (b"old".into(), 2)
    );
}

#[test]
fn running_out_of_room_leaves_the_old_file() {
    let sandbox = Sandbox::with("in", rows());
    sandbox.write("out", rows());
    for writer in WRITERS.iter().chain(&["byteflip swap u16 out --in-place"]) {
        let ran = sandbox.run(&format!("trap '' XFSZ; ulimit -f 64; {writer} < in"));
        ran.fails(1, "cannot write out: File too large");
        assert!(sandbox.read("out") == rows().as_bytes());
        assert_eq!(sandbox.files(""), ["in", "out"]);
    }
}

#[test]
fn a_signal_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::with("out", "old");
    for (writer, signal) in WRITERS.iter().zip(["KILL", "INT", "TERM"]) {
        let mut command = sandbox.command(&format!("exec {writer}"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(rows().as_bytes()).unwrap();
        sandbox
            .run(&format!("kill -s {signal} {}", child.id()))
            .bytes();
        // Tests that run as a background job inherit an order to ignore Ctrl-C.
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(
            (sandbox.read("out"), sandbox.files("")),
            (b"old".into(), vec!["out".into()])
        );
    }
}

#[test]
fn out_may_be_the_input_or_a_link_to_it() {
    let sandbox = Sandbox::with("in", "ABCD");
    assert_eq!(
        sandbox.run("byteflip swap u16 in -o in; cat in").text(),
        "BADC"
    );
    let symbolic =
        "mkdir d; ln -s ../in d/link; byteflip swap u32 in -o d/link; test -L d/link; cat in";
    assert_eq!(sandbox.run(symbolic).text(), "CDAB");
    assert_eq!(
        sandbox
            .run("byteflip swap u16 d/link --in-place; test -L d/link; cat in")
            .text(),
        "DCBA"
    );
    assert_eq!(
        sandbox
            .run("ln in hard; byteflip swap u32 in -o hard; cat in hard")
            .text(),
        "DCBAABCD"
    );
    assert_eq!(
        sandbox
            .run("ln -s new dangling; byteflip swap u32 in -o dangling; cat new")
            .text(),
        "ABCD"
    );
    sandbox
        .run("ln -s cycle cycle; byteflip swap u16 in -o cycle")
        .fails(1, "cannot write cycle");
    sandbox
        .run("byteflip swap u16 in >> in")
        .fails(2, "is also standard output");
    assert_eq!(sandbox.read("in"), b"DCBA");
}

#[test]
fn permissions_are_kept_and_a_new_file_follows_the_umask() {
    let sandbox = Sandbox::with("in", "AB");
    let mode = |script: &str| sandbox.run(script).text()[..10].to_owned();
    assert_eq!(
        mode("chmod 751 in; byteflip swap u16 in --in-place; ls -l in"),
        "-rwxr-x--x"
    );
    assert_eq!(
        mode("umask 027; byteflip swap u16 in -o out; ls -l out"),
        "-rw-r-----"
    );
    assert_eq!(
        mode("chmod 400 out; byteflip swap u16 in -o out; ls -l out"),
        "-r--------"
    );
}

#[test]
fn a_pipe_or_an_open_stream_is_written_to_and_not_replaced() {
    let sandbox = Sandbox::with("in", "AB");
    let fifo = "mkfifo fifo; cat fifo & byteflip swap u16 in -o fifo; wait; test -p fifo";
    assert_eq!(sandbox.run(fifo).text(), "BA");
    let appended = "printf old > log; byteflip swap u16 in -o /dev/stdout >> log; cat log";
    assert_eq!(sandbox.run(appended).text(), "oldBA");
    sandbox
        .run("byteflip swap u16 fifo --in-place")
        .fails(2, "needs a regular file");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with("in", noise(4 << 20));
    sandbox.write("rows", rows());
    for command in [
        "swap u16 in",
        "dump u16 in --from big",
        "pack a:u64 rows --to big",
    ] {
        let script =
            format!("{{ byteflip {command}; echo $? > status; }} | head -c 1 > first; cat status");
        assert_eq!(sandbox.run(&script).text(), "0\n");
    }
}
