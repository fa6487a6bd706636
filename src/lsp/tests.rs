//! The server, through its protocol. In a document, `§` marks the cursor.

use std::fs;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::places::uri_of;
use super::server::converse;
use super::wanted::Wanted;
use crate::data::{Data, embedded_files};
use crate::desk::FileSort;
use crate::schema::Type;

struct Editor {
    connection: Connection,
    server: JoinHandle<Result<bool, String>>,
    folder: TempDir,
    /// Of requests and of versions.
    count: i32,
    /// The last file opened, and its cursor.
    place: Value,
    published: Vec<Value>,
}

impl Editor {
    fn start() -> Self {
        let (connection, theirs) = Connection::memory();
        let server = std::thread::spawn(move || converse(theirs, Data::default()));
        let mut editor = Self {
            connection,
            server,
            folder: TempDir::new().unwrap(),
            count: 0,
            place: Value::Null,
            published: Vec::new(),
        };
        assert_eq!(editor.ask("initialize", json!({"capabilities": {}}))["result"]["serverInfo"]["name"], "dotdelve");
        editor.tell("initialized", json!({}));
        editor
    }

    /// Deep enough that no other test's folder is near it.
    fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.folder.path()).unwrap().join("a/b/my mod é").join(name)
    }

    fn uri(&self, name: &str) -> Value {
        json!(uri_of(&self.path(name)).unwrap())
    }

    fn save(&mut self, name: &str, text: &str) -> &mut Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn open(&mut self, name: &str, text: &str) -> &mut Self {
        let before = &text[..text.find('§').unwrap_or(0)];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.count += 1;
        self.place = json!({"textDocument": {"uri": self.uri(name)}, "position": {"line": before.matches('\n').count(), "character": character}});
        let document =
            json!({"uri": self.uri(name), "languageId": "ron", "version": self.count, "text": text.replace('§', "")});
        self.published.clear();
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
        self
    }

    fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.to_owned(), params).into()).unwrap();
    }

    fn hear(&mut self) -> Value {
        let message = self.connection.receiver.recv_timeout(Duration::from_secs(60)).expect("the server is silent");
        if let Message::Notification(note) = &message {
            self.published.push(note.params.clone());
        }
        json!(message)
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        self.connection.sender.send(Request::new(self.count.into(), method.to_owned(), params).into()).unwrap();
        let id = self.count;
        std::iter::repeat_with(|| self.hear()).find(|message| message["id"] == id).unwrap()
    }

    /// At the cursor.
    fn here(&mut self, method: &str, more: Value) -> Value {
        let mut params = self.place.clone();
        params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let answer = self.ask(&format!("textDocument/{method}"), params);
        answer.get("error").map_or(&answer["result"], |error| &error["message"]).clone()
    }

    /// Waits until the file has no diagnostics, or with some words, one that has them.
    fn diagnostic(&mut self, name: &str, words: Option<&str>) -> Value {
        loop {
            if let Some(last) = self.published.iter().rfind(|note| note["uri"] == self.uri(name)) {
                let all = last["diagnostics"].as_array().unwrap();
                match words.map(|words| all.iter().find(|each| each["message"].as_str().unwrap().contains(words))) {
                    Some(Some(found)) => return found.clone(),
                    None if all.is_empty() => return Value::Null,
                    Some(None) | None => eprintln!("so far: {last}"),
                }
            }
            self.hear();
        }
    }

    fn offers(&mut self, text: &str) -> Vec<String> {
        let items = self.open("a.ron", text).here("completion", json!({}));
        items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }
}

fn corners(range: &Value) -> [u64; 4] {
    [("start", "line"), ("start", "character"), ("end", "line"), ("end", "character")]
        .map(|(end, part)| range[end][part].as_u64().unwrap())
}

const LIBRARY: &str = "Library(templates: {\n// Bats and all.\n\"den\": [Room(shape: Cave(30), name: \"den\"), Monsters([(1, Arg(\"foe\", \"Ghost\"))])]})";

#[test]
fn a_misspelling_is_shown_in_utf_16_columns_of_a_file_with_crlf_and_has_a_fix() {
    let mut editor = Editor::start();
    let text = "Level(name: \"a\", steps: [\r\n/*🦀é*/ Room(Cave(30)), Decor(lines: [\"Chest; helth(1,2)\"])§])";
    let found = editor.open("a.ron", text).diagnostic("a.ron", Some("did you mean `health`?"));
    assert_eq!((corners(&found["range"]), &found["severity"]), ([1, 46, 1, 51], &json!(1)));
    let actions = editor.here("codeAction", json!({"range": found["range"], "context": {"diagnostics": []}}));
    let edit = &actions[0]["edit"]["changes"][editor.uri("a.ron").as_str().unwrap()][0];
    assert_eq!((corners(&edit["range"]), &edit["newText"]), ([1, 46, 1, 51], &json!("health")));

    let change = json!([{"range": edit["range"], "text": "health"}]);
    editor.tell(
        "textDocument/didChange",
        json!({"textDocument": {"uri": editor.uri("a.ron"), "version": 99}, "contentChanges": change}),
    );
    editor.diagnostic("a.ron", None);
    let laid_out = editor.here("formatting", json!({"options": {"tabSize": 4, "insertSpaces": true}}));
    assert!(
        laid_out[0]["newText"].as_str().unwrap().starts_with("Level(\r\n    name: \"a\",\r\n    steps: [\r\n"),
        "{laid_out}"
    );
}

#[test]
fn the_survey_gives_failures_and_warnings_their_lines_and_seeds() {
    let mut editor = Editor::start();
    let rooms = "Room(Rectangle(3, 3), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), Room(Rectangle(6, 2), \"c\", (0, 3)), Passage(\"a\", \"c\")";
    editor.open("a.ron", &format!("§Level(name: \"a\", steps: [{rooms},\nPassage(\"a\", \"b\", lock: \"k\"), Key(\"k\", In(\"a\")),\nIf(Chance(90), [NoPassage((\"c\", \"b\"))]),\nIf(Chance(5), [Room(Rectangle(3, 3), at: (1, 1))])])"));
    for (words, line, severity) in [("no space", 3, 1), ("walked around", 1, 2)] {
        let found = editor.diagnostic("a.ron", Some(words));
        assert_eq!((corners(&found["range"])[0], &found["severity"]), (line, &json!(severity)), "{found}");
        assert!(found["message"].as_str().unwrap().contains("on seed "), "{found}");
    }
    editor.diagnostic("a.ron", Some("of the first 1,000 seeds"));
    assert!(
        editor.here("hover", json!({}))["contents"]["value"].as_str().unwrap().starts_with("**Proved winnable on 9")
    );
}

#[test]
fn a_slow_build_holds_up_no_mistake() {
    let mut editor = Editor::start();
    let slow = "Level(name: \"a\", size: (1024, 1024), steps: [Room(Rectangle(1022, 1022)), Decor(kinds: [(900000, \"Chest\")])])";
    editor.open("a.ron", slow).diagnostic("a.ron", None);
    editor.open("a.ron", &slow.replace("Decor", "Decr")).diagnostic("a.ron", Some("`Decor`"));
    assert_eq!(editor.ask("shutdown", Value::Null)["result"], Value::Null);
    assert_eq!(editor.ask("textDocument/hover", editor.place.clone())["error"]["code"], -32600);
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.join().unwrap(), Ok(true));
}

#[test]
fn an_unsaved_library_counts_and_its_mistakes_show_in_both_files() {
    let mut editor = Editor::start();
    let level = "Level(name: \"a\",\ninclude: [\"lib/b.ron\"], steps: [Use(\"den\")])";
    editor.save("a.ron", level).open("a.ron", level).diagnostic("a.ron", Some("no such file"));
    editor.open("lib/b.ron", LIBRARY).diagnostic("a.ron", None);
    editor.open("lib/b.ron", &LIBRARY.replace("Ghost", "Gohst"));
    assert_eq!(corners(&editor.diagnostic("a.ron", Some("at line 3 of"))["range"]), [1, 11, 1, 20]);
    assert_eq!(corners(&editor.diagnostic("lib/b.ron", Some("`Ghost`"))["range"])[0], 2);
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("lib/b.ron")}}));
    editor.diagnostic("lib/b.ron", None);
    editor.diagnostic("a.ron", Some("no such file"));
}

#[test]
fn a_floor_has_its_campaigns_kinds_and_a_catalog_is_told_of_a_misspelt_sprite() {
    let mut editor = Editor::start();
    let level = "Level(name: \"a\", steps: [Room(Cave(30)), Monsters([(1, \"Cr§ab\")])])";
    let catalog =
        "Catalog(monsters: [(name: \"Crab\", sprite: \"gohst\", sheet: (7, 2, 1), about: \"It [nips](x).\")])";
    editor
        .save("c.ron", "Campaign(name: \"c\", floors: [\"floors/a.ron\"], catalog: [\"k.ron\"])")
        .save("k.ron", catalog);
    editor.save("floors/a.ron", &level.replace('§', "")).open("floors/a.ron", level);
    let card = editor.here("hover", json!({}))["contents"]["value"].clone();
    assert_eq!(card, "**Crab**: monster\n\nHealth 7, Strength 2, Speed 1.\n\nIt \\[nips\\](x).");
    assert_eq!(editor.here("definition", json!({}))[0]["uri"], editor.uri("k.ron"));
    assert_eq!(editor.here("rename", json!({"newName": "Lobster"}))["changes"].as_object().unwrap().len(), 2);
    assert_eq!(editor.open("k.ron", catalog).diagnostic("k.ron", Some("did you mean `ghost`?"))["severity"], 2);
}

#[test]
fn completion_knows_what_goes_where_in_a_half_written_file() {
    let mut editor = Editor::start();
    editor.save("b.ron", LIBRARY);
    let start = "Level(name: \"a\", include: [\"b.ron\"], tables: {\"foes\": [(1, \"Cat\")]}, steps: [Room(Cave(9), \"hall\"), \
        Passage(\"hall\", 2, lock: \"iron\"), Switch(\"tide\"),\n";
    for (rest, wanted, unwanted) in [
        ("§", "Monsters", "Cave"),
        ("Mon§", "Monsters", "name"),
        ("Room(§", "shape", "Monsters"),
        ("Room(shape: §", "Cave", "name"),
        ("Room(shape: Cave(9), §)])", "touching", "shape"),
        ("Room(Cave(9), §", "touching", "shape"),
        ("Room(shape: Cave(9), private: §", "true", "Cave"),
        ("Monsters([(1, \"§", "Ghost", "Chest"),
        ("Monsters([(1, \"Gh§),\nSay(\"x\")])", "Ghost", "Chest"),
        ("Monsters(kinds: [(1, §", "From", "health"),
        ("Monsters([(1, From(\"§\"))])", "foes", "hall"),
        ("Decor(kinds: [(1, \"Chest\")], loot: [(1, \"§\")])", "health", "Ghost"),
        ("Terrain(kind: \"§\")", "Grass", "Ghost"),
        ("Say(\"x\", In(\"§\"))", "hall", "den"),
        ("Use(\"den\"), Say(\"x\", In(\"§\"))", "den", "iron"),
        ("Key(opens: \"§", "iron", "hall"),
        ("Passage(1, 2, open_when: Not(On(\"§\")))", "tide", "iron"),
        ("Use(template: \"§", "den", "foes"),
        ("Use(template: \"den\", with: {\"§\"", "foe", "den"),
        ("Use(template: \"den\", with: {\"foe\": \"§\"})", "Ghost", "Chest"),
        ("Room(Drawn([\"k\"], {'k': \"key(§)\"}))", "iron", "Chest"),
        ("Room(Drawn([\"k\"], {'k': \"§\"}))", "way_down", "iron"),
    ] {
        let offers = editor.offers(&format!("{start}{rest}"));
        assert!(offers.contains(&wanted.to_owned()) && !offers.contains(&unwanted.to_owned()), "{rest}: {offers:?}");
    }
    assert_eq!(editor.offers(&format!("{start}// Mon§")), [""; 0]);
    assert!(editor.offers("Level(name: \"a\", include: [\"§").contains(&"b.ron".to_owned()));
}

#[test]
fn a_rename_reaches_every_file_and_every_way_to_write_a_name_or_is_refused() {
    let mut editor = Editor::start();
    let user = "Level(name: \"a\", include: [\"b.ron\"], steps: [Use(\"d§en\")])";
    editor.save("b.ron", LIBRARY).save("other.ron", &user.replace('§', "")).open("a.ron", user);
    assert_eq!(corners(&editor.here("definition", json!({}))[0]["range"]), [2, 1, 2, 4]);
    assert!(editor.here("hover", json!({}))["contents"]["value"].as_str().unwrap().ends_with("Bats and all."));
    let changes = editor.here("rename", json!({"newName": "lair"}))["changes"].clone();
    assert!(
        ["a.ron", "b.ron", "other.ron"].iter().all(|name| changes[editor.uri(name).as_str().unwrap()]
            .as_array()
            .unwrap()
            .len()
            == 1),
        "{changes}"
    );

    let level = "Level(name: \"hall\", steps: [Neighborhood(name: \"east\", size: (20, 20), steps: [Room(Cave(20), \"hall\"), Room(Cave(20), \"den\"), \
        Connect()]), Say(\"hall\", In(\"east/hall\")), Decor(lines: [\"Chest; room(hall)\"]), Monsters([(1, \"Ghost\")])])";
    let mut rename = |at: &str, name: &str| {
        editor.open("a.ron", &level.replacen(at, &format!("§{at}"), 1)).here("rename", json!({"newName": name}))
    };
    let count =
        |answer: Value| answer["changes"].as_object().unwrap().values().next().unwrap().as_array().unwrap().len();
    assert_eq!([count(rename("hall)", "nave")), count(rename("east/", "west"))], [3, 2]);
    for (at, name, why) in [
        ("hall)", "den", "already"),
        ("hall)", "a\"b", "can't"),
        ("Ghost", "Spook", "built in"),
        ("Connect", "x", "no name"),
    ] {
        assert!(rename(at, name).as_str().unwrap().contains(why), "{at}");
    }
    let of_cycles = "Level(name: \"a\", templates: {\"t\": [Room(Cave(9), \"g§oal\")]}, steps: [Cycles(rooms: 4), Say(\"x\", In(\"goal\")), If(Chance(0), [Use(template: \"t\", name: \"n\")])])";
    assert!(
        editor
            .open("a.ron", of_cycles)
            .here("rename", json!({"newName": "end"}))
            .as_str()
            .unwrap()
            .contains("would break")
    );
}

#[test]
fn the_outline_nests_steps_under_their_names() {
    let text = "Level(name: \"a\", templates: {\"t\": [Connect()]}, steps: [Neighborhood(name: \"east\", steps: [Room(Cave(9), \"hall\"), Use(\"t\"";
    let outline = Editor::start().open("a.ron", text).here("documentSymbol", json!({}));
    let names =
        |symbols: &Value| symbols.as_array().unwrap().iter().map(|symbol| symbol["name"].clone()).collect::<Vec<_>>();
    assert_eq!(
        [names(&outline), names(&outline[0]["children"]), names(&outline[1]["children"])],
        [vec!["t", "east"], vec!["Connect"], vec!["hall", "t"]]
    );
}

#[test]
fn another_programs_file_is_left_alone() {
    let mut editor = Editor::start();
    editor.open("theirs.ron", "Level(gravity: 9,   tiles: [§");
    for method in ["completion", "hover", "documentSymbol", "formatting"] {
        assert_eq!(editor.here(method, json!({"options": {"tabSize": 4, "insertSpaces": true}})), Value::Null);
    }
    assert_eq!(editor.published, [""; 0]);
    editor.open("a.ron", "Level(").diagnostic("a.ron", Some("never closed"));
    assert!(editor.published.iter().all(|note| note["uri"] == editor.uri("a.ron")));
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32602);
    assert_eq!(editor.ask("no/such", json!({}))["error"]["code"], -32601);
}

#[test]
fn a_request_that_is_cancelled_while_it_waits_is_not_carried_out() {
    let mut editor = Editor::start();
    editor.open("a.ron", &format!("Level(name: \"a\", steps: [{}])", "Connect(), ".repeat(20_000)));
    let send = |id: i32| {
        editor
            .connection
            .sender
            .send(Request::new(id.into(), "textDocument/documentSymbol".to_owned(), &editor.place).into())
    };
    (100..110).for_each(|id| send(id).unwrap());
    editor.tell("$/cancelRequest", json!({"id": 109}));
    assert_eq!(
        std::iter::repeat_with(|| editor.hear()).find(|message| message["id"] == 109).unwrap()["error"]["code"],
        -32800
    );
}

#[test]
fn a_file_cut_short_anywhere_gets_an_answer_to_everything() {
    let mut editor = Editor::start();
    for name in ["levels/02-mill.ron", "assets/starter-pack/catalog.ron", "assets/starter-pack/campaign.ron"] {
        let text =
            embedded_files().find(|(path, _)| path == name).map(|(_, bytes)| str::from_utf8(bytes).unwrap()).unwrap();
        for (at, _) in text.char_indices().step_by(text.len() / 25) {
            editor.open("a.ron", &format!("{}§é", &text[..at]));
            for method in ["completion", "hover", "documentSymbol"] {
                assert!(!editor.here(method, json!({})).is_string(), "{name} at {at}");
            }
        }
    }
}

#[test]
fn every_text_of_the_languages_is_prose_or_a_name_of_a_known_sort() {
    fn holds_text(holds: Type) -> bool {
        holds.leaves().into_iter().any(|leaf| {
            matches!(leaf, Type::Text | Type::Name | Type::Word)
                || matches!(leaf, Type::List { of, .. } if holds_text(*of))
        })
    }
    let prose = ["title", "about", "text", "rows", "letter", "ending", "warning", "entrance"];
    for form in [FileSort::Level, FileSort::Campaign, FileSort::Catalog]
        .into_iter()
        .flat_map(|sort| sort.kind().root.all_forms())
    {
        for field in form.fields.iter().filter(|field| holds_text(field.holds)) {
            let is_prose =
                prose.contains(&field.name) || field.name == "name" && ["Level", "Campaign"].contains(&form.name);
            assert_eq!(
                Wanted::in_field((form.name, field.name), None, false).is_none(),
                is_prose,
                "{}.{}",
                form.name,
                field.name
            );
        }
    }
}
