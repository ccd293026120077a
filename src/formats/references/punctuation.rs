//! What a style puts around and between citations, read from its `<layout>` elements.

use hayagriva::citationberg::{
    Affixes, CslMacro, IndependentStyle, LayoutRenderingElement as Element, SortKey, StyleClass,
    TextTarget, VerticalAlign,
    taxonomy::{NumberVariable, Variable},
};

const NUMBER: Variable = Variable::Number(NumberVariable::CitationNumber);

pub struct Punctuation {
    pub around_cluster: Brackets,
    pub around_cite: Brackets,
    pub delimiter: String,
    pub is_superscript: bool,
    /// Around a work's number in the list. `None` if works are cited by name or by label.
    pub around_list_number: Option<Brackets>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brackets {
    pub open: String,
    pub close: String,
}

/// How a layout prints the `citation-number` variable.
#[derive(Default)]
struct NumberFormat {
    /// The affixes of the element that prints it, and of those around that one.
    brackets: Brackets,
    is_superscript: bool,
}

impl Punctuation {
    pub fn of(csl: &IndependentStyle) -> Self {
        // A page has no footnotes for citations, so a note becomes a raised number that leads to
        // the list.
        if csl.settings.class == StyleClass::Note {
            return Self {
                around_cluster: Brackets::default(),
                around_cite: Brackets::default(),
                delimiter: ",".into(),
                is_superscript: true,
                around_list_number: Some(around_list_number(csl)),
            };
        }
        let layout = &csl.citation.layout;
        let number = find_number(&layout.elements, &csl.macros);
        let around_list_number = number.is_some().then(|| around_list_number(csl));
        let number = number.unwrap_or_default();
        Self {
            around_cluster: Brackets {
                open: layout.prefix.as_deref().unwrap_or_default().trim_start().to_owned(),
                close: layout.suffix.clone().unwrap_or_default(),
            },
            around_cite: number.brackets.trimmed(),
            delimiter: layout.delimiter.clone().unwrap_or_else(|| ", ".into()),
            is_superscript: number.is_superscript
                || layout.vertical_align == Some(VerticalAlign::Sup),
            around_list_number,
        }
    }

    pub fn is_numeric(&self) -> bool {
        self.around_list_number.is_some()
    }
}

impl Brackets {
    fn trimmed(&self) -> Self {
        Self { open: self.open.trim().to_owned(), close: self.close.trim().to_owned() }
    }
}

impl NumberFormat {
    fn inside(mut self, affixes: &Affixes, align: Option<VerticalAlign>) -> Self {
        self.brackets
            .open
            .insert_str(0, affixes.prefix.as_deref().unwrap_or_default());
        self.brackets
            .close
            .push_str(affixes.suffix.as_deref().unwrap_or_default());
        self.is_superscript |= align == Some(VerticalAlign::Sup);
        self
    }
}

fn around_list_number(csl: &IndependentStyle) -> Brackets {
    let number = csl
        .bibliography
        .as_ref()
        .and_then(|list| find_number(&list.layout.elements, &csl.macros));
    match number {
        Some(number) => number.brackets.trimmed(),
        None => Brackets { open: String::new(), close: ".".into() },
    }
}

/// Whether sorting by this key keeps the order of citation.
pub fn is_number(key: &SortKey, macros: &[CslMacro]) -> bool {
    match key {
        SortKey::Variable { variable, .. } => *variable == NUMBER,
        SortKey::MacroName { name, .. } => number_in_macro(name, macros).is_some(),
    }
}

fn number_in_macro(name: &str, macros: &[CslMacro]) -> Option<NumberFormat> {
    find_number(&macros.iter().find(|definition| definition.name == name)?.children, macros)
}

fn find_number(elements: &[Element], macros: &[CslMacro]) -> Option<NumberFormat> {
    elements.iter().find_map(|element| number_in(element, macros))
}

fn number_in(element: &Element, macros: &[CslMacro]) -> Option<NumberFormat> {
    match element {
        Element::Number(number) if Variable::from(number.variable) == NUMBER => {
            Some(NumberFormat::default().inside(&number.affixes, number.formatting.vertical_align))
        }
        Element::Text(text) => {
            let number = match &text.target {
                TextTarget::Variable { var: NUMBER, .. } => NumberFormat::default(),
                TextTarget::Macro { name } => number_in_macro(name, macros)?,
                _ => return None,
            };
            Some(number.inside(&text.affixes, text.formatting.vertical_align))
        }
        Element::Group(group) => {
            let affixes = Affixes { prefix: group.prefix.clone(), suffix: group.suffix.clone() };
            let number = find_number(&group.children, macros)?;
            Some(number.inside(&affixes, group.vertical_align))
        }
        // Conditions single out special cases, such as a cite with a locator, so the usual form is
        // in `<else>`.
        Element::Choose(choose) => match &choose.otherwise {
            Some(otherwise) => find_number(&otherwise.children, macros),
            None => choose
                .branches()
                .find_map(|branch| find_number(&branch.children, macros)),
        },
        _ => None,
    }
}
