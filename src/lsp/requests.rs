//! What the server can be asked, and the answers. For a file that is not ours, each answer is empty.

use std::collections::HashMap;

use ls_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    PrepareRenameRequest, References, Rename, Request,
};
use ls_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Position, PrepareRenameResponse, Range,
    TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use lsp_server::{ErrorCode, Response};
use serde_json::{Value, json};

use super::documents::Documents;
use super::judging::Judgement;
use super::mentions::Index;
use super::places::{offset, position, range};
use super::project::Project;
use super::{completion, hover, navigation, outline, renaming};
use crate::syntax::format;

pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "completionProvider": {"triggerCharacters": ["\"", "(", "/"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    })
}

pub(super) struct ServerState {
    pub documents: Documents,
    /// The latest for each open document.
    pub judgements: HashMap<Uri, Judgement>,
    pub takes_snippets: bool,
}

impl ServerState {
    pub fn answer(&self, request: lsp_server::Request) -> Response {
        let documents = &self.documents;
        match request.method.as_str() {
            Completion::METHOD => reply::<Completion>(request, |asked| {
                let found = self.project_at(&asked.text_document_position);
                Ok(found.map(|(project, at)| completion::complete(&project, at, self.takes_snippets).into()))
            }),
            HoverRequest::METHOD => reply::<HoverRequest>(request, |asked| {
                let place = asked.text_document_position_params;
                let verdict =
                    self.judgements.get(&place.text_document.uri).and_then(|judged| judged.verdict.as_deref());
                Ok(self.project_at(&place).and_then(|(project, at)| hover::hover(&project, at, verdict)))
            }),
            GotoDefinition::METHOD => reply::<GotoDefinition>(request, |asked| {
                let found = self.project_at(&asked.text_document_position_params);
                Ok(found.map(|(project, at)| navigation::definitions(&project, at, documents).into()))
            }),
            References::METHOD => reply::<References>(request, |asked| {
                let found = self.project_at(&asked.text_document_position);
                Ok(found.map(|(project, at)| {
                    navigation::references(&project, at, asked.context.include_declaration, documents)
                }))
            }),
            PrepareRenameRequest::METHOD => reply::<PrepareRenameRequest>(request, |asked| {
                let Some((project, at)) = self.project_at(&asked) else { return Ok(None) };
                Ok(Some(PrepareRenameResponse::Range(range(
                    &project.own().source,
                    renaming::renamable(&project, at)?.span,
                ))))
            }),
            Rename::METHOD => reply::<Rename>(request, |asked| {
                let found = self.project_at(&asked.text_document_position);
                found.map(|(project, at)| renaming::rename(project, at, &asked.new_name, documents)).transpose()
            }),
            DocumentSymbolRequest::METHOD => reply::<DocumentSymbolRequest>(request, |asked| {
                let found = documents.get(&asked.text_document.uri);
                Ok(found.and_then(|(document, sort)| {
                    Some(outline::outline(&Index::new(document.file(), sort, None)?).into())
                }))
            }),
            Formatting::METHOD => reply::<Formatting>(request, |asked| Ok(self.formatting(&asked.text_document.uri))),
            CodeActionRequest::METHOD => reply::<CodeActionRequest>(request, |asked| Ok(self.fixes(&asked))),
            unknown => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("no method {unknown}")),
        }
    }

    fn project_at(&self, place: &TextDocumentPositionParams) -> Option<(Project, usize)> {
        let (document, sort) = self.documents.get(&place.text_document.uri)?;
        let at = offset(&*document.contents.decode().ok()?, place.position);
        Some((Project::new(document.file(), sort, Some(at), self.documents.data())?, at))
    }

    /// None while its brackets or commas are wrong, which its diagnostics say.
    fn formatting(&self, uri: &Uri) -> Option<Vec<TextEdit>> {
        let (document, sort) = self.documents.get(uri)?;
        let source = document.contents.decode().ok()?;
        let text = format(&source, sort.kind().noun).ok()?;
        let range = Range::new(Position::default(), position(&source, source.text().len()));
        Some(Vec::from_iter(
            (text != source.text()).then(|| TextEdit { range, new_text: text.replace('\n', source.line_end) }),
        ))
    }

    /// Those of the lines asked about, so that the cursor need not be on the word.
    fn fixes(&self, asked: &CodeActionParams) -> Option<CodeActionResponse> {
        let (uri, lines) = (&asked.text_document.uri, asked.range.start.line..=asked.range.end.line);
        let (document, _) = self.documents.get(uri)?;
        let judged = self.judgements.get(uri).filter(|judged| judged.version == document.version)?;
        let near = judged.problems.iter().filter(|problem| lines.contains(&problem.diagnostic.range.start.line));
        let actions = near.filter_map(|problem| {
            let fix = problem.fix.clone()?;
            let action = CodeAction {
                title: format!("Change to `{}`", fix.new_text),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![problem.diagnostic.clone()]),
                edit: Some(WorkspaceEdit::new([(uri.clone(), vec![fix])].into_iter().collect())),
                is_preferred: Some(true),
                ..CodeAction::default()
            };
            Some(action.into())
        });
        Some(actions.collect())
    }
}

fn reply<R: Request>(
    request: lsp_server::Request,
    answer: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Response {
    match serde_json::from_value(request.params).map(answer) {
        Ok(Ok(result)) => Response::new_ok(request.id, result),
        Ok(Err(refusal)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, refusal),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
