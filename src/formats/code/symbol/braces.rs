//! The definitions in C, C++, CUDA and HIP, found in one pass by what stands before each `{`.

use super::{Definition, is_name_char, split_name};

/// Words that take brackets in the declaration of a definition, but are not its name.
const ATTRIBUTES: [&str; 12] = [
    "__align__",
    "__attribute__",
    "__cluster_dims__",
    "__declspec",
    "__launch_bounds__",
    "__maxnreg__",
    "_Pragma",
    "alignas",
    "decltype",
    "noexcept",
    "requires",
    "throw",
];

/// Pragmas that are part of the function that follows them.
const FUNCTION_PRAGMAS: [&str; 3] = ["acc routine", "omp declare simd", "nv_exec_check_disable"];

/// What has been read since the last statement ended.
#[derive(Default)]
struct Declaration<'a> {
    start: Option<usize>,
    opens: Opens<'a>,
    /// The latest name, with the one before its `::`.
    last: Option<(&'a str, &'a str)>,
    /// Whether `:`, `->` or `=` has come, after which no name is the definition's.
    is_settled: bool,
}

#[derive(Clone, Copy, Default)]
enum Opens<'a> {
    /// `extern "C"`, an initialiser, or something else without a name.
    #[default]
    Block,
    Namespace(&'a str),
    Type(&'a str),
    Function(&'a str, &'a str),
}

pub(super) fn definitions(code: &str) -> Vec<Definition<'_>> {
    let mut reader = Lexer { code, at: 0 };
    let mut found = Vec::new();
    let mut declaration = Declaration::default();
    // Each open block, with its start and the scope around it.
    let mut open: Vec<(Opens, usize, &str)> = Vec::new();
    let mut scope = "";
    let mut previous = "";
    while let Some((at, piece)) = reader.next() {
        if piece.starts_with('#') && !FUNCTION_PRAGMAS.iter().any(|pragma| piece.contains(pragma)) {
            continue;
        }
        let start = *declaration.start.get_or_insert(at);
        let follows_name = previous.ends_with(|c| is_name_char(c) || c == '>');
        match (piece, declaration.opens) {
            // A member's initialiser, as in `Grid() : size{0} {`.
            ("{", Opens::Function(..))
                if declaration.is_settled && follows_name && declaration.last.is_some() =>
            {
                reader.close("{", "}");
                declaration.last = None;
            }
            ("{", Opens::Function(qualifier, name)) => {
                let scope = if qualifier.is_empty() { scope } else { qualifier };
                // A constructor goes by its class's name, which means the class.
                if reader.close("{", "}") && name != scope {
                    found.push(Definition { scope, name, range: start..reader.at });
                }
                declaration = Declaration::default();
            }
            ("{", opens) => {
                open.push((opens, start, scope));
                if let Opens::Namespace(name) | Opens::Type(name) = opens {
                    scope = name;
                }
                declaration = Declaration::default();
            }
            ("}", _) => {
                if let Some((opens, start, outer)) = open.pop() {
                    scope = outer;
                    if let Opens::Type(name) = opens {
                        let alias = code[start..]
                            .starts_with("typedef")
                            .then(|| split_name(&code[reader.at..]).0);
                        let names = [name].into_iter().chain(alias.filter(|alias| *alias != name));
                        let definition = |name| Definition { scope, name, range: start..reader.at };
                        found.extend(names.filter(|name| !name.is_empty()).map(definition));
                    }
                }
                declaration = Declaration::default();
            }
            (";", _) => declaration = Declaration::default(),
            (":", _) if matches!(previous, "public" | "protected" | "private") => {
                declaration = Declaration::default()
            }
            // A macro that is called without a semicolon ends at the blank line after it.
            ("\n\n", Opens::Function(_, name)) if !name.contains(char::is_lowercase) => {
                declaration = Declaration::default()
            }
            ("\n\n", _) if start == at => declaration.start = None,
            _ => declaration.read(piece, previous, &mut reader),
        }
        previous = piece;
    }
    found
}

impl<'a> Declaration<'a> {
    fn read(&mut self, piece: &'a str, previous: &str, reader: &mut Lexer) {
        match piece {
            "(" => {
                if let Some((scope, name)) = self.last.take().filter(|_| !self.is_settled) {
                    self.opens = Opens::Function(scope, name);
                }
                reader.close("(", ")");
            }
            "<" if self.last.is_some_and(|(_, name)| name != "operator") && !self.is_settled => {
                reader.close("<", ">");
            }
            "=" if self.last.is_none_or(|(_, name)| name != "operator") => {
                (self.opens, self.is_settled) = (Opens::Block, true);
            }
            ":" => self.is_settled = true,
            // A trailing return type may look like anything; the body is the next brace.
            "->" => reader.skip_to_body(),
            _ if ATTRIBUTES.contains(&piece) => self.last = None,
            _ if !piece.starts_with(is_name_char) || piece == "final" => {}
            _ if self.is_settled => self.last = Some(("", piece)),
            "struct" | "class" | "union" | "enum" => self.opens = Opens::Type(""),
            "namespace" => self.opens = Opens::Namespace(""),
            _ => {
                let qualifier = self
                    .last
                    .filter(|_| matches!(previous, "::" | "~"))
                    .map_or("", |(_, name)| name);
                self.last = Some((qualifier, piece));
                if let Opens::Type(name) | Opens::Namespace(name) = &mut self.opens {
                    *name = piece;
                }
            }
        }
    }
}

/// Cuts masked code into names, signs, preprocessor lines and blank lines.
struct Lexer<'a> {
    code: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    fn next(&mut self) -> Option<(usize, &'a str)> {
        loop {
            let rest = &self.code[self.at..];
            let first = rest.chars().next()?;
            let length = match first {
                '#' => {
                    let mut ends = rest.match_indices('\n').map(|(at, _)| at);
                    ends.find(|at| !rest[..*at].ends_with('\\')).unwrap_or(rest.len())
                }
                _ if is_name_char(first) => split_name(rest).0.len(),
                _ if ["::", "->", "\n\n"].iter().any(|pair| rest.starts_with(pair)) => 2,
                _ => first.len_utf8(),
            };
            self.at += length;
            if !first.is_whitespace() || &rest[..length] == "\n\n" {
                return Some((self.at - length, &rest[..length]));
            }
        }
    }

    /// Reads past the bracket that closes the one just read, and tells whether there is one.
    fn close(&mut self, opening: &str, closing: &str) -> bool {
        let mut depth = 1_usize;
        // The depth at each open `#if`: its branches may each open the same block.
        let mut branches = Vec::new();
        while let Some((at, piece)) = self.next() {
            match piece
                .strip_prefix('#')
                .map_or(piece, |directive| split_name(directive).0)
            {
                _ if piece == opening => depth += 1,
                _ if piece == closing => depth -= 1,
                // The statement ends first, so the `<` was a comparison and opened no template.
                ";" | "{" if opening == "<" => {
                    self.at = at;
                    return false;
                }
                _ if !piece.starts_with('#') => {}
                "if" | "ifdef" | "ifndef" => branches.push(depth),
                "else" | "elif" => depth = branches.last().copied().unwrap_or(depth),
                "endif" => drop(branches.pop()),
                _ => {}
            }
            if depth == 0 {
                return true;
            }
        }
        false
    }

    fn skip_to_body(&mut self) {
        self.at += self.code[self.at..]
            .find(['{', ';', '}'])
            .unwrap_or(self.code.len() - self.at);
    }
}
