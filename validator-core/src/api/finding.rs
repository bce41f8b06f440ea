use serde::{Deserialize, Serialize};

use super::{Location, Range};

/// How sure the trouble is, gravest first. There will be no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A real server or controller refuses this.
    Error,
    /// Only a kubelet or the scheduler trips over this, or it depends on the cluster.
    Warning,
    /// Something could not be checked.
    Info,
}

impl Severity {
    /// The name used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

/// When the author would learn of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// kubectl, the API server or a webhook objects.
    Apply,
    /// An unknown field or a repeated key, which lenient clients drop.
    Ignored,
    /// The object is admitted; a controller or an object that it generates fails later.
    Runtime,
}

impl Stage {
    /// The name used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Apply => "apply",
            Self::Ignored => "ignored",
            Self::Runtime => "runtime",
        }
    }
}

/// Whether a fix may be applied unasked, safest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Safety {
    /// It cannot change what the author meant.
    Safe,
    /// It is a guess.
    NeedsReview,
}

/// A replacement of text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edit {
    /// What is replaced.
    pub range: Range,
    /// What takes its place.
    pub text: String,
}

/// A repair, within the file of its finding.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as a command.
    pub title: String,
    /// Whether it may be applied unasked.
    pub safety: Safety,
    /// In order and without overlap. Every range refers to the unchanged text, so
    /// [`crate::Workspace::edit_file`] takes the last first.
    pub edits: Vec<Edit>,
}

/// A second place that takes part in a fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Related {
    /// The part that it takes.
    pub message: String,
    /// Where it is.
    pub location: Location,
}

/// One fault, or one note of what went unchecked.
///
/// All of its text is plain, with code between backticks, and may hold the author's own words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Counts the file's non-empty documents from 0.
    pub document: usize,
    /// The document's kind and name, such as `Deployment web`, as far as they can be read.
    pub subject: String,
    /// How sure the trouble is.
    pub severity: Severity,
    /// When the author would learn of it.
    pub stage: Stage,
    /// The id of the [`crate::Rule`].
    pub rule: String,
    /// The field as the author wrote it, or the missing field.
    pub path: String,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub hint: Option<String>,
    /// The kind of the generated object that shows the fault, such as `Pod`.
    pub found_in: Option<String>,
    /// The offending key or value.
    pub range: Range,
    /// Other places that take part.
    pub related: Vec<Related>,
    /// Repairs, best first.
    pub fixes: Vec<Fix>,
}

impl Finding {
    /// The stage in a few plain words.
    pub fn outcome(&self) -> &'static str {
        match (self.severity, self.stage) {
            (Severity::Info, _) => "Not checked",
            (_, Stage::Ignored) => "Silently ignored",
            (Severity::Error, Stage::Apply) => "Refused at apply",
            (Severity::Error, Stage::Runtime) => "Admitted, but never runs",
            (Severity::Warning, Stage::Apply) => "Admitted with a warning",
            (Severity::Warning, Stage::Runtime) => "Admitted, but may not work",
        }
    }

    /// What the cluster would do about it, in a sentence.
    pub fn consequence(&self) -> String {
        match (self.severity, self.stage, &self.found_in) {
            (Severity::Info, ..) => "The cluster may still find a fault here.".into(),
            (Severity::Error, Stage::Ignored, _) => {
                "kubectl refuses this by default; Helm and other lenient clients drop it and go on.".into()
            }
            (Severity::Warning, Stage::Ignored, _) => "The cluster drops this and goes on.".into(),
            (Severity::Error, Stage::Apply, _) => "Applying this fails.".into(),
            (Severity::Error, Stage::Runtime, Some(kind)) => {
                format!("The cluster admits this object, then refuses the {kind} made from it, leaving only an event.")
            }
            (Severity::Error, Stage::Runtime, None) => {
                "The cluster admits this object, then its controller gives up on it.".into()
            }
            (Severity::Warning, Stage::Apply, _) => "The cluster admits this, but may warn or object.".into(),
            (Severity::Warning, Stage::Runtime, _) => {
                "The cluster admits this, but it is unlikely to work as meant.".into()
            }
        }
    }
}

/// What would become of a whole file, worst first. There will be no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Applying it fails.
    Refused,
    /// It is admitted, and something in it never runs.
    NeverRuns,
    /// No error was found, but something could not be checked.
    NotFullyChecked,
    /// No error was found.
    Ready,
    /// It holds no document.
    Empty,
}

/// The result of checking one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FileReport {
    /// The number of non-empty documents.
    pub documents: usize,
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// What the file is if it is no manifest, such as "a kustomization". A broken manifest is still one.
    pub other_file: Option<String>,
}

impl FileReport {
    /// What would become of the file.
    pub fn verdict(&self) -> Verdict {
        let verdicts = self.findings.iter().map(|finding| match (finding.severity, finding.stage) {
            (Severity::Error, Stage::Runtime) => Verdict::NeverRuns,
            (Severity::Error, _) => Verdict::Refused,
            (Severity::Info, _) => Verdict::NotFullyChecked,
            (Severity::Warning, _) => Verdict::Ready,
        });
        verdicts.fold(if self.documents == 0 { Verdict::Empty } else { Verdict::Ready }, Verdict::min)
    }

    /// The number of findings of one severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
