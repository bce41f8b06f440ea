//! What every object has: a name, labels, annotations, owners and finalizers.

mod finalizers;
mod labels;
mod object;
mod other_kinds;
mod selector;
mod update;

pub(crate) use finalizers::finalizer_has_domain;
pub(crate) use labels::{class_in_annotation, label, labels, template_metadata};
pub(crate) use object::{
    STAND_IN_UID, controller_reference, effective_name, embedded_metadata, generated_name, name_in, name_optional,
    object_metadata,
};
pub(crate) use selector::{label_selector, satisfies, selects, values_suit_operator};

use crate::check::Family;

pub(super) const FAMILY: Family = Family::new(
    other_kinds::KINDS,
    &[labels::RULES, object::RULES, finalizers::RULES, selector::RULES, update::RULES, other_kinds::RULES],
);
