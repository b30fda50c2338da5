"""A report's findings as a page, as text, as JSON and as LaTeX."""
