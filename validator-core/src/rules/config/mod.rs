//! ConfigMaps, Secrets, ServiceAccounts and Namespaces, and the kinds that need only a rule for their name.

mod config_map;
mod data;
mod namespace;
mod other_kinds;
mod secret;

pub(super) use other_kinds::name_optional;

use crate::check::Family;

pub(super) const FAMILY: Family = Family::new(
    &[config_map::KIND, secret::KIND, namespace::KIND, namespace::SERVICE_ACCOUNT],
    &[data::RULES, secret::RULES, namespace::RULES],
);
pub(super) const OTHER_KINDS: Family = Family::new(other_kinds::KINDS, &[other_kinds::RULES]);
