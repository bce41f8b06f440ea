//! Applying every fix that helps.
//!
//! The entry points are never inlined, so that the editor can download them late (`app/tools/split.mjs`).

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Workspace;
use super::file::{File, Slot, changed_ranges};
use super::harm::{Errors, Repaired, is_within, tally};
use super::index::Address;
use super::library::Library;
use super::outcome::{Examined, Outcome};
use super::silence::is_silenced;
use crate::api::{Edit, FileReport, Role, Safety};
use crate::findings::{Diagnostic, TextChange};
use crate::tree::{Arena, DocumentId, Source, Span};
use crate::yaml;
use crate::yaml::edit::{shifted, spliced};

/// A fix in one document can bring another's to light, as when it lets a CRD compile.
const MOST_ROUNDS: usize = 8;
/// Bounds the trials of one document by the bytes that they check, with this many at the least.
const TRIAL_BYTES: usize = 32 << 20;
const FEWEST_TRIALS: usize = 8;

/// One fix, with spans relative to the text being repaired.
type Candidate = Vec<TextChange>;

impl Workspace {
    /// Applies each finding's first fix, if it is at least this safe, and then the fixes of what remains, in every
    /// manifest. A fix that would bring a new error is left out. The workspace is checked afterwards.
    pub fn apply_fixes(&mut self, safety: Safety) {
        let manifests = self.files.iter().filter(|file| file.role == Role::Manifest);
        self.fix_in_rounds(&manifests.map(|file| file.name.clone()).collect::<Vec<_>>(), safety);
    }

    /// What [`apply_fixes`](Self::apply_fixes) would do to one file alone, for an editor to apply as one step.
    /// The edits are as those of a [`crate::Fix`]. The workspace is left checked, with the text that it had.
    #[inline(never)]
    pub fn fix_all(&mut self, name: &str, safety: Safety) -> Vec<Edit> {
        let Some((position, file)) = self.file(name) else { return Vec::new() };
        let (original, role) = (file.text.whole().to_owned(), file.role);
        self.fix_in_rounds(&[name.into()], safety);
        let fixed = self.files[position].text.whole().to_owned();
        if fixed == original {
            return Vec::new();
        }
        self.set_file(name, original, role);
        self.check();
        let file = &self.files[position];
        let locator = file.text.locator(self.options.columns);
        let edit = |(old, new): (Range<usize>, &str)| Edit { range: locator.range(old), text: new.into() };
        differences(file.text.whole(), &fixed).into_iter().map(edit).collect()
    }

    fn fix_in_rounds(&mut self, names: &[String], safety: Safety) {
        self.check();
        for _ in 0..MOST_ROUNDS {
            let mut repairs: Vec<_> = names.iter().flat_map(|name| self.repairs_in(name, safety)).collect();
            let harmful = self.harmful(&repairs);
            repairs.retain(|(address, _)| !harmful.contains(&self.slot(*address).1.id));
            if repairs.is_empty() {
                return;
            }
            let fixed: Vec<_> =
                repairs.chunk_by(|left, right| left.0.file == right.0.file).map(|own| self.with_repairs(own)).collect();
            for (name, text, role) in fixed {
                self.set_file(&name, text, role);
            }
            self.check();
        }
    }

    /// A file's documents that change, each repaired against the others as they stand.
    fn repairs_in(&self, name: &str, safety: Safety) -> Vec<Repaired> {
        let Some((position, file)) = self.file(name) else { return Vec::new() };
        let shelf = Arena::new();
        let library = Library::serving(self, &shelf, position as u32);
        let fixer = Fixer { library: &library, safety };
        let repair = |(index, slot): (usize, &Slot)| {
            let text = fixer.repair(file, slot).filter(|text| text != file.source(slot).text)?;
            Some((Address::new(position, index), text))
        };
        let repairs: Vec<_> = file.slots.iter().enumerate().filter_map(repair).collect();
        // The report of a file that is no manifest offers no fix, whatever its documents would get.
        let may_change = |report: FileReport| {
            report.other_file.is_none() || report.findings.iter().any(|finding| !finding.fixes.is_empty())
        };
        if repairs.is_empty() || self.report(name).is_some_and(may_change) { repairs } else { Vec::new() }
    }

    /// The name, the new text and the role of the one file that these lie in.
    fn with_repairs(&self, repairs: &[Repaired]) -> (String, String, Role) {
        let change = |(address, text): &Repaired| {
            let range = self.slot(*address).1.range();
            TextChange { span: Span::new(range.start, range.end), text: text.clone() }
        };
        let (file, changes) = (self.slot(repairs[0].0).0, repairs.iter().map(change).collect::<Vec<_>>());
        (file.name.clone(), spliced(file.text.whole(), &changes), file.role)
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
        let is_hiding = slot.outcome.as_ref().is_some_and(|outcome| outcome.left_out.is_some());
        let has_fix = |diagnostic: &&Diagnostic| self.candidate(diagnostic, slot.id, 0).is_some();
        if !is_hiding && !workspace.diagnostics_in(slot).iter().any(has_fix) {
            return None;
        }
        let mut best = self.trial(file.source(slot).text.into());
        let mut trials = FEWEST_TRIALS.max(TRIAL_BYTES / (best.text.len() + 1024));
        // A trial cannot see what other documents find in this one, so those fixes need only do no harm.
        let incoming = workspace.incoming.iter().filter_map(|incoming| incoming.get(&slot.id)).flatten();
        let silences = slot.outcome.as_ref().map_or(&[][..], Outcome::silences);
        let incoming = incoming.filter(|diagnostic| !is_silenced(silences, diagnostic));
        let owed = incoming.filter_map(|diagnostic| self.candidate(diagnostic, slot.id, 0)).collect();
        if let Some(better) = self.search(&best, &compatible(owed).0, &mut trials, Trial::is_no_worse_than) {
            best = better;
        }
        while let Some(better) = self.improve(&best, &mut trials) {
            best = better;
        }
        Some(best.text)
    }

    fn improve(&self, from: &Trial, trials: &mut usize) -> Option<Trial> {
        let (together, crowded_out) = compatible(from.candidates.clone());
        let mut groups = std::iter::once(&together[..]).chain(crowded_out.chunks(1));
        groups.find_map(|group| self.search(from, group, trials, Trial::is_better_than))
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
        let trial = self.trial(spliced(&from.text, changes));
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
            trial.findings += outcome.diagnostics().len();
            for diagnostic in
                outcome.diagnostics().iter().filter(|diagnostic| !is_silenced(outcome.silences(), diagnostic))
            {
                tally(&mut trial.errors, diagnostic);
                trial.candidates.extend(self.candidate(diagnostic, TRIED, piece.range.start));
            }
        }
        Trial { text, ..trial }
    }

    fn candidate(&self, diagnostic: &Diagnostic, document: DocumentId, offset: usize) -> Option<Candidate> {
        let repair =
            diagnostic.repairs.first().filter(|repair| repair.safety <= self.safety && repair.document == document)?;
        let moved = repair.changes.iter().map(|change| shifted(change, offset));
        Some(moved.collect()).filter(|changes: &Candidate| !changes.is_empty())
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

/// As many of the candidates as can apply together without touching, and the rest.
fn compatible(mut candidates: Vec<Candidate>) -> (Vec<Candidate>, Vec<Candidate>) {
    candidates.sort_by_key(|candidate| Some((candidate.first()?.span.start, candidate.last()?.span.end)));
    candidates.dedup();
    // From the start of each change that is taken to its end.
    let mut taken = BTreeMap::new();
    candidates.into_iter().partition(|candidate| {
        let is_free = |span: Span| taken.range(..=span.end).next_back().is_none_or(|(_, &end)| end < span.start);
        let fits = candidate.iter().all(|change| is_free(change.span));
        if fits {
            taken.extend(candidate.iter().map(|change| (change.span.start, change.span.end)));
        }
        fits
    })
}

/// The ranges of the old text that differ, with their new text: one for each document, unless their number changed.
fn differences<'t>(old: &str, new: &'t str) -> Vec<(Range<usize>, &'t str)> {
    let (old_pieces, new_pieces) = (yaml::split(old), yaml::split(new));
    let mut pairs = vec![(0..old.len(), 0..new.len())];
    if old_pieces.len() == new_pieces.len() {
        pairs = old_pieces.into_iter().zip(new_pieces).map(|(old, new)| (old.range, new.range)).collect();
    }
    let difference = |(old_piece, new_piece): (Range<usize>, Range<usize>)| {
        let (before, after) = (&old[old_piece.clone()], &new[new_piece]);
        let (mut removed, mut added) = (before != after).then(|| changed_ranges(before, after))?;
        // A position cannot lie between a CR and its LF.
        if before[..removed.start].ends_with('\r') {
            (removed.start, added.start) = (removed.start - 1, added.start - 1);
        }
        if before[..removed.end].ends_with('\r') && before[removed.end..].starts_with('\n') {
            (removed.end, added.end) = (removed.end + 1, added.end + 1);
        }
        Some((old_piece.start + removed.start..old_piece.start + removed.end, &after[added]))
    };
    pairs.into_iter().filter_map(difference).collect()
}
