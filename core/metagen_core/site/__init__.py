"""What only the whole site can tell: links, privacy, templates."""
