//! What is wrong with a corpus, and the command that fixes each thing.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use super::census::{STATUSES, Sightings};
use super::figures::{AuditFigures, AuditedFile, Leak};
use crate::ops::words::{commas, counted, percent};
use ninefold_core::grid::Cell;

/// With more leaks than this, one finding stands for them all.
const MOST_LEAKS: usize = 3;

/// A command names at most this many files, and has `FILE...` for more.
const MOST_NAMED_FILES: usize = 8;

/// Words for one of the counts of a test for bias, given its index.
type Subject = fn(usize) -> String;

/// One thing that is wrong with a corpus.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Audit, Corpus};
///
/// let report = Corpus::file("data/sample.txt").audit(Audit::new())?;
/// let finding = &report.findings()[0];
/// assert_eq!((finding.name(), finding.count()), ("unsolvable", Some(2)));
/// assert!(finding.fix().starts_with("ninefold check data/sample.txt --pass"));
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AuditFinding {
    name: &'static str,
    count: Option<u64>,
    message: String,
    fix: String,
}

impl AuditFinding {
    /// A word for its kind, such as `wrong-solution` or `leakage`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many records it is about. A bias is about none in particular.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// A sentence, in words that may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A command for a POSIX shell.
    pub fn fix(&self) -> &str {
        &self.fix
    }
}

/// The findings, the gravest first. `paths` are those of the inputs, and `flags` say how to read them.
pub(super) fn findings(figures: &AuditFigures, paths: &[String], flags: &[String]) -> Vec<AuditFinding> {
    let named = if (1..=MOST_NAMED_FILES).contains(&paths.len()) {
        paths.iter().map(|path| path_argument(path)).collect::<Vec<_>>().join(" ")
    } else {
        "FILE...".into()
    };
    let flags: String = flags.iter().map(|flag| format!(" {}", quoted(flag))).collect();
    let ending = figures.files.first().map_or("txt", |file| ending_of(&file.name));
    let mut auditor = Auditor { figures, inputs: named + &flags, flags, ending, findings: Vec::new() };
    auditor.damaged_records();
    auditor.leaks();
    auditor.duplicates();
    auditor.bias();
    auditor.findings
}

struct Auditor<'a> {
    figures: &'a AuditFigures,
    /// The inputs as arguments, with `flags`.
    inputs: String,
    flags: String,
    /// What the name of a file of copies ends with.
    ending: &'a str,
    findings: Vec<AuditFinding>,
}

impl Auditor<'_> {
    fn add(&mut self, name: &'static str, count: Option<u64>, message: String, fix: &str) {
        self.findings.push(AuditFinding { name, count, message, fix: format!("ninefold {fix}") });
    }

    /// `3 records (0.15%)`, and the verb for one or for several.
    fn share(&self, count: u64, [one, several]: [&str; 2]) -> String {
        let share = percent(count, self.figures.census.records());
        format!("{} ({share}) {}", counted(count, "record"), if count == 1 { one } else { several })
    }

    fn damaged_records(&mut self) {
        let (census, inputs, ending) = (&self.figures.census, self.inputs.clone(), self.ending);
        if census.records() == 0 {
            self.add("empty", Some(0), "The input has no records.".into(), &format!("check {inputs}"));
        }
        let [_, multiple, unsolvable, invalid, malformed] = &census.statuses;
        let problems = [
            (STATUSES[4], malformed, ["is not a puzzle", "are not puzzles"]),
            (STATUSES[3], invalid, ["has givens that clash", "have givens that clash"]),
            (STATUSES[2], unsolvable, ["has no solution", "have no solution"]),
            (STATUSES[1], multiple, ["has several solutions", "have several solutions"]),
            (
                "wrong-solution",
                &census.wrong_solutions,
                ["states a wrong solution", "state a wrong solution"],
            ),
        ];
        for (name, Sightings { count, first }, verbs) in
            problems.into_iter().filter(|problem| problem.1.count > 0)
        {
            let message = format!("{}. The first is {first}.", self.share(*count, verbs));
            self.add(
                name,
                Some(*count),
                message,
                &format!("check {inputs} --pass sound.{ending} -o problems.csv"),
            );
        }
        for file in self.figures.files.iter().filter(|file| file.has_unread_solutions).take(1) {
            let message = format!("{} has solutions that could not be matched with its puzzles.", file.name);
            self.add(
                "unread-solutions",
                None,
                message,
                &format!("solve {inputs} --columns puzzle,solution -o solved.csv"),
            );
        }
        if census.clues[81] > 0 {
            let message = format!("{} no blank cell.", self.share(census.clues[81], ["has", "have"]));
            let fix = format!("check {inputs} --clues ..80 --pass puzzles.{ending} -o problems.csv");
            self.add("full-grid", Some(census.clues[81]), message, &fix);
        }
    }

    fn leaks(&mut self) {
        // Of two files, the one to clean is the test set: the one not called a training set, or else the smaller.
        let rank = |file: &AuditedFile| {
            let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
            (name.contains("train"), file.records, Reverse(std::ptr::from_ref(file)))
        };
        let mut leaks = self.figures.leaks();
        leaks.retain(|leak| {
            leak.most() > 0 && leak.against.is_none_or(|against| rank(leak.file) < rank(against))
        });
        let resplit = self.resplit();
        if leaks.len() > MOST_LEAKS {
            let total = |sense: usize| self.figures.overlaps[sense].in_other_files.iter().sum::<u64>();
            let count = total(1).max(total(2));
            let message = format!("{} a match in another file.", self.share(count, ["has", "have"]));
            return self.add("leakage", Some(count), message, &resplit);
        }
        for leak in leaks {
            let (count, [exact, isomorph, grid]) = (leak.most(), leak.counts.map(commas));
            let message = format!(
                "{} of the {} in {} ({}) {} a match in {}: {exact} exactly, {isomorph} as isomorphs, {grid} by solution grid.",
                commas(count),
                counted(leak.file.records, "record"),
                leak.file.name,
                percent(count, leak.file.records),
                if count == 1 { "has" } else { "have" },
                leak.against.map_or("another file", |against| &against.name),
            );
            let fix = self.leak_remover(&leak);
            self.add("leakage", Some(count), message, fix.as_ref().unwrap_or(&resplit));
        }
    }

    fn resplit(&self) -> String {
        format!("split {} --parts train=0.9,test=0.1 --seed 1 -o 'new-{{}}.{}'", self.inputs, self.ending)
    }

    fn leak_remover(&self, leak: &Leak) -> Option<String> {
        let against = leak.against.filter(|against| against.is_path && leak.file.is_path)?;
        let by = if leak.counts[2] == leak.most() { "grid" } else { "isomorph" };
        let (file, against) = (path_argument(&leak.file.name), path_argument(&against.name));
        Some(format!(
            "dedupe {file} --against {against}{} --by {by} -o unseen.{}",
            self.flags,
            ending_of(&leak.file.name)
        ))
    }

    /// Each sense is a finding only if it finds more than the one before.
    fn duplicates(&mut self) {
        let (inputs, ending) = (self.inputs.clone(), self.ending);
        let [exact, isomorph, grid] = self.figures.overlaps.each_ref().map(|overlap| overlap.duplicates);
        if exact > 0 {
            let message = format!("{} an earlier puzzle exactly.", self.share(exact, ["repeats", "repeat"]));
            self.add(
                "exact-duplicate",
                Some(exact),
                message,
                &format!("dedupe {inputs} --by exact -o distinct.{ending}"),
            );
        }
        if isomorph > exact {
            let share = self.share(isomorph, ["repeats", "repeat"]);
            let message = format!("{share} an earlier puzzle, as it stands or shuffled and relabelled.");
            self.add(
                "isomorph-duplicate",
                Some(isomorph),
                message,
                &format!("dedupe {inputs} -o distinct.{ending}"),
            );
        }
        if grid > isomorph {
            let share = self.share(grid, ["has", "have"]);
            let message =
                format!("{share} the solution grid of an earlier one, so a random split would leak.");
            self.add("shared-grid", Some(grid), message, &self.resplit());
        }
    }

    fn bias(&mut self) {
        let (bias, fix) =
            (&self.figures.bias, format!("shuffle {} --seed 1 --keep-columns -o shuffled.csv", self.inputs));
        let tests: [(_, _, Subject); 3] = [
            ("digit-bias", &bias.digits, |digit| format!("The digit {} is a clue", digit + 1)),
            ("cell-bias", &bias.cells, |cell| format!("The cell {} holds a clue", Cell::from_index(cell))),
            ("solution-bias", &bias.solutions, |at| {
                format!("Solutions have a {} in {}", at % 9 + 1, Cell::from_index(at / 9))
            }),
        ];
        for (name, evenness, subject) in tests {
            if let Some(index) = evenness.outlier() {
                let message =
                    format!("{} {:.2} times as often as by chance.", subject(index), evenness.ratio(index));
                self.add(name, None, message, &fix);
            }
        }
    }
}

/// The ending for a file of records that are copied from the file called `name`.
fn ending_of(name: &str) -> &'static str {
    let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let known = |ending: &str| {
        ["csv", "tsv", "jsonl", "json", "parquet", "npy"].into_iter().find(|&known| known == ending)
    };
    name.rsplit('.').find_map(known).unwrap_or("txt")
}

/// A path that no shell expands, and no command takes for a flag.
fn path_argument(path: &str) -> String {
    quoted(&if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }).into_owned()
}

fn quoted(word: &str) -> Cow<'_, str> {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./=+,:@".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}
