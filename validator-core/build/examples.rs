//! Picks each rule's example for the reference: the shortest document that marks it, from its own family's
//! examples if they have one.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

pub fn by_rule(files: &[PathBuf]) -> BTreeMap<String, String> {
    let mut examples: BTreeMap<String, (bool, usize, String)> = BTreeMap::new();
    for path in files {
        let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for document in text.split("\n---") {
            let document = document.strip_prefix('\n').unwrap_or(document).trim_end();
            let markers = document.lines().filter_map(|line| line.rsplit_once("#! ").or(line.rsplit_once("^ ")));
            let markers = markers.flat_map(|(_, markers)| markers.split(';'));
            for rule in markers.filter_map(|marker| marker.split_whitespace().nth(1)).filter(|rule| rule.contains('/'))
            {
                let family = rule.split('/').next().unwrap_or_default();
                let is_foreign = !path.with_extension("").iter().any(|part| part == family);
                let candidate = (is_foreign, document.len(), document.replace("#! ", "# <- "));
                if examples.get(rule).is_none_or(|best| candidate < *best) {
                    examples.insert(rule.into(), candidate);
                }
            }
        }
    }
    examples.into_iter().map(|(rule, (.., example))| (rule, example)).collect()
}
