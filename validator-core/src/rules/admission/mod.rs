//! Webhook configurations.

mod client;
mod request_rule;
mod webhook;

pub(crate) use client::client_config;

use crate::check::{Family, Kind};

const GROUP: &str = "admissionregistration.k8s.io";

pub(super) const FAMILY: Family = Family::new(
    &[
        Kind::new(GROUP, "MutatingWebhookConfiguration").check(webhook::configuration),
        Kind::new(GROUP, "ValidatingWebhookConfiguration").check(webhook::configuration),
    ],
    &[webhook::RULES, client::RULES, request_rule::RULES],
);
