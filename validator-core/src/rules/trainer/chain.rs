//! What follows once a TrainJob is admitted.

use rustc_hash::FxHashSet;

use super::blueprint::Blueprint;
use super::{build, patches, pod_group, policy, ports, settings, update};
use crate::check::{Check, Count};
use crate::tree::Cursor;

pub(super) fn generate<'a>(cx: &mut Check<'a>, trainjob: Cursor<'a>) {
    match cx.stored() {
        Some(stored) => update::ratcheted(cx, trainjob, stored, consequences),
        None => consequences(cx, trainjob),
    }
}

fn consequences<'a>(cx: &mut Check<'a>, trainjob: Cursor<'a>) {
    let mut explained = settings::check(cx, trainjob);
    let Some(blueprint) = Blueprint::of(cx, trainjob) else {
        let owner = cx.findings.generated.replace("Job");
        without_echoes(cx, &explained, |cx| settings::in_any_pod(cx, trainjob));
        cx.findings.generated = owner;
        return;
    };
    blueprint.attributing(cx, |cx| {
        settings::unused(cx, blueprint);
        policy::obstacles(cx, blueprint);
        explained.extend(patches::strays(cx, blueprint));
        objects(cx, blueprint, explained);
    });
}

/// Generates the JobSet and what goes with it. The faults in `explained` were reported in plainer terms.
pub(super) fn objects<'a>(cx: &mut Check<'a>, blueprint: Blueprint<'a>, mut explained: Vec<Cursor<'a>>) {
    explained.extend(ports::clashes(cx, blueprint));
    without_echoes(cx, &explained, |cx| {
        let set = cx.generate(build::job_set(blueprint), Count::ONE);
        for object in policy::host_file(blueprint, set).into_iter().chain(pod_group::groups(blueprint, set)) {
            cx.generate(object, Count::ONE);
        }
    });
}

/// Runs checks, then drops their reports on these fields and below. Unlike [`Check::explained`], this
/// still lets a link of the chain fail for them.
fn without_echoes<'a>(cx: &mut Check<'a>, explained: &[Cursor<'a>], checks: impl FnOnce(&mut Check<'a>)) {
    let mark = cx.findings.mark();
    checks(cx);
    if !explained.is_empty() {
        let places: FxHashSet<_> = explained.iter().map(|field| std::ptr::from_ref(field.place())).collect();
        let mut made = cx.findings.reports.split_off(mark);
        made.retain(|report| !report.place.ancestry().any(|place| places.contains(&std::ptr::from_ref(place))));
        cx.findings.reports.append(&mut made);
    }
}
