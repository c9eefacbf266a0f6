//! What is wrong with a corpus, and the step that fixes each thing.

use super::census::{STATUSES, Sightings};
use super::figures::{AuditFigures, AuditedFile};
use super::recipe::{Recipe, rank};
use crate::ops::words::{commas, counted, percent};
use ninefold_core::grid::Cell;

/// With more leaks than this, one finding stands for them all.
const MOST_LEAKS: usize = 3;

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

    /// Commands for a POSIX shell, one on each line. They read what the fixes of earlier findings wrote, and
    /// findings in a row may share one fix.
    pub fn fix(&self) -> &str {
        &self.fix
    }
}

/// The findings in the order of their fixes, and the command that audits what the last one leaves. `flags` say
/// how the inputs were read.
pub(super) fn findings(figures: &AuditFigures, flags: &[String]) -> (Vec<AuditFinding>, String) {
    let mut auditor = Auditor { figures, recipe: Recipe::new(figures, flags), findings: Vec::new() };
    auditor.damaged_records();
    auditor.leaks();
    auditor.duplicates();
    auditor.bias();
    (auditor.findings, auditor.recipe.on_all("audit"))
}

/// The name, count and message of a finding.
type Symptom = (&'static str, Option<u64>, String);

struct Auditor<'a> {
    figures: &'a AuditFigures,
    recipe: Recipe,
    findings: Vec<AuditFinding>,
}

impl Auditor<'_> {
    /// Adds any `symptoms`, and the step that fixes them. If that has no command left to give, the step before did.
    fn add(&mut self, symptoms: Vec<Symptom>, step: impl FnOnce(&mut Recipe) -> Vec<String>) {
        if symptoms.is_empty() {
            return;
        }
        let fix = match (step(&mut self.recipe), self.findings.last()) {
            (commands, Some(last)) if commands.is_empty() => last.fix.clone(),
            (commands, _) => commands.join("\n"),
        };
        for (name, count, message) in symptoms {
            self.findings.push(AuditFinding { name, count, message, fix: fix.clone() });
        }
    }

    /// `3 records (0.15%)`, and the verb for one or for several.
    fn share(&self, count: u64, [one, several]: [&str; 2]) -> String {
        let share = percent(count, self.figures.census.records());
        format!("{} ({share}) {}", counted(count, "record"), if count == 1 { one } else { several })
    }

    fn damaged_records(&mut self) {
        let census = &self.figures.census;
        if census.records() == 0 {
            self.add(vec![("empty", Some(0), "The input has no records.".into())], |recipe| {
                vec![recipe.on_all("check")]
            });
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
        let mut symptoms = Vec::new();
        for (name, Sightings { count, first }, verbs) in problems {
            if *count > 0 {
                symptoms.push((
                    name,
                    Some(*count),
                    format!("{}. The first is {first}.", self.share(*count, verbs)),
                ));
            }
        }
        let full = census.clues[81];
        if full > 0 {
            symptoms.push((
                "full-grid",
                Some(full),
                format!("{} no blank cell.", self.share(full, ["has", "have"])),
            ));
        }
        self.add(symptoms, |recipe| recipe.check(if full > 0 { " --clues ..80" } else { "" }));
    }

    fn leaks(&mut self) {
        let figures = self.figures;
        // Of two files, the share that has leaked is that of the test set.
        let rank = |file: &AuditedFile| {
            rank(figures.files.iter().position(|it| std::ptr::eq(it, file)).unwrap_or(0), file)
        };
        let mut leaks = figures.leaks();
        leaks.retain(|leak| {
            leak.most() > 0 && leak.against.is_none_or(|against| rank(leak.file) < rank(against))
        });
        let mut symptoms = Vec::new();
        if leaks.len() > MOST_LEAKS {
            let total = |sense: usize| figures.overlaps[sense].in_other_files.iter().sum::<u64>();
            let count = total(1).max(total(2));
            symptoms.push((
                "leakage",
                Some(count),
                format!("{} a match in another file.", self.share(count, ["has", "have"])),
            ));
            leaks.clear();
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
            symptoms.push(("leakage", Some(count), message));
        }
        self.add(symptoms, if self.recipe.has_several_sets() { Recipe::remove_leaks } else { Recipe::split });
    }

    /// Each sense is a finding only if it finds more than the one before.
    fn duplicates(&mut self) {
        let [exact, isomorph, grid] = self.figures.overlaps.each_ref().map(|overlap| overlap.duplicates);
        let mut symptoms = Vec::new();
        if exact > 0 {
            let message = format!("{} an earlier puzzle exactly.", self.share(exact, ["repeats", "repeat"]));
            symptoms.push(("exact-duplicate", Some(exact), message));
        }
        if isomorph > exact {
            let share = self.share(isomorph, ["repeats", "repeat"]);
            let message = format!("{share} an earlier puzzle, as it stands or shuffled and relabelled.");
            symptoms.push(("isomorph-duplicate", Some(isomorph), message));
        }
        self.add(symptoms, Recipe::dedupe);
        // Within a training set, or within a test set, a shared grid does no harm.
        if grid > isomorph && !self.recipe.has_several_sets() {
            let share = self.share(grid, ["has", "have"]);
            let message =
                format!("{share} the solution grid of an earlier one, so a random split would leak.");
            self.add(vec![("shared-grid", Some(grid), message)], Recipe::split);
        }
    }

    fn bias(&mut self) {
        let (bias, mut symptoms) = (&self.figures.bias, Vec::new());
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
                symptoms.push((name, None, message));
            }
        }
        self.add(symptoms, Recipe::shuffle);
    }
}
