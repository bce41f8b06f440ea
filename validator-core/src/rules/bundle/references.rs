//! A reference to an object that is present but lacks what is asked of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Facts, containers, pods, stored};
use super::selectors::title;
use super::{Bundle, Suspicion, Wording};
use crate::check::Checked;
use crate::findings::{Findings, Fix, rules};
use crate::formats::text::{listed, nearest, quoted};
use crate::tree::{Cursor, Draft};

rules! {
    upstream: "kubernetes: pkg/kubelet/kubelet_pods.go, pkg/controller/podautoscaler/horizontal.go";
    /// A key that a pod takes from a ConfigMap or Secret of the bundle is in it, unless the reference is `optional`.
    /// The kubelet does not start the pod without it. An object with no keys at all is taken to be filled in by a controller.
    MISSING_KEY = "bundle/missing-key", Warning, Runtime;
    /// An Ingress's backend names a port that its Service has.
    /// That is the Service's `port`, not its `targetPort`.
    INGRESS_PORT = "bundle/ingress-port", Warning, Runtime;
    /// An autoscaler names its target's kind correctly.
    /// The bundle has a workload of that name, but of another kind.
    AUTOSCALER_TARGET = "bundle/autoscaler-target", Warning, Runtime;
}

const SCALABLE: [(&str, &str); 4] =
    [("apps", "Deployment"), ("apps", "StatefulSet"), ("apps", "ReplicaSet"), ("", "ReplicationController")];
/// AWS's load balancer controller takes this for a port's name and routes by an annotation instead.
const ROUTED_BY_ANNOTATION: &str = "use-annotation";

pub(super) fn suspect(bundle: &Bundle<'_>, found: &mut Vec<Suspicion>) {
    // What each referenced object offers: its keys, or its ports' names and numbers.
    let mut offers: FxHashMap<usize, FxHashSet<&str>> = FxHashMap::default();
    for (subject, member) in bundle.applied() {
        let mut expect = |kind, name, wanted, detail, wording: Wording| {
            let Some((other, target)) = bundle.find("", kind, member.identity.namespace(), name) else { return };
            let offered = offers.entry(other).or_insert_with(|| match target.facts {
                Facts::Keys(keys) => keys.iter().collect(),
                Facts::Service(service) => service.ports.rows().flat_map(|[name, number, _]| [name, number]).collect(),
                _ => FxHashSet::default(),
            });
            if !offered.is_empty() && !offered.contains(wanted) && !["", ROUTED_BY_ANNOTATION].contains(&wanted) {
                found.push(Suspicion { subject, other, detail, wording });
            }
        };
        match member.facts {
            Facts::Workload(pods, _) => {
                let needed = pods.iter().flat_map(|pod| pod.needed_keys.rows()).enumerate().take(MOST_REFERENCES);
                needed.for_each(|(detail, [kind, name, key])| expect(kind, name, key, detail, missing_key));
            }
            Facts::Ingress(backends) => {
                let backends = backends.rows().enumerate().take(MOST_REFERENCES);
                backends.for_each(|(detail, [name, port])| expect("Service", name, port, detail, unknown_port));
            }
            Facts::Autoscaler(target) => {
                let Some([kind, name]) = target.rows().next() else { continue };
                let present: Vec<_> = SCALABLE
                    .iter()
                    .filter_map(|(group, kind)| bundle.find(group, kind, member.identity.namespace(), name))
                    .collect();
                // A kind of another project may well wrap a Deployment of its own name.
                let is_built_in = || nearest(kind, SCALABLE.map(|(_, kind)| kind)).is_some();
                if let Some(&(other, _)) = present
                    .first()
                    .filter(|_| present.iter().all(|(_, workload)| workload.identity.kind() != kind) && is_built_in())
                {
                    found.push(Suspicion { subject, other, detail: 0, wording: wrong_kind });
                }
            }
            _ => {}
        }
    }
}

/// Wording a report walks the object's references again, so their number is bounded.
const MOST_REFERENCES: usize = 1000;

pub(super) struct NeededKey<'a> {
    pub kind: &'static str,
    pub name: &'a str,
    pub key: Cursor<'a>,
}

/// The keys of ConfigMaps and Secrets without which a pod does not start.
pub(super) fn needed_keys(pod: Cursor<'_>) -> Vec<NeededKey<'_>> {
    let mut needed = Vec::new();
    let sources = containers(pod)
        .flat_map(|container| container.entry("env").items())
        .map(|variable| variable.entry("valueFrom"));
    let volumes = pod.entry("spec").entry("volumes").items();
    let projections = volumes
        .clone()
        .filter_map(|volume| volume.entry("projected").present())
        .flat_map(|projected| projected.entry("sources").items());
    for (field, source) in sources.chain(volumes).chain(projections).flat_map(Cursor::entries) {
        let kind = match field {
            "configMapKeyRef" | "configMap" => "ConfigMap",
            "secretKeyRef" | "secret" => "Secret",
            _ => continue,
        };
        let name = source.entry("name").or(source.entry("secretName")).text();
        let keys = std::iter::once(source)
            .chain(source.entry("items").items())
            .filter_map(|holder| holder.entry("key").present());
        needed.extend(keys.filter(|_| !source.entry("optional").is_true()).map(|key| NeededKey { kind, name, key }));
    }
    needed
}

/// None for a Secret that the cluster fills in.
pub(super) fn keys_of(object: Cursor<'_>) -> impl Iterator<Item = &str> {
    let is_complete = object.entry("type").text() != "kubernetes.io/service-account-token";
    let maps = ["data", "binaryData", "stringData"].into_iter().filter(move |_| is_complete);
    maps.flat_map(move |map| object.entry(map).entries()).map(|(key, _)| key)
}

/// The name and the port of each Service that an Ingress routes to.
pub(super) fn backends(ingress: Cursor<'_>) -> impl Iterator<Item = (Cursor<'_>, Cursor<'_>)> {
    let spec = ingress.entry("spec");
    let paths = spec.entry("rules").items().flat_map(|rule| rule.entry("http").entry("paths").items());
    let backends = paths.map(|path| path.entry("backend")).chain([spec.entry("defaultBackend")]);
    backends.filter_map(|backend| backend.entry("service").present()).map(|service| {
        let (number, name) = (service.entry("port").entry("number"), service.entry("port").entry("name"));
        (service.entry("name"), if number.is_set() { number } else { name })
    })
}

fn missing_key<'a>(findings: &mut Findings<'a>, workload: &Checked<'a>, holder: &Checked<'a>, reference: usize) {
    let Some(NeededKey { key, .. }) = pods(workload).flat_map(needed_keys).nth(reference) else { return };
    let keys: Vec<_> = keys_of(stored(holder)).take(MOST_REFERENCES).collect();
    let report = findings.report(MISSING_KEY, key, format!("{} has no key {}", title(holder), key.shown()));
    report.related(holder.written, "it is defined here");
    match nearest(key.text(), keys.iter().copied()) {
        Some(meant) => report
            .hint(format!("Did you mean {}?", quoted(meant)))
            .fix(Fix::needs_review(format!("Change to {}", quoted(meant))).set(key, meant)),
        None => report.hint(format!("It has {}. Add the key, or set `optional: true`.", listed(keys, "and"))),
    };
}

fn unknown_port<'a>(findings: &mut Findings<'a>, ingress: &Checked<'a>, service: &Checked<'a>, backend: usize) {
    let Some((_, port)) = backends(stored(ingress)).nth(backend) else { return };
    let (ports, field) =
        (stored(service).entry("spec").entry("ports"), if port.int().is_some() { "port" } else { "name" });
    let report = findings.report(INGRESS_PORT, port, format!("{} has no port {}", title(service), port.shown()));
    let numbers = ports.items().map(|offered| offered.entry("port").int_or_zero().to_string());
    report.related(ports, "its ports are here").hint(format!("It listens on {}.", listed(numbers, "and")));
    let meant = ports.items().find(|offered| ports.len() == 1 || offered.entry("targetPort").equals(port));
    let meant = meant.map(|offered| offered.entry(field)).filter(|meant| meant.is_set());
    report.fix(
        meant.map(|meant| Fix::needs_review(format!("Change to {}", meant.shown())).set(port, Draft::detached(meant))),
    );
}

fn wrong_kind<'a>(findings: &mut Findings<'a>, autoscaler: &Checked<'a>, workload: &Checked<'a>, _: usize) {
    let target = stored(autoscaler).entry("spec").entry("scaleTargetRef");
    let (kind, actual) = (target.entry("kind"), workload.written.entry("kind"));
    let mut fix = Fix::needs_review(format!("Change to {}", actual.shown())).set(kind, actual.text());
    let api_version = workload.written.entry("apiVersion");
    if !target.entry("apiVersion").equals(api_version) {
        fix = fix.set(target.entry("apiVersion"), api_version.text());
    }
    findings
        .report(
            AUTOSCALER_TARGET,
            kind,
            format!("the bundle has no {} of this name, but it has {}", kind.shown(), title(workload)),
        )
        .related(actual, "the workload is here")
        .fix(fix);
}
