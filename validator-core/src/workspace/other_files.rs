//! Telling the other YAML of a repository from manifests, broken ones included.

use super::Workspace;
use super::file::File;
use crate::api::Finding;
use crate::check::{NOT_AN_OBJECT, group_of};
use crate::findings::Findings;
use crate::formats::text::nearest;
use crate::schema;
use crate::tree::{Arena, Cursor};
use crate::yaml;

/// A kind of file that is no manifest.
#[derive(Clone, Copy)]
pub(super) struct Other {
    pub what: &'static str,
    /// What to check instead. Without it, the ordinary findings say enough.
    pub advice: Option<&'static str>,
}

const HELM_WORDS: [&str; 7] = [".Values", ".Release", ".Chart", ".Capabilities", ".Files", "include \"", "toYaml"];

const RENDER_CHART: Option<&str> = Some("Check what the chart renders: `helm template . | specwright check -`.");
const NOT_FOR_CLUSTERS: Option<&str> = Some("It is not applied to a cluster, so leave it out.");

const TEMPLATE: Other = Other { what: "an unrendered template", advice: None };
const UNKNOWN: Other = Other { what: "YAML of another kind", advice: None };
const VALUES: Other = Other { what: "a Helm values file", advice: RENDER_CHART };
const CHART: Other = Other { what: "a Helm chart's description", advice: RENDER_CHART };
const KUSTOMIZATION: Other =
    Other { what: "a kustomization", advice: Some("Check what it builds: `kustomize build . | specwright check -`.") };
const WORKFLOW: Other = Other { what: "a CI workflow", advice: NOT_FOR_CLUSTERS };
const COMPOSE: Other = Other { what: "a Compose file", advice: NOT_FOR_CLUSTERS };
const TOOL_SETTINGS: Other = Other { what: "a tool's configuration", advice: NOT_FOR_CLUSTERS };

/// Kinds that are written like objects, but that a program reads from disk.
fn local_kind(group: &str, kind: &str) -> Option<Other> {
    match (group, kind) {
        ("kustomize.config.k8s.io", _) | ("", "Kustomization") => Some(KUSTOMIZATION),
        ("skaffold" | "kind.x-k8s.io" | "kubeadm.k8s.io" | "audit.k8s.io" | "eksctl.io" | "k3d.io", _)
        | ("", "Config") => Some(TOOL_SETTINGS),
        _ => group.ends_with(".config.k8s.io").then_some(TOOL_SETTINGS),
    }
}

pub(super) fn recognise(file: &File, findings: &[Finding]) -> Option<Other> {
    // Alert rules and the like have Go's actions too, so it takes one of Helm's own words to pass a file over.
    let is_helms = || file.text.parts().any(|part| HELM_WORDS.iter().any(|word| part.contains(word)));
    if findings.is_empty() || (findings.iter().any(|finding| finding.rule == "yaml/helm-template") && is_helms()) {
        return findings.first().map(|_| TEMPLATE);
    }
    // Nearly always one object settles it, with no need to read anything again.
    let identities = file.slots.iter().flat_map(|slot| &slot.outcome).flat_map(|outcome| &outcome.objects);
    let mut identities = identities.map(|object| object.identity.parts());
    if identities
        .any(|[group, kind, _, name]| !kind.is_empty() && !name.is_empty() && local_kind(group, kind).is_none())
    {
        return None;
    }
    let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let is_pod_spec = !findings.iter().any(|finding| finding.rule == NOT_AN_OBJECT.id);
    let mut first = None;
    for slot in &file.slots {
        let (arena, source) = (Arena::new(), file.source(slot));
        let document = yaml::read(&source, slot.json, &arena, &mut Findings::default());
        let other = match document.root.map(|root| Cursor::new(&arena, root)) {
            _ if document.broken => Some(UNKNOWN).filter(|_| !mentions_object(source.text))?,
            Some(root) => classify(root, &name, is_pod_spec)?,
            None => continue,
        };
        first.get_or_insert(other);
    }
    first
}

/// `is_pod_spec` says that the checker took the documents without a kind for Juju's.
fn classify(root: Cursor<'_>, file_name: &str, is_pod_spec: bool) -> Option<Other> {
    let (api_version, kind) = (root.entry("apiVersion").text(), root.entry("kind").text());
    let has = |key| root.entries().any(|(written, _)| written.eq_ignore_ascii_case(key));
    let stem = file_name.split('.').next().unwrap_or_default();
    match stem {
        _ if let Some(other) = local_kind(group_of(api_version), kind) => Some(other),
        _ if api_version == "builtin" => Some(TOOL_SETTINGS),
        _ if kind.is_empty() && has("apiVersion") && has("name") && has("version") && !has("metadata") => Some(CHART),
        "kustomization" if kind.is_empty() => Some(KUSTOMIZATION),
        _ if file_name.contains("values") && root.is_map() && !has("apiVersion") && !has("metadata") => Some(VALUES),
        _ if std::iter::once(root).chain(root.items()).any(resembles_object) => None,
        _ if has("jobs") || has("stages") => Some(WORKFLOW),
        _ if root.entry("services").is_map() => Some(COMPOSE),
        _ => Some(UNKNOWN).filter(|_| !is_pod_spec),
    }
}

fn resembles_object(mapping: Cursor<'_>) -> bool {
    let has = |key| nearest(key, mapping.entries().map(|(written, _)| written)).is_some();
    let parts = [has("apiVersion"), has("kind"), mapping.entry("metadata").is_map(), has("spec") || has("data")];
    let names_type = mapping.entry("apiVersion").text().contains('v')
        || schema::listed(mapping.entry("kind").text()).next().is_some();
    names_type || parts.into_iter().filter(|&present| present).count() >= 2
}

/// In text that cannot be read, any sign of an object counts.
fn mentions_object(text: &str) -> bool {
    text.contains("apiVersion") || (text.contains("kind") && text.contains("metadata")) || text.contains("containers:")
}

impl Workspace {
    /// The files that a kustomization names as patches, relative to it. They look like manifests but are only parts.
    pub fn patches_named_by(&self, name: &str) -> Vec<String> {
        let Some((_, file)) = self.file(name).filter(|(_, file)| file.text.whole().contains("patches")) else {
            return Vec::new();
        };
        let (arena, mut paths) = (Arena::new(), Vec::new());
        for slot in &file.slots {
            let root = yaml::read(arena.alloc(file.source(slot)), slot.json, &arena, &mut Findings::default()).root;
            let lists = root
                .into_iter()
                .flat_map(|root| ["patches", "patchesStrategicMerge"].map(|key| Cursor::new(&arena, root).entry(key)));
            paths.extend(
                lists
                    .flat_map(Cursor::items)
                    .filter_map(|patch| patch.entry("path").or(patch).str())
                    .map(str::to_owned),
            );
        }
        paths
    }
}
