//! Files as people save them, the limits, and text that is no level at all.

mod messages;

use proptest::prelude::*;

use crate::export::text_map;
use crate::testing::{built_in_text, cases, finish, from_bytes, level_text, try_build};

fn map_of(bytes: &[u8]) -> String {
    text_map(&finish(&from_bytes(bytes).unwrap(), 5).unwrap())
}

#[test]
fn files_as_people_save_them_give_the_same_dungeon() {
    let text = built_in_text("four-stages").replace("entry", "entrée 入口").replace("crypt", "склеп");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let variants = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        text.replace('\n', "\r").into_bytes(),
        text.replace("    ", "\t").into_bytes(),
        text.replace(": ", ":\u{a0}").into_bytes(),
        text.trim_end().into(),
        format!(
            "#![enable(implicit_some)]\n/* a /* nested */ comment */{}",
            text.replace("loops: 1", "loops: Some(1), doors: None")
        )
        .into_bytes(),
    ];
    let expected = map_of(text.as_bytes());
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(map_of(bytes), expected, "variant {index}");
    }
}

#[test]
fn a_windows_1252_file_is_named_as_such_at_its_first_accent() {
    let error = from_bytes(b"Level(\n  name: \"Caf\xe9\", steps: [])").unwrap_err();
    assert!(error.contains("Windows-1252") && error.contains("test.ron:2:13"), "{error}");
}

#[test]
fn every_built_in_level_is_ron_that_other_tools_can_read() {
    let libraries = crate::data::built_in_libraries().map(|name| name.trim_end_matches(".ron"));
    for name in crate::data::built_in_levels().chain(libraries) {
        ron::from_str::<Box<ron::value::RawValue>>(&built_in_text(name)).expect(name);
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let room = "Room(shape: Cave(cells: 9)),";
    let nested =
        |depth| level_text(9, 9, &format!("{}{room}{}", "Repeat(times: 1, steps: [".repeat(depth), "])".repeat(depth)));
    let locks = |count| {
        let steps: String = (1..=count)
            .map(|n| {
                format!(
                    "Room(Rectangle(1, 3), at: ({n}, 0)), Passage({n}, {}, lock: \"l{n}\"), Key(\"l{n}\", In({n})),\n",
                    n + 1
                )
            })
            .collect();
        level_text(70, 3, &format!("Room(Rectangle(1, 3), at: (0, 0)),\n{steps}"))
    };
    let doubling: String = (0..30).map(|n| format!("\"t{n}\": [Use(\"t{}\"), Use(\"t{}\")],", n + 1, n + 1)).collect();
    assert!(try_build(&nested(32), 0).is_ok());
    assert_eq!(try_build(&locks(64), 0).unwrap().lock_names.len(), 64);
    for (text, cause) in [
        (nested(33), "the limit is 32"),
        (nested(5000), "the limit is 32"),
        (locks(65), "limit of 64 locks"),
        (level_text(1025, 9, room), "the limit is 1,024"),
        (level_text(9, 9, room) + &" ".repeat(4 << 20), "limit of 4 MiB"),
        (level_text(9, 9, "Repeat(1001, [Repeat(1000, [Passages()])])"), "limit of 1,000,000 steps"),
        (
            format!("Level(name: \"x\", templates: {{{doubling} \"t30\": [Passages()]}}, steps: [Use(\"t0\")])"),
            "limit of 1,000,000 steps",
        ),
        (level_text(9, 9, &format!("{room} RepeatUntil(Chance(0), [Passages()])")), "this loop never ends"),
        (
            level_text(9, 9, "RepeatUntil(RoomsAtLeast(2), [Room(Cave(9), \"a\"), Remove(\"a\")])"),
            "this loop never ends",
        ),
        (
            "Level(name: \"x\", templates: {\"a\": [If(Chance(100), [Use(\"a\")])]}, steps: [Use(\"a\")])".to_owned(),
            "nested too deep",
        ),
    ] {
        let error = try_build(&text, 0).unwrap_err();
        assert!(error.contains(cause) && has_a_position(&error), "{error}");
    }
}

pub(crate) fn has_a_position(error: &str) -> bool {
    error.contains("--> test.ron:") && error.contains(" | ")
}

fn builds_or_points(text: &[u8]) -> Result<(), TestCaseError> {
    if let Err(error) = from_bytes(text).and_then(|level| finish(&level, 0)) {
        prop_assert!(has_a_position(&error), "{error}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_bytes_build_or_get_an_error_with_a_position(bytes in any::<Vec<u8>>(), text in "[a-zA-Z0-9\\[\\](){}:,.\"'=#/*\\\\ \n\té“-]{0,80}") {
        builds_or_points(&bytes)?;
        builds_or_points(text.as_bytes())?;
        builds_or_points(level_text(9, 9, &text).as_bytes())?;
    }

    #[test]
    fn any_compact_line_builds_or_gets_an_error_with_a_position(
        line in "(Chest|health|poison|avoid|room|at|key|nothing|a|[;;(),, é入0-9-]|\\\\n){0,14}",
    ) {
        builds_or_points(level_text(9, 9, &format!("Room(Round(3), \"a\"), Decor(lines: [\"{line}\"])")).as_bytes())?;
        builds_or_points(level_text(9, 9, &format!("Room(Drawn([\"..x\", \"...\"], {{'x': \"{line}\"}}))")).as_bytes())?;
    }

    #[test]
    fn a_sample_with_a_slip_of_the_finger_builds_or_gets_an_error_with_a_position(
        sample in prop::sample::select(&["caverns", "four-stages", "undercroft"][..]),
        at in any::<prop::sample::Index>(),
        cut in 0..12_usize,
        typed in "[a-z0-9\\[\\](){}:,.\" -]{0,2}",
    ) {
        let mut text = built_in_text(sample);
        let at = at.index(text.len());
        text.replace_range(at..(at + cut).min(text.len()), &typed);
        builds_or_points(text.as_bytes())?;
    }
}

#[test]
fn nesting_past_the_limit_is_one_mistake_at_whichever_bracket_it_falls() {
    for extra in 0..4 {
        let (open, close) = ("If(condition: Chance(100), then: [".repeat(200), "])".repeat(200));
        let text = format!("Level(name: \"x\", steps: [{}{open}{close}])", "Some(".repeat(extra));
        let report = crate::level::Level::parse("deep.ron", &text).unwrap_err().to_string();
        assert!(report.contains("nested too deep") && !report.contains("lacks"), "{report}");
    }
}
