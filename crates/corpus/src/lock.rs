//! Locking a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poison. A panic stops the run and is raised again on the calling thread, so poison carries no news.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
