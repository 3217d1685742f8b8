"""A model of how Apache 2.4 answers a visitor, from the `.htaccess` files alone."""
