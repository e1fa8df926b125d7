"""The one maths language: its parser, tree, evaluators and printers."""
