"""One module for each shape that results can have. Each makes a `Task`, and knows nothing of units or groups."""
