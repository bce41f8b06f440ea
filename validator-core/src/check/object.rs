//! One object's way through admission.

use super::context::Link;
use super::{Check, Count, Kind, Query, group_of, namespace_of, resolve, stored};
use crate::api::{Severity, Stage};
use crate::findings::Findings;
use crate::formats::names::DNS_SUBDOMAIN;
use crate::rules::{self, FAMILIES, meta};
use crate::schema::{self, Dialect, Listed, Resource};
use crate::tree::Cursor;

/// Checks an object, written or generated, and returns it as the server would store it.
pub(super) fn check<'a>(cx: &mut Check<'a>, written: Cursor<'a>, count: Count) -> Cursor<'a> {
    let (group, kind_name) = (group_of(written.entry("apiVersion").text()), written.entry("kind").text());
    let kind = rules::kind_of(group, kind_name);
    let (mark, link) = (cx.findings.mark(), cx.links.len());
    cx.links.push(Link { object: written, parent: cx.current, count, failure: None });
    let parent = cx.current.replace(link);

    if let Some(step) = kind.and_then(|kind| kind.as_written) {
        step(cx, written);
    }
    let admitted = resolve::resolve(cx, written).map(|resource| admit(cx, written, resource, kind));
    if let Some(object) = admitted {
        cx.links[link].object = object;
        if (group, kind_name) == ("", "Pod") {
            FAMILIES.iter().filter_map(|family| family.on_pod).for_each(|step| step(cx, object));
        }
    }
    cx.links[link].failure =
        cx.findings.since(mark).iter().find(|report| report.is_error()).map(|report| report.message.clone());
    if let (Some(object), Some(generate)) = (admitted, kind.and_then(|kind| kind.generate)) {
        generate(cx, object);
    }
    if cx.stored().is_some() {
        stored::explain_kept_fields(cx, mark);
    }
    cx.current = parent;
    admitted.unwrap_or(written)
}

fn admit<'a>(cx: &mut Check<'a>, written: Cursor<'a>, resource: Resource<'a>, kind: Option<&Kind>) -> Cursor<'a> {
    let mark = cx.findings.mark();
    let mut sent = written;
    if !cx.is_generated() {
        let as_typed = find_stored(cx, written, resource.namespaced);
        cx.stored = as_typed.map(|stored| decode_quietly(cx, stored));
        if let (Some(as_typed), Some(stored)) = (as_typed, cx.stored) {
            sent = stored::merge(cx, written, as_typed, stored, resource);
        }
    }
    let mut object = schema::decode(&mut cx.findings, sent, resource.schema, resource.dialect);
    if cx.is_generated() {
        // A controller is a lenient client: the field is dropped and the object admitted.
        let dropped = cx.findings.since(mark).iter_mut().filter(|report| report.stage == Stage::Ignored);
        dropped.for_each(|report| report.severity = report.severity.max(Severity::Warning));
    }
    if let Some(prepare) = kind.and_then(|kind| kind.prepare) {
        object = prepare(cx, object);
    }
    if let Dialect::Custom(core) = resource.dialect {
        rules::crd::validate(cx, object, resource, core);
    }
    meta::object_metadata(cx, object, kind.map_or(DNS_SUBDOMAIN, |kind| kind.name), resource.namespaced);
    if let Some(step) = kind.and_then(|kind| kind.check) {
        step(cx, object);
        if let Dialect::BuiltIn { .. } = resource.dialect {
            stored::excuse_stored_faults(cx, mark, step);
        }
    }
    if let (Some(update), Some(stored)) = (kind.and_then(|kind| kind.update), cx.stored()) {
        update(cx, object, stored);
    }
    object
}

/// A manifest without a namespace may be applied to any, so it takes the only stored object of its name.
fn find_stored<'a>(cx: &Check<'a>, object: Cursor<'a>, namespaced: bool) -> Option<Cursor<'a>> {
    let (group, metadata) = (group_of(object.entry("apiVersion").text()), object.entry("metadata"));
    let query = Query::Stored { group, kind: object.entry("kind").text(), name: metadata.entry("name").str()? };
    let found = cx.surroundings.objects(query);
    let mut found = found.into_iter().map(|node| Cursor::new(object.arena(), node));
    if !namespaced || (found.len() == 1 && !metadata.entry("namespace").is_set()) {
        return found.next();
    }
    found.find(|stored| namespace_of(*stored) == namespace_of(object))
}

/// Another document's object with its defaults. Its faults are that document's to report.
pub(super) fn decode_quietly<'a>(cx: &Check<'a>, object: Cursor<'a>) -> Cursor<'a> {
    let resource = resolve::resource_of(
        cx.surroundings,
        object.entry("apiVersion").text(),
        object.entry("kind").text(),
        cx.minor(),
    );
    decode_unreported(object, resource)
}

/// As [`decode_quietly`], for the kinds whose schema depends on no other document.
pub(crate) fn decode_if_built_in(object: Cursor<'_>, minor: u8) -> Cursor<'_> {
    let is_its = |listed: &&Listed| listed.is_built_in() && listed.api_version == object.entry("apiVersion").text();
    decode_unreported(object, schema::listed(object.entry("kind").text()).find(is_its).map(|its| its.resource(minor)))
}

fn decode_unreported<'a>(object: Cursor<'a>, resource: Option<Resource<'a>>) -> Cursor<'a> {
    // As if full, so that nothing is spent on wording reports.
    let mut discarded = Findings::default();
    discarded.overflowed = true;
    resource.map_or(object, |resource| schema::decode(&mut discarded, object, resource.schema, resource.dialect))
}
