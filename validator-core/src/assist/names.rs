//! Fields that name something defined nearby, and where those things are.

use super::{Neighbours, Spot};
use crate::rules::trainer::shipped_runtime;
use crate::tree::{Cursor, Place};

/// Where the names that a field may hold are defined.
#[derive(Clone, Copy)]
enum Among {
    /// The items of these lists in the same object, or in the runtime of a TrainJob.
    Items(&'static [&'static str]),
    /// The container ports of the bundle's workloads.
    WorkloadPorts,
    /// The bundle's objects of these kinds.
    Objects(&'static [&'static str]),
    /// The entries of the given lists or maps, in the object of this kind that a field nearby names.
    PartsOf(&'static str, &'static [&'static str]),
}

const VOLUMES: Among = Among::Items(&["volumes", "volumeClaimTemplates", "templates"]);
const CONTAINERS: Among = Among::Items(&["containers", "initContainers"]);
const RUNTIMES: &[&str] = &["ClusterTrainingRuntime", "TrainingRuntime"];
const WORKLOADS: &[&str] =
    &["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Pod", "Job"];

/// The ends of the fields' paths, what they name, and where that is defined.
const REFERENCES: &[(&[&str], &str, Among)] = &[
    (&["volumeMounts.name", "volumeDevices.name"], "volume", VOLUMES),
    (&["httpGet.port", "tcpSocket.port"], "port", Among::Items(&["ports"])),
    (&["claims.name"], "resource claim", Among::Items(&["resourceClaims"])),
    (
        &["container", "containerName", "containerNames", "containers.name", "initContainers.name"],
        "container",
        CONTAINERS,
    ),
    (
        &["dependsOn.name", "targetReplicatedJobs", "replicatedJob", "jobName", "replicatedJobs.name"],
        "job",
        Among::Items(&["replicatedJobs"]),
    ),
    (&["targetPort"], "container port", Among::WorkloadPorts),
    (&["runtimeRef.name"], "runtime", Among::Objects(RUNTIMES)),
    (&["configMapRef.name", "configMapKeyRef.name", "configMap.name"], "ConfigMap", Among::Objects(&["ConfigMap"])),
    (
        &["secretRef.name", "secretKeyRef.name", "secret.name", "secretName", "imagePullSecrets.name"],
        "Secret",
        Among::Objects(&["Secret"]),
    ),
    (&["configMapKeyRef.key", "configMap.items.key"], "key", Among::PartsOf("ConfigMap", &["data", "binaryData"])),
    (&["secretKeyRef.key", "secret.items.key"], "key", Among::PartsOf("Secret", &["data", "stringData"])),
    (&["service.port.name"], "port", Among::PartsOf("Service", &["ports"])),
    (&["service.name", "serviceName"], "Service", Among::Objects(&["Service"])),
    (&["claimName"], "claim", Among::Objects(&["PersistentVolumeClaim"])),
    (&["serviceAccountName"], "ServiceAccount", Among::Objects(&["ServiceAccount"])),
    (&["roleRef.name"], "role", Among::Objects(&["Role", "ClusterRole"])),
    (&["scaleTargetRef.name"], "workload", Among::Objects(WORKLOADS)),
    (&["fleetName"], "Fleet", Among::Objects(&["Fleet"])),
    (&["coordinator.ref.name"], "coordinator", Among::Objects(&["LMCacheCoordinator"])),
];

/// A name, and the field that defines it.
pub(super) struct Defined<'a> {
    pub name: &'a str,
    pub what: &'static str,
    pub field: Cursor<'a>,
    /// The name is the field's key.
    is_key: bool,
}

/// Where the name under the caret is defined, and whether by a key.
pub(crate) fn definition<'a>(spot: &Spot<'a>, neighbours: &'a dyn Neighbours) -> Option<(&'a Place<'a>, bool)> {
    let name = spot.field().str()?;
    let found = names_for(spot, neighbours).into_iter().find(|defined| defined.name == name)?;
    Some((found.field.place(), found.is_key))
}

/// What the field could name, the nearest first.
pub(super) fn names_for<'a>(spot: &Spot<'a>, neighbours: &'a dyn Neighbours) -> Vec<Defined<'a>> {
    let Some(&(_, what, among)) = REFERENCES.iter().find(|(ends, ..)| ends.iter().any(|end| spot.ends_with(end)))
    else {
        return Vec::new();
    };
    let objects = |kinds: &[&str]| {
        neighbours
            .objects_of_kinds(kinds)
            .into_iter()
            .map(|node| Cursor::new(spot.object().arena(), node))
            .collect::<Vec<_>>()
    };
    let named =
        |kinds: &[&str], name: Cursor<'a>| objects(kinds).into_iter().find(|object| name_of(*object).equals(name));
    let mut holders = Vec::new();
    match among {
        Among::Items(lists) => {
            // An item's own name refers to nothing beside it; in a patch it refers to the runtime's.
            if !lists.iter().any(|list| spot.ends_with(&format!("{list}.name"))) {
                let own = spot.trail.iter().rev().flat_map(|outer| lists.iter().map(|list| outer.entry(list)));
                holders.extend(own.filter(|list| list.is_list()));
                if holders.is_empty() && lists != ["ports"] {
                    collect(spot.object(), lists, &mut holders);
                }
            }
            let name = spot.object().entry("spec").entry("runtimeRef").entry("name");
            if let Some(runtime) = named(RUNTIMES, name).or_else(|| shipped_runtime(name)) {
                collect(runtime, lists, &mut holders);
            }
        }
        Among::WorkloadPorts => {
            objects(WORKLOADS).into_iter().for_each(|workload| collect(workload, &["ports"], &mut holders))
        }
        Among::Objects(kinds) => {
            return objects(kinds).into_iter().filter_map(|object| defined(object, what)).collect();
        }
        Among::PartsOf(kind, parts) => {
            let outer = spot.trail.iter().rev().map(|outer| outer.entry("secretName").or(outer.entry("name")));
            let mut names = outer.filter(|name| name.exists() && !std::ptr::eq(name.place(), spot.field().place()));
            names
                .next()
                .and_then(|name| named(&[kind], name))
                .into_iter()
                .for_each(|object| collect(object, parts, &mut holders));
        }
    }
    let in_holder = |holder: Cursor<'a>| {
        let keys = holder.entries().map(move |(name, field)| Defined { name, what, field, is_key: true });
        holder.items().filter_map(move |item| defined(item, what)).chain(keys)
    };
    holders.into_iter().flat_map(in_holder).collect()
}

fn name_of(item: Cursor<'_>) -> Cursor<'_> {
    item.entry("metadata").entry("name").or(item.entry("name"))
}

fn defined<'a>(item: Cursor<'a>, what: &'static str) -> Option<Defined<'a>> {
    let field = name_of(item);
    Some(Defined { name: field.str()?, what, field, is_key: false })
}

/// Finds the fields with one of these keys, at any depth.
fn collect<'a>(value: Cursor<'a>, keys: &[&str], found: &mut Vec<Cursor<'a>>) {
    for (key, child) in value.items().map(|item| ("", item)).chain(value.entries()) {
        if keys.contains(&key) { found.push(child) } else { collect(child, keys, found) }
    }
}
