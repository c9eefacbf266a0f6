//! The commands that mend a corpus, in order. Each step reads what the step before it wrote, and no step
//! pours a training set and a test set into one file.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use super::figures::{AuditFigures, AuditedFile};

/// With more files than this, those on one side are mended as one.
const MOST_SEPARATE_FILES: usize = 8;

/// Files that are mended together, as they stand after the steps so far.
#[derive(Clone, Default)]
struct DataSet {
    paths: Vec<String>,
    /// What tells its new files from those of other sets, such as `-train`.
    suffix: String,
    ending: &'static str,
    /// A leak is taken out of the set that ranks higher.
    rank: Rank,
    has_leaks: bool,
    has_duplicates: bool,
}

/// How freely a set may lose records, then how many it has, then how early it was given.
type Rank = (isize, u64, Reverse<usize>);

pub(super) fn rank(index: usize, file: &AuditedFile) -> Rank {
    (file.expendability, file.records, Reverse(index))
}

/// The [`AuditedFile::expendability`] that the words of a path suggest.
pub(super) fn expendability(path: &str) -> isize {
    let side = |word: &str| match word {
        "val" | "valid" | "validation" | "dev" => -1,
        _ if word.starts_with("train") => 2,
        _ if ["test", "eval", "holdout"].iter().any(|start| word.starts_with(start)) => -2,
        _ => 0,
    };
    path.to_lowercase().split(|c: char| !c.is_alphabetic()).map(side).sum()
}

pub(super) struct Recipe {
    sets: Vec<DataSet>,
    /// How to read the sets, with a space before each flag.
    flags: String,
    /// The names of the inputs, which no step may overwrite.
    inputs: HashSet<String>,
    /// Commands that must come before the first step.
    unpacking: Vec<String>,
}

impl Recipe {
    /// `flags` say how the inputs were read.
    pub(super) fn new(figures: &AuditFigures, flags: &[String]) -> Self {
        let flags = flags.iter().map(|flag| format!(" {}", quoted(flag))).collect();
        let mut recipe = Self { sets: Vec::new(), flags, inputs: HashSet::new(), unpacking: Vec::new() };
        let is_pooled = figures.files.len() > MOST_SEPARATE_FILES;
        for (index, file) in figures.files.iter().enumerate() {
            let (path, rank) = (recipe.path_of(file, &figures.files), rank(index, file));
            let pool = recipe.sets.iter().position(|set| is_pooled && set.rank.0 == rank.0);
            let at = pool.unwrap_or_else(|| {
                let set = DataSet {
                    suffix: recipe.suffix_for(&file.name),
                    ending: ending_of(&file.name),
                    rank,
                    ..DataSet::default()
                };
                recipe.sets.push(set);
                recipe.sets.len() - 1
            });
            let set = &mut recipe.sets[at];
            set.has_leaks |= figures.overlaps.iter().any(|overlap| overlap.in_other_files[index] > 0);
            set.has_duplicates |= pool.is_some() || figures.overlaps[1].in_own_file[index] > 0;
            recipe.inputs.insert(Path::new(&path).file_name().unwrap_or_default().to_string_lossy().into());
            set.paths.push(path);
        }
        if let [only] = &mut recipe.sets[..] {
            only.suffix.clear();
        }
        recipe
    }

    /// Where a command finds this file and no other.
    fn path_of(&mut self, file: &AuditedFile, files: &[AuditedFile]) -> String {
        let Some(source) = &file.source else {
            return if files.len() == 1 { "FILE".into() } else { file.name.to_uppercase() };
        };
        let has_sibling = || files.iter().any(|other| other.source == file.source && other.name != file.name);
        match file.name.strip_prefix(source) {
            Some(member) if !member.is_empty() && has_sibling() => {
                let folder = format!("{}-files", stem_of(source));
                let unzip = format!("unzip -o {} -d {}", path_argument(source), path_argument(&folder));
                if !self.unpacking.contains(&unzip) {
                    self.unpacking.push(unzip);
                }
                folder + member
            }
            _ => source.clone(),
        }
    }

    /// A suffix that no set has yet, and that ranks as `name` does.
    fn suffix_for(&self, name: &str) -> String {
        let mut suffix = format!("-{}", stem_of(name));
        let folder = Path::new(name).parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        if ["train", "test"].iter().any(|side| folder.eq_ignore_ascii_case(side)) {
            suffix = format!("-{folder}{suffix}");
        }
        if self.sets.iter().any(|set| set.suffix.eq_ignore_ascii_case(&suffix)) {
            suffix += &format!("-{}", self.sets.len() + 1);
        }
        suffix
    }

    pub(super) fn has_several_sets(&self) -> bool {
        self.sets.len() > 1
    }

    /// Keeps the sound records. `flags` are further flags of `check`.
    pub(super) fn check(&mut self, flags: &str) -> Vec<String> {
        self.step("sound", None, |set, inputs, output| {
            let problems = path_argument(&format!("problems{}.csv", set.suffix));
            Some(format!("check {inputs}{flags} --pass {output} -o {problems}"))
        })
    }

    /// Takes what two sets share out of the one that ranks higher.
    pub(super) fn remove_leaks(&mut self) -> Vec<String> {
        let mut leaky = self.sets.clone();
        leaky.retain(|set| set.has_leaks);
        self.step("unseen", None, |set, inputs, output| {
            let lower = leaky
                .iter()
                .filter(|other| set.has_leaks && other.rank < set.rank)
                .flat_map(|other| &other.paths);
            let against: String = lower.map(|path| format!(" --against {}", path_argument(path))).collect();
            // That drops duplicates too.
            set.has_duplicates &= against.is_empty();
            (!against.is_empty()).then(|| format!("dedupe {inputs}{against} -o {output}"))
        })
    }

    pub(super) fn dedupe(&mut self) -> Vec<String> {
        self.step("distinct", None, |set, inputs, output| {
            set.has_duplicates.then(|| format!("dedupe {inputs} -o {output}"))
        })
    }

    /// Makes a training set and a test set of the only set.
    pub(super) fn split(&mut self) -> Vec<String> {
        let commands = self.step("new-{}", None, |_, inputs, output| {
            Some(format!("split {inputs} --parts train=0.9,test=0.1 --seed 1 -o {output}"))
        });
        let whole = self.sets.remove(0);
        for part in ["train", "test"] {
            let paths = vec![whole.paths[0].replace("{}", part)];
            self.sets.push(DataSet { paths, suffix: format!("-{part}"), ..whole.clone() });
        }
        commands
    }

    pub(super) fn shuffle(&mut self) -> Vec<String> {
        self.step("shuffled", Some("csv"), |_, inputs, output| {
            Some(format!("shuffle {inputs} --seed 1 --keep-columns -o {output}"))
        })
    }

    /// A command that reads all the sets as they stand.
    pub(super) fn on_all(&self, command: &str) -> String {
        let paths: Vec<String> = self.sets.iter().flat_map(|set| set.paths.clone()).collect();
        format!(
            "ninefold {command} {}{}",
            if paths.is_empty() { "FILE".into() } else { arguments(&paths) },
            self.flags
        )
    }

    /// Has `command` word a command for each set that needs one, from the set's arguments and those of a new file
    /// called `stage`, which then stands for the set. `table` is the ending of a step that writes a table, not copies.
    fn step(
        &mut self,
        stage: &str,
        table: Option<&'static str>,
        command: impl Fn(&mut DataSet, &str, &str) -> Option<String>,
    ) -> Vec<String> {
        let mut commands = std::mem::take(&mut self.unpacking);
        for set in &mut self.sets {
            let ending = table.unwrap_or(set.ending);
            let mut output = format!("{stage}{}.{ending}", set.suffix);
            while ["train", "test"].iter().any(|part| self.inputs.contains(&output.replace("{}", part))) {
                output.insert_str(0, "new-");
            }
            if let Some(command) =
                command(set, &(arguments(&set.paths) + &self.flags), &path_argument(&output))
            {
                commands.push(format!("ninefold {command}"));
                (set.paths, set.ending) = (vec![output], ending);
            }
        }
        if table.is_some() {
            self.flags.clear();
        }
        commands
    }
}

/// A file's name without its folder and its endings.
fn stem_of(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.split('.').find(|piece| !piece.is_empty()).unwrap_or("file")
}

fn arguments(paths: &[String]) -> String {
    paths.iter().map(|path| path_argument(path)).collect::<Vec<_>>().join(" ")
}

/// The ending for a file of records that are copied from the file called `name`.
fn ending_of(name: &str) -> &'static str {
    let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let known = |ending: &str| {
        ["csv", "tsv", "jsonl", "json", "parquet", "npy", "npz"].into_iter().find(|&known| known == ending)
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
