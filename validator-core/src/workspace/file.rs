//! One file's text, cut into documents that keep their results for as long as their text stays.

use std::ops::Range;
use std::sync::OnceLock;

use super::locator::{Checkpoints, Locator};
use super::outcome::Outcome;
use crate::api::{Columns, Role};
use crate::limits::MAX_DOCUMENTS;
use crate::tree::{DocumentId, Source};
use crate::yaml;

pub(super) struct File {
    pub name: String,
    pub text: String,
    pub role: Role,
    /// They tile the text, unless it passes a limit and is not read.
    pub slots: Vec<Slot>,
    checkpoints: OnceLock<Checkpoints>,
}

pub(super) struct Slot {
    pub id: DocumentId,
    start: u32,
    end: u32,
    pub json: bool,
    /// `None` until it is checked.
    pub outcome: Option<Outcome>,
}

impl Slot {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl File {
    pub fn empty(name: &str, role: Role) -> Self {
        Self { name: name.into(), text: String::new(), role, slots: Vec::new(), checkpoints: OnceLock::new() }
    }

    pub fn source(&self, slot: &Slot) -> Source<'_> {
        Source { id: slot.id, text: &self.text[slot.range()] }
    }

    pub fn locator(&self, columns: Columns) -> Locator<'_> {
        Locator::new(&self.text, columns, &self.checkpoints)
    }

    /// The position of the document that holds this offset.
    pub fn slot_at(&self, offset: usize) -> Option<usize> {
        self.slots.partition_point(|slot| slot.start as usize <= offset).checked_sub(1)
    }

    pub fn replace(&mut self, text: String, role: Role, limit: usize, last_id: &mut DocumentId) {
        if role != self.role {
            self.role = role;
            self.slots.clear();
        }
        let (old, new) = changed_ranges(&self.text, &text);
        self.text = text;
        self.split(old, new.len(), limit, last_id);
    }

    pub fn splice(&mut self, range: Range<usize>, text: &str, limit: usize, last_id: &mut DocumentId) {
        self.text.replace_range(range.clone(), text);
        self.split(range, text.len(), limit, last_id);
    }

    pub fn split_afresh(&mut self, limit: usize, last_id: &mut DocumentId) {
        self.slots.clear();
        self.split(0..0, 0, limit, last_id);
    }

    /// Cuts the text again, after `inserted` bytes took the place of the range `replaced`.
    fn split(&mut self, replaced: Range<usize>, inserted: usize, limit: usize, last_id: &mut DocumentId) {
        self.checkpoints = OnceLock::new();
        let untouched = std::mem::take(&mut self.slots).into_iter().filter_map(|slot| match slot.range() {
            range if range.end <= replaced.start => Some((range, slot)),
            range if range.start >= replaced.end => {
                Some((range.start - replaced.len() + inserted..range.end - replaced.len() + inserted, slot))
            }
            _ => None,
        });
        let mut untouched = untouched.peekable();
        let pieces = if self.text.len() > limit { Vec::new() } else { yaml::split(&self.text) };
        let pieces = if pieces.len() > MAX_DOCUMENTS { Vec::new() } else { pieces };
        self.slots.reserve_exact(pieces.len());
        for piece in pieces {
            while untouched.next_if(|(range, _)| range.start < piece.range.start).is_some() {}
            let (id, outcome) =
                match untouched.next_if(|(range, slot)| *range == piece.range && slot.json == piece.json) {
                    Some((_, slot)) => (slot.id, slot.outcome),
                    None => {
                        last_id.0 = last_id.0.wrapping_add(1);
                        (*last_id, None)
                    }
                };
            self.slots.push(Slot {
                id,
                start: piece.range.start as u32,
                end: piece.range.end as u32,
                json: piece.json,
                outcome,
            });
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
