//! One file's text, cut into documents that keep their results for as long as their text stays.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::contents::Contents;
use super::outcome::Outcome;
use super::text::Text;
use crate::api::Role;
use crate::limits::MAX_DOCUMENTS;
use crate::rules::FAMILIES;
use crate::tree::{DocumentId, Source};
use crate::yaml::{self, Piece};

pub(super) struct File {
    pub name: String,
    pub text: Text,
    pub role: Role,
    /// They tile the text, unless it passes a limit and is not read.
    pub slots: Vec<Slot>,
}

pub(super) struct Slot {
    pub id: DocumentId,
    start: u32,
    end: u32,
    pub json: bool,
    /// A guess from its text that others will read it, so that it is best checked first.
    pub may_lend: bool,
    /// `None` until it is checked.
    pub outcome: Option<Outcome>,
}

impl Slot {
    /// A piece of a text that starts at `offset` in its file. It has no id yet.
    pub fn unchecked(text: &str, piece: &Piece, offset: usize) -> Self {
        Self {
            id: DocumentId::default(),
            start: (offset + piece.range.start) as u32,
            end: (offset + piece.range.end) as u32,
            json: piece.json,
            may_lend: names_lent_kind(&text[piece.range.clone()]),
            outcome: None,
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

fn names_lent_kind(text: &str) -> bool {
    const KEY: &str = "kind: ";
    static SOUGHT: LazyLock<(Finder, Vec<&str>)> = LazyLock::new(|| {
        let lent = FAMILIES.iter().flat_map(|family| family.kinds).filter(|kind| kind.lent).map(|kind| kind.kind);
        (Finder::new(KEY), lent.chain(["CustomResourceDefinition"]).collect())
    });
    let (key, kinds) = &*SOUGHT;
    key.find(text.as_bytes()).is_some_and(|at| kinds.iter().any(|kind| text[at + KEY.len()..].starts_with(kind)))
}

fn next(last_id: &mut DocumentId) -> DocumentId {
    last_id.0 = last_id.0.wrapping_add(1);
    *last_id
}

impl File {
    pub fn empty(name: &str, role: Role) -> Self {
        Self { name: name.into(), text: Text::default(), role, slots: Vec::new() }
    }

    /// It unpacks the whole text, so a check asks its [`super::library::Library`] instead.
    pub fn source(&self, slot: &Slot) -> Source<'_> {
        Source { id: slot.id, text: &self.text.whole()[slot.range()] }
    }

    /// The position of the document that holds this offset.
    pub fn slot_at(&self, offset: usize) -> Option<usize> {
        self.slots.partition_point(|slot| slot.start as usize <= offset).checked_sub(1)
    }

    pub fn load(&mut self, contents: Contents, role: Role, limit: usize, last_id: &mut DocumentId) {
        let is_read = contents.text.len() <= limit && contents.slots.len() <= MAX_DOCUMENTS;
        (self.text, self.role, self.slots) = (contents.text, role, if is_read { contents.slots } else { Vec::new() });
        self.slots.iter_mut().for_each(|slot| slot.id = next(last_id));
    }

    pub fn replace(&mut self, text: String, role: Role, limit: usize, last_id: &mut DocumentId) {
        if role != self.role {
            self.role = role;
            self.slots.clear();
        }
        let (old, new) = changed_ranges(self.text.whole(), &text);
        self.text = text.into();
        self.split(old, new.len(), limit, last_id);
    }

    pub fn splice(&mut self, range: Range<usize>, text: &str, limit: usize, last_id: &mut DocumentId) {
        let mut whole = std::mem::take(&mut self.text).into_string();
        whole.replace_range(range.clone(), text);
        self.text = whole.into();
        self.split(range, text.len(), limit, last_id);
    }

    pub fn split_afresh(&mut self, limit: usize, last_id: &mut DocumentId) {
        self.slots.clear();
        self.split(0..0, 0, limit, last_id);
    }

    /// Cuts the text again, after `inserted` bytes took the place of the range `replaced`.
    fn split(&mut self, replaced: Range<usize>, inserted: usize, limit: usize, last_id: &mut DocumentId) {
        let untouched = std::mem::take(&mut self.slots).into_iter().filter_map(|slot| match slot.range() {
            range if range.end <= replaced.start => Some(slot),
            range if range.start >= replaced.end => {
                let moved = |offset: usize| (offset - replaced.len() + inserted) as u32;
                Some(Slot { start: moved(range.start), end: moved(range.end), ..slot })
            }
            _ => None,
        });
        let (mut untouched, text) = (untouched.peekable(), self.text.whole());
        let pieces = if text.len() > limit { Vec::new() } else { yaml::split(text) };
        let pieces = if pieces.len() > MAX_DOCUMENTS { Vec::new() } else { pieces };
        self.slots.reserve_exact(pieces.len());
        for piece in pieces {
            while untouched.next_if(|slot| slot.range().start < piece.range.start).is_some() {}
            let kept = untouched.next_if(|slot| slot.range() == piece.range && slot.json == piece.json);
            self.slots.push(kept.unwrap_or_else(|| Slot { id: next(last_id), ..Slot::unchecked(text, &piece, 0) }));
        }
    }
}

/// The smallest range of the old text, and of the new, outside which the two are the same.
pub(super) fn changed_ranges(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let prefix = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count());
    let ends = old[prefix..].bytes().rev().zip(new[prefix..].bytes().rev());
    let old_end = old.ceil_char_boundary(old.len() - ends.take_while(|(old, new)| old == new).count());
    (prefix..old_end, prefix..new.len() - (old.len() - old_end))
}
