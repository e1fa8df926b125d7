"""Who the students are, and the tables that list them.

Others may use `students` (who an identifier names), `sections`, `reading` (a roster's students),
`tables` (any CSV file or workbook), `headings` (what a heading means), `columns` (which columns
name a row's student) and `inputs` (limits on users' files and zips).
"""
