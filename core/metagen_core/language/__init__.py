"""Words, sentences, stems and function words."""
