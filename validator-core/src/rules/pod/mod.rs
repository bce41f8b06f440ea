use crate::check::Family;

pub(super) const FAMILY: Family = Family::new(&[], &[]);
