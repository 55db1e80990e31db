use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use assert_cmd::cargo::CommandCargoExt;
use tempfile::TempDir;

/// An empty working folder, and a `byteflip` on the path.
pub struct Sandbox(TempDir);

/// A script that has ended.
pub struct Ran {
    script: String,
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("")).unwrap();
        let byteflip = Command::cargo_bin("byteflip").unwrap();
        let words = [byteflip.get_program()]
            .into_iter()
            .chain(byteflip.get_args());
        let words: Vec<_> = words.map(|word| format!("'{}'", word.display())).collect();
        // A shell writes it: a file that this process has open cannot be run by its other threads.
        let mut install = sandbox.command(
            r#"printf '#!/bin/sh\nexec %s "$@"\n' "$0" > ../byteflip; chmod +x ../byteflip"#,
        );
        assert!(install.arg(words.join(" ")).status().unwrap().success());
        sandbox
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file below a folder, hidden ones included, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter();
        let files = entries
            .map(Result::unwrap)
            .filter(|entry| !entry.file_type().is_dir());
        files
            .map(|file| {
                file.path()
                    .strip_prefix(&root)
                    .unwrap()
                    .display()
                    .to_string()
            })
            .collect()
    }

    /// `$GOLDEN` and `$FIXTURES` name the folders of sample files.
    pub fn command(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        let path = format!(
            "{}:{}",
            self.0.path().display(),
            std::env::var("PATH").unwrap()
        );
        shell
            .args(["-ec", script])
            .current_dir(self.path(""))
            .stdin(Stdio::null());
        shell.env("PATH", path).env("TERM", "xterm");
        shell
            .env("GOLDEN", project_path("cli/tests/golden"))
            .env("FIXTURES", project_path("tests/fixtures"));
        for colour_setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            shell.env_remove(colour_setting);
        }
        shell
    }

    pub fn run(&self, script: &str) -> Ran {
        let output = self.command(script).output().unwrap();
        Ran {
            script: script.into(),
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// The output of a script that succeeded without a word.
    #[track_caller]
    pub fn bytes(self) -> Vec<u8> {
        assert_eq!(
            (self.status, &*self.stderr),
            (Some(0), ""),
            "{}",
            self.script
        );
        self.stdout
    }

    #[track_caller]
    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == Some(status) && self.stderr.contains(message),
            "`{}` should end with {status} and `{message}`, not {:?} and `{}`",
            self.script,
            self.status,
            self.stderr
        );
        self
    }
}

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn unhex(digits: &str) -> Vec<u8> {
    hex::decode(digits.split_whitespace().collect::<String>()).unwrap()
}

pub fn noise(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(len as u64).fill(&mut bytes);
    bytes
}
