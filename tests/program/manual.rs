//! Every example in the manual does what the manual says.

use std::fs;

use tempfile::tempdir;

use super::{checkout, run};

#[test]
fn every_example_level_builds_or_fails_as_shown() {
    let folder = tempdir().unwrap();
    let mut examples = 0;
    for page in [
        "README.md",
        "docs/levels.md",
        "docs/mechanisms.md",
        "docs/terrain.md",
        "docs/graphs.md",
        "docs/vaults.md",
        "docs/recipes.md",
    ] {
        let text = fs::read_to_string(checkout(page)).unwrap();
        let blocks: Vec<(&str, &str)> =
            text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
        for (index, &(label, level)) in blocks.iter().enumerate().filter(|(_, (label, _))| label.starts_with("ron")) {
            fs::write(folder.path().join("my-level.ron"), level).unwrap();
            let ran = run(folder.path(), &["check", "my-level.ron", "--seeds", "0..50"]);
            let expected = if label == "ron fails" { (1, blocks[index + 1].1) } else { (0, "") };
            assert_eq!((ran.status, ran.err.as_str()), expected, "{page}:\n{level}");
            examples += 1;
        }
    }
    assert!(examples >= 10);
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    let pages = checkout("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([checkout("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}

#[test]
fn the_reference_is_what_the_schemas_give() {
    let printed = run(tempdir().unwrap().path(), &["reference"]).out;
    let page = fs::read_to_string(checkout("docs/reference.md")).unwrap();
    assert!(printed == page, "run: cargo delve reference > docs/reference.md");
}
