"""`metagen push`: sends the index to a search server."""
