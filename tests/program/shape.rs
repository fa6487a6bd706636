//! Nothing points upward: this keeps the table in `docs/architecture.md` true.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::{checkout, is_hidden};

fn sources(path: &Path) -> String {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("tests")) => String::new(),
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if is_hidden(path) => String::new(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_module_uses_only_what_the_code_map_allows() {
    let map = fs::read_to_string(checkout("docs/architecture.md")).unwrap();
    let named = |cell: &'_ str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
    let rows = map
        .lines()
        .map(|line| line.split('|').collect::<Vec<_>>())
        .filter(|cells| cells.len() == 6 && cells[1].starts_with(" `"));

    // A module may use only those above it, with all that they may use.
    let mut allowed: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for cells in rows {
        let module = named(cells[1]).remove(0);
        let uses: BTreeSet<String> =
            named(cells[3]).iter().flat_map(|used| allowed[used].clone()).chain([module.clone()]).collect();
        let file = checkout(&format!("src/{module}.rs"));
        let code = sources(&if file.exists() { file } else { file.with_extension("") });
        for used in code
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap())
        {
            // A capital is a link in the docs, to one of the library's public names.
            assert!(uses.contains(used) || used.starts_with(char::is_uppercase), "`{module}` uses `{used}`");
        }
        assert!(cells[4].contains("yes") || !code.contains("bevy"), "`{module}` uses Bevy");
        allowed.insert(module, uses);
    }
    for path in checkout("src").read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !is_hidden(path)) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        assert!(
            allowed.contains_key(&name) || ["lib", "main", "testing", "pins", "snapshots"].contains(&name.as_str()),
            "`{name}` is not in the code map"
        );
    }
}
