//! The messages between the page and its worker.
//!
//! The page posts [`Request`]s. The worker takes them in order, and replies to each question with `[id, answer]`.
//! Answers are bounded in size, so that no amount of text can stall the page.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use validator_core::{
    Chain, Completion, Edit, ExportFormat, Finding, Fix, Hover, Location, Options, Position, Range, Related, Role,
    Safety, Severity, Verdict,
};
use wasm_bindgen::JsValue;

/// The largest file that the editor takes.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The rows of the Problems list that are shown at once.
pub const PROBLEMS_PER_PAGE: usize = 100;

/// Plain JavaScript data, in the shape that JSON would have.
pub fn to_js(value: &impl Serialize) -> JsValue {
    // Only a number beyond 2^53 fails, and no answer is better than a wrong one.
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Change(Change),
    Ask(u32, AnyQuestion),
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    Options(Options),
    Set { file: String, text: String, role: Role },
    Edit { file: String, edits: Vec<Edit> },
    Remove { file: String },
}

/// Ties a question to the type of its answer.
pub trait Question: Into<AnyQuestion> {
    type Answer: Serialize + DeserializeOwned;
}

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $answer:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyQuestion { $($name($name)),* }
        $(
            $(#[$doc])*
            #[derive(Clone, PartialEq, Serialize, Deserialize)]
            pub struct $name { $(pub $field: $type),* }

            impl Question for $name { type Answer = $answer; }

            impl From<$name> for AnyQuestion {
                fn from(question: $name) -> Self { Self::$name(question) }
            }
        )*
    };
}

questions! {
    /// Answered once the worker has loaded.
    Ping {} -> bool;
    /// If there are too many, those nearest to the line.
    Markers { file: String, line: u32 } -> MarkerSet;
    /// Every file's verdict, and one page of this file's problems.
    Survey { file: String, page: usize } -> Overview;
    FixesAt { file: String, range: Range } -> Vec<Fix>;
    FixAll { file: String, safety: Safety } -> Vec<Edit>;
    CompletionsAt { file: String, position: Position } -> Vec<Completion>;
    HoverAt { file: String, position: Position } -> Option<Hover>;
    DefinitionAt { file: String, position: Position } -> Option<Location>;
    PathAt { file: String, position: Position } -> Option<String>;
    /// The symbols around the position, unfolded along the way to it.
    OutlineAt { file: String, position: Position } -> Vec<OutlineRow>;
    /// With the lines of one link: the given one, or else the one that matters most.
    ChainAt { file: String, position: Position, link: Option<usize>, max_lines: usize } -> Option<ChainView>;
    /// The text, or the reason why there is none.
    Export { files: Vec<String>, format: ExportFormat, without_server_fields: bool } -> Result<String, String>;
    CountErrors { files: Vec<String> } -> usize;
    HoldsSecret { files: Vec<String> } -> bool;
    ListRules {} -> Vec<RuleEntry>;
}

#[derive(Serialize, Deserialize)]
pub struct MarkerSet {
    pub markers: Vec<Marker>,
    /// Findings far from the line were left out.
    pub partial: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Marker {
    pub range: Range,
    pub severity: Severity,
    pub rule: String,
    /// Its hover, as plain text.
    pub text: String,
    pub related: Vec<Related>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub files: Vec<Summary>,
    pub problems: Vec<Problem>,
    /// The page that `problems` is, which is the last one if fewer are left than were asked for.
    pub page: usize,
    /// The findings of the whole file that have a safe fix.
    pub safe_fixes: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub file: String,
    pub verdict: Verdict,
    pub documents: usize,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub finding: Finding,
    /// One for each of the finding's fixes.
    pub previews: Vec<Vec<PreviewLine>>,
}

/// A line of the difference that a fix makes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum PreviewLine {
    Removed(String),
    Added(String),
    /// The rest is left out.
    More,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OutlineRow {
    pub depth: usize,
    pub name: String,
    pub detail: String,
    pub selection: Range,
    /// `None` if nothing is inside it.
    pub unfolded: Option<bool>,
    pub holds_caret: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ChainView {
    /// Only the shown link has lines.
    pub chain: Chain,
    pub shown: usize,
    pub omitted_lines: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleEntry {
    pub id: String,
    pub severity: Severity,
    pub summary: String,
    /// It starts with the summary, but for line breaks.
    pub explanation: String,
    pub example: Option<String>,
    pub upstream: String,
}
