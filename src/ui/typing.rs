//! Letters and numbers from the keyboard.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

/// What the key types in the player's layout, in lower case. Empty for a key that types nothing.
pub(crate) fn typed_as_is(press: &KeyboardInput) -> String {
    let Key::Character(text) = &press.logical_key else { return String::new() };
    text.trim().to_lowercase()
}

/// What the key types, but for a letter that isn't Latin, what an American keyboard has in that place.
pub(crate) fn typed(press: &KeyboardInput) -> String {
    let text = typed_as_is(press);
    let is_latin = |letter: char| letter < '\u{370}' || ('\u{1e00}'..='\u{1eff}').contains(&letter);
    if text.chars().all(|letter| is_latin(letter) || !letter.is_alphabetic()) {
        return text;
    }
    let is_shifted = matches!(&press.logical_key, Key::Character(written) if *written != text);
    match format!("{:?}", press.key_code).as_str() {
        "Period" if is_shifted => ">".to_owned(),
        "Period" => ".".to_owned(),
        "Comma" => ",".to_owned(),
        "BracketLeft" => "[".to_owned(),
        "BracketRight" => "]".to_owned(),
        place => place.strip_prefix("Key").map_or(text, str::to_lowercase),
    }
}

/// Whether the keys that go down now are meant for the desktop, as Cmd+W is. AltGr and a Mac's Option type signs.
pub(crate) fn is_a_shortcut(keys: &ButtonInput<KeyCode>) -> bool {
    let is_held = |modifiers: &[KeyCode]| modifiers.iter().any(|&key| keys.pressed(key) || keys.just_released(key));
    // Windows takes Ctrl with Alt for AltGr.
    let (control, alt) =
        (is_held(&[KeyCode::ControlLeft, KeyCode::ControlRight]), is_held(&[KeyCode::AltLeft, KeyCode::AltRight]));
    is_held(&[KeyCode::SuperLeft, KeyCode::SuperRight])
        || control && !(alt && cfg!(windows))
        || is_held(&[KeyCode::AltLeft]) && !control && !cfg!(target_os = "macos")
}

/// The digit of a key of the top row. It goes by the key's place, since some layouts type a digit only with Shift.
pub(crate) fn digit(press: &KeyboardInput) -> Option<u64> {
    use KeyCode::{Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    (0..)
        .zip([Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9])
        .find(|&(_, key)| key == press.key_code)
        .map(|(digit, _)| digit)
}

pub(crate) fn with_digit(seed: Option<u64>, digit: u64) -> Option<u64> {
    seed.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit)).or(seed)
}

pub(crate) fn erased(seed: Option<u64>) -> Option<u64> {
    seed.filter(|&seed| seed >= 10).map(|seed| seed / 10)
}
