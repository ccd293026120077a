//! In each sample, the lines that the symbol should select begin with `|`.

use crate::{
    base::{diagnostic::Diagnostic, file::SourceFile},
    formats::code::{Fence, IndexedFile, Listing},
};

fn select(name: &str, symbol: &str, code: &str) -> Result<Listing, Diagnostic> {
    Listing::included(
        &Fence::parse(&format!("file={name} symbol={symbol}"))?,
        &IndexedFile::new(SourceFile::new(name, code)),
        None,
    )
}

#[track_caller]
fn assert_selects(name: &str, symbol: &str, sample: &str) {
    let listing = select(name, symbol, &sample.replace('|', "")).unwrap();
    let expected: Vec<_> = sample
        .lines()
        .filter_map(|line| line.strip_prefix('|'))
        .map(str::trim)
        .collect();
    assert_eq!(listing.code().lines().map(str::trim).collect::<Vec<_>>(), expected);
    assert_eq!(
        listing.first_line(),
        sample.lines().position(|line| line.starts_with('|')).map(|at| at + 1)
    );
}

#[test]
fn a_definition_is_told_from_declarations_calls_and_mentions() {
    let sample = "// void k() {}\nvoid k(int);\nauto s = \"k() {\";\n#define K k() { \\\n}\nvoid f() { if (k()) {} }\n\n\
        |template <int N = 4, class T = A<(1 > 2)>>\n|__global__ void __launch_bounds__(256)\n|k(T a = {}) noexcept {\n\
        |  char c = '}'; // }\n|}\nvoid g() {}";
    assert_selects("a.cu", "k", sample);
}

#[test]
fn a_routine_pragma_belongs_to_its_function() {
    assert_selects(
        "a.c",
        "f",
        "#include <a.h>\nDECLARE(x)\n\n|#pragma acc routine seq\n|struct p f(void)\n|{\n|}\n",
    );
}

#[test]
fn branches_of_an_if_may_each_open_the_same_block() {
    assert_selects(
        "a.c",
        "f",
        "|void f() {\n|#ifdef A\n|for (;;) {\n|#else\n|while (1) {\n|#endif\n|}\n|}\nint x;",
    );
}

#[test]
fn types_and_members_are_found() {
    let code = "namespace n {\nstruct Grid final : Base<2> {\npublic:\n  Grid() : a{1}, b(2) {}\n  auto size() const -> int {}\n};\n}\n\
        int Mesh<T>::size() {}";
    assert_eq!(select("a.cpp", "Grid", code).unwrap().code().lines().count(), 5);
    assert_eq!(select("a.cpp", "n::Grid::size", code).unwrap().first_line(), Some(5));
    assert_eq!(select("a.cpp", "Mesh::size", code).unwrap().first_line(), Some(8));
    assert_eq!(
        select("a.cpp", "size", code).unwrap_err().hints,
        ["name its scope too, as in `symbol=Grid::size`"]
    );
    assert_selects("a.c", "point", "extern \"C\" {\n|typedef struct {\n|  int x;\n|} point;\n}");
}

#[test]
fn a_body_that_never_closes_is_no_definition() {
    assert_eq!(
        select("a.c", "f", "void f() { {\n}").unwrap_err().message,
        "`a.c` has no definition of `f`"
    );
}

#[test]
fn fortran_procedures_are_found_outside_interfaces() {
    let sample = "module m\ninterface\n subroutine step(a)\n end subroutine\nend interface\ntype(t) :: function\ncontains\n\
        |attributes(global) SUBROUTINE Step(a, &\n|  b)\n|do i = 1, 2\n|end do\n|endsubroutine ! step\nend module";
    assert_selects("a.cuf", "step", sample);
    assert_selects(
        "a.f",
        "f",
        "C     FUNCTION F\n|      REAL*8 FUNCTION F(X)\n|      F = X\n|   10 END\n      END",
    );
    assert_selects("a.f90", "g", "|real(kind=8) function g(x) result(y)\n|end\n");
}

#[test]
fn python_and_shell_functions_are_found() {
    let sample = "'''\ndef f(): pass\n'''\n|@cuda.jit\n|def f(a,\n|):\n|    b = 1\n|\n|    return '''\n|x'''\n\nf(1)";
    assert_selects("a.py", "f", sample);
    assert_selects("a.sh", "run", "# run() {\n|run()\n|{\n|  echo \"}\" ${A}\n|}\nrun");
}

#[test]
fn one_file_serves_every_selector_and_language() {
    let code = "# ANCHOR: a\ndef f():\n    pass\n# ANCHOR_END: a\nf() {\n  :\n}\n";
    let source = IndexedFile::new(SourceFile::new("a.txt", code));
    let shown = |info| {
        Listing::included(&Fence::parse(info).unwrap(), &source, None)
            .unwrap()
            .code()
            .to_owned()
    };
    assert_eq!(shown("python file=a.txt symbol=f"), "def f():\n    pass\n");
    assert_eq!(shown("sh file=a.txt symbol=f"), "f() {\n  :\n}\n");
    assert_eq!(shown("sh file=a.txt region=a"), "def f():\n    pass\n");
    assert_eq!(shown("sh file=a.txt lines=2,7-"), "def f():\n}\n");
}

#[test]
fn among_thousands_of_definitions_each_is_found_and_a_near_one_suggested() {
    let code: String = (0..2000)
        .map(|number| format!("void step{number}() {{}}\n"))
        .collect();
    assert_eq!(select("a.c", "step1234", &code).unwrap().first_line(), Some(1235));
    assert_eq!(select("a.c", "step1234x", &code).unwrap_err().hints[0], "did you mean `step1234`?");
}
