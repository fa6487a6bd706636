//! Says what each word of a file stands for, and what may be written at a place. It is for editors, so it goes by
//! tokens alone, and makes sense of a file that is half written.

use super::forms::{ARG, Field, Form, GROWS, Type, forms_of};
use crate::source::{Source, Span, closest};
use crate::syntax::{MAX_BRACKETS, Token, lenient_tokens, word_at};

/// A place for a value.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub holds: Type,
    /// The field that it is, or that its list or table is.
    pub form: Option<&'static Form>,
    pub field: Option<&'static Field>,
    /// The brackets around it, in [`Walk::nests`].
    pub nest: Option<usize>,
    pub is_a_key: bool,
    /// In a table, the key whose value it is.
    pub key: Option<Span>,
    /// A field's name may be written here.
    pub takes_a_label: bool,
    is_in_a_template: bool,
}

/// A pair of brackets.
pub(crate) struct Nest {
    /// From its name to its end, or to the file's.
    pub span: Span,
    pub name: Option<Span>,
    pub form: Option<&'static Form>,
    pub stands_in: Slot,
    /// The fields that it gives.
    pub given: Vec<&'static str>,
    closer: char,
    holds: ItemTypes,
    items: usize,
    has_labels: bool,
}

/// What a pair of brackets holds, where no form says so field by field.
#[derive(Clone, Copy)]
struct ItemTypes {
    /// The items of a list, or the values of a table.
    value: Type,
    key: Type,
}

impl ItemTypes {
    const ANY: Self = Self { value: Type::Any, key: Type::Any };
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Form(&'static Form),
    Label(&'static Field),
    Text,
    Unknown,
}

pub(crate) struct Site {
    pub span: Span,
    pub role: Role,
    pub slot: Slot,
}

pub(crate) struct Walk {
    pub sites: Vec<Site>,
    pub nests: Vec<Nest>,
    /// What may be written at the cursor, and the word or text that is there already. None in a comment.
    pub at_cursor: Option<(Slot, Span)>,
    /// Every named form of the language, for a value whose type is not known.
    all_forms: Vec<&'static Form>,
}

impl Type {
    /// All that it may be, with no `Either` and no `Template` left.
    pub fn leaves(self) -> Vec<Self> {
        if let Self::Either(types) = self {
            types.iter().flat_map(|each| each.leaves()).collect()
        } else if let Self::Template(of) = self {
            of.leaves()
        } else {
            vec![self]
        }
    }

    /// Those that are written with their names.
    pub fn forms(self) -> Vec<&'static Form> {
        let mut forms = Vec::new();
        for leaf in self.leaves() {
            if let Self::OneOf(family) = leaf {
                forms.extend(forms_of(family));
            } else if let Self::Tuple(form) = leaf {
                forms.extend(form.name.starts_with(char::is_uppercase).then_some(form));
            } else if let Self::Amount(_) = leaf {
                forms.push(&GROWS);
            }
        }
        forms
    }

    fn tuple(self) -> Option<&'static Form> {
        self.leaves().into_iter().find_map(|leaf| if let Self::Tuple(form) = leaf { Some(form) } else { None })
    }

    /// The types of its items and of its keys, if it is a list or a table.
    fn item_types(self) -> Option<ItemTypes> {
        self.leaves().into_iter().find_map(|leaf| {
            if let Self::List { of, .. } = leaf {
                Some(ItemTypes { value: *of, key: Self::Any })
            } else if let Self::Table { key, value, .. } = leaf {
                Some(ItemTypes { value: *value, key: *key })
            } else {
                None
            }
        })
    }

    /// Every form that it can hold, however deep.
    pub fn all_forms(self) -> Vec<&'static Form> {
        let (mut found, mut waiting): (Vec<&'static Form>, _) = (Vec::new(), vec![self]);
        while let Some(holds) = waiting.pop() {
            for form in holds.forms().into_iter().chain(holds.tuple()) {
                if !found.iter().any(|known| (known.name, known.help) == (form.name, form.help)) {
                    found.push(form);
                    waiting.extend(form.fields.iter().map(|field| field.holds));
                }
            }
            if let Some(ItemTypes { value, key }) = holds.item_types() {
                waiting.extend([value, key]);
            }
        }
        found
    }
}

impl Slot {
    pub fn forms(self) -> Vec<&'static Form> {
        self.holds.forms().into_iter().chain(self.is_in_a_template.then_some(&ARG)).collect()
    }
}

impl Walk {
    pub fn new(source: &Source, root: Type, cursor: Option<usize>) -> Self {
        let (tokens, comments) = lenient_tokens(source.text());
        let mut walk = Self { sites: Vec::new(), nests: Vec::new(), at_cursor: None, all_forms: root.all_forms() };
        let outside = Slot {
            holds: root,
            form: None,
            field: None,
            nest: None,
            is_a_key: false,
            key: None,
            takes_a_label: false,
            is_in_a_template: false,
        };
        let (mut slot, mut open, mut name) = (outside, Vec::<usize>::new(), None);
        let is_in = |at: usize, comment: &Span| {
            (comment.bytes().start + 1..comment.bytes().end + usize::from(source.slice(*comment).starts_with("//")))
                .contains(&at)
        };
        let mut cursor = cursor.filter(|&at| !comments.iter().any(|comment| is_in(at, comment)));
        for (index, &(token, span)) in tokens.iter().enumerate() {
            let is_a_value = !matches!(token, Token::Sign(_) | Token::End);
            if let Some(at) = cursor.take_if(|at| *at <= if is_a_value { span.bytes().end } else { span.bytes().start })
            {
                let is_on_it = is_a_value && at >= span.bytes().start;
                walk.at_cursor = Some((slot, if is_on_it { span } else { Span::new(at..at) }));
            }
            let next = tokens.get(index + 1).map(|&(token, _)| token);
            let named = name.take();
            match token {
                Token::Word if next == Some(Token::Sign(':')) && !slot.is_a_key => {
                    slot = walk.label(source, span, slot)
                }
                Token::Word | Token::Text | Token::CurlyText | Token::Number => {
                    let form = (token == Token::Word).then(|| walk.form_called(word_at(source, span), slot)).flatten();
                    let role = if token == Token::Text { Role::Text } else { form.map_or(Role::Unknown, Role::Form) };
                    walk.sites.extend((token != Token::Number).then_some(Site { span, role, slot }));
                    if token == Token::Word && next == Some(Token::Sign('(')) {
                        name = Some((span, form));
                    } else {
                        slot = walk.after_a_value(slot, span);
                    }
                }
                Token::Sign('(' | '[' | '{') if open.len() == MAX_BRACKETS => break,
                Token::Sign(opener @ ('(' | '[' | '{')) => {
                    open.push(walk.nests.len());
                    walk.open(source, opener, named, span, slot);
                    slot = walk.next_item(walk.nests.len() - 1);
                }
                Token::Sign(closer @ (')' | ']' | '}')) => {
                    let Some(depth) = open.iter().rposition(|&nest| walk.nests[nest].closer == closer) else {
                        continue;
                    };
                    slot = walk.after_a_value(walk.nests[open[depth]].stands_in, span);
                    open.drain(depth..).for_each(|nest| walk.nests[nest].span = walk.nests[nest].span.to(span));
                }
                Token::Sign(_) | Token::End => {}
            }
        }
        walk
    }

    /// The slots that it lies within, itself first.
    pub fn slots_around(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |slot| Some(self.nests[slot.nest?].stands_in))
    }

    fn form_called(&self, word: &str, slot: Slot) -> Option<&'static Form> {
        let expected = slot.forms();
        let called = |name: &str| expected.iter().chain(&self.all_forms).copied().find(|form| form.name == name);
        called(word).or_else(|| called(closest(word, expected.iter().map(|form| form.name))?))
    }

    fn label(&mut self, source: &Source, span: Span, slot: Slot) -> Slot {
        let nest = slot.nest.map(|nest| &mut self.nests[nest]);
        let fields = nest.as_ref().and_then(|nest| nest.form).map_or(&[][..], |form| form.fields);
        let meant = closest(word_at(source, span), fields.iter().map(|field| field.name));
        let field = fields.iter().find(|field| Some(field.name) == meant);
        if let Some(nest) = nest {
            nest.has_labels = true;
        }
        self.sites.push(Site { span, role: field.map_or(Role::Unknown, Role::Label), slot });
        slot.nest.map_or(slot, |nest| self.slot_of(nest, field))
    }

    fn open(
        &mut self,
        source: &Source,
        opener: char,
        name: Option<(Span, Option<&'static Form>)>,
        span: Span,
        slot: Slot,
    ) {
        let closer = match opener {
            '(' => ')',
            '[' => ']',
            _ => '}',
        };
        let (form, holds) = match name {
            Some((name, None)) if word_at(source, name) == "Some" => {
                (None, ItemTypes { value: slot.holds, key: slot.holds })
            }
            Some((_, form)) => (form, ItemTypes::ANY),
            None if opener == '(' => (slot.holds.tuple(), ItemTypes::ANY),
            None => (None, slot.holds.item_types().unwrap_or(ItemTypes::ANY)),
        };
        let name = name.map(|(name, _)| name);
        let span = Span::new(name.unwrap_or(span).bytes().start..source.text().len());
        self.nests.push(Nest {
            span,
            name,
            form,
            stands_in: slot,
            given: Vec::new(),
            closer,
            holds,
            items: 0,
            has_labels: false,
        });
    }

    /// Commas are not counted, since one may be missing.
    fn after_a_value(&mut self, slot: Slot, span: Span) -> Slot {
        let Some(index) = slot.nest else { return Slot { holds: Type::Any, ..slot } };
        let nest = &mut self.nests[index];
        if slot.is_a_key {
            return Slot { is_a_key: false, key: Some(span), holds: nest.holds.value, ..slot };
        }
        nest.items += 1;
        // The word at the cursor may yet become a field's name.
        let is_settled = !slot.takes_a_label || self.at_cursor.is_none_or(|(_, typed)| typed != span);
        nest.given.extend(slot.field.filter(|_| nest.form.is_some() && is_settled).map(|field| field.name));
        self.next_item(index)
    }

    fn next_item(&self, index: usize) -> Slot {
        let nest = &self.nests[index];
        let field = nest.form.and_then(|form| form.fields.get(nest.items)).filter(|_| !nest.has_labels);
        Slot { takes_a_label: nest.form.is_some(), ..self.slot_of(index, field) }
    }

    fn slot_of(&self, index: usize, field: Option<&'static Field>) -> Slot {
        let Nest { form, stands_in: outer, closer, holds, .. } = self.nests[index];
        let is_in_a_template =
            outer.is_in_a_template || [outer.holds, holds.value].iter().any(|each| matches!(each, Type::Template(_)));
        let inner = Slot { nest: Some(index), is_a_key: false, takes_a_label: false, is_in_a_template, ..outer };
        match form {
            // What an `Arg` falls back on is whatever it stands for.
            Some(form) if form.name == ARG.name && field.is_some_and(|field| field.name == "or") => inner,
            Some(_) => Slot { form, field, holds: field.map_or(Type::Any, |field| field.holds), key: None, ..inner },
            None if closer == '}' => Slot { is_a_key: true, holds: holds.key, key: None, ..inner },
            None => Slot { holds: holds.value, ..inner },
        }
    }
}
