//! The repairs that many rules offer, worded alike.

use crate::findings::Fix;
use crate::formats::text::quoted;
use crate::tree::Cursor;

pub(crate) fn change_to<'a>(field: Cursor<'a>, text: impl Into<String>) -> Fix<'a> {
    let text = text.into();
    Fix::needs_review(format!("Change to {}", quoted(&text))).set(field, text)
}

pub(crate) fn rename_to<'a>(field: Cursor<'a>, key: &str) -> Fix<'a> {
    Fix::needs_review(format!("Rename to {}", quoted(key))).rename(field, key)
}

pub(crate) fn removal(field: Cursor<'_>) -> Fix<'_> {
    Fix::needs_review(format!("Remove {}", field.label())).remove(field)
}

pub(crate) fn trimming(field: Cursor<'_>) -> Fix<'_> {
    Fix::safe("Trim the white space").set(field, field.text().trim())
}
