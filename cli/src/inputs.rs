//! From the paths that were given to the files that they stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};
use validator_core::{Options, Role, Workspace};

use crate::config::{Settings, absolute};
use crate::{disk, note};

pub struct Input {
    pub path: PathBuf,
    /// What the workspace and the reports call it.
    pub name: String,
    /// It was found in a folder, so it may well be no manifest.
    pub walked: bool,
}

impl Input {
    fn new(path: PathBuf, walked: bool) -> Self {
        let name =
            path.to_str().map_or_else(|| path.as_os_str().as_encoded_bytes().escape_ascii().to_string(), str::to_owned);
        Self { path, name, walked }
    }
}

/// Whether a file is a Helm chart's template with actions in it. Some of those are valid YAML even unrendered.
pub fn is_chart_template(workspace: &Workspace, name: &str, path: &Path) -> bool {
    let is_charts = |folder: &Path| folder.ends_with("templates") && folder.with_file_name("Chart.yaml").is_file();
    workspace.text_in_parts(name).any(|part| part.contains("{{")) && absolute(path).ancestors().any(is_charts)
}

/// The patches that one kustomization of a workspace names, as absolute paths.
pub fn patches_of(workspace: &Workspace, name: &str, path: &Path) -> Vec<PathBuf> {
    workspace.patches_named_by(name).iter().map(|patch| absolute(&path.with_file_name(patch))).collect()
}

/// The patches that the kustomizations on disk, beside or above these files, name. Each path is absolute.
pub fn patches_around<'p>(paths: impl IntoIterator<Item = &'p Path>) -> HashSet<PathBuf> {
    const NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
    let mut folders = HashSet::new();
    for path in paths {
        folders.extend(absolute(path).ancestors().skip(1).map(Path::to_owned));
    }
    let (mut workspace, mut patches) = (Workspace::new(Options::default()), HashSet::new());
    let candidates = folders.iter().flat_map(|folder| NAMES.map(|name| folder.join(name)));
    for kustomization in candidates.filter(|candidate| candidate.is_file()) {
        workspace.set_file(NAMES[0], disk::read(&kustomization).unwrap_or_default(), Role::Reference);
        patches.extend(patches_of(&workspace, NAMES[0], &kustomization));
    }
    patches
}

/// The files in the order given, each once, with a folder's sorted. What cannot be listed is added to `troubles`.
pub fn list(paths: &[PathBuf], settings: &Settings, as_if_walked: bool, troubles: &mut Vec<String>) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        // Asking the disk about each of thousands of named files would cost as much as reading them.
        if !disk::is_stdin(path) && (paths.len() < 64 || !has_manifest_extension(path)) && path.is_dir() {
            inputs.extend(walk(path, settings, troubles).into_iter().map(|path| Input::new(path, true)));
        } else if !as_if_walked || !settings.excludes(path, false) {
            inputs.push(Input::new(path.clone(), as_if_walked));
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        inputs.retain(|input| seen.insert(input.name.trim_start_matches("./").to_owned()));
    }
    inputs
}

fn has_manifest_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Like kubectl, this follows links to files but not to folders, so it cannot go round in a loop.
fn walk(folder: &Path, settings: &Settings, troubles: &mut Vec<String>) -> Vec<PathBuf> {
    let (sender, receiver) = mpsc::channel();
    let visit = |entry: Result<DirEntry, ignore::Error>| {
        let found = match entry {
            Ok(entry) => {
                let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
                if entry.depth() > 0 && (entry.file_name() == ".git" || settings.excludes(entry.path(), is_folder)) {
                    return WalkState::Skip;
                }
                if entry.path_is_symlink() && has_manifest_extension(entry.path()) && !entry.path().exists() {
                    note(&format!("specwright: {} is a broken link, so it is passed over", entry.path().display()));
                }
                let is_file = entry
                    .file_type()
                    .is_some_and(|kind| kind.is_file() || (kind.is_symlink() && entry.path().is_file()));
                (is_file && has_manifest_extension(entry.path())).then(|| Ok(entry.into_path()))
            }
            Err(error) => Some(Err(error.to_string())),
        };
        // The receiver outlives the walk.
        let _ = found.map(|found| sender.send(found));
        WalkState::Continue
    };
    WalkBuilder::new(folder).hidden(false).ignore(false).require_git(false).build_parallel().run(|| Box::new(&visit));
    let mut paths: Vec<_> =
        receiver.try_iter().filter_map(|found| found.map_err(|trouble| troubles.push(trouble)).ok()).collect();
    paths.sort_unstable_by(|left, right| left.as_os_str().cmp(right.as_os_str()));
    paths
}
