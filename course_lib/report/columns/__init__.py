"""From a table's cells to a task, its groups and its sample. Whatever reads in two ways is refused here."""
