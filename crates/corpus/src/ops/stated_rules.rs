//! How an output states rules that are not the default: a table in columns, and a list in its first line.

use crate::read::{Part, Roles, RuleChoice};
use crate::write::{ColumnType, OutputColumn, OutputValue};
use ninefold_core::geometry::Geometry;

/// A column, and the flag of the same name.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Size,
    Box,
    Variant,
    Regions,
}

impl Rule {
    pub(super) const ALL: [Self; 4] = [Self::Size, Self::Box, Self::Variant, Self::Regions];

    pub(super) fn name(self) -> &'static str {
        ["size", "box", "variant", "regions"][self as usize]
    }

    pub(super) fn column(self) -> OutputColumn {
        OutputColumn::new(self.name(), self.kind())
    }

    pub(super) fn kind(self) -> ColumnType {
        if self == Self::Size { ColumnType::Integer } else { ColumnType::Word }
    }

    /// Whether a puzzle would be misread without it. A puzzle shows its own size.
    pub(super) fn is_needed(self, geometry: &Geometry) -> bool {
        match self {
            Self::Size => false,
            Self::Box => geometry.has_unusual_boxes(),
            Self::Variant => !geometry.variants().is_empty(),
            Self::Regions => geometry.boxes().is_none(),
        }
    }

    /// Whether a flag or a comment overrides any column that gives it.
    pub(super) fn is_given(self, RuleChoice { size, boxes, variants, regions, .. }: &RuleChoice) -> bool {
        match self {
            Self::Size => size.is_some(),
            Self::Box | Self::Regions => boxes.is_some() || regions.is_some(),
            Self::Variant => variants.is_some(),
        }
    }

    /// The column of an input that gives it, if one does.
    pub(super) fn column_in(self, roles: &Roles) -> Option<usize> {
        roles.rule_columns.iter().find(|(_, rule)| rule.starts_with(self.name())).map(|&(at, _)| at)
    }

    /// Whether any record of the part may need it.
    pub(super) fn is_needed_in(self, part: &Part) -> bool {
        let roles = part.roles();
        match self {
            Self::Size if roles.given_rules.is_any_size => true,
            // The part's own boxes only stand in for the regions of its records.
            Self::Box if Self::Regions.column_in(roles).is_some() => self.column_in(roles).is_some(),
            _ => self.column_in(roles).is_some() || self.is_needed(&roles.geometry),
        }
    }

    /// A jigsaw has no box, and nothing else has regions. Their text is then empty.
    pub(super) fn text(self, geometry: &Geometry) -> String {
        match (self, geometry.boxes()) {
            (Self::Size, _) => geometry.size().to_string(),
            (Self::Box, Some((rows, columns))) => format!("{rows}x{columns}"),
            (Self::Variant, _) if geometry.variants().is_empty() => "classic".into(),
            (Self::Variant, _) => Vec::from_iter(geometry.variants().iter().map(|it| it.name())).join(","),
            (Self::Regions, None) => geometry.regions_text(),
            _ => String::new(),
        }
    }

    /// The value that has this [text](Self::text).
    pub(super) fn value(self, text: &str) -> OutputValue<'_> {
        match self {
            _ if text.is_empty() => OutputValue::Empty,
            Self::Size => text.parse::<u64>().ok().into(),
            _ => OutputValue::Text(text),
        }
    }
}

/// The flags that puzzles of this geometry need, which may be none.
pub(super) fn flags(geometry: &Geometry, is_any_size: bool) -> String {
    let needed = Rule::ALL.into_iter().filter(|rule| rule.is_needed(geometry));
    let mut flags: Vec<_> = needed.map(|rule| format!("--{} {}", rule.name(), rule.text(geometry))).collect();
    if is_any_size {
        flags.insert(0, "--size any".into());
    } else if !flags.is_empty() && geometry.size() != 9 {
        flags.insert(0, format!("--size {}", geometry.size()));
    }
    flags.join(" ")
}

/// The line that gives a list these [`flags`].
pub(super) fn comment(flags: &str) -> String {
    if flags.is_empty() { String::new() } else { format!("# ninefold {flags}\n") }
}

/// What the summary says of an array whose puzzles need these [`flags`].
pub(super) fn array_note(flags: &str) -> Option<String> {
    (!flags.is_empty()).then(|| format!("An array cannot carry the rules: read it with {flags}"))
}

/// The same for an array of a part's puzzles.
pub(super) fn array_note_on(part: &Part) -> Option<String> {
    if part.roles().rule_columns.iter().any(|&(_, rule)| !["size", "other"].contains(&rule)) {
        return Some(format!("An array cannot carry the rules that the columns of {} give", part.name()));
    }
    array_note(&flags(&part.roles().geometry, false))
}
