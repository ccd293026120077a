//! MathML on one line, so that n² does not read "n2".

/// The elements that are open, the outermost first.
pub struct Formula(Vec<Open>);

#[derive(Default)]
struct Open {
    /// The texts of its children.
    children: Vec<String>,
    /// A fraction without its line is a binomial coefficient.
    lacks_line: bool,
}

impl Formula {
    pub fn new() -> Self {
        Self(vec![Open::default()])
    }

    pub fn start(&mut self, lacks_line: bool) {
        self.0.push(Open { lacks_line, ..Open::default() });
    }

    pub fn text(&mut self, text: &str) {
        if let Some(open) = self.0.last_mut().filter(|_| !text.trim().is_empty()) {
            open.children.push(text.trim().to_owned());
        }
    }

    /// Gives the whole formula once its last element has ended.
    pub fn end(&mut self, name: &str) -> Option<String> {
        let Open { children, lacks_line } = self.0.pop()?;
        let text = match (name, &children[..]) {
            ("msup" | "mover", [base, above]) => format!("{base}^{}", grouped(above)),
            ("msub" | "munder", [base, below]) => format!("{base}_{}", grouped(below)),
            ("msubsup" | "munderover", [base, below, above]) => {
                format!("{base}_{}^{} ", grouped(below), grouped(above))
            }
            ("mfrac", [above, below]) if lacks_line => format!("{above} choose {below}"),
            ("mfrac", [above, below]) => format!("({}/{})", grouped(above), grouped(below)),
            ("mroot", [base, degree]) => format!("{}^(1/{})", grouped(base), grouped(degree)),
            ("msqrt", _) => format!("√({})", children.concat()),
            ("mtable", rows) => rows.join("; "),
            ("mtr", cells) => cells.join(", "),
            ("annotation", _) => String::new(),
            _ => children
                .iter()
                .fold(String::new(), |before, next| joined(before, next)),
        };
        match self.0.last_mut() {
            Some(parent) => parent.children.push(text),
            None => return Some(text),
        }
        None
    }
}

/// A blank keeps `x^2` and `y` from reading as `x^2y`.
fn joined(before: String, next: &str) -> String {
    let would_run_on =
        before.ends_with(char::is_alphanumeric) && next.starts_with(char::is_alphanumeric);
    before + if would_run_on { " " } else { "" } + next
}

fn grouped(text: &str) -> String {
    if text.chars().all(char::is_alphanumeric) { text.to_owned() } else { format!("({text})") }
}
