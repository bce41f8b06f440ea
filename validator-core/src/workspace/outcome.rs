//! Checking one document, and what is kept of that.

use std::sync::Arc;

use super::index::Read;
use super::library::Library;
use super::silence::{Silence, silences};
use crate::api::{Role, Severity};
use crate::check::{Checked, check_document, objects_of};
use crate::findings::{Diagnostic, Findings, Fix, Part, Report, settle};
use crate::rules;
use crate::rules::bundle::{Facts, Identity};
use crate::schema::Definition;
use crate::tree::{Arena, Cursor, Source, Span};
use crate::yaml::{self, Document};

pub(super) struct Outcome {
    /// It holds nothing but comments.
    pub empty: bool,
    /// kubectl cannot read it.
    pub broken: bool,
    pub overflowed: bool,
    /// The gravest of its findings that were not kept, since others hid them.
    pub left_out: Option<Severity>,
    pub objects: Box<[Summary]>,
    pub reads: Box<[Read]>,
    /// Most documents have none, and a large run keeps a million outcomes.
    remarks: Option<Box<Remarks>>,
}

struct Remarks {
    diagnostics: Box<[Diagnostic]>,
    silences: Box<[Silence]>,
}

impl Outcome {
    /// Some may mark another document, such as the runtime that a job takes a faulty value from.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.remarks.as_ref().map_or(&[], |remarks| &remarks.diagnostics)
    }

    pub fn silences(&self) -> &[Silence] {
        self.remarks.as_ref().map_or(&[], |remarks| &remarks.silences)
    }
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

/// A document with its trees, as they are just after its check.
pub(super) struct Examined<'a> {
    pub document: Document<'a>,
    pub objects: Vec<Checked<'a>>,
    pub findings: Findings<'a>,
    /// Its findings of this severity or a milder one could never be listed.
    pub hidden: Option<Severity>,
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
        Self { document, objects, findings, hidden: None }
    }

    pub fn into_outcome(mut self, role: Role, library: &'a Library<'_>, arena: &'a Arena) -> Outcome {
        let silences = silences(&self.document, &mut self.findings);
        let mut reports = std::mem::take(&mut self.findings.reports);
        // A syntax error stays, or a document that was never checked would pass.
        reports.retain(|report| self.document.broken || !library.workspace.options.ignores(report.rule.id));
        reports.iter_mut().for_each(|report| self.bring_into_sight(report, library));
        let is_hidden = |report: &mut Report<'a>| {
            self.hidden.is_some_and(|hidden| report.severity >= hidden)
                && report.place.source().id == self.document.source.id
        };
        let left_out = reports.extract_if(.., is_hidden).map(|report| report.severity).min();
        let write = |fix: Fix<'a>| match fix.changes.first()?.0.source().id {
            id if id == self.document.source.id => yaml::edit::write(&self.document, fix, arena),
            id => yaml::edit::write(&library.opened(id)?.document, fix, arena),
        };
        let has_remarks = !reports.is_empty() || !silences.is_empty();
        Outcome {
            remarks: has_remarks.then(|| Box::new(Remarks { diagnostics: settle(reports, write).into(), silences })),
            left_out,
            empty: self.document.root.is_none() && !self.document.broken,
            broken: self.document.broken,
            overflowed: self.findings.overflowed,
            objects: self.objects.iter().map(|object| self.summarise(object, role)).collect(),
            reads: library.reads(),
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
