//! No files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use syn::visit::{self, Visit};

use super::checkout;

/// The names in a path, from the crate's root.
type Names = Vec<String>;

/// What one file names, outside its tests.
#[derive(Default)]
struct Mentions {
    paths: Vec<Names>,
    /// What it passes on with `pub use`, by name. Using that is using the file that defines it.
    passed_on: BTreeMap<String, Names>,
}

fn leaves(tree: &syn::UseTree, before: &[String]) -> Vec<Names> {
    let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        syn::UseTree::Name(name) => vec![with(&name.ident)],
        syn::UseTree::Rename(name) => vec![with(&name.ident)],
        syn::UseTree::Glob(_) => vec![before.to_vec()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, before)).collect(),
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let paths = leaves(&item.tree, &[]);
        if matches!(item.vis, syn::Visibility::Inherited) {
            self.paths.extend(paths);
        } else {
            self.passed_on.extend(paths.into_iter().map(|path| (path[path.len() - 1].clone(), path)));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    // A module within a file is its tests, or a stand-in for a feature.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn read_files(folder: &Path, module: &[String], files: &mut BTreeMap<Names, Mentions>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if super::is_hidden(&path)
            || name.ends_with("tests")
            || ["testing", "pins", "snapshots", "main"].contains(&name.as_str())
        {
            continue;
        }
        let own = if name == "mod" || name == "lib" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            read_files(&path, &own, files);
        } else {
            files.entry(own).or_default().visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
        }
    }
}

/// The file that defines what `path` names in the file `from`. A path into another crate gives `from`.
fn definer(files: &BTreeMap<Names, Mentions>, from: &Names, path: &[String]) -> Names {
    let mut file = from.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&file[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => file.clear(),
            "super" => _ = file.pop(),
            _ if files.contains_key(&child) => file = child,
            _ => match files[&file].passed_on.get(name) {
                Some(origin) if index > 0 => return definer(files, &file, origin),
                _ => break,
            },
        }
    }
    file
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut files = BTreeMap::new();
    read_files(&checkout("src"), &[], &mut files);
    let mut graph = DiGraph::<String, ()>::new();
    let nodes: BTreeMap<&Names, _> = files.keys().map(|file| (file, graph.add_node(file.join("/")))).collect();
    for (file, mentions) in &files {
        for used in mentions.paths.iter().map(|path| definer(&files, file, path)).collect::<BTreeSet<_>>() {
            graph.add_edge(nodes[file], nodes[&used], ());
        }
    }
    assert!(graph.edge_count() > 3 * files.len(), "the imports were not found");
    let circles = tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1);
    let circles: Vec<Vec<&String>> = circles.map(|group| group.iter().map(|&node| &graph[node]).collect()).collect();
    assert!(circles.is_empty(), "these import each other: {circles:#?}");
}
