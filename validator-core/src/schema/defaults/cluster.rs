//! Defaults of networking, storage, access and policy kinds.

use super::Filler;

pub(super) const FILLERS: &[(&str, Filler)] = &[];
