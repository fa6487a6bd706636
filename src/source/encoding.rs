//! Bytes to text: UTF-8 and UTF-16, and a named cause for anything else.

use std::sync::Arc;

use super::report::{Mistake, Report};
use super::{MAX_FILE_BYTES, Source, Span};

const SAVE_AS_UTF8: &str = "save it again with the encoding set to UTF-8";

pub(super) fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Report> {
    if bytes.len() > MAX_FILE_BYTES {
        let opening = Source::new(name, &String::from_utf8_lossy(&bytes[..60]));
        let mistake = Mistake::new(Span::default(), "this file is over the limit of 4 MiB")
            .help("`Repeat` and templates say the same in less");
        return Err(Report::errors(&opening, vec![mistake]));
    }
    let refuse = |text: &str, title: &str| {
        let source = Source::new(name, text);
        let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let mistake = Mistake::new(Span::new(at..at), title).help(SAVE_AS_UTF8);
        Err(Report::errors(&source, vec![mistake]))
    };
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return refuse("", "this file is saved as UTF-32");
        }
        // With no byte-order mark, the empty half of the first letter tells the order.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return match std::str::from_utf8(bytes) {
                Ok(text) => Ok(Source::new(name, text)),
                Err(_) if bytes.contains(&0) => refuse("", "this is not a text file"),
                Err(error) if error.error_len().is_none() => {
                    refuse(&String::from_utf8_lossy(bytes), "the file ends in mid-letter")
                }
                Err(_) => refuse(
                    &String::from_utf8_lossy(bytes),
                    "this file is not UTF-8: it looks like Windows-1252 (\"ANSI\") or another older encoding",
                ),
            };
        }
    };
    let (pairs, rest) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if rest.is_empty() => Ok(Source::new(name, &text)),
        _ => refuse(&String::from_utf16_lossy(&units), "this UTF-16 file is damaged or cut short"),
    }
}
