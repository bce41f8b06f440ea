//! An alias can stay if the fix makes the same change to it as to its anchor.

use super::Editor;
use super::patch::Patch;
use crate::tree::{Node, Value};

impl<'a> Editor<'_, 'a> {
    /// Notes what each anchored value that the patch reaches will become.
    pub(super) fn foresee(&mut self, node: Node<'a>, patch: &Patch<'a>) {
        if patch.removed || patch.is_empty() || node.place.aliased {
            return;
        }
        if node.place.anchored {
            self.new_anchored.push((node.place.value.get(), self.applied(patch, Some(node))));
        }
        match node.value {
            _ if patch.value.is_some() => {}
            Value::Map(map) => {
                let changed = patch.entries.iter().filter_map(|(key, change)| Some((*map.get(key)?, change)));
                changed.for_each(|(child, change)| self.foresee(child, change));
            }
            Value::List(items) => {
                let changed = patch.items.iter().filter_map(|(&index, change)| Some((*items.get(index)?, change)));
                changed.for_each(|(child, change)| self.foresee(child, change));
            }
            _ => {}
        }
    }

    /// Whether this alias gets its new value from its anchor, and passes it on to no other.
    pub(super) fn follows_anchor(&self, alias: Node<'a>, new: Node<'a>) -> bool {
        let is_its = |&(span, anchored): &(_, Node<'a>)| {
            span == alias.place.value.get() && self.cursor(anchored).equals(self.cursor(new))
        };
        self.document.aliases.site(alias.place).is_some()
            && !alias.place.ancestry().any(|outer| outer.anchored)
            && self.new_anchored.iter().any(is_its)
    }
}
