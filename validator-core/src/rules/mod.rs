//! What a cluster enforces in code. A family is one folder, registered in the list below.

pub(crate) mod admission;
pub(crate) mod agones;
pub(crate) mod autoscaling;
pub(crate) mod bundle;
pub(crate) mod common;
pub(crate) mod config;
pub(crate) mod crd;
pub(crate) mod jobset;
pub(crate) mod juju;
pub(crate) mod lmcache;
pub(crate) mod meta;
pub(crate) mod namespace;
pub(crate) mod network;
pub(crate) mod pod;
pub(crate) mod policy;
pub(crate) mod rbac;
pub(crate) mod storage;
pub(crate) mod trainer;
pub(crate) mod workloads;

use crate::check::{Family, Kind};
use crate::tree::same_key;

pub(crate) const FAMILIES: &[Family] = &[
    meta::FAMILY,
    pod::FAMILY,
    namespace::FAMILY,
    workloads::FAMILY,
    autoscaling::FAMILY,
    policy::FAMILY,
    network::FAMILY,
    config::FAMILY,
    storage::FAMILY,
    rbac::FAMILY,
    admission::FAMILY,
    crd::FAMILY,
    jobset::FAMILY,
    trainer::FAMILY,
    agones::FAMILY,
    lmcache::FAMILY,
    juju::FAMILY,
    bundle::FAMILY,
];

/// Rules bind by group and kind, never by kind alone.
pub(crate) fn kind_of(group: &str, kind: &str) -> Option<&'static Kind> {
    FAMILIES.iter().flat_map(|family| family.kinds).find(|known| same_key(known.kind, kind) && known.group == group)
}
