//! PodDisruptionBudget.

use crate::check::{Check, Kind};
use crate::findings::rules;
use crate::formats::names::PATH_SEGMENT;
use crate::rules::common::at_most_one;
use crate::rules::meta::label_selector;
use crate::rules::workloads::count_or_percent;
use crate::tree::Cursor;

rules! {
    upstream: "kubernetes: pkg/apis/policy/validation/validation.go";
    /// A disruption budget sets `minAvailable` or `maxUnavailable`, not both, as a number of pods or a percentage up to 100.
    BUDGET = "policy/disruption-budget", Error, Apply;
}

pub(super) const KIND: Kind = Kind::new("policy", "PodDisruptionBudget").named(PATH_SEGMENT).check(check);

fn check<'a>(cx: &mut Check<'a>, object: Cursor<'a>) {
    let spec = object.get("spec");
    if let Some((_, amount)) = at_most_one(cx, BUDGET, spec, &["minAvailable", "maxUnavailable"]) {
        count_or_percent(cx, BUDGET, amount, 100);
    }
    label_selector(cx, spec.get("selector"));
}
