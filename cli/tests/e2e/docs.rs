//! Runs the `console` blocks of the docs, and compares what they print.

use std::fs;

use crate::sandbox::{Sandbox, project_path};

fn run_examples(page: &str) {
    let text = fs::read_to_string(project_path(page)).unwrap();
    let sandbox = Sandbox::new();
    sandbox.run(r#"cp -R "$FIXTURES"/big WIPEOUT"#).bytes();
    let blocks: Vec<_> = text.split("```console").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (block, _) = block.split_once("\n```").unwrap();
        for example in block.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            match command.strip_prefix("cat ") {
                // That is how a page presents a file of the reader's.
                Some(name) if !name.contains(' ') => sandbox.write(name, format!("{shown}\n")),
                _ => {
                    let ran = sandbox.run(&format!("exec 2>&1; {command}"));
                    let printed = String::from_utf8_lossy(&ran.stdout);
                    assert_eq!(printed.trim_end(), shown, "{command}");
                    assert_eq!(
                        ran.status == Some(0),
                        !shown.contains("error: "),
                        "{command}"
                    );
                }
            }
        }
    }
}

#[test]
fn manual() {
    run_examples("docs/cli.md");
}

#[test]
fn recipes() {
    run_examples("docs/recipes.md");
}

#[test]
fn readme() {
    run_examples("cli/README.md");
}
