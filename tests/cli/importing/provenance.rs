//! What pages say of where they came from.

use super::{COURSE, World};
use crate::support::{assert_holds, assert_lacks};

#[test]
fn pages_give_their_source_commit_and_date() {
    let world = World::new(&[("docs/one.md", "# One"), ("docs/a.cu", "int a;")]);
    world.authors("tag v1");
    world.serve_at("git@github.com:ada/c.git");
    world.succeed("add git@github.com:ada/c.git --folder docs --editions v1");
    world.0.write(&format!("{COURSE}/mine.md"), "# Mine");
    world.build();
    let (commit, home) = (world.authors("rev-parse HEAD"), "https://github.com/ada/c");
    for address in ["c/", "c/one/", "c/a.cu.html", "c@v1/", "c@v1/one/"] {
        assert_holds(
            &world.0.page(&format!("courses/{address}")),
            &[
                &format!(r#""codeRepository":"{home}""#),
                &format!(r#"href="{home}/tree/{commit}/docs">github.com/ada/c</a>"#),
                &commit[..7],
                r#"<time datetime="2024-05-06">"#,
            ],
        );
    }
    let cited = format!("From {home}, commit {} of 2024-05-06", &commit[..7]);
    assert_holds(&world.0.main("courses/c/"), &["Cite this course", &cited, "BibTeX", &cited]);
    assert_holds(&world.0.main("courses/c/one/"), &[&format!("{home}/edit/main/docs/one.md")]);
    assert_holds(
        &world.0.main("courses/c@v1/one/"),
        &[&format!("{home}/blob/{commit}/docs/one.md")],
    );
    assert_lacks(&world.0.page("courses/c/mine/"), &["github.com"]);
}

#[test]
fn a_password_is_neither_stored_nor_printed() {
    let world = World::new(&[("one.md", "# One")]);
    let url = "https://ada:zzsecret@gitlab.example.org/group/sub/c.git";
    world.serve_at(url);
    world.0.write("site/site.yaml", "language: de");
    assert_lacks(&world.refuse(&format!("add {url} --rev gone")), &["zzsecret"]);
    assert_lacks(&world.refuse("add https://ada:zz/secret@example.invalid/c"), &["secret"]);
    assert_lacks(&world.succeed(&format!("add {url}")), &["zzsecret"]);
    assert_holds(&world.read(".lock"), &["\"https://gitlab.example.org/group/sub/c.git\""]);
    world.build();
    assert_holds(&world.0.page("courses/c/one/"), &["/group/sub/c/-/edit/main/one.md", "Aus"]);
}

#[test]
fn a_path_of_this_machine_reaches_no_page() {
    let world = World::new(&[("one.md", "# One")]);
    let path = world.0.path("c").display().to_string();
    world.succeed(&format!("add {path}"));
    world.succeed(&format!("add file://{path} --name d"));
    world.build();
    assert_holds(&world.0.page("courses/d/one/"), &[&world.authors("rev-parse --short=7 HEAD")]);
    for bytes in world.0.output().values() {
        assert_lacks(&String::from_utf8_lossy(bytes), &[&path]);
    }
}
