//! YAML and JSON as kubectl reads them.
//!
//! [`split`] cuts a file into documents and [`read`] turns one into a tree: `parser` builds the tree and lists
//! what it trips over, and `explain` words that for the author. [`write`] and [`edit`] go back to text.

pub(crate) mod edit;
mod encoding;
mod explain;
mod json;
mod lines;
mod parser;
mod scalar;
mod split;
#[cfg(test)]
mod tests;
pub(crate) mod write;

use std::cell::{Cell, OnceCell};

pub use encoding::{Encoding, EncodingError};
pub(crate) use scalar::plain_is_string;
pub(crate) use split::{Piece, clean_cut, is_plain_stream, split};

use crate::findings::{Findings, Rule};
use crate::tree::{Arena, Node, Source, Span};

pub(crate) const RULES: &[&[&Rule]] = &[explain::REFUSALS, explain::LOSSES];

/// One piece of a file, read.
pub(crate) struct Document<'a> {
    pub source: &'a Source<'a>,
    /// `None` for an empty or null document. For a broken one, whatever could be recovered.
    pub root: Option<Node<'a>>,
    /// kubectl refuses the text, and one error says why.
    pub broken: bool,
    /// In order, each from its `#` to the end of its line.
    pub comments: Vec<Span>,
    aliases: parser::Aliases<'a>,
    has_rare_breaks: bool,
    /// The author's indentation, found when a fix first needs it.
    indents: OnceCell<write::Indents>,
    /// How many fixes were proved by reading it again.
    proofs: Cell<u32>,
}

/// Reads one piece of a file, and reports what kubectl would refuse or silently lose.
pub(crate) fn read<'a>(
    source: &'a Source<'a>,
    json: bool,
    arena: &'a Arena,
    findings: &mut Findings<'a>,
) -> Document<'a> {
    let parsed = parser::parse(source, json, arena);
    let broken = explain::report(source, &parsed, arena, findings);
    Document {
        source,
        root: parsed.root,
        broken,
        comments: parsed.comments,
        aliases: parsed.aliases,
        has_rare_breaks: parsed.has_rare_breaks,
        indents: OnceCell::new(),
        proofs: Cell::new(0),
    }
}
