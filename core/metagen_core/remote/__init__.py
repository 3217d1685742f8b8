"""The commands that use the network. A build never does."""
