"""YAML to a compiled template: `records` say what a file may hold, and `compile` checks it.

Others use `compiled`, `model`, `text` and `materials.compiled` for a template's pieces, `records`
and `record_base` for YAML files, `folder` to find those files, and `compile` to make a template.
"""
