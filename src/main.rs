//! The `verify` binary.

/// A short run spends a third of its time in the system's allocator and in the page faults that it causes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    verifypy::main()
}
