//! Turns a fix into the smallest change of text that makes it.

use super::Document;
use crate::findings::{Change, Fix, Repair, TextChange};
use crate::tree::Arena;

/// `None` if the fix cannot be written safely.
pub(crate) fn write<'a>(document: &Document<'a>, fix: Fix<'a>, _arena: &'a Arena) -> Option<Repair> {
    let as_text = |(_, change)| match change {
        Change::Text(span, text) => Some(TextChange { span, text }),
        _ => None,
    };
    let changes = fix.changes.into_iter().map(as_text).collect::<Option<_>>()?;
    Some(Repair { title: fix.title, safety: fix.safety, document: document.source.id, changes })
}
