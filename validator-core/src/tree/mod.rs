//! The values of a manifest, each of which remembers where it was typed.
//!
//! Trees are immutable and live in an arena, so a generated object shares its owner's subtrees
//! instead of copying them. Read a tree with a [`Cursor`]; derive a new one with a [`Draft`].

mod cursor;
mod draft;
mod node;
mod place;

pub(crate) use bumpalo::Bump as Arena;
pub(crate) use cursor::Cursor;
pub(crate) use draft::{Draft, draft};
pub(crate) use node::{Entry, KnownFields, Map, Node, Value, same_key};
pub(crate) use place::{DocumentId, Form, Place, Source, Span, Step, Supplier};
