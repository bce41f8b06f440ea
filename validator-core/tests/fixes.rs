//! Fixing whole files through the public API.

mod support;

use support::{Example, FILE, rule_examples, templates};
use validator_core::{Safety, Severity};

const CLEAN: &str = "\
apiVersion: v1
kind: Pod
metadata:
  name: web # why
spec:
  containers:
    - name: web
      image: nginx:1.27
      args:
        - \"note: hot\"
        - |
          all:
          \tmake
";

fn fixed(example: &Example, text: &str, safety: Safety) -> String {
    let workspace = example.workspace(text);
    workspace.edited_text(FILE, &workspace.fix_all(FILE, safety)).unwrap()
}

#[test]
fn a_damaged_paste_is_restored_exactly() {
    let plain = Example::parse("", "");

    for (damaged, clean, safety) in [
        (format!("```yaml\n{CLEAN}```\n"), CLEAN, Safety::Safe),
        (format!("$ cat <<'DONE' | kubectl apply -f -\n{CLEAN}DONE\n"), CLEAN, Safety::Safe),
        (format!("[root@node ~]# kubectl get pod web -o yaml\n{CLEAN}[root@node ~]#\n"), CLEAN, Safety::Safe),
        (format!("me@laptop:~$ cat pod.yaml\n{CLEAN}me@laptop:~$\n"), CLEAN, Safety::Safe),
        (format!("PS C:\\work> kubectl get pod web -o yaml\n{CLEAN}"), CLEAN, Safety::Safe),
        (CLEAN.replace("  ", "\u{a0} "), CLEAN, Safety::Safe),
        (CLEAN.replace("kind: ", "kind:\u{a0}"), CLEAN, Safety::Safe),
        (CLEAN.replace("\n  name", "\n\tname"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("  ", "\t"), CLEAN, Safety::Safe),
        (CLEAN.replace("      image", "\t  image"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("      image", "     image"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("kind: ", "kind:"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("kind: ", "kind = "), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("      image", "\timage"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("- name", "-name"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("- name", " - name"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("spec:", "spec"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("hot\"", "hot"), CLEAN, Safety::NeedsReview),
        (CLEAN.replace("hot\"", "hot”"), CLEAN, Safety::NeedsReview),
    ] {
        for newline in ["\n", "\r\n"] {
            assert_eq!(fixed(&plain, &damaged.replace('\n', newline), safety), clean.replace('\n', newline));
        }
    }
}

#[test]
fn lines_that_end_in_a_carriage_return_alone_are_mended() {
    let two = format!("{CLEAN}---\n{}", CLEAN.replace("name: web #", "name: other #"));
    for clean in [format!("---\n{two}"), format!("---\n# first\n{two}"), two] {
        assert_eq!(fixed(&Example::parse("", ""), &clean.replace('\n', "\r"), Safety::Safe), clean);
    }
}

#[test]
fn a_guess_at_the_width_of_a_tab_is_not_applied_unasked() {
    let text = CLEAN.replace("      image", "\timage");
    assert_eq!(fixed(&Example::parse("", ""), &text, Safety::Safe), text);
}

#[test]
fn a_new_spelling_does_not_spread_through_an_anchor() {
    let ports = "      ports: [{containerPort: &port 80}]\n";
    let text = format!("{CLEAN}{ports}      env: [{{name: PORT, value: *port}}]\n");
    let after = fixed(&Example::parse("", ""), &text, Safety::NeedsReview);
    assert_eq!(after, text.replace("*port", "\"80\""));
}

#[test]
fn fixes_settle_keep_comments_and_keep_the_text_parsing() {
    let (mut changed, mut faults) = (0, Vec::new());
    for example in rule_examples().into_iter().chain(templates()) {
        let syntax_errors = |text: &str| {
            let findings = example.findings(text);
            findings.iter().filter(|found| found.rule.starts_with("yaml/") && found.severity == Severity::Error).count()
        };
        let text = example.text.replace('\n', "\r\n");
        let once = fixed(&example, &text, Safety::NeedsReview);
        changed += usize::from(once != text);
        let mut comments = text.lines().filter_map(|line| Some(&line[line.find("# ")?..]));
        let fault = if once == text {
            continue;
        } else if syntax_errors(&once) > syntax_errors(&text) {
            "breaks the syntax"
        } else if !comments.all(|comment| once.contains(comment)) {
            "drops a comment"
        } else if once.matches('\n').count() != once.matches("\r\n").count() {
            "mixes line ends"
        } else if fixed(&example, &once, Safety::NeedsReview) != once {
            "does not settle"
        } else {
            continue;
        };
        faults.push(format!("fixing {} {fault}", example.name));
    }
    assert!(changed > 0 && faults.is_empty(), "\n{}", faults.join("\n"));
}
