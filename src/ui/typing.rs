//! Letters and numbers from the keyboard.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

pub(crate) fn typed(press: &KeyboardInput) -> String {
    let Key::Character(text) = &press.logical_key else { return String::new() };
    text.trim().to_lowercase()
}

/// By the key's place in the top row, since some layouts type a digit only with Shift.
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
