//! The language server, over standard input and output.

mod support;

use std::io::BufReader;
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use support::{FAULTY, Folder, LARGE_WIDGET, WIDGET_CRD};

struct Client {
    folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn start(files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        let mut server = folder.command("lsp").spawn().unwrap();
        let mut client = Self { replies: BufReader::new(server.stdout.take().unwrap()), server, folder };
        client.ask("initialize", json!({"rootUri": client.uri(""), "capabilities": {}}));
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display())
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn next(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| json!(Message::read(&mut self.replies).unwrap().expect("the server left")))
            .find(wanted)
            .unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        self.next(|message| message["id"] == 1)["result"].take()
    }

    fn ask_at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let range = json!({"start": position, "end": position});
        self.ask(
            method,
            json!({"textDocument": {"uri": self.uri("a.yaml")}, "position": position, "range": range, "context": {}}),
        )
    }

    fn diagnostics(&mut self) -> Value {
        self.next(|message| message["method"] == "textDocument/publishDiagnostics")["params"]["diagnostics"].take()
    }

    fn open(&mut self, text: &str) -> Value {
        self.tell(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": self.uri("a.yaml"), "version": 1, "text": text}}),
        );
        self.diagnostics()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
fn a_fault_is_marked_and_its_action_mends_it() {
    let mut client = Client::start(&[]);
    let marked = client.open(&FAULTY.replace("\n  verbose: yes", " {a: 😀, b: yes}"));
    assert_eq!(
        (&marked[0]["code"], &marked[0]["range"]["start"]),
        (&json!("schema/wrong-type"), &json!({"line": 4, "character": 17}))
    );

    let actions = client.ask_at("textDocument/codeAction", 4, 0);
    assert_eq!(actions[1]["kind"], "source.fixAll.specwright");
    let edit = &actions[0]["edit"]["changes"][client.uri("a.yaml")][0];
    let changes = [json!({"range": edit["range"], "text": edit["newText"]})];
    client.tell(
        "textDocument/didChange",
        json!({"textDocument": {"uri": client.uri("a.yaml"), "version": 2}, "contentChanges": changes}),
    );
    assert_eq!(client.diagnostics(), json!([]));

    client.ask("shutdown", Value::Null);
    client.tell("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn writing_is_assisted() {
    let mut client = Client::start(&[]);
    client.open("apiVersion: v1\nkind: Pod\nspec:\n  volumes: [{name: logs}]\n  containers:\n    - volumeMounts: [{name: logs}]\n      \n");
    assert_eq!(client.ask_at("textDocument/completion", 6, 6)[0]["textEdit"]["newText"], "name: ");
    assert!(
        client.ask_at("textDocument/hover", 3, 4)["contents"]["value"]
            .as_str()
            .unwrap()
            .starts_with("**volumes**: list of Volume")
    );
    assert_eq!(client.ask_at("textDocument/definition", 5, 30)["range"]["start"], json!({"line": 3, "character": 19}));
    assert_eq!(client.ask_at("textDocument/documentSymbol", 0, 0)[0]["children"][0]["name"], "spec");
}

#[test]
fn crds_come_from_files_that_are_not_open() {
    let mut client = Client::start(&[("crds/widget.yaml", WIDGET_CRD)]);
    assert_eq!(client.open(LARGE_WIDGET)[0]["code"], "schema/out-of-range");
    client.folder.write("crds/widget.yaml", WIDGET_CRD.replace("maximum: 3", "maximum: 10").as_bytes());
    client.tell(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": client.uri("crds/widget.yaml"), "type": 2}]}),
    );
    assert_eq!(client.diagnostics(), json!([]));
}

#[test]
fn other_yaml_is_left_alone() {
    let mut client = Client::start(&[]);
    assert_eq!(client.open("on: push\njobs:\n  a: 1\n  a: 2\n\n"), json!([]));
    assert_eq!(client.ask_at("textDocument/completion", 4, 0), json!([]));
}

#[test]
fn a_kustomize_patch_is_assisted_but_not_judged() {
    let patch = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec:\n  replicas: 2\n  \n";
    assert_ne!(Client::start(&[]).open(patch), json!([]));
    let mut client = Client::start(&[("kustomization.yaml", "patches: [{path: ./a.yaml}]\n")]);
    assert_eq!(client.open(patch), json!([]));
    assert_eq!(client.ask_at("textDocument/completion", 5, 2)[0]["label"], "selector");
}

#[test]
fn the_settings_lend_namespace_policies_too() {
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a, labels: {pod-security.kubernetes.io/enforce: baseline}}\n";
    let mut client = Client::start(&[("specwright.toml", "crds = ['cluster']"), ("cluster/a.yaml", namespace)]);
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: a}\nspec: {hostPID: true, containers: [{name: a, image: a}]}\n";
    assert!(client.open(pod)[0]["code"].as_str().is_some_and(|rule| rule.starts_with("namespace/")));
}

#[test]
fn a_crds_words_stay_text() {
    let markup = r"![a](http://b) <img> \e[2J";
    let fields = format!(r#"description: "{markup}"}}, "{markup}": {{type: string"#);
    let mut client = Client::start(&[("crd.yaml", &WIDGET_CRD.replace("maximum: 3", &fields))]);
    client.open(&format!("{LARGE_WIDGET}\n"));
    let completion = client.ask_at("textDocument/completion", 4, 0)[0].take();
    assert_eq!(completion["label"], "![a](http://b) <img> \u{fffd}[2J");
    for markdown in [&client.ask_at("textDocument/hover", 3, 1)["contents"], &completion["documentation"]] {
        assert!(markdown["value"].as_str().unwrap().contains(r"!\[a\](http\://b) \<img\>  \[2J"), "{markdown}");
    }
}

#[test]
fn no_diagnostic_repeats_a_secret() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {a: hunter2!}\nstringData: {b: 31337}\n";
    let marked = Client::start(&[]).open(secret);
    assert_eq!(marked.as_array().unwrap().len(), 2);
    assert!(!marked.to_string().contains("hunter2") && !marked.to_string().contains("31337"), "{marked}");
}
