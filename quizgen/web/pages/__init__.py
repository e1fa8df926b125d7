"""The templates, and the code that fills them. Views call `layout.page` or `sheet.sheet_page`."""
