"""Several configs over several seeds, and the table that compares them."""
