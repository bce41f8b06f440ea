//! The pipeline: from one document's tree to its reports, in the order that a cluster judges it.

mod context;
mod document;
mod kind;
mod object;
mod resolve;
mod stored;

use std::sync::Arc;

pub(crate) use context::{Check, Count, Link, read_stock};
pub(crate) use document::{Checked, NOT_AN_OBJECT, check_document, objects_of};
pub(crate) use kind::{Family, Kind};
pub(crate) use object::decode_if_built_in;
pub(crate) use resolve::resource_of;

use crate::findings::Rule;
use crate::schema::Definition;
use crate::tree::{Cursor, Node};

pub(crate) const RULES: &[&[&Rule]] = &[document::RULES, resolve::RULES, stored::RULES];

/// A question about the other documents.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Query<'q> {
    Named { group: &'q str, kind: &'q str, name: &'q str },
    InNamespace { group: &'q str, kind: &'q str, namespace: &'q str },
    Stored { group: &'q str, kind: &'q str, name: &'q str },
    Definition { group: &'q str, kind: &'q str },
}

/// The rest of the bundle. It notes what was asked, so that a document is checked again when an answer changes.
pub(crate) trait Surroundings {
    /// The matching objects. Those of a namespace may have their defaults; the others are as they were typed.
    fn objects(&self, query: Query) -> Vec<Node<'_>>;
    fn definition(&self, group: &str, kind: &str) -> Option<&Definition>;
    fn hold(&self, definition: Definition) -> &Arc<Definition>;
}

/// The API group of an `apiVersion`; empty for the core group.
pub(crate) fn group_of(api_version: &str) -> &str {
    &api_version[..api_version.bytes().rposition(|byte| byte == b'/').unwrap_or(0)]
}

/// The namespace that an object goes to, unless kubectl is told another.
pub(crate) fn namespace_of(object: Cursor<'_>) -> &str {
    Some(object.entry("metadata").entry("namespace").text()).filter(|name| !name.is_empty()).unwrap_or("default")
}
