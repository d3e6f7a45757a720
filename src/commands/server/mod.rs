//! `verify server`: a language server that scans each open file as the editor has it.
//!
//! This thread answers the editor at once from what is known. Another does the scans, and each edit cancels the one
//! under way.

mod actions;
mod analysis;
mod document;
mod session;

use std::sync::{Arc, Mutex, mpsc};

use clap::{Args, value_parser};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use report::Diagnostic;
use serde::Deserialize;
use serde_json::{Value, json};

use self::analysis::Analyst;
use self::document::{Document, Position, Range};
use self::session::{Session, Shared};
use super::scan::Caching;
use crate::flags::Analysis;
use crate::process::Exit;

#[derive(Args, Debug)]
#[group(id = "server")]
pub struct Flags {
    /// Verify this many functions at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Some editors pass this. There is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    analysis: Analysis,
    #[command(flatten)]
    caching: Caching,
}

/// The parameters of all the methods that are served.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Parameters {
    text_document: Text,
    content_changes: Vec<Change>,
    position: Position,
    range: Range,
    command: String,
    arguments: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Text {
    uri: String,
    version: i64,
    text: String,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    if flags.analysis.replay || flags.analysis.trace_log.is_some() {
        return Err(Diagnostic::usage("`verify server` takes neither --replay nor --trace-log"));
    }
    let broken = |error: String| Diagnostic::new("protocol", format!("the editor broke the protocol: {error}"));
    let (connection, streams) = Connection::stdio();
    let (id, greeting) = connection.initialize_start().map_err(|error| broken(error.to_string()))?;
    connection.initialize_finish(id, introduction()).map_err(|error| broken(error.to_string()))?;

    let sender = connection.sender.clone();
    let session = Session::new(greeting["capabilities"].clone(), move |message| drop(sender.send(message)));
    let (session, (waker, wakings)) = (Shared(Arc::new(Mutex::new(session))), mpsc::channel());
    let analyst = Analyst::new(flags, session.clone())?;
    let analyst = std::thread::spawn(move || analyst.serve(&wakings));
    let (mut is_shut_down, mut has_exited) = (false, false);
    for message in &connection.receiver {
        let mut session = session.lock();
        match message {
            Message::Request(request) => {
                let is_shutdown = request.method == "shutdown";
                let id = request.id.clone();
                let response = match is_shut_down {
                    true => Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned())),
                    false => answer(&mut session, request),
                };
                session.send(match response {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, why)) => Response::new_err(id, code as i32, why),
                });
                is_shut_down |= is_shutdown;
            }
            Message::Notification(notice) if notice.method == "exit" => has_exited = true,
            Message::Notification(notice) if !is_shut_down && heed(&mut session, &notice) => {
                session.cancel();
                waker.send(()).expect("the analyst outlives this loop");
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }
    session.lock().close();
    drop(waker);
    analyst.join().expect("a panic ends the process");
    drop((session, connection));
    // After `exit`, the editor need not read any more.
    streams.join().or_else(|error| if has_exited { Ok(()) } else { Err(broken(error.to_string())) })?;
    Ok(if is_shut_down { Exit::Success } else { Exit::Failure })
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "verifypy", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "hoverProvider": true,
            "codeActionProvider": { "codeActionKinds": [actions::KIND] },
            "executeCommandProvider": { "commands": [actions::SAVE_TEST] },
        },
    })
}

fn answer(session: &mut Session, request: Request) -> Result<Value, (ErrorCode, String)> {
    let read = || Parameters::deserialize(&request.params).map_err(|it| (ErrorCode::InvalidParams, it.to_string()));
    match request.method.as_str() {
        "shutdown" => {
            session.close();
            Ok(Value::Null)
        }
        "textDocument/hover" => {
            let Parameters { text_document, position, .. } = read()?;
            Ok(json!(session.documents.get(&text_document.uri).and_then(|document| document.hover(position))))
        }
        "textDocument/codeAction" => {
            let Parameters { text_document: Text { uri, .. }, range, .. } = read()?;
            Ok(json!(session.documents.get(&uri).map(|document| actions::offer(&uri, document, range))))
        }
        "workspace/executeCommand" => match read()? {
            Parameters { command, arguments, .. } if command == actions::SAVE_TEST => {
                actions::save_test(session, arguments).map_err(|why| (ErrorCode::RequestFailed, why))
            }
            Parameters { command, .. } => Err((ErrorCode::InvalidParams, format!("there is no command {command}"))),
        },
        method => Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
    }
}

/// Tells whether any result may have changed.
fn heed(session: &mut Session, notice: &Notification) -> bool {
    let Some(method) = notice.method.strip_prefix("textDocument/") else {
        return notice.method == "workspace/didChangeWatchedFiles";
    };
    let Parameters { text_document: Text { uri, version, text }, content_changes, .. } =
        match Parameters::deserialize(&notice.params) {
            Ok(parameters) => parameters,
            Err(error) => {
                session.complain(&format!("cannot read {}: {error}", notice.method));
                return false;
            }
        };
    match (method, session.documents.get_mut(&uri)) {
        ("didOpen", _) => match Document::open(&uri, version, text) {
            Some(document) => drop(session.documents.insert(uri.clone(), document)),
            None => session.log(&format!("{uri} is not verified, since it is in no folder of this machine")),
        },
        ("didChange", Some(document)) => {
            content_changes.into_iter().for_each(|change| document.edit(version, change.range, change.text));
        }
        ("didClose", Some(_)) => session.forget(&uri),
        ("didSave", _) => {}
        _ => return false,
    }
    session.newest = uri;
    true
}
