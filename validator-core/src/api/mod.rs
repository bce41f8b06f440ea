//! The plain data that hosts send and receive. All of it serialises, so it can cross to a worker.

mod assist;
mod chain;
mod finding;
mod options;
mod position;

pub use assist::{Completion, CompletionKind, Hover, Symbol};
pub use chain::{Chain, Demand, Line, Link, Origin};
pub use finding::{Edit, FileReport, Finding, Fix, Related, Safety, Severity, Stage, Verdict};
pub use options::{Columns, ExportFormat, KubernetesVersion, Options, PodSecurity, Profile, Role, UnknownValue};
pub use position::{Location, Position, Range};
