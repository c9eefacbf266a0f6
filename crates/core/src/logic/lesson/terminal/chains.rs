//! A chain as numbered lines, with each side chain indented under the link that first needs it.

use super::wrap::hanging;
use crate::logic::wording::{ChainTexts, LinkText};

/// The links of one branch. `told` is how many of the chains have been started.
pub(super) fn branch(
    chain_texts: &ChainTexts,
    links: &[LinkText],
    indent: usize,
    told: &mut usize,
) -> String {
    let (mut text, width) = (String::new(), links.len().to_string().len());
    for (index, link) in links.iter().enumerate() {
        let cited: Vec<_> = link.reasons.iter().map(|reason| (reason + 1).to_string()).collect();
        let is_plain = link.reasons.iter().all(|reason| reason + 1 == index);
        let sentence =
            if is_plain { link.text.clone() } else { format!("{} ({})", link.text, cited.join(", ")) };
        text += &hanging(&format!("{:indent$}{:>width$}) ", "", index + 1), &sentence);
        if link.side_chain == Some(*told) {
            let (side, indent) = (&chain_texts.chains[*told], indent + width + 4);
            *told += 1;
            text += &hanging(&" ".repeat(indent), &format!("{}: {}", side.title, side.opening));
            text.extend(side.branches.iter().map(|links| branch(chain_texts, links, indent, told)));
            text += &hanging(&" ".repeat(indent), &side.closing);
        }
    }
    text
}
