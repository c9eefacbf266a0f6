//! A new puzzle in each format.

use std::cell::LazyCell;
use std::io::Write;

use crate::ops::columns::{OwnColumn, choose_columns};
use crate::ops::format::OutputFormat;
use crate::ops::rules::only_classic;
use crate::ops::stated_rules::Rule;
use crate::run::{Result, usage};
use crate::write::{ColumnType, EncodedRows, OutputColumn, OutputValue, TableFormat, write_boxed};
use ninefold_core::engine::Status;
use ninefold_core::generate::PuzzleRequest;
use ninefold_core::geometry::{Geometry, count_clues};
use ninefold_core::grid::Grid;
use ninefold_core::logic::{Assessment, Interrupt, Rater};

#[derive(Clone, Copy, PartialEq)]
enum GenerateField {
    Puzzle,
    Solution,
    Solutions,
    Clues,
    Rating,
    Technique,
    Difficulty,
    Rule(Rule),
}

const COMMON_COLUMNS: &[OwnColumn<GenerateField>] = &[
    ("puzzle", ColumnType::Grid, GenerateField::Puzzle),
    ("solution", ColumnType::Grid, GenerateField::Solution),
    ("clues", ColumnType::Integer, GenerateField::Clues),
];

const SOLUTIONS_COLUMN: OwnColumn<GenerateField> =
    ("solutions", ColumnType::Integer, GenerateField::Solutions);

/// For classic puzzles.
const RATING_COLUMNS: &[OwnColumn<GenerateField>] = &[
    ("rating", ColumnType::Decimal, GenerateField::Rating),
    ("technique", ColumnType::Word, GenerateField::Technique),
    ("difficulty", ColumnType::Word, GenerateField::Difficulty),
];

/// How each puzzle is written.
pub(super) struct PuzzleStyle {
    pub(super) geometry: Geometry,
    pub(super) format: OutputFormat,
    /// The columns, if the format is a table.
    fields: Vec<GenerateField>,
    pub(super) header: Vec<OutputColumn>,
    rater: Rater,
    /// The text of each rule.
    rules: [String; 4],
}

impl PuzzleStyle {
    /// Writes the columns called `names`, or else all that say anything, and then any rules that the grids need.
    pub(super) fn new(
        geometry: &Geometry,
        request: &PuzzleRequest,
        format: OutputFormat,
        names: &[String],
    ) -> Result<Self> {
        let is_rating = |name: &String| RATING_COLUMNS.iter().any(|column| column.0 == name.trim());
        if !geometry.is_classic() && names.iter().any(is_rating) {
            return Err(only_classic("ratings", geometry));
        }
        if !format.is_table() && !names.is_empty() {
            return Err(usage("--columns needs --format csv, or another format with columns"));
        }
        let own = [COMMON_COLUMNS, if geometry.is_classic() { RATING_COLUMNS } else { &[] }].concat();
        let default = match &request.solutions {
            _ if !format.is_table() => vec!["puzzle"],
            Some(range) if *range.end() > 1 => vec!["puzzle", "solution", "clues", "solutions"],
            _ => own.iter().map(|column| column.0).collect(),
        };
        let rules = Rule::ALL.map(|rule| (rule.name(), rule.kind(), GenerateField::Rule(rule)));
        let (mut fields, mut header) =
            choose_columns(names, default, &[&own[..], &[SOLUTIONS_COLUMN], &rules].concat())?;
        let has_room = format.is_table() && !matches!(format.table_format(), TableFormat::Npy { .. });
        if has_room && header.iter().any(|column| column.kind == ColumnType::Grid) {
            for rule in Rule::ALL {
                if rule.is_needed(geometry) && !fields.contains(&GenerateField::Rule(rule)) {
                    fields.push(GenerateField::Rule(rule));
                    header.push(rule.column());
                }
            }
        }
        let rules = Rule::ALL.map(|rule| rule.text(geometry));
        Ok(Self { geometry: geometry.clone(), format, fields, header, rater: Rater::new(), rules })
    }

    /// Rates on this rater's scale, and no further than the columns show.
    pub(super) fn rate_with(&mut self, rater: Rater) {
        let shows = |field| !self.format.is_table() || self.fields.contains(&field);
        let shows_rating = shows(GenerateField::Rating) || shows(GenerateField::Technique);
        self.rater = if shows_rating { rater } else { Rater::DIFFICULTY_ONLY.with_scale(rater.scale) };
    }

    /// Adds the puzzle that has this index in its list, with one of its solutions and their number.
    pub(super) fn write(
        &self,
        rows: &mut EncodedRows,
        index: u64,
        puzzle: &[u8],
        (solution, solutions): (&[u8], u64),
        interrupt: Interrupt,
    ) {
        // Rating a puzzle takes longer than making it, so it is done only if it is shown.
        let assessment = LazyCell::new(|| {
            let status = if solutions == 1 { Status::Unique } else { Status::Multiple };
            self.rater.rate_solved(&Grid::from_valid_cells(puzzle), status, interrupt)
        });
        match self.format {
            OutputFormat::Lines => rows.row([OutputValue::Cells(puzzle)]),
            OutputFormat::Grid => {
                let assessment = self.geometry.is_classic().then(|| &*assessment);
                self.draw(rows.text(), index + 1, puzzle, solutions, assessment);
            }
            _ => rows.row(self.fields.iter().map(|field| match field {
                GenerateField::Puzzle => OutputValue::Cells(puzzle),
                GenerateField::Solution => OutputValue::Cells(solution),
                GenerateField::Solutions => solutions.into(),
                GenerateField::Clues => count_clues(puzzle).into(),
                GenerateField::Rating => {
                    assessment.rating().map(|rating| OutputValue::Decimal(rating.value(), 1)).into()
                }
                GenerateField::Technique => assessment.technique_name().map(OutputValue::Word).into(),
                GenerateField::Difficulty => {
                    assessment.difficulty().map(|band| OutputValue::Word(band.name())).into()
                }
                GenerateField::Rule(rule) => rule.value(&self.rules[*rule as usize]),
            })),
        }
    }

    fn draw(
        &self,
        out: &mut Vec<u8>,
        number: u64,
        puzzle: &[u8],
        solutions: u64,
        assessment: Option<&Assessment>,
    ) {
        let start = format!("# Puzzle {number}: {} clues", count_clues(puzzle));
        let difficulty = assessment.and_then(Assessment::difficulty).map_or("", |band| band.name());
        let _ = match assessment.map(|it| (it.rating(), it.technique())) {
            _ if solutions > 1 => writeln!(out, "{start}, {solutions} solutions"),
            None => writeln!(out, "{start}, {} Sudoku", self.geometry),
            Some((Some(rating), Some(technique))) => {
                writeln!(out, "{start}, {difficulty} ({rating}, {technique})")
            }
            Some((None, _)) => writeln!(out, "{start}, {difficulty}"),
            Some((_, None)) => writeln!(out, "# Grid {number}"),
        };
        write_boxed(out, self.geometry.boxes(), &[puzzle]);
        out.push(b'\n');
    }
}
