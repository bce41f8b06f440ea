//! Running the rules between objects over what is kept of each document.

use rustc_hash::FxHashMap;

use super::Workspace;
use super::index::Address;
use super::library::Library;
use super::outcome::{Examined, Summary};
use crate::api::Role;
use crate::findings::{Diagnostic, Findings, Site, settle};
use crate::formats::digest::digest;
use crate::limits::MAX_FINDINGS;
use crate::rules::bundle::{Bundle, DUPLICATE_OBJECT, Member, Suspicion};
use crate::tree::Arena;
use crate::yaml;

/// One document's reports, by a digest of all that they depend on, so that a keystroke elsewhere need not word them again.
pub(super) type Wordings = FxHashMap<u64, Vec<Diagnostic>>;

/// An object, and where it is.
struct Placed<'w> {
    address: Address,
    item: usize,
    summary: &'w Summary,
}

impl<'w> Placed<'w> {
    fn member(&self) -> Member<'w> {
        Member { identity: &self.summary.identity, facts: &self.summary.facts }
    }
}

impl Workspace {
    /// `worded` holds the last check's wordings, and is left with this one's.
    pub(super) fn bundle_diagnostics(&self, worded: &mut Wordings) -> Vec<Diagnostic> {
        let mut earlier = std::mem::take(worded);
        let manifests = self.slots().filter(|(_, file, _)| file.role == Role::Manifest);
        let outcomes = manifests
            .filter_map(|(address, _, slot)| Some((address, slot.outcome.as_ref().filter(|outcome| !outcome.broken)?)));
        let placed = outcomes.flat_map(|(address, outcome)| {
            outcome.objects.iter().enumerate().map(move |(item, summary)| Placed { address, item, summary })
        });
        let objects: Vec<_> = placed.collect();

        let mut diagnostics = Vec::new();
        for objects in
            objects.chunk_by(|left, right| self.scope_of(left.address.file) == self.scope_of(right.address.file))
        {
            if objects.len() == 1 && self.options.profiles.is_empty() {
                continue;
            }
            let members: Vec<_> = objects.iter().map(Placed::member).collect();
            let bundle = Bundle::new(&members);
            let duplicates = bundle.duplicates.iter().map(|&(later, earlier)| (&objects[later], &objects[earlier]));
            // A file lists only so many, and one more shows that some were left out.
            let mut counted = FxHashMap::default();
            let listed = duplicates.filter(|(later, _)| {
                let may_be_silenced = self.slot(later.address).1.outcome.iter().any(|own| !own.silences().is_empty());
                let count: &mut usize = counted.entry(later.address.file).or_default();
                *count += usize::from(!may_be_silenced);
                *count <= MAX_FINDINGS + 1
            });
            diagnostics.extend(listed.map(|(later, earlier)| self.duplicate(later, earlier)));
            let mut suspicions = bundle.suspicions(&self.options);
            suspicions.sort_by_key(|suspicion| suspicion.subject);
            for together in
                suspicions.chunk_by(|left, right| objects[left.subject].address == objects[right.subject].address)
            {
                let version = |position: usize| {
                    let slot = self.slot(objects[position].address).1;
                    (slot.id, objects[position].item, slot.outcome.as_ref().map(|outcome| &outcome.reads))
                };
                let key = together
                    .iter()
                    .fold(0, |key, one| digest((key, version(one.subject), version(one.other), one.nature())));
                let words = earlier.remove(&key).unwrap_or_else(|| self.worded(together, objects));
                diagnostics.extend_from_slice(&words);
                worded.insert(key, words);
            }
        }
        diagnostics.retain(|diagnostic| !self.options.ignores(diagnostic.rule.id));
        diagnostics
    }

    /// A bundle may hold thousands of these, so they are worded without reading a document again.
    fn duplicate(&self, later: &Placed<'_>, earlier: &Placed<'_>) -> Diagnostic {
        let site = |object: &Placed<'_>| {
            let list = if object.summary.is_item { format!("items[{}].", object.item) } else { String::new() };
            Site { document: self.slot(object.address).1.id, span: object.summary.name, path: list + "metadata.name" }
        };
        Diagnostic {
            rule: DUPLICATE_OBJECT,
            severity: DUPLICATE_OBJECT.severity,
            stage: DUPLICATE_OBJECT.stage,
            site: site(later),
            message: "this object is defined twice, and the definition applied last replaces the other".into(),
            hint: Some("Rename one, or remove it.".into()),
            related: vec![(site(earlier), "it is also defined here".into())],
            repairs: Vec::new(),
            found_in: None,
        }
    }

    /// Words the suspicions of one document.
    fn worded(&self, suspicions: &[Suspicion], objects: &[Placed<'_>]) -> Vec<Diagnostic> {
        let arena = Arena::new();
        let library = Library::serving(self, &arena, objects[suspicions[0].subject].address.file);
        let mut examined = FxHashMap::default();
        for object in suspicions.iter().flat_map(|suspicion| [&objects[suspicion.subject], &objects[suspicion.other]]) {
            let (file, slot) = self.slot(object.address);
            examined.entry(slot.id).or_insert_with(|| {
                Examined::new(library.source(object.address), slot.json, file.role, &library, &arena)
            });
        }
        let checked = |position: usize| {
            examined.get(&self.slot(objects[position].address).1.id)?.objects.get(objects[position].item)
        };
        let mut findings = Findings::default();
        for suspicion in suspicions {
            if let (Some(subject), Some(other)) = (checked(suspicion.subject), checked(suspicion.other)) {
                suspicion.report(&mut findings, subject, other);
            }
        }
        settle(findings.reports, |fix| {
            yaml::edit::write(&examined.get(&fix.changes.first()?.0.source().id)?.document, fix, &arena)
        })
    }
}
