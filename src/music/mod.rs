//! The file of tunes.

use std::collections::BTreeMap;

use crate::data::Data;
use crate::schema::{Bounds, Choice, Choices, Field, FileKind, Form, Type, Value};
use crate::source::{Contents, Mistake, Report};

pub(crate) const MUSIC: &str = "assets/music.ron";
const MOST_SECONDS: f32 = 120.0;
const MOST_VOICES: usize = 6;
const MOST_IN_A_CHORD: usize = 6;
const SLOWEST: u32 = 30;

pub(crate) struct Tune {
    pub seconds_a_step: f32,
    pub steps: usize,
    pub voices: Vec<Voice>,
}

pub(crate) struct Voice {
    pub timbre: Timbre,
    pub loudness: f32,
    /// After so many it starts again.
    pub steps: usize,
    pub notes: Vec<TuneNote>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TuneNote {
    pub start: usize,
    pub steps: usize,
    /// In semitones from the A of 440 hertz.
    pub pitch: i32,
}

#[derive(Clone, Copy)]
pub(crate) enum Timbre {
    Pluck,
    Bell,
    Pad,
    Flute,
    Drum,
}

static TIMBRES: Choices<Timbre> = Choices {
    noun: "timbre",
    list: &[
        Choice::word("Pluck", "A harp's string, which dies away in a second.", Timbre::Pluck),
        Choice::word("Bell", "Glassy. It rings for three seconds.", Timbre::Bell),
        Choice::word("Pad", "It swells slowly, and lasts while it is held.", Timbre::Pad),
        Choice::word("Flute", "It lasts while it is held, with a light vibrato.", Timbre::Flute),
        Choice::word("Drum", "A soft thud.", Timbre::Drum),
    ],
};

static VOICE: Form = Form {
    name: "voice",
    help: "One part of a tune. If it is shorter than the longest, it repeats.",
    fields: &[
        Field::required("timbre", Type::OneOf(&TIMBRES), "What plays it."),
        Field::required("loudness", Type::Decimal, "From 0 to 1."),
        Field::required(
            "bars",
            Type::list(&Type::Text, "bars"),
            "A word for each step: a note such as `C4`, `F#3` or `Bb2`, up to six joined by `+`, `-` to hold them, or `.` for a rest.",
        ),
    ],
};

static TUNE: Form = Form {
    name: "tune",
    help: "It loops, and lasts two minutes at most.",
    fields: &[
        Field::required("pace", Type::Number(Bounds::size(600)), "Steps a minute, at least 30."),
        Field::required(
            "voices",
            Type::list_or_none(&Type::Tuple(&VOICE), "voices"),
            "Six at most. With none there is silence.",
        ),
    ],
};

pub(crate) static MUSIC_FILE: FileKind = FileKind {
    noun: "music table",
    root: Type::Table {
        key: &Type::Text, value: &Type::Tuple(&TUNE), example: "{\"crypt\": (pace: 60, voices: […])}"
    },
    version: 1,
    how_to_start: "start from a copy of the game's own `assets/music.ron`",
};

/// By the names of themes, with `title` and `boss`. What the file leaves out is built in.
pub(crate) fn read_tunes(contents: &Contents) -> Result<BTreeMap<String, Tune>, Report> {
    let read = |contents: &Contents| {
        MUSIC_FILE.read(contents, |root, mistakes| {
            Some(
                root.entries()
                    .iter()
                    .filter_map(|[name, tune]| Some((name.string()?, read_tune(tune, mistakes)?)))
                    .collect::<Vec<_>>(),
            )
        })
    };
    Ok(read(&Data::default().read(MUSIC))?.into_iter().chain(read(contents)?).collect())
}

fn read_tune(value: &Value, mistakes: &mut Vec<Mistake>) -> Option<Tune> {
    let tune = value.call()?;
    let voices: Vec<Voice> = tune["voices"].items().iter().filter_map(|voice| read_voice(voice, mistakes)).collect();
    let (pace, steps) = (tune["pace"].number()?, voices.iter().map(|voice| voice.steps).max().unwrap_or(0));
    let seconds = steps as f32 * 60.0 / pace as f32;
    if pace < SLOWEST {
        mistakes.push(Mistake::new(tune["pace"].span, format!("a tune takes at least {SLOWEST} steps a minute")));
    } else if seconds > MOST_SECONDS {
        mistakes.push(Mistake::new(
            tune["pace"].span,
            format!("at this pace the tune lasts {seconds:.0} seconds, and the most is {MOST_SECONDS}"),
        ));
    }
    if let Some(voice) = tune["voices"].items().get(MOST_VOICES) {
        mistakes.push(Mistake::new(voice.span, format!("a tune has at most {MOST_VOICES} voices")));
    }
    Some(Tune { seconds_a_step: 60.0 / pace as f32, steps, voices })
}

fn read_voice(value: &Value, mistakes: &mut Vec<Mistake>) -> Option<Voice> {
    let voice = value.call()?;
    let (mut notes, mut steps, mut sounding) = (Vec::<TuneNote>::new(), 0, 0);
    for bar in voice["bars"].items() {
        for word in bar.text()?.split_whitespace() {
            if word == "-" {
                notes.iter_mut().rev().take(sounding).for_each(|note| note.steps += 1);
            } else {
                let pitches = if word == "." { Some(Vec::new()) } else { word.split('+').map(pitch_of).collect() };
                let Some(pitches) = pitches.filter(|pitches| pitches.len() <= MOST_IN_A_CHORD) else {
                    let help =
                        format!("a note such as `C4` or `F#3`, up to {MOST_IN_A_CHORD} joined by `+`, `-` or `.`");
                    mistakes.push(Mistake::new(bar.span, format!("`{word}` is not a step: that is {help}")));
                    break;
                };
                sounding = pitches.len();
                notes.extend(pitches.into_iter().map(|pitch| TuneNote { start: steps, steps: 1, pitch }));
            }
            steps += 1;
        }
    }
    Some(Voice { timbre: voice["timbre"].meaning(&TIMBRES)?, loudness: voice["loudness"].decimal()?, steps, notes })
}

fn pitch_of(note: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *note.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let from_a = [0, 2, -9, -7, -5, -4, -2].get(usize::from(letter.checked_sub(b'A')?))?;
    (b'1'..=b'7').contains(&octave).then(|| from_a + accidental + 12 * (i32::from(octave) - i32::from(b'4')))
}

#[cfg(test)]
mod tests;
