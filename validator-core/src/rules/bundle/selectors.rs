//! A Service and the pods that it is meant to select.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::facts::{Facts, PodFacts, ServiceFacts, containers, pods, stored};
use super::{Bundle, Member, Suspicion};
use crate::check::Checked;
use crate::findings::{Findings, Fix, rules};
use crate::formats::digest::digest;
use crate::formats::text::{listed, nearest, quoted, same_but_for_style};
use crate::tree::Cursor;

rules! {
    upstream: "kubernetes: pkg/controller/endpoint/endpoints_controller.go";
    /// A Service whose selector matches no workload of the bundle, yet nearly matches one, will have no endpoints.
    /// "Nearly" is a misspelt key or value, the same value under another key for an app's name, or a workload of the Service's own name with another value.
    SELECTOR_NEAR_MISS = "bundle/selector-near-miss", Warning, Runtime;
    /// A `targetPort` that is a name is the name of a port of the selected pods.
    /// Otherwise the Service has no endpoint for that port.
    TARGET_PORT = "bundle/target-port", Warning, Runtime;
}

/// Labels whose value a controller sets for each pod.
const PER_POD_LABELS: [&str; 7] = [
    "statefulset.kubernetes.io/pod-name",
    "apps.kubernetes.io/pod-index",
    "batch.kubernetes.io/job-completion-index",
    "batch.kubernetes.io/job-name",
    "job-name",
    "pod-template-hash",
    "controller-revision-hash",
];
const NAME_LABELS: [&str; 6] = ["app", "name", "run", "k8s-app", "application", "app.kubernetes.io/name"];
/// The most workloads that one Service is compared with, which keeps a large bundle linear.
const MOST_COMPARED: usize = 64;
/// Labels are searched one by one, so a selector or a pod with more than any real one has is passed over.
const MOST_LABELS: usize = 256;

struct Pod<'s> {
    owner: usize,
    member: &'s Member<'s>,
    /// Its position among its owner's pods.
    position: usize,
    facts: &'s PodFacts,
}

impl<'s> Pod<'s> {
    fn labels(&self) -> impl Iterator<Item = (&'s str, &'s str)> + use<'s> {
        self.facts.labels.rows().map(|[key, value]| (key, value)).take(MOST_LABELS)
    }

    fn label(&self, wanted: &str) -> Option<&'s str> {
        self.labels().find(|&(key, _)| key == wanted).map(|(_, value)| value)
    }
}

#[derive(Clone, Copy, Hash)]
enum Trait<'s> {
    Label(&'s str, &'s str),
    Key(&'s str),
    Value(&'s str),
    Name(&'s str),
}

/// The bundle's pods, by namespace and by each trait that a Service asks for.
struct Pods<'s> {
    all: Vec<Pod<'s>>,
    by_label: TraitIndex,
    /// The other traits matter only to a Service that selects nothing.
    by_likeness: OnceCell<TraitIndex>,
}

/// A digest of namespace and trait, with a pod's position; sorted. A map of lists would take several times the memory.
type TraitIndex = Vec<(u64, usize)>;

fn index<'s, T: Iterator<Item = Trait<'s>>>(pods: &[Pod<'s>], traits: impl Fn(&Pod<'s>) -> T) -> TraitIndex {
    let mut index = Vec::new();
    for (position, pod) in pods.iter().enumerate() {
        index.extend(traits(pod).map(|found| (digest((pod.member.identity.namespace(), found)), position)));
    }
    index.sort_unstable();
    index
}

impl<'s> Pods<'s> {
    fn of(bundle: &Bundle<'s>) -> Self {
        let mut all = Vec::new();
        for (owner, _) in bundle.applied() {
            let member = &bundle.members[owner];
            all.extend(member.facts.pods().iter().enumerate().map(|(position, facts)| Pod {
                owner,
                member,
                position,
                facts,
            }));
        }
        let by_label = index(&all, |pod| pod.labels().map(|(key, value)| Trait::Label(key, value)));
        Self { all, by_label, by_likeness: OnceCell::new() }
    }

    fn with(&self, namespace: &'s str, wanted: Trait<'s>) -> impl ExactSizeIterator<Item = &Pod<'s>> {
        let likenesses = |pod: &Pod<'s>| {
            pod.labels()
                .flat_map(|(key, value)| [Trait::Key(key), Trait::Value(value)])
                .chain([Trait::Name(pod.member.identity.name())])
        };
        let by_trait = match wanted {
            Trait::Label(..) => &self.by_label,
            _ => self.by_likeness.get_or_init(|| index(&self.all, likenesses)),
        };
        let sought = digest((namespace, wanted));
        let from = &by_trait[by_trait.partition_point(|&(other, _)| other < sought)..];
        from[..from.partition_point(|&(other, _)| other == sought)].iter().map(|&(_, position)| &self.all[position])
    }
}

pub(super) fn suspect(bundle: &Bundle<'_>, found: &mut Vec<Suspicion>) {
    let mut pods = None;
    for (subject, member) in bundle.applied() {
        if let Facts::Service(service) = member.facts {
            suspect_service(subject, member, service, pods.get_or_insert_with(|| Pods::of(bundle)), found);
        }
    }
}

fn suspect_service<'s>(
    subject: usize,
    member: Member<'s>,
    service: &'s ServiceFacts,
    pods: &Pods<'s>,
    found: &mut Vec<Suspicion>,
) {
    let selector: Vec<_> = service.selector.rows().filter(|[key, _]| !PER_POD_LABELS.contains(key)).collect();
    let holders = selector.iter().map(|&[key, value]| pods.with(member.identity.namespace(), Trait::Label(key, value)));
    let Some(fewest) = holders.min_by_key(ExactSizeIterator::len).filter(|_| selector.len() <= MOST_LABELS) else {
        return;
    };
    let selected = fewest.filter(|pod| selector.iter().all(|[key, value]| pod.label(key) == Some(value)));
    let selected: Vec<_> = selected.take(MOST_COMPARED).collect();
    let Some(first) = selected.first() else {
        let traits = selector.iter().take(8).flat_map(|&[key, value]| [Trait::Value(value), Trait::Key(key)]);
        let mut candidates = [Trait::Name(member.identity.name())]
            .into_iter()
            .chain(traits)
            .flat_map(|wanted| pods.with(member.identity.namespace(), wanted).take(MOST_COMPARED));
        let near =
            candidates.find(|pod| nearly_matches(&selector, pod, pod.member.identity.name() == member.identity.name()));
        return found.extend(near.map(|pod| Suspicion {
            subject,
            other: pod.owner,
            detail: pod.position,
            wording: near_miss,
        }));
    };
    let names: FxHashSet<_> = selected.iter().flat_map(|pod| pod.facts.port_names.iter()).collect();
    for (detail, [_, _, target]) in service.ports.rows().enumerate() {
        if !target.is_empty() && !target.starts_with('#') && !names.contains(target) && selected.len() < MOST_COMPARED {
            found.push(Suspicion { subject, other: first.owner, detail, wording: unknown_target });
        }
    }
}

fn nearly_matches(selector: &[[&str; 2]], pod: &Pod<'_>, same_name: bool) -> bool {
    let failing: Vec<_> = selector.iter().filter(|[key, value]| pod.label(key) != Some(value)).collect();
    let is_slip = |&&[key, value]: &&[&str; 2]| match pod.label(key) {
        Some(held) => same_name || is_misspelling(value, held),
        None => intended_key(key, value, pod.labels()).is_some(),
    };
    // A key that the pod merely lacks may be one that its application sets, such as a leader's role.
    failing.len() <= 4 && (failing.iter().all(is_slip) || (same_name && failing.len() == selector.len()))
}

/// The pod's key for a value that the selector seeks under another.
fn intended_key<'s>(key: &str, value: &str, labels: impl Iterator<Item = (&'s str, &'s str)>) -> Option<&'s str> {
    let is_akin = |held: &str| is_misspelling(key, held) || (NAME_LABELS.contains(&key) && NAME_LABELS.contains(&held));
    labels.filter(|&(held, its_value)| its_value == value && is_akin(held)).map(|(held, _)| held).min()
}

/// Whether two names differ by a slip of the hand, and not as `web-a` and `web-b` or `v1` and `v2` do.
fn is_misspelling(left: &str, right: &str) -> bool {
    let words = |name| str::split(name, ['-', '_', '.', '/']);
    let mut differing = words(left).zip(words(right)).filter(|(left, right)| left != right);
    let is_close = |(left, right): (&str, &str)| {
        let letters = |word: &str| word.replace(|character: char| character.is_ascii_digit(), "");
        left.len().max(right.len()) >= 5 && letters(left) != letters(right) && strsim::osa_distance(left, right) == 1
    };
    left.len().max(right.len()) <= 320
        && (same_but_for_style(left, right)
            || (words(left).count() == words(right).count()
                && differing.next().is_some_and(is_close)
                && differing.next().is_none()))
}

pub(super) fn port_names(pod: Cursor<'_>) -> impl Iterator<Item = &str> {
    containers(pod).flat_map(|container| container.entry("ports").items()).filter_map(|port| port.entry("name").str())
}

pub(super) fn title(checked: &Checked<'_>) -> String {
    let object = checked.written;
    format!("{} {}", object.entry("kind").text(), quoted(object.entry("metadata").entry("name").text()))
}

fn near_miss<'a>(findings: &mut Findings<'a>, service: &Checked<'a>, workload: &Checked<'a>, pod: usize) {
    let Some(labels) = pods(workload).nth(pod).map(|pod| pod.entry("metadata").entry("labels")) else { return };
    let selector = stored(service).entry("spec").entry("selector");
    let mut failing =
        selector.entries().filter(|&(key, value)| !PER_POD_LABELS.contains(&key) && !labels.entry(key).equals(value));
    let Some((key, value)) = failing.next() else { return };
    let message = format!("this selects no pod of the bundle, though it nearly matches {}", title(workload));
    let report = findings.report(SELECTOR_NEAR_MISS, value, message);
    let held = labels.entries().map(|(key, value)| (key, value.text()));
    match (labels.entry(key).present(), intended_key(key, value.text(), held)) {
        (Some(label), _) => report
            .hint(format!("Its pods have {} as {}.", label.shown(), quoted(key)))
            .related(label, "the pods' label is here")
            .fix(Fix::needs_review(format!("Change to {}", label.shown())).set(value, label.text())),
        (None, Some(meant)) => report
            .on_key()
            .hint(format!("Its pods have this value under {}.", quoted(meant)))
            .related(labels.entry(meant), "the pods' label is here")
            .fix(
                (!selector.entry(meant).exists())
                    .then(|| Fix::needs_review(format!("Rename to {}", quoted(meant))).rename(value, meant)),
            ),
        (None, None) => report
            .on_key()
            .hint(format!("Its pods have no label {}.", quoted(key)))
            .related(labels, "the pods' labels are here"),
    };
}

fn unknown_target<'a>(findings: &mut Findings<'a>, service: &Checked<'a>, workload: &Checked<'a>, port: usize) {
    let Some(target) =
        stored(service).entry("spec").entry("ports").items().nth(port).map(|port| port.entry("targetPort"))
    else {
        return;
    };
    let names: Vec<_> = pods(workload).flat_map(port_names).take(MOST_COMPARED).collect();
    let report = findings.report(TARGET_PORT, target, format!("no selected pod has a port called {}", target.shown()));
    report.related(workload.written, format!("{} is selected", title(workload))).hint(match names[..] {
        [] => "Name the container's port, or write its number here.".into(),
        _ => format!("The pods' ports are called {}.", listed(&names, "and")),
    });
    let meant = if let [only] = names[..] { Some(only) } else { nearest(target.text(), names.iter().copied()) };
    report.fix(meant.map(|name| Fix::needs_review(format!("Change to {}", quoted(name))).set(target, name)));
}
