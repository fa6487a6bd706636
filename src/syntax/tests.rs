//! The formatter.

use proptest::prelude::*;

use super::format;
use super::tokens::{Token, Tokens};
use crate::data::embedded_files;
use crate::source::Contents;
use crate::testing::cases;

fn formatted(text: &str) -> String {
    format(&Contents::new("a.ron", text).decode().unwrap(), "level").unwrap()
}

/// Its tokens, without commas, and its comments.
fn substance(text: &str) -> [Vec<&str>; 2] {
    let mut tokens = Tokens::new(text, 0, false);
    let all = std::iter::from_fn(|| tokens.next().ok().filter(|(token, _)| *token != Token::End));
    let words = all.filter(|(token, _)| *token != Token::Sign(',')).map(|(_, span)| &text[span.bytes()]).collect();
    [words, tokens.comments.iter().map(|span| text[span.bytes()].trim_end()).collect()]
}

#[track_caller]
fn keeps_all_and_settles(text: &str) {
    let once = formatted(text);
    assert_eq!(substance(&once), substance(text), "{once}");
    assert_eq!(formatted(&once), once);
}

#[test]
fn the_style() {
    let text = r##"// Top.
Level(name:"A",size:(9,9), // in cells
  steps:[Room(Drawn(["..",".#"])),


  /* twice */ Repeat(times:2,steps:[Room(Cave(9)),Connect()]),
  // The end.
])"##;
    let wanted = r##"// Top.
Level(
    name: "A",
    size: (9, 9), // in cells
    steps: [
        Room(Drawn([
            "..",
            ".#",
        ])),

        /* twice */
        Repeat(times: 2, steps: [
            Room(Cave(9)),
            Connect(),
        ]),
        // The end.
    ],
)
"##;
    assert_eq!(formatted(text), wanted);
}

#[test]
fn every_shipped_file_keeps_all_that_it_says() {
    for (_, bytes) in embedded_files().filter(|(path, _)| path.ends_with(".ron")) {
        keeps_all_and_settles(str::from_utf8(bytes).unwrap());
    }
}

#[test]
fn the_files_that_designers_start_from_are_in_the_style() {
    for (path, bytes) in embedded_files().filter(|(path, _)| path.contains("starter") && path.ends_with(".ron")) {
        let text = str::from_utf8(bytes).unwrap();
        assert_eq!(formatted(text), text, "{path}");
    }
}

proptest! {
    #![proptest_config(cases(300))]
    #[test]
    fn a_comment_may_stand_between_any_two_tokens(fillers in prop::collection::vec(0..24_usize, 60)) {
        let words = "Level ( name : \"a//b\" , steps : [ Room ( Drawn ( [ \"..\" , r#\"a\nb\"# ] , { 'a' : ( 1 , X ) } ) ) , \
            Connect ( ) , Use ( with : { } , n : 1..=2 ) , ] )";
        let filler = |index: usize| ["// c\n", "/* d */", "\n\n", "/* e\nf */ // g\n"].get(fillers[index]).unwrap_or(&" ");
        let text: String = words.split(' ').enumerate().map(|(index, word)| format!("{word} {}", filler(index))).collect();
        keeps_all_and_settles(&format!("#![enable(implicit_some)]\n{text}"));
    }
}
