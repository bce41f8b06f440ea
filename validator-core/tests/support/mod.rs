//! Reading the files of `rule-examples/` and `assets/templates/`.

#![allow(dead_code, reason = "each test program uses a part of this")]

use std::fs;
use std::path::{Path, PathBuf};

use validator_core::{Edit, Finding, Options, Role, Safety, Workspace};

pub const FILE: &str = "example.yaml";

/// A finding that a marker announces.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Marker {
    pub line: u32,
    /// Severity, rule, and the stage if it is not the rule's own.
    pub words: String,
    /// The columns that carets mark.
    pub columns: Option<(u32, u32)>,
}

pub struct Example {
    pub name: String,
    /// Without its markers.
    pub text: String,
    pub stored: Option<String>,
    pub options: Options,
    pub markers: Vec<Marker>,
}

impl Example {
    pub fn parse(name: &str, whole: &str) -> Self {
        let (marked, stored) =
            whole.split_once("--- # stored\n").map_or((whole, None), |(new, old)| (new, Some(old.into())));
        let (mut text, mut markers, mut line) = (String::new(), Vec::new(), 0);
        for written in marked.split_inclusive('\n') {
            let comment = written.trim_start().strip_prefix('#').map(str::trim);
            if let Some(comment) = comment.filter(|comment| comment.starts_with('^')) {
                let words = comment.trim_start_matches('^');
                let start = written.chars().take_while(|&character| character != '^').count() as u32 + 1;
                let columns = Some((start, start + (comment.len() - words.len()) as u32));
                markers.push(Marker { line, words: words.trim().into(), columns });
                continue;
            }
            line += 1;
            match written.split_once(" #! ") {
                Some((kept, words)) => {
                    markers.extend(words.split(';').map(|words| Marker {
                        line,
                        words: words.trim().into(),
                        columns: None,
                    }));
                    text.extend([kept, "\n"]);
                }
                None => text += written,
            }
        }
        Self { name: name.into(), options: options_of(marked), text, stored, markers }
    }

    /// A checked workspace with this example's settings and the given text.
    pub fn workspace(&self, text: &str) -> Workspace {
        let mut workspace = Workspace::new(self.options.clone());
        workspace.set_file(FILE, text.into(), Role::Manifest);
        if let Some(stored) = &self.stored {
            workspace.set_file("stored.yaml", stored.clone(), Role::Stored);
        }
        workspace.check();
        workspace
    }

    pub fn findings(&self, text: &str) -> Vec<Finding> {
        self.workspace(text).report(FILE).unwrap().findings
    }

    /// The text after the edits of one fix.
    pub fn edited(&self, text: &str, edits: &[Edit]) -> String {
        let mut workspace = Workspace::new(self.options.clone());
        workspace.set_file(FILE, text.into(), Role::Manifest);
        edits.iter().rev().for_each(|edit| workspace.edit_file(FILE, edit));
        workspace.text(FILE).unwrap().into()
    }

    /// The text after an editor's "Fix all".
    pub fn fixed(&self, text: &str, safety: Safety) -> String {
        self.edited(text, &self.workspace(text).fix_all(FILE, safety))
    }
}

fn options_of(text: &str) -> Options {
    let mut options = Options::default();
    let flags = text.lines().next().and_then(|line| line.strip_prefix("# options:")).unwrap_or_default();
    for pair in flags.split_whitespace().collect::<Vec<_>>().chunks(2) {
        match pair {
            ["--kubernetes-version", version] => options.kubernetes_version = version.parse().unwrap(),
            ["--pod-security", level] => options.pod_security = Some(level.parse().unwrap()),
            ["--profile", profile] => options.profiles.push(profile.parse().unwrap()),
            _ => panic!("unknown option {pair:?}"),
        }
    }
    options
}

pub fn rule_examples() -> Vec<Example> {
    read("rule-examples")
}

pub fn templates() -> Vec<Example> {
    read("../assets/templates")
}

/// The folder's files, or only those whose path holds the text in `EXAMPLES`.
fn read(folder: &str) -> Vec<Example> {
    let (root, wanted) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), std::env::var("EXAMPLES").unwrap_or_default());
    let named =
        yaml_files(&root).into_iter().map(|path| (path.strip_prefix(&root).unwrap().display().to_string(), path));
    named
        .filter(|(name, _)| name.contains(&wanted))
        .map(|(name, path)| Example::parse(&name, &fs::read_to_string(path).unwrap()))
        .collect()
}

fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files = paths.into_iter().flat_map(|path| if path.is_dir() { yaml_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")).collect()
}
