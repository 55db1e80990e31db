//! Where a run takes place, and with what.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{process, toolchain::Toolchain};

/// What every target of one run shares.
pub struct Job {
    /// The root of the workspace.
    pub root: PathBuf,
    /// Where cargo runs, which decides the package, the toolchain and the configuration.
    pub folder: PathBuf,
    pub target_dir: PathBuf,
    /// Holds the standard libraries that had to be built.
    pub cache: PathBuf,
    /// The bundle of the user's files, if there are any.
    pub assets: Option<PathBuf>,
    /// The workspace's procedural macros, by crate name.
    pub proc_macros: Vec<String>,
    pub toolchain: Toolchain,
    /// For running; a build may take as long as it needs.
    pub timeout: Duration,
    pub use_cross: bool,
}

impl Job {
    pub fn new(
        workspace: Workspace,
        folder: PathBuf,
        toolchain: Toolchain,
        timeout: Duration,
        use_cross: bool,
    ) -> Self {
        let cache = env::var_os("BYTEFLIP_MATRIX_CACHE")
            .and_then(|path| std::path::absolute(path).ok())
            .unwrap_or_else(|| workspace.target_dir.join("matrix"));
        let proc_macros = workspace
            .packages
            .into_iter()
            .flat_map(|package| package.targets)
            .filter(|member| member.kind == ["proc-macro"])
            .map(|member| member.name.replace('-', "_"))
            .collect();
        Self {
            root: workspace.root,
            folder,
            target_dir: workspace.target_dir,
            cache,
            assets: None,
            proc_macros,
            toolchain,
            timeout,
            use_cross,
        }
    }
}

/// The part of `cargo metadata` that matters here.
#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target_dir: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    targets: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    kind: Vec<String>,
}

impl Workspace {
    pub fn around(folder: &Path) -> Result<Self> {
        let mut cargo = Command::new("cargo");
        cargo
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(folder);
        Ok(serde_json::from_str(&process::output(&mut cargo)?)?)
    }
}

/// Takes the folder itself too.
pub fn folder_of_manifest(path: &Path) -> Result<PathBuf> {
    let mut folder = path
        .canonicalize()
        .with_context(|| format!("cannot open {path:?}"))?;
    if folder.ends_with("Cargo.toml") {
        folder.pop();
    }
    ensure!(
        folder.join("Cargo.toml").is_file(),
        "{path:?} is not a Cargo.toml, and holds none"
    );
    Ok(folder)
}
