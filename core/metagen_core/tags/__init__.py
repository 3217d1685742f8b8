"""The families of tags beyond title, description and keywords."""
