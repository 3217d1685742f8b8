"""`metagen export`: chooses the values for each source, and inserts them into its front matter."""
