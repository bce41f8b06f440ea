//! What every object has: a name, labels, annotations, owners and finalizers.

mod labels;
mod object;
mod selector;
mod update;

pub(crate) use labels::{label, labels, template_metadata};
pub(crate) use object::{
    controller_reference, effective_name, embedded_metadata, generated_name, name_in, object_metadata,
};
pub(crate) use selector::{label_selector, satisfies, selects};

use crate::check::Family;

pub(super) const FAMILY: Family = Family::new(&[], &[labels::RULES, object::RULES, selector::RULES, update::RULES]);
