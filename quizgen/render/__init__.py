"""One problem record, shown in a terminal, on a page or on paper."""
