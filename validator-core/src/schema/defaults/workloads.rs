//! Defaults of workloads and autoscalers.

use super::Filler;

pub(super) const FILLERS: &[(&str, Filler)] = &[];
