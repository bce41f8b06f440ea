//! HorizontalPodAutoscaler, in both of its versions.

mod autoscaler;
mod metrics;

use crate::check::Family;

pub(super) const FAMILY: Family = Family::new(&[autoscaler::KIND], &[autoscaler::RULES, metrics::RULES]);
