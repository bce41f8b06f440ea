//! From an object's `apiVersion` and `kind` to its schema, or to the reason that it has none.

mod lifecycle;
mod migration;
mod releases;

use self::releases::{Life, best_version, is_on_by_default, versions_of};
use super::{Check, Surroundings, group_of};
use crate::findings::rules;
use crate::formats::text::{listed, nearest};
use crate::rules::common::change_to;
use crate::schema::{self, Dialect, Listed, Resource};
use crate::tree::Cursor;

rules! {
    upstream: "cli-runtime: pkg/resource/builder.go; kubernetes: pkg/controlplane/instance.go";
    /// The server has the object's kind in that `apiVersion`.
    /// Letter case counts in both.
    NOT_SERVED = "object/kind-not-served", Error, Apply;
    /// A custom resource is checked only if its CRD is known.
    /// Paste the CRD beside it, open it as another file, or name it with `--crd`.
    NO_SCHEMA = "object/no-schema", Info, Apply;
    /// The chosen version of Kubernetes no longer serves this `apiVersion` of the kind.
    REMOVED = "object/api-removed", Error, Apply;
    /// The server warns of a kind or an `apiVersion` that is deprecated.
    DEPRECATED = "object/api-deprecated", Warning, Apply;
    /// An alpha or beta API is served only by a cluster that has turned it on.
    OFF_BY_DEFAULT = "object/api-off-by-default", Warning, Apply;
}

/// The schema of a kind: a supplied CRD's if there is one, else the catalog's.
pub(crate) fn resource_of<'a>(
    surroundings: &'a dyn Surroundings,
    api_version: &str,
    kind: &str,
    minor: u8,
) -> Option<Resource<'a>> {
    let in_version = |version| schema::listed(kind).find(|listed| listed.api_version == version);
    let listed = match Life::of(api_version, kind) {
        Some(life) if !life.exists_in(minor) => None,
        // The catalog has only what the newest release serves, but most kinds kept their fields as they matured.
        Some(life) if life.removed.is_some() && !life.reshaped => {
            best_version(api_version, kind, u8::MAX).and_then(in_version)
        }
        _ => in_version(api_version),
    };
    if !listed.is_some_and(Listed::is_built_in)
        && let Some(definition) = surroundings.definition(group_of(api_version), kind)
        && definition.fault.get().is_none()
    {
        return definition.resource(api_version);
    }
    listed.map(|listed| listed.resource(minor))
}

pub(super) fn resolve<'a>(cx: &mut Check<'a>, object: Cursor<'a>) -> Option<Resource<'a>> {
    let (api_version, kind) = (object.entry("apiVersion"), object.entry("kind"));
    let resource = resource_of(cx.surroundings, api_version.text(), kind.text(), cx.minor());
    // That an operator also makes kinds of other projects is nothing for the author to mend.
    if cx.is_generated() {
        return resource;
    }
    let is_custom = resource.is_some_and(|resource| matches!(resource.dialect, Dialect::Custom(_)));
    match Life::of(api_version.text(), kind.text()) {
        Some(life) if !is_custom => lifecycle::report(cx, object, life, resource.is_some()),
        _ if resource.is_none() => explain(cx, api_version, kind),
        _ => {}
    }
    resource
}

fn explain<'a>(cx: &mut Check<'a>, api_version: Cursor<'a>, kind: Cursor<'a>) {
    let group = group_of(api_version.text());
    if let Some(definition) = cx.surroundings.definition(group, kind.text()) {
        if let Some(fault) = definition.fault.get() {
            cx.report(NO_SCHEMA, kind, format!("{} was not checked, since its CRD has an error", kind.shown()))
                .hint(format!("Mend the CRD first: {fault}."));
            return;
        }
        let served = definition.versions.iter().filter(|version| version.served);
        return wrong_version(
            cx,
            api_version,
            kind,
            served.map(|version| format!("{group}/{}", version.name)).collect(),
        );
    }
    let in_group = || schema::kinds().iter().filter(|listed| group_of(listed.api_version) == group);
    let similar = nearest(kind.text(), in_group().map(|listed| listed.kind));
    // A CRD's group has a dot, and cannot be one that the server has itself.
    if group.contains('.') && !in_group().any(Listed::is_built_in) {
        return unknown_custom_kind(cx, api_version, kind, similar);
    }
    let mut versions = versions_of(kind.text(), cx.minor());
    if versions.first().is_some_and(|best| is_on_by_default(best)) {
        versions.retain(|version| is_on_by_default(version));
    }
    versions
        .extend(schema::listed(kind.text()).filter(|listed| !listed.is_built_in()).map(|listed| listed.api_version));
    versions.sort_by_key(|version| group_of(version) != group);
    if !versions.is_empty() {
        return wrong_version(cx, api_version, kind, versions.into_iter().map(String::from).collect());
    }
    let similar = similar.filter(|&similar| similar != kind.text());
    let report = cx.report(NOT_SERVED, kind, format!("{} has no kind {}", api_version.shown(), kind.shown()));
    if let Some(similar) = similar {
        report.hint(format!("Did you mean `{similar}`?")).fix(change_to(kind, similar));
    }
}

fn unknown_custom_kind<'a>(cx: &mut Check<'a>, api_version: Cursor<'a>, kind: Cursor<'a>, similar: Option<&'a str>) {
    let group = group_of(api_version.text());
    // Projects have groups such as `apps.kruise.io` with kinds of their own, so a built-in one must look official.
    let is_slip_for = |known: &Listed| {
        group.split('.').next() == group_of(known.api_version).split('.').next()
            && (!known.is_built_in() || group.ends_with(".k8s.io") || group.ends_with(".kubernetes.io"))
    };
    let report = cx.report(NO_SCHEMA, kind, format!("{} was not checked, since its schema is not known", kind.shown()));
    let mut suggest = |field, meant: &'a str| {
        report.hint(format!("Did you mean `{meant}`? If not, add the kind's CRD.")).fix(change_to(field, meant));
    };
    if let Some(known) = schema::listed(kind.text()).find(|listed| group_of(listed.api_version) == group) {
        report.hint(format!("The version that is checked is `{}`. For another, add its CRD.", known.api_version));
    } else if let Some(similar) = similar {
        suggest(kind, similar);
    } else if let Some(known) = schema::listed(kind.text()).find(|known| is_slip_for(known)) {
        suggest(api_version, known.api_version);
    } else {
        report.hint("Add its CRD beside it, or as another file.");
    }
}

fn wrong_version<'a>(cx: &mut Check<'a>, api_version: Cursor<'a>, kind: Cursor<'a>, versions: Vec<String>) {
    let report =
        cx.report(NOT_SERVED, api_version, format!("{} is not served in {}", kind.shown(), api_version.shown()));
    if !versions.is_empty() {
        report.hint(format!("Write {}.", listed(&versions, "or")));
    }
    for version in versions {
        report.fix(change_to(api_version, version));
    }
}
