"""The file of corrections: reading it, telling who wrote each cell, and changing it without loss."""
