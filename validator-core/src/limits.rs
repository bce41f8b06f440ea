//! The bounds on input and work. `docs/limits.md` states them for users.

/// The most bytes in one file, unless [`crate::Options::max_file_bytes`] is lower.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
/// The most documents in one file, empty ones included.
pub(crate) const MAX_DOCUMENTS: usize = 1_000_000;
/// The deepest nesting of mappings and lists.
pub(crate) const MAX_DEPTH: usize = 256;
/// The most values in one document, once its aliases are written out.
pub(crate) const MAX_VALUES: usize = 2_000_000;
/// The most findings listed for one file.
pub(crate) const MAX_FINDINGS: usize = 10_000;
/// The most bytes in one CEL expression.
pub(crate) const MAX_CEL_BYTES: usize = 100_000;
/// The deepest nesting of operators and calls in a CEL expression. A bracket counts twice.
pub(crate) const MAX_CEL_DEPTH: usize = 128;
/// The most steps that one CEL rule may take on one value.
pub(crate) const MAX_CEL_STEPS_IN_RULE: usize = 1_000_000;
/// The most steps that all CEL rules may take on one object.
pub(crate) const MAX_CEL_STEPS_IN_OBJECT: usize = 10_000_000;
/// The largest product of a pattern's size and the bytes of the text that it is matched against.
pub(crate) const MAX_PATTERN_WORK: usize = 50_000_000;
/// The most values in one default of a CRD, once the defaults inside it are filled in.
pub(crate) const MAX_DEFAULT_VALUES: usize = 100_000;
