//! Why a geometry, or a grid for one, is refused.

use crate::generate::ImpossibleRequest;

/// A geometry that cannot exist, or a grid that does not fit one. Its text says why.
///
/// ```
/// let error = ninefold::geometry::Geometry::new(36).unwrap_err();
/// assert_eq!(error.to_string(), "the size must be from 4 to 25, not 36");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GeometryError(String);

impl GeometryError {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl From<ImpossibleRequest> for GeometryError {
    fn from(why: ImpossibleRequest) -> Self {
        Self(why.0)
    }
}
