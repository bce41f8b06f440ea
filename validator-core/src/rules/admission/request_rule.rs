//! Which requests a webhook is called for.

use rustc_hash::FxHashMap;

use crate::check::Check;
use crate::findings::{Fix, rules};
use crate::rules::common::required;
use crate::tree::Cursor;

rules! {
    upstream: "kubernetes: pkg/apis/admissionregistration/validation/validation.go";
    /// A webhook's rule lists operations, API groups, versions and resources, and nothing that a wildcard beside it covers.
    RULE = "admission/rule", Error, Apply;
}

pub(super) fn check<'a>(cx: &mut Check<'a>, rule: Cursor<'a>) {
    for name in ["operations", "apiGroups", "apiVersions"] {
        required(cx, RULE, rule.get(name));
        stands_alone(cx, rule.get(name), "*");
    }
    let resources = rule.get("resources");
    required(cx, RULE, resources);
    for item in rule.get("apiVersions").items().chain(resources.items()) {
        required(cx, RULE, item);
    }
    if stands_alone(cx, resources, "*/*") {
        overlaps(cx, resources);
    }
}

fn stands_alone<'a>(cx: &mut Check<'a>, list: Cursor<'a>, wildcard: &str) -> bool {
    let Some((position, found)) = list.items().enumerate().find(|(_, item)| item.text() == wildcard) else {
        return true;
    };
    for (_, other) in list.items().enumerate().filter(|&(at, _)| at != position) {
        covered(cx, other, found);
    }
    list.len() == 1
}

/// The server notices an overlap only where the wildcard comes first.
fn overlaps<'a>(cx: &mut Check<'a>, resources: Cursor<'a>) {
    let mut wildcards = FxHashMap::default();
    for item in resources.items() {
        let Some((resource, part)) = item.text().split_once('/') else { continue };
        if let Some(&wildcard) = wildcards.get(&(resource, "*")).or(wildcards.get(&("*", part))) {
            covered(cx, item, wildcard);
        } else if resource == "*" || part == "*" {
            wildcards.insert((resource, part), item);
        }
    }
    let last_whole = resources.items().rfind(|item| item.is_set() && !item.text().contains('/'));
    if let Some(whole) = last_whole.filter(|whole| whole.text() != "*")
        && let Some(wildcard) = resources.items().find(|item| item.text() == "*")
    {
        covered(cx, whole, wildcard);
    }
}

fn covered<'a>(cx: &mut Check<'a>, item: Cursor<'a>, wildcard: Cursor<'a>) {
    cx.report(RULE, item, format!("{} cannot be listed beside {}, which covers it", item.shown(), wildcard.shown()))
        .related(wildcard, "the wildcard is here")
        .fix(Fix::safe(format!("Remove {}", item.shown())).remove(item));
}
