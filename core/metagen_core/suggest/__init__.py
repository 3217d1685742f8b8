"""`metagen suggest`: asks a language model for descriptions. A build never does."""
