//! Chains: assume that a candidate is true or false, and follow what that implies.
//!
//! Every rule comes from one fact. A *group* (a cell's candidates, or a digit's places in a unit) has
//! exactly one true member. So a true candidate makes its *rivals*, the other members of its four groups,
//! false; and a group's last member is true.
//!
//! A family's step is its shortest chain, and a chain's length depends on the order in which statements
//! were derived. Finding that is slow, so each search first works out with bit sets, for all assumptions
//! at once, which can prove anything, and follows only those in order.
//!
//! The code also uses these words:
//!
//! | Word | Meaning |
//! |---|---|
//! | Partner | The only other member of a group, which is true if the candidate is false |
//! | Weak link, strong link | The step from a true candidate to a false rival, and from a false one to a true partner |
//! | `Numbering`, `Id` | The board's candidates are numbered, so that any set of them is `W` 64-bit words |
//! | `Literal` | The statement that one numbered candidate is true, or that it is false |
//! | `Position` | The candidates that are still *open*, neither true nor false, with each group's members |
//! | `Family` | A kind of chain with a search of its own: simple, Nishio, multiple, dynamic, plus or nested |
//! | Simple | A chain or cycle with no branches, each statement following from the one before |
//! | Dynamic | A chain in which a statement may use all those before it; *plus* adds overlaps, and *nested* adds inner chains |
//! | `Graph`, `Tree` | All the links of a position, and the breadth-first search of them from one assumption |
//! | `Trials` | Every candidate assumed at once, with singles filled in, to see which are worth a run |
//! | Source | The candidate of a chain's first assumption |
//! | Turn | Which of the searches from one source found a chain, which breaks ties as the reference rater does |
//! | `Run` | One assumption and all that follows from it, in order, until it stalls or contradicts itself |
//! | `Derived` | One statement of a run, with the `Rule` that gave it |
//! | `Overlap` | Pointing, claiming, a pair or an X-Wing: *base* groups that lie wholly in as many *cover* groups |
//! | Inner chain | A chain that a stalled run finds in its own position, and that explanations call a side chain |
//! | `Footprint` | The candidates that an inner chain relies on, with a hash that tells it from other chains |
//! | Behind, size | The statements that one rests on, directly or not, and their number with itself |
//! | Length | The number of statements that a conclusion needs, from which the rating comes |
//! | `FoundChain` | Just enough about a chain to rank it and to *replay* it, which builds its statements again |
//! | Victims | The candidates that a chain eliminates |
//! | `Ranking` | What a search keeps: the best chain for the next step, or the best against each victim |

// A module imports only from those listed above it.
mod family;
mod group;
mod ids;

mod found;
mod numbering;

mod position;

mod graph;
mod overlap;
mod trials;

mod run;
mod tree;

mod simple;

mod searcher;

mod forcing;
mod measure;
mod proof_builder;

mod depth;
mod finder;

#[cfg(test)]
mod test_checker;
#[cfg(test)]
mod tests;

pub(super) use depth::trial_depth;
pub(super) use family::Family;
pub(super) use finder::ChainFinder;
