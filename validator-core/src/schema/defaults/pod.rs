//! Defaults of pods and their parts.

use super::Filler;

pub(super) const FILLERS: &[(&str, Filler)] = &[];
