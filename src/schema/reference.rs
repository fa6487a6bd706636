//! Schemas as Markdown, for the manual.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::analysis::FileKind;
use super::forms::{ARG, Family, Field, Form, GROWS, LeftOut, Type, forms_of};
use super::numbers::Bounds;
use crate::source::grouped;

/// Every form that those kinds of file can hold, each once.
pub(crate) fn reference(kinds: &[&FileKind]) -> Result<String, fmt::Error> {
    let mut page = Page { has_links: true, ..Page::default() };
    writeln!(
        page.text,
        "# Reference\n\nEvery word that Dotdelve's files can hold. `dotdelve reference` prints this page."
    )?;
    for kind in kinds {
        let holds = page.name_of(kind.root);
        writeln!(page.text, "\n## The {} file\n\nIt holds {holds}.", kind.noun)?;
        while !page.waiting.is_empty() {
            for section in std::mem::take(&mut page.waiting) {
                page.write(section)?;
            }
        }
    }
    Ok(page.text)
}

/// Its part of the reference, with no links.
pub(crate) fn entry_of_a_form(form: &Form) -> String {
    let mut page = Page::default();
    let fields: Vec<String> = form.fields.iter().map(|field| format!("\n- {}", page.line_of(field))).collect();
    format!("**`{}`**: {}\n{}", form.name, form.help, fields.concat())
}

pub(crate) fn entry_of_a_field(field: &Field) -> String {
    Page::default().line_of(field)
}

#[derive(Clone, Copy)]
enum Section {
    Form(&'static Form),
    Family(&'static dyn Family),
}

#[derive(Default)]
struct Page {
    has_links: bool,
    text: String,
    written: BTreeSet<&'static str>,
    waiting: Vec<Section>,
}

impl Page {
    fn link(&mut self, title: &'static str, section: Section) -> String {
        if !self.has_links {
            return title.to_owned();
        } else if self.written.insert(title) {
            self.waiting.push(section);
        }
        format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
    }

    fn name_of(&mut self, holds: Type) -> String {
        let limits = |bounds: Bounds| format!("{} to {}", bounds.least, grouped(bounds.most));
        match holds {
            Type::Flag => "`true` or `false`".to_owned(),
            Type::Text | Type::Name | Type::Word => "text".to_owned(),
            Type::Number(bounds) => limits(bounds),
            Type::Amount(bounds) => {
                format!("{}, a range or {}", limits(bounds), self.link(GROWS.name, Section::Form(&GROWS)))
            }
            Type::Decimal => "a decimal".to_owned(),
            Type::Any => "any value".to_owned(),
            Type::Template(of) => {
                format!("{}, where any value may be an {}", self.name_of(*of), self.link(ARG.name, Section::Form(&ARG)))
            }
            Type::List { of, .. } => format!("a list of {}", self.name_of(*of)),
            Type::Table { key, value, .. } => {
                format!("a table from {} to {}", self.name_of(*key), self.name_of(*value))
            }
            Type::Tuple(form) => self.link(form.name, Section::Form(form)),
            Type::OneOf(family) => self.link(family.noun(), Section::Family(family)),
            Type::Either(types) => types.iter().map(|&each| self.name_of(each)).collect::<Vec<_>>().join(", or "),
        }
    }

    fn write(&mut self, section: Section) -> fmt::Result {
        match section {
            Section::Form(form) => {
                writeln!(self.text, "\n### {}\n\n{}\n", form.name, form.help)?;
                self.write_fields(form, "")
            }
            Section::Family(family) => {
                writeln!(self.text, "\n### {}\n", family.noun())?;
                for form in forms_of(family) {
                    writeln!(self.text, "- **`{}`**: {}", form.name, form.help)?;
                    self.write_fields(form, "  ")?;
                }
                Ok(())
            }
        }
    }

    fn write_fields(&mut self, form: &Form, indent: &str) -> fmt::Result {
        for field in form.fields {
            let line = self.line_of(field);
            writeln!(self.text, "{indent}- {line}")?;
        }
        Ok(())
    }

    fn line_of(&mut self, field: &Field) -> String {
        let otherwise = match field.if_left_out {
            LeftOut::Mistake => String::new(),
            LeftOut::Nothing => "; optional".to_owned(),
            LeftOut::False => "; `false` if left out".to_owned(),
            LeftOut::Number(number) => format!("; {number} if left out"),
            LeftOut::Word(word) => format!("; `{word}` if left out"),
        };
        format!("`{}` ({}{otherwise}): {}", field.name, self.name_of(field.holds), field.help)
    }
}
