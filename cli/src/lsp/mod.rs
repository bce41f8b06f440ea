//! `specwright lsp`: the message loop.

mod convert;
mod project;
mod requests;
pub mod uri;

use lsp_server::{Connection, Message, Notification, Request, Response};
use serde_json::{Value, json};

use self::project::Project;
use crate::config::FILE_NAME;
use crate::{Failure, Status};

pub fn serve() -> Result<Status, Failure> {
    let (connection, threads) = Connection::stdio();
    let (id, client) = connection.initialize_start()?;
    let server = json!({"name": "specwright", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": requests::capabilities(), "serverInfo": server}))?;
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        connection.sender.send(watch_files().into())?;
    }
    let mut project = Project::new(&client);
    let status = loop {
        // Keys that arrive together are checked together.
        if connection.receiver.is_empty() {
            project.news().into_iter().try_for_each(|notification| connection.sender.send(notification.into()))?;
        }
        match connection.receiver.recv() {
            Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => break Status::Clean,
            Ok(Message::Request(request)) => connection.sender.send(answer(&mut project, request).into())?,
            Ok(Message::Notification(notification)) if notification.method != "exit" => {
                notice(&mut project, &notification)
            }
            Ok(Message::Response(_)) => {}
            // The protocol asks for exit code 1 when the client leaves without `shutdown`.
            Ok(Message::Notification(_)) | Err(_) => break Status::Faulty,
        }
    };
    drop(connection);
    threads.join()?;
    Ok(status)
}

fn watch_files() -> Request {
    let watchers = [json!({"globPattern": "**/*.{yaml,yml,json}"}), json!({"globPattern": format!("**/{FILE_NAME}")})];
    let registration =
        json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": watchers}});
    Request::new(
        "watch".to_owned().into(),
        "client/registerCapability".into(),
        json!({"registrations": [registration]}),
    )
}

fn answer(project: &mut Project, request: Request) -> Response {
    project.workspace.check();
    match requests::answer(project, &request.method, &request.params) {
        Ok(result) => Response::new_ok(request.id, result),
        Err((code, message)) => Response::new_err(request.id, code as i32, message),
    }
}

fn notice(project: &mut Project, Notification { method, params }: &Notification) {
    let document = &params["textDocument"];
    let (uri, version) = (document["uri"].as_str().unwrap_or_default(), document["version"].clone());
    let items = |key: &str| params[key].as_array().into_iter().flatten();
    match method.as_str() {
        "textDocument/didOpen" => project.open(uri, document["text"].as_str().unwrap_or_default(), version),
        "textDocument/didChange" => {
            for change in items("contentChanges") {
                project.change(
                    uri,
                    convert::range_from(&change["range"]),
                    change["text"].as_str().unwrap_or_default(),
                    version.clone(),
                );
            }
        }
        "textDocument/didClose" => project.close(uri),
        "workspace/didChangeWatchedFiles" => {
            items("changes")
                .map(|change| &change["uri"])
                .filter_map(Value::as_str)
                .for_each(|uri| project.changed_on_disk(uri));
        }
        _ => {}
    }
}
