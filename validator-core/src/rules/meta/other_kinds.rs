//! Built-in kinds that have no rules here, but whose names are not DNS subdomains.

use super::name_optional;
use crate::check::{Check, Kind};
use crate::findings::rules;
use crate::formats::names::{DATA_KEY, PATH_SEGMENT, Syntax};
use crate::formats::net::parse_ip;
use crate::formats::text::quoted;
use crate::rules::common::{change_to, required};
use crate::tree::Cursor;

rules! {
    upstream: "kube-aggregator: pkg/apis/apiregistration/validation/validation.go";
    /// An APIService is named after what it serves: its version, a dot and its group.
    API_SERVICE_NAME = "meta/api-service-name", Error, Apply;
}

pub(super) const KINDS: &[Kind] = &[
    Kind::new("", "Event").named(PATH_SEGMENT),
    Kind::new("apiregistration.k8s.io", "APIService").named(PATH_SEGMENT).check(api_service),
    Kind::new("certificates.k8s.io", "CertificateSigningRequest").named(PATH_SEGMENT),
    Kind::new("certificates.k8s.io", "ClusterTrustBundle").named(PATH_SEGMENT),
    Kind::new("coordination.k8s.io", "LeaseCandidate").named(DATA_KEY),
    Kind::new("networking.k8s.io", "IPAddress").named(CANONICAL_IP),
    review("authentication.k8s.io", "SelfSubjectReview"),
    review("authentication.k8s.io", "TokenReview"),
    review("authorization.k8s.io", "LocalSubjectAccessReview"),
    review("authorization.k8s.io", "SelfSubjectAccessReview"),
    review("authorization.k8s.io", "SelfSubjectRulesReview"),
    review("authorization.k8s.io", "SubjectAccessReview"),
];

const CANONICAL_IP: &Syntax = &Syntax {
    demands: "Write an IP address in canonical form, such as `10.1.2.3` or `2001:db8::1`.",
    fault: |text| (canonical_ip(text) != text).then(|| "is not an IP address in canonical form".into()),
    repair: canonical_ip,
};

fn canonical_ip(text: &str) -> String {
    parse_ip(text).map(|address| address.to_string()).unwrap_or_default()
}

/// A question to the server. It is never stored, so it needs no name.
const fn review(group: &'static str, kind: &'static str) -> Kind {
    Kind::new(group, kind).named(PATH_SEGMENT).prepare(name_optional)
}

fn api_service<'a>(cx: &mut Check<'a>, object: Cursor<'a>) {
    let (name, version) = (object.at("metadata.name"), object.at("spec.version"));
    let wanted = format!("{}.{}", version.text(), object.at("spec.group").text());
    if required(cx, API_SERVICE_NAME, version) && name.is_set() && name.text() != wanted {
        cx.report(API_SERVICE_NAME, name, format!("this APIService must be named {}", quoted(&wanted)))
            .fix(PATH_SEGMENT.accepts(&wanted).then(|| change_to(name, wanted)));
    }
}
