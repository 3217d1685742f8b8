"""The titles, dates and descriptions of PDFs and Office files, which seldom state them as a page does."""
