//! From the documents' results to a file's findings.

use rustc_hash::FxHashSet;

use super::Workspace;
use super::file::{File, Slot};
use super::other_files::{self, Other};
use super::outcome::Outcome;
use super::silence::is_silenced;
use crate::api::{Edit, FileReport, Finding, Fix, Location, Range, Related, Role, Severity};
use crate::check::NOT_AN_OBJECT;
use crate::findings::{Diagnostic, Repair, Rule, Site, rules};
use crate::limits::{MAX_DOCUMENTS, MAX_FINDINGS};
use crate::tree::Span;

rules! {
    upstream: "none: these are Specwright's own limits";
    /// A file above the limit of bytes or of documents is not read.
    /// Split it at a `---` line.
    FILE_SIZE = "limit/file-size", Error, Apply;
    /// Only so many findings are listed for one file, errors first.
    /// Repair those and check again.
    TOO_MANY_FINDINGS = "limit/findings", Error, Apply;
}

impl Workspace {
    /// A file's findings; `None` if there is no such file, or the workspace changed since its last check.
    pub fn report(&self, name: &str) -> Option<FileReport> {
        let (_, file) = self.file(name).filter(|_| self.incoming.is_some())?;
        if file.slots.is_empty() && file.text.len() > 0 {
            let limit = match self.size_limit() {
                bytes if file.text.len() > bytes => in_bytes(bytes),
                _ => format!("{MAX_DOCUMENTS} documents"),
            };
            let message = format!("this file is above the limit of {limit}, so it was not checked");
            return Some(FileReport {
                documents: 1,
                findings: vec![file_finding(FILE_SIZE, Severity::Error, message)],
                other_file: None,
            });
        }
        let (mut documents, mut overflowed, mut found) = (0, false, Vec::new());
        for (slot, outcome) in file.slots.iter().filter_map(|slot| Some((slot, slot.outcome.as_ref()?))) {
            found.extend(self.diagnostics_in(slot).into_iter().map(|diagnostic| (documents, slot, diagnostic)));
            documents += usize::from(!outcome.empty);
            overflowed |= outcome.overflowed;
        }
        let mut gravest_left_out = overflowed.then_some(Severity::Error);
        if found.len() > MAX_FINDINGS {
            found.sort_by_key(|(_, _, diagnostic)| diagnostic.severity);
            gravest_left_out = gravest_left_out.or(Some(found[MAX_FINDINGS].2.severity));
            found.truncate(MAX_FINDINGS);
        }
        found.sort_by_key(|(_, slot, diagnostic)| (slot.range().start, diagnostic.site.span, diagnostic.severity));
        let notice = gravest_left_out.map(|severity| {
            let message =
                format!("this file has more findings than the limit of {MAX_FINDINGS}; the rest are not listed");
            file_finding(TOO_MANY_FINDINGS, severity, message)
        });
        let listed = found.into_iter().map(|(document, slot, found)| self.finding(file, slot, document, found));
        let mut findings: Vec<_> = notice.into_iter().chain(listed).collect();
        let other = other_files::recognise(file, &findings);
        if let Some(Other { what, advice: Some(advice) }) = other {
            let finding = file_finding(NOT_AN_OBJECT, Severity::Error, format!("this is {what}, not a manifest"));
            findings = vec![Finding { hint: Some(advice.into()), ..finding }];
        } else if documents == 0 && self.options.require_objects && (self.options.isolate || !self.has_documents()) {
            findings.push(file_finding(
                NOT_AN_OBJECT,
                Severity::Error,
                "there is no object here, so kubectl has nothing to apply".into(),
            ));
        }
        Some(FileReport { documents, findings, other_file: other.map(|other| other.what.into()) })
    }

    fn has_documents(&self) -> bool {
        self.slots().any(|(_, file, slot)| {
            file.role == Role::Manifest && slot.outcome.as_ref().is_some_and(|outcome| !outcome.empty)
        })
    }

    /// What marks a document: its own findings, and those that others make in it.
    pub(super) fn diagnostics_in<'w>(&'w self, slot: &'w Slot) -> Vec<&'w Diagnostic> {
        let own = slot.outcome.iter().flat_map(Outcome::diagnostics);
        let mut found: Vec<_> = own.filter(|diagnostic| diagnostic.site.document == slot.id).collect();
        if let Some(incoming) = self.incoming.as_ref().and_then(|incoming| incoming.get(&slot.id)) {
            found.extend(incoming);
            found.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.stage));
            let wording = |diagnostic: &'w Diagnostic| (&diagnostic.site.path, &diagnostic.message);
            // As within one check, a single value gets one error, and no warning beside it.
            let mut refused = FxHashSet::default();
            found.retain(|found| {
                let value = (found.site.span, &found.site.path);
                if found.severity == Severity::Error { refused.insert(value) } else { !refused.contains(&value) }
            });
            let mut said = FxHashSet::default();
            found.retain(|diagnostic| said.insert((diagnostic.rule.id, diagnostic.site.span, wording(diagnostic))));
        }
        if let Some(outcome) = slot.outcome.as_ref().filter(|outcome| !outcome.silences().is_empty()) {
            found.retain(|diagnostic| !is_silenced(outcome.silences(), diagnostic));
        }
        found
    }

    fn finding(&self, file: &File, slot: &Slot, document: usize, diagnostic: &Diagnostic) -> Finding {
        let objects = slot.outcome.as_ref().map_or(&[][..], |outcome| &outcome.objects);
        let object =
            objects.get(objects.partition_point(|object| object.start <= diagnostic.site.span.start).saturating_sub(1));
        let related = |(site, message): &(Site, String)| {
            Some(Related { message: message.clone(), location: self.location(site, file, slot)? })
        };
        let fix = |repair: &Repair| {
            let edits = repair
                .changes
                .iter()
                .map(|change| Edit { range: self.range(file, slot, change.span), text: change.text.clone() });
            Fix { title: repair.title.clone(), safety: repair.safety, edits: edits.collect() }
        };
        Finding {
            document,
            subject: object.map(|object| object.identity.subject()).unwrap_or_default(),
            severity: diagnostic.severity,
            stage: diagnostic.stage,
            rule: diagnostic.rule.id.into(),
            path: diagnostic.site.path.clone(),
            message: diagnostic.message.clone(),
            hint: diagnostic.hint.clone(),
            found_in: diagnostic.found_in.clone(),
            range: self.range(file, slot, diagnostic.site.span),
            related: diagnostic.related.iter().filter_map(related).collect(),
            fixes: diagnostic.repairs.iter().filter(|repair| repair.document == slot.id).map(fix).collect(),
        }
    }

    pub(super) fn range(&self, file: &File, slot: &Slot, span: Span) -> Range {
        file.text.range_of(slot.range().start, span, self.options.columns)
    }

    /// Where a site is, be it in the given document or in another.
    pub(super) fn location(&self, site: &Site, file: &File, slot: &Slot) -> Option<Location> {
        let (file, slot) =
            if site.document == slot.id { (file, slot) } else { self.slot(self.address_of(site.document)?) };
        Some(Location { file: file.name.clone(), range: self.range(file, slot, site.span) })
    }
}

fn file_finding(rule: &Rule, severity: Severity, message: String) -> Finding {
    let start = crate::Position { line: 1, column: 1 };
    Finding {
        document: 0,
        subject: String::new(),
        severity,
        stage: rule.stage,
        rule: rule.id.into(),
        path: String::new(),
        message,
        hint: None,
        found_in: None,
        range: Range { start, end: start },
        related: Vec::new(),
        fixes: Vec::new(),
    }
}

fn in_bytes(size: usize) -> String {
    if size.is_multiple_of(1 << 20) { format!("{} MiB", size >> 20) } else { format!("{size} bytes") }
}
