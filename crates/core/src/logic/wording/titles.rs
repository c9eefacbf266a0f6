//! What readers call the techniques and the difficulties.

use super::words::Language;
use crate::logic::rating::Difficulty;
use crate::logic::technique::Technique;

impl Technique {
    /// The name for a reader, as it stands within a sentence: `hidden single`, `single oculto`, `X-Wing`.
    pub fn title(self, language: Language) -> &'static str {
        let (english, spanish) = match self {
            Self::FullHouse => ("full house", "último dígito"),
            Self::HiddenSingle => ("hidden single", "single oculto"),
            Self::DirectPointing => ("direct pointing", "pares apuntadores directos"),
            Self::DirectClaiming => ("direct claiming", "reducción línea-caja directa"),
            Self::DirectHiddenPair => ("direct hidden pair", "pares ocultos directos"),
            Self::NakedSingle => ("naked single", "single desnudo"),
            Self::DirectHiddenTriple => ("direct hidden triple", "tríos ocultos directos"),
            Self::Pointing => ("pointing", "pares apuntadores"),
            Self::Claiming => ("claiming", "reducción línea-caja"),
            Self::NakedPair => ("naked pair", "pares desnudos"),
            Self::XWing => ("X-Wing", "X-Wing"),
            Self::HiddenPair => ("hidden pair", "pares ocultos"),
            Self::NakedTriple => ("naked triple", "tríos desnudos"),
            Self::Swordfish => ("Swordfish", "Swordfish"),
            Self::HiddenTriple => ("hidden triple", "tríos ocultos"),
            Self::Skyscraper => ("skyscraper", "rascacielos"),
            Self::TwoStringKite => ("two-string kite", "cometa de dos cuerdas"),
            Self::TurbotFish => ("turbot fish", "Turbot Fish"),
            Self::GroupedLinks => ("grouped links", "enlaces agrupados"),
            Self::XyWing => ("XY-Wing", "XY-Wing"),
            Self::XyzWing => ("XYZ-Wing", "XYZ-Wing"),
            Self::UniqueRectangle => ("unique rectangle", "rectángulo único"),
            Self::UniqueLoop => ("unique loop", "bucle único"),
            Self::NakedQuad => ("naked quad", "cuartetos desnudos"),
            Self::Jellyfish => ("Jellyfish", "Jellyfish"),
            Self::HiddenQuad => ("hidden quad", "cuartetos ocultos"),
            Self::ThreeStrongLinks => ("three strong links", "tres enlaces fuertes"),
            Self::WxyzWing => ("WXYZ-Wing", "WXYZ-Wing"),
            Self::Bug => ("BUG", "BUG"),
            Self::FourStrongLinks => ("four strong links", "cuatro enlaces fuertes"),
            Self::VwxyzWing => ("VWXYZ-Wing", "VWXYZ-Wing"),
            Self::AlignedPair => ("aligned pair exclusion", "exclusión de par alineado"),
            Self::UvwxyzWing => ("UVWXYZ-Wing", "UVWXYZ-Wing"),
            Self::XCycle => ("X-cycle", "ciclo X"),
            Self::YCycle => ("Y-cycle", "ciclo Y"),
            Self::XChain => ("X-chain", "cadena X"),
            Self::MixedCycle => ("mixed cycle", "ciclo mixto"),
            Self::ForcingChain => ("forcing chain", "cadena forzada"),
            Self::TuvwxyzWing => ("TUVWXYZ-Wing", "TUVWXYZ-Wing"),
            Self::AlignedTriple => ("aligned triple exclusion", "exclusión de trío alineado"),
            Self::Nishio => ("Nishio", "Nishio"),
            Self::MultipleChains => ("multiple forcing chains", "cadenas forzadas múltiples"),
            Self::DynamicChain => ("dynamic chain", "cadena dinámica"),
            Self::DynamicChainPlus => ("dynamic chain with patterns", "cadena dinámica con patrones"),
            Self::NestedChain => ("nested chain", "cadena anidada"),
        };
        language.pick(english, spanish)
    }
}

impl Difficulty {
    pub(super) fn title(self, language: Language) -> &'static str {
        language.pick(self.name(), ["fácil", "media", "difícil", "diabólica"][self as usize])
    }
}
