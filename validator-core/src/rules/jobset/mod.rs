//! JobSet: its defaults, its webhook, and the Service, claims and Jobs that its controller makes.

mod claims;
mod defaults;
mod failure;
mod jobs;
mod metadata;
mod names;
mod spec;
mod update;

pub(crate) use defaults::quantities_as_strings;
pub(crate) use jobs::metadata_in;
pub(crate) use metadata::{copied_metadata, nested_metadata};
pub(crate) use spec::schema_rules;
pub(crate) use update::{Quantities, frozen_difference, paired, policies_unchanged, unchanged};

use crate::check::{Family, Kind};
use crate::tree::Cursor;

pub(super) const FAMILY: Family = Family::new(
    &[Kind::new("jobset.x-k8s.io", "JobSet")
        .prepare(defaults::with_defaults)
        .check(spec::check)
        .update(update::check)
        .generate(jobs::generate)],
    &[claims::RULES, failure::RULES, metadata::RULES, names::RULES, spec::RULES, update::RULES],
);

/// The `managedBy` with which MultiKueue hands an object to the usual controller on another cluster.
pub(crate) const MULTIKUEUE: &str = "kueue.x-k8s.io/multikueue";

/// The path from a replicated job to its pod's `spec`.
pub(crate) const POD_SPEC: &str = "template.spec.template.spec";

/// A replicated job's init containers, then its containers.
pub(crate) fn containers_of(job: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let pod = job.at(POD_SPEC);
    pod.get("initContainers").items().chain(pod.get("containers").items())
}
