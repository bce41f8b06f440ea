//! Agones 1.60 as its default install runs it: Fleet → GameServerSet → GameServer → Pod.

mod allocation;
mod autoscaler;
mod endpoint;
mod fleet;
mod game_server;
mod pod;
mod ports;
mod round_trip;
mod schedule;
mod traps;

use crate::check::{Check, Family, Kind};

const GROUP: &str = "agones.dev";
const VERSION: &str = "1.60.0";
/// The mutating webhook puts it on every Fleet and GameServer.
const VERSION_ANNOTATION: &str = "agones.dev/sdk-version";

pub(super) const FAMILY: Family = Family::new(
    &[
        Kind::new(GROUP, "Fleet").prepare(fleet::prepare).check(fleet::check).generate(fleet::generate_set).lent(),
        Kind::new(GROUP, "GameServerSet")
            .check(fleet::check_set)
            .update(fleet::update_set)
            .generate(fleet::generate_server),
        Kind::new(GROUP, "GameServer")
            .prepare(game_server::prepare)
            .check(game_server::check)
            .update(game_server::update)
            .generate(pod::generate),
        Kind::new("autoscaling.agones.dev", "FleetAutoscaler").prepare(autoscaler::prepare).check(autoscaler::check),
        Kind::new("allocation.agones.dev", "GameServerAllocation")
            .inspect_as_written(allocation::removed_fields)
            .prepare(allocation::prepare)
            .check(allocation::check),
    ],
    &[
        allocation::RULES,
        autoscaler::RULES,
        endpoint::RULES,
        fleet::RULES,
        game_server::RULES,
        ports::RULES,
        round_trip::RULES,
        schedule::RULES,
        traps::RULES,
    ],
);

/// Runs the rules on a part that the webhook skips, and on which the controller then trips.
fn unvalidated<'a>(cx: &mut Check<'a>, checks: impl FnOnce(&mut Check<'a>)) {
    cx.at_runtime(|cx| cx.as_warnings(checks));
}
