//! The shape that each kind must have, and the walks that hold an object against it.

mod catalog;
pub(crate) mod cel;
mod compile;
mod decode;
mod defaults;
mod docs;
mod mismatch;
mod model;
mod pattern;
mod string_formats;
mod unknown_field;
mod validate;

pub(crate) use catalog::{Listed, kinds, listed, named};
pub(crate) use compile::{Compiler, names_both_types, split_field_path};
pub(crate) use decode::decode;
pub(crate) use docs::doc;
#[cfg(target_arch = "wasm32")]
pub use docs::lend_descriptions;
pub(crate) use mismatch::{UNKNOWN_VALUE, report_unknown_value};
pub(crate) use model::*;
pub(crate) use validate::{UNCHECKED, validate, validate_go_types, validate_value};

use crate::findings::Rule;

pub(crate) const RULES: &[&[&Rule]] = &[
    mismatch::RULES,
    unknown_field::RULES,
    validate::RULES,
    validate::limits::RULES,
    validate::branches::RULES,
    validate::validations::RULES,
];
