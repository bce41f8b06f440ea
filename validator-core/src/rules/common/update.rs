//! Comparing a field with its stored value.

use crate::check::Check;
use crate::findings::{Report, Rule};
use crate::tree::{Cursor, Value};

/// The field may not change. The report goes to the first value in it that did.
pub(crate) fn immutable<'a>(cx: &mut Check<'a>, rule: &'static Rule, new: Cursor<'a>, old: Cursor<'a>) -> bool {
    let Some((changed, before)) = first_difference(new, old) else { return true };
    report_change(cx, rule, new, changed, before);
    false
}

/// Reports that `field` may not change, at the value in it that did.
pub(crate) fn report_change<'a, 'c>(
    cx: &'c mut Check<'a>,
    rule: &'static Rule,
    field: Cursor<'a>,
    changed: Cursor<'a>,
    before: Cursor<'a>,
) -> &'c mut Report<'a> {
    let report = cx.report(rule, changed, format!("{} cannot be changed once the object exists", field.label()));
    report.hint("Keep the stored value, or delete the object and create it again.");
    match before.value() {
        Value::Null => report.related(before, "the stored object does not have it"),
        Value::List(_) | Value::Map(_) => report.related(before, "the stored value is here"),
        _ => report.related(before, format!("the stored value is {}", before.shown())),
    }
}

/// The first pair of values that differ as Go structs: a zero value equals a missing one, and
/// quantities compare by amount.
pub(crate) fn first_difference<'a>(new: Cursor<'a>, old: Cursor<'a>) -> Option<(Cursor<'a>, Cursor<'a>)> {
    match (new.value(), old.value()) {
        (Value::Map(_), Value::Map(_) | Value::Null) | (Value::Null, Value::Map(_)) => {
            let removed = old.entries().filter(|(key, _)| !new.entry(key).exists());
            let mut keys = new.entries().chain(removed).map(|(key, _)| key);
            let (changed, before) = keys.find_map(|key| first_difference(new.entry(key), old.entry(key)))?;
            Some(if new.exists() && old.exists() { (changed, before) } else { (new, old) })
        }
        (Value::List(_), Value::List(_)) if new.len() == old.len() => {
            new.items().zip(old.items()).find_map(|(new, old)| first_difference(new, old))
        }
        _ if new.equals(old) || (!new.is_set() && !old.is_set()) => None,
        _ if holds_quantity(new) && new.quantity().is_some() && new.quantity() == old.quantity() => None,
        _ => Some((new, old)),
    }
}

pub(crate) fn holds_quantity(field: Cursor<'_>) -> bool {
    let parent = field.place().parent().and_then(|parent| parent.key_name());
    matches!(parent, Some("requests" | "limits" | "overhead" | "podFixed" | "capacity" | "hard"))
        || matches!(field.key(), "sizeLimit" | "divisor")
}
