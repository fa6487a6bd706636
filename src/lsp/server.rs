//! The conversation with the editor, from its start to its end.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::channel;

use ls_types::notification::{
    Cancel, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification, PublishDiagnostics,
};
use ls_types::request::{Request, Shutdown};
use ls_types::{Diagnostic, PublishDiagnosticsParams, Uri};
use lsp_server::{Connection, ErrorCode, Message, RequestId, Response};
use serde_json::json;

use super::documents::Documents;
use super::judging::{Judge, Judgement};
use super::requests::{ServerState, capabilities};
use crate::data::Data;

enum Event {
    Heard(Message),
    Judged(Judgement),
    HungUp,
}

pub(crate) fn serve(data: Data) -> Result<(), String> {
    let (connection, threads) = Connection::stdio();
    let outcome = converse(connection, data);
    // After a failed start the editor may still be connected, and the reader would wait for it.
    if outcome.is_ok() {
        threads.join().map_err(|error| format!("can't understand the editor: {error}"))?;
    }
    if outcome? { Ok(()) } else { Err("the editor left without asking for a shutdown".to_owned()) }
}

/// Whether it ended with a shutdown.
pub(super) fn converse(connection: Connection, data: Data) -> Result<bool, String> {
    let (id, greeting) = connection.initialize_start().map_err(|error| format!("no editor has greeted it: {error}"))?;
    let Connection { sender, receiver } = connection;
    let send = |message: Message| _ = sender.send(message);
    let about = json!({"name": "dotdelve", "version": env!("CARGO_PKG_VERSION")});
    send(Response::new_ok(id, json!({"capabilities": capabilities(), "serverInfo": about})).into());

    let (tell, events) = channel();
    let tell_too = tell.clone();
    std::thread::spawn(move || {
        receiver.iter().map(Event::Heard).chain([Event::HungUp]).try_for_each(|event| tell_too.send(event).ok())
    });
    let mut judge = Judge::start(move |judgement| _ = tell.send(Event::Judged(judgement)));
    let takes_snippets =
        greeting["capabilities"]["textDocument"]["completion"]["completionItem"]["snippetSupport"] == true;
    let mut state = ServerState { documents: Documents::new(data), judgements: HashMap::new(), takes_snippets };
    let (mut waiting, mut is_shut_down) = (VecDeque::new(), false);
    while let Some(event) = waiting.pop_front().or_else(|| events.recv().ok()) {
        waiting.extend(events.try_iter());
        match event {
            Event::HungUp => break,
            Event::Heard(Message::Notification(note)) if note.method == Exit::METHOD => break,
            Event::Heard(Message::Request(request)) => send(Message::Response(if is_shut_down {
                Response::new_err(request.id, ErrorCode::InvalidRequest as i32, "it has been shut down".to_owned())
            } else if waiting.iter().any(|later| cancels(later, &request.id)) {
                Response::new_err(request.id, ErrorCode::RequestCanceled as i32, "cancelled".to_owned())
            } else if request.method == Shutdown::METHOD {
                is_shut_down = true;
                Response::new_ok(request.id, ())
            } else {
                state.answer(request)
            })),
            Event::Heard(Message::Notification(note)) if !is_shut_down => {
                if take_note(&mut state.documents, note).is_some() {
                    judge.review(&state.documents);
                }
                let closed = state.judgements.extract_if(|uri, _| state.documents.get(uri).is_none());
                closed.for_each(|(uri, _)| send(publication(uri, None, Vec::new())));
            }
            Event::Judged(judged) if !is_shut_down && judged.demand.lasts() => {
                let before = state.judgements.insert(judged.uri.clone(), judged.clone());
                if before.is_none_or(|before| before.version != judged.version || before.problems != judged.problems) {
                    let diagnostics = judged.problems.into_iter().map(|problem| problem.diagnostic).collect();
                    send(publication(judged.uri, Some(judged.version), diagnostics));
                }
            }
            Event::Heard(_) | Event::Judged(_) => {}
        }
    }
    Ok(is_shut_down)
}

fn cancels(event: &Event, id: &RequestId) -> bool {
    matches!(event, Event::Heard(Message::Notification(note)) if note.method == Cancel::METHOD && note.params["id"] == json!(id))
}

/// None if no file can have changed.
fn take_note(documents: &mut Documents, note: lsp_server::Notification) -> Option<()> {
    fn read<N: Notification>(note: lsp_server::Notification) -> Option<N::Params> {
        serde_json::from_value(note.params).ok()
    }
    match note.method.as_str() {
        DidOpenTextDocument::METHOD => {
            let opened = read::<DidOpenTextDocument>(note)?.text_document;
            documents.open(opened.uri, opened.version, &opened.text);
        }
        DidChangeTextDocument::METHOD => {
            let change = read::<DidChangeTextDocument>(note)?;
            documents.change(&change.text_document.uri, change.text_document.version, change.content_changes);
        }
        DidCloseTextDocument::METHOD => drop(documents.close(&read::<DidCloseTextDocument>(note)?.text_document.uri)),
        DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
        _ => return None,
    }
    Some(())
}

fn publication(uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) -> Message {
    let params = PublishDiagnosticsParams { uri, diagnostics, version };
    lsp_server::Notification::new(PublishDiagnostics::METHOD.to_owned(), params).into()
}
