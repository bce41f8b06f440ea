//! Whether a repaired document would bring an error to those that read it, as a TrainJob reads its runtime.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Workspace;
use super::index::{Address, Lent};
use crate::api::{Options, Role, Severity};
use crate::findings::Diagnostic;
use crate::tree::DocumentId;

/// A document, and its new text.
pub(super) type Repaired = (Address, String);

/// For each document that others read, those others.
type Readers = FxHashMap<DocumentId, Vec<Address>>;

/// How often each rule is broken as an error.
pub(super) type Errors = FxHashMap<&'static str, usize>;

pub(super) fn tally(errors: &mut Errors, diagnostic: &Diagnostic) {
    if diagnostic.severity == Severity::Error {
        *errors.entry(diagnostic.rule.id).or_default() += 1;
    }
}

pub(super) fn is_within(errors: &Errors, earlier: &Errors) -> bool {
    errors.iter().all(|(rule, count)| earlier.get(rule).is_some_and(|before| count <= before))
}

impl Workspace {
    /// The repairs that do harm. They are tried together, and by halves only where some do.
    pub(super) fn harmful(&self, repairs: &[Repaired]) -> FxHashSet<DocumentId> {
        let readers = if repairs.is_empty() { Readers::default() } else { self.readers() };
        let read: Vec<_> =
            repairs.iter().filter(|(address, _)| readers.contains_key(&self.slot(*address).1.id)).collect();
        let bundles = read.chunk_by(|left, right| self.scope_of(left.0.file) == self.scope_of(right.0.file));
        let (mut suspects, mut harmful) = (bundles.collect::<Vec<_>>(), FxHashSet::default());
        while let Some(group) = suspects.pop() {
            match group {
                _ if !self.harms_readers(group, &readers) => {}
                [(only, _)] => _ = harmful.insert(self.slot(*only).1.id),
                _ => suspects.extend(group.chunks(group.len().div_ceil(2))),
            }
        }
        harmful
    }

    fn lenders_of(&self, reader: Address) -> impl Iterator<Item = Lent> {
        let reads = self.slot(reader).1.outcome.iter().flat_map(|outcome| &outcome.reads);
        reads.flat_map(move |&read| self.index.lenders(self.scope_of(reader.file), read))
    }

    fn readers(&self) -> Readers {
        let mut readers = Readers::default();
        for (reader, ..) in self.slots() {
            self.lenders_of(reader).for_each(|lent| readers.entry(lent.id).or_default().push(reader));
        }
        readers
    }

    /// The readers are checked apart, with all that they read.
    fn harms_readers(&self, repairs: &[&Repaired], readers: &Readers) -> bool {
        let id = |address: Address| self.slot(address).1.id;
        let affected: BTreeSet<_> = repairs.iter().flat_map(|(address, _)| &readers[&id(*address)]).copied().collect();
        let mut involved = affected.clone();
        involved.extend(affected.into_iter().flat_map(|reader| self.lenders_of(reader)).map(|lent| lent.address));
        let mut scratch = Self::new(Options { isolate: false, ..self.options.clone() });
        for (file, slot) in involved.into_iter().map(|address| self.slot(address)) {
            scratch.set_file(&slot.id.0.to_string(), file.source(slot).text.into(), file.role);
        }
        let before = scratch.checked_errors();
        for (address, text) in repairs {
            scratch.set_file(&id(*address).0.to_string(), text.clone(), Role::Manifest);
        }
        !scratch.checked_errors().iter().zip(&before).all(|(after, before)| is_within(after, before))
    }

    /// Those of each file, so that one's gain cannot hide another's loss.
    fn checked_errors(&mut self) -> Vec<Errors> {
        self.check();
        let mut errors = vec![Errors::default(); self.files.len()];
        for (address, _, slot) in self.slots() {
            self.diagnostics_in(slot).into_iter().for_each(|found| tally(&mut errors[address.file as usize], found));
        }
        errors
    }
}
