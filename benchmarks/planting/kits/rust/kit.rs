//! The library that planted programs call. Each effect prints a line of the trace.
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

static COUNT: AtomicI32 = AtomicI32::new(0);

pub fn reset() { COUNT.store(0, Relaxed) }
pub fn show(value: impl std::fmt::Debug) { println!("{value:?}") }

pub fn tick() -> i32 {
    let count = COUNT.fetch_add(1, Relaxed) + 1;
    assert!(count <= 500, "the program does not end");
    show(("tick", count));
    count
}

/// Tells when it is dropped.
pub struct Guard(pub i32);

impl Drop for Guard {
    fn drop(&mut self) { show(("drop", self.0)) }
}

// What the rules forbid.
pub fn old_twice(x: i32) -> i32 { x * 2 }
pub fn square(x: i32) -> i32 { x * x }
pub fn take_from(x: i32, y: i32) -> i32 { y - x }
pub fn first(x: i32, _: i32) -> i32 { x }
pub fn when(x: i32, y: i32) -> i32 { if x > 0 { y } else { 0 } }
pub fn magnitude(x: i32) -> i32 { x.abs() }
pub fn emit(x: i32) -> i32 { show(("emit", x)); x }
pub fn debug<T>(_: T) {}
