//! Judges Kubernetes manifests as a cluster would, with no cluster and no I/O.

#![warn(missing_docs)]

mod api;
mod findings;
mod formats;
mod limits;
mod tree;
mod yaml;

pub use api::*;
pub use findings::Rule;
