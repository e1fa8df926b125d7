"""Marks and questions, in the forms that other programs read.

Others may use `gradebook` (an LMS's upload file), `marks` and `term` (CSV, xlsx or JSON),
`feedback_zip` and `pools`.
"""
