//! The `verify` binary.

fn main() {
    verifypy::main()
}
