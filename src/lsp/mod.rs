//! The language server: mistakes, proofs, completion and navigation in a designer's editor.

mod completion;
mod diagnostics;
mod documents;
mod hover;
mod judging;
mod mentions;
mod navigation;
mod outline;
mod places;
mod project;
mod renaming;
mod requests;
mod server;
#[cfg(test)]
mod tests;
mod wanted;

pub(crate) use server::serve;
