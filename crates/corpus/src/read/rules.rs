//! The size and the rules of puzzles, as flags, columns and comments state them.

use ninefold_core::geometry::{Geometry, GeometryError, SIZES, Variant};

/// The only phrases that declare rules in prose, each with the name of those rules.
const PHRASES: [(&str, &str); 18] = [
    ("x sudoku", "x"),
    ("sudoku x", "x"),
    ("diagonal sudoku", "x"),
    ("windoku", "windoku"),
    ("hyper sudoku", "windoku"),
    ("anti knight", "anti-knight"),
    ("antiknight", "anti-knight"),
    ("anti king", "anti-king"),
    ("antiking", "anti-king"),
    ("jigsaw sudoku", "jigsaw"),
    ("irregular sudoku", "jigsaw"),
    ("killer sudoku", "killer"),
    ("thermo sudoku", "thermo"),
    ("arrow sudoku", "arrow"),
    ("sandwich sudoku", "sandwich"),
    ("kropki sudoku", "kropki"),
    ("greater than sudoku", "greater-than"),
    ("even odd sudoku", "even-odd"),
];

/// Whatever was said about the rules. By default nothing is: the size is detected, and the rules are classic.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleChoice {
    pub size: Option<usize>,
    /// Whether each record has a size of its own.
    pub is_any_size: bool,
    /// The rows and columns of a box.
    pub boxes: Option<(usize, usize)>,
    /// The list is empty for `classic`.
    pub variants: Option<Vec<Variant>>,
    /// The jigsaw regions of all puzzles, as [`Geometry::jigsaw`] reads them.
    pub regions: Option<String>,
    /// The column that has each puzzle's regions.
    pub region_column: Option<String>,
}

impl From<&Geometry> for RuleChoice {
    fn from(geometry: &Geometry) -> Self {
        Self {
            size: Some(geometry.size()),
            boxes: geometry.boxes(),
            variants: Some(geometry.variants().to_vec()),
            regions: geometry.boxes().is_none().then(|| geometry.regions_text()),
            ..Self::default()
        }
    }
}

impl RuleChoice {
    /// Takes the value of the flag or column `size`, `box`, `variant` or `regions`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let number = |text: &str| text.trim().trim_end_matches(".0").parse::<usize>().ok();
        let sides = value
            .split_once(['x', 'X', '×', ','])
            .and_then(|(rows, columns)| number(rows).zip(number(columns)));
        match name {
            "size" if value.eq_ignore_ascii_case("any") => self.is_any_size = true,
            "size" => {
                let size =
                    sides.filter(|(rows, columns)| rows == columns).map(|sides| sides.0).or(number(value));
                self.size = size.filter(|size| SIZES.contains(size));
                self.size.ok_or_else(|| format!("the size must be from 4 to 25, not {value:?}"))?;
            }
            "box" => {
                let sides = sides.or(number(value).map(|side| (side, side)));
                self.boxes = sides.filter(|(rows, columns)| SIZES.contains(&rows.saturating_mul(*columns)));
                self.boxes.ok_or_else(|| {
                    format!(
                        "expected the rows and columns of a box of 4 to 25 cells, such as 2x3, not {value:?}"
                    )
                })?;
            }
            "variant" => {
                let variants = self.variants.get_or_insert_default();
                // The regions make a jigsaw.
                let is_plain =
                    |word: &str| ["", "classic", "standard", "normal", "none", "sudoku"].contains(&word);
                for word in
                    value.to_lowercase().split([',', '+']).map(str::trim).filter(|word| !is_plain(word))
                {
                    match word {
                        "jigsaw" if self.regions.is_some() || self.region_column.is_some() => {}
                        "jigsaw" => {
                            return Err(
                                "a jigsaw needs its regions; see --regions and --region-column".into()
                            );
                        }
                        _ => variants.push(word.parse().map_err(|error| format!("{error}, classic"))?),
                    }
                }
            }
            "regions" => self.regions = Some(value.into()),
            _ => return Err(format!("unknown rule {name:?}")),
        }
        Ok(())
    }

    /// Reads a comment such as `# ninefold --size 6 --box 3x2`, if the line is one.
    pub(super) fn of_comment(line: &str) -> Option<Result<Self, String>> {
        let flags = line.strip_prefix("# ninefold --")?.trim_end_matches([',', ';', '\t', ' ']);
        let mut choice = Self::default();
        let read = flags.split(" --").try_for_each(|flag| {
            let (name, value) = flag.split_once([' ', '=']).unwrap_or((flag, ""));
            choice.set(name, value.trim())
        });
        Some(read.map(|()| choice))
    }

    /// Whether it says what divides the grid: boxes or regions.
    pub(super) fn has_shapes(&self) -> bool {
        self.boxes.is_some() || self.regions.is_some() || self.region_column.is_some()
    }

    /// This choice, with what it leaves open taken from `other`.
    pub(super) fn or(&self, other: Self) -> Self {
        let has_size = self.size.is_some() || self.is_any_size;
        let shapes =
            if self.boxes.is_some() || self.regions.is_some() { self.clone() } else { other.clone() };
        Self {
            size: if has_size { self.size } else { other.size },
            is_any_size: if has_size { self.is_any_size } else { other.is_any_size },
            variants: self.variants.clone().or(other.variants),
            region_column: self.region_column.clone(),
            ..shapes
        }
    }

    /// This choice, without what `flags` settle.
    pub(super) fn beside(self, flags: &Self) -> Self {
        let shapes = if flags.has_shapes() { Self::default() } else { self.clone() };
        Self {
            size: if flags.size.is_some() { None } else { self.size },
            is_any_size: self.is_any_size && !flags.is_any_size,
            variants: if flags.variants.is_some() { None } else { self.variants },
            ..shapes
        }
    }

    /// The size, if it is given or follows from the boxes or regions.
    pub fn known_size(&self) -> Option<usize> {
        let of_regions = || Some(Geometry::jigsaw(self.regions.as_ref()?).ok()?.size());
        self.size.or(self.boxes.map(|(rows, columns)| rows.saturating_mul(columns))).or_else(of_regions)
    }

    /// The rules of puzzles of this size. Where each has its own regions, they are those of a Latin square.
    pub fn geometry_at(&self, size: usize) -> Result<Geometry, GeometryError> {
        let plain = match (&self.regions, self.boxes) {
            (Some(regions), _) => Geometry::jigsaw(regions)?,
            _ if self.region_column.is_some() => Geometry::with_boxes(1, size)?,
            (_, Some((rows, columns))) => Geometry::with_boxes(rows, columns)?,
            _ if size == 9 => Geometry::classic(),
            _ => Geometry::new(size)?,
        };
        if plain.size() != size {
            let (shapes, made) = (if self.regions.is_some() { "regions" } else { "boxes" }, plain.size());
            return Err(GeometryError::new(format!(
                "the {shapes} are for {made}×{made}, but the size is {size}×{size}"
            )));
        }
        plain.with_variants(self.variants.as_deref().unwrap_or_default())
    }

    /// The rules of puzzles that are to be made: 9×9 unless something else was said.
    pub fn geometry(&self) -> Result<Geometry, GeometryError> {
        if self.is_any_size {
            return Err(GeometryError::new("the size \"any\" is only for reading puzzles; give a number"));
        }
        self.check()?;
        self.geometry_at(self.known_size().unwrap_or(9))
    }

    /// Fails if no input could have these rules.
    pub fn check(&self) -> Result<(), GeometryError> {
        let shapes = [self.boxes.is_some(), self.regions.is_some(), self.region_column.is_some()];
        if shapes.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(GeometryError::new("give only one of the box, the regions and the region column"));
        }
        if let Some(regions) = &self.regions
            && self.geometry_at(self.size.unwrap_or(Geometry::jigsaw(regions)?.size()))?.count_grids(1)
                == Some(0)
        {
            return Err(GeometryError::new("these regions are impossible: no grid has every digit in each"));
        }
        self.known_size().map_or(Ok(()), |size| self.geometry_at(size).map(drop))
    }

    /// Fails if a title, comment or prompt names rules that this choice does not apply.
    pub(crate) fn check_prose(&self, text: &[u8]) -> Result<(), String> {
        if self.variants.is_some() || !text.iter().any(u8::is_ascii_alphabetic) {
            return Ok(());
        }
        let plain = |byte: &u8| match byte {
            b' ' | b'-' | b'_' => ' ',
            _ if byte.is_ascii_alphanumeric() => char::from(byte.to_ascii_lowercase()),
            _ => '/',
        };
        let spaced = format!(" {} ", text.iter().map(plain).collect::<String>().replace('/', " / "));
        let is_named = |&(phrase, rules): &(&str, &str)| {
            (rules != "jigsaw" || !self.has_shapes()) && spaced.contains(&format!(" {phrase} "))
        };
        let Some((_, rules)) = PHRASES.into_iter().find(is_named) else { return Ok(()) };
        let advice = match rules.parse::<Variant>() {
            Ok(variant) => format!("; pass --variant {variant}, or"),
            Err(_) if rules == "jigsaw" => {
                "; give the regions with --region-column or --regions, or pass".into()
            }
            Err(_) => ", which Ninefold does not apply; pass".into(),
        };
        Err(format!(
            "it declares the rules of {rules} Sudoku{advice} --variant classic if the puzzles are classic"
        ))
    }
}
