//! Not keeping findings that could never be listed, because so many as grave come before them in their file.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::file::Slot;
use super::outcome::Outcome;
use super::silence::is_silenced;
use crate::api::Severity;
use crate::limits::MAX_FINDINGS;
use crate::tree::DocumentId;

/// So many earlier findings hide all later ones, even if those that other documents bring replace a few.
const HIDING: usize = 2 * MAX_FINDINGS;
const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Info];

/// For each severity, how many of a file's findings are at least as grave. Jobs on several threads add to it.
#[derive(Default)]
pub(super) struct Flood([AtomicUsize; 3]);

impl Flood {
    pub fn add(&self, id: DocumentId, outcome: &Outcome) {
        let own = outcome.diagnostics().iter().filter(|found| found.site.document == id);
        for found in own.filter(|found| !is_silenced(outcome.silences(), found)) {
            let counts = SEVERITIES.iter().zip(&self.0).filter(|(severity, _)| found.severity <= **severity);
            counts.for_each(|(_, count)| _ = count.fetch_add(1, Ordering::Relaxed));
        }
    }

    /// The gravest severity whose further findings are hidden.
    pub fn hides(&self) -> Option<Severity> {
        let mut counts = SEVERITIES.into_iter().zip(&self.0);
        counts.find(|(_, count)| count.load(Ordering::Relaxed) > HIDING).map(|(severity, _)| severity)
    }

    /// Adds the file's next document, and tells whether it left out a finding that is not hidden after all.
    pub fn exposes(&self, slot: &Slot) -> bool {
        let Some(outcome) = &slot.outcome else { return false };
        let is_exposed = outcome.left_out.is_some_and(|left_out| self.hides().is_none_or(|hidden| left_out < hidden));
        self.add(slot.id, outcome);
        is_exposed
    }
}
