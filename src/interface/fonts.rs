//! The font, and the system's own for scripts that it lacks.

use std::collections::BTreeMap;
use std::process::Command;

use bevy::prelude::*;

/// Bevy's own font has only ASCII, and levels may be named in any script. Errors need even widths.
pub(super) fn load(mut fonts: ResMut<Assets<Font>>) -> Result {
    Ok(fonts.insert(AssetId::default(), Font::from_bytes(dejavu::sans_mono::regular().to_vec()))?)
}

/// The built-in font has Latin, Greek, Cyrillic and Arabic letters, and signs and arrows.
fn is_built_in(letter: char) -> bool {
    matches!(letter, '\0'..='\u{58f}' | '\u{600}'..='\u{6ff}' | '\u{1d00}'..='\u{2bff}' | '\u{fffd}')
}

#[derive(Default)]
pub(super) struct Borrowed {
    /// By the block of 256 letters that was asked about.
    files: BTreeMap<u32, Option<String>>,
    fonts: BTreeMap<String, Option<Handle<Font>>>,
}

/// Fonts for every script would be a hundred times the size of the game, so fontconfig is asked for one.
pub(super) fn borrow(
    mut texts: Query<(&Text, &mut TextFont), Added<Text>>,
    mut fonts: ResMut<Assets<Font>>,
    mut borrowed: Local<Borrowed>,
) {
    let borrowed = &mut *borrowed;
    for (text, mut style) in &mut texts {
        let Some(letter) = text.chars().find(|&letter| !is_built_in(letter)).map(u32::from) else { continue };
        let Some(file) = borrowed.files.entry(letter >> 8).or_insert_with(|| file_with(letter)) else { continue };
        let font = borrowed
            .fonts
            .entry(file.clone())
            .or_insert_with(|| std::fs::read(&*file).ok().map(|bytes| fonts.add(Font::from_bytes(bytes))));
        if let Some(font) = font {
            style.font = font.clone().into();
        }
    }
}

/// A font that has that letter, and Latin ones for the words around it.
fn file_with(letter: u32) -> Option<String> {
    let found = Command::new("fc-match")
        .args(["--format=%{file}", &format!(":scalable=true:charset=41 {letter:x}")])
        .output()
        .ok()?;
    String::from_utf8(found.stdout).ok().filter(|file| !file.is_empty())
}
