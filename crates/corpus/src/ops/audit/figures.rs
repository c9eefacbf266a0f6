//! All that an audit measures.

use super::bias::Bias;
use super::census::Census;
use super::overlap::Overlap;
use crate::ops::short_paths::short_paths;

/// A file, a member of an archive, or an array.
#[derive(Clone, Debug)]
pub struct AuditedFile {
    pub name: String,
    /// The path of the file that it is, or is in.
    pub(crate) source: Option<String>,
    /// How freely it may lose records: more for a training set, and less for a test set.
    pub(crate) expendability: isize,
    /// How it was read.
    pub layout: String,
    pub records: u64,
}

#[derive(Clone)]
pub struct AuditFigures {
    pub files: Vec<AuditedFile>,
    pub(crate) census: Census,
    /// By [`Match`](crate::ops::classes::Match).
    pub(crate) overlaps: [Overlap; 3],
    pub(crate) bias: Bias,
}

/// The records of one file that have a match in another, or in any other, by [`Match`](crate::ops::classes::Match).
pub(crate) struct Leak<'a> {
    pub file: &'a AuditedFile,
    pub against: Option<&'a AuditedFile>,
    pub counts: [u64; 3],
}

impl Leak<'_> {
    /// The count in the loosest sense. A puzzle with several solutions has no grid, so that may be the second.
    pub(crate) fn most(&self) -> u64 {
        self.counts[1].max(self.counts[2])
    }
}

impl AuditFigures {
    /// The same, with [`short_paths`] for the files.
    pub(super) fn with_short_paths(&self) -> Self {
        let short = short_paths(self.files.iter().filter_map(|file| file.source.as_deref()));
        let mut figures = self.clone();
        for file in &mut figures.files {
            if let Some(source) = &mut file.source {
                // A member's name starts with its archive's.
                file.name = file.name.replacen(&**source, short[&**source], 1);
                *source = short[&**source].into();
            }
        }
        for sightings in figures.census.statuses.iter_mut().chain([&mut figures.census.wrong_solutions]) {
            if let Some((name, line)) = sightings.first.rsplit_once(':')
                && let Some(index) = self.files.iter().position(|file| file.name == name)
            {
                sightings.first = format!("{}:{line}", figures.files[index].name);
            }
        }
        figures
    }

    /// For each two files in both orders, or where there are too many for that, for each file.
    pub(crate) fn leaks(&self) -> Vec<Leak<'_>> {
        let files = || self.files.iter().enumerate();
        let counts = |count: &dyn Fn(&Overlap) -> u64| self.overlaps.each_ref().map(count);
        if self.overlaps[0].in_file.is_empty() {
            let leak = |(a, file)| Leak { file, against: None, counts: counts(&|all| all.in_other_files[a]) };
            return files().map(leak).collect();
        }
        let pairs = files().flat_map(|a| files().filter(move |b| b.0 != a.0).map(move |b| (a, b)));
        pairs
            .map(|((a, file), (b, against))| Leak {
                file,
                against: Some(against),
                counts: counts(&|all| all.in_file[a][b]),
            })
            .collect()
    }
}
