//! From a document to the objects that kubectl would send.

use std::sync::Arc;

use super::context::Link;
use super::{Check, Count, Surroundings, object};
use crate::api::Options;
use crate::findings::{Findings, Fix, rules};
use crate::formats::text::nearest;
use crate::rules::juju;
use crate::schema::{self, Definition};
use crate::tree::{Cursor, Draft, Supplier, Value};

rules! {
    upstream: "cli-runtime: pkg/resource/visitor.go";
    /// A document is a mapping with an `apiVersion` and a `kind`.
    NOT_AN_OBJECT = "object/not-an-object", Error, Apply;
    /// A `List` has `items`, and each is an object that is no list itself.
    LIST = "object/list", Error, Apply;
}

/// One object of a document, checked.
pub(crate) struct Checked<'a> {
    pub written: Cursor<'a>,
    /// The object, then what is generated from it. Empty if it is no object at all.
    pub links: Vec<Link<'a>>,
    pub definition: Option<Arc<Definition>>,
}

pub(crate) fn check_document<'a>(
    findings: &mut Findings<'a>,
    root: Cursor<'a>,
    options: &'a Options,
    surroundings: &'a dyn Surroundings,
) -> Vec<Checked<'a>> {
    let is_list = root.entry("items").is_list();
    if !is_list && root.entry("kind").text() == "List" {
        let kind = root.entry("kind").place().value.get();
        root.place().key.set(kind);
        findings.report(LIST, root.entry("items"), "a `List` needs a list of `items`");
        return Vec::new();
    }
    if is_list && !is_object(findings, root) {
        return Vec::new();
    }
    let checked = objects_of(root).map(|written| {
        let mut cx = Check {
            findings: std::mem::take(findings),
            options,
            written,
            surroundings,
            stored: None,
            links: Vec::new(),
            current: None,
            definition: None,
        };
        if is_list && written.entry("items").is_list() {
            cx.report(LIST, written.entry("items"), "a list cannot be an item of another list");
        } else if !is_list && juju::is_pod_spec(written) {
            pod_spec(&mut cx, written);
        } else if is_object(&mut cx.findings, written) {
            object::check(&mut cx, written, Count::ONE);
        }
        *findings = cx.findings;
        Checked { written, links: cx.links, definition: cx.definition }
    });
    checked.collect()
}

/// A Juju pod spec is no object, but it heads a chain as one does.
fn pod_spec<'a>(cx: &mut Check<'a>, written: Cursor<'a>) {
    let mark = cx.findings.mark();
    let parsed = juju::parse(cx, written);
    let refusal = cx.findings.since(mark).iter().find(|report| report.is_error());
    let failure = refusal.map(|report| report.message.clone());
    cx.links.push(Link { object: written, parent: None, count: Count::ONE, failure });
    cx.current = Some(0);
    if let Some(spec) = parsed {
        juju::generate(cx, spec);
    }
}

/// The document itself, or its `items`: kubectl takes anything that has those for a list.
pub(crate) fn objects_of(root: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let items = root.entry("items");
    let objects =
        (!items.is_list()).then_some(root).into_iter().chain(items.items().map(move |item| inherit_type(item, root)));
    objects.inspect(|object| {
        // What is missing from an object as a whole is marked on its kind.
        if let Some(kind) = object.entry("kind").present().filter(|kind| kind.is_written()) {
            object.place().key.set(kind.place().value.get());
        }
    })
}

/// The items of a `ConfigMapList` need not say that they are ConfigMaps.
fn inherit_type<'a>(item: Cursor<'a>, list: Cursor<'a>) -> Cursor<'a> {
    let kind = list.entry("kind").text();
    let kind = kind.strip_suffix("List").unwrap_or(kind);
    if !item.is_map() || kind.is_empty() || item.entry("kind").is_set() || item.entry("apiVersion").is_set() {
        return item;
    }
    let mut typed = Draft::from(item);
    typed.set("apiVersion", list.entry("apiVersion")).set("kind", Draft::from(kind).because(list.entry("kind")));
    typed.finish(Supplier::Default, item)
}

fn is_object<'a>(findings: &mut Findings<'a>, object: Cursor<'a>) -> bool {
    if !object.is_map() {
        let report =
            findings.report(NOT_AN_OBJECT, object, format!("this is {}, not an object", object.value().type_name()));
        report.hint(match object.value() {
            Value::List(_) => "Separate objects with `---`, or put them under the `items` of a `List`.",
            _ => "An object starts with `apiVersion:` and `kind:`. Put `#` before a remark.",
        });
        return false;
    }
    let (api_version, kind) = (object.entry("apiVersion"), object.entry("kind"));
    let lacking: Vec<_> = [api_version, kind].into_iter().filter(|field| field.text().is_empty()).collect();
    let misspelling =
        |field: Cursor<'a>| nearest(field.key(), object.entries().map(|(key, _)| key)).filter(|_| !field.exists());
    if lacking.len() == 2 && lacking.iter().all(|&field| !field.exists() && misspelling(field).is_none()) {
        findings
            .report(
                NOT_AN_OBJECT,
                api_version,
                "this has no `apiVersion` and no `kind`, so it is not a Kubernetes object",
            )
            .hint("If it continues the object above, remove the `---` between them.");
        return false;
    }
    for &field in &lacking {
        let (name, label) = (field.key(), field.label());
        match misspelling(field).filter(|&key| key != name).map(|key| object.entry(key)) {
            Some(misspelt) => {
                findings
                    .report(NOT_AN_OBJECT, misspelt, format!("{label} is required"))
                    .on_key()
                    .hint(format!("Did you mean {label} instead of {}?", misspelt.label()))
                    .fix(Fix::needs_review(format!("Rename to {label}")).rename(misspelt, name));
            }
            None if field.is_set() => {
                findings.report(
                    NOT_AN_OBJECT,
                    field,
                    format!("{label} takes a string, not {}", field.value().type_name()),
                );
            }
            None => {
                let version = schema::listed(kind.text()).next().map(|listed| listed.api_version);
                findings.report(NOT_AN_OBJECT, field, format!("{label} is required")).fix(
                    version
                        .map(|version| Fix::needs_review(format!("Add `apiVersion: {version}`")).set(field, version)),
                );
            }
        }
    }
    lacking.is_empty()
}
