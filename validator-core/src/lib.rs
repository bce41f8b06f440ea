//! Judges Kubernetes manifests as a cluster would, with no cluster and no I/O.
//!
//! ```
//! use validator_core::{Options, Role, Safety, Verdict, Workspace};
//!
//! let text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: flags}\ndata: {verbose: yes}\n";
//! let mut workspace = Workspace::new(Options::default());
//! workspace.set_file("flags.yaml", text.into(), Role::Manifest);
//! workspace.check();
//!
//! let report = workspace.report("flags.yaml").unwrap();
//! assert_eq!(report.verdict(), Verdict::Refused);
//! assert_eq!(report.findings[0].path, "data.verbose");
//!
//! workspace.apply_fixes(Safety::Safe);
//! assert!(workspace.text("flags.yaml").unwrap().contains(r#"{verbose: "yes"}"#));
//! ```

#![warn(missing_docs)]

mod api;
mod assist;
mod check;
mod findings;
mod formats;
mod limits;
mod rules;
mod schema;
mod tree;
mod workspace;
mod yaml;

pub use api::*;
pub use findings::Rule;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use schema::lend_descriptions;
pub use workspace::{Contents, ExportError, Job, Workspace};
pub use yaml::{Encoding, EncodingError};

/// Every rule, family by family.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let families = rules::FAMILIES.iter().map(|family| family.rules);
    [yaml::RULES, check::RULES, schema::RULES]
        .into_iter()
        .chain(families)
        .chain([workspace::RULES])
        .flatten()
        .flat_map(|rules| rules.iter().copied())
}

/// Reads every document into a tree and does nothing with it. Gives the number of those that hold something.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub fn scan(text: &str) -> usize {
    let mut arena = tree::Arena::new();
    let holds_something = |piece: &yaml::Piece| {
        arena.reset();
        let source = tree::Source { id: Default::default(), text: &text[piece.range.clone()] };
        yaml::read(&source, piece.json, &arena, &mut Default::default()).root.is_some()
    };
    yaml::split(text).into_iter().filter(holds_something).count()
}
