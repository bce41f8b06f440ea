//! Faults between objects. An object that is merely absent may be in the cluster, so these rules speak
//! only of objects that are present.
//!
//! They run on every change, so they work in two steps: [`suspicions`] reads the few [`Facts`] that are
//! kept of each object, and only the documents that it names are read again to word a report.

mod controllers;
mod facts;
mod identity;
mod references;
mod selectors;

use std::hash::Hash;

pub(crate) use facts::Facts;
pub(crate) use identity::Identity;
use rustc_hash::FxHashMap;

use crate::api::{Options, Profile};
use crate::check::{Checked, Family};
use crate::findings::{Findings, rules};

pub(super) const FAMILY: Family = Family::new(&[], &[RULES, selectors::RULES, references::RULES, controllers::RULES]);

rules! {
    upstream: "kubectl: pkg/cmd/apply/apply.go";
    /// An object is defined once in a bundle.
    /// A second definition is applied as an update, which undoes the first.
    DUPLICATE_OBJECT = "bundle/duplicate-object", Warning, Apply;
}

/// One object of a bundle.
#[derive(Clone, Copy)]
pub(crate) struct Member<'s> {
    pub identity: &'s Identity,
    pub facts: &'s Facts,
}

/// Words a report from the suspect object, the other that takes part, and the number of the field in question.
type Wording = for<'a> fn(&mut Findings<'a>, &Checked<'a>, &Checked<'a>, usize);

/// A fault that the facts show. Objects go by their position in the bundle.
pub(crate) struct Suspicion {
    pub subject: usize,
    pub other: usize,
    detail: usize,
    wording: Wording,
}

impl Suspicion {
    /// With the two objects, this decides the report.
    pub fn nature(&self) -> impl Hash {
        (self.detail, self.wording as usize)
    }

    pub fn report<'a>(&self, findings: &mut Findings<'a>, subject: &Checked<'a>, other: &Checked<'a>) {
        (self.wording)(findings, subject, other, self.detail);
    }
}

/// The objects that a cluster would hold once all were applied.
pub(crate) struct Bundle<'s> {
    members: &'s [Member<'s>],
    by_identity: FxHashMap<&'s Identity, usize>,
    /// Each later definition of an object, with the one before it.
    pub duplicates: Vec<(usize, usize)>,
    replaced: Vec<bool>,
}

impl<'s> Bundle<'s> {
    pub fn new(members: &'s [Member<'s>]) -> Self {
        let mut bundle = Self {
            members,
            by_identity: FxHashMap::with_capacity_and_hasher(members.len(), Default::default()),
            duplicates: Vec::new(),
            replaced: vec![false; members.len()],
        };
        let is_named = |identity: &Identity| !identity.kind().is_empty() && !identity.name().is_empty();
        for (position, member) in members.iter().enumerate().filter(|(_, member)| is_named(member.identity)) {
            if let Some(earlier) = bundle.by_identity.insert(member.identity, position) {
                bundle.duplicates.push((position, earlier));
                bundle.replaced[earlier] = true;
            }
        }
        bundle
    }

    pub fn suspicions(&self, options: &Options) -> Vec<Suspicion> {
        let mut found = Vec::new();
        selectors::suspect(self, &mut found);
        references::suspect(self, &mut found);
        if options.profiles.contains(&Profile::TrainerInstall) {
            controllers::suspect(self, &mut found);
        }
        found
    }

    fn applied(&self) -> impl Iterator<Item = (usize, Member<'s>)> {
        self.members.iter().copied().enumerate().filter(|&(position, _)| !self.replaced[position])
    }

    fn find(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<(usize, Member<'s>)> {
        let position = *self.by_identity.get(&Identity::new(group, kind, namespace, name))?;
        Some((position, self.members[position]))
    }
}
