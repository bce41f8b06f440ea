//! The shape that each kind must have, and the walks that hold an object against it.

mod catalog;
mod decode;
mod defaults;
mod mismatch;
mod model;
mod unknown_field;
mod validate;

pub(crate) use catalog::{Listed, doc, kinds, listed, named};
pub(crate) use decode::decode;
pub(crate) use mismatch::report_unknown_value;
pub(crate) use model::*;
pub(crate) use validate::validate;

use crate::findings::Rule;

pub(crate) const RULES: &[&[&Rule]] = &[mismatch::RULES, unknown_field::RULES, validate::RULES];
