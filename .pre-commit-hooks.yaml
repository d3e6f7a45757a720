- id: verify
  name: verify
  description: Find inputs that make the changed functions fail. Runs the `verify` that is on PATH.
  entry: verify scan --format concise --fail-on error
  language: system
  types: [python]
  # A scan has workers of its own.
  require_serial: true

- id: verify-from-source
  name: verify
  description: The same with a `verify` that pre-commit builds, which needs Rust and takes minutes, once.
  entry: verify scan --format concise --fail-on error
  language: python
  types: [python]
  require_serial: true
