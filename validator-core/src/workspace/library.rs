//! The other documents, as the one being checked sees them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Workspace;
use super::index::{Address, Lent, Read, Scope};
use crate::api::Role;
use crate::check::{Query, Surroundings, objects_of};
use crate::findings::Findings;
use crate::schema::Definition;
use crate::tree::{Arena, Cursor, DocumentId, Node};
use crate::yaml::{self, Document};

/// Trees are not kept between checks. A library reads those that are asked for, once each.
pub(super) struct Library<'w> {
    pub workspace: &'w Workspace,
    arena: &'w Arena,
    opened: RefCell<FxHashMap<DocumentId, Rc<Opened<'w>>>>,
    scope: Cell<Scope>,
    reads: RefCell<Vec<Read>>,
    held: typed_arena::Arena<Arc<Definition>>,
}

pub(super) struct Opened<'w> {
    pub document: Document<'w>,
    pub role: Role,
    objects: Vec<Node<'w>>,
}

impl<'w> Library<'w> {
    pub fn new(workspace: &'w Workspace, arena: &'w Arena) -> Self {
        Self {
            workspace,
            arena,
            opened: RefCell::default(),
            scope: Cell::new(None),
            reads: RefCell::default(),
            held: typed_arena::Arena::new(),
        }
    }

    pub fn serving(workspace: &'w Workspace, arena: &'w Arena, file: u32) -> Self {
        let library = Self::new(workspace, arena);
        library.serve(file);
        library
    }

    /// Answers from now on as a document of this file must be answered.
    pub fn serve(&self, file: u32) {
        self.scope.set(self.workspace.scope_of(file));
        self.reads.borrow_mut().clear();
    }

    /// What was asked since [`Self::serve`].
    pub fn reads(&self) -> Box<[Read]> {
        self.reads.borrow().as_slice().into()
    }

    /// A document that an earlier answer came from.
    pub fn opened(&self, id: DocumentId) -> Option<Rc<Opened<'w>>> {
        self.opened.borrow().get(&id).cloned()
    }

    pub fn open(&self, address: Address) -> Rc<Opened<'w>> {
        let (file, slot) = self.workspace.slot(address);
        let read = || {
            let document =
                yaml::read(self.arena.alloc(file.source(slot)), slot.json, self.arena, &mut Findings::default());
            let objects = document.root.into_iter().flat_map(|root| objects_of(Cursor::new(self.arena, root)));
            Rc::new(Opened { objects: objects.map(Cursor::node).collect(), document, role: file.role })
        };
        self.opened.borrow_mut().entry(slot.id).or_insert_with(read).clone()
    }

    pub fn object(&self, address: Address, item: usize) -> Option<Node<'w>> {
        self.open(address).objects.get(item).copied()
    }

    fn ask(&self, query: Query) -> impl Iterator<Item = Lent> {
        let (answer, read) = self.workspace.index.ask(self.scope.get(), query);
        let mut reads = self.reads.borrow_mut();
        // Repeats come close together, and a full search would be quadratic in a long list.
        if !reads.iter().rev().take(16).any(|earlier| *earlier == read) {
            reads.push(read);
        }
        answer
    }
}

impl Surroundings for Library<'_> {
    fn objects(&self, query: Query) -> Vec<Node<'_>> {
        self.ask(query).filter_map(|lent| self.object(lent.address, lent.item)).collect()
    }

    fn hold(&self, definition: Definition) -> &Arc<Definition> {
        self.held.alloc(definition.into())
    }

    fn definition(&self, group: &str, kind: &str) -> Option<&Definition> {
        let lent = self.ask(Query::Definition { group, kind }).next()?;
        self.workspace.slot(lent.address).1.outcome.as_ref()?.objects.get(lent.item)?.definition.as_deref()
    }
}
