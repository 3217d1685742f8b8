"""Keywords: find the candidates, score them, and pick the best that differ from each other."""
