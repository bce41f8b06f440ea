//! The three-way merge: the manifest wins, what was applied before and is now left out goes, and all else stays.

use rustc_hash::FxHashMap;

use super::MERGED_ITEM;
use crate::findings::Findings;
use crate::tree::{Cursor, DocumentId, Draft, Supplier, Value};

/// What becomes of the lists that have a [merge key](merge_key).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lists {
    /// A custom resource has none.
    Replaced,
    /// They merge item by item, and items that share a key are mixed up as a patch mixes them.
    Patched,
    /// They merge item by item, and items that share a key stay as they were written.
    Paired,
}

pub(super) struct Merger<'a, 'f> {
    pub findings: &'f mut Findings<'a>,
    pub lists: Lists,
    pub manifest: DocumentId,
    /// A value that is as it was before is not sent, and so leaves a different stored one alone.
    pub sends_only_changes: bool,
}

/// The field that holds a value, after the one that holds that.
type Fields<'a> = [&'a str; 2];

/// The items of the three lists that have one key.
#[derive(Default)]
struct Group<'a> {
    new: Vec<Cursor<'a>>,
    before: Vec<Cursor<'a>>,
    stored: Vec<Cursor<'a>>,
    /// Where the first of them is in the stored list.
    position: usize,
}

impl<'a> Group<'a> {
    /// The items that were applied before and lose a field, each with its successor, from the last backwards.
    fn losing_fields(&self) -> impl Iterator<Item = (Cursor<'a>, Cursor<'a>)> {
        let pairs = self.before.iter().rev().copied().zip(self.new.iter().rev().copied());
        pairs.filter(|&(before, new)| loses_field(before, new))
    }
}

/// No more items are merged into one, which keeps a long list of repeats linear.
const MOST_MERGED: usize = 16;

impl<'a> Merger<'a, '_> {
    pub fn value(&mut self, new: Cursor<'a>, before: Cursor<'a>, stored: Cursor<'a>, at: Fields<'a>) -> Draft<'a> {
        if self.sends_only_changes && before.exists() && new.equals(before) && !new.equals(stored) {
            return self.kept(stored);
        }
        match (new.value(), stored.value()) {
            (Value::Map(_), Value::Map(_)) => self.mapping(new, before, stored, at),
            (Value::List(_), Value::List(_)) if self.lists != Lists::Replaced => {
                merge_key(at).and_then(|key| self.list(new, before, stored, key, at)).unwrap_or_else(|| new.into())
            }
            _ => new.into(),
        }
    }

    /// A stored value forgets its place, so that a finding on it lands in the manifest.
    fn kept(&self, value: Cursor<'a>) -> Draft<'a> {
        match value.present() {
            Some(value) if value.place().source().id == self.manifest => value.into(),
            value => value.map(Draft::detached).into(),
        }
    }

    fn mapping(&mut self, new: Cursor<'a>, before: Cursor<'a>, stored: Cursor<'a>, at: Fields<'a>) -> Draft<'a> {
        let has = |parent: Cursor<'a>, key| matches!(parent.value(), Value::Map(map) if map.get(key).is_some());
        // These hold a choice of one field, so the earlier choice goes whoever made it.
        let is_union = self.lists != Lists::Replaced
            && !self.sends_only_changes
            && matches!(at, ["spec", "strategy" | "volumes" | "resourceClaims"]);
        let mut merged = Draft::from(new);
        let entries = merged.entries();
        for ((_, slot), (key, value)) in entries.iter_mut().zip(new.entries()) {
            *slot = self.value(value, before.entry(key), stored.entry(key), [at[1], key]);
        }
        let kept = stored.entries().filter(|&(key, _)| !is_union && !has(new, key) && !has(before, key));
        entries.extend(kept.map(|(key, value)| (key.into(), self.kept(value))));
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
        let groups = grouped(new, before, stored, key)?;
        let group_of = |item| identity(item, key).and_then(|id| groups.get(&id));
        let is_of_others = |item| group_of(item).is_some_and(|group| group.new.is_empty() && group.before.is_empty());
        let kept = stored.items().enumerate().filter(|&(_, item)| is_of_others(item));
        let mut kept =
            kept.map(|(position, item)| (position, self.kept(item))).collect::<Vec<_>>().into_iter().peekable();

        let (mut items, mut waiting) = (Vec::new(), FxHashMap::<_, std::vec::IntoIter<_>>::default());
        for item in new.items() {
            let (id, group) = (identity(item, key)?, group_of(item)?);
            if let Some(rest) = waiting.get_mut(&id) {
                items.extend(rest.next());
                continue;
            }
            // An item that others added stays ahead of those that it was ahead of.
            let ahead = std::iter::from_fn(|| kept.next_if(|(position, _)| *position < group.position));
            items.extend(ahead.map(|(_, item)| item));
            let mut merged = self.group(group, key, at).into_iter();
            items.extend(merged.by_ref().take(1 + group.stored.len().saturating_sub(group.new.len())));
            waiting.insert(id, merged);
        }
        let mut merged = Draft::from(new);
        merged.rewrite(Draft::list(items.into_iter().chain(kept.map(|(_, item)| item))));
        Some(merged)
    }

    /// The items that a group which the manifest has ends up as.
    fn group(&mut self, group: &Group<'a>, key: &'static str, at: Fields<'a>) -> Vec<Draft<'a>> {
        match (&group.new[..], &group.before[..], &group.stored[..]) {
            (&[new], [] | [_], &[stored]) => vec![self.value(new, or_missing(group.before.first(), new), stored, at)],
            (&[new], [] | [_], []) => vec![new.into()],
            (new, ..) if self.lists != Lists::Patched || key.is_empty() => {
                new.iter().map(|&item| item.into()).collect()
            }
            (new, before, _) if before.len() > new.len() => self.after_removal(group, key),
            _ => self.mixed_up(group, key, at),
        }
    }

    /// A patch removes by key, so one item takes its namesakes with it. Only a patch that also removes a field
    /// brings one back.
    fn after_removal(&mut self, group: &Group<'a>, key: &'static str) -> Vec<Draft<'a>> {
        let survivors = usize::from(group.losing_fields().next().is_some());
        for item in group.new.iter().skip(survivors) {
            let message = format!("`kubectl apply` removes this item along with the other that had the same `{key}`");
            self.findings
                .report(MERGED_ITEM, item.entry(key), message)
                .hint("Apply the manifest twice, or with `--server-side`.");
        }
        group.new.iter().take(survivors).map(|&item| item.into()).collect()
    }

    /// kubectl pairs the items with the stored ones from the last backwards, and sends each difference in that
    /// order. The server applies them all to the first item with the key.
    fn mixed_up(&mut self, group: &Group<'a>, key: &'static str, at: Fields<'a>) -> Vec<Draft<'a>> {
        let mut items: Vec<_> = group.stored.iter().map(|&item| self.kept(item)).collect();
        let (mut before, mut stored) = (group.before.iter(), group.stored.iter().enumerate());
        let mut first = None;
        for (index, &item) in group.new.iter().enumerate().rev() {
            let (before, partner) = (or_missing(before.next_back(), item), stored.next_back());
            let wanted = partner
                .map_or(item, |(_, &partner)| self.value(item, before, partner, at).finish(Supplier::Stored, item));
            let unchanged = partner.filter(|(_, partner)| wanted.equals(**partner));
            if let Some((position, _)) = unchanged {
                items[position] = wanted.into();
            } else if index < MOST_MERGED {
                let partner = or_missing(partner.map(|(_, partner)| partner), item);
                let target = first.or(group.stored.first().copied());
                first = Some(target.map_or(item, |target| self.patched(target, partner, wanted, at)));
            }
            if index > 0 && (unchanged.is_none() || group.new.len() > group.stored.len()) {
                let message = format!("`kubectl apply` merges this item into the earlier one with the same `{key}`");
                self.findings
                    .report(MERGED_ITEM, item.entry(key), message)
                    .hint("Remove one of them, or apply with `--server-side`.");
            }
        }
        // kubectl puts all changes into the first removal of fields, so the other removals come after them.
        for (before, new) in group.losing_fields().skip(1).take(MOST_MERGED) {
            first = first.map(|first| without_lost_fields(first, before, new).finish(Supplier::Stored, first));
        }
        first.map(Draft::from).into_iter().chain(items.into_iter().skip(usize::from(first.is_some()))).collect()
    }

    /// `target` after the changes that lead from one item to another.
    fn patched(&mut self, target: Cursor<'a>, from: Cursor<'a>, to: Cursor<'a>, at: Fields<'a>) -> Cursor<'a> {
        let mut merger =
            Merger { findings: self.findings, lists: Lists::Paired, manifest: self.manifest, sends_only_changes: true };
        merger.value(to, from, target, at).finish(Supplier::Stored, to)
    }
}

fn loses_field<'a>(before: Cursor<'a>, new: Cursor<'a>) -> bool {
    before.entries().any(|(key, before)| new.entry(key).present().is_none_or(|new| loses_field(before, new)))
}

/// `target` without the fields that `before` has and `new` lacks.
fn without_lost_fields<'a>(target: Cursor<'a>, before: Cursor<'a>, new: Cursor<'a>) -> Draft<'a> {
    let mut rest = Draft::from(target);
    for (position, (key, inner)) in target.entries().enumerate().filter(|(_, (key, _))| before.entry(key).exists()) {
        let kept = new.entry(key).present().map(|new| without_lost_fields(inner, before.entry(key), new));
        rest.entries()[position].1 = kept.into();
    }
    rest
}

fn or_missing<'a>(item: Option<&Cursor<'a>>, near: Cursor<'a>) -> Cursor<'a> {
    item.copied().unwrap_or_else(|| near.unwritten_item(0))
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

/// An item's key, as text or as a number.
type Identity<'a> = (&'a str, i64);

fn identity<'a>(item: Cursor<'a>, key: &'static str) -> Option<Identity<'a>> {
    let value = if key.is_empty() { item } else { item.entry(key) }.present()?;
    Some((value.text(), value.int_or_zero()))
}

fn grouped<'a>(
    new: Cursor<'a>,
    before: Cursor<'a>,
    stored: Cursor<'a>,
    key: &'static str,
) -> Option<FxHashMap<Identity<'a>, Group<'a>>> {
    let mut groups = FxHashMap::<_, Group>::default();
    for (position, item) in stored.items().enumerate() {
        groups.entry(identity(item, key)?).or_insert_with(|| Group { position, ..Group::default() }).stored.push(item);
    }
    for item in new.items() {
        groups.entry(identity(item, key)?).or_default().new.push(item);
    }
    for (id, item) in before.items().filter_map(|item| Some((identity(item, key)?, item))) {
        groups.entry(id).or_default().before.push(item);
    }
    Some(groups)
}
