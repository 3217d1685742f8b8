"""The file of corrections: reading it, telling whose each cell is, and changing it without loss."""
