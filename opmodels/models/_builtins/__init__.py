"""The builtins, one module per topic. Each loads when one of its names is first needed."""
