//! RON text as a tree in which every value knows its place.
//!
//! Deserializing with serde would stop at the first mistake and keep no positions. This finds only the structure, of a
//! broken file too; `ron` decodes the literals.

mod format;
mod parser;
mod remarks;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub(crate) use format::format;
pub(crate) use parser::{first_word, parse_tree};
pub(crate) use tokens::{Token, lenient_tokens};
pub(crate) use tree::{Group, GroupItem, MAX_BRACKETS, MAX_DEPTH, Syntax, SyntaxNode, Tree, word_at};
