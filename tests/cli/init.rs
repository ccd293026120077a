//! `init`.

use std::fs;

use crate::support::{Site, assert_holds};

#[test]
fn the_starter_builds_without_a_warning() {
    let site = Site::new(&[]);
    let run = site.run(&["init", "my archive"]);
    assert_holds(&run.stdout, &["cd 'my archive' && coursebook serve", "coursebook add URL"]);
    let run = site.run(&["build", "my archive", "--strict", "--output", "public"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_holds(
        &site.page("courses/first-steps/01-first-kernel/"),
        &["<math", "__global__", "Programming Guide"],
    );
    assert_holds(&site.page("years/2025/"), &["First steps in CUDA", "<span>Course</span>"]);
    assert_holds(&fs::read_to_string(site.path("my archive/.gitignore")).unwrap(), &["public"]);
}

#[test]
fn the_settings_that_the_starter_suggests_are_valid() {
    let site = Site::new(&[("new/references/more.bib", "")]);
    site.run(&["init", "new"]);
    site.write("new/content/solutions/a.cu", "");
    let settings = fs::read_to_string(site.path("new/site.yaml")).unwrap();
    let setting = regex::Regex::new(r"(?m)^# ([a-z_]+:)").unwrap();
    site.write("new/site.yaml", &*setting.replace_all(&settings, "$1"));
    let run = site.run(&["build", "new", "--strict", "--output", "public"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(site.publishes("sitemap.xml"));
}

#[test]
fn the_workflow_publishes_the_folder_that_build_writes() {
    let site = Site::new(&[]);
    let run = site.run(&["init", "new"]);
    assert_holds(&run.stdout, &["set COURSEBOOK in .github/workflows/pages.yml"]);
    let text = fs::read_to_string(site.path("new/.github/workflows/pages.yml")).unwrap();
    let workflow: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
    assert_eq!(workflow["env"]["COURSEBOOK"], "", "only a release knows where it is published");

    let [.., build, upload] = &workflow["jobs"]["build"]["steps"].as_sequence().unwrap()[..] else {
        panic!("{text}")
    };
    let line = build["run"]
        .as_str()
        .unwrap()
        .replace("\"$BASE_URL\"", "https://example.org/a");
    let mut command = site.command();
    command.current_dir(site.path("new")).args(line.split(' ').skip(1));
    assert!(command.output().unwrap().status.success());
    let uploaded = site.path("new").join(upload["with"]["path"].as_str().unwrap());
    let sitemap = fs::read_to_string(uploaded.join("sitemap.xml")).unwrap();
    assert_holds(&sitemap, &["https://example.org/a/courses/first-steps/"]);
}

#[test]
fn an_existing_site_is_left_alone() {
    let site = Site::new(&[("content/index.md", "mine")]);
    let run = site.run(&["init", "."]);
    assert_eq!(run.status, 1);
    assert_holds(&run.stderr, &["already holds a site"]);
    assert_eq!(fs::read_to_string(site.path("content/index.md")).unwrap(), "mine");
    assert_eq!(site.root().read_dir().unwrap().count(), 1);
}

#[test]
fn a_fresh_clone_keeps_its_own_files() {
    let site = Site::new(&[("clone/.gitignore", "mine"), ("clone/README.md", "# Mine")]);
    site.write("clone/.github/workflows/pages.yml", "name: Mine");
    let run = site.run(&["init", "clone"]);
    assert_eq!(run.status, 0);
    assert_holds(&run.stderr, &["Kept your .gitignore", "Kept your .github/workflows/pages.yml"]);
    let workflow = fs::read_to_string(site.path("clone/.github/workflows/pages.yml")).unwrap();
    assert_eq!(workflow, "name: Mine");
    assert_eq!(fs::read_to_string(site.path("clone/.gitignore")).unwrap(), "mine");
    assert!(site.path("clone/site.yaml").is_file());
}
