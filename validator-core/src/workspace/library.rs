//! The other documents, as the one being checked sees them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Workspace;
use super::index::{Address, Lent, Read, Scope};
use super::text::Unpacker;
use crate::api::Role;
use crate::check::{Query, Surroundings, decode_if_built_in, objects_of};
use crate::findings::Findings;
use crate::schema::Definition;
use crate::tree::{Arena, Cursor, DocumentId, Node, Source};
use crate::yaml::{self, Document};

/// Trees are not kept between checks. A library reads those that are asked for, once each.
pub(super) struct Library<'w> {
    pub workspace: &'w Workspace,
    arena: &'w Arena,
    unpacker: Unpacker<'w>,
    opened: RefCell<FxHashMap<DocumentId, Rc<Opened<'w>>>>,
    /// Every pod asks for its namespace's quotas, which then need no decoding again.
    decoded: RefCell<FxHashMap<(DocumentId, usize), Node<'w>>>,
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
            unpacker: Unpacker::new(arena),
            opened: RefCell::default(),
            decoded: RefCell::default(),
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

    pub fn source(&self, address: Address) -> Source<'w> {
        let (file, slot) = self.workspace.slot(address);
        Source { id: slot.id, text: self.unpacker.document(&file.text, slot.range()) }
    }

    /// A document that an earlier answer came from.
    pub fn opened(&self, id: DocumentId) -> Option<Rc<Opened<'w>>> {
        self.opened.borrow().get(&id).cloned()
    }

    pub fn open(&self, address: Address) -> Rc<Opened<'w>> {
        let (file, slot) = self.workspace.slot(address);
        let read = || {
            let document =
                yaml::read(self.arena.alloc(self.source(address)), slot.json, self.arena, &mut Findings::default());
            let objects = document.root.into_iter().flat_map(|root| objects_of(Cursor::new(self.arena, root)));
            Rc::new(Opened { objects: objects.map(Cursor::node).collect(), document, role: file.role })
        };
        self.opened.borrow_mut().entry(slot.id).or_insert_with(read).clone()
    }

    pub fn object(&self, address: Address, item: usize) -> Option<Node<'w>> {
        self.open(address).objects.get(item).copied()
    }

    fn decoded(&self, lent: Lent) -> Option<Node<'w>> {
        let object = Cursor::new(self.arena, self.object(lent.address, lent.item)?);
        let decode = || decode_if_built_in(object, self.workspace.options.kubernetes_version.minor()).node();
        Some(*self.decoded.borrow_mut().entry((lent.id, lent.item)).or_insert_with(decode))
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
        let object = |lent: Lent| match query {
            Query::InNamespace { .. } => self.decoded(lent),
            _ => self.object(lent.address, lent.item),
        };
        self.ask(query).filter_map(object).collect()
    }

    fn hold(&self, definition: Definition) -> &Arc<Definition> {
        self.held.alloc(definition.into())
    }

    fn definition(&self, group: &str, kind: &str) -> Option<&Definition> {
        let lent = self.ask(Query::Definition { group, kind }).next()?;
        self.workspace.slot(lent.address).1.outcome.as_ref()?.objects.get(lent.item)?.definition.as_deref()
    }
}
