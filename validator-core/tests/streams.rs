//! A large stream is kept compressed, which changes no answer.

mod support;

use support::{rule_examples, templates};
use validator_core::{Contents, Edit, Encoding, Options, Position, Range, Role, Workspace};

const NAME: &str = "stream";

/// Examples in a seeded order, with each kind of separator and enough comments to be packed in many blocks.
fn stream(seed: u64) -> String {
    const SEPARATORS: [&str; 8] =
        ["---\n", "---\n", "---\n# Source: a\n", "---\n---\n", "--- # é\n", "---#\n", "---\n\n...\n", "---\n\u{feff}"];
    let examples: Vec<_> = templates().into_iter().chain(rule_examples()).map(|example| example.text).collect();
    let (mut random, mut text) = (fastrand::Rng::with_seed(seed), String::from("# A stream.\n"));
    while text.len() < 3 << 19 {
        let remarks = if random.u8(..100) == 0 { 4000 } else { random.usize(..200) };
        text += &format!("# 😀{}\n", " remark".repeat(10)).repeat(remarks);
        text.extend([&examples[random.usize(..examples.len())], "\n", SEPARATORS[random.usize(..SEPARATORS.len())]]);
    }
    text
}

fn loaded_and_set(bytes: &[u8]) -> [Workspace; 2] {
    let (contents, (text, encoding)) = (Contents::read(bytes).unwrap(), Encoding::decode(bytes.into()).unwrap());
    assert_eq!(contents.encoding(), encoding);
    let [mut loaded, mut set] = [(); 2].map(|()| Workspace::new(Options::default()));
    loaded.load_file(NAME, contents, Role::Manifest);
    set.set_file(NAME, text, Role::Manifest);
    [loaded, set]
}

fn assert_alike([loaded, set]: &mut [Workspace; 2]) {
    loaded.check();
    set.check();
    let (found, expected) = (loaded.report(NAME).unwrap(), set.report(NAME).unwrap());
    assert!(expected.findings.len() > 100);
    assert_eq!((found.documents, found.findings.len()), (expected.documents, expected.findings.len()));
    found.findings.iter().zip(&expected.findings).for_each(|(found, expected)| assert_eq!(found, expected));
    assert!(loaded.text_in_parts(NAME).collect::<String>() == set.text(NAME).unwrap());
    assert!(loaded.text(NAME) == set.text(NAME));
}

#[test]
fn a_packed_stream_has_the_findings_of_its_text_before_and_after_an_edit() {
    for text in [stream(1), stream(2).replace('\n', "\r\n")] {
        let mut both = loaded_and_set(text.as_bytes());
        assert!(both[0].text_in_parts(NAME).count() > 5);
        assert_alike(&mut both);
        let start = Position { line: 5000, column: 1 };
        let edit = Edit { range: Range { start, end: start }, text: "---\nkind: Pod\n".into() };
        both.iter_mut().for_each(|workspace| workspace.edit_file(NAME, &edit));
        assert_alike(&mut both);
    }
}

#[test]
fn a_stream_that_is_not_plain_utf8_is_read_whole() {
    let text = stream(3);
    let late_invalid_byte = [text.as_bytes(), b"# \xff\n---\nkind: Pod\n"].concat();
    for bytes in [late_invalid_byte, format!("\u{feff}{text}").into_bytes()] {
        assert_alike(&mut loaded_and_set(&bytes));
    }
}
