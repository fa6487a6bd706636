//! What there is to hear, and the file that gives each its notes.

use std::collections::BTreeMap;

use bevy::ecs::message::Message;

use crate::data::{Added, Data};
use crate::schema::{Bounds, Choice, Choices, Field, FileKind, Form, Type, Value};
use crate::source::{Contents, Mistake, Report};

pub(crate) const SOUNDS: &str = "assets/sounds.ron";

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cue {
    Step,
    Hit,
    Miss,
    Hurt,
    Slain,
    Warning,
    Search,
    Pickup,
    Key,
    Item,
    Door,
    Refusal,
    Switch,
    Secret,
    Gate,
    Stairs,
    Death,
    Victory,
    Menu,
    Push,
    Slide,
    Portal,
    Bars,
    Rubble,
    Chime,
    Crack,
    Gong,
    Undo,
    Solved,
    Shatter,
    Flames,
    Freeze,
    Splash,
    Spark,
    Blast,
    Fall,
}

impl Cue {
    /// Whether a sound table that leaves it out gets the built-in sound. Leaving out a cue up to `Menu` silences it.
    /// The others were added later, so an older table may lack them without meaning to.
    fn falls_back(self) -> bool {
        self > Self::Menu
    }
}

#[derive(Clone)]
pub(crate) struct SoundNote {
    pub wave: Wave,
    pub from: f32,
    pub to: f32,
    pub seconds: f32,
    pub loudness: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Noise,
}

static CUES: Choices<Cue> = Choices {
    noun: "cue",
    list: &[
        Choice::word("Step", "Dot moves.", Cue::Step),
        Choice::word("Hit", "A creature is hurt.", Cue::Hit),
        Choice::word("Miss", "A blow misses, or a missile flies.", Cue::Miss),
        Choice::word("Hurt", "Dot is hurt.", Cue::Hurt),
        Choice::word("Slain", "A creature dies, or something bursts.", Cue::Slain),
        Choice::word("Warning", "A heavy attack is coming.", Cue::Warning),
        Choice::word("Search", "Decor is searched.", Cue::Search),
        Choice::word("Pickup", "Dot gets an item.", Cue::Pickup),
        Choice::word("Key", "She finds a key.", Cue::Key),
        Choice::word("Item", "She uses an item.", Cue::Item),
        Choice::word("Door", "A door opens.", Cue::Door),
        Choice::word("Refusal", "A lock holds, or a sequence resets.", Cue::Refusal),
        Choice::word("Switch", "A button or a lever moves.", Cue::Switch),
        Choice::word("Secret", "A hidden door is found.", Cue::Secret),
        Choice::word("Gate", "A lock opens.", Cue::Gate),
        Choice::word("Stairs", "Dot takes the Way Down.", Cue::Stairs),
        Choice::word("Death", "The run is lost.", Cue::Death),
        Choice::word("Victory", "The run is won.", Cue::Victory),
        Choice::word("Menu", "An entry of a menu is chosen.", Cue::Menu),
        Choice::word("Push", "A block is pushed.", Cue::Push),
        Choice::word("Slide", "Dot slides on ice.", Cue::Slide),
        Choice::word("Portal", "She takes a portal.", Cue::Portal),
        Choice::word("Bars", "A barrier moves.", Cue::Bars),
        Choice::word("Rubble", "A cracked wall gives way.", Cue::Rubble),
        Choice::word("Chime", "A lamp is flipped, or a mirror turned.", Cue::Chime),
        Choice::word("Crack", "A tile cracks.", Cue::Crack),
        Choice::word("Gong", "The gong of a riddle rings true.", Cue::Gong),
        Choice::word("Undo", "A move is undone, or a room reset.", Cue::Undo),
        Choice::word("Solved", "A puzzle is solved.", Cue::Solved),
        Choice::word("Shatter", "A flask is thrown.", Cue::Shatter),
        Choice::word("Flames", "Fire bursts out.", Cue::Flames),
        Choice::word("Freeze", "Frost does.", Cue::Freeze),
        Choice::word("Splash", "Somebody gets wet.", Cue::Splash),
        Choice::word("Spark", "A shock runs.", Cue::Spark),
        Choice::word("Blast", "Powder or gas explodes.", Cue::Blast),
        Choice::word("Fall", "A creature plunges to its end.", Cue::Fall),
    ],
};

static WAVES: Choices<Wave> = Choices {
    noun: "wave",
    list: &[
        Choice::word("Sine", "Pure.", Wave::Sine),
        Choice::word("Triangle", "Soft.", Wave::Triangle),
        Choice::word("Square", "Harsh.", Wave::Square),
        Choice::word("Noise", "A hiss or a thud.", Wave::Noise),
    ],
};

const PITCH: Type = Type::Number(Bounds::from_zero(65_535));

static NOTE: Form = Form {
    name: "note",
    help: "One of the notes that are played one after another.",
    fields: &[
        Field::required("wave", Type::OneOf(&WAVES), "Its timbre."),
        Field::required("from", PITCH, "The pitch at its start, in hertz."),
        Field::required("to", PITCH, "The pitch that it slides to."),
        Field::required("seconds", Type::Decimal, "Its length. More than 2 counts as 2."),
        Field::required("loudness", Type::Decimal, "From 0 to 1."),
    ],
};

static NOTES: Type = Type::list_or_none(&Type::Tuple(&NOTE), "notes");

pub(crate) static SOUNDS_FILE: FileKind = FileKind {
    noun: "sound table",
    root: Type::Table { key: &Type::OneOf(&CUES), value: &NOTES, example: "{Step: [(wave: Noise, …)]}" },
    version: 1,
    how_to_start: "start from a copy of the game's own `assets/sounds.ron`",
};

/// Those of the file, and the built-in ones that it falls back on.
pub(crate) fn read_sounds(contents: &Contents) -> Result<BTreeMap<Cue, Vec<SoundNote>>, Report> {
    let mut sounds = read_table(&Data::default().read(SOUNDS), usize::MAX)?;
    sounds.retain(|cue, _| cue.falls_back());
    sounds.extend(read_table(contents, usize::MAX)?);
    Ok(sounds)
}

/// Lays added sound tables over `sounds`, except those that only another floor names.
pub(crate) fn add_sounds(sounds: &mut BTreeMap<Cue, Vec<SoundNote>>, added: &[Added]) -> Result<(), Report> {
    const MOST_NOTES: usize = 16;
    for file in added.iter().filter(|file| !file.is_borrowed) {
        sounds.extend(read_table(&file.contents, MOST_NOTES)?);
    }
    Ok(())
}

/// Of a cue that is given twice, the last counts.
fn read_table(contents: &Contents, most_notes: usize) -> Result<BTreeMap<Cue, Vec<SoundNote>>, Report> {
    let note = |value: &Value| {
        let note = value.call()?;
        let [from, to] = [note["from"].number()?, note["to"].number()?].map(|hertz| hertz as f32);
        Some(SoundNote {
            wave: note["wave"].meaning(&WAVES)?,
            from,
            to,
            seconds: note["seconds"].decimal()?,
            loudness: note["loudness"].decimal()?,
        })
    };
    SOUNDS_FILE.read(contents, |root, mistakes| {
        let long = root.entries().iter().filter(|[_, notes]| notes.items().len() > most_notes);
        mistakes.extend(
            long.map(|[_, notes]| Mistake::new(notes.span, format!("this is over the limit of {most_notes} notes"))),
        );
        root.entries()
            .iter()
            .map(|[cue, notes]| Some((cue.meaning(&CUES)?, notes.items().iter().filter_map(note).collect())))
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_leaves_cues_out_keeps_the_first_ones_silent_and_gets_the_later_ones() {
        let sounds = read_sounds(&Contents::new("sounds.ron", "{Hit: [], Push: []}")).unwrap();
        assert!(!sounds.contains_key(&Cue::Step) && !sounds.contains_key(&Cue::Menu));
        assert!(sounds[&Cue::Push].is_empty() && !sounds[&Cue::Solved].is_empty());
    }

    #[test]
    fn all_the_mistakes_of_a_sound_table_are_shown_at_once() {
        let text = "{\nSetp: [],\nHit: [(wave: Saw, from: 1, to: 2, seconds: 1s, loudness: .5)]}";
        let error = read_sounds(&Contents::new("sounds.ron", text)).err().unwrap().to_string();
        for words in ["did you mean `Step`?", "sounds.ron:2:1", "there is no wave called `Saw`", "`1s` is not a number"]
        {
            assert!(error.contains(words), "{error}");
        }
    }
}
