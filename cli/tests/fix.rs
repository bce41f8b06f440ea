//! `fix`: what it writes, and what it leaves alone.

mod support;

use support::{FAULTY, Folder, LARGE_WIDGET, VALID, WIDGET_CRD, from_powershell};

fn quoted(text: &str) -> String {
    text.replace("yes", "\"yes\"")
}

#[test]
fn guesses_need_the_flag() {
    let (folder, text) = (Folder::with(&[]), format!("{FAULTY}imutable: true\n"));
    let safe = folder.pipe(&text, "fix -");
    assert_eq!((safe.code, safe.out), (1, quoted(&text)));
    let guessed = folder.pipe(&text, "fix --unsafe -");
    assert_eq!((guessed.code, guessed.out), (0, quoted(&text).replace("imutable", "immutable")));
    assert_eq!(folder.pipe(VALID, "fix -").out, VALID);
}

#[test]
fn a_fix_in_one_file_brings_those_of_another_to_light() {
    let crd = WIDGET_CRD.replace("integer, maximum: 3", "string");
    let folder = Folder::with(&[("crd.yaml", &format!("```\n{crd}```\n")), ("widget.yaml", LARGE_WIDGET)]);
    assert_eq!(folder.run("fix .").code, 0);
    assert_eq!(folder.read("widget.yaml"), LARGE_WIDGET.replace('9', "\"9\"").as_bytes());
}

#[test]
fn diff_only_shows() {
    let folder = Folder::with(&[("a.yaml", FAULTY)]);
    let outcome = folder.run("fix --diff a.yaml");
    assert!(outcome.out.ends_with("-  verbose: yes # for now\n+  verbose: \"yes\" # for now\n"), "{}", outcome.out);
    assert_eq!((outcome.code, folder.read("a.yaml")), (1, FAULTY.into()));
}

#[test]
fn the_encoding_and_line_ends_are_kept() {
    let folder = Folder::with(&[("bom.yaml", &format!("\u{feff}{}", FAULTY.trim_end()))]);
    folder.write("wide.yaml", &from_powershell(FAULTY));
    assert_eq!(folder.run("fix --isolate .").code, 0);
    assert_eq!(folder.read("wide.yaml"), from_powershell(&quoted(FAULTY)));
    assert_eq!(folder.read("bom.yaml"), format!("\u{feff}{}", quoted(FAULTY).trim_end()).as_bytes());
}

#[test]
fn bytes_that_cannot_be_written_back_are_not_touched() {
    let (folder, latin) = (Folder::with(&[]), [FAULTY.as_bytes(), b"# caf\xe9\n"].concat());
    folder.write("a.yaml", &latin);
    let outcome = folder.run("fix a.yaml");
    assert!(outcome.code == 2 && outcome.err.contains("not valid UTF-8"), "{}", outcome.err);
    assert_eq!(folder.read("a.yaml"), latin);
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_keeps_its_mode_and_links() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real/a.yaml", FAULTY)]);
    fs::set_permissions(folder.path("real/a.yaml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.yaml", folder.path("link.yaml")).unwrap();
    let earlier_reader = fs::File::open(folder.path("real/a.yaml")).unwrap();
    assert_eq!(folder.run("fix link.yaml").code, 0);

    assert_eq!(std::io::read_to_string(earlier_reader).unwrap(), FAULTY);
    assert_eq!(folder.read("real/a.yaml"), quoted(FAULTY).as_bytes());
    assert!(folder.path("link.yaml").is_symlink());
    assert_eq!(fs::metadata(folder.path("real/a.yaml")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path("real")).unwrap().count(), 1);
}
