//! Roles and their bindings.

mod binding;
mod role;

use crate::check::{Family, Kind};
use crate::formats::names::PATH_SEGMENT;

const GROUP: &str = "rbac.authorization.k8s.io";

pub(super) const FAMILY: Family = Family::new(
    &[
        kind("Role").check(role::role),
        kind("ClusterRole").check(role::cluster_role),
        kind("RoleBinding").check(binding::check).update(binding::update),
        kind("ClusterRoleBinding").check(binding::check).update(binding::update),
    ],
    &[role::RULES, binding::RULES],
);

const fn kind(name: &'static str) -> Kind {
    Kind::new(GROUP, name).named(PATH_SEGMENT)
}
