//! The `metadata` of a whole object.

use super::labels::template_metadata;
use crate::check::{Check, group_of};
use crate::findings::{Fix, rules};
use crate::formats::names::{DNS_LABEL, PATH_SEGMENT, QUALIFIED_NAME, Syntax};
use crate::rules::common::{required, syntax, syntax_if_set};
use crate::tree::{Cursor, Draft, Supplier, draft};

rules! {
    upstream: "apimachinery: pkg/api/validation/objectmeta.go";
    /// Every object has a name, or a `generateName`, that suits its kind.
    /// Most kinds take a DNS subdomain; a Service or Namespace takes a single label.
    NAME = "meta/name", Error, Apply;
    /// A namespace's name is a DNS label.
    NAMESPACE = "meta/namespace", Error, Apply;
    /// An owner reference has an `apiVersion`, `kind`, `name` and `uid`, and only one owner is the controller.
    OWNER_REFERENCE = "meta/owner-reference", Error, Apply;
    /// A finalizer is a qualified name, and `orphan` excludes `foregroundDeletion`.
    /// On a built-in kind it also needs a domain, unless it is one of Kubernetes' own.
    FINALIZER = "meta/finalizer", Error, Apply;
    /// The server warns of a finalizer without a domain on a custom resource, since two controllers may choose the same.
    FINALIZER_WITHOUT_DOMAIN = "meta/finalizer-without-domain", Warning, Apply;
}

/// The server cuts a `generateName` to this length, then adds five random characters.
const LONGEST_PREFIX: usize = 58;

/// A name as the server makes it from a prefix, with stand-ins for the random characters.
pub(crate) fn generated_name(prefix: &str) -> String {
    format!("{}xxxxx", &prefix[..prefix.floor_char_boundary(LONGEST_PREFIX)])
}

/// The name that an object will have, placed on the field that decides it.
pub(crate) fn effective_name(object: Cursor<'_>) -> Cursor<'_> {
    let metadata = object.entry("metadata");
    let (name, prefix) = (metadata.entry("name"), metadata.entry("generateName"));
    if name.is_set() || prefix.text().is_empty() {
        return name;
    }
    Draft::from(generated_name(prefix.text())).finish(Supplier::Default, prefix)
}

/// The entry for `ownerReferences` by which a controller marks what it makes. The UID is a stand-in.
pub(crate) fn controller_reference(owner: Cursor<'_>) -> Draft<'_> {
    let name = effective_name(owner);
    draft!({
        "apiVersion": (owner.entry("apiVersion").text()),
        "kind": (owner.entry("kind").text()),
        "name": (Draft::from(name.text()).because(name)),
        "uid": "00000000-0000-0000-0000-000000000000",
        "controller": true,
        "blockOwnerDeletion": true,
    })
}

pub(crate) fn object_metadata<'a>(cx: &mut Check<'a>, object: Cursor<'a>, name_syntax: &Syntax, namespaced: bool) {
    let metadata = object.get("metadata");
    name(cx, object, name_syntax);
    if namespaced {
        syntax_if_set(cx, NAMESPACE, metadata.get("namespace"), DNS_LABEL);
    }
    template_metadata(cx, metadata);
    owners(cx, metadata.get("ownerReferences"));
    finalizers(cx, metadata.get("finalizers"), object.get("apiVersion").text());
}

fn name<'a>(cx: &mut Check<'a>, object: Cursor<'a>, grammar: &Syntax) {
    let prefix = object.at("metadata.generateName");
    if !prefix.text().is_empty() {
        // A prefix may end in a dash, which the server masks together with the character before it.
        let text = prefix.text();
        let masked = match text.strip_suffix('-') {
            Some(start) if !start.is_empty() => format!("{}a", &start[..start.floor_char_boundary(start.len() - 1)]),
            _ => text.into(),
        };
        if let Some(fault) = (grammar.fault)(&masked).filter(|_| grammar.demands != PATH_SEGMENT.demands) {
            cx.report(NAME, prefix, format!("{} {fault}", prefix.shown())).hint(grammar.demands);
        }
    }
    let name = effective_name(object);
    if required(cx, NAME, name) && syntax(cx, NAME, name, grammar) {
        syntax(cx, NAME, name, PATH_SEGMENT);
    } else if !cx.is_generated() {
        // Whatever is named after it would be refused for the same reason.
        cx.explained(object.at("metadata.name"));
    }
}

fn owners<'a>(cx: &mut Check<'a>, owners: Cursor<'a>) {
    let mut controller: Option<Cursor<'a>> = None;
    for (position, owner) in owners.items().enumerate() {
        let api_version = owner.get("apiVersion");
        let parts: Vec<_> = api_version.text().split('/').collect();
        if required(cx, OWNER_REFERENCE, api_version) && (parts.len() > 2 || parts.ends_with(&[""])) {
            cx.report(OWNER_REFERENCE, api_version, format!("{} names no version", api_version.shown()));
        }
        for field in ["kind", "name", "uid"] {
            required(cx, OWNER_REFERENCE, owner.get(field));
        }
        if (api_version.text(), owner.get("kind").text()) == ("v1", "Event") {
            cx.report(OWNER_REFERENCE, owner.get("kind"), "an Event cannot own another object");
        }
        // The server drops an exact repeat before it counts.
        let flag = owner.get("controller");
        if flag.is_true() && !controller.get_or_insert(owner).equals(owner) && position > 0 {
            let blamed =
                if flag.is_written() { flag } else { controller.map_or(flag, |first| first.get("controller")) };
            cx.report(OWNER_REFERENCE, blamed, "only one owner can be the controller")
                .fix(Fix::needs_review("Remove `controller`").remove(blamed));
        }
    }
}

fn finalizers<'a>(cx: &mut Check<'a>, finalizers: Cursor<'a>, api_version: &str) {
    const STANDARD: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];
    for finalizer in finalizers.items() {
        let name = finalizer.text();
        if !syntax(cx, FINALIZER, finalizer, QUALIFIED_NAME) || name.contains('/') || STANDARD.contains(&name) {
            continue;
        }
        let rule = match group_of(api_version) {
            ""
            | "apps"
            | "batch"
            | "autoscaling"
            | "rbac.authorization.k8s.io"
            | "networking.k8s.io"
            | "storage.k8s.io"
            | "discovery.k8s.io" => FINALIZER,
            _ => FINALIZER_WITHOUT_DOMAIN,
        };
        cx.report(rule, finalizer, format!("the finalizer {} has no domain", finalizer.shown()))
            .hint("Put a domain that you own before it, as in `example.com/cleanup`.");
    }
    let find = |name| finalizers.items().find(|finalizer| finalizer.text() == name);
    if let (Some(orphan), Some(foreground)) = (find("orphan"), find("foregroundDeletion")) {
        cx.report(FINALIZER, foreground, "`foregroundDeletion` contradicts `orphan`")
            .related(orphan, "`orphan` is here");
    }
}
