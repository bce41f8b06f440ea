//! The bounds on input and work. `docs/limits.md` states them for users.

/// The most bytes in one file, unless [`crate::Options::max_file_bytes`] is lower.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
/// The deepest nesting of mappings and lists.
pub(crate) const MAX_DEPTH: usize = 256;
/// The most values in one document, once its aliases are written out.
pub(crate) const MAX_VALUES: usize = 2_000_000;
/// The most findings listed for one file.
pub(crate) const MAX_FINDINGS: usize = 10_000;
