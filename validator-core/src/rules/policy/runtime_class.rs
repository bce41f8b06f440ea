//! RuntimeClass.

use crate::check::{Check, Kind};
use crate::findings::rules;
use crate::formats::names::DNS_LABEL;
use crate::rules::common::{Unique, immutable, syntax};
use crate::rules::pod::{node_labels, overhead, toleration_identity, tolerations};
use crate::tree::Cursor;

rules! {
    upstream: "kubernetes: pkg/apis/node/validation/validation.go";
    /// A RuntimeClass's `handler` is a DNS label and cannot change, and none of its tolerations is repeated.
    RUNTIME_CLASS = "policy/runtime-class", Error, Apply;
}

pub(super) const KIND: Kind = Kind::new("node.k8s.io", "RuntimeClass")
    .check(check)
    .update(|cx, new, old| _ = immutable(cx, RUNTIME_CLASS, new.get("handler"), old.get("handler")));

fn check<'a>(cx: &mut Check<'a>, object: Cursor<'a>) {
    syntax(cx, RUNTIME_CLASS, object.get("handler"), DNS_LABEL);
    overhead(cx, object.at("overhead.podFixed"));
    node_labels(cx, object.at("scheduling.nodeSelector"));
    let (list, mut seen) = (object.at("scheduling.tolerations"), Unique::new());
    tolerations(cx, list);
    for toleration in list.items() {
        seen.claim(cx, RUNTIME_CLASS, toleration_identity(toleration), toleration, "toleration");
    }
}
