//! Finding the documents that answer a [`Query`].

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Workspace;
use super::outcome::Summary;
use crate::api::Role;
use crate::check::Query;
use crate::formats::digest::digest;
use crate::tree::DocumentId;

/// Where a document is, until the workspace changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub file: u32,
    pub slot: u32,
}

impl Address {
    pub fn new(file: usize, slot: usize) -> Self {
        Self { file: file as u32, slot: slot as u32 }
    }
}

/// One object that others may read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lent {
    pub address: Address,
    pub id: DocumentId,
    /// Its position among the document's objects.
    pub item: usize,
}

/// Whom an object is lent to: one file, or with `None` all of them.
pub(super) type Scope = Option<u32>;

/// A question that a document's result depends on, and a digest of the answer that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Read {
    question: u64,
    answer: u64,
}

#[derive(Default)]
pub(super) struct Index {
    answers: FxHashMap<(Scope, u64), Vec<Lent>>,
    /// Made when a finding first points to another document.
    addresses: OnceLock<FxHashMap<DocumentId, Address>>,
}

impl Workspace {
    pub(super) fn address_of(&self, id: DocumentId) -> Option<Address> {
        let addresses = || self.slots().map(|(address, _, slot)| (slot.id, address)).collect();
        self.index.addresses.get_or_init(addresses).get(&id).copied()
    }

    pub(super) fn scope_of(&self, file: u32) -> Scope {
        (self.options.isolate && self.files[file as usize].role == Role::Manifest).then_some(file)
    }
}

impl Index {
    pub fn of(workspace: &Workspace) -> Self {
        let mut lent: Vec<(Role, Scope, &Summary, Lent)> = Vec::new();
        for (address, file, slot) in workspace.slots() {
            let objects = slot.outcome.iter().flat_map(|outcome| outcome.objects.iter().enumerate());
            for (item, summary) in objects.filter(|(_, summary)| summary.lent) {
                lent.push((file.role, workspace.scope_of(address.file), summary, Lent { address, id: slot.id, item }));
            }
        }
        // Of two copies of an object the cluster keeps the later, and a manifest is applied after all else.
        lent.sort_by_key(|&(role, ..)| role == Role::Manifest);
        let identity =
            |position: usize| (lent[position].0 == Role::Stored, lent[position].1, &lent[position].2.identity);
        let winners: FxHashMap<_, _> = (0..lent.len()).map(|position| (identity(position), position)).collect();

        let mut index = Self::default();
        for position in (0..lent.len()).rev().filter(|&position| winners[&identity(position)] == position) {
            let (role, scope, summary, object) = lent[position];
            let [group, kind, namespace, name] = summary.identity.parts();
            let queries = match (&summary.definition, role) {
                (_, Role::Stored) => [Some(Query::Stored { group, kind, name }), None],
                (Some(defined), _) => [Some(Query::Definition { group: &defined.group, kind: &defined.kind }), None],
                (None, _) => {
                    [Some(Query::Named { group, kind, name }), Some(Query::InNamespace { group, kind, namespace })]
                }
            };
            for query in queries.into_iter().flatten() {
                index.answers.entry((scope, digest(query))).or_default().push(object);
            }
        }
        index
    }

    /// The objects that answer a query, the one that takes precedence first.
    pub fn ask(&self, scope: Scope, query: Query) -> (impl Iterator<Item = Lent>, Read) {
        let question = digest(query);
        (self.answer(scope, question), self.read(scope, question))
    }

    pub fn still_holds(&self, scope: Scope, read: Read) -> bool {
        self.read(scope, read.question) == read
    }

    /// The objects that answer a question which a document has asked.
    pub fn lenders(&self, scope: Scope, read: Read) -> impl Iterator<Item = Lent> {
        self.answer(scope, read.question)
    }

    fn answer(&self, scope: Scope, question: u64) -> impl Iterator<Item = Lent> {
        let scopes = scope.map(Some).into_iter().chain([None]);
        scopes.filter_map(move |scope| self.answers.get(&(scope, question))).flatten().copied()
    }

    fn read(&self, scope: Scope, question: u64) -> Read {
        Read { question, answer: self.answer(scope, question).fold(0, |sum, lent| digest((sum, lent.id, lent.item))) }
    }
}
