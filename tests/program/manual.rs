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
        "docs/tutorial.md",
        "docs/levels.md",
        "docs/proof.md",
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

/// The anchors that GitHub gives the headings of a page.
fn anchors(text: &str) -> Vec<String> {
    let mut anchors: Vec<String> = Vec::new();
    for line in text.split("```").step_by(2).flat_map(str::lines).filter(|line| line.starts_with('#')) {
        let Some(heading) = line.trim_start_matches('#').strip_prefix(' ') else { continue };
        let mut plain = heading.trim().to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
        // A heading that comes again gets a number.
        let mut anchor = plain.clone();
        let mut repeats = 0;
        while anchors.contains(&anchor) {
            repeats += 1;
            anchor = format!("{plain}-{repeats}");
        }
        anchors.push(anchor);
    }
    anchors
}

#[test]
fn anchors_come_from_headings_outside_code() {
    let page = "# Dot's `new` kit, again\n```sh\n# a comment\n```\n## Limits\n#not one\n### Limits\n";
    assert_eq!(anchors(page), ["dots-new-kit-again", "limits", "limits-1"]);
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_its_heading() {
    let pages = checkout("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([checkout("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}, but there is no such file", page.display());
            if !anchor.is_empty() {
                let known = anchors(&fs::read_to_string(&target).unwrap());
                let is_known = known.iter().any(|heading| heading == anchor);
                assert!(is_known, "{} links to {link}, but there is no such heading", page.display());
            }
        }
    }
}

#[test]
fn the_reference_is_what_the_schemas_give() {
    let printed = run(tempdir().unwrap().path(), &["reference"]).out;
    let page = fs::read_to_string(checkout("docs/reference.md")).unwrap();
    assert!(printed == page, "run: cargo delve reference > docs/reference.md");
}
