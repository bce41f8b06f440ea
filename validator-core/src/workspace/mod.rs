//! The files being checked, and what is known about each of their documents.

mod assist;
mod bundle;
mod chain;
mod contents;
mod export;
mod file;
mod fixing;
mod flood;
mod harm;
mod index;
mod job;
mod library;
mod locator;
mod other_files;
mod outcome;
mod render;
mod report;
mod silence;
mod text;

use std::borrow::Cow;

use rustc_hash::FxHashMap;

pub use self::contents::Contents;
pub use self::export::ExportError;
use self::file::{File, Slot};
use self::index::{Address, Index};
pub use self::job::Job;
use crate::api::{Edit, Options, Role};
use crate::findings::Diagnostic;
use crate::limits::MAX_FILE_BYTES;
use crate::tree::DocumentId;

/// A set of files that are checked together.
///
/// Set their text, call [`check`](Self::check), then ask. A check redoes only the documents that
/// changed and those that depend on them.
pub struct Workspace {
    options: Options,
    files: Vec<File>,
    positions: FxHashMap<String, usize>,
    last_id: DocumentId,
    /// What documents know of each other. Any change empties it, until the next check.
    index: Index,
    /// Findings that a document owes to others, by the document that they mark.
    /// `None` while the workspace has changed since its last check.
    incoming: Option<FxHashMap<DocumentId, Vec<Diagnostic>>>,
    wordings: bundle::Wordings,
}

impl Workspace {
    /// A workspace without files.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            files: Vec::new(),
            positions: FxHashMap::default(),
            last_id: DocumentId(0),
            index: Index::default(),
            incoming: None,
            wordings: bundle::Wordings::default(),
        }
    }

    /// Changes what the files are judged by.
    pub fn set_options(&mut self, options: Options) {
        if options != self.options {
            self.options = options;
            self.touch();
            let limit = self.size_limit();
            self.files.iter_mut().for_each(|file| file.split_afresh(limit, &mut self.last_id));
        }
    }

    /// Adds a file, or replaces its text. Files keep the order in which they were first set.
    pub fn set_file(&mut self, name: &str, text: String, role: Role) {
        let (limit, position) = (self.size_limit(), self.place_for(name, role));
        self.files[position].replace(text, role, limit, &mut self.last_id);
    }

    /// As [`set_file`](Self::set_file), for a file that was read from a stream.
    pub fn load_file(&mut self, name: &str, contents: Contents, role: Role) {
        let (limit, position) = (self.size_limit(), self.place_for(name, role));
        self.files[position].load(contents, role, limit, &mut self.last_id);
    }

    /// Applies one edit to a file. A position past the end of a line or of the text means that end.
    pub fn edit_file(&mut self, name: &str, edit: &Edit) {
        let Some(&position) = self.positions.get(name) else { return };
        self.touch();
        let (limit, file) = (self.size_limit(), &mut self.files[position]);
        let range = file.text.locator(self.options.columns).offsets(edit.range);
        file.splice(range, &edit.text, limit, &mut self.last_id);
    }

    /// Takes a file out.
    pub fn remove_file(&mut self, name: &str) {
        let Some(removed) = self.positions.remove(name) else { return };
        self.touch();
        self.files.remove(removed);
        self.positions.values_mut().filter(|position| **position > removed).for_each(|position| *position -= 1);
    }

    /// A file's current text.
    pub fn text(&self, name: &str) -> Option<&str> {
        Some(self.file(name)?.1.text.whole())
    }

    /// A file's current text in parts of whole lines. Unlike [`text`](Self::text), it never holds all of a large [`Contents`].
    pub fn text_in_parts(&self, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        self.file(name).into_iter().flat_map(|(_, file)| file.text.parts())
    }

    /// The position of a file that is about to change, which is added if it is new.
    fn place_for(&mut self, name: &str, role: Role) -> usize {
        self.touch();
        let position = *self.positions.entry(name.into()).or_insert(self.files.len());
        if position == self.files.len() {
            self.files.push(File::empty(name, role));
        }
        position
    }

    fn touch(&mut self) {
        self.index = Index::default();
        self.incoming = None;
    }

    fn size_limit(&self) -> usize {
        self.options.max_file_bytes.min(MAX_FILE_BYTES)
    }

    fn file(&self, name: &str) -> Option<(usize, &File)> {
        self.positions.get(name).map(|&position| (position, &self.files[position]))
    }

    fn slot(&self, address: Address) -> (&File, &Slot) {
        let file = &self.files[address.file as usize];
        (file, &file.slots[address.slot as usize])
    }

    /// Every document, in order.
    fn slots(&self) -> impl Iterator<Item = (Address, &File, &Slot)> {
        self.files.iter().enumerate().flat_map(|(position, file)| {
            file.slots.iter().enumerate().map(move |(slot, found)| (Address::new(position, slot), file, found))
        })
    }
}

pub(crate) const RULES: &[&[&crate::findings::Rule]] = &[silence::RULES, report::RULES];
