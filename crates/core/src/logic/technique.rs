//! The list of techniques, and sets of them.

use std::fmt;
use std::ops::BitAnd;
use std::str::FromStr;

use super::language::Language;
use super::rating::{ParseError, Rating, Scale};

/// Defines [`Technique`] from rows of `Variant = name, lowest rating in tenths, code, English title, Spanish title;`.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $tenths:literal, $code:literal, $english:literal, $spanish:literal;)*) => {
        /// A kind of deduction. Techniques order as the solver tries them, and print as the names in
        /// the command's output.
        ///
        /// ```
        /// use ninefold::logic::Technique;
        ///
        /// let technique: Technique = "x-wing".parse()?;
        /// assert_eq!(technique, Technique::XWing);
        /// assert_eq!(technique.rating().to_string(), "3.2");
        /// assert_eq!(Technique::ALL[0].name(), "full-house");
        /// # Ok::<(), ninefold::logic::ParseError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// Every technique, in the order that the solver tries them.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name in the command's output, such as `hidden-single`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The rating of its easiest form.
            pub const fn rating(self) -> Rating {
                Rating::from_tenths(match self { $(Self::$variant => $tenths,)* })
            }

            /// The name for a reader, as it stands within a sentence: `hidden single`, `single oculto`, `X-Wing`.
            pub fn title(self, language: Language) -> &'static str {
                language.pick(&[$($english),*], &[$($spanish),*])[self as usize]
            }

            /// Its letters in a trace. A hidden single has `b`, `r` or `c` instead, for the kind of its unit.
            #[inline]
            pub(super) const fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }
        }
    };
}

techniques! {
    /// The last empty cell of a row, column or box.
    FullHouse = "full-house", 10, "f", "full house", "último dígito";
    /// The only place for a digit in a box, or (1.5) in a row or column.
    HiddenSingle = "hidden-single", 12, "b", "hidden single", "single oculto";
    /// Pointing that uncovers a hidden single in another box.
    DirectPointing = "direct-pointing", 17, "dp", "direct pointing", "pares apuntadores directos";
    /// Claiming that uncovers a hidden single in a parallel line.
    DirectClaiming = "direct-claiming", 19, "dc", "direct claiming", "reducción línea-caja directa";
    /// A hidden pair that uncovers a hidden single in its unit.
    DirectHiddenPair = "direct-hidden-pair", 20, "dhp", "direct hidden pair", "pares ocultos directos";
    /// A cell with one candidate.
    NakedSingle = "naked-single", 23, "n", "naked single", "single desnudo";
    /// A hidden triple that uncovers a hidden single in its unit.
    DirectHiddenTriple = "direct-hidden-triple", 25, "dht", "direct hidden triple", "tríos ocultos directos";
    /// A box has a digit only in one row or column.
    Pointing = "pointing", 26, "p", "pointing", "pares apuntadores";
    /// A row or column has a digit only in one box.
    Claiming = "claiming", 28, "cl", "claiming", "reducción línea-caja";
    /// Two cells of a unit have only two digits between them.
    NakedPair = "naked-pair", 30, "np", "naked pair", "pares desnudos";
    /// Two lines have a digit only in two crossing lines.
    XWing = "x-wing", 32, "xw", "X-Wing", "X-Wing";
    /// Two digits have only two cells in a unit.
    HiddenPair = "hidden-pair", 34, "hp", "hidden pair", "pares ocultos";
    /// Three cells of a unit have only three digits between them.
    NakedTriple = "naked-triple", 36, "nt", "naked triple", "tríos desnudos";
    /// Three lines have a digit only in three crossing lines.
    Swordfish = "swordfish", 38, "sf", "Swordfish", "Swordfish";
    /// Three digits have only three cells in a unit.
    HiddenTriple = "hidden-triple", 40, "ht", "hidden triple", "tríos ocultos";
    /// Two joined strong links, in parallel lines.
    Skyscraper = "skyscraper", 40, "sk", "skyscraper", "rascacielos";
    /// Two joined strong links, in a row and a column.
    TwoStringKite = "two-string-kite", 41, "tk", "two-string kite", "cometa de dos cuerdas";
    /// Two joined strong links, at least one of them in a box.
    TurbotFish = "turbot-fish", 41, "tf", "turbot fish", "Turbot Fish";
    /// Two joined strong links in which a group of cells acts as one.
    GroupedLinks = "grouped-links", 43, "gl", "grouped links", "enlaces agrupados";
    /// A cell with two candidates, and two wings that share a third.
    XyWing = "xy-wing", 42, "xy", "XY-Wing", "XY-Wing";
    /// A cell with three candidates, and two wings that share one of them.
    XyzWing = "xyz-wing", 44, "xyz", "XYZ-Wing", "XYZ-Wing";
    /// Four cells that must not be left with the same two digits.
    UniqueRectangle = "unique-rectangle", 45, "ur", "unique rectangle", "rectángulo único";
    /// Six cells or more that must not be left with the same two digits.
    UniqueLoop = "unique-loop", 46, "ul", "unique loop", "bucle único";
    /// Four cells of a unit have only four digits between them.
    NakedQuad = "naked-quad", 50, "nq", "naked quad", "cuartetos desnudos";
    /// Four lines have a digit only in four crossing lines.
    Jellyfish = "jellyfish", 52, "jf", "Jellyfish", "Jellyfish";
    /// Four digits have only four cells in a unit.
    HiddenQuad = "hidden-quad", 54, "hq", "hidden quad", "cuartetos ocultos";
    /// Three strong links on one digit, joined end to end.
    ThreeStrongLinks = "three-strong-links", 54, "tl", "three strong links", "tres enlaces fuertes";
    /// Three cells of a unit with four digits, and a cell with two of them.
    WxyzWing = "wxyz-wing", 55, "ww", "WXYZ-Wing", "WXYZ-Wing";
    /// A bivalue universal grave: a grid that must not be left with two candidates in every cell.
    Bug = "bug", 56, "bug", "BUG", "BUG";
    /// Four strong links on one digit, joined end to end.
    FourStrongLinks = "four-strong-links", 58, "fl", "four strong links", "cuatro enlaces fuertes";
    /// Four cells of a unit with five digits, and a cell with two of them.
    VwxyzWing = "vwxyz-wing", 62, "vw", "VWXYZ-Wing", "VWXYZ-Wing";
    /// Two cells that must leave a candidate to each cell that sees both.
    AlignedPair = "aligned-pair", 62, "ap", "aligned pair exclusion", "exclusión de par alineado";
    /// Five cells of a unit with six digits, and a cell with two of them.
    UvwxyzWing = "uvwxyz-wing", 66, "uw", "UVWXYZ-Wing", "UVWXYZ-Wing";
    /// A closed chain on one digit.
    XCycle = "x-cycle", 65, "xo", "X-cycle", "ciclo X";
    /// A closed chain through cells with two candidates.
    YCycle = "y-cycle", 65, "yo", "Y-cycle", "ciclo Y";
    /// A chain on one digit, from an assumption to its opposite.
    XChain = "x-chain", 66, "xc", "X-chain", "cadena X";
    /// A closed chain with links of any kind.
    MixedCycle = "mixed-cycle", 70, "mo", "mixed cycle", "ciclo mixto";
    /// A chain with links of any kind, from an assumption to its opposite.
    ForcingChain = "forcing-chain", 70, "fc", "forcing chain", "cadena forzada";
    /// Six cells of a unit with seven digits, and a cell with two of them.
    TuvwxyzWing = "tuvwxyz-wing", 75, "tw", "TUVWXYZ-Wing", "TUVWXYZ-Wing";
    /// Three cells that must leave a candidate to each cell that sees them all.
    AlignedTriple = "aligned-triple", 75, "at", "aligned triple exclusion", "exclusión de trío alineado";
    /// An assumption that leaves one digit no way to fill every unit.
    Nishio = "nishio", 75, "ni", "Nishio", "Nishio";
    /// Chains from every candidate of a cell, or every place of a digit in a unit, that agree.
    MultipleChains = "multiple-chains", 80, "mc", "multiple forcing chains", "cadenas forzadas múltiples";
    /// Chains in which each statement may use all those before it.
    DynamicChain = "dynamic-chain", 85, "dy", "dynamic chain", "cadena dinámica";
    /// Dynamic chains that also use pointing, claiming, pairs and X-Wings.
    DynamicChainPlus = "dynamic-chain-plus", 90, "dyp", "dynamic chain with patterns", "cadena dinámica con patrones";
    /// Dynamic chains that also use other chains.
    NestedChain = "nested-chain", 95, "ne", "nested chain", "cadena anidada";
}

impl Technique {
    pub(crate) const COUNT: usize = Self::ALL.len();

    /// The rating of each of its forms, lowest first. A chain's depends on its length, which has no
    /// plain limit, so its list ends well past the longest that puzzles are seen to need.
    pub fn ratings(self) -> impl Iterator<Item = Rating> {
        let lowest = self.rating().tenths();
        let highest = match self {
            Self::HiddenSingle => 15,
            Self::UniqueRectangle => 48,
            Self::UniqueLoop => 53,
            Self::ThreeStrongLinks => 57,
            Self::WxyzWing => 56,
            Self::Bug => 62,
            Self::FourStrongLinks => 61,
            Self::VwxyzWing => 64,
            Self::XCycle | Self::XChain => lowest + 7,
            Self::YCycle | Self::MixedCycle | Self::ForcingChain | Self::Nishio => lowest + 10,
            Self::MultipleChains | Self::DynamicChain | Self::DynamicChainPlus => lowest + 15,
            Self::NestedChain => Rating::MAX.tenths(),
            _ => lowest,
        };
        let stride = if self == Self::HiddenSingle { 3 } else { 1 };
        (lowest..=highest).step_by(stride).map(Rating::from_tenths)
    }

    #[cfg(test)]
    pub(crate) const fn is_basic(self) -> bool {
        TechniqueSet::BASIC.contains(self)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "technique", Self::ALL)
    }
}

/// The techniques that a solve may use: bit `technique as u32` stands for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TechniqueSet(u64);

impl TechniqueSet {
    pub const ALL: Self = Self((1 << Technique::COUNT) - 1);

    /// The techniques up to the hidden quad.
    pub(crate) const BASIC: Self = Self((2 << Technique::HiddenQuad as u64) - 1);

    /// The basic techniques that hold however many solutions a puzzle has.
    pub(super) const WITHOUT_UNIQUENESS: Self =
        Self::BASIC.without(&[Technique::UniqueRectangle, Technique::UniqueLoop]);

    pub const fn of_scale(scale: Scale) -> Self {
        use Technique::*;
        const CLASSIC: TechniqueSet = TechniqueSet::ALL
            .without(&[Skyscraper, TwoStringKite, TurbotFish, GroupedLinks])
            .without(&[ThreeStrongLinks, FourStrongLinks])
            .without(&[WxyzWing, VwxyzWing, UvwxyzWing, TuvwxyzWing]);
        match scale {
            Scale::Sukaku => Self::ALL,
            Scale::Classic => CLASSIC,
        }
    }

    /// Every technique that is tried no later than one that can rate `ceiling` or less.
    #[inline]
    pub(crate) fn reaching(ceiling: Rating) -> Self {
        let last = Technique::ALL.iter().rposition(|technique| technique.rating() <= ceiling);
        Self(last.map_or(0, |last| (2 << last) - 1))
    }

    #[inline]
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u64 & 1 != 0
    }

    pub(super) const fn without(self, techniques: &[Technique]) -> Self {
        match techniques {
            [] => self,
            [first, rest @ ..] => Self(self.0 & !(1 << *first as u64)).without(rest),
        }
    }
}

impl BitAnd for TechniqueSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().fold(0, |bits, technique| bits | 1 << technique as u64))
    }
}
