//! Kinds that set limits on pods and on how they are scheduled, run and evicted.

mod priority_class;

use crate::check::Family;

pub(super) const FAMILY: Family = Family::new(&[priority_class::KIND], &[priority_class::RULES]);
