//! Files as one text to take away.
//!
//! The entry points are never inlined, so that the editor can download them late (`app/tools/split.mjs`).

use std::fmt;

use super::Workspace;
use crate::api::ExportFormat;
use crate::check::objects_of;
use crate::findings::{Findings, Fix};
use crate::tree::{Arena, Cursor, DocumentId, Draft, Source, Supplier, draft};
use crate::yaml;
use crate::yaml::edit::{shifted, spliced};

const SERVER_METADATA: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];
const SERVER_ANNOTATIONS: [&str; 3] = [
    "kubectl.kubernetes.io/last-applied-configuration",
    "deployment.kubernetes.io/revision",
    "deprecated.daemonset.template.generation",
];

/// An export would have lost something. The message says where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportError(String);

impl fmt::Display for ExportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ExportError {}

impl Workspace {
    /// The files as one text. As YAML and with every field, that is what was typed, with `---` between files.
    #[inline(never)]
    pub fn export(
        &self,
        names: &[&str],
        format: ExportFormat,
        without_server_fields: bool,
    ) -> Result<String, ExportError> {
        let mut texts = Vec::new();
        for &name in names {
            let text = self.text(name).ok_or_else(|| ExportError(format!("there is no file {name}")))?;
            texts.push((name, if without_server_fields { strip_server_fields(name, text)? } else { text.into() }));
        }
        match format {
            ExportFormat::Yaml => Ok(join(&texts)),
            ExportFormat::Json => to_json(&texts),
        }
    }

    /// Whether a file may hold a Secret. It errs on the side of yes, since half-typed text is just as secret.
    #[inline(never)]
    pub fn holds_secret(&self, name: &str) -> bool {
        let Some((_, file)) = self.file(name) else { return false };
        let mut objects = file.slots.iter().flat_map(|slot| &slot.outcome).flat_map(|outcome| &outcome.objects);
        objects.any(|object| object.identity.kind() == "Secret") || file.text.parts().any(|part| mentions_secret(&part))
    }
}

fn mentions_secret(text: &str) -> bool {
    let words = || text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_telling = |pair| {
        matches!(
            pair,
            ("kind" | "Kind", "Secret" | "secret")
                | ("stringData" | "password", _)
                | ("kubernetesResources", "secrets")
        )
    };
    ["ecret", "stringData", "password"].iter().any(|part| text.contains(part))
        && words().zip(words().skip(1)).any(is_telling)
}

fn join(texts: &[(&str, String)]) -> String {
    let newline = if texts.first().is_some_and(|(_, text)| text.contains("\r\n")) { "\r\n" } else { "\n" };
    let joined = texts.iter().map(|(_, text)| text.clone()).reduce(|mut joined, text| {
        let text = text.trim_start_matches('\u{feff}');
        if !joined.is_empty() && !joined.ends_with('\n') {
            joined += newline;
        }
        if !text.starts_with("---") {
            joined.extend(["---", newline]);
        }
        joined + text
    });
    // After JSON at the very start, kubectl expects more JSON.
    let is_mixed = |text: &str| text.trim_start().starts_with('{') && text.contains("\n---");
    joined.map(|text| if is_mixed(&text) { format!("---\n{text}") } else { text }).unwrap_or_default()
}

/// Each document of a text that holds an object, with its offset.
fn documents<'a>(name: &str, text: &'a str, arena: &'a Arena) -> Result<Vec<(usize, yaml::Document<'a>)>, ExportError> {
    let mut documents = Vec::new();
    for piece in yaml::split(text) {
        let source = arena.alloc(Source { id: DocumentId(0), text: &text[piece.range.clone()] });
        let document = yaml::read(source, piece.json, arena, &mut Findings::default());
        if document.broken {
            return Err(ExportError(format!(
                "document {} of {name} has a syntax error; mend it, or export the text as typed",
                documents.len() + 1
            )));
        }
        documents.extend(document.root.is_some().then_some((piece.range.start, document)));
    }
    Ok(documents)
}

fn strip_server_fields(name: &str, text: &str) -> Result<String, ExportError> {
    let (arena, mut changes) = (Arena::new(), Vec::new());
    for (start, document) in documents(name, text, &arena)? {
        let objects = document.root.into_iter().flat_map(|root| objects_of(Cursor::new(&arena, root)));
        let fix = objects.flat_map(server_fields).fold(Fix::safe(""), Fix::remove);
        if !fix.changes.is_empty() {
            let repair = yaml::edit::write(&document, fix, &arena).ok_or_else(|| {
                ExportError(format!("a server's field in {name} cannot be left out, as when an anchor shares it"))
            })?;
            changes.extend(repair.changes.iter().map(|change| shifted(change, start)));
        }
    }
    Ok(spliced(text, &changes))
}

fn server_fields(object: Cursor<'_>) -> Vec<Cursor<'_>> {
    fn among<'a>(mapping: Cursor<'a>, keys: &[&str]) -> Vec<Cursor<'a>> {
        let fields: Vec<_> = mapping.entries().filter(|(key, _)| keys.contains(key)).map(|(_, value)| value).collect();
        if !fields.is_empty() && fields.len() == mapping.len() { vec![mapping] } else { fields }
    }
    let metadata = object.entry("metadata");
    let template = object.entry("spec").entry("template").entry("metadata");
    let annotations = among(metadata.entry("annotations"), &SERVER_ANNOTATIONS);
    [
        among(object, &["status"]),
        among(metadata, &SERVER_METADATA),
        annotations,
        among(template, &["creationTimestamp"]),
    ]
    .concat()
}

fn to_json(texts: &[(&str, String)]) -> Result<String, ExportError> {
    let (arena, mut objects) = (Arena::new(), Vec::new());
    for (name, text) in texts {
        let roots = documents(name, text, &arena)?.into_iter().filter_map(|(_, document)| document.root);
        objects.extend(roots.flat_map(|root| objects_of(Cursor::new(&arena, root))));
    }
    match objects[..] {
        [] => Err(ExportError("there is no object to export".into())),
        [only] => Ok(yaml::write::json(only)),
        [first, ..] => {
            let list = draft!({"apiVersion": "v1", "kind": "List", "items": (Draft::list(objects.into_iter().map(Draft::from)))});
            Ok(yaml::write::json(list.finish(Supplier::Author, first)))
        }
    }
}
