//! What is wrong with a document: the rules that can be broken, and the reports of them.

mod fix;
mod rule;
mod settle;

use rustc_hash::FxHashSet;

pub(crate) use fix::{Change, Fix, Part};
pub use rule::Rule;
pub(crate) use rule::rules;
pub(crate) use settle::{Diagnostic, Repair, Site, TextChange, settle};

use crate::api::{Severity, Stage};
use crate::limits::MAX_FINDINGS;
use crate::tree::{Cursor, DocumentId, Place, Span};

/// One finding while its trees are alive. The methods add to it.
#[derive(Debug)]
pub(crate) struct Report<'a> {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub stage: Stage,
    pub place: &'a Place<'a>,
    pub part: Part,
    pub message: String,
    pub hint: Option<String>,
    pub related: Vec<(&'a Place<'a>, String)>,
    pub fixes: Vec<Fix<'a>>,
    /// The kind of the generated object that this was found in.
    pub found_in: Option<&'a str>,
}

impl<'a> Report<'a> {
    /// Says what to write instead.
    pub fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }

    /// Points to a second field that takes part in the fault.
    pub fn related(&mut self, at: Cursor<'a>, message: impl Into<String>) -> &mut Self {
        self.related.push((at.place(), message.into()));
        self
    }

    /// Offers a repair, or `None`. The first is the one that `fix` applies.
    pub fn fix(&mut self, fix: impl Into<Option<Fix<'a>>>) -> &mut Self {
        self.fixes.extend(fix.into());
        self
    }

    /// Marks the key instead of the value.
    pub fn on_key(&mut self) -> &mut Self {
        self.part = Part::Key;
        self
    }

    /// Marks exactly these bytes of the place's document.
    pub fn on_span(&mut self, span: Span) -> &mut Self {
        self.part = Part::Span(span);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Collects the reports on one document.
#[derive(Debug, Default)]
pub(crate) struct Findings<'a> {
    pub reports: Vec<Report<'a>>,
    /// The kind of the generated object being checked. While set, a refusal comes at runtime.
    pub generated: Option<&'a str>,
    /// More was reported than is kept.
    pub overflowed: bool,
    /// Fields whose fault is already explained, by document and path.
    explained: FxHashSet<(DocumentId, String)>,
    /// Takes the builder calls of a report that is not kept.
    discarded: Option<Report<'a>>,
}

impl<'a> Findings<'a> {
    /// Reports that `at` breaks `rule`. The message says what is wrong; a hint says what to do.
    pub fn report(&mut self, rule: &'static Rule, at: Cursor<'a>, message: impl Into<String>) -> &mut Report<'a> {
        self.report_at(rule, at.place(), message.into())
    }

    #[cold]
    pub fn report_at(&mut self, rule: &'static Rule, place: &'a Place<'a>, message: String) -> &mut Report<'a> {
        let stage = if self.generated.is_some() && rule.stage == Stage::Apply { Stage::Runtime } else { rule.stage };
        let report = Report {
            rule,
            severity: rule.severity,
            stage,
            place,
            part: Part::Value,
            message,
            hint: None,
            related: Vec::new(),
            fixes: Vec::new(),
            found_in: self.generated,
        };
        // A chain reports most faults once for each link, so leave room for the repeats.
        self.overflowed |= self.reports.len() >= 4 * MAX_FINDINGS;
        if self.overflowed || self.is_explained(place) {
            return self.discarded.insert(report);
        }
        self.reports.push_mut(report)
    }

    /// Drops every later report on this field or below it, because an earlier one explains them.
    pub fn explained(&mut self, at: Cursor<'a>) {
        let place = at.place();
        if !self.overflowed && !place.derived {
            self.explained.insert((place.source().id, place.path()));
        }
    }

    pub fn is_explained(&self, place: &'a Place<'a>) -> bool {
        !self.explained.is_empty() && {
            let document = place.source().id;
            place.ancestry().any(|place| self.explained.contains(&(document, place.path())))
        }
    }

    /// A position in the reports, for [`Self::since`].
    pub fn mark(&self) -> usize {
        self.reports.len()
    }

    pub fn since(&mut self, mark: usize) -> &mut [Report<'a>] {
        &mut self.reports[mark..]
    }
}
