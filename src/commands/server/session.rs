//! What the two threads of the server share: the open documents, and the way to the editor.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::document::Document;

const ERROR: u8 = 1;
const INFO: u8 = 3;

#[derive(Clone)]
pub struct Shared(pub Arc<Mutex<Session>>);

pub struct Session {
    /// By URI.
    pub documents: BTreeMap<String, Document>,
    /// The one that was touched last.
    pub newest: String,
    /// That of the scans of the documents as they are now. It is set under the lock, so nothing stale is published.
    pub is_cancelled: Arc<AtomicBool>,
    capabilities: Value,
    sender: Box<dyn Fn(Message) + Send>,
    requests: i32,
    complaint: String,
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Session {
    pub fn new(capabilities: Value, sender: impl Fn(Message) + Send + 'static) -> Self {
        let (documents, newest, is_cancelled, complaint) = Default::default();
        let sender = Box::new(sender);
        let mut session = Self { documents, newest, is_cancelled, capabilities, sender, requests: 0, complaint };
        if session.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let options = json!({ "watchers": [{ "globPattern": "**/*.{py,pyi,pth,toml,json}" }] });
            let watch =
                json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
            session.request("client/registerCapability", json!({ "registrations": [watch] }));
        }
        session
    }

    /// Whether the editor has the capability at this JSON pointer.
    pub fn can(&self, pointer: &str) -> bool {
        self.capabilities.pointer(pointer).is_some_and(|value| value == true)
    }

    pub fn cancel(&mut self) {
        std::mem::take(&mut self.is_cancelled).store(true, Ordering::Relaxed);
    }

    pub fn close(&mut self) {
        self.cancel();
        self.documents.clear();
    }

    pub fn forget(&mut self, uri: &str) {
        self.documents.remove(uri);
        self.notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": [] }));
    }

    /// Sends the diagnostics of a document, unless the editor has just these. One that may have more to come is not
    /// emptied, or it would blink at each key.
    pub fn publish(&mut self, uri: &str, is_whole: bool) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        let diagnostics = document.diagnostics();
        if diagnostics.is_empty() && !is_whole {
            return;
        }
        let parameters = json!({ "uri": uri, "version": document.version, "diagnostics": diagnostics });
        if std::mem::replace(&mut document.published, parameters.clone()) != parameters {
            self.notify("textDocument/publishDiagnostics", parameters);
        }
    }

    /// Gives the token of work that the editor shows as under way, if it can.
    pub fn begin_progress(&mut self) -> Option<String> {
        let token = self.can("/window/workDoneProgress").then(|| format!("verify-{}", self.requests))?;
        self.request("window/workDoneProgress/create", json!({ "token": token }));
        self.notify("$/progress", json!({ "token": token, "value": { "kind": "begin", "title": "Verifying" } }));
        Some(token)
    }

    pub fn end_progress(&self, token: &str) {
        self.notify("$/progress", json!({ "token": token, "value": { "kind": "end" } }));
    }

    /// Shows an error, unless it was the last one too.
    pub fn complain(&mut self, message: &str) {
        if std::mem::replace(&mut self.complaint, message.to_owned()) != message {
            self.notify("window/showMessage", json!({ "type": ERROR, "message": format!("verify: {message}") }));
        }
    }

    pub fn inform(&self, message: &str) {
        self.notify("window/showMessage", json!({ "type": INFO, "message": message }));
    }

    pub fn log(&self, message: &str) {
        self.notify("window/logMessage", json!({ "type": INFO, "message": message }));
    }

    /// The answer is not awaited.
    pub fn request(&mut self, method: &str, parameters: Value) {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.to_owned(), parameters));
    }

    fn notify(&self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters));
    }

    pub fn send(&self, message: impl Into<Message>) {
        (self.sender)(message.into());
    }
}
