//! The profile `trainer-install`: the bundle installs Kubeflow Trainer where every node is tainted.

use super::facts::{Facts, stored};
use super::{Bundle, Suspicion};
use crate::check::{Checked, group_of};
use crate::findings::{Findings, Fix, rules};
use crate::tree::{Cursor, draft};

rules! {
    upstream: "NVIDIA/aicr: validators/performance/trainer_lifecycle.go";
    /// Under the profile `trainer-install`, the Trainer and JobSet controllers have tolerations.
    /// They ship with none, so on a cluster whose nodes are all tainted their pods stay Pending.
    NO_TOLERATIONS = "trainer-install/no-tolerations", Warning, Runtime;
    /// Under the profile `trainer-install`, the bundle holds both controllers as Deployments of the group `apps`.
    CONTROLLER_MISSING = "trainer-install/controller-missing", Warning, Runtime;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Controller {
    Trainer,
    JobSet,
}

impl Controller {
    const BOTH: [Self; 2] = [Self::Trainer, Self::JobSet];

    fn name(self) -> &'static str {
        match self {
            Self::Trainer => "Trainer",
            Self::JobSet => "JobSet",
        }
    }

    /// What its Deployment is called by kustomize and by Helm.
    fn object_names(self) -> &'static [&'static str] {
        match self {
            Self::Trainer => &["kubeflow-trainer-controller-manager"],
            Self::JobSet => &["jobset-controller-manager", "jobset-controller"],
        }
    }

    fn is_labelled_by(self, labels: Cursor<'_>) -> bool {
        let label = |key| labels.entry(key).text();
        match self {
            Self::Trainer => {
                matches!(label("app.kubernetes.io/name"), "trainer" | "kubeflow-trainer")
                    && (label("app.kubernetes.io/component"), label("app.kubernetes.io/part-of"))
                        == ("manager", "kubeflow")
            }
            Self::JobSet => label("app.kubernetes.io/name") == "jobset",
        }
    }
}

/// Which controller an object is. Both rules go by this one answer.
pub(super) fn identify(object: Cursor<'_>) -> Option<Controller> {
    let metadata = object.entry("metadata");
    let is_deployment =
        (group_of(object.entry("apiVersion").text()), object.entry("kind").text()) == ("apps", "Deployment");
    Controller::BOTH.into_iter().filter(|_| is_deployment).find(|controller| {
        controller.object_names().contains(&metadata.entry("name").text())
            || controller.is_labelled_by(metadata.entry("labels"))
    })
}

pub(super) fn suspect(bundle: &Bundle<'_>, found: &mut Vec<Suspicion>) {
    for (detail, controller) in Controller::BOTH.into_iter().enumerate().filter(|_| !bundle.members.is_empty()) {
        let before = found.len();
        let deployments = bundle
            .applied()
            .filter(|(_, member)| matches!(member.facts, Facts::Workload(_, is) if *is == Some(controller)));
        found.extend(deployments.map(|(subject, _)| Suspicion {
            subject,
            other: subject,
            detail,
            wording: no_tolerations,
        }));
        if found.len() == before {
            let mut look_alikes = bundle.applied().filter(|(_, member)| {
                member.identity.kind() == "Deployment" && controller.object_names().contains(&member.identity.name())
            });
            found.push(match look_alikes.next() {
                Some((subject, _)) => Suspicion { subject, other: subject, detail, wording: wrong_group },
                None => Suspicion { subject: 0, other: 0, detail, wording: missing },
            });
        }
    }
}

fn no_tolerations<'a>(findings: &mut Findings<'a>, deployment: &Checked<'a>, _: &Checked<'a>, controller: usize) {
    let spec = stored(deployment).entry("spec").entry("template").entry("spec");
    let tolerations = spec.entry("tolerations");
    if spec.is_written()
        && spec.is_map()
        && (!tolerations.exists() || (tolerations.is_list() && tolerations.is_empty()))
    {
        let marked = if spec.entries().any(|(key, _)| key == "tolerations") { tolerations } else { spec };
        let name = Controller::BOTH[controller].name();
        findings
            .report(
                NO_TOLERATIONS,
                marked,
                format!("the {name} controller tolerates no taint, so its pods will stay Pending"),
            )
            .hint("Add `tolerations` for the nodes that it may run on.")
            .fix(Fix::needs_review("Tolerate every taint").set(tolerations, draft!([{"operator": "Exists"}])));
    }
}

fn wrong_group<'a>(findings: &mut Findings<'a>, look_alike: &Checked<'a>, _: &Checked<'a>, controller: usize) {
    let (api_version, name) = (look_alike.written.entry("apiVersion"), Controller::BOTH[controller].name());
    findings
        .report(
            CONTROLLER_MISSING,
            api_version,
            format!("the bundle has no {name} controller: this Deployment is not of the group `apps`"),
        )
        .fix(Fix::needs_review("Change to `apps/v1`").set(api_version, "apps/v1"));
}

fn missing<'a>(findings: &mut Findings<'a>, first: &Checked<'a>, _: &Checked<'a>, controller: usize) {
    let controller = Controller::BOTH[controller];
    findings
        .report(CONTROLLER_MISSING, first.written, format!("the bundle has no {} controller", controller.name()))
        .hint(match controller {
            Controller::Trainer => "Add the Deployment `kubeflow-trainer-controller-manager`.",
            Controller::JobSet => {
                "Add the Deployment `jobset-controller-manager`, unless JobSet is installed separately."
            }
        });
}
