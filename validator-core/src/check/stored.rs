//! What `kubectl apply` sends for an object that already exists.
//!
//! It is a merge of three: the manifest wins, what was applied before and is now left out goes, and
//! all else in the stored object stays.

use rustc_hash::FxHashMap;

use super::Check;
use crate::api::Severity;
use crate::findings::{Change, Findings, Fix, rules};
use crate::formats::text::quoted;
use crate::schema::Dialect;
use crate::tree::{Cursor, Draft, Form, Source, Supplier, Value};
use crate::yaml;

rules! {
    upstream: "apimachinery: pkg/util/strategicpatch/patch.go";
    /// In an update, `kubectl apply` pairs a list's items by one key, and merges a new item into an earlier one that shares it.
    /// So adding port 53 over UDP beside port 53 over TCP leaves one port. Server-side apply keeps both.
    MERGED_ITEM = "object/merged-list-item", Warning, Ignored;
}

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The manifest merged into the stored object, which comes both as it was typed and with its defaults.
pub(super) fn merge<'a>(
    cx: &mut Check<'a>,
    manifest: Cursor<'a>,
    as_typed: Cursor<'a>,
    stored: Cursor<'a>,
    dialect: Dialect,
) -> Cursor<'a> {
    // Another version has other fields, and only a server can convert them.
    if !manifest.entry("apiVersion").equals(stored.entry("apiVersion")) {
        return manifest;
    }
    let mut kept = Draft::from(stored);
    kept.remove("status").field("metadata").remove("managedFields").field("annotations").remove(LAST_APPLIED);
    // kubectl always sends annotations, so it never removes those of others.
    let mut sent = Draft::from(manifest);
    if stored.at("metadata.annotations").is_map() && manifest.entry("metadata").is_map() {
        sent.field("metadata").fill("annotations", Draft::map([]));
    }
    let (sent, kept) = (sent.finish(Supplier::Stored, manifest), kept.finish(Supplier::Stored, stored));
    let mut merger = Merger { findings: &mut cx.findings, strategic: matches!(dialect, Dialect::BuiltIn { .. }) };
    merger.value(sent, applied_before(as_typed), kept, ["", ""]).finish(Supplier::Stored, manifest)
}

/// What the author wrote last time, as far as the stored object tells.
fn applied_before(stored: Cursor<'_>) -> Cursor<'_> {
    let metadata = stored.entry("metadata");
    let is_from_server =
        ["uid", "resourceVersion", "creationTimestamp"].iter().any(|field| metadata.entry(field).is_set());
    let annotation = metadata.entry("annotations").entry(LAST_APPLIED);
    let appliers = metadata.entry("managedFields").items();
    let appliers =
        appliers.filter(|entry| entry.entry("operation").text() == "Apply" && !entry.entry("subresource").is_set());
    let applier = appliers.min_by_key(|entry| {
        (entry.entry("manager").text() != "kubectl", !entry.entry("fieldsV1").entry("f:spec").exists())
    });
    match (read_json(annotation.text(), stored), applier) {
        (Some(manifest), _) => manifest,
        (None, Some(applier)) => owned_fields(applier.entry("fieldsV1")).finish(Supplier::Stored, stored),
        (None, None) if is_from_server => annotation,
        // No server has seen it: it is the earlier manifest itself.
        (None, None) => stored,
    }
}

fn read_json<'a>(text: &'a str, near: Cursor<'a>) -> Option<Cursor<'a>> {
    let arena = near.arena();
    let source = arena.alloc(Source { id: near.place().source().id, text });
    let root = yaml::read(source, true, arena, &mut Findings::default()).root?;
    Some(Cursor::new(arena, root)).filter(|value| value.exists())
}

/// A set of managed fields in the shape of a manifest. Only the keys of list items have true values.
fn owned_fields(fields: Cursor<'_>) -> Draft<'_> {
    let (mut entries, mut items) = (Vec::new(), Vec::new());
    for (key, inner) in fields.entries() {
        match key.split_once(':') {
            Some(("f", name)) => entries.push((name, owned_fields(inner))),
            Some(("v", json)) => items.extend(read_json(json, fields).map(Draft::from)),
            Some(("k", json)) => items.extend(read_json(json, fields).map(|keys| {
                let mut item = owned_fields(inner);
                item.overlay(keys);
                item
            })),
            _ => {}
        }
    }
    if items.is_empty() { Draft::map(entries) } else { Draft::list(items) }
}

struct Merger<'a, 'f> {
    findings: &'f mut Findings<'a>,
    /// Some lists of a built-in kind merge item by item. A custom resource's are replaced.
    strategic: bool,
}

/// The field that holds a value, after the one that holds that.
type Fields<'a> = [&'a str; 2];

impl<'a> Merger<'a, '_> {
    fn value(&mut self, new: Cursor<'a>, before: Cursor<'a>, stored: Cursor<'a>, at: Fields<'a>) -> Draft<'a> {
        match (new.value(), stored.value()) {
            (Value::Map(_), Value::Map(_)) => self.mapping(new, before, stored, at),
            (Value::List(_), Value::List(_)) if self.strategic => {
                merge_key(at).and_then(|key| self.list(new, before, stored, key, at)).unwrap_or_else(|| new.into())
            }
            _ => new.into(),
        }
    }

    fn mapping(&mut self, new: Cursor<'a>, before: Cursor<'a>, stored: Cursor<'a>, at: Fields<'a>) -> Draft<'a> {
        let has = |parent: Cursor<'a>, key| matches!(parent.value(), Value::Map(map) if map.get(key).is_some());
        // These hold a choice of one field, so the earlier choice goes whoever made it.
        let is_union = self.strategic && matches!(at, ["spec", "strategy" | "volumes" | "resourceClaims"]);
        let mut merged = Draft::from(new);
        let entries = merged.entries();
        for ((_, slot), (key, value)) in entries.iter_mut().zip(new.entries()) {
            *slot = self.value(value, before.entry(key), stored.entry(key), [at[1], key]);
        }
        let kept = stored.entries().filter(|&(key, _)| !is_union && !has(new, key) && !has(before, key));
        entries.extend(kept.map(|(key, value)| (key.into(), Draft::detached(value))));
        merged
    }

    /// Gives up if an item lacks the key, which then belongs to some other list of this name.
    fn list(
        &mut self,
        new: Cursor<'a>,
        before: Cursor<'a>,
        stored: Cursor<'a>,
        key: &'static str,
        at: Fields<'a>,
    ) -> Option<Draft<'a>> {
        let (new_items, stored_items) = (identified(new, key)?, identified(stored, key)?);
        let before_items: FxHashMap<_, _> = identified(before, key).unwrap_or_default().into_iter().collect();
        let mut positions: FxHashMap<_, _> =
            stored_items.iter().enumerate().map(|(position, (id, _))| (*id, position)).collect();
        let matched: Vec<_> = new_items.iter().map(|(id, _)| positions.remove(id)).collect();
        let kept = stored_items
            .iter()
            .enumerate()
            .filter(|(_, (id, _))| positions.contains_key(id) && !before_items.contains_key(id));
        let mut kept = kept.map(|(position, (_, item))| (position, Draft::detached(*item))).peekable();

        let (mut items, mut firsts) = (Vec::<Draft>::new(), FxHashMap::<_, usize>::default());
        for ((id, item), position) in new_items.into_iter().zip(matched) {
            let Some(position) = position else {
                match firsts.get(&(id.0, id.1)) {
                    Some(&first) => self.absorb(&mut items[first], item, key),
                    None => {
                        firsts.insert((id.0, id.1), items.len());
                        items.push(item.into());
                    }
                }
                continue;
            };
            // An item that others added stays ahead of those that it was ahead of.
            items.extend(std::iter::from_fn(|| kept.next_if(|(earlier, _)| *earlier < position)).map(|(_, item)| item));
            let earlier = before_items.get(&id).copied().unwrap_or_else(|| before.entry(""));
            firsts.entry((id.0, id.1)).or_insert(items.len());
            items.push(self.value(item, earlier, stored_items[position].1, at));
        }
        let mut merged = Draft::from(new);
        merged.rewrite(Draft::list(items.into_iter().chain(kept.map(|(_, item)| item))));
        Some(merged)
    }

    fn absorb(&mut self, first: &mut Draft<'a>, repeat: Cursor<'a>, key: &'static str) {
        if !repeat.is_map() {
            return;
        }
        // No item of these lists has more fields, and the bound keeps a long list of repeats linear.
        if first.entries().len() < 64 {
            first.overlay(repeat);
        }
        let message = format!("`kubectl apply` merges this item into the earlier one with the same `{key}`");
        self.findings
            .report(MERGED_ITEM, repeat.entry(key), message)
            .hint("Remove one of them, or apply with `--server-side`.");
    }
}

/// The field by which a strategic merge pairs a list's items. It is empty where they are their own keys.
fn merge_key(at: Fields<'_>) -> Option<&'static str> {
    Some(match at {
        ["metadata", "finalizers"] => "",
        ["metadata", "ownerReferences"] => "uid",
        ["spec", "ports"] => "port",
        [_, "ports"] => "containerPort",
        [_, "volumeMounts"] => "mountPath",
        [_, "volumeDevices"] => "devicePath",
        [_, "hostAliases"] => "ip",
        [_, "topologySpreadConstraints"] => "topologyKey",
        [_, "containers" | "initContainers" | "ephemeralContainers" | "env" | "volumes" | "imagePullSecrets"]
        | [_, "schedulingGates" | "resourceClaims" | "secrets" | "webhooks" | "matchConditions" | "variables"] => {
            "name"
        }
        _ => return None,
    })
}

/// An item's key, as text or as a number, and how many earlier items have the same.
type Identity<'a> = (&'a str, i64, usize);

fn identified<'a>(list: Cursor<'a>, key: &'static str) -> Option<Vec<(Identity<'a>, Cursor<'a>)>> {
    let mut seen = FxHashMap::default();
    let identify = |item: Cursor<'a>| {
        let value = if key.is_empty() { item } else { item.entry(key) }.present()?;
        let repeats = seen.entry((value.text(), value.int_or_zero())).and_modify(|count| *count += 1).or_insert(0);
        Some(((value.text(), value.int_or_zero(), *repeats), item))
    };
    list.items().map(identify).collect()
}

/// Says where a field came from that the author never wrote, in the reports since `mark`.
pub(super) fn explain_kept_fields(cx: &mut Check<'_>, mark: usize) {
    let mut reports = cx.findings.reports.split_off(mark);
    reports.retain(|report| report.severity == Severity::Error || report.place.supplier != Supplier::Stored);
    for report in &mut reports {
        let mut places = std::iter::once(report.place).chain(report.related.iter().map(|&(place, _)| place));
        let Some(kept) = places.find(|place| place.supplier == Supplier::Stored && !place.derived) else { continue };
        let Some(key) = kept.key_name().filter(|_| kept.parent().is_some_and(|parent| parent.form != Form::Unwritten))
        else {
            report.hint(
                "This part comes from the stored object, since `kubectl apply` removes only what it applied before.",
            );
            continue;
        };
        let key = quoted(key);
        report.hint(format!("The stored object has {key}, and `kubectl apply` keeps it unless you set it to `null`."));
        if report.place.supplier == Supplier::Stored {
            report.fixes.clear();
        }
        report
            .fixes
            .insert(0, Fix::needs_review(format!("Set {key} to `null`")).change(kept, Change::Set(Draft::null())));
    }
    cx.findings.reports.append(&mut reports);
}
