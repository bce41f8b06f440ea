use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What to judge by. Start from the default and change fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The version of the API server.
    pub kubernetes_version: KubernetesVersion,
    /// The Pod Security level of a namespace that the bundle says nothing about.
    pub pod_security: Option<PodSecurity>,
    /// Extra rules for bundles with a known purpose.
    pub profiles: Vec<Profile>,
    /// Ids of rules not to report.
    pub ignored_rules: Vec<String>,
    /// Each file is a bundle of its own. References and stored objects still serve every file.
    pub isolate: bool,
    /// A bundle without any object is an error, as it is to kubectl.
    pub require_objects: bool,
    /// The unit of every column, given or returned.
    pub columns: Columns,
    /// A larger file is refused unread. It cannot be raised above its default.
    pub max_file_bytes: usize,
}

impl Options {
    pub(crate) fn ignores(&self, rule: &str) -> bool {
        self.ignored_rules.iter().any(|ignored| ignored == rule)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            kubernetes_version: KubernetesVersion::default(),
            pod_security: None,
            profiles: Vec::new(),
            ignored_rules: Vec::new(),
            isolate: false,
            require_objects: false,
            columns: Columns::Characters,
            max_file_bytes: crate::limits::MAX_FILE_BYTES,
        }
    }
}

/// What a file is in the workspace for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// It is to be applied, and is part of the bundle.
    Manifest,
    /// It only lends its CRDs, runtimes and namespace policies to the manifests.
    Reference,
    /// It holds objects as the cluster stores them. A manifest of the same object is judged as an update.
    Stored,
}

/// The unit in which columns are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Columns {
    /// Unicode scalar values.
    Characters,
    /// UTF-16 code units, as in browsers and the Language Server Protocol.
    Utf16,
}

/// The syntax of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExportFormat {
    /// The text as typed.
    Yaml,
    /// One object, or a `List` of several.
    Json,
}

/// A Pod Security Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PodSecurity {
    /// Forbids known ways to gain privileges.
    Baseline,
    /// Also demands hardening.
    Restricted,
}

impl FromStr for PodSecurity {
    type Err = UnknownValue;

    fn from_str(text: &str) -> Result<Self, UnknownValue> {
        match text {
            "baseline" => Ok(Self::Baseline),
            "restricted" => Ok(Self::Restricted),
            _ => Err(UnknownValue("the levels are baseline and restricted".into())),
        }
    }
}

/// A set of rules for bundles with a known purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Profile {
    /// The bundle installs Kubeflow Trainer on a cluster whose nodes are all tainted.
    TrainerInstall,
}

impl FromStr for Profile {
    type Err = UnknownValue;

    fn from_str(text: &str) -> Result<Self, UnknownValue> {
        match text {
            "trainer-install" => Ok(Self::TrainerInstall),
            _ => Err(UnknownValue("the only profile is trainer-install".into())),
        }
    }
}

/// A supported minor release of Kubernetes. It reads and prints as `1.34`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct KubernetesVersion(u8);

impl KubernetesVersion {
    const OLDEST: Self = Self(31);
    const NEWEST: Self = Self(37);

    /// Every supported version, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Self)
    }

    pub(crate) fn minor(self) -> u8 {
        self.0
    }
}

impl Default for KubernetesVersion {
    fn default() -> Self {
        Self(34)
    }
}

impl fmt::Display for KubernetesVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}

/// Also takes a leading `v` and a patch number, as `kubectl version` prints them.
impl FromStr for KubernetesVersion {
    type Err = UnknownValue;

    fn from_str(text: &str) -> Result<Self, UnknownValue> {
        let release = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.");
        let minor = release.and_then(|rest| rest.split('.').next()?.parse().ok());
        Self::all()
            .find(|version| Some(version.0) == minor)
            .ok_or_else(|| UnknownValue(format!("the supported versions are {} to {}", Self::OLDEST, Self::NEWEST)))
    }
}

impl TryFrom<String> for KubernetesVersion {
    type Error = UnknownValue;

    fn try_from(text: String) -> Result<Self, UnknownValue> {
        text.parse()
    }
}

impl From<KubernetesVersion> for String {
    fn from(version: KubernetesVersion) -> Self {
        version.to_string()
    }
}

/// An option's value was not recognised. The message says which ones are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownValue(pub(crate) String);

impl fmt::Display for UnknownValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UnknownValue {}
