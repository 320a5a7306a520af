"""The camera over the table: where the fields are, and what lies on them."""
