//! Reading a file as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::report::{Mistake, Report};
use super::text::{Source, Span};

pub(crate) const MAX_FILE_BYTES: usize = 4 << 20;

const NO_SUCH_FILE: &str = "there is no such file";

/// What one attempt to read a file gave. Comparing two tells whether the file has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    name: String,
    bytes: Result<Arc<[u8]>, String>,
}

impl Contents {
    pub fn new(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::sharing(name, bytes.as_ref().into())
    }

    pub fn sharing(name: &str, bytes: Arc<[u8]>) -> Self {
        Self { name: name.to_owned(), bytes: Ok(bytes) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn missing(name: &str) -> Self {
        Self::unreadable(name, NO_SUCH_FILE)
    }

    pub fn unreadable(name: &str, why: &str) -> Self {
        Self { name: name.to_owned(), bytes: Err(why.to_owned()) }
    }

    /// Reads no more than is needed to know that a file is too large.
    pub fn read(path: &Path) -> Self {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Ok(bytes.into())
        };
        #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is not ours")]
        let bytes = read().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => NO_SUCH_FILE.to_owned(),
            // Windows only denies access to it.
            _ if path.is_dir() => "it is a folder, not a file".to_owned(),
            _ => error.to_string(),
        });
        Self { name: path.display().to_string(), bytes }
    }

    pub fn bytes(&self) -> Result<&[u8], Report> {
        self.bytes.as_deref().map_err(|cause| Report::unplaced(format!("can't read {}: {cause}", self.name)))
    }

    pub fn decode(&self) -> Result<Arc<Source>, Report> {
        decode(&self.name, self.bytes()?)
    }
}

fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Report> {
    if bytes.len() > MAX_FILE_BYTES {
        let opening = Source::new(name, &String::from_utf8_lossy(&bytes[..60]));
        let mistake = Mistake::new(Span::default(), "this file is over the limit of 4 MiB")
            .help("`Repeat` and templates say the same in less");
        return Err(Report::errors(&opening, vec![mistake]));
    }
    // UTF-16 with no byte-order mark is known by the zero byte of its first letter. A mark outranks this guess.
    let unmarked: &Encoding = match bytes {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, is_damaged) = unmarked.decode(bytes);
    let source = Source::new(name, &text);
    let title = match (is_damaged, source.text().starts_with('\0') || is_damaged && text.contains('\0')) {
        (false, false) => return Ok(source),
        (_, true) => "this is not a text file in UTF-8 or UTF-16",
        (true, _) if encoding == UTF_8 => {
            "this file is not UTF-8: it is cut short, or in Windows-1252 (\"ANSI\") or another older encoding"
        }
        (true, _) => "this UTF-16 file is damaged or cut short",
    };
    let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    Err(Report::errors(
        &source,
        vec![Mistake::new(Span::new(at..at), title).help("save it again with the encoding set to UTF-8")],
    ))
}
