# Compiles drivers in Rust, and the C that their crates carry. No image holds it.
channels: [conda-forge]
dependencies:
  - c-compiler
  - rust
