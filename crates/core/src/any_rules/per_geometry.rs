//! Tables that are dear to build, kept for as long as the rules stay the same.

use crate::geometry::Geometry;

/// Something that is built for a geometry, and kept until another comes.
pub(super) struct PerGeometry<T>(Option<(Geometry, T)>);

impl<T> Default for PerGeometry<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> PerGeometry<T> {
    pub(super) fn get(&mut self, geometry: &Geometry, build: impl FnOnce(&Geometry) -> T) -> &mut T {
        self.0.take_if(|(known, _)| known != geometry);
        &mut self.0.get_or_insert_with(|| (geometry.clone(), build(geometry))).1
    }
}
