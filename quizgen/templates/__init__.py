"""YAML to a compiled template: `records` say what a file may hold, and `compiling` checks it.

Others use `compiled`, `model`, `text` and `materials.compiled` for a template's pieces, `records`
and `record_base` for YAML files, `folder` to find those files, and `compiling` to make one.
"""
