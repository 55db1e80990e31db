//! Help, colour and progress. `script` gives a command a terminal.

use crate::sandbox::{Ran, Sandbox};

fn on_terminal(sandbox: &Sandbox, command: &str) -> Ran {
    sandbox.run(&format!("SHELL=sh script -qec \"{command}\" typescript"))
}

#[test]
fn binary_output_to_a_terminal_is_refused() {
    let sandbox = Sandbox::with("in", "a\n1\n");
    for command in ["swap u16 in", "pack a:u8 in --to big"] {
        let ran = on_terminal(&sandbox, &format!("byteflip {command}"));
        assert_eq!(ran.status, Some(2));
        assert!(String::from_utf8_lossy(&ran.stdout).contains("would garble the terminal"));
    }
    assert!(
        on_terminal(&sandbox, "byteflip dump u8 in --from big")
            .text()
            .contains("97")
    );
}

#[test]
fn errors_are_coloured_only_on_a_terminal_without_no_color() {
    let sandbox = Sandbox::new();
    for command in ["byteflip layout u17", "byteflip --bad"] {
        assert!(on_terminal(&sandbox, command).stdout.contains(&0x1b));
        assert!(
            !on_terminal(&sandbox, &format!("NO_COLOR=1 {command}"))
                .stdout
                .contains(&0x1b)
        );
        assert!(sandbox.run(command).stderr.starts_with("error: "));
    }
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let ran = Sandbox::new().run("byteflip swap u16 '\x1b[2J\u{202e}'");
    ran.fails(1, r"cannot read \u{1b}[2J\u{202e}:");
}

#[test]
fn long_work_shows_progress_only_on_a_terminal() {
    let sandbox = Sandbox::new();
    // The first part fills the pipe, so the pause begins once the command has started.
    let slow = "(printf %999999s A; sleep 0.7; printf B) | byteflip swap u8 -o out";
    assert!(on_terminal(&sandbox, slow).text().contains("KiB"));
    assert_eq!(sandbox.run(slow).text(), "");
}

#[test]
fn every_command_has_examples_a_manual_section_and_completions() {
    let sandbox = Sandbox::new();
    let manual = sandbox.run("byteflip man").text();
    assert!(manual.contains(".TH byteflip 1"));
    for command in [
        "swap",
        "dump",
        "pack",
        "layout",
        "wipeout show",
        "wipeout check",
        "wipeout convert",
        "wipeout export",
    ] {
        let help = sandbox.run(&format!("byteflip {command} --help")).text();
        assert!(
            help.contains(&format!("Examples:\n  byteflip {command} ")),
            "{help}"
        );
        assert!(manual.contains(&format!(".SH \"BYTEFLIP {}\"", command.to_uppercase())));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            sandbox
                .run(&format!("byteflip completions {shell}"))
                .text()
                .contains("in-place")
        );
    }
    sandbox.run("byteflip completions bash | bash -n").bytes();
    sandbox.run("byteflip").fails(2, "Usage:");
}
