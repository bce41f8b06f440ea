//! The editor's open files, and what the rest of its folders lend them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_server::Notification;
use serde_json::{Value, json};
use validator_core::{Columns, Edit, Finding, Options, Range, Role, Workspace};

use super::{convert, uri};
use crate::args::Judging;
use crate::config::{FILE_NAME, Settings, absolute};
use crate::output::inert;

use crate::run::map_all;
use crate::{disk, inputs};

/// Unless the settings list it under `crds`, a file that is not open is kept only if it may hold one of these kinds.
const LENT_KINDS: [&str; 2] = ["CustomResourceDefinition", "TrainingRuntime"];

pub struct Project {
    pub workspace: Workspace,
    pub has_snippets: bool,
    roots: Vec<PathBuf>,
    settings: Settings,
    open: BTreeMap<String, OpenFile>,
    references: BTreeSet<String>,
    /// Notifications that wait to be sent.
    outbox: Vec<Notification>,
}

struct OpenFile {
    uri: String,
    version: Value,
    /// A kustomization's patch is only a reference: it is part of an object, and is not judged as a whole one.
    role: Role,
    /// What the client shows, and for which version.
    published: Option<(Value, Vec<Finding>)>,
}

impl Project {
    pub fn new(client: &Value) -> Self {
        let folders = client["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let roots: BTreeSet<_> = folders
            .chain([&client["rootUri"]])
            .filter_map(Value::as_str)
            .map(|root| uri::to_name(root).into())
            .collect();
        let mut project = Self {
            workspace: Workspace::new(Options::default()),
            has_snippets: client["capabilities"]["textDocument"]["completion"]["completionItem"]["snippetSupport"]
                == true,
            roots: roots.into_iter().collect(),
            settings: Settings::default(),
            open: BTreeMap::new(),
            references: BTreeSet::new(),
            outbox: Vec::new(),
        };
        project.load();
        project
    }

    /// Reads the settings, and the CRDs and runtimes on disk.
    fn load(&mut self) {
        match Settings::resolve(&Judging::default(), &self.roots) {
            Ok(settings) => self.settings = settings,
            Err(fault) => {
                // VS Code makes a link of `[text](target)` here, and the fault quotes the file.
                let message = json!({"type": 1, "message": inert(&fault.to_string()).replace("](", "] (")});
                self.outbox.push(Notification::new("window/showMessage".into(), message));
            }
        }
        let mut options = self.settings.options.clone();
        options.columns = Columns::Utf16;
        self.workspace.set_options(options);
        std::mem::take(&mut self.references).iter().for_each(|name| self.workspace.remove_file(name));
        let mut files = inputs::list(&self.roots, &self.settings, false, &mut Vec::new());
        files.extend(inputs::list(&self.settings.crds, &Settings::default(), false, &mut Vec::new()));
        for (file, text) in files.iter().zip(map_all(&files, |file| lent_text(&file.path, &self.settings))) {
            self.set_reference(&file.name, text);
        }
    }

    fn set_reference(&mut self, name: &str, text: Option<String>) {
        match text {
            _ if self.open.contains_key(name) => {}
            Some(text) => {
                self.workspace.set_file(name, text, Role::Reference);
                self.references.insert(name.into());
            }
            None => {
                self.workspace.remove_file(name);
                self.references.remove(name);
            }
        }
    }

    pub fn open(&mut self, uri: &str, text: &str, version: Value) {
        let name = uri::to_name(uri);
        self.references.remove(&name);
        let is_patch = inputs::patches_around([Path::new(&name)]).contains(&absolute(Path::new(&name)));
        let role = if is_patch { Role::Reference } else { Role::Manifest };
        self.workspace.set_file(&name, text.into(), role);
        self.open.insert(name, OpenFile { uri: uri.into(), version, role, published: None });
    }

    pub fn change(&mut self, uri: &str, range: Option<Range>, text: &str, version: Value) {
        let name = uri::to_name(uri);
        let Some(file) = self.open.get_mut(&name) else { return };
        file.version = version;
        match range {
            Some(range) => self.workspace.edit_file(&name, &Edit { range, text: text.into() }),
            None => self.workspace.set_file(&name, text.into(), file.role),
        }
    }

    pub fn close(&mut self, uri: &str) {
        let name = uri::to_name(uri);
        self.open.remove(&name);
        self.outbox.push(diagnostics(json!({"uri": uri, "diagnostics": []})));
        self.changed_on_disk(uri);
    }

    pub fn changed_on_disk(&mut self, uri: &str) {
        let name = uri::to_name(uri);
        let path = Path::new(&name);
        if path.ends_with(FILE_NAME) {
            return self.load();
        }
        let is_in = |folders: &[PathBuf]| folders.iter().any(|folder| path.starts_with(folder));
        let is_ours = is_in(&self.settings.crds) || (is_in(&self.roots) && !self.settings.excludes(path, false));
        self.set_reference(&name, is_ours.then(|| lent_text(path, &self.settings)).flatten());
    }

    /// An open file's findings; `None` if it is excluded or no manifest, and is to be left alone.
    pub fn findings(&self, name: &str) -> Option<Vec<Finding>> {
        if self.open.get(name)?.role != Role::Manifest {
            return Some(Vec::new());
        }
        let report = self.workspace.report(name).filter(|_| !self.settings.excludes(Path::new(name), false))?;
        let is_template = inputs::is_chart_template(&self.workspace, name, Path::new(name));
        (report.other_file.is_none() && !is_template).then_some(report.findings)
    }

    /// The client's own spelling of a file's URI, if it has one.
    pub fn uri_of(&self, name: &str) -> String {
        self.open.get(name).map_or_else(|| uri::of_path(name), |file| file.uri.clone())
    }

    /// Checks, and returns what the client does not know yet.
    pub fn news(&mut self) -> Vec<Notification> {
        self.workspace.check();
        for name in self.open.keys().cloned().collect::<Vec<_>>() {
            let (file, findings) = (&self.open[&name], self.findings(&name).unwrap_or_default());
            if file.published.as_ref().is_none_or(|(version, shown)| (version, shown) != (&file.version, &findings)) {
                let listed: Vec<_> = findings.iter().map(|finding| convert::diagnostic(self, finding)).collect();
                self.outbox.push(diagnostics(json!({"uri": file.uri, "version": file.version, "diagnostics": listed})));
                self.open.entry(name).and_modify(|file| file.published = Some((file.version.clone(), findings)));
            }
        }
        std::mem::take(&mut self.outbox)
    }
}

fn diagnostics(params: Value) -> Notification {
    Notification::new("textDocument/publishDiagnostics".into(), params)
}

fn lent_text(path: &Path, settings: &Settings) -> Option<String> {
    let text = path.is_file().then(|| disk::read(path).ok())??;
    let is_listed = settings.crds.iter().any(|listed| path.starts_with(listed));
    (is_listed || LENT_KINDS.iter().any(|kind| text.contains(kind))).then_some(text)
}
