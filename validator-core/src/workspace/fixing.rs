//! Applying every fix that helps.
//!
//! The entry points are never inlined, so that the editor can download them late (`app/tools/split.mjs`).

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Workspace;
use super::file::{File, Slot, changed_ranges};
use super::index::Address;
use super::library::Library;
use super::outcome::Examined;
use super::silence::is_silenced;
use crate::api::{Edit, Options, Role, Safety, Severity};
use crate::findings::{Diagnostic, TextChange};
use crate::tree::{Arena, DocumentId, Source, Span};
use crate::yaml;

/// Bounds the trials of one document by the bytes that they check, with this many at the least.
const TRIAL_BYTES: usize = 32 << 20;
const FEWEST_TRIALS: usize = 8;

/// One fix, with spans relative to the text being repaired.
type Candidate = Vec<TextChange>;

/// How often each rule is broken as an error.
type Errors = FxHashMap<&'static str, usize>;

fn tally(errors: &mut Errors, diagnostic: &Diagnostic) {
    if diagnostic.severity == Severity::Error {
        *errors.entry(diagnostic.rule.id).or_default() += 1;
    }
}

fn is_within(errors: &Errors, earlier: &Errors) -> bool {
    errors.iter().all(|(rule, count)| earlier.get(rule).is_some_and(|before| count <= before))
}

impl Workspace {
    /// The edits that apply each finding's first fix, if it is at least this safe, and then the
    /// fixes of what remains. A fix that would bring a new error is left out.
    #[inline(never)]
    pub fn fix_all(&self, name: &str, safety: Safety) -> Vec<Edit> {
        let Some((position, file)) = self.file(name) else { return Vec::new() };
        let shelf = Arena::new();
        let library = Library::serving(self, &shelf, position as u32);
        let fixer = Fixer { library: &library, safety };
        let edit = |slot: &Slot| {
            let before = file.source(slot).text;
            let after = fixer.repair(file, slot).filter(|after| after != before && !self.harms_readers(slot, after))?;
            let (mut old, mut new) = changed_ranges(before, &after);
            // A position cannot lie between a CR and its LF.
            if before[..old.start].ends_with('\r') {
                (old.start, new.start) = (old.start - 1, new.start - 1);
            }
            if before[..old.end].ends_with('\r') && before[old.end..].starts_with('\n') {
                (old.end, new.end) = (old.end + 1, new.end + 1);
            }
            Some(Edit { range: self.range(file, slot, Span::new(old.start, old.end)), text: after[new].into() })
        };
        file.slots.iter().filter_map(edit).collect()
    }

    /// Whether a document's new text would bring an error to those that read it, as a TrainJob reads its runtime.
    fn harms_readers(&self, changed: &Slot, text: &str) -> bool {
        let is_lent = |slot: &Slot| slot.outcome.iter().flat_map(|outcome| &outcome.objects).any(|object| object.lent);
        let reads_it = |address: Address, slot: &Slot| {
            let mut reads = slot.outcome.iter().flat_map(|outcome| &outcome.reads);
            reads.any(|&read| self.index.is_answered_by(self.scope_of(address.file), read, changed.id))
        };
        if !is_lent(changed) || !self.slots().any(|(address, _, slot)| reads_it(address, slot)) {
            return false;
        }
        let scope = self.address_of(changed.id).and_then(|address| self.scope_of(address.file));
        let mut scratch = Self::new(Options { isolate: false, ..self.options.clone() });
        for (address, file, slot) in self.slots() {
            let is_in_sight = self.scope_of(address.file).is_none_or(|own| Some(own) == scope);
            if is_in_sight && (is_lent(slot) || reads_it(address, slot)) {
                scratch.set_file(&slot.id.0.to_string(), file.source(slot).text.into(), file.role);
            }
        }
        let before = scratch.checked_errors();
        scratch.set_file(&changed.id.0.to_string(), text.into(), Role::Manifest);
        !is_within(&scratch.checked_errors(), &before)
    }

    fn checked_errors(&mut self) -> Errors {
        self.check();
        let mut errors = Errors::default();
        self.slots().flat_map(|(_, _, slot)| self.diagnostics_in(slot)).for_each(|found| tally(&mut errors, found));
        errors
    }
}

struct Fixer<'f> {
    library: &'f Library<'f>,
    safety: Safety,
}

/// A version of a document's text, checked against the rest of the bundle as it stands.
struct Trial {
    text: String,
    broken: bool,
    errors: Errors,
    findings: usize,
    candidates: Vec<Candidate>,
}

impl Fixer<'_> {
    fn repair(&self, file: &File, slot: &Slot) -> Option<String> {
        let workspace = self.library.workspace;
        if !workspace.diagnostics_in(slot).iter().any(|diagnostic| self.candidate(diagnostic, slot.id, 0).is_some()) {
            return None;
        }
        let mut best = self.trial(file.source(slot).text.into());
        let mut trials = FEWEST_TRIALS.max(TRIAL_BYTES / (best.text.len() + 1024));
        // A trial cannot see what other documents find in this one, so those fixes need only do no harm.
        let incoming = workspace.incoming.iter().filter_map(|incoming| incoming.get(&slot.id)).flatten();
        let silences = slot.outcome.as_ref().map_or(&[][..], |outcome| &outcome.silences);
        let incoming = incoming.filter(|diagnostic| !is_silenced(silences, diagnostic));
        let owed = incoming.filter_map(|diagnostic| self.candidate(diagnostic, slot.id, 0)).collect();
        if let Some(better) = self.search(&best, &compatible(owed), &mut trials, Trial::is_no_worse_than) {
            best = better;
        }
        while let Some(better) = self.improve(&best, &mut trials) {
            best = better;
        }
        Some(best.text)
    }

    fn improve(&self, from: &Trial, trials: &mut usize) -> Option<Trial> {
        let together = compatible(from.candidates.clone());
        self.search(from, &together, trials, Trial::is_better_than).or_else(|| {
            let mut crowded_out = from.candidates.iter().filter(|candidate| !together.contains(candidate));
            crowded_out
                .find_map(|candidate| self.search(from, std::slice::from_ref(candidate), trials, Trial::is_better_than))
        })
    }

    /// Tries the candidates together, then each half of them, until some help.
    fn search(
        &self,
        from: &Trial,
        candidates: &[Candidate],
        trials: &mut usize,
        helps: fn(&Trial, &Trial) -> bool,
    ) -> Option<Trial> {
        *trials = trials.checked_sub(1).filter(|_| !candidates.is_empty())?;
        let mut changes: Vec<_> = candidates.iter().flatten().collect();
        changes.sort_by_key(|change| change.span);
        let trial = self
            .trial(spliced(&from.text, changes.into_iter().map(|change| (change.span.range(), change.text.as_str()))));
        if helps(&trial, from) {
            return Some(trial);
        }
        let (first, second) = candidates.split_at(candidates.len() / 2);
        [first, second]
            .into_iter()
            .filter(|_| !first.is_empty())
            .find_map(|half| self.search(from, half, trials, helps))
    }

    fn trial(&self, text: String) -> Trial {
        const TRIED: DocumentId = DocumentId(0);
        let mut trial = Trial {
            text: String::new(),
            broken: false,
            errors: FxHashMap::default(),
            findings: 0,
            candidates: Vec::new(),
        };
        for piece in yaml::split(&text) {
            let (arena, source) = (Arena::new(), Source { id: TRIED, text: &text[piece.range.clone()] });
            let outcome = Examined::new(source, piece.json, Role::Manifest, self.library, &arena).into_outcome(
                Role::Manifest,
                self.library,
                &arena,
            );
            trial.broken |= outcome.broken;
            trial.findings += outcome.diagnostics.len();
            for diagnostic in
                outcome.diagnostics.iter().filter(|diagnostic| !is_silenced(&outcome.silences, diagnostic))
            {
                tally(&mut trial.errors, diagnostic);
                trial.candidates.extend(self.candidate(diagnostic, TRIED, piece.range.start as u32));
            }
        }
        Trial { text, ..trial }
    }

    fn candidate(&self, diagnostic: &Diagnostic, document: DocumentId, offset: u32) -> Option<Candidate> {
        let repair =
            diagnostic.repairs.first().filter(|repair| repair.safety <= self.safety && repair.document == document)?;
        let moved = |change: &TextChange| TextChange {
            span: Span { start: change.span.start + offset, end: change.span.end + offset },
            text: change.text.clone(),
        };
        Some(repair.changes.iter().map(moved).collect()).filter(|changes: &Candidate| !changes.is_empty())
    }
}

impl Trial {
    fn is_no_worse_than(&self, other: &Self) -> bool {
        !self.broken && is_within(&self.errors, &other.errors)
    }

    fn is_better_than(&self, other: &Self) -> bool {
        if other.broken {
            // Only one syntax error is reported at a time, and it hides all else: reaching the next is progress.
            return !self.broken || (!self.candidates.is_empty() && self.text != other.text);
        }
        let weight = |trial: &Self| (trial.errors.values().sum::<usize>(), trial.findings);
        self.is_no_worse_than(other) && weight(self) < weight(other)
    }
}

/// As many of the candidates as can apply together without touching.
fn compatible(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let extent = |candidate: &Candidate| Some((candidate.first()?.span.start, candidate.last()?.span.end));
    candidates.sort_by_key(extent);
    let mut free_from = 0;
    candidates.retain(|candidate| {
        extent(candidate).filter(|&(start, _)| start >= free_from).map(|(_, end)| free_from = end + 1).is_some()
    });
    candidates
}

/// The text with each range replaced. A range that overlaps the one before it is passed over.
pub(super) fn spliced<'t>(text: &str, changes: impl Iterator<Item = (Range<usize>, &'t str)>) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in changes {
        if let Some(kept) = text.get(copied..range.start).filter(|_| text.is_char_boundary(range.end)) {
            result.extend([kept, replacement]);
            copied = range.end;
        }
    }
    result + &text[copied..]
}
