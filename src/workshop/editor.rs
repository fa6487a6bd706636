//! Opens the pointed line in the designer's editor.

use std::path::Path;
use std::process::Command;

use bevy::prelude::*;

use super::bench::Bench;
use super::inspector::Origins;
use super::order::Order;
use crate::building::BuildView;
use crate::ui::{BAD, GOOD};

/// The environment variables that may name the editor. The first that is set counts.
const VARIABLES: [&str; 3] = ["DOTDELVE_EDITOR", "VISUAL", "EDITOR"];

pub(super) fn open(world: &mut World) {
    let outcome = place(world)
        .ok_or_else(|| "There is no line to open yet.".to_owned())
        .and_then(|(file, line)| start(&file, line));
    world.resource_mut::<Bench>().notice = Some(outcome.map_or_else(|why| (why, BAD), |what| (what, GOOD)));
}

/// The line under the mouse, or that made the pointed cell; else that of the mistake, or of the running step.
fn place(world: &mut World) -> Option<(String, usize)> {
    let mut rows = world.query::<(&Order, &Interaction)>();
    let mut hovered = rows.iter(world).filter(|(_, interaction)| **interaction != Interaction::None);
    let hovered = hovered.find_map(|(order, _)| if let Order::GoToRow(row) = order { Some(*row) } else { None });
    let view = world.resource::<BuildView>();
    let in_the_level = |span: Option<_>| {
        let (source, span) = (&view.level.as_ref()?.plan().source, span?);
        Some((source.part_of(span).name.to_string(), source.line(span)))
    };
    let pointed = hovered.zip(view.level.as_ref()).map(|(row, level)| level.plan().source.line_span(row));
    let mistake =
        view.error().and_then(|report| report.findings().next()?.position).map(|at| (at.file.to_owned(), at.line));
    let step = view.latest_step();
    in_the_level(pointed.or(world.resource::<Origins>().0.last().copied()))
        .or(mistake)
        .or_else(|| in_the_level(Some(step.map_or_else(Default::default, |step| step.span))))
}

fn start(file: &str, line: usize) -> Result<String, String> {
    // An absolute path, so that no editor takes a name that begins with `-` for an option.
    let path = std::path::absolute(file).ok().filter(|path| path.is_file());
    let path = path.ok_or_else(|| format!("{file} is not on the disk: `dotdelve unpack` writes it out."))?;
    let editor =
        VARIABLES.into_iter().find_map(|name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
    let editor = editor.ok_or("Set VISUAL to your editor, and start the workshop again.")?;
    let words =
        command(&editor, &path.to_string_lossy(), line).ok_or(format!("The quotes of `{editor}` don't match."))?;
    let mut child = Command::new(&words[0])
        .args(&words[1..])
        .spawn()
        .map_err(|error| format!("Can't start {}: {error}.", words[0]))?;
    std::thread::spawn(move || child.wait());
    Ok(format!("Opened line {line} of {file}"))
}

/// The program and its arguments. No shell is run, so the file's name stays one word, whatever it holds.
fn command(editor: &str, file: &str, line: usize) -> Option<Vec<String>> {
    let mut words = if Path::new(editor).is_file() { vec![editor.to_owned()] } else { shlex::split(editor)? };
    let program = Path::new(words.first()?).file_stem()?.to_string_lossy().to_lowercase();
    let usual: &[&str] = match program.as_str() {
        _ if editor.contains("{file}") => &[],
        "code" | "codium" | "code-insiders" => &["--goto", "{file}:{line}"],
        "hx" | "helix" | "subl" | "zed" => &["{file}:{line}"],
        "kate" | "idea" | "rustrover" => &["--line", "{line}", "{file}"],
        "notepad" | "open" | "xdg-open" => &["{file}"],
        _ => &["+{line}", "{file}"],
    };
    words.extend(usual.iter().map(|&word| word.to_owned()));
    Some(words.iter().map(|word| word.replace("{line}", &line.to_string()).replace("{file}", file)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_is_told_the_line_in_its_own_way_and_a_name_stays_one_word() {
        let file = "/my levels/a;b $(c) {line}.ron";
        assert_eq!(command("nvim", file, 7).unwrap(), ["nvim", "+7", file]);
        assert_eq!(command("/bin/code -r", file, 7).unwrap(), ["/bin/code", "-r", "--goto", &format!("{file}:7")]);
        assert_eq!(command("'my ed' {file} -n{line}", file, 7).unwrap(), ["my ed", file, "-n7"]);
        assert_eq!(command("'vim", file, 7), None);
    }
}
