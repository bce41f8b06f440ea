//! An editor's questions about a position, handed to `assist` in terms of one document.
//!
//! The entry points are never inlined, so that the editor can download them late (`app/tools/split.mjs`).

use super::Workspace;
use super::file::{File, Slot};
use super::index::Address;
use super::library::Library;
use super::outcome::Summary;
use crate::api::{Completion, Hover, Location, Position, Role, Symbol, UnknownValue};
use crate::assist::{self, Neighbours, Spot, Suggestion};
use crate::findings::{Findings, Part, Site};
use crate::schema::Definition;
use crate::tree::{Arena, Cursor, DocumentId, Node, Source};
use crate::yaml;

impl Workspace {
    /// What could be typed at a position, best first.
    #[inline(never)]
    pub fn completions(&self, name: &str, position: Position) -> Vec<Completion> {
        let Some((index, file)) = self.file(name) else { return Vec::new() };
        let arena = Arena::new();
        let library = Library::serving(self, &arena, index as u32);
        let (start, source, offset) = match self.document_at(name, position) {
            Some((address, offset)) => (self.slot(address).1.range().start, library.source(address), offset),
            // An empty file has no document yet.
            None if file.text.len() == 0 => (0, Source { id: DocumentId::default(), text: "" }, 0),
            None => return Vec::new(),
        };
        let Some((word, suggestions)) = assist::complete(&source, offset, &library) else { return Vec::new() };
        let range = file.text.range_of(start, word, self.options.columns);
        let placed = |Suggestion { label, kind, detail, documentation, snippet }| Completion {
            label,
            kind,
            detail,
            documentation,
            range,
            snippet,
        };
        suggestions.into_iter().map(placed).collect()
    }

    /// A description of the field at a position, and of what its value means.
    #[inline(never)]
    pub fn hover(&self, name: &str, position: Position) -> Option<Hover> {
        self.with_spot(name, position, |spot, library, file, slot| {
            assist::hover(spot, library).map(|(span, markdown)| Hover { range: self.range(file, slot, span), markdown })
        })
    }

    /// Where the volume, port, container, job or object that is named at a position is defined.
    #[inline(never)]
    pub fn definition(&self, name: &str, position: Position) -> Option<Location> {
        self.with_spot(name, position, |spot, library, file, slot| {
            let (place, is_key) = assist::definition(spot, library)?;
            self.location(&Site::of(place, if is_key { Part::Key } else { Part::Value }), file, slot)
        })
    }

    /// The path of the field at a position, such as `spec.containers[0].image`.
    pub fn field_path(&self, name: &str, position: Position) -> Option<String> {
        self.with_spot(name, position, |spot, _, _, _| {
            Some(spot.field().place().path()).filter(|path| !path.is_empty())
        })
    }

    /// A file's objects, each with the mappings and lists in it.
    #[inline(never)]
    pub fn outline(&self, name: &str) -> Vec<Symbol> {
        let (mut symbols, mut arena) = (Vec::new(), Arena::new());
        for (file, slot) in
            self.file(name).iter().flat_map(|&(_, file)| file.slots.iter().map(move |slot| (file, slot)))
        {
            if let Some(root) = yaml::read(&file.source(slot), slot.json, &arena, &mut Findings::default()).root {
                symbols.extend(assist::outline(Cursor::new(&arena, root), &|span| self.range(file, slot, span)));
            }
            arena.reset();
        }
        symbols
    }

    /// A page of plain text about a kind or one of its fields, such as `Fleet.spec.strategy`.
    /// It may quote the descriptions of a supplied CRD.
    pub fn explain_field(&self, path: &str) -> Result<String, UnknownValue> {
        assist::explain_field(&Library::new(self, &Arena::new()), path).map_err(UnknownValue)
    }

    /// The document at a position, and the offset within it.
    pub(super) fn document_at(&self, name: &str, position: Position) -> Option<(Address, usize)> {
        let (index, file) = self.file(name)?;
        let offset = file.text.locator(self.options.columns).offset(position);
        let slot = file.slot_at(offset)?;
        Some((Address::new(index, slot), offset - file.slots[slot].range().start))
    }

    fn with_spot<T>(
        &self,
        name: &str,
        position: Position,
        look: impl for<'a> FnOnce(&Spot<'a>, &'a dyn Neighbours, &File, &Slot) -> Option<T>,
    ) -> Option<T> {
        let (address, offset) = self.document_at(name, position)?;
        let (arena, (file, slot)) = (Arena::new(), self.slot(address));
        let library = Library::serving(self, &arena, address.file);
        look(&Spot::at(Cursor::new(&arena, library.open(address).document.root?), offset), &library, file, slot)
    }

    fn summaries(&self) -> impl Iterator<Item = (Address, usize, &Summary)> {
        let outcomes = self.slots().filter(|(_, file, _)| file.role != Role::Stored);
        let outcomes = outcomes.filter_map(|(address, _, slot)| Some((address, slot.outcome.as_ref()?)));
        outcomes.flat_map(|(address, outcome)| {
            outcome.objects.iter().enumerate().map(move |(item, summary)| (address, item, summary))
        })
    }
}

impl Neighbours for Library<'_> {
    fn minor(&self) -> u8 {
        self.workspace.options.kubernetes_version.minor()
    }

    fn objects_of_kinds(&self, kinds: &[&str]) -> Vec<Node<'_>> {
        let wanted = self.workspace.summaries().filter(|(_, _, summary)| kinds.contains(&summary.identity.kind()));
        wanted.filter_map(|(address, item, _)| self.object(address, item)).collect()
    }

    fn definitions(&self) -> Vec<&Definition> {
        self.workspace.summaries().filter_map(|(_, _, summary)| summary.definition.as_deref()).collect()
    }
}
