//! Shapes of rules that the cluster kinds share.

use crate::check::Check;
use crate::findings::Rule;
use crate::formats::names::Syntax;
use crate::rules::common::syntax;
use crate::tree::Cursor;

/// The string fits a grammar, unless it is missing. It suits a pointer in Go, where `""` is a value.
pub(crate) fn syntax_if_exists<'a>(
    cx: &mut Check<'a>,
    rule: &'static Rule,
    field: Cursor<'a>,
    grammar: &Syntax,
) -> bool {
    !field.exists() || syntax(cx, rule, field, grammar)
}

/// The list or map has no more than this many items.
pub(crate) fn at_most_items<'a>(cx: &mut Check<'a>, rule: &'static Rule, field: Cursor<'a>, most: usize) {
    if field.len() > most {
        cx.report(rule, field, format!("{} has {} items, but may have only {most}", field.label(), field.len()));
    }
}
