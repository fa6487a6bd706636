use super::*;
use crate::testing::catalog;

fn read(bars: &str) -> Result<BTreeMap<String, Tune>, Report> {
    read_tunes(&Contents::new(
        "music.ron",
        format!("{{\"own\": (pace: 60, voices: [(timbre: Pad, loudness: 0.2,\nbars: [\"{bars}\"])])}}"),
    ))
}

#[test]
fn a_tune_is_read_and_every_theme_keeps_its_own() {
    let tunes = read("A4 - C4+Eb5 - - . - F#3").unwrap();
    let notes =
        [(0, 2, 0), (2, 3, -9), (2, 3, 6), (7, 1, -15)].map(|(start, steps, pitch)| TuneNote { start, steps, pitch });
    assert_eq!(tunes["own"].voices[0].notes, notes);
    assert!(catalog().themes().iter().all(|theme| tunes.contains_key(&theme[..])));
}

#[test]
fn a_wrong_step_and_a_tune_too_long_are_shown_at_their_places() {
    for (bars, words) in
        [("A4 H2", "`H2` is not a step"), ("é4", "music.ron:2:8"), (&"A4 ".repeat(121), "lasts 121 seconds")]
    {
        let error = read(bars).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
