//! An editor may ask anything at any position.

#![no_main]

use specwright_fuzz::{FILE, checked, positions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let workspace = checked(text);
    workspace.outline(FILE);
    for position in positions(text) {
        assert!(
            workspace.completions(FILE, position).iter().all(|found| found.range.start.line == found.range.end.line)
        );
        workspace.hover(FILE, position);
        workspace.definition(FILE, position);
        workspace.field_path(FILE, position);
    }
    positions(text).next().and_then(|position| workspace.chain(FILE, position));
});
