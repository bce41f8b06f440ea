//! Picks each rule's example for the reference: the shortest document in `rule-examples/` that marks it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

pub fn by_rule(files: &[PathBuf]) -> BTreeMap<String, String> {
    let mut examples: BTreeMap<String, String> = BTreeMap::new();
    for path in files {
        let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for document in text.split("\n---") {
            let document = document.strip_prefix('\n').unwrap_or(document).trim_end();
            let markers = document.lines().filter_map(|line| line.rsplit_once("#! ").or(line.rsplit_once("^ ")));
            let markers = markers.flat_map(|(_, markers)| markers.split(';'));
            for rule in markers.filter_map(|marker| marker.split_whitespace().nth(1)).filter(|rule| rule.contains('/'))
            {
                let example = examples.entry(rule.into()).or_insert_with(|| document.into());
                if document.len() < example.len() {
                    *example = document.into();
                }
            }
        }
    }
    examples
}
