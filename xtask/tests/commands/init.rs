//! `init`. That its project builds and runs is for `ci/outside` to check.

use std::process::Command;

use crate::folder::Folder;

const LOCK: &str = "version = 4

[[package]]
name = 'ours'

[[package]]
name = 'theirs'
source = 'registry'
";

/// A repository with one commit, and a folder beside it for projects.
struct Checkout {
    repository: Folder,
    outside: Folder,
}

impl Checkout {
    fn new() -> Self {
        let repository = Folder::with(&[("Cargo.lock", LOCK), ("rust-toolchain.toml", "")]);
        let outside = Folder(tempfile::tempdir().unwrap());
        let checkout = Self { repository, outside };
        checkout.git("init");
        checkout.git("add .");
        checkout.git(
            "-c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -m one",
        );
        checkout
    }

    fn git(&self, arguments: &str) -> String {
        let mut git = Command::new("git");
        let output =
            git.args(arguments.split(' ')).current_dir(&self.repository.0).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Runs `init` on a folder outside. `arguments` starts with that folder's name.
    #[track_caller]
    fn init(&self, arguments: &str, exit: i32, phrases: &[&str]) {
        let outside = self.outside.0.path().file_name().unwrap().display();
        self.repository.expect(&format!("init ../{outside}/{arguments}"), exit, phrases);
    }

    /// The URL and the commit that a project takes `simt_host` from.
    fn source_of(&self, project: &str) -> [String; 2] {
        let manifest = self.outside.read(&format!("{project}/Cargo.toml"));
        let manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
        let dependency = &manifest["workspace"]["dependencies"]["simt_host"];
        ["git", "rev"].map(|key| dependency[key].as_str().unwrap().into())
    }
}

#[test]
fn a_project_is_small_and_safe_and_pins_the_commit() {
    let checkout = Checkout::new();
    checkout.init("My-Program", 0, &["made my_program", "from this checkout"]);

    let files = checkout.outside.files();
    assert!(files.len() <= 12, "{files:?}");
    for file in &files {
        let text = checkout.outside.read(file);
        assert!(!text.contains("unsafe") && !text.contains("{{"), "{file}");
    }
    let lock = checkout.outside.read("My-Program/Cargo.lock");
    assert!(lock.contains("theirs") && !lock.contains("ours"), "{lock}");

    let [url, commit] = checkout.source_of("My-Program");
    assert!(url.starts_with("file:///") && url.contains("/a%20folder"), "{url}");
    assert_eq!(commit, checkout.git("rev-parse HEAD"));
}

#[test]
fn the_origin_is_used_once_it_has_the_commit_and_in_a_form_that_cargo_takes() {
    let checkout = Checkout::new();
    checkout.git("remote add origin https://example.com/a");
    checkout.init("unpushed", 0, &["no origin has this commit"]);
    assert!(checkout.source_of("unpushed")[0].starts_with("file:///"));

    checkout.git("update-ref refs/remotes/origin/main HEAD");
    for (project, origin, expected) in [
        ("plain", "https://example.com/a@b", "https://example.com/a@b"),
        ("token", "https://me:secret@example.com/a", "https://example.com/a"),
        ("short", "git@example.com:me/a.git", "ssh://git@example.com/me/a.git"),
    ] {
        checkout.git(&format!("remote set-url origin {origin}"));
        checkout.init(project, 0, &[]);
        assert_eq!(checkout.source_of(project)[0], expected);
    }

    let odd = "https://example.com/\"}{{package}}";
    checkout.init(&format!("chosen --git {odd}"), 0, &[]);
    assert_eq!(checkout.source_of("chosen")[0], odd);
}

#[test]
fn changes_that_the_project_will_not_get_are_pointed_out() {
    let checkout = Checkout::new();
    checkout.repository.write("rust-toolchain.toml", "# edited");
    checkout.init("mine", 0, &["without the changes since"]);
}

#[test]
fn a_refusal_names_the_fix_and_leaves_nothing() {
    let checkout = Checkout::new();
    checkout.init("3d", 1, &["--name", "start with a letter"]);
    checkout.init("cust", 1, &["a crate that the program uses"]);
    checkout.init("mine --git nowhere", 1, &["neither a URL nor a folder"]);
    checkout.repository.expect("init here", 1, &["inside this workspace"]);
    Folder::with(&[]).expect("init ../mine", 1, &["git clone"]);
    assert_eq!(checkout.outside.0.path().read_dir().unwrap().count(), 0);

    checkout.init("3d --name solid", 0, &["made solid"]);
    checkout.init("3d --name solid", 1, &["is not empty"]);
}
