//! Help with writing: completion, hover, outline and go to definition. All of it works on half-typed text.

mod completion;
mod describe;
mod hover;
mod names;
mod outline;
mod spot;

pub(crate) use completion::{Suggestion, complete};
pub(crate) use describe::explain_field;
pub(crate) use hover::hover;
pub(crate) use names::definition;
pub(crate) use outline::outline;
pub(crate) use spot::Spot;

use crate::check::Surroundings;
use crate::schema::Definition;
use crate::tree::Node;

/// What the editor knows beyond the document under the caret.
pub(crate) trait Neighbours: Surroundings {
    fn minor(&self) -> u8;
    /// The bundle's objects of these kinds, as they were typed.
    fn objects_of_kinds(&self, kinds: &[&str]) -> Vec<Node<'_>>;
    fn definitions(&self) -> Vec<&Definition>;
}
