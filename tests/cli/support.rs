//! Running the binary in a scratch folder, and puzzles with known answers.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The path of the binary.
pub const NINEFOLD: &str = env!("CARGO_BIN_EXE_ninefold");

/// The project's sample corpus.
pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/sample.txt");

/// A puzzle with one solution.
pub const UNIQUE: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// The solution of [`UNIQUE`].
pub const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// A puzzle with exactly two solutions, which differ first at r1c3.
pub const MULTIPLE: &str =
    "81.75.64994.68.175675491283154237896369845721287169534521974368438526917796318452";
/// A puzzle with no clash and no solution.
pub const UNSOLVABLE: &str =
    "12345678.........9...............................................................";
/// A puzzle with two 5s in row 3.
pub const INVALID: &str = "..................5.....5........................................................";

/// A public corpus, or `None`, with a notice, unless `NINEFOLD_CORPORA` names a folder that has it.
pub fn corpus(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("NINEFOLD_CORPORA");
    let path = folder.and_then(|folder| Path::new(&folder).join(name).canonicalize().ok());
    if path.is_none() {
        // The test harness captures `eprintln!`, but not this.
        let _ = writeln!(std::io::stderr(), "skipped: set NINEFOLD_CORPORA to a folder that has {name}");
    }
    path
}

/// Notes that a test cannot run without a program. CI installs them all, so there it fails.
#[track_caller]
pub fn skip(remedy: &str) {
    assert!(std::env::var_os("CI").is_none_or(|value| value != "true"), "CI skips no test: {remedy}");
    // The test harness captures `eprintln!`, but not this.
    let _ = writeln!(std::io::stderr(), "skipped: {remedy}");
}

/// Runs `ninefold ARGS` with an empty stdin.
pub fn ninefold(args: &[&str]) -> Run {
    Scratch::new().run(args)
}

/// Runs `ninefold ARGS` with `stdin` piped in.
pub fn pipe(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Scratch::new().pipe(args, stdin)
}

/// A folder in which commands run. It is deleted when dropped.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A command that runs here, with all three streams piped and `ninefold` on its `PATH`.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let binaries = Path::new(NINEFOLD).parent().unwrap().to_owned();
        let path = std::env::join_paths([binaries].into_iter().chain(std::env::split_paths(&inherited)));
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", path.unwrap());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs `ninefold ARGS` with an empty stdin.
    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    /// Runs `ninefold ARGS` with `stdin` piped in.
    pub fn pipe(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(NINEFOLD).args(args), stdin.as_ref())
    }

    /// Runs a bash script.
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.command("bash").args(["-c", script]), b"")
    }
}

/// A finished command.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal killed it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command may well end without reading everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stderr: {}", self.stderr);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in stderr: {}", self.stderr);
        self
    }

    /// The rows of the CSV on stdout.
    pub fn rows(&self) -> Vec<HashMap<String, String>> {
        rows(&self.stdout)
    }

    /// One column of the CSV on stdout.
    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }
}

/// The rows of a CSV, each keyed by the header.
pub fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}
