use serde::{Deserialize, Serialize};

/// A place between two characters. Lines and columns start at 1; [`crate::Columns`] gives the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1. A leading byte order mark takes none.
    pub column: u32,
}

/// A stretch of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Range {
    /// Before the first character.
    pub start: Position,
    /// After the last character.
    pub end: Position,
}

/// A stretch of text in one of the workspace's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// The name that the file was set under.
    pub file: String,
    /// Where in that file.
    pub range: Range,
}
