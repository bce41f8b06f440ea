//! Checking one document, and what is kept of that.

use std::sync::Arc;

use super::index::Read;
use super::library::Library;
use super::silence::{Silence, silences};
use crate::api::Role;
use crate::check::{Checked, check_document, group_of, namespace_of, objects_of};
use crate::findings::{Diagnostic, Findings, Fix, Part, Report, settle};
use crate::formats::text::shorten;
use crate::rules::{self, bundle::Facts};
use crate::schema::Definition;
use crate::tree::{Arena, Cursor, Source, Span};
use crate::yaml::{self, Document};

pub(super) struct Outcome {
    /// It holds nothing but comments.
    pub empty: bool,
    /// kubectl cannot read it.
    pub broken: bool,
    pub overflowed: bool,
    pub objects: Box<[Summary]>,
    /// Some may mark another document, such as the runtime that a job takes a faulty value from.
    pub diagnostics: Box<[Diagnostic]>,
    pub reads: Box<[Read]>,
    pub silences: Box<[Silence]>,
}

/// What the rest of the workspace needs to know of one object.
pub(super) struct Summary {
    pub identity: Identity,
    /// Where its text begins in the document.
    pub start: u32,
    pub name: Span,
    /// It is one of a list's `items`.
    pub is_item: bool,
    pub facts: Facts,
    /// Other documents may ask for it.
    pub lent: bool,
    pub definition: Option<Arc<Definition>>,
}

/// Group, kind, namespace and name, in one allocation.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity(Box<str>);

impl Identity {
    fn of(object: Cursor<'_>) -> Self {
        let (group, name) =
            (group_of(object.entry("apiVersion").text()), object.entry("metadata").entry("name").text());
        Self([group, object.entry("kind").text(), namespace_of(object), name].join("\0").into())
    }

    pub fn parts(&self) -> [&str; 4] {
        let mut parts = self.0.splitn(4, '\0');
        std::array::from_fn(|_| parts.next().unwrap_or_default())
    }

    /// The kind and the name, for a heading.
    pub fn subject(&self) -> String {
        let [_, kind, _, name] = self.parts();
        format!("{} {}", shorten(kind, 64), shorten(name, 253)).replace(char::is_control, " ").trim().into()
    }
}

/// A document with its trees, as they are just after its check.
pub(super) struct Examined<'a> {
    pub document: Document<'a>,
    pub objects: Vec<Checked<'a>>,
    pub findings: Findings<'a>,
}

impl<'a> Examined<'a> {
    pub fn new(source: Source<'a>, json: bool, role: Role, library: &'a Library<'_>, arena: &'a Arena) -> Self {
        let mut findings = Findings::default();
        let document = yaml::read(arena.alloc(source), json, arena, &mut findings);
        let objects = match document.root.map(|root| Cursor::new(arena, root)) {
            None => Vec::new(),
            Some(root) if document.broken || role == Role::Stored => {
                objects_of(root).map(|written| Checked { written, links: Vec::new(), definition: None }).collect()
            }
            Some(root) => check_document(&mut findings, root, &library.workspace.options, library),
        };
        Self { document, objects, findings }
    }

    pub fn into_outcome(mut self, role: Role, library: &'a Library<'_>, arena: &'a Arena) -> Outcome {
        let silences = silences(&self.document, &mut self.findings);
        let mut reports = std::mem::take(&mut self.findings.reports);
        // A syntax error stays, or a document that was never checked would pass.
        reports.retain(|report| self.document.broken || !library.workspace.options.ignores(report.rule.id));
        reports.iter_mut().for_each(|report| self.bring_into_sight(report, library));
        let write = |fix: Fix<'a>| match fix.changes.first()?.0.source().id {
            id if id == self.document.source.id => yaml::edit::write(&self.document, fix, arena),
            id => yaml::edit::write(&library.opened(id)?.document, fix, arena),
        };
        Outcome {
            diagnostics: settle(reports, write).into(),
            empty: self.document.root.is_none() && !self.document.broken,
            broken: self.document.broken,
            overflowed: self.findings.overflowed,
            objects: self.objects.iter().map(|object| self.summarise(object, role)).collect(),
            reads: library.reads(),
            silences,
        }
    }

    /// Only manifests are reported on, so a fault that lies in a reference moves to this document.
    fn bring_into_sight(&self, report: &mut Report<'a>, library: &Library<'_>) {
        let id = report.place.source().id;
        if id != self.document.source.id
            && library.opened(id).is_some_and(|other| other.role != Role::Manifest)
            && let Some(object) = self.objects.first()
        {
            report.related.push((report.place, "the value is written here".into()));
            (report.place, report.part) = (object.written.place(), Part::Value);
            report.fixes.clear();
        }
    }

    fn summarise(&self, object: &Checked<'a>, role: Role) -> Summary {
        let identity = Identity::of(object.written);
        let [group, kind, ..] = identity.parts();
        let is_wanted = role == Role::Stored
            || object.definition.is_some()
            || rules::kind_of(group, kind).is_some_and(|kind| kind.lent);
        Summary {
            lent: is_wanted && !self.document.broken,
            identity,
            start: object.written.place().value.get().start,
            name: object.written.entry("metadata").entry("name").place().value.get(),
            is_item: object.written.place().parent().is_some(),
            facts: Facts::of(object),
            definition: object.definition.clone(),
        }
    }
}
