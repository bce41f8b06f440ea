//! What a namespace demands of the pods that are created in it.

mod limit_range;
mod pod_security;
mod quota;

use crate::check::{Check, Family};
use crate::rules::pod::{self, totals::Side};
use crate::tree::{Cursor, Supplier};

pub(super) const FAMILY: Family =
    Family::new(&[], &[limit_range::RULES, pod_security::RULES, quota::RULES]).on_pod(admit);

fn admit<'a>(cx: &mut Check<'a>, pod: Cursor<'a>) {
    if !pod::is_new(cx, pod) || pod.at("spec.containers").is_empty() {
        return;
    }
    pod_security::check(cx, pod);
    let spec = limit_range::apply(cx, pod.get("spec"));
    quota::check(cx, spec);
}

/// The containers whose every field is known. One that a controller adds may have more than its model shows,
/// so nothing is demanded of it.
fn known_containers(spec: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> + Clone {
    pod::all_containers(spec)
        .filter(|container| container.is_map() && container.place().supplier != Supplier::Controller)
}

/// The field that adds most to a pod's total of a resource, or where one would go.
fn largest_share<'a>(spec: Cursor<'a>, side: Side, name: &'a str) -> Cursor<'a> {
    let field_of = |owner: Cursor<'a>| owner.get("resources").get(side.field()).entry(name);
    let containers = spec.get("initContainers").items().chain(spec.get("containers").items().rev());
    let largest = containers.map(field_of).max_by_key(|&field| (field.is_written(), pod::amount(field)));
    field_of(spec).present().or(largest).unwrap_or(spec)
}
