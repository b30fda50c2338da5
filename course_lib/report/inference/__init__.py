"""From each row's influence on a measure to its interval, whether rows are independent, in units or in a series."""
