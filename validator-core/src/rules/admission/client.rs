//! Where a webhook is reached.

use crate::check::Check;
use crate::findings::rules;
use crate::formats::names::{DNS_SUBDOMAIN, Syntax, stray_byte};
use crate::rules::common::{exactly_one, required, syntax_if_set};
use crate::rules::network::port_number;
use crate::tree::Cursor;

rules! {
    upstream: "apiserver: pkg/util/webhook/validation.go";
    /// A webhook is reached through one Service, or at an `https` URL without user, query or fragment.
    CLIENT = "admission/client-config", Error, Apply;
}

const SERVICE_PATH: &Syntax = &Syntax {
    demands: "Start with `/`, and use lower-case letters, digits, `-` and `.` between the slashes.",
    fault: |text| match text.strip_prefix('/') {
        None => Some("does not start with `/`".into()),
        Some("") => None,
        Some(rest) => {
            let mut steps = rest.strip_suffix('/').unwrap_or(rest).split('/');
            steps.find_map(DNS_SUBDOMAIN.fault).map(|fault| format!("has a segment that {fault}"))
        }
    },
    repair: |text| format!("/{}", text.trim().trim_start_matches('/')),
};

pub(crate) fn client_config<'a>(cx: &mut Check<'a>, config: Cursor<'a>) {
    match exactly_one(cx, CLIENT, config, &["service", "url"]) {
        Some(("service", service)) => {
            required(cx, CLIENT, service.get("name"));
            required(cx, CLIENT, service.get("namespace"));
            port_number(cx, CLIENT, service.get("port"));
            syntax_if_set(cx, CLIENT, service.get("path"), SERVICE_PATH);
        }
        // A URL may hold a password, so it is not repeated.
        Some((_, url)) if let Some(fault) = url_fault(url.text()) => {
            cx.report(CLIENT, url, format!("the URL {fault}")).hint("Write it as `https://host[:port]/path`.");
        }
        _ => {}
    }
}

fn url_fault(url: &str) -> Option<String> {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (url, query) = url.split_once('?').unwrap_or((url, ""));
    let Some((_, rest)) = url.split_once("://").filter(|(scheme, _)| scheme.eq_ignore_ascii_case("https")) else {
        return Some("does not start with `https://`".into());
    };
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let is_escape =
        |after: &str| after.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    let faults = [
        (authority.is_empty(), "has no host"),
        (authority.contains('@'), "has a user name"),
        (!query.is_empty(), "has a query"),
        (!fragment.is_empty(), "has a fragment"),
        (!rest.split('%').skip(1).all(is_escape), "has a `%` without two hexadecimal digits"),
    ];
    let fault = faults.into_iter().find_map(|(applies, fault)| applies.then(|| fault.into()));
    fault.or_else(|| host_fault(authority)).or_else(|| stray_byte(path, |byte| !byte.is_ascii_control()))
}

fn host_fault(authority: &str) -> Option<String> {
    let port = match authority.rsplit_once(']').filter(|_| authority.starts_with('[')) {
        Some((_, "")) => "",
        Some((_, after)) => after.strip_prefix(':').unwrap_or(after),
        None if authority.starts_with('[') => return Some("has a `[` that is not closed".into()),
        None => authority.rsplit_once(':').map_or("", |(_, port)| port),
    };
    if !port.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some("has a port that is not a number".into());
    }
    stray_byte(authority, |byte| !byte.is_ascii_control() && !b" \\^`{|}".contains(&byte))
}
