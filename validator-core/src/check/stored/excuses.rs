//! Faults that an update may keep, because the server stored them under a laxer rule or another feature gate.

use super::is_from_server;
use crate::api::Severity;
use crate::check::Check;
use crate::check::kind::Step;
use crate::findings::Report;

/// Rules, and the field in or below which the server stops enforcing them if the stored object breaks them there.
const EXCUSES: &[(&[&str], &str)] = &[
    (&["meta/label-key", "meta/label-value", "meta/selector-expression"], "topologySpreadConstraints"),
    (&["meta/label-value"], "matchExpressions"),
    (&["pod/annotation"], "controller.kubernetes.io/pod-deletion-cost"),
    (&["pod/container-restart-policy"], "restartPolicy"),
    (&["pod/dns-config"], "searches"),
    (&["pod/env-name"], "spec"),
    (&["pod/file-path"], "serviceAccountToken"),
    (&["pod/host-namespaces"], "hostNetwork"),
    (&["pod/host-namespaces"], "volumeDevices"),
    (&["pod/huge-pages"], "spec"),
    (&["pod/node-affinity"], "values"),
    (&["pod/restart-rules"], "restartPolicyRules"),
    (&["pod/selinux-change-policy"], "seLinuxChangePolicy"),
    (&["pod/sleep-duration"], "sleep"),
    (&["pod/sysctl"], "sysctls"),
    (&["pod/toleration"], "operator"),
];

fn excuse_for(report: &Report<'_>) -> Option<usize> {
    let lies_in = |field| report.place.ancestry().any(|place| place.key_name() == Some(field));
    EXCUSES.iter().position(|&(rules, field)| report.is_error() && rules.contains(&report.rule.id) && lies_in(field))
}

/// Makes warnings of the errors since `mark` whose like `rules` also finds in the stored object.
pub(in crate::check) fn excuse_stored_faults(cx: &mut Check<'_>, mark: usize, rules: Step) {
    // An earlier manifest does not show that any server took it.
    let Some(stored) = cx.stored().filter(|&stored| is_from_server(stored)) else { return };
    if !cx.findings.since(mark).iter().any(|report| excuse_for(report).is_some()) {
        return;
    }
    let mut granted = [false; EXCUSES.len()];
    cx.rehearse(|cx| rules(cx, stored)).iter().filter_map(excuse_for).for_each(|excuse| granted[excuse] = true);
    for report in cx.findings.since(mark) {
        if excuse_for(report).is_some_and(|excuse| granted[excuse]) {
            report.severity = Severity::Warning;
            report.hint("The server lets this through only because the stored object has such a fault too.");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::EXCUSES;

    #[test]
    fn every_excused_rule_exists() {
        for id in EXCUSES.iter().flat_map(|(rules, _)| *rules) {
            assert!(crate::rules().any(|rule| rule.id == *id), "{id}");
        }
    }
}
