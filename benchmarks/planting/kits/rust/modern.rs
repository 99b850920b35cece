//! What the fixes import.
pub fn twice(x: i32) -> i32 { x * 2 }
pub fn clean<T>(x: T) -> T { x }
