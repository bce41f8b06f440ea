//! Bringing every document's result up to date.

use rustc_hash::FxHashMap;

use super::Workspace;
use super::bundle::Wordings;
use super::flood::Flood;
use super::index::{Address, Index};
use super::library::Library;
use super::outcome::{Examined, Outcome};
use crate::api::Role;
use crate::findings::Diagnostic;
use crate::tree::{Arena, DocumentId};

/// A share of a check that can run on any thread. See [`Workspace::check_with`].
pub struct Job<'w> {
    workspace: &'w Workspace,
    documents: &'w [Address],
    /// For each file, what the finished jobs of this round found in it.
    floods: &'w [Flood],
    outcomes: Vec<Outcome>,
}

/// Enough text to be worth handing to a thread.
const JOB_BYTES: usize = 96 << 10;

impl Job<'_> {
    /// The number of documents in it.
    pub fn documents(&self) -> usize {
        self.documents.len()
    }

    /// Does the work, unless it is done.
    pub fn run(&mut self) {
        let (Some(first), true) = (self.documents.first(), self.outcomes.is_empty()) else { return };
        let hidden = self.floods[first.file as usize].hides();
        let (shelf, mut arena) = (Arena::new(), Arena::new());
        let library = Library::new(self.workspace, &shelf);
        self.outcomes.reserve_exact(self.documents.len());
        for &address in self.documents {
            let (file, slot) = self.workspace.slot(address);
            library.serve(address.file);
            let mut examined = Examined::new(library.source(address), slot.json, file.role, &library, &arena);
            examined.hidden = hidden.filter(|_| address.file == first.file);
            self.outcomes.push(examined.into_outcome(file.role, &library, &arena));
            arena.reset();
        }
        for (&address, outcome) in self.documents.iter().zip(&self.outcomes) {
            self.floods[address.file as usize].add(self.workspace.slot(address).1.id, outcome);
        }
    }
}

impl Workspace {
    /// Checks whatever changed since the last check.
    pub fn check(&mut self) {
        self.check_with(|_| {});
    }

    /// Like [`check`](Self::check), but offers the work to `run`, which may spread the jobs over
    /// threads. It is called a few times, and jobs that it leaves undone are run after it. Starting
    /// them in order spares work on a file with more findings than can be listed.
    pub fn check_with(&mut self, run: impl Fn(&mut [Job<'_>])) {
        if self.incoming.is_some() {
            return;
        }
        // Results are checked against the index afterwards, so this guess only saves doing work twice.
        let mut due = self.likely_lenders();
        loop {
            self.check_documents(&due, &run);
            self.index = Index::of(self);
            due = self.outdated();
            if due.is_empty() {
                break;
            }
        }
        let mut wordings = std::mem::take(&mut self.wordings);
        self.incoming = Some(self.gather_incoming(&mut wordings));
        self.wordings = wordings;
    }

    fn likely_lenders(&self) -> Vec<Address> {
        let unchecked = self.slots().filter(|(_, _, slot)| slot.outcome.is_none());
        let likely = unchecked.filter(|(_, file, slot)| file.role != Role::Manifest || slot.may_lend);
        likely.map(|(address, ..)| address).collect()
    }

    /// What a document lends depends on its text alone, so the index settles and this list runs dry.
    fn outdated(&self) -> Vec<Address> {
        let is_current = |address: Address, outcome: &Outcome| {
            outcome.reads.iter().all(|&read| self.index.still_holds(self.scope_of(address.file), read))
        };
        let mut outdated = Vec::new();
        for (position, file) in self.files.iter().enumerate() {
            let flood = Flood::default();
            for (index, slot) in file.slots.iter().enumerate() {
                let address = Address::new(position, index);
                if flood.exposes(slot) || !slot.outcome.as_ref().is_some_and(|outcome| is_current(address, outcome)) {
                    outdated.push(address);
                }
            }
        }
        outdated
    }

    fn check_documents(&mut self, due: &[Address], run: &impl Fn(&mut [Job<'_>])) {
        let mut bytes = 0;
        let shares = due.split_inclusive(|&address| {
            bytes = if bytes >= JOB_BYTES { 0 } else { bytes } + self.slot(address).1.range().len();
            bytes >= JOB_BYTES
        });
        let floods: Vec<_> = self.files.iter().map(|_| Flood::default()).collect();
        let mut jobs: Vec<_> =
            shares.map(|documents| Job { workspace: self, documents, floods: &floods, outcomes: Vec::new() }).collect();
        if jobs.len() > 1 {
            run(&mut jobs);
        }
        jobs.iter_mut().for_each(Job::run);
        let outcomes: Vec<_> = jobs.into_iter().map(|job| job.outcomes).collect();
        for (address, outcome) in due.iter().zip(outcomes.into_iter().flatten()) {
            self.files[address.file as usize].slots[address.slot as usize].outcome = Some(outcome);
        }
    }

    fn gather_incoming(&self, wordings: &mut Wordings) -> FxHashMap<DocumentId, Vec<Diagnostic>> {
        let mut incoming: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (_, _, slot) in self.slots().filter(|(_, file, _)| file.role == Role::Manifest) {
            let diagnostics = slot.outcome.iter().flat_map(Outcome::diagnostics);
            for diagnostic in diagnostics.filter(|diagnostic| diagnostic.site.document != slot.id) {
                incoming.entry(diagnostic.site.document).or_default().push(diagnostic.clone());
            }
        }
        for diagnostic in self.bundle_diagnostics(wordings) {
            incoming.entry(diagnostic.site.document).or_insert_with(|| Vec::with_capacity(1)).push(diagnostic);
        }
        incoming
    }
}
