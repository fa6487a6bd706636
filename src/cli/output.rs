//! Where results and messages go.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::stop::Stop;
use crate::data::{Draft, plain};
use crate::source::plainly;

/// For text that holds names from a user's files, which a terminal must show and not obey.
pub(super) fn plain_text(out: impl Write) -> impl Write {
    struct PlainText<W>(W);
    impl<W: Write> Write for PlainText<W> {
        // `write!` hands over whole characters.
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let text =
                String::from_utf8_lossy(bytes).replace(|letter: char| letter.is_control() && letter != '\n', " ");
            self.0.write_all(text.as_bytes()).map(|()| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }
    PlainText(out)
}

/// As one word of a command that can be pasted into a shell.
pub(super) fn quoted(path: &Path) -> String {
    let path = plainly(&path.to_string_lossy());
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    if !cfg!(windows) {
        return shlex::try_quote(&path).unwrap_or_default().into_owned();
    }
    // Every shell of Windows takes `/`, and Git Bash takes a bare `\` for an escape.
    let path = path.replace('\\', "/");
    let is_plain = path.chars().all(|letter| letter.is_alphanumeric() || "/._-:".contains(letter));
    if is_plain { path } else { format!("\"{path}\"") }
}

/// Shown only on a terminal.
pub(super) fn progress_bar(seeds: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} seeds, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(seeds).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Standard output, or a file that appears whole or not at all.
pub(super) enum Destination {
    Stream(BufWriter<Box<dyn Write>>),
    File(BufWriter<Draft>),
}

impl Destination {
    pub fn open(path: Option<&Path>) -> Result<Self, Stop> {
        let Some(path) = path else { return Ok(Self::Stream(BufWriter::new(Box::new(io::stdout().lock())))) };
        let open = || {
            // A device or a pipe is written to, never replaced.
            if path.exists() && !path.is_file() {
                return Ok(Self::Stream(BufWriter::new(Box::new(File::create(path)?))));
            }
            Ok(Self::File(BufWriter::new(Draft::of(path)?)))
        };
        open().map_err(|error: io::Error| Stop::Failed(format!("can't write {}: {}", path.display(), plain(error))))
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::File(draft) => draft,
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer().flush()?;
        if let Self::File(draft) = self {
            draft.into_inner()?.finish()?;
        }
        Ok(())
    }
}
