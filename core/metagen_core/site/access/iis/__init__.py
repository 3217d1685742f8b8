"""A model of how IIS answers a visitor, from the `web.config` files alone. Letter case counts nowhere."""
